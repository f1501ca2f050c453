"""What features cost in play: the classic maze with 12 gates and 16 ghosts, or with 208 things, beside the same
maze without.

Run `python benchmarks/features.py`. Times are of this process's CPU, and the two levels take turns.
"""

from __future__ import annotations

import random
from statistics import median
from time import perf_counter, process_time

from pacman_nodes import At, Direction, Game, Gate, Ghost, LevelNodes, Thing, do, events, load_level
from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.rules.rulebook import difficulties

TICKS = 12_000
ROUNDS = 5
# Nobody dies, so that all sixteen ghosts are out for nearly all the time.
RULES = {"pacman": {"shield": 3600}, "pauses": {"first_ready": 0, "ghost_eaten": 0}}


def crowded_level() -> type[LevelNodes]:
    """Its gates change about four times a second between them."""
    plain = load_level(1)
    edges = [link[:2] for link in board_of(plain).layout.links[::7]]
    gates = {f"gate{n}": Gate([edge], cycle=(2 + n / 4, 3), open=True) for n, edge in enumerate(edges[:12])}
    ghosts = {f"ghost{n}": Ghost(like=like) for n, like in enumerate([*CLASSIC_GHOSTS] * 3)}
    return type("Crowded", (plain,), {**gates, **ghosts})


def level_with_things() -> type[LevelNodes]:
    """Of its things, 200 lie still and 8 wander. All of them score, and none goes away."""
    plain = load_level(1)
    spots = [At(*tile) for tile in sorted(board_of(plain).pellets)]
    still = Thing(spots[:200], looks="coin", on_touch=do.Score(1))
    wandering = Thing(spots[200:208], looks="apple", speed=60, on_touch=do.Score(1))
    return type("Littered", (plain,), {"still": still, "wandering": wandering})


def keys(seed: int = 0) -> list[Direction]:
    rng = random.Random(seed)
    return [way for way in rng.choices(list(Direction), k=TICKS // 20) for _ in range(20)]


def seconds_to_play(level: type[LevelNodes], difficulty: str, seed: int) -> float:
    """Each round has a game of its own, since ghosts remember their searches and would find a repeat too easy."""
    game, inputs = Game(levels=[level], difficulty=difficulty, rules=RULES, seed=seed), keys(seed)
    before = process_time()
    for direction in inputs:
        game.step(direction)
    return process_time() - before


def gate_changes(level: type[LevelNodes], difficulty: str) -> list[float]:
    """The time of each tick on which a gate changed."""
    game, times = Game(levels=[level], difficulty=difficulty, rules=RULES), []
    for direction in keys():
        before = perf_counter()
        happened = game.step(direction)
        if any(isinstance(event, events.GateChanged) for event in happened):
            times.append(perf_counter() - before)
    return sorted(times)


def main() -> None:
    plain, crowded = load_level(1), crowded_level()
    for difficulty in difficulties():
        changes = gate_changes(crowded, difficulty)
        ratio = median(
            seconds_to_play(crowded, difficulty, seed) / seconds_to_play(plain, difficulty, seed)
            for seed in range(1, ROUNDS + 1)
        )
        frames = f"median {median(changes) * 60:.1%} of a frame, slowest {changes[-1] * 60:.0%}"
        print(f"{difficulty:<7} {ratio:.1f} times a plain level; {len(changes)} ticks with a gate's change: {frames}")
    littered = level_with_things()
    rates = (
        seconds_to_play(plain, "medium", seed) / seconds_to_play(littered, "medium", seed) for seed in range(ROUNDS)
    )
    print(f"with 208 things, {median(rates):.2f} of a plain level's rate")


if __name__ == "__main__":
    main()

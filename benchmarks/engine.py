"""How fast the engine ticks and copies, beside ale-py's Ms. Pac-Man, and its slowest ticks on large mazes.

Run `python benchmarks/engine.py [--rounds N]`, with the `bench` extra installed. Times are of this process's CPU,
and the two engines take turns, so a busy machine slows both alike.
"""

from __future__ import annotations

import argparse
import random
import sys
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from statistics import median
from time import perf_counter, process_time, thread_time
from typing import Any

from pacman_nodes import Direction, Game, LevelNodes
from pacman_nodes.cli.shared import positive
from pacman_nodes.game.bots.builtin import BOTS, Bot
from pacman_nodes.maze.geometry import DIRECTIONS, Box
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.rules.rulebook import difficulties
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.generator import generate

TICKS = 12_000
ALE_FRAMES = 1_000
COPIES = 5_000
LARGE = 89, 98  # ten times the tiles of 28 x 31
# Windows counts CPU time in steps of 16 ms, which is too coarse for one tick.
tick_clock = perf_counter if sys.platform == "win32" else thread_time

# A game's start, and its inputs in runs that are either all in play or all in a freeze.
Recording = tuple[Game, list[tuple[bool, list[Direction]]]]


def jittery(seed: int) -> Bot:
    """A new random direction on every tick, which gives steering the most to do."""
    rng = random.Random(seed)
    return lambda game: rng.choice(DIRECTIONS)


PLAYERS = {**BOTS, "jittery": jittery}


def record(difficulty: str, make_bot: Callable[[int], Bot]) -> Iterator[Recording]:
    """Games on level 1 with a direction held on every tick, until there are enough ticks in play."""
    played = seed = 0
    while played < TICKS:
        game, bot = Game(levels=[1], difficulty=difficulty, seed=seed), make_bot(seed)
        start, held, inputs = game.copy(), Direction.LEFT, []
        while played < TICKS and game.lives and game.pellets_left:
            held = bot(game) or held
            inputs.append((game.playing, held))
            played += game.playing
            game.step(held)
        yield start, [(playing, [way for _, way in run]) for playing, run in groupby(inputs, itemgetter(0))]
        seed += 1


def our_rate(recordings: list[Recording]) -> float:
    seconds = 0.0
    for start, runs in recordings:
        game = start.copy()
        for playing, inputs in runs:
            before = process_time()
            for direction in inputs:
                game.step(direction)
            seconds += (process_time() - before) * playing
    return TICKS / seconds


def open_ale() -> Any:
    try:
        from ale_py import ALEInterface, LoggerMode, roms
    except ImportError:
        raise SystemExit("This needs ale-py: pip install -e '.[bench]'") from None
    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.loadROM(roms.get_rom_path("ms_pacman"))
    for _ in range(300):  # its opening tune
        ale.act(0)
    return ale


def ale_rate(ale: Any) -> float:
    start = ale.cloneState()
    actions = random.Random(0).choices(ale.getMinimalActionSet(), k=ALE_FRAMES)
    before = process_time()
    for action in actions:
        ale.act(action)
    seconds = process_time() - before
    ale.restoreState(start)
    return ALE_FRAMES / seconds


def microseconds(function: Callable[[], object]) -> float:
    before = process_time()
    for _ in range(COPIES):
        function()
    return (process_time() - before) / COPIES * 1e6


def report_rates(ale: Any, rounds: int) -> None:
    for difficulty in difficulties():
        for player, make_bot in PLAYERS.items():
            recordings = list(record(difficulty, make_bot))
            pairs = [(our_rate(recordings), ale_rate(ale)) for _ in range(rounds)]
            ours, theirs = map(median, zip(*pairs, strict=True))
            ratio = median(our / their for our, their in pairs)
            print(f"{difficulty:<7} {player:<8} {ours:8,.0f} ticks/s, ale-py {theirs:6,.0f}: {ratio:4.1f} times")


def report_copies(ale: Any, rounds: int) -> None:
    for difficulty in difficulties():
        game = Game(levels=[1], difficulty=difficulty)
        for _ in range(300):
            game.step()
        pairs = [(microseconds(game.copy), microseconds(ale.cloneState)) for _ in range(rounds)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        print(f"{difficulty:<7} Game.copy {ours:.1f} us, cloneState {theirs:.1f} us")


def open_room(width: int, height: int) -> type[LevelNodes]:
    tiles = set(Box(0, 0, width - 1, height - 1).tiles())
    corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]
    power = {(col, row) for col, row in tiles if col % 12 == row % 12 == 6}
    return Draft(
        width,
        height,
        Floor.of_tiles(tiles, tiles),
        pellets=tiles - power,
        power_pellets=power,
        pacman_start=((width // 2, height // 2),),
        ghost_starts=dict(zip(CLASSIC_GHOSTS, corners, strict=True)),
    ).level()


def report_slowest_ticks() -> None:
    for name, level in (("corridors", generate(0, *LARGE).level()), ("open room", open_room(*LARGE))):
        for difficulty in difficulties():
            game, bot = Game(levels=[level], difficulty=difficulty, rules={"lives": 999}), BOTS["good"](0)
            times: list[float] = []
            while len(times) < TICKS:
                direction, playing = bot(game), game.playing
                before = tick_clock()
                game.step(direction)
                if playing:
                    times.append(1000 * (tick_clock() - before))
            times.sort()
            print(
                f"{difficulty:<7} {name}: 99.9% of ticks under {times[-TICKS // 1000]:.2f} ms, all {times[-1]:.2f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=positive, default=5, metavar="N", help="turns of each engine (default: 5)")
    rounds = parser.parse_args().rounds
    ale = open_ale()
    report_rates(ale, rounds)
    report_copies(ale, rounds)
    report_slowest_ticks()


if __name__ == "__main__":
    main()

"""How long `check` takes on our own levels, on generated ones, and at the limits of gates, keys and switches.

Run `python benchmarks/check.py`. It exits with 1 unless each of our own and generated levels is proved within the aim.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from itertools import product
from random import Random
from time import process_time

from pacman_nodes import At, Gate, Goal, LevelNodes
from pacman_nodes.features.gate import MOST_GATES
from pacman_nodes.files.text import Text
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import builtin_levels, campaign_levels, level_from_text, load_level
from pacman_nodes.loading.notes import find_notes
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.proof import prove

AIM_SECONDS = 5
SEEDS = 3
Edges = list[tuple[At, At]]
MakeGate = Callable[[int, Edges, list[At]], Gate]  # from its number, its edges and a spot for each gate

KINDS: dict[str, MakeGate] = {
    "keys": lambda number, edges, spots: Gate(edges, keys=[spots[number]]),
    "keys that shut": lambda number, edges, spots: Gate(edges, keys=[spots[number]], open=number % 2 == 0),
    "switches": lambda number, edges, spots: Gate(edges, switches=[spots[number]], open=number % 2 == 0),
    "shared switches": lambda number, edges, spots: Gate(edges, switches=[spots[number], spots[number - 1]]),
    "timed switches": lambda number, edges, spots: Gate(edges, switches=[spots[number]], seconds=5),
    "12 keys, 11 counts": lambda number, edges, spots: (
        Gate(edges, pellets_left=30 * number) if number else Gate(edges, keys=spots)
    ),
}


def gated_level(width: int, height: int, make_gate: MakeGate, seed: int) -> type[LevelNodes]:
    """A junction on every third tile, and pellets everywhere. Each gate but the first shuts a room's four ways."""
    random = Random(seed)
    rows = [" ".join(".-|+"[(row % 3 == 0) + 2 * (col % 3 == 0)] for col in range(width)) for row in range(height)]
    rooms = random.sample(list(product(range(3, width - 3, 6), range(3, height - 3, 6))), MOST_GATES)
    spots = [At(*tile) for tile in random.sample(list(product(range(6, width, 6), range(6, height, 6))), MOST_GATES)]
    attributes: dict[str, object] = {"pacman_start": At(0, 0), "ghosts": ()}
    for number, (col, row) in enumerate(rooms):
        edges = [(At(col, row), At(col + dx, row + dy)) for dx, dy in ((3, 0), (-3, 0), (0, 3), (0, -3))]
        attributes[f"gate{number}"] = make_gate(number, edges, spots)
    attributes["goal"] = Goal(pellets=True, exit=At(*rooms[0]), within=3600)
    return level_from_text(Text("maze.txt", "\n".join(rows)), None, attributes, LevelNodes)


def time_check(level: type[LevelNodes]) -> tuple[float, str]:
    began = process_time()
    board, problems = build_level(level)
    finishable: bool | None = False
    if board and not problems:
        find_notes(level, board)
        verdict = prove(level, board)
        finishable = None if verdict.doubt else bool(verdict.solution)
    return process_time() - began, json.dumps(finishable)


def main() -> int:
    ours = {
        "built-in": [load_level(path) for path in (*builtin_levels().values(), *campaign_levels().values())],
        "generated": [generate(seed).level() for seed in range(100)],
    }
    at_the_limits = {
        f"{width}x{height} {kind}": [gated_level(width, height, make_gate, seed) for seed in range(seeds)]
        for width, height, seeds in ((28, 31, SEEDS), (256, 256, 1))
        for kind, make_gate in KINDS.items()
    }
    status = 0
    for name, levels in (ours | at_the_limits).items():
        results = list(map(time_check, levels))
        slowest, verdicts = max(seconds for seconds, _ in results), Counter(verdict for _, verdict in results)
        print(f"{name:<28} at most {slowest:5.2f} s  {dict(verdicts)}", flush=True)
        status |= name in ours and (slowest > AIM_SECONDS or list(verdicts) != ["true"])
    return status


if __name__ == "__main__":
    raise SystemExit(main())

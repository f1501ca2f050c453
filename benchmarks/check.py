"""How long `check` takes on levels at the limits of gates, keys and switches.

Run `python benchmarks/check.py`. It exits with 1 if a level of 28x31 tiles takes longer than the aim.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from random import Random
from time import process_time

from pacman_nodes import At, Gate, Goal, LevelNodes
from pacman_nodes.files.text import Text
from pacman_nodes.maze.building.builder import build_level
from pacman_nodes.maze.discovery import level_from_text
from pacman_nodes.maze.features.specs import MOST_GATES
from pacman_nodes.maze.notes import find_notes

AIM_SECONDS = 2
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
    notes = find_notes(level, board) if board and not problems else []
    return process_time() - began, "problem" if problems else "note" if notes else "ok"


def main() -> int:
    slowest = 0.0
    for width, height, seeds in ((28, 31, SEEDS), (256, 256, 1)):
        for kind, make_gate in KINDS.items():
            results = [time_check(gated_level(width, height, make_gate, seed)) for seed in range(seeds)]
            seconds = max(seconds for seconds, _ in results)
            print(
                f"{width}x{height} {kind:<20} {seconds:5.2f} s  {' '.join(found for _, found in results)}", flush=True
            )
            if seeds == SEEDS:
                slowest = max(slowest, seconds)
    return int(slowest > AIM_SECONDS)


if __name__ == "__main__":
    raise SystemExit(main())

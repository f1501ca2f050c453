"""How load time and peak memory grow with the maze, and with the things in a level that could make them quadratic.

Run `python benchmarks/loading.py [--repeats N] [CASE...]`. Each step doubles the side, so "x4" is in step with the
maze and "x16" would be quadratic.
"""

from __future__ import annotations

import argparse
import gc
import tracemalloc
from collections.abc import Callable
from time import process_time

from pacman_nodes import LevelNodes
from pacman_nodes.cli.shared import positive
from pacman_nodes.files.text import Text
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_from_text
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.text.layout import grid_text, parse_maze, parse_pellets

SIDES = (32, 64, 128, 256)
Level = type[LevelNodes]


def number_of(tile: Tile, side: int) -> int:
    return tile[1] * side + tile[0] + 1


def level_of(floor: dict[Tile, str], side: int, base: Level = LevelNodes, **attributes: object) -> Level:
    """The floor with its numbers pinned, a pellet on every tile, and a home cut out under the node at (4, 0)."""
    floor = {(col, row): symbol for (col, row), symbol in floor.items() if not (0 < col < 8 and 0 < row < 8)}
    maze = {tile: str(number_of(tile, side)) if symbol == "+" else symbol for tile, symbol in floor.items()}
    texts = Text("maze", grid_text(maze, side, side)), Text("pellets", grid_text(dict.fromkeys(floor, "p"), side, side))
    return level_from_text(*texts, {"pacman_start": 1, "home_entrance": 5, **attributes}, base)


def filled(side: int) -> dict[Tile, str]:
    return {(col, row): "+" for row in range(side) for col in range(side)}


def corridors(side: int) -> Level:
    """An ordinary maze: a junction every four tiles."""
    symbols = {(True, True): "+", (False, True): "-", (True, False): "|"}
    lines = {(col, row): (col % 4 == 0, row % 4 == 0) for col, row in filled(side - 3)}
    floor = {tile: symbols[on] for tile, on in lines.items() if any(on)}
    return level_of(floor | dict.fromkeys([(4, 0), (0, 4), (8, 4), (4, 8)], "+"), side)


def all_nodes(side: int) -> Level:
    """The worst case: every tile is a node."""
    return level_of(filled(side), side)


def portals(side: int) -> Level:
    """A portal on every other node, each of them one-way for ghosts and slow."""
    floor = {(col, row): "+" for col, row in filled(side) if col == 0 or row % 2 == 0 or row <= 8}
    pairs = [
        (number_of((col, row), side), number_of((col + 2, row), side))
        for row in range(10, side, 2)
        for col in range(1, side - 2, 4)
    ]
    return level_of(floor, side, portals=pairs, ghost_one_way=pairs, slow_edges=pairs)


def hooks(side: int) -> Level:
    """A hook that adds a node to every fourth tile, with a portal to the one before."""

    class Builder(LevelNodes):
        def set_portal(self) -> None:
            last = self.node_dict[1]
            for tile in ((col, row) for row in range(10, side, 2) for col in range(0, side, 2)):
                node = self.add_node(tile)
                self.link(last, node, portal=True)
                last = node

    return level_of(filled(9), side, Builder)


def mistakes(side: int) -> Level:
    """An unknown symbol on every other tile, and a node that does not exist for every tenth."""
    floor = {(col, row): "x" if row > 8 and (col + row) % 2 else "+" for col, row in filled(side)}
    return level_of(floor, side, ghost_one_way=[(1, 100_000 + index) for index in range(side * side // 10)])


CASES = {case.__name__: case for case in (corridors, all_nodes, portals, hooks, mistakes)}


def forget() -> None:
    parse_maze.cache_clear()
    parse_pellets.cache_clear()
    gc.collect()


def seconds_to_load(level: Level) -> float:
    forget()
    before = process_time()
    build_level(level)
    return process_time() - before


def megabytes_to_load(level: Level) -> tuple[float, float, int]:
    """The peak, what stays with the board, and the number of problems."""
    forget()
    tracemalloc.start()
    result = build_level(level)
    gc.collect()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6, kept / 1e6, len(result.problems)


def report(case: Callable[[int], Level], repeats: int) -> None:
    print(f"{case.__name__}: {case.__doc__}")
    last = None
    for side in SIDES:
        level = case(side)
        seconds = min(seconds_to_load(level) for _ in range(repeats))
        peak, kept, problems = megabytes_to_load(level)
        growth = f"  time x{seconds / last[0]:.1f}, peak x{peak / last[1]:.1f}" if last and last[0] else ""
        print(
            f"  {side:3}x{side:<3} {seconds:6.3f} s {peak:6.1f} MB peak {kept:6.1f} kept {problems:6} problems{growth}"
        )
        last = seconds, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"{', '.join(CASES)} (default: all)")
    parser.add_argument("--repeats", type=positive, default=3, metavar="N", help="the best of how many loads")
    args = parser.parse_args()
    for name in set(args.cases) - set(CASES):
        parser.error(f"there is no case {name!r}")
    for name in args.cases or CASES:
        report(CASES[name], args.repeats)


if __name__ == "__main__":
    main()

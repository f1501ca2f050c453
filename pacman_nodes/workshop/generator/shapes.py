"""The catalogue of wall pieces. None has a hole, so no corridor is ever walled in."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pacman_nodes.maze.geometry import reading_order
from pacman_nodes.workshop.generator.lattice import Cell

# Each picture, its rows set apart by slashes, has a weight that its turns and reflections share.
FAMILIES = {
    "box": {"#": 4, "##/##": 6},
    "bar": {"##": 30, "###": 20, "####": 2},
    "L": {"##/#.": 70, "###/#..": 70, "###/#../#..": 12},
    "T": {"###/.#.": 160, "###/.#./.#.": 24, "####/.#..": 40, "#####/..#..": 12},
    "plus": {".#./###/.#.": 50},
    "S": {"##./.##": 16},
    "U": {"#.#/###": 8},
}
PLAIN = ("box", "bar")


class Shape(NamedTuple):
    """`cells` are offsets from the first cell in reading order."""

    family: str
    cells: tuple[Cell, ...]
    weight: float


def _orientations(picture: str) -> list[tuple[Cell, ...]]:
    cells = [(col, row) for row, line in enumerate(picture.split("/")) for col, mark in enumerate(line) if mark == "#"]
    found = set()
    for _ in range(4):
        cells = [(-row, col) for col, row in cells]
        found |= {_from_first(cells), _from_first([(-col, row) for col, row in cells])}
    return sorted(found)


def _from_first(cells: list[Cell]) -> tuple[Cell, ...]:
    ordered = sorted(cells, key=reading_order)
    first_col, first_row = ordered[0]
    return tuple((col - first_col, row - first_row) for col, row in ordered)


def _shapes() -> Iterator[Shape]:
    for family, pictures in FAMILIES.items():
        for picture, weight in pictures.items():
            orientations = _orientations(picture)
            for cells in orientations:
                yield Shape(family, cells, weight / len(orientations))


_SHAPES = tuple(_shapes())
REACH = tuple(sorted({cell for shape in _SHAPES for cell in shape.cells}))


@lru_cache(maxsize=4096)
def shapes_within(room: frozenset[Cell]) -> tuple[Shape, ...]:
    """The shapes that need only these offsets of `REACH`. The same few gaps come up again and again."""
    return tuple(shape for shape in _SHAPES if room.issuperset(shape.cells))

"""Directions, tiles, and the whole-number units in which the game measures distance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple, TypeGuard

Tile = tuple[int, int]
Position = tuple[float, float]

# One per cent of full speed (9.375 tiles a second) is then exactly ten units a tick.
TILE = 6400
HALF_TILE = TILE // 2
MOST_TILES = 256


class Direction(Enum):
    """A way to go, in the order that breaks ties. Its value is the step in (col, row)."""

    UP = (0, -1)
    LEFT = (-1, 0)
    DOWN = (0, 1)
    RIGHT = (1, 0)

    opposite: Direction

    def __init__(self, dx: int, dy: int) -> None:
        self.dx = dx
        self.dy = dy
        self._index = len(type(self).__members__)

    def __hash__(self) -> int:
        """Enum's own hash differs from process to process, and so would the order of a set of directions."""
        return self._index

    def __repr__(self) -> str:
        return f"Direction.{self.name}"

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def named(cls, value: object) -> Direction | None:
        """Return the direction that a level means by `Direction.UP` or "up", or None for anything else."""
        found = cls.__members__.get(value.upper()) if isinstance(value, str) else value
        return found if isinstance(found, Direction) else None


UP, LEFT, DOWN, RIGHT = DIRECTIONS = tuple(Direction)
UP.opposite, LEFT.opposite, DOWN.opposite, RIGHT.opposite = DOWN, RIGHT, UP, LEFT


class Box(NamedTuple):
    """A block of tiles; all four sides belong to it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, positions: Iterable[Position]) -> Box:
        cols, rows = zip(*positions, strict=True)
        return cls(int(min(cols)), int(min(rows)), int(max(cols)), int(max(rows)))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def middle(self) -> Position:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: int) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, position: Position) -> bool:
        return self.left <= position[0] <= self.right and self.top <= position[1] <= self.bottom

    def tiles(self) -> Iterator[Tile]:
        for row in range(self.top, self.bottom + 1):
            for col in range(self.left, self.right + 1):
                yield col, row


def is_position(value: object) -> TypeGuard[Position]:
    """Tell whether it is (col, row) in whole or half tiles, on or near the largest grid."""
    return isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_coordinate, value))


def _is_coordinate(value: object) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return abs(value) <= 2 * MOST_TILES and value * 2 % 1 == 0


def direction_between(start: Position, end: Position) -> Direction | None:
    """Return the direction from one position to another in its row or column, else None."""
    if start[1] == end[1] and start[0] != end[0]:
        return RIGHT if end[0] > start[0] else LEFT
    if start[0] == end[0] and start[1] != end[1]:
        return DOWN if end[1] > start[1] else UP
    return None


def step(tile: Tile, direction: Direction, tiles: int = 1) -> Tile:
    return tile[0] + direction.dx * tiles, tile[1] + direction.dy * tiles


def tile_at(x: int, y: int) -> Tile:
    """Return the tile nearest a point that is given in units."""
    return (x + HALF_TILE) // TILE, (y + HALF_TILE) // TILE


def reading_order(tile: Tile) -> Tile:
    """Return a sort key: rows from the top, each from the left."""
    return tile[1], tile[0]


def manhattan(start: Position, end: Position) -> float:
    return abs(start[0] - end[0]) + abs(start[1] - end[1])


def tidy(position: Position) -> Position:
    """Turn whole numbers into ints, so that a position prints as people write it."""
    col, row = position
    return int(col) if col == int(col) else col, int(row) if row == int(row) else row


def nearest_tile(position: Position) -> Tile:
    return round(position[0]), round(position[1])


def part_way(start: Position, end: Position, share: float) -> Position:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def midway(first: Position, second: Position) -> Position:
    return tidy(((first[0] + second[0]) / 2, (first[1] + second[1]) / 2))

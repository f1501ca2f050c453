"""Grids of one byte a tile, each held as one large integer.

A shift of it looks at every tile's neighbour at once. That finds the walls of the largest maze in a millisecond or
two, where the game's `Scenery` takes most of a second.
"""

from __future__ import annotations

from collections.abc import Iterable

from pacman_nodes.maze.geometry import MOST_TILES, Tile
from pacman_nodes.workshop.draft import LARGEST_GRID

_MARGIN = 8
STRIDE = MOST_TILES + 2 * _MARGIN
SIZE = STRIDE * STRIDE
FIRST = _MARGIN * STRIDE + _MARGIN  # the index of (0, 0)
BOUNDS = LARGEST_GRID.grown(_MARGIN)
_USABLE = BOUNDS.grown(-2)  # which leaves room for a wall, and for the outside beyond it
ONES = int.from_bytes(b"\1" * SIZE, "little")


def index_of(tile: Tile) -> int:
    return FIRST + tile[1] * STRIDE + tile[0]


def grid_of(tiles: Iterable[Tile]) -> int:
    """1 on each of these tiles."""
    grid, (left, top, right, bottom) = bytearray(SIZE), _USABLE
    for col, row in tiles:
        if left <= col <= right and top <= row <= bottom:
            grid[FIRST + row * STRIDE + col] = 1
    return int.from_bytes(grid, "little")


def shifted_grid(grid: int, by: Tile) -> int:
    """What leaves it on one side does not come back on the other."""
    if not grid or by == (0, 0):
        return grid
    (left, top, right, bottom), (dx, dy) = _USABLE, by
    row = bytes(left <= col <= right and left <= col - dx <= right for col in range(BOUNDS.left, BOUNDS.right + 1))
    rows = bytes(STRIDE * (top - BOUNDS.top)) + row * (bottom - top + 1)
    return neighbours(grid, -dx, -dy) & int.from_bytes(rows, "little") * 0xFF


def bytes_of(grid: int) -> bytes:
    return grid.to_bytes(SIZE, "little")


def neighbours(grid: int, dx: int, dy: int) -> int:
    """The grid in which each tile has the byte of the tile that far from it."""
    bits = 8 * (dy * STRIDE + dx)
    return grid >> bits if bits > 0 else grid << -bits


def enclosed(solid: int) -> int:
    """The solid tiles and all that they enclose. The outside is flooded from a corner, a run of tiles at a time."""
    grid = bytearray(bytes_of(solid))
    waiting = [0]
    while waiting:
        seed = waiting.pop()
        if grid[seed]:
            continue
        row = seed - seed % STRIDE
        start = max(row, grid.rfind(1, row, seed) + 1)
        end = found if (found := grid.find(1, seed, row + STRIDE)) >= 0 else row + STRIDE
        grid[start:end] = b"\2" * (end - start)
        for offset in (-STRIDE, STRIDE):
            at = grid.find(0, start + offset, end + offset) if start + offset >= 0 else -1
            while at >= 0:
                waiting.append(at)
                wall = grid.find(1, at, end + offset)
                at = grid.find(0, wall, end + offset) if wall >= 0 else -1
    return int.from_bytes(grid.translate(b"\1\1" + b"\0" * 254), "little")

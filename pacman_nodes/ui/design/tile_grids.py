"""A draft as grids of one byte a tile, from which a picture of any part of it is quick to paint.

A grid is worked on as one large integer, so that a shift of it looks at every tile's neighbour at once. That finds
the walls of the largest maze in a millisecond or two, where the game's `Scenery` takes most of a second.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from pacman_nodes.maze.geometry import DIRECTIONS, MOST_TILES, Box, Tile
from pacman_nodes.maze.text.layout import BRIDGE
from pacman_nodes.ui.art.scenery import AROUND
from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.draft_features import TileEdge
from pacman_nodes.workshop.editor.feature_edit import home_of
from pacman_nodes.workshop.floor import NODE

_MARGIN = 8
STRIDE = MOST_TILES + 2 * _MARGIN
BOUNDS = Box(0, 0, MOST_TILES - 1, MOST_TILES - 1).grown(_MARGIN)
_USABLE = BOUNDS.grown(-2)  # which leaves room for a wall, and for the outside beyond it
_FIRST = _MARGIN * STRIDE + _MARGIN
_SIZE = STRIDE * STRIDE
_ONES = int.from_bytes(b"\1" * _SIZE, "little")
_FLOOR, _ACROSS, _UPRIGHT, NODE_BIT = 0, 1, 2, 4  # the bits of a path's byte
_SYMBOL_BITS = {NODE: 0b10111, BRIDGE: 0b111, "-": 0b011, "|": 0b101}
PELLET, POWER_PELLET = 1, 2


def index_of(tile: Tile) -> int:
    return _FIRST + tile[1] * STRIDE + tile[0]


class TileGrids:
    """Each grid is made when it is first asked for. `earlier` lends those of paths or pellets that are the same."""

    def __init__(self, draft: Draft, view: BoardView | None, earlier: TileGrids | None) -> None:
        self.draft, self.view = draft, view
        self._paths: int = earlier._paths if earlier and earlier.draft.floor is draft.floor else _paths_of(draft)
        is_same = earlier and earlier.draft.pellets is draft.pellets
        self._drawn_pellets: bytes = earlier._drawn_pellets if earlier and is_same else _pellets_of(draft)

    @cached_property
    def walls(self) -> bytes:
        """0 for no wall. For a wall, 1 more than a bit for each of `AROUND` at which it ends."""
        draft, view, home = self.draft, self.view, home_of(self.draft)
        more_floor = [*home.block.grown(-1).tiles(), *home.door] if home else []
        more_floor += view.on(draft, view.added_floor) if view else ()
        floor = self._paths & _ONES | _grid_of(more_floor)
        lined = floor
        for dx, dy in AROUND:
            lined |= _neighbours(floor, dx, dy)
        walls = _enclosed(lined) & ~floor & ~_grid_of(view.on(draft, view.wall_gaps) if view else ())
        ends = {(dx, dy): walls & ~_neighbours(walls, dx, dy) for dx, dy in AROUND}
        shapes = 0
        for bit, (dx, dy) in enumerate(AROUND):
            # A corner shows only between two sides that go on, which leaves few shapes to draw.
            shapes |= (ends[dx, dy] & ~ends[dx, 0] & ~ends[0, dy] if dx and dy else ends[dx, dy]) << bit
        return _bytes_of(shapes + walls)

    @cached_property
    def pellets(self) -> bytes:
        draft, view = self.draft, self.view
        grid = bytearray(_bytes_of(self._paths & _ONES) if draft.fills_paths else self._drawn_pellets)
        if view:
            _mark(grid, view.on(draft, view.pellet_changes[0]), PELLET)
            _mark(grid, view.on(draft, view.pellet_changes[1]), 0)
            _mark(grid, view.on(draft, view.added_power_pellets), POWER_PELLET)
        _mark(grid, draft.power_pellets, POWER_PELLET)
        return bytes(grid)

    @cached_property
    def overview(self) -> bytes:
        """The pellets' bytes, and 3 for a wall."""
        walls = int.from_bytes(self.walls.translate(b"\0" + b"\3" * 255), "little")
        return _bytes_of(walls | int.from_bytes(self.pellets, "little"))

    def ways(self, left_out: Iterable[TileEdge]) -> bytes:
        """A bit for each of `DIRECTIONS` in which a path leaves a tile, and `NODE_BIT`."""
        ways = self._paths & _ONES << NODE_BIT
        for bit, way in enumerate(DIRECTIONS):
            allowed = self._paths >> (_ACROSS if way.dx else _UPRIGHT) & _ONES
            ways |= (allowed & _neighbours(allowed, way.dx, way.dy)) << bit
        grid = bytearray(_bytes_of(ways))
        for start, end in left_out:
            backward, forward = (0b0010, 0b1000) if start[1] == end[1] else (0b0001, 0b0100)
            for tile in filter(BOUNDS.holds, Box(*start, *end).tiles()):
                grid[index_of(tile)] &= ~((0 if tile == start else backward) | (0 if tile == end else forward))
        return bytes(grid)


def _paths_of(draft: Draft) -> int:
    grid, bits = bytearray(_SIZE), _SYMBOL_BITS.get
    for (col, row), symbol in draft.floor.items():
        grid[_FIRST + row * STRIDE + col] = bits(symbol, 1 << _FLOOR)
    return int.from_bytes(grid, "little")


def _pellets_of(draft: Draft) -> bytes:
    grid = bytearray(_SIZE)
    _mark(grid, draft.pellets, PELLET)
    return bytes(grid)


def _mark(grid: bytearray, tiles: Iterable[Tile], value: int) -> None:
    left, top, right, bottom = _USABLE
    for col, row in tiles:
        if left <= col <= right and top <= row <= bottom:
            grid[_FIRST + row * STRIDE + col] = value


def _grid_of(tiles: Iterable[Tile]) -> int:
    grid = bytearray(_SIZE)
    _mark(grid, tiles, 1)
    return int.from_bytes(grid, "little")


def _bytes_of(grid: int) -> bytes:
    return grid.to_bytes(_SIZE, "little")


def _neighbours(grid: int, dx: int, dy: int) -> int:
    """The grid in which each tile has the byte of the tile that far from it."""
    bits = 8 * (dy * STRIDE + dx)
    return grid >> bits if bits > 0 else grid << -bits


def _enclosed(solid: int) -> int:
    """The solid tiles and all that they enclose. The outside is flooded from a corner, a run of tiles at a time."""
    grid = bytearray(_bytes_of(solid))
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

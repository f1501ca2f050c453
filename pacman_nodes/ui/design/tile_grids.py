"""A draft's walls, pellets and paths as byte grids, from which a picture of any part of it is quick to paint."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from pacman_nodes.maze.geometry import DIRECTIONS, Box, Tile
from pacman_nodes.maze.text.layout import BRIDGE
from pacman_nodes.ui.art.scenery import AROUND
from pacman_nodes.ui.design.board_view import BoardView, Extras
from pacman_nodes.ui.design.byte_grid import (
    BOUNDS,
    FIRST,
    ONES,
    SIZE,
    STRIDE,
    bytes_of,
    enclosed,
    grid_of,
    index_of,
    neighbours,
    shifted_grid,
)
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.draft_features import TileEdge
from pacman_nodes.workshop.editor.edit import differing_tiles
from pacman_nodes.workshop.editor.shift import shift_between
from pacman_nodes.workshop.floor import NODE

_ACROSS, _UPRIGHT, NODE_BIT = 1, 2, 4  # the bits of a path's byte; the lowest is set for all floor
_PATH_BYTES = {NODE: 0b10111, BRIDGE: 0b111, "-": 0b011, "|": 0b101}
_TYPO = 1
PELLET, POWER_PELLET = 1, 2


class TileGrids:
    """`earlier` is patched where it can be, which is far quicker than going through a large maze."""

    def __init__(self, draft: Draft, view: BoardView | None, earlier: TileGrids | None) -> None:
        self.draft, self.view = draft, view
        self._extras = view.extras_on(draft) if view else Extras()
        self._paths: int
        self._drawn_pellets: int
        floor = draft.floor
        changed = differing_tiles(draft, earlier.draft) if earlier else None
        if earlier and changed is not None and 2 * len(changed) < len(floor):
            by, kept = shift_between(earlier.draft.shift, draft.shift), ~(grid_of(changed) * 0xFF)
            paths = _paths_of({tile: floor[tile] for tile in changed if tile in floor})
            self._paths = shifted_grid(earlier._paths, by) & kept | paths
            self._drawn_pellets = shifted_grid(earlier._drawn_pellets, by) & kept | grid_of(changed & draft.pellets)
        else:
            self._paths = _paths_of(floor)
            self._drawn_pellets = grid_of(draft.pellets)

    @cached_property
    def walls(self) -> bytes:
        """0 for no wall. For a wall, 1 more than a bit for each of `AROUND` at which it ends."""
        home = self.draft.home
        floor = self._paths & ONES | self._extras.floor
        if home:
            floor |= grid_of([*home.block.grown(-1).tiles(), *home.door])
        lined = floor
        for dx, dy in AROUND:
            lined |= neighbours(floor, dx, dy)
        walls = enclosed(lined) & ~floor & ~self._extras.wall_gaps
        ends = {(dx, dy): walls & ~neighbours(walls, dx, dy) for dx, dy in AROUND}
        shapes = 0
        for bit, (dx, dy) in enumerate(AROUND):
            # A corner shows only between two sides that go on, which leaves few shapes to draw.
            shapes |= (ends[dx, dy] & ~ends[dx, 0] & ~ends[0, dy] if dx and dy else ends[dx, dy]) << bit
        return bytes_of(shapes + walls)

    @cached_property
    def pellets(self) -> bytes:
        extras = self._extras
        drawn = self._paths & ONES if self.draft.fills_paths else self._drawn_pellets
        power = grid_of(self.draft.power_pellets) | extras.power_pellets
        plain = (drawn | extras.pellets) & ~extras.missing_pellets & ~power
        return bytes_of(plain * PELLET | power * POWER_PELLET)

    def plain_pellets(self) -> set[Tile]:
        return {tile for tile in self.draft.grid.tiles() if self.pellets[index_of(tile)] == PELLET}

    @cached_property
    def overview(self) -> bytes:
        """The pellets' bytes, and 3 for a wall."""
        walls = int.from_bytes(self.walls.translate(b"\0" + b"\3" * 255), "little")
        return bytes_of(walls | int.from_bytes(self.pellets, "little"))

    def ways(self, left_out: Iterable[TileEdge]) -> bytes:
        """A bit for each of `DIRECTIONS` in which a path leaves a tile, and `NODE_BIT`."""
        ways = self._paths & ONES << NODE_BIT
        for bit, way in enumerate(DIRECTIONS):
            allowed = self._paths >> (_ACROSS if way.dx else _UPRIGHT) & ONES
            ways |= (allowed & neighbours(allowed, way.dx, way.dy)) << bit
        grid = bytearray(bytes_of(ways))
        for start, end in left_out:
            backward, forward = (0b0010, 0b1000) if start[1] == end[1] else (0b0001, 0b0100)
            for tile in filter(BOUNDS.holds, Box(*start, *end).tiles()):
                grid[index_of(tile)] &= ~((0 if tile == start else backward) | (0 if tile == end else forward))
        return bytes(grid)


def _paths_of(floor: Mapping[Tile, str]) -> int:
    grid, byte_of = bytearray(SIZE), _PATH_BYTES.get
    for (col, row), symbol in floor.items():
        grid[FIRST + row * STRIDE + col] = byte_of(symbol, _TYPO)
    return int.from_bytes(grid, "little")

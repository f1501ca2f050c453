"""Turning a tiling into floor tiles, and giving those their pellets and the ghosts' one-way edges."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Box, Tile, manhattan, step
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.generator.lattice import Border, Lattice
from pacman_nodes.workshop.generator.tiling import Piece, Tiling

_FLOOR_PER_PAIR = 600
_LONGEST = 7
# These are in tiles.
_LONGEST_BARE_APPROACH = 6
_POWER_SPACING = 17
_POWER_SEARCH = 7
# On a smaller board the ring is so much of the floor that its approaches cannot be spared.
_ROOMY = 300


def corridor_tiles(lattice: Lattice, tiling: Tiling) -> set[Tile]:
    xs, ys = lattice.xs, lattice.ys
    tiles: set[Tile] = set()
    for col, row in Box(0, 0, lattice.middle, len(lattice.heights)).tiles():
        piece = tiling.owner((col, row))
        if piece is not tiling.owner((col, row - 1)):
            tiles.update((x, ys[row]) for x in range(xs[col], xs[col + 1] + 1))
        if piece is not tiling.owner((col - 1, row)):
            tiles.update((xs[col], y) for y in range(ys[row], ys[row + 1] + 1))
    return both_halves(lattice, tiles)


def tunnel_tiles(lattice: Lattice, border: Border) -> set[Tile]:
    return both_halves(lattice, ((x, lattice.ys[row]) for col, row in border.tunnels for x in range(lattice.xs[col])))


def mirror(lattice: Lattice, tile: Tile) -> Tile:
    return lattice.xs[-1] + 1 - tile[0], tile[1]


def both_halves(lattice: Lattice, tiles: Iterable[Tile]) -> set[Tile]:
    return {twin for tile in tiles for twin in (tile, mirror(lattice, tile))}


class _SideTurn(NamedTuple):
    """An edge that comes down onto a through corridor, so a ghost who is refused it can go straight on."""

    top: Tile
    foot: Tile
    flanks: tuple[Piece, Piece]

    @property
    def length(self) -> int:
        return self.foot[1] - self.top[1]


def one_way_edges(rng: Random, lattice: Lattice, tiling: Tiling, floor: Floor) -> list[tuple[Tile, Tile]]:
    """No two run along one island, so the way round that island always leads back and nobody is trapped."""
    turnings = list(_side_turns(lattice, tiling, floor))
    # A long one would be too safe a hiding place.
    turnings = [turning for turning in turnings if turning.length <= _LONGEST] or turnings
    axis = lattice.xs[lattice.middle]
    places = [(axis, lattice.ys[lattice.start_line])]
    if len(lattice.heights) > 6:
        places.append((axis, lattice.ring.top))
    flanked: set[Piece] = set()
    edges = []

    def take_first(choices: list[_SideTurn]) -> None:
        for top, foot, flanks in choices:
            if flanked.isdisjoint(flanks):
                flanked.update(flanks)
                edges.extend([(top, foot), (mirror(lattice, top), mirror(lattice, foot))])
                return

    for place in places:
        take_first(sorted(turnings, key=partial(_placement_cost, place)))
    for _ in range(len(floor) // _FLOOR_PER_PAIR):
        take_first(rng.sample(turnings, min(3, len(turnings))))
    return edges


def _placement_cost(place: Tile, turning: _SideTurn) -> float:
    return manhattan(turning.foot, place) + 2 * turning.length


def _side_turns(lattice: Lattice, tiling: Tiling, floor: Floor) -> Iterator[_SideTurn]:
    for col, row in Box(1, 1, lattice.middle, len(lattice.heights)).tiles():
        foot = lattice.xs[col], lattice.ys[row]
        if all(step(foot, way) in floor for way in (UP, LEFT, RIGHT)) and step(foot, DOWN) not in floor:
            flanks = tiling.owner((col - 1, row - 1)), tiling.owner((col, row - 1))
            if any(map(tiling.is_island, flanks)) and not lattice.ring.holds(step(foot, UP)):
                top = floor.next_node(foot, UP)
                assert top
                yield _SideTurn(top, foot, flanks)


def bare_tiles(lattice: Lattice, floor: Collection[Tile]) -> set[Tile]:
    """Return the ring and the short ways into it, so that nobody is made to eat at the ghosts' door."""
    ring = lattice.ring
    bare = {tile for tile in ring.tiles() if tile in floor}
    if len(floor) >= _ROOMY:
        for tile in sorted(bare):
            for first in _beside(tile, floor):
                if not ring.holds(first):
                    approach = _up_to_junction(tile, first, floor)
                    if len(approach) <= _LONGEST_BARE_APPROACH:
                        bare.update(approach)
    return bare


def power_tiles(rng: Random, lattice: Lattice, floor: Collection[Tile], pellets: Collection[Tile]) -> set[Tile]:
    """Return one near each corner, and on a large board more, evenly spread between those."""
    left, top, right, bottom = lattice.xs[0], lattice.ys[0], lattice.xs[-1], lattice.ys[-1]
    cols = 2 * max(1, round(((right - left - 4) / _POWER_SPACING + 1) / 2))
    rows = max(2, round((bottom - top - 8) / _POWER_SPACING) + 1)
    inset = min(5, (bottom - top) // 5)
    top, bottom = top + rng.randint(1, min(3, inset)), bottom - rng.randint(1, inset)
    chosen = []
    for col, row in Box(0, 0, cols // 2 - 1, rows - 1).tiles():
        x, y = wanted = left + (right - left) * col // (cols - 1), top + (bottom - top) * row // (rows - 1)
        nearby = [tile for tile in Box(x, y, x, y).grown(_POWER_SEARCH).tiles() if tile in pellets]
        # On a junction it would be eaten in passing, rather than saved for the right moment.
        chosen.append(min((len(_beside(tile, floor)) > 2, manhattan(tile, wanted), tile) for tile in nearby)[-1])
    return both_halves(lattice, chosen)


def _beside(tile: Tile, floor: Collection[Tile]) -> list[Tile]:
    return [near for way in DIRECTIONS if (near := step(tile, way)) in floor]


def _up_to_junction(behind: Tile, tile: Tile, floor: Collection[Tile]) -> list[Tile]:
    path = []
    while len(onward := [near for near in _beside(tile, floor) if near != behind]) == 1:
        path.append(tile)
        behind, tile = tile, onward[0]
    return path

"""Ghost one-way edges: as in the arcade, a few side turnings that ghosts may come down but not go up."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, UP, Box, Tile, manhattan, step
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.generator.corridors import mirror
from pacman_nodes.workshop.generator.lattice import Lattice
from pacman_nodes.workshop.generator.tiling import Piece, Tiling

_FLOOR_PER_PAIR = 600
_LONGEST = 7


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

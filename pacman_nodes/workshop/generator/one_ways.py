"""Ghost one-way edges: as in the arcade, a few side turnings that ghosts may come down but not go up."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, UP, Box, Tile, manhattan, step
from pacman_nodes.workshop.generator.corridors import mirror
from pacman_nodes.workshop.generator.lattice import Lattice
from pacman_nodes.workshop.generator.tiling import Piece, Tiling

_FLOOR_PER_PAIR = 600
_LONGEST = 7


class _Turning(NamedTuple):
    """An edge that comes down onto a through corridor, so a ghost who is refused it can go straight on."""

    top: Tile
    foot: Tile
    flanks: tuple[Piece, Piece]

    @property
    def length(self) -> int:
        return self.foot[1] - self.top[1]


def one_way_edges(rng: Random, lattice: Lattice, tiling: Tiling, floor: Mapping[Tile, str]) -> list[tuple[Tile, Tile]]:
    """No two run along one island, so the way round that island always leads back and nobody is trapped."""
    turnings = list(_turnings(lattice, tiling, floor))
    # A long one would be too safe a hiding place.
    turnings = [turning for turning in turnings if turning.length <= _LONGEST] or turnings
    axis = lattice.xs[lattice.middle]
    places = [(axis, lattice.ys[lattice.start_line])]
    if len(lattice.heights) > 6:
        places.append((axis, lattice.ring.top))
    flanked: set[Piece] = set()
    edges = []

    def take_first(choices: list[_Turning]) -> None:
        for top, foot, flanks in choices:
            if flanked.isdisjoint(flanks):
                flanked.update(flanks)
                edges.extend([(top, foot), (mirror(lattice, top), mirror(lattice, foot))])
                return

    for place in places:
        take_first(sorted(turnings, key=partial(_remoteness, place)))
    for _ in range(len(floor) // _FLOOR_PER_PAIR):
        take_first(rng.sample(turnings, min(3, len(turnings))))
    return edges


def _remoteness(place: Tile, turning: _Turning) -> float:
    return manhattan(turning.foot, place) + 2 * turning.length


def _turnings(lattice: Lattice, tiling: Tiling, floor: Mapping[Tile, str]) -> Iterator[_Turning]:
    for col, row in Box(1, 1, lattice.middle, len(lattice.heights)).tiles():
        foot = lattice.xs[col], lattice.ys[row]
        if all(step(foot, way) in floor for way in (UP, LEFT, RIGHT)) and step(foot, DOWN) not in floor:
            flanks = tiling.owner((col - 1, row - 1)), tiling.owner((col, row - 1))
            if any(map(tiling.is_island, flanks)) and not lattice.ring.holds(step(foot, UP)):
                top = step(foot, UP)
                while floor[top] != "+":
                    top = step(top, UP)
                yield _Turning(top, foot, flanks)

"""Where the pellets and the power pellets go."""

from __future__ import annotations

from collections.abc import Collection
from random import Random

from pacman_nodes.maze.geometry import DIRECTIONS, Box, Tile, manhattan, step
from pacman_nodes.workshop.generator.corridors import both_halves
from pacman_nodes.workshop.generator.lattice import Lattice

# These are in tiles.
_LONGEST_BARE_APPROACH = 6
_POWER_SPACING = 17
_POWER_SEARCH = 7
# On a smaller board the ring is so much of the floor that its approaches cannot be spared.
_ROOMY = 300


def bare_tiles(lattice: Lattice, floor: Collection[Tile]) -> set[Tile]:
    """The ring and the short ways into it, so that nobody is made to eat at the ghosts' door."""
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
    """One near each corner, and on a large board more, evenly spread between those."""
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

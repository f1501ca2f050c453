"""Turning a tiling's seams into floor tiles."""

from __future__ import annotations

from collections.abc import Iterable

from pacman_nodes.maze.geometry import Box, Tile
from pacman_nodes.workshop.generator.border import Border
from pacman_nodes.workshop.generator.lattice import Lattice
from pacman_nodes.workshop.generator.tiling import Tiling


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

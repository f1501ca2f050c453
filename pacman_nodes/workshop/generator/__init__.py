"""Mazes in the arcade's manner, from a seed."""

from __future__ import annotations

from random import Random

from pacman_nodes.maze.colors import WALL_COLORS
from pacman_nodes.maze.geometry import LEFT, MOST_TILES, RIGHT, Tile
from pacman_nodes.workshop.draft import Draft, Mouth
from pacman_nodes.workshop.floor import Floor
from pacman_nodes.workshop.generator.furnishing import (
    bare_tiles,
    corridor_tiles,
    mirror,
    one_way_edges,
    power_tiles,
    tunnel_tiles,
)
from pacman_nodes.workshop.generator.lattice import Border, Lattice, make_lattice, shape_border
from pacman_nodes.workshop.generator.tiling import Tiling

# The home with one row of pieces above it, one on each side and two below.
FEWEST_TILES = 18
_ATTEMPTS = 20

_ADJECTIVES = (
    "Amber Crooked Electric Haunted Hidden Hollow Hungry Lonely Lucky Midnight Neon Restless Secret Silent Velvet"
)
_PLACES = "Alleys Arcade Attic Bazaar Cellar Circuit Cloister Crypt Gallery Garden Harbour Orchard Pantry Vault Warren"


def generate(seed: int, width: int = 28, height: int = 31) -> Draft:
    """Return a mirrored maze of exactly this size. The same arguments give the same maze."""
    check_size(width, height)
    rng = Random(hex(seed))  # as a number, a seed would lose its sign
    lattice, border, tiling = _walls(rng, width, height)
    corridors = corridor_tiles(lattice, tiling)
    entrance = _middle_nodes(lattice, lattice.home.top)
    start = _middle_nodes(lattice, lattice.start_line)
    floor = Floor.of_tiles(corridors | tunnel_tiles(lattice, border), {*entrance, *start})
    under_pacman = {(x, start[0][1]) for x in ((width - 1) // 2, width // 2)}
    pellets = corridors - bare_tiles(lattice, floor) - under_pacman
    power_pellets = power_tiles(rng, lattice, floor, pellets)
    mouths = [(0, lattice.ys[line]) for _, line in border.tunnels]
    return Draft(
        width,
        height,
        floor,
        pellets=pellets - power_pellets,
        power_pellets=power_pellets,
        portals=[(Mouth(tile, LEFT), Mouth(mirror(lattice, tile), RIGHT)) for tile in mouths],
        pacman_start=start,
        home_entrance=entrance,
        ghost_one_way=one_way_edges(rng, lattice, tiling, floor),
        title=f"{rng.choice(_ADJECTIVES.split())} {rng.choice(_PLACES.split())}",
        wall_color=rng.choice(WALL_COLORS),
        description=f"Generated with --seed {_seed_text(seed)} --size {width}x{height}.",
    )


def check_size(width: int, height: int) -> None:
    """Raise `ValueError` unless a maze can have this size."""
    if not (FEWEST_TILES <= width <= MOST_TILES and FEWEST_TILES <= height <= MOST_TILES):
        raise ValueError(f"width and height must be from {FEWEST_TILES} to {MOST_TILES}, not {width}x{height}")


def _walls(rng: Random, width: int, height: int) -> tuple[Lattice, Border, Tiling]:
    """A small board may come out as nothing but bars, and then it begins afresh."""
    for _ in range(_ATTEMPTS):
        lattice = make_lattice(rng, width, height)
        border = shape_border(rng, lattice)
        tiling = Tiling(rng, lattice, border.notches)
        if tiling.is_varied():
            break
    return lattice, border, tiling


def _middle_nodes(lattice: Lattice, line: int) -> tuple[Tile, ...]:
    """Return the node where a line of the lattice meets the axis or, if that is between tiles, the two beside it."""
    left, right = lattice.xs[lattice.middle : lattice.middle + 2]
    columns = (left, right) if (left + right) % 2 else ((left + right) // 2,)
    return tuple((x, lattice.ys[line]) for x in columns)


def _seed_text(seed: int) -> str:
    try:
        return str(seed)
    except ValueError:  # Python refuses to write thousands of decimal digits
        return hex(seed)

"""A level's pellets, as its hooks have left them."""

from __future__ import annotations

from collections.abc import Collection

from pacman_nodes.files.problems import brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.geometry import Tile, is_position
from pacman_nodes.maze.level.base import LevelNodes


def pellets_after_hooks(level: LevelNodes) -> tuple[frozenset[Tile], frozenset[Tile]]:
    """The plain pellets and the power pellets."""
    read = level._load_state.pellets
    if read and level.pellets == read.plain and level.power_pellets == read.power:
        return read.plain, read.power
    for tile in (*level.pellets, *level.power_pellets):
        if not is_position(tile) or tile[0] % 1 or tile[1] % 1:
            raise MisuseError(f"a pellet's place is (col, row) in whole tiles, not {brief(tile)}")
    plain, power = (
        frozenset((int(col), int(row)) for col, row in tiles) for tiles in (level.pellets, level.power_pellets)
    )
    return plain - power, power


def fitted_to_paths(pellets: frozenset[Tile], floor: Collection[Tile], paths: set[Tile]) -> frozenset[Tile]:
    """Without a pellet file, the hooks find a pellet on all the `floor`. Keep their changes, but fill his `paths`."""
    removed, added = {tile for tile in floor if tile not in pellets}, {tile for tile in pellets if tile not in floor}
    return frozenset((paths - removed) | added)

"""What a level's attributes come to, once they are checked and their defaults are filled in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.features.specs import Features
from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.maze.ghosts import GhostBehaviour, GhostSpec
from pacman_nodes.maze.home import Home

Pair = tuple[int, int]


class Portal(NamedTuple):
    """A pair of nodes, and the direction in which each is left."""

    first: int
    second: int
    first_way: Direction
    second_way: Direction


@dataclass
class Attributes:
    """A level's attributes, less any that are wrong. A spot is one node or a pair of neighbours."""

    title: str = ""
    wall_color: Color = WALL_COLORS[0]
    portals: list[Portal] = field(default_factory=list)
    pacman_start: tuple[int, ...] = ()
    pacman_direction: Direction | None = None
    home_entrance: tuple[int, ...] = ()
    home: Home | None = None
    ghost_one_way: list[Pair] = field(default_factory=list)
    ghost_starts: dict[str, int] = field(default_factory=dict)
    ghosts: tuple[str, ...] = ()
    scatter_targets: dict[str, Position] = field(default_factory=dict)
    has_own_scatter_targets: bool = False
    fruit_spot: tuple[int, ...] = ()
    slow_edges: list[Pair] | None = None
    introduction: str = ""
    theme: str = "classic"
    spot_positions: dict[str, Position] = field(default_factory=dict)  # by attribute; an At need not lie midway
    ghost_specs: dict[str, GhostSpec] = field(default_factory=dict)  # also of classic ghosts who do not play
    ghost_behaviours: dict[str, GhostBehaviour] = field(default_factory=dict)
    features: Features = field(default_factory=Features)

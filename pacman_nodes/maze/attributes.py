"""What a level's attributes come to, once they are checked and their defaults are filled in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS, GhostBehaviour, GhostSpec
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
    ghost_specs: dict[str, GhostSpec] = field(
        default_factory=lambda: dict(CLASSIC_GHOSTS)
    )  # also of classic ghosts who do not play
    ghost_behaviours: dict[str, GhostBehaviour] = field(default_factory=dict)
    features: list[Any] = field(default_factory=list)  # They are checked, and in the order in which they act.
    has_features: bool = False  # The usual goal does not count.
    spots: set[Position] = field(default_factory=set)  # Something happens on these as Pac-Man passes.
    open_gates: int = 0  # It has a bit for each gate that is open as the level begins.
    rules: dict[str, Any] = field(default_factory=dict)

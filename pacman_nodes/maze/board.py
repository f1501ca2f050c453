"""A level with all its hooks run: the frozen tables that games play on and windows draw."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.ghosts import GhostSpec
from pacman_nodes.maze.graph import Edge, Graph, Spot
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.search import Routes
from pacman_nodes.maze.text.layout import Layout


@dataclass(frozen=True, eq=False)
class GhostMap:
    """What one ghost knows."""

    spec: GhostSpec
    roaming: Graph
    homeward: Graph
    roaming_area: Graph  # what he can reach once he is out; ghosts with the same one share the object
    start: Spot
    revive_node: int
    door: int  # where he counts as out: the entrance, or where he revives if he has no home
    own_nodes: frozenset[int]  # what he bounces between while he waits
    way_home: Routes
    way_out: Mapping[int, Edge]
    corner: Position


@dataclass(frozen=True, eq=False)
class Board:
    """`start` and `fruit_spot` are None only on the board of a level that has problems."""

    layout: Layout
    attributes: Attributes
    pellets: frozenset[Tile]
    power_pellets: frozenset[Tile]
    pacman: Graph
    start: Spot | None
    fruit_spot: Spot | None
    ghosts: Mapping[str, GhostMap]
    pellet_file: str | None = None
    absent_ghosts: Mapping[str, Graph] = field(default_factory=dict)  # who do not play, but were asked for
    late_attributes: Mapping[str, str] = field(default_factory=dict)  # each with the hook that changed it too late

    @property
    def title(self) -> str:
        return self.attributes.title

    @property
    def wall_color(self) -> Color:
        return self.attributes.wall_color

    @property
    def home(self) -> Home | None:
        return self.attributes.home

    @cached_property
    def leader(self) -> str | None:
        return next((name for name, ghost in self.ghosts.items() if ghost.spec.leader), None)

    def graph(self, entity: str, homeward: bool = False) -> Graph:
        if entity == PACMAN:
            return self.pacman
        if entity in self.absent_ghosts:
            return self.absent_ghosts[entity]
        return self.ghosts[entity].homeward if homeward else self.ghosts[entity].roaming

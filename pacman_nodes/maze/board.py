"""A level with all its hooks run: the frozen tables that games play on and windows draw."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.gated_graph import GatedGraph
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.ghosts import GhostBehaviour, GhostSpec
from pacman_nodes.maze.graph import Edge, Graph, Routes, Spot
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.text.layout import Layout

Kind = TypeVar("Kind")


@dataclass(frozen=True, eq=False)
class GhostMap:
    """What one ghost knows. `roaming` and `roaming_area` are with every gate open."""

    spec: GhostSpec
    behaviour: GhostBehaviour
    gated: GatedGraph
    homeward: Graph
    gated_area: GatedGraph  # what he can reach once he is out; ghosts with the same one share the object
    start: Spot
    revive_node: int
    door: int  # where he counts as out: the entrance, or where he revives if he has no home
    own_nodes: frozenset[int]  # what he bounces between while he waits
    way_home: Routes
    way_out: Mapping[int, Edge]
    corner: Position

    @property
    def roaming(self) -> Graph:
        return self.gated.all_open

    @property
    def roaming_area(self) -> Graph:
        return self.gated_area.all_open


@dataclass(frozen=True, eq=False)
class Board:
    """`start` and `fruit_spot` are None only on the board of a level that has problems."""

    layout: Layout
    attributes: Attributes
    pellets: frozenset[Tile]
    power_pellets: frozenset[Tile]
    pacman_gated: GatedGraph
    start: Spot | None
    fruit_spot: Spot | None
    ghosts: Mapping[str, GhostMap]
    pellet_file: str | None = None
    absent_ghosts: Mapping[str, Graph] = field(default_factory=dict)  # who do not play, but were asked for
    late_attributes: Mapping[str, str] = field(default_factory=dict)  # each with the hook that changed it too late
    bridges: frozenset[Tile] = frozenset()  # the left-right path passes over the up-down one
    underpasses: frozenset[Tile] = frozenset()  # the bridges on which what lies there is out of reach from below

    @property
    def pacman(self) -> Graph:
        """His graph with every gate open."""
        return self.pacman_gated.all_open

    def every(self, kind: type[Kind]) -> tuple[Kind, ...]:
        """Return the level's features of one kind."""
        if kind not in self._by_kind:
            self._by_kind[kind] = tuple(feature for feature in self.attributes.features if isinstance(feature, kind))
        return self._by_kind[kind]

    @cached_property
    def _by_kind(self) -> dict[type, tuple[Any, ...]]:
        return {}

    @cached_property
    def spots(self) -> frozenset[Position]:
        return frozenset(self.attributes.spots)

    @cached_property
    def has_spots_between_tiles(self) -> bool:
        return any(col % 1 or row % 1 for col, row in self.spots)

    @cached_property
    def numbers(self) -> dict[Position, int]:
        """This has the node at each position. Where entities differ, the maze's own counts, and then Pac-Man's."""
        tables = [
            *(ghost.roaming.positions for ghost in self.ghosts.values()),
            self.pacman.positions,
            self.layout.nodes,
        ]
        return {position: number for table in tables for number, position in table.items()}

    @property
    def rules(self) -> Mapping[str, Any]:
        return self.attributes.rules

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

    def graph(self, entity: str, homeward: bool = False, open_gates: int | None = None) -> Graph:
        """By default, the gates are as the level begins."""
        open_gates = self.attributes.open_gates if open_gates is None else open_gates
        if entity == PACMAN:
            return self.pacman_gated.graph(open_gates)
        if entity in self.absent_ghosts:
            return self.absent_ghosts[entity]
        return self.ghosts[entity].homeward if homeward else self.ghosts[entity].gated.graph(open_gates)

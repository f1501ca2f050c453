"""A level with all its hooks run: its checked attributes, and the frozen tables that games play on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, floor
from typing import Any, NamedTuple, TypeVar

from pacman_nodes.files.png import Png
from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import Box, Direction, Position, Tile, tidy
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS, GhostBehaviour, GhostSpec
from pacman_nodes.maze.graph import Edge, GatedGraph, Graph, Routes, Spot
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.text.layout import Layout

ENTRANCE = -1
CENTRE = -2
# Each is the middle, the top and the bottom of the line on which the ghost on that side bounces.
OWN_NODES = {"left": (-3, -4, -5), "right": (-6, -7, -8)}
_QUEUE_OFFSETS = (-2, 2, -1.5, 1.5, -1, 1, -0.5, 0.5)
Pair = tuple[int, int]
Kind = TypeVar("Kind")


@dataclass(frozen=True, slots=True)
class Home:
    entrance: Position

    @property
    def block(self) -> Box:
        """Return the tiles it needs, walls included: 8 x 5 under the edge of a tile, 7 x 5 under its middle."""
        col, row = self.entrance
        return Box(floor(col) - 3, int(row) + 1, ceil(col) + 3, int(row) + 5)

    @property
    def door(self) -> tuple[Tile, ...]:
        col, row = self.entrance
        return tuple((door, int(row) + 1) for door in range(floor(col), ceil(col) + 1))

    @property
    def centre(self) -> Position:
        return self.entrance[0], self.entrance[1] + 3

    @property
    def side_offset(self) -> float:
        """Return how far the ghosts on the left and the right are from the middle."""
        return (self.block.width - 4) / 2

    def queue_offset(self, turn: int, taken: Sequence[float]) -> float:
        """Return how far from the middle a level's own ghost waits: as far as can be from those who are there before
        him.
        """
        offsets = [offset for offset in _QUEUE_OFFSETS if abs(offset) <= self.side_offset]
        taken = [0, *taken]
        for _ in range(turn):
            taken.append(max(offsets, key=lambda offset: sorted(abs(offset - other) for other in taken)))
        return taken[-1]

    def bounce_positions(self, offset: float) -> list[Position]:
        col, row = self.centre
        return [tidy((col + offset, row + bounce)) for bounce in (0, -0.5, 0.5)]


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
    arrivals: set[Position] = field(default_factory=set)  # An effect may put Pac-Man on these.
    pictures: dict[str, Png] = field(default_factory=dict)  # These are the level's own looks, by their files' names.
    names: Any = None  # If the level has effects, this is what they may name.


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
        """Return Pac-Man's graph with every gate open."""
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

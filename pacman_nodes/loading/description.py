"""All that is needed to draw a board, as plain read-only data. It holds no level code, so a file can supply it too."""

from __future__ import annotations

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from msgspec import Struct

from pacman_nodes.features import features_of
from pacman_nodes.features.feature import Sprite
from pacman_nodes.features.gate import GateDescription, describe_gates
from pacman_nodes.features.goal import GoalDescription, goal_of
from pacman_nodes.files.png import Png
from pacman_nodes.maze.board import Board, GhostMap, Home
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Direction, Position, Tile
from pacman_nodes.maze.ghosts import GhostSpec
from pacman_nodes.maze.graph import Edge, Graph, Spot, cached_routes_to


class GraphDescription(Struct, frozen=True):
    positions: Mapping[int, Position]
    exits: Mapping[int, tuple[Edge, ...]]
    hidden: tuple[Edge, ...]

    def to_graph(self) -> Graph:
        return Graph(self.positions, self.exits, self.hidden)


class Start(Struct, frozen=True):
    position: Position
    facing: Direction


class GhostDescription(Struct, frozen=True):
    spec: GhostSpec
    start: Start
    graph: int  # the one he roams, as an index into the board's `graphs`
    wakes_within: float | None = None
    patrol: tuple[Position, ...] = ()  # every node of his round with all gates open, ending where it began
    hidden: bool = False


class BoardDescription(Struct, frozen=True, eq=False, weakref=True, kw_only=True):
    """It is compared by identity, so that pictures can be cached for it."""

    title: str
    wall_color: Color
    floor: tuple[Tile, ...]  # as the maze text has it; hooks may add paths, which the graphs show
    home: Home | None
    pellets: tuple[Tile, ...]
    power_pellets: tuple[Tile, ...]
    graphs: tuple[GraphDescription, ...]  # every graph that anybody can be on; Pac-Man starts on the first
    pacman_start: Start | None
    ghosts: tuple[GhostDescription, ...]
    introduction: str = ""
    bridges: tuple[Tile, ...] = ()  # the left-right path passes over the up-down one
    gates: tuple[GateDescription, ...] = ()  # a set of them is a bit mask in this order
    keys: tuple[Position, ...] = ()  # likewise
    switches: tuple[Position, ...] = ()
    goal: GoalDescription | None = None  # None where the level has no Goal
    theme: str = "classic"  # the name of its look and its tune
    sprites: tuple[Sprite, ...] = ()  # These are the features', where they start. What is hidden is faint.
    pictures: tuple[tuple[str, Png], ...] = ()  # These are the level's own looks, each after its name.

    @property
    def open_at_first(self) -> int:
        return sum(1 << index for index, gate in enumerate(self.gates) if gate.open)

    @property
    def all_pellets(self) -> tuple[Tile, ...]:
        """Return both kinds of pellet, in the order of a snapshot's flags."""
        return self.pellets + self.power_pellets


_described: WeakKeyDictionary[Board, BoardDescription] = WeakKeyDictionary()


def describe(board: Board) -> BoardDescription:
    """Describe a board, and return the same object each time for as long as the board lives."""
    if board not in _described:
        indexes = graph_indexes(board)
        _described[board] = BoardDescription(
            title=board.title,
            wall_color=board.wall_color,
            floor=tuple(board.layout.floor),
            home=board.home,
            pellets=tuple(sorted(board.pellets)),
            power_pellets=tuple(sorted(board.power_pellets)),
            graphs=tuple(GraphDescription(graph.positions, graph.exits, graph.hidden) for graph in indexes),
            pacman_start=_start(board.start) if board.start else None,
            ghosts=tuple(
                GhostDescription(
                    ghost.spec,
                    _start(ghost.start),
                    indexes[ghost.roaming],
                    ghost.behaviour.wakes_within,
                    _round(ghost),
                    ghost.behaviour.hidden,
                )
                for ghost in board.ghosts.values()
            ),
            introduction=board.attributes.introduction,
            bridges=tuple(sorted(board.bridges)),
            goal=goal_of(board).describe(board),
            sprites=tuple(sprite for feature in features_of(board) for sprite in feature.still_sprites()),
            pictures=tuple(board.attributes.pictures.items()),
            **describe_gates(board),
            theme=board.attributes.theme,
        )
    return _described[board]


def graph_indexes(board: Board) -> dict[Graph, int]:
    """Return the place of each of a board's graphs in its description. One that several share is there once."""
    indexes = {board.pacman: 0}
    for ghost in board.ghosts.values():
        for graph in (ghost.roaming, ghost.homeward):
            indexes.setdefault(graph, len(indexes))
    return indexes


def _round(ghost: GhostMap) -> tuple[Position, ...]:
    """It leaves out a stop that he cannot reach, as he does."""
    area = ghost.roaming_area
    stops = [stop for stop in ghost.behaviour.patrol if stop in area.exits]
    nodes = stops[:1]
    for stop in stops[1:] + stops[:1]:
        next_edge = cached_routes_to(area, stop).next_edge
        while nodes[-1] in next_edge:
            nodes.append(next_edge[nodes[-1]].target)
    return tuple(area.positions[node] for node in nodes)


def _start(spot: Spot) -> Start:
    return Start(spot.position, spot.edge.direction)

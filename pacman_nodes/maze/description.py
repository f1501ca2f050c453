"""All that is needed to draw a board, as plain read-only data. It holds no level code, so a file can supply it too."""

from __future__ import annotations

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from msgspec import Struct

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Direction, Position, Tile
from pacman_nodes.maze.ghosts import GhostSpec
from pacman_nodes.maze.graph import Edge, Graph, Spot
from pacman_nodes.maze.home import Home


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

    @property
    def all_pellets(self) -> tuple[Tile, ...]:
        """Both kinds, in the order of a snapshot's flags."""
        return self.pellets + self.power_pellets


_described: WeakKeyDictionary[Board, BoardDescription] = WeakKeyDictionary()


def describe(board: Board) -> BoardDescription:
    """The same object each time, for as long as the board lives."""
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
                GhostDescription(ghost.spec, _start(ghost.start), indexes[ghost.roaming])
                for ghost in board.ghosts.values()
            ),
        )
    return _described[board]


def graph_indexes(board: Board) -> dict[Graph, int]:
    """The place of each of a board's graphs in its description. One that several share is there once."""
    indexes = {board.pacman: 0}
    for ghost in board.ghosts.values():
        for graph in (ghost.roaming, ghost.homeward):
            indexes.setdefault(graph, len(indexes))
    return indexes


def _start(spot: Spot) -> Start:
    return Start(spot.position, spot.edge.direction)

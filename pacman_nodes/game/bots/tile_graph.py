"""An actor's nodes spread out into single tiles, which is how the good bot thinks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from math import ceil, floor

from pacman_nodes.game.views import ActorView
from pacman_nodes.maze.geometry import TILE, Direction, Position, manhattan
from pacman_nodes.maze.graph import PORTAL_LENGTH
from pacman_nodes.maze.nodes import Node

Move = tuple[Position, Direction, float]  # where to, which way, and how many tiles
Moves = Mapping[Position, list[Move]]
PORTAL_TILES = PORTAL_LENGTH / TILE


class TileGraphs:
    """The moves from each tile, worked out once for each node dictionary."""

    def __init__(self) -> None:
        # Keeping the dictionary keeps its id from being used again.
        self.cache: dict[int, tuple[Mapping[int, Node], Moves]] = {}

    def moves(self, actor: ActorView) -> Moves:
        nodes = actor.node_dict
        if id(nodes) not in self.cache:
            self.cache[id(nodes)] = nodes, _tile_moves(nodes)
        return self.cache[id(nodes)][1]


def _tile_moves(nodes: Mapping[int, Node]) -> Moves:
    moves: dict[Position, list[Move]] = {node.position: [] for node in nodes.values()}
    for node in nodes.values():
        for way, other in node.exits.items():
            if way in node.portals:
                moves[node.position].append((other.position, way, PORTAL_TILES))
                continue
            position = node.position
            while position != other.position:
                ahead = _next_stop(position, way, other.position)
                moves.setdefault(position, []).append((ahead, way, manhattan(position, ahead)))
                position = ahead
    return moves


def distances_to(goals: Iterable[Position], moves: Moves) -> dict[Position, float]:
    """The tiles to go to the nearest goal, from every tile that has a way there."""
    entries: dict[Position, list[tuple[Position, float]]] = {position: [] for position in moves}
    for position, onward in moves.items():
        for ahead, _, tiles in onward:
            entries[ahead].append((position, tiles))
    distances: dict[Position, float] = {}
    heap = sorted((0.0, goal) for goal in goals)
    while heap:
        so_far, position = heappop(heap)
        if position not in distances:
            distances[position] = so_far
            for before, tiles in entries[position]:
                if before not in distances:
                    heappush(heap, (so_far + tiles, before))
    return distances


def tile_ahead(actor: ActorView) -> tuple[Position, float]:
    """The next tile or node that an actor comes to, and how far off it is."""
    return _toward(actor, actor.direction, actor.next_node, actor.node)


def tile_behind(actor: ActorView) -> tuple[Position, float]:
    """The same if he were to turn round."""
    return _toward(actor, actor.direction.opposite, actor.node, actor.next_node)


def _toward(actor: ActorView, way: Direction, end: Node, start: Node) -> tuple[Position, float]:
    position = actor.position
    if actor.in_portal or (position == start.position and start.portals.get(way) is end):
        to_end, to_start = manhattan(position, end.position), manhattan(position, start.position)
        return end.position, to_end if to_end <= PORTAL_TILES / 2 else PORTAL_TILES - to_start
    stop = position if position == end.position else _next_stop(position, way, end.position)
    return stop, manhattan(position, stop)


def _next_stop(position: Position, way: Direction, end: Position) -> Position:
    col, row = position
    if way.dx:
        return (min(floor(col) + 1, end[0]) if way.dx > 0 else max(ceil(col) - 1, end[0])), row
    return col, (min(floor(row) + 1, end[1]) if way.dy > 0 else max(ceil(row) - 1, end[1]))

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
        self.known: dict[int, tuple[Mapping[int, Node], Moves]] = {}

    def moves(self, actor: ActorView) -> Moves:
        nodes = actor.node_dict
        if id(nodes) not in self.known:
            self.known[id(nodes)] = nodes, _spread_out(nodes)
        return self.known[id(nodes)][1]


def _spread_out(nodes: Mapping[int, Node]) -> Moves:
    moves: dict[Position, list[Move]] = {node.position: [] for node in nodes.values()}
    for node in nodes.values():
        for way, other in node.exits.items():
            if way in node.portals:
                moves[node.position].append((other.position, way, PORTAL_TILES))
                continue
            place = node.position
            while place != other.position:
                ahead = _next_stop(place, way, other.position)
                moves.setdefault(place, []).append((ahead, way, manhattan(place, ahead)))
                place = ahead
    return moves


def distances_to(goals: Iterable[Position], moves: Moves) -> dict[Position, float]:
    """The tiles to go to the nearest goal, from every tile that has a way there."""
    entries: dict[Position, list[tuple[Position, float]]] = {place: [] for place in moves}
    for place, onward in moves.items():
        for ahead, _, tiles in onward:
            entries[ahead].append((place, tiles))
    distances: dict[Position, float] = {}
    heap = sorted((0.0, goal) for goal in goals)
    while heap:
        so_far, place = heappop(heap)
        if place not in distances:
            distances[place] = so_far
            for before, tiles in entries[place]:
                if before not in distances:
                    heappush(heap, (so_far + tiles, before))
    return distances


def ahead_of(actor: ActorView) -> tuple[Position, float]:
    """The next tile or node that an actor comes to, and how far off it is."""
    return _toward(actor, actor.direction, actor.next_node, actor.node)


def behind(actor: ActorView) -> tuple[Position, float]:
    """The same if he were to turn round."""
    return _toward(actor, actor.direction.opposite, actor.node, actor.next_node)


def _toward(actor: ActorView, way: Direction, end: Node, start: Node) -> tuple[Position, float]:
    place = actor.position
    if actor.in_portal or (place == start.position and start.portals.get(way) is end):
        to_end, to_start = manhattan(place, end.position), manhattan(place, start.position)
        return end.position, to_end if to_end <= PORTAL_TILES / 2 else PORTAL_TILES - to_start
    stop = place if place == end.position else _next_stop(place, way, end.position)
    return stop, manhattan(place, stop)


def _next_stop(place: Position, way: Direction, end: Position) -> Position:
    col, row = place
    if way.dx:
        return (min(floor(col) + 1, end[0]) if way.dx > 0 else max(ceil(col) - 1, end[0])), row
    return col, (min(floor(row) + 1, end[1]) if way.dy > 0 else max(ceil(row) - 1, end[1]))

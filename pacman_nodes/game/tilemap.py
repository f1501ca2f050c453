"""An actor's nodes spread out into single tiles, which is how the good bot thinks."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil, floor

from pacman_nodes.game.views import Actor
from pacman_nodes.maze.geometry import TILE, Direction, Position, manhattan
from pacman_nodes.maze.graph import PORTAL_LENGTH
from pacman_nodes.maze.nodes import Node

Move = tuple[Position, Direction, float]  # where to, which way, and how many tiles
PORTAL_TILES = PORTAL_LENGTH / TILE


class TileMap:
    def __init__(self, nodes: Mapping[int, Node]) -> None:
        self.nodes = nodes
        self.moves: dict[Position, list[Move]] = {node.position: [] for node in nodes.values()}
        for node in nodes.values():
            for way, other in node.exits.items():
                if way in node.portals:
                    self.moves[node.position].append((other.position, way, PORTAL_TILES))
                    continue
                place = node.position
                while place != other.position:
                    ahead = _next_stop(place, way, other.position)
                    self.moves.setdefault(place, []).append((ahead, way, manhattan(place, ahead)))
                    place = ahead


def ahead_of(actor: Actor) -> tuple[Position, float]:
    """The next tile or node that an actor comes to, and how far off it is."""
    return _toward(actor, actor.direction, actor.next_node, actor.node)


def behind(actor: Actor) -> tuple[Position, float]:
    """The same if he were to turn round."""
    return _toward(actor, actor.direction.opposite, actor.node, actor.next_node)


def _toward(actor: Actor, way: Direction, end: Node, start: Node) -> tuple[Position, float]:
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

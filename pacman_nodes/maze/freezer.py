"""Freezing the node dictionaries of one level into graphs that share what they have in common."""

from __future__ import annotations

from collections.abc import Mapping

from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.attributes import Plan
from pacman_nodes.maze.geometry import DIRECTIONS, TILE, Direction, direction_between
from pacman_nodes.maze.graph import PORTAL_LENGTH, Edge, Graph, units
from pacman_nodes.maze.home import ENTRANCE
from pacman_nodes.maze.nodes import Node

# A tunnel stops slowing ghosts this far short of the junction at its mouth, as in the arcade.
_TUNNEL_MARGIN = 3 * TILE // 2


class Freezer:
    def __init__(self, plan: Plan, nodes: Mapping[int, Node]) -> None:
        self._edges: dict[tuple[object, ...], Edge] = {}
        self._exits: dict[tuple[Edge, ...], tuple[Edge, ...]] = {}
        self._slow_portals = plan.slow_edges is None
        self._slow: dict[tuple[int, int], tuple[int, int]] = {}  # the margins at each end
        if plan.slow_edges is None:
            self._slow_tunnels(nodes)
        for first, second in plan.slow_edges or ():
            self._slow_down(first, second)
            if {first, second} == set(plan.home_entrance):
                self._slow_down(first, ENTRANCE)
                self._slow_down(second, ENTRANCE)

    def freeze(self, nodes: Mapping[int, Node], arrivals: Mapping[tuple[int, Direction], Direction]) -> Graph:
        exits = {}
        hidden: list[Edge] = []
        for number, node in nodes.items():
            found: list[Edge] = []
            for way in DIRECTIONS:
                if way in node.portals:
                    other, arrival = node.portals[way], arrivals.get((number, way), way)
                elif way in node.neighbors:
                    other, arrival = node.neighbors[way], None
                else:
                    continue
                if not isinstance(other, Node) or nodes.get(other.number) is not other:
                    raise MisuseError(f"node {number} leads {way.word} to {other}, which is not in node_dict")
                key = (number, other.number, way, arrival, node.position, other.position)
                edge = self._edges.get(key) or self._edges.setdefault(key, self._edge(node, other, way, arrival))
                (hidden if way in node.hidden else found).append(edge)
            edges = tuple(found)
            exits[number] = self._exits.setdefault(edges, edges)
        return Graph({number: node.position for number, node in nodes.items()}, exits, tuple(hidden))

    def _edge(self, node: Node, other: Node, way: Direction, arrival: Direction | None) -> Edge:
        if not arrival and direction_between(node.position, other.position) is not way:
            raise MisuseError(f"{other} does not lie {way.word} of {node}; join nodes with link()")
        (x, y), (end_x, end_y) = units(node.position), units(other.position)
        length = PORTAL_LENGTH if arrival else abs(end_x - x) + abs(end_y - y)
        margins = (0, 0) if arrival and self._slow_portals else self._slow.get((node.number, other.number))
        slow = (margins[0], length - margins[1]) if margins and sum(margins) < length else None
        return Edge(node.number, other.number, way, arrival or way, length, x, y, end_x, end_y, bool(arrival), slow)

    def _slow_down(self, first: int, second: int, margin: int = 0) -> None:
        self._slow[first, second] = (0, margin)
        self._slow[second, first] = (margin, 0)

    def _slow_tunnels(self, nodes: Mapping[int, Node]) -> None:
        for node in nodes.values():
            if node.portals and len(node.neighbors) == 1:
                (inner,) = node.neighbors.values()
                self._slow_down(node.number, inner.number, _TUNNEL_MARGIN)

"""Freezing the node dictionaries of one level into graphs that share what they can, and finding where they cross."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from functools import cache

from msgspec.structs import astuple

from pacman_nodes.files.problems import brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.board import ENTRANCE, Attributes
from pacman_nodes.maze.geometry import DIRECTIONS, TILE, Direction, Position, Tile, direction_between
from pacman_nodes.maze.graph import PORTAL_LENGTH, Edge, Graph
from pacman_nodes.maze.nodes import Node

Arrivals = Mapping[tuple[int, Direction], Direction]
# A tunnel stops slowing ghosts this far short of the junction at its mouth, as in the arcade.
_TUNNEL_MARGIN = 3 * TILE // 2


class Freezer:
    def __init__(self, attributes: Attributes, nodes: Mapping[int, Node]) -> None:
        self._graphs: list[Graph] = []
        self._edges: dict[tuple[object, ...], Edge] = {}  # only of nodes that are not as in the first graph
        self._units = cache(lambda coordinate: round(coordinate * TILE))  # one object a number, not one an edge
        self._slow_portals = attributes.slow_edges is None
        self._slow: dict[tuple[int, int], tuple[int, int]] = {}  # the margins at each end
        if attributes.slow_edges is None:
            self._slow_tunnels(nodes)
        for first, second in attributes.slow_edges or ():
            self._slow_down(first, second)
            if {first, second} == set(attributes.home_entrance):
                self._slow_down(first, ENTRANCE)
                self._slow_down(second, ENTRANCE)

    def freeze(self, nodes: Mapping[int, Node], arrivals: Arrivals) -> Graph:
        positions = {number: node.position for number, node in nodes.items()}
        first_exits = self._exits_to_share(positions)
        exits = {}
        hidden: list[Edge] = []
        for number, node in nodes.items():
            known = first_exits.get(number)
            if known and _has_only(node, known, nodes):
                exits[number] = known
                continue
            edges = self._shared_edges(node, self._edges_of(number, node, nodes, arrivals))
            if node.hidden:
                hidden += [edge for edge in edges if edge.direction in node.hidden]
                edges = [edge for edge in edges if edge.direction not in node.hidden]
            exits[number] = tuple(edges)
        return self._shared_graph(Graph(positions, exits, tuple(hidden)))

    def _exits_to_share(self, positions: Mapping[int, Position]) -> Mapping[int, tuple[Edge, ...]]:
        """Return the first graph's exits, which most entities can share unless a node has moved."""
        if self._graphs and self._graphs[0].positions.items() <= positions.items():
            return self._graphs[0].exits
        return {}

    def _shared_edges(self, node: Node, edges: list[Edge]) -> list[Edge]:
        """Return the same edges, as the objects that other graphs have for them."""
        if self._graphs:
            for edge in self._graphs[0].exits.get(node.number, ()):
                self._edges.setdefault(astuple(edge), edge)
        elif not node.hidden:
            return edges  # later graphs find these in the first
        return [self._edges.setdefault(astuple(edge), edge) for edge in edges]

    def _shared_graph(self, graph: Graph) -> Graph:
        for known in self._graphs:
            if known.positions == graph.positions:
                if known.hidden == graph.hidden and known.exits == graph.exits:
                    return known
                graph.positions = known.positions
        self._graphs.append(graph)
        return graph

    def _edges_of(self, number: int, node: Node, nodes: Mapping[int, Node], arrivals: Arrivals) -> list[Edge]:
        edges = []
        for way in DIRECTIONS:
            if way in node.portals:
                other, arrival = node.portals[way], arrivals.get((number, way), way)
            elif way in node.neighbors:
                other, arrival = node.neighbors[way], None
            else:
                continue
            if not isinstance(other, Node) or nodes.get(other.number) is not other:
                raise MisuseError(f"node {number} leads {way.word} to {brief(other)}, which is not in node_dict")
            edges.append(self._edge(node, other, way, arrival))
        if len(edges) < len(node.neighbors) + len(node.portals):
            raise MisuseError(f"node {number} has ways that are not one to a Direction; join nodes with link()")
        return edges

    def _edge(self, node: Node, other: Node, way: Direction, arrival: Direction | None) -> Edge:
        if not arrival and direction_between(node.position, other.position) is not way:
            raise MisuseError(f"{other} does not lie {way.word} of {node}; join nodes with link()")
        units, (col, row), (end_col, end_row) = self._units, node.position, other.position
        x, y, end_x, end_y = units(col), units(row), units(end_col), units(end_row)
        length = PORTAL_LENGTH if arrival else units(abs(end_col - col + end_row - row))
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


def _has_only(node: Node, edges: tuple[Edge, ...], nodes: Mapping[int, Node]) -> bool:
    """Tell whether the node has just these paths, all open."""
    neighbors = node.neighbors
    if node.hidden or node.portals or len(neighbors) != len(edges):
        return False
    for edge in edges:  # noqa: SIM110 - all() is much slower, and this runs for every node of every graph
        if edge.portal or neighbors.get(edge.direction) is not nodes[edge.target]:
            return False
    return True


def find_crossings(graphs: Iterable[Graph]) -> set[Tile]:
    """Return the tiles on which anybody's left-right path crosses anybody's up-down path, and nobody has a node."""
    distinct = set(graphs)
    edges = {edge for graph in distinct for edge in graph.edges() if edge.length > TILE}
    edges.update(edge for graph in distinct for edge in graph.hidden)
    across = {tile for edge in edges if edge.direction.dx for tile in edge.tiles()}
    crossings = {tile for edge in edges if edge.direction.dy for tile in edge.tiles() if tile in across}
    for graph in distinct:
        crossings.difference_update(graph.positions.values())
    return crossings


def upper_decks(graph: Graph, within_reach: Collection[int], bridges: Collection[Tile]) -> set[Tile]:
    """Return the bridges that Pac-Man can walk over."""
    if not bridges:
        return set()
    edges = (edge for node in within_reach for edge in graph.exits[node] if edge.direction.dx)
    return {tile for edge in edges for tile in edge.tiles() if tile in bridges}

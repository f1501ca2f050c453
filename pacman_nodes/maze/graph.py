"""A node dictionary frozen into a table of edges, its variants as gates open, and searches over it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from pacman_nodes.maze.geometry import TILE, Direction, Position, Tile
from pacman_nodes.maze.nodes import Node, make_read_only

# Two hidden tiles beyond each mouth, as in the arcade's tunnel.
PORTAL_LENGTH = 5 * TILE
# Twelve gates have 4096 states, and a game meets few of them.
_MOST_KEPT = 32
_MOST_CACHED_NODES = 200_000  # in all the routes that one graph keeps


class Edge(Struct, frozen=True, eq=False, gc=False):
    """The way from one node to the next, in units. Entities that know the same way share one object."""

    source: int
    target: int
    direction: Direction
    arrival: Direction  # differs from `direction` only across a portal
    length: int
    x: int
    y: int
    end_x: int
    end_y: int
    portal: bool = False
    slow: tuple[int, int] | None = None  # the stretch on which ghosts are slowed

    def point(self, offset: int) -> tuple[int, int]:
        if self.portal and offset * 2 > self.length:
            left = self.length - offset
            return self.end_x - self.arrival.dx * left, self.end_y - self.arrival.dy * left
        return self.x + self.direction.dx * offset, self.y + self.direction.dy * offset

    def heading(self, offset: int) -> Direction:
        return self.arrival if offset * 2 > self.length else self.direction

    def offset_of(self, x: int, y: int) -> int | None:
        """Return how far along this path a point lies, or None if it is not on it."""
        if self.portal:
            return None
        if y == self.y == self.end_y:
            offset = (x - self.x) * self.direction.dx
        elif x == self.x == self.end_x:
            offset = (y - self.y) * self.direction.dy
        else:
            return None
        return offset if 0 <= offset <= self.length else None

    def next_centre(self, offset: int, spacing: int = TILE) -> int:
        """Return the offset of the next tile centre after `offset`, or the edge's end.

        A finer `spacing` stops between too.
        """
        passed = (offset + (self.x if self.direction.dx else self.y)) % spacing
        centre = offset + spacing - passed
        return centre if centre < self.length else self.length

    def tiles(self) -> Iterator[Tile]:
        """Yield the tile centres on this path, ends included."""
        cols, rows = _centres_between(self.x, self.end_x), _centres_between(self.y, self.end_y)
        return iter(()) if self.portal else product(cols, rows)


def _centres_between(start: int, end: int) -> range:
    if start <= end:
        return range(-(-start // TILE), end // TILE + 1)
    return range(start // TILE, -(-end // TILE) - 1, -1)


class Spot(NamedTuple):
    """A place on an edge."""

    edge: Edge
    offset: int

    @property
    def position(self) -> Position:
        x, y = self.edge.point(self.offset)
        return x / TILE, y / TILE


class Routes(NamedTuple):
    """The shortest way to one goal from every node that has one."""

    distance: Mapping[int, int]
    next_edge: Mapping[int, Edge]


def units(position: Position) -> tuple[int, int]:
    return round(position[0] * TILE), round(position[1] * TILE)


class _OnwardEdges(dict[Edge, tuple[Edge, ...]]):
    """For each edge, those that a ghost can go on by: the way back only at a dead end. Filled as they are needed."""

    def __init__(self, exits: Mapping[int, tuple[Edge, ...]]) -> None:
        self._exits = exits

    def __missing__(self, edge: Edge) -> tuple[Edge, ...]:
        exits = self._exits[edge.target]
        back = edge.arrival.opposite if edge.length else None
        self[edge] = tuple([onward for onward in exits if onward.direction is not back]) or exits
        return self[edge]


class Graph:
    """What one entity may do: each node's open edges, in the order up, left, down, right."""

    def __init__(
        self,
        positions: Mapping[int, Position],
        exits: Mapping[int, tuple[Edge, ...]],
        hidden: tuple[Edge, ...] = (),
        all_open: Graph | None = None,
    ) -> None:
        self.positions = positions
        self.exits = exits
        self.hidden = hidden
        self.all_open = all_open  # the same graph with every gate open, if any is shut
        self.onward = _OnwardEdges(exits)
        self.searches: dict[Hashable, Edge] = {}  # kept by the ghosts' minds
        self.routes: dict[int, Routes] = {}  # kept by `cached_routes_to`

    def edges(self) -> Iterator[Edge]:
        for edges in self.exits.values():
            yield from edges

    def exit(self, node: int, direction: Direction) -> Edge | None:
        for edge in self.exits[node]:
            if edge.direction is direction:
                return edge
        return None

    def way_back(self, edge: Edge) -> Edge | None:
        for back in self.exits[edge.target]:
            if back.target == edge.source and back.direction is edge.arrival.opposite and back.length == edge.length:
                return back
        return None

    def standing(self, node: int, facing: Direction) -> Spot:
        """Return the spot of someone who stands on a node without having come from anywhere."""
        x, y = units(self.positions[node])
        return Spot(Edge(node, node, facing, facing, 0, x, y, x, y), 0)

    def only(self, nodes: Iterable[int]) -> Graph:
        """Return the part of the graph that holds `nodes`, which no edge may lead out of."""
        return Graph(self.positions, {node: self.exits[node] for node in sorted(nodes)})

    @cached_property
    def entries(self) -> Mapping[int, list[Edge]]:
        return self.find_entries()

    def find_entries(self) -> Mapping[int, list[Edge]]:
        """Return the edges that lead into each node."""
        entries: dict[int, list[Edge]] = {node: [] for node in self.exits}
        for edges in self.exits.values():
            for edge in edges:
                entries[edge.target].append(edge)
        return entries

    @cached_property
    def portals(self) -> tuple[Edge, ...]:
        if self.all_open:  # each change of a gate makes a new graph, which should not walk all its edges
            return tuple([edge for edge in self.all_open.portals if edge in self.exits[edge.source]])
        return tuple(edge for edge in self.edges() if edge.portal)

    @cached_property
    def node_dict(self) -> Mapping[int, Node]:
        """Return the graph as nodes again, for people's code to read. The game never looks at them."""
        nodes = {number: Node(number, self.positions[number]) for number in self.exits}
        for edge in (*self.edges(), *self.hidden):
            node = nodes[edge.source]
            (node.portals if edge.portal else node.neighbors)[edge.direction] = nodes[edge.target]
        for edge in self.hidden:
            nodes[edge.source].hidden.add(edge.direction)
        return make_read_only(nodes)

    def __reduce__(self) -> tuple[object, ...]:
        """Leave out what is cached, since nodes refer to each other too deeply to be pickled."""
        return Graph, (self.positions, self.exits, self.hidden, self.all_open)


class GatedGraph:
    """The edges that each gate hides are found at load, so a state's graph is the table with a few rows swapped."""

    def __init__(self, graph: Graph, gate_edges: Sequence[Collection[Edge]] = ()) -> None:
        self.all_open = graph
        self.gate_edges = gate_edges  # for each gate; empty for one that does not stop this entity
        self._stopping = sum(1 << index for index, edges in enumerate(gate_edges) if edges)
        self._graphs: dict[int, Graph] = {}

    def graph(self, open_gates: int) -> Graph:
        """`open_gates` has a bit for each gate."""
        shut = self._stopping & ~open_gates
        if not shut:
            return self.all_open
        graph = self._graphs.pop(shut, None) or self._with_shut(shut)
        self._graphs[shut] = graph  # last, so that the first is the one that was used longest ago
        if len(self._graphs) > _MOST_KEPT:
            del self._graphs[next(iter(self._graphs))]
        return graph

    def _with_shut(self, shut: int) -> Graph:
        whole = self.all_open
        exits, hidden = dict(whole.exits), whole.hidden
        for bit, edges, rows in self._gates:
            if shut & bit:
                exits.update(rows)
                hidden += edges
        for node, gates in self._shared_nodes:
            if (shut & gates).bit_count() > 1:
                exits[node] = _without(whole.exits[node], hidden)
        return Graph(whole.positions, exits, tuple(dict.fromkeys(hidden)), whole)

    @cached_property
    def _gates(self) -> list[tuple[int, tuple[Edge, ...], dict[int, tuple[Edge, ...]]]]:
        """Return each gate's bit, its edges, and the rows of the table that differ while it alone is shut."""
        exits = self.all_open.exits
        return [
            (1 << index, tuple(edges), {edge.source: _without(exits[edge.source], edges) for edge in edges})
            for index, edges in enumerate(self.gate_edges)
        ]

    @cached_property
    def _shared_nodes(self) -> list[tuple[int, int]]:
        """Return the nodes at which several gates begin, each with the bits of these."""
        gates_at: Counter[int] = Counter()
        for bit, _, rows in self._gates:
            gates_at.update(dict.fromkeys(rows, bit))
        return [(node, gates) for node, gates in gates_at.items() if gates.bit_count() > 1]

    def __reduce__(self) -> tuple[object, ...]:
        return GatedGraph, (self.all_open, self.gate_edges)


def _without(edges: tuple[Edge, ...], hidden: Collection[Edge]) -> tuple[Edge, ...]:
    return tuple([edge for edge in edges if edge not in hidden])


def reachable(graph: Graph, starts: Iterable[int]) -> set[int]:
    found, exits = set(starts), graph.exits
    waiting = list(found)
    while waiting:
        for edge in exits[waiting.pop()]:
            if edge.target not in found:
                found.add(edge.target)
                waiting.append(edge.target)
    return found


def routes_to(graph: Graph, goal: int) -> Routes:
    distance = {goal: 0}
    next_edge: dict[int, Edge] = {}
    entries = graph.find_entries()  # not the cached ones, which would stay for as long as the graph
    heap = [(0, goal)]
    while heap:
        so_far, node = heappop(heap)
        if so_far > distance[node]:
            continue
        for edge in entries[node]:
            total = so_far + edge.length
            if total < distance.get(edge.source, total + 1):
                distance[edge.source] = total
                next_edge[edge.source] = edge
                heappush(heap, (total, edge.source))
    return Routes(distance, next_edge)


def cached_routes_to(graph: Graph, goal: int) -> Routes:
    """Keep the routes to goals that a game asks for again and again."""
    if goal not in graph.routes:
        if len(graph.routes) * len(graph.exits) > _MOST_CACHED_NODES:
            del graph.routes[next(iter(graph.routes))]
        graph.routes[goal] = routes_to(graph, goal)
    return graph.routes[goal]

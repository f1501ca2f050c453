"""Searches over a whole graph. Each takes time and memory in step with the graph."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush

from pacman_nodes.maze.graph import Edge, Graph, Routes

_MOST_CACHED_NODES = 200_000  # in all the routes that one graph keeps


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
    """For goals that a game asks for again and again."""
    if goal not in graph.routes:
        if len(graph.routes) * len(graph.exits) > _MOST_CACHED_NODES:
            del graph.routes[next(iter(graph.routes))]
        graph.routes[goal] = routes_to(graph, goal)
    return graph.routes[goal]

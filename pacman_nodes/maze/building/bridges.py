"""Finding where one path passes over another."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from pacman_nodes.maze.geometry import TILE, Tile
from pacman_nodes.maze.graph import Graph


def find_crossings(graphs: Iterable[Graph]) -> set[Tile]:
    """The tiles on which anybody's left-right path crosses anybody's up-down path, and nobody has a node."""
    distinct = set(graphs)
    edges = {edge for graph in distinct for edge in graph.edges() if edge.length > TILE}
    edges.update(edge for graph in distinct for edge in graph.hidden)
    across = {tile for edge in edges if edge.direction.dx for tile in edge.tiles()}
    crossings = {tile for edge in edges if edge.direction.dy for tile in edge.tiles() if tile in across}
    for graph in distinct:
        crossings.difference_update(graph.positions.values())
    return crossings


def upper_decks(graph: Graph, within_reach: Collection[int], bridges: Collection[Tile]) -> set[Tile]:
    """The bridges that he can walk over."""
    if not bridges:
        return set()
    edges = (edge for node in within_reach for edge in graph.exits[node] if edge.direction.dx)
    return {tile for edge in edges for tile in edge.tiles() if tile in bridges}

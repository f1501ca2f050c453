"""The distance between any two places on an entity's paths."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from pacman_nodes.maze.geometry import HALF_TILE, Position, Tile, tile_at
from pacman_nodes.maze.graph import Edge, Graph, Spot, cached_routes_to, units

_edges_by_tile: WeakKeyDictionary[Graph, dict[Tile, list[Edge]]] = WeakKeyDictionary()


def distance_between(graph: Graph, start: Position, end: Position) -> int | None:
    """Return the distance in units along the open edges, or None if there is no way.

    From a shut gate's edge, both its ends are open.
    """
    whole = graph.all_open or graph
    starts, ends = spots_at(whole, start), spots_at(whole, end)
    distances = [
        last.offset - first.offset
        for first in starts
        for last in ends
        if first.edge is last.edge and first.offset <= last.offset
    ]
    for last in ends:
        if last.edge.length and last.edge not in graph.exits[last.edge.source]:
            continue
        to_last = cached_routes_to(graph, last.edge.source).distance
        for first in starts:
            if first.edge.target in to_last:
                distances.append(first.edge.length - first.offset + to_last[first.edge.target] + last.offset)
    return min(distances, default=None)


def spots_at(graph: Graph, position: Position) -> list[Spot]:
    """Return a node as an edge of no length, or else the place on each edge that passes there."""
    x, y = units(position)
    edges = _index(graph).get(tile_at(x, y), [])
    for edge in edges:
        for node, point in ((edge.source, (edge.x, edge.y)), (edge.target, (edge.end_x, edge.end_y))):
            if point == (x, y):
                return [graph.standing(node, edge.direction)]
    on_paths = [Spot(edge, offset) for edge in edges if (offset := edge.offset_of(x, y)) is not None]
    on_top = [spot for spot in on_paths if spot.edge.direction.dx]  # where it is a bridge
    return on_top or on_paths or [spot for edge in edges if edge.portal for spot in _in_portal(edge, x, y)]


def _in_portal(edge: Edge, x: int, y: int) -> list[Spot]:
    offsets = {abs(x - edge.x) + abs(y - edge.y), edge.length - abs(x - edge.end_x) - abs(y - edge.end_y)}
    candidates = [Spot(edge, offset) for offset in offsets if 0 < offset < edge.length]
    return [spot for spot in candidates if edge.point(spot.offset) == (x, y) or 2 * spot.offset == edge.length]


def _index(graph: Graph) -> dict[Tile, list[Edge]]:
    if graph not in _edges_by_tile:
        index: dict[Tile, list[Edge]] = {}
        for edge in graph.edges():
            # Just before and after each half tile, since an edge may end, or jump, on the border of two tiles.
            offsets = {
                max(0, min(edge.length, at + near))
                for at in range(0, edge.length + 1, HALF_TILE)
                for near in (-1, 0, 1)
            }
            for tile in {tile_at(*edge.point(offset)) for offset in offsets}:
                index.setdefault(tile, []).append(edge)
        _edges_by_tile[graph] = index
    return _edges_by_tile[graph]

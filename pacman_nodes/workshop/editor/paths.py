"""Questions about the paths of a draft."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from math import ceil, floor

from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, RIGHT, Direction, Position, Tile, direction_between, step

Floor = Mapping[Tile, str]


def joined(floor: Floor, tile: Tile, way: Direction) -> bool:
    along = ("+", "-" if way.dx else "|")
    return floor.get(tile) in along and floor.get(step(tile, way)) in along


def ways_from(floor: Floor, tile: Tile) -> set[Direction]:
    return {way for way in DIRECTIONS if joined(floor, tile, way)}


def next_node(floor: Floor, tile: Tile, way: Direction) -> Tile | None:
    while joined(floor, tile, way):
        tile = step(tile, way)
        if floor[tile] == "+":
            return tile
    return None


def edges_between(floor: Floor, start: Tile, end: Tile) -> list[tuple[Tile, Tile]]:
    """The edges that lead straight from one node to another; none if the way is broken."""
    way = direction_between(start, end)
    nodes = [start]
    while way and floor.get(start) == "+" and (node := next_node(floor, nodes[-1], way)):
        nodes.append(node)
        if node == end:
            return list(pairwise(nodes))
    return []


def edge_near(floor: Floor, position: Position) -> tuple[Tile, Tile] | None:
    """The edge under a point, from its left or upper node."""
    tile = round(position[0]), round(position[1])
    dx, dy = position[0] - tile[0], position[1] - tile[1]
    ways = sorted(ways_from(floor, tile), key=lambda way: (-way.dx * dx - way.dy * dy, way.value))
    if not ways:
        return None
    start = tile if floor[tile] == "+" else next_node(floor, tile, ways[0].opposite)
    end = next_node(floor, tile, ways[0])
    return (min(start, end), max(start, end)) if start and end else None


def snap(paths: Floor, position: Position) -> Position | None:
    """The tile's centre near a point on the paths, or the point between two joined tiles."""
    col, row = round(position[0]), round(position[1])
    if (col, row) not in paths:
        return None
    if abs(position[0] - col) > 0.3 and joined(paths, (floor(position[0]), row), RIGHT):
        return floor(position[0]) + 0.5, row
    if abs(position[1] - row) > 0.3 and joined(paths, (col, floor(position[1])), DOWN):
        return col, floor(position[1]) + 0.5
    return col, row


def spot_at(paths: Floor, position: Position) -> tuple[Tile, ...]:
    """The tile, or the two, that would name a position. Nodes that are there already are preferred."""
    first, last = (floor(position[0]), floor(position[1])), (ceil(position[0]), ceil(position[1]))
    edge = edge_near(paths, position) if paths.get(first) != "+" or first != last else None
    if edge and all(edge[0][axis] + edge[1][axis] == 2 * position[axis] for axis in (0, 1)):
        return edge
    return (first,) if first == last else (first, last)


def line_between(start: Tile, end: Tile) -> list[Tile]:
    """The tiles after `start` up to `end`, each beside the last, so that a fast drag leaves no gaps."""
    across = [(col, start[1]) for col in _after(start[0], end[0])] + [(end[0], row) for row in _after(start[1], end[1])]
    down = [(start[0], row) for row in _after(start[1], end[1])] + [(col, end[1]) for col in _after(start[0], end[0])]
    return across if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else down


def _after(start: int, end: int) -> range:
    return range(start + 1, end + 1) if end >= start else range(start - 1, end - 1, -1)

"""The nodes of a maze as its own game joins them, and the part that Pac-Man plays in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from pacman_nodes.maze.geometry import DOWN, RIGHT, Direction, Tile, step
from pacman_nodes.workshop.draft import MouthPair

Links = dict[Tile, dict[Direction, Tile]]


def links_of(shapes: Mapping[Tile, str]) -> Links:
    """Two nodes join when only paths that run that way lie between them."""
    links: Links = {tile: {} for tile, shape in shapes.items() if shape == "+"}
    for way, line in ((RIGHT, "-"), (DOWN, "|")):
        for start, neighbours in links.items():
            end = step(start, way)
            while line in shapes.get(end, ""):
                end = step(end, way)
            if end in links:
                neighbours[way] = end
                links[end][way.opposite] = start
    return links


def partners_of(portals: Iterable[MouthPair]) -> dict[Tile, list[Tile]]:
    partners: dict[Tile, list[Tile]] = {}
    for one, other in portals:
        partners.setdefault(one.tile, []).append(other.tile)
        partners.setdefault(other.tile, []).append(one.tile)
    return partners


def parts_of(links: Links, portals: Iterable[MouthPair]) -> Iterator[list[Tile]]:
    """Yield each group of nodes that can be walked between. Paths that cross without a node do not meet."""
    beyond = partners_of(portals)
    seen: set[Tile] = set()
    for first in links:
        if first in seen:
            continue
        seen.add(first)
        part = [first]
        for tile in part:
            for neighbour in (*links[tile].values(), *beyond.get(tile, ())):
                if neighbour not in seen:
                    seen.add(neighbour)
                    part.append(neighbour)
        yield part


def ways_of(links: Links, nodes: Iterable[Tile]) -> dict[Tile, set[Direction]]:
    """Return the ways out of every tile on these nodes and their paths."""
    ways = {tile: set(links[tile]) for tile in nodes}
    for start in list(ways):
        for way in (RIGHT, DOWN):
            end = links[start].get(way)
            tile = step(start, way)
            while end and tile != end:
                ways.setdefault(tile, set()).update((way, way.opposite))
                tile = step(tile, way)
    return ways

"""A maze's floor, tile by tile: what the editor, the importers and the generator all work on."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import pairwise

from pacman_nodes.maze.geometry import (
    DIRECTIONS,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Direction,
    Position,
    Tile,
    direction_between,
    nearest_tile,
    step,
)
from pacman_nodes.maze.text.layout import BRIDGE, symbol_for

NODE = "+"
# The directions in which a path may leave each kind of tile. Only a node lets anyone turn.
SYMBOL_WAYS = {
    NODE: frozenset(DIRECTIONS),
    BRIDGE: frozenset(DIRECTIONS),
    "-": frozenset((LEFT, RIGHT)),
    "|": frozenset((UP, DOWN)),
}
# For each symbol, the ways out of it, each with the symbols that let a path in from there.
_EXITS = {
    symbol: [(way, {other for other in SYMBOL_WAYS if way in SYMBOL_WAYS[other]}) for way in DIRECTIONS if way in ways]
    for symbol, ways in SYMBOL_WAYS.items()
}

SpotTiles = tuple[Tile, ...]  # the node that a spot is on, or the two neighbours that it lies midway between


class Floor(dict[Tile, str]):
    """Each tile's symbol, as in maze text. A symbol that is not in `SYMBOL_WAYS` is a typo, and joins nothing."""

    @classmethod
    def of_ways(cls, ways: Mapping[Tile, Collection[Direction]], nodes: Iterable[Tile] = ()) -> Floor:
        """Make a floor from the ways out of each tile. `nodes` get a node even where a path runs straight through."""
        floor = cls((tile, symbol_for(its_ways)) for tile, its_ways in ways.items())
        floor.add_nodes(nodes)
        return floor

    @classmethod
    def of_tiles(cls, tiles: Collection[Tile], nodes: Iterable[Tile] = ()) -> Floor:
        """Make a floor from tiles that are joined wherever they touch."""
        return cls.of_ways({tile: [way for way in DIRECTIONS if step(tile, way) in tiles] for tile in tiles}, nodes)

    def __copy__(self) -> Floor:
        return Floor(self)

    @cached_property
    def changed(self) -> set[Tile]:
        """Return the tiles that have been put or removed since it was made, so that nobody need look at all
        the others.
        """
        return set()

    def put(self, symbols: Mapping[Tile, str]) -> None:
        self.update(symbols)
        self.changed.update(symbols)

    def remove(self, tiles: set[Tile]) -> None:
        """Unlike `erase`, it leaves the paths that led to them without an end."""
        for tile in tiles:
            self.pop(tile, None)
        self.changed.update(tiles)

    def nodes(self) -> list[Tile]:
        return [tile for tile, symbol in self.items() if symbol == NODE]

    def is_node(self, tile: Tile) -> bool:
        return self.get(tile) == NODE

    def is_bridge(self, tile: Tile) -> bool:
        return self.get(tile) == BRIDGE

    def is_crossing(self, tile: Tile) -> bool:
        """Tell whether paths leave it on all four sides, as a bridge needs."""
        return len(self.ways_from(tile)) == len(DIRECTIONS)

    def joined(self, tile: Tile, way: Direction) -> bool:
        return self._allows(tile, way) and self._allows(step(tile, way), way.opposite)

    def ways_from(self, tile: Tile) -> set[Direction]:
        (col, row), exits = tile, _EXITS.get(self.get(tile, ""), ())
        return {way for way, entered in exits if self.get((col + way.dx, row + way.dy)) in entered}

    def next_node(self, tile: Tile, way: Direction) -> Tile | None:
        """Return the first node along the path that leaves `tile` this way."""
        while self.joined(tile, way):
            tile = step(tile, way)
            if self.is_node(tile):
                return tile
        return None

    def end_of_path(self, tile: Tile, way: Direction) -> Tile:
        """Return the last node straight on from `tile`; `tile` itself if no path leaves it this way."""
        while further := self.next_node(tile, way):
            tile = further
        return tile

    def can_hold_node(self, tile: Tile) -> bool:
        """Nodes that touch are neighbours, so a new one must not touch a node that its path only passes."""
        passed = (step(tile, way) for way in DIRECTIONS if not self._allows(tile, way))
        return tile in self and not self.is_bridge(tile) and not any(map(self.is_node, passed))

    def edges_between(self, start: Tile, end: Tile) -> list[tuple[Tile, Tile]]:
        """Return the edges that lead straight from one node to another; none if the way is broken."""
        way = direction_between(start, end)
        nodes = [start]
        while way and self.is_node(start) and (node := self.next_node(nodes[-1], way)):
            nodes.append(node)
            if node == end:
                return list(pairwise(nodes))
        return []

    def edge_near(self, position: Position) -> tuple[Tile, Tile] | None:
        """Return the edge under a point, from its left or upper node."""
        tile = nearest_tile(position)
        dx, dy = position[0] - tile[0], position[1] - tile[1]
        way = min(self.ways_from(tile), key=lambda way: (-way.dx * dx - way.dy * dy, way.value), default=None)
        if way is None:
            return None
        start = tile if self.is_node(tile) else self.next_node(tile, way.opposite)
        end = self.next_node(tile, way)
        return (min(start, end), max(start, end)) if start and end else None

    def snap(self, position: Position) -> Position | None:
        """Return the tile's centre near a point on the floor, or the point between two joined tiles."""
        col, row = nearest_tile(position)
        left, top = math.floor(position[0]), math.floor(position[1])
        if (col, row) not in self:
            return None
        if abs(position[0] - col) > 0.3 and self.joined((left, row), RIGHT):
            return left + 0.5, row
        if abs(position[1] - row) > 0.3 and self.joined((col, top), DOWN):
            return col, top + 0.5
        return col, row

    def spot_at(self, position: Position) -> SpotTiles:
        """Return the tile, or the two, that would name a position. Nodes that are there already are preferred."""
        first, last = tiles_under(position)
        edge = None if first == last and self.is_node(first) else self.edge_near(position)
        if edge and all(edge[0][axis] + edge[1][axis] == 2 * position[axis] for axis in (0, 1)):
            return edge
        return (first,) if first == last else (first, last)

    def add_nodes(self, tiles: Iterable[Tile]) -> None:
        self.put(dict.fromkeys(tiles, NODE))

    def add_bridges(self, tiles: Iterable[Tile]) -> None:
        """Each must be a crossing. Its left-right path then passes over the up-down one."""
        self.put(dict.fromkeys(tiles, BRIDGE))

    def drop_needless_nodes(self, tiles: Iterable[Tile]) -> None:
        """Among these tiles, a node that a path runs straight through becomes path."""
        self.put({tile: symbol_for(self.ways_from(tile)) for tile in filter(self.is_node, tiles)})

    def carve(self, tiles: set[Tile]) -> set[Tile]:
        """Add tiles, each joined to all the floor beside it. It returns them, and those that gained a way."""
        ways: dict[Tile, set[Direction]] = {tile: set() for tile in tiles}
        for tile in tiles:
            for way in DIRECTIONS:
                near = step(tile, way)
                if near in tiles:
                    ways[tile].add(way)
                elif near in self:
                    ways[tile].add(way)
                    if not self.joined(tile, way):
                        ways.setdefault(near, self.ways_from(near)).add(way.opposite)
        self.put({tile: symbol_for(ways[tile]) for tile in ways if self.get(tile) not in (NODE, BRIDGE)})
        return set(ways)

    def erase(self, tiles: set[Tile]) -> set[Tile]:
        """Take tiles away. It returns those that lost a way, which are nodes now, even if they were bridges."""
        cut = {step(tile, way) for tile in tiles for way in self.ways_from(tile)} - tiles
        self.remove(tiles)
        self.add_nodes(cut)
        return cut

    def _allows(self, tile: Tile, way: Direction) -> bool:
        return way in SYMBOL_WAYS.get(self.get(tile, ""), ())


def tiles_under(position: Position) -> tuple[Tile, Tile]:
    """Return the two tiles that a position lies between; at a tile's centre, that tile twice."""
    col, row = position
    return (math.floor(col), math.floor(row)), (math.ceil(col), math.ceil(row))

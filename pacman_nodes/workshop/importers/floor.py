"""The tiles that a level keeps, and where a node may be added to them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from pacman_nodes.maze.geometry import DIRECTIONS, Direction, Tile, step
from pacman_nodes.workshop.draft import Mouth, symbol_for
from pacman_nodes.workshop.importers.network import MouthPair


@dataclass
class Floor:
    ways: dict[Tile, set[Direction]]
    nodes: set[Tile]
    portals: list[MouthPair]

    def __post_init__(self) -> None:
        self.nodes |= {mouth.tile for portal in self.portals for mouth in portal}
        self._add_needed_nodes(self.ways)

    def symbols(self) -> dict[Tile, str]:
        return {tile: "+" if tile in self.nodes else symbol_for(ways) for tile, ways in self.ways.items()}

    def can_hold_node(self, tile: Tile) -> bool:
        """Nodes that touch are neighbours, so a new one must not touch a node that its path only passes."""
        if tile not in self.ways:
            return False
        passed = (step(tile, way) for way in DIRECTIONS if way not in self.ways[tile])
        return tile in self.nodes or self.nodes.isdisjoint(passed)

    def next_node(self, tile: Tile, way: Direction) -> Tile | None:
        """The first node along the path that leaves `tile` this way."""
        while way in self.ways.get(tile, ()):
            tile = step(tile, way)
            if tile in self.nodes:
                return tile
        return None

    def extend(self, tiles: Collection[Tile]) -> None:
        """Add tiles that join whatever they touch."""
        self.ways.update({tile: set() for tile in tiles})
        changed = set(tiles)
        for tile in tiles:
            for way in DIRECTIONS:
                if (neighbour := step(tile, way)) in self.ways:
                    self.ways[tile].add(way)
                    self.ways[neighbour].add(way.opposite)
                    changed.add(neighbour)
        self._add_needed_nodes(changed)

    def distances(self, starts: Iterable[Tile]) -> dict[Tile, int]:
        """The steps from the nearest of `starts` to each tile."""
        beyond = {mouth: other.tile for portal in self.portals for mouth, other in (portal, portal[::-1])}
        mouths = {mouth.tile for mouth in beyond}
        distance = dict.fromkeys(starts, 0)
        waiting = list(distance)
        for tile in waiting:
            neighbours = [step(tile, way) for way in self.ways[tile]]
            if tile in mouths:
                neighbours += [beyond[mouth] for way in DIRECTIONS if (mouth := Mouth(tile, way)) in beyond]
            for neighbour in neighbours:
                if neighbour not in distance:
                    distance[neighbour] = distance[tile] + 1
                    waiting.append(neighbour)
        return distance

    def _add_needed_nodes(self, tiles: Iterable[Tile]) -> None:
        self.nodes.update(tile for tile in tiles if len(self.ways[tile]) != 2 or symbol_for(self.ways[tile]) == "+")

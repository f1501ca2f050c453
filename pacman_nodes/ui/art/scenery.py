"""Working out walls, doors and portal mouths from a board's graphs. Nothing here is stored in a level."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, TILE, UP, Box, Direction, Tile, step
from pacman_nodes.maze.graph import Edge

AROUND = ((0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))


class Wall(NamedTuple):
    exposed: tuple[bool, ...]  # for each of AROUND, whether the wall ends there


class Fence(NamedTuple):
    """A thin wall between two paths that run side by side."""

    side: Direction


class Door(NamedTuple):
    """A bar across a way that only ghosts know or, if `for_pacman`, that only he does."""

    side: Direction  # it runs toward this side of the tile
    for_pacman: bool
    jamb: bool = False  # on a wall's tile, only the stub that reaches the wall


class PortalMark(NamedTuple):
    side: Direction
    pair: int


Piece = Wall | Fence | Door | PortalMark
_made: WeakKeyDictionary[Board, Scenery] = WeakKeyDictionary()


class Scenery:
    """The pieces on each tile of a board."""

    def __init__(self, board: Board) -> None:
        self.pieces: dict[Tile, list[Piece]] = {}
        own = set(board.pacman.edges())
        theirs = {edge for ghost in board.ghosts.values() for edge in ghost.roaming.edges()}
        edges = [edge for edge in (*own, *theirs - own) if not edge.portal]
        joints = {joint for edge in edges for joint in _joints(edge)}
        paths = {tile for joint in joints for tile in joint} | set(board.layout.floor)
        home = {*board.home.block.grown(-1).tiles(), *board.home.door} if board.home else set()
        portals = sorted(
            (edge for edge in own | theirs if edge.portal), key=lambda edge: (edge.y, edge.x, edge.direction.value)
        )
        self.floor = paths | home
        self.walls = self._find_walls(portals)
        self.bounds = Box.around(self.floor | self.walls)
        self.cramped = False  # whether paths touch, so that full-sized actors would overlap
        self._add_walls()
        self._add_fences(paths - home, joints)
        self._add_mouths(portals)
        self._add_doors(board, own, theirs, home)

    def _add(self, tile: Tile, piece: Piece) -> None:
        self.pieces.setdefault(tile, []).append(piece)

    def _find_walls(self, portals: list[Edge]) -> set[Tile]:
        """Walls line the floor, and fill whatever they enclose."""
        lining = {(col + dx, row + dy) for col, row in self.floor for dx, dy in AROUND} - self.floor
        box = Box.around(self.floor).grown(2)
        outside = {(box.left, box.top)}
        waiting = list(outside)
        while waiting:
            tile = waiting.pop()
            for way in DIRECTIONS:
                near = step(tile, way)
                if near not in outside and near not in lining and box.holds(near):
                    outside.add(near)
                    waiting.append(near)
        walls = set(box.tiles()) - outside - self.floor
        for portal in portals:
            mouth = step(_tile(portal), portal.direction)
            if step(mouth, portal.direction) in outside:
                sides = [step(mouth, side) for side in DIRECTIONS if abs(side.dx) != abs(portal.direction.dx)]
                walls -= {mouth, *(side for side in sides if self._only_props_a_corner(side))}
        return walls

    def _only_props_a_corner(self, tile: Tile) -> bool:
        return not any(step(tile, way) in self.floor for way in DIRECTIONS)

    def _add_walls(self) -> None:
        walls = self.walls
        for col, row in walls:
            self._add((col, row), Wall(tuple([(col + dx, row + dy) not in walls for dx, dy in AROUND])))

    def _add_fences(self, paths: set[Tile], joints: set[tuple[Tile, Tile]]) -> None:
        for tile in paths:
            right, below = step(tile, RIGHT), step(tile, DOWN)
            self.cramped = self.cramped or (right in paths and below in paths and step(right, DOWN) in paths)
            for way, near in ((RIGHT, right), (DOWN, below)):
                if near in paths and (tile, near) not in joints:
                    self._add(tile, Fence(way))
                    self._add(near, Fence(way.opposite))

    def _add_mouths(self, portals: list[Edge]) -> None:
        pairs: dict[frozenset[tuple[int, int]], int] = {}
        for edge in portals:
            pair = pairs.setdefault(frozenset({(edge.x, edge.y), (edge.end_x, edge.end_y)}), len(pairs))
            self._add(_tile(edge), PortalMark(edge.direction, pair))

    def _add_doors(self, board: Board, own: set[Edge], theirs: set[Edge], home: set[Tile]) -> None:
        for tile in board.home.door if board.home else ():
            self._add_door(tile, LEFT, False)
        for edges, others, for_pacman in ((theirs - own, own, False), (own - theirs, theirs, True)):
            known = {joint for edge in others if not edge.portal for joint in _joints(edge)} if edges else set()
            for edge in edges if others else ():
                joints = [] if edge.portal else [joint for joint in _joints(edge) if joint not in known]
                inner = {tile for joint in joints for tile in joint} - home - {_tile(edge), _tile(edge, end=True)}
                if inner and not any(tile in home for joint in joints for tile in joint):
                    for tile in {min(inner), max(inner)}:
                        self._add_door(tile, UP if edge.direction.dx else LEFT, for_pacman)

    def _add_door(self, tile: Tile, side: Direction, for_pacman: bool) -> None:
        self._add(tile, Door(side, for_pacman))
        for way in (side, side.opposite):
            if step(tile, way) in self.walls:
                self._add(step(tile, way), Door(way.opposite, for_pacman, jamb=True))


def scenery_of(board: Board) -> Scenery:
    if board not in _made:
        _made[board] = Scenery(board)
    return _made[board]


def _tile(edge: Edge, end: bool = False) -> Tile:
    return (edge.end_x // TILE, edge.end_y // TILE) if end else (edge.x // TILE, edge.y // TILE)


def _joints(edge: Edge) -> Iterator[tuple[Tile, Tile]]:
    """The pairs of touching tiles that a path joins, upper or left first. One at a half covers both its sides."""
    left, right = floor(min(edge.x, edge.end_x) / TILE), ceil(max(edge.x, edge.end_x) / TILE)
    top, bottom = floor(min(edge.y, edge.end_y) / TILE), ceil(max(edge.y, edge.end_y) / TILE)
    for row in range(top, bottom + 1):
        for col in range(left, right + 1):
            if col < right:
                yield (col, row), (col + 1, row)
            if row < bottom:
                yield (col, row), (col, row + 1)

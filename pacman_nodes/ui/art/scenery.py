"""Working out walls, doors and portal mouths from a board's graphs. Nothing here is stored in a level."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import ceil, floor
from typing import Literal, NamedTuple

from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, TILE, UP, Box, Direction, Tile, step
from pacman_nodes.maze.graph import Edge, Graph

AROUND = ((0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))
Joint = tuple[Tile, Tile]  # two touching tiles that a path joins, upper or left first
PortalUse = Literal["enter", "arrive", "none"]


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


class BorderDoor(NamedTuple):
    """A door between two nodes that touch, and so have no tile between them to stand on."""

    side: Direction
    for_pacman: bool


class OneWayArrow(NamedTuple):
    """On a path that Pac-Man can take in one direction only."""

    way: Direction


class PortalMark(NamedTuple):
    side: Direction
    pair: int
    use: PortalUse  # what Pac-Man can do at this mouth


class PortalSign(NamedTuple):
    """The letter that both mouths of a pair bear, where a board has several pairs."""

    pair: int


class BridgePart(NamedTuple):
    """A bridge's picture is three tiles across. This is the part of it that lies that far from its middle."""

    dx: int
    dy: int


Piece = BridgePart | Wall | Fence | Door | BorderDoor | OneWayArrow | PortalMark | PortalSign


class Scenery:
    """The walls around a floor, and the other pieces on each tile. The design window makes one of a bare floor."""

    def __init__(self, floor: set[Tile]) -> None:
        self.floor, self.walls = floor, _walls_around(floor)
        self.pieces: dict[Tile, list[Piece]] = {}
        self.cramped = False  # Where paths touch, actors of the full size would overlap.

    @cached_property
    def bounds(self) -> Box:
        return Box.around(self.floor | self.walls | self.pieces.keys() or [(0, 0)])

    def wall_at(self, col: int, row: int) -> Wall:
        walls = self.walls
        return Wall(tuple([(col + dx, row + dy) not in walls for dx, dy in AROUND]))


class _BoardScenery(Scenery):
    """It adds all that a board's graphs tell."""

    def __init__(self, board: BoardDescription) -> None:
        pacman = board.graphs[0].to_graph()
        own = set(pacman.edges())
        roamed = {ghost.graph for ghost in board.ghosts}
        theirs = {edge for index in roamed for edge in board.graphs[index].to_graph().edges()}
        # Most edges are shared, and are gone through once.
        shared_joints = _joints_of(own & theirs)
        own_joints, their_joints = shared_joints | _joints_of(own - theirs), shared_joints | _joints_of(theirs - own)
        joints = own_joints | their_joints
        paths = {tile for joint in joints for tile in joint} | set(board.floor)
        home = {*board.home.block.grown(-1).tiles(), *board.home.door} if board.home else set()
        portals = sorted(
            (edge for edge in own | theirs if edge.portal),
            key=lambda edge: (edge.y, edge.x, edge.direction.value, edge.end_y, edge.end_x),
        )
        super().__init__(paths | home)
        self._open_mouths(portals)
        self._add_fences(paths - home, joints)
        self._add_bridges(board.bridges)
        self._add_mouths(portals, pacman)
        self._add_one_way_arrows(pacman)
        if board.home:
            for tile in board.home.door:
                self._add_door(tile, LEFT, for_pacman=False)
        self._add_doors(theirs - own, own_joints, home, for_pacman=False)
        if board.ghosts:
            self._add_doors(own - theirs, their_joints, home, for_pacman=True)

    def _add(self, tile: Tile, piece: Piece) -> None:
        self.pieces.setdefault(tile, []).append(piece)

    def _open_mouths(self, portals: list[Edge]) -> None:
        """Take away the wall before each portal that leads out of the maze."""
        solid = self.walls | self.floor
        for portal in portals:
            mouth = step(*_entry(portal))
            if step(mouth, portal.direction) not in solid:
                sides = [step(mouth, side) for side in DIRECTIONS if abs(side.dx) != abs(portal.direction.dx)]
                self.walls -= {mouth, *(side for side in sides if self._only_props_a_corner(side))}

    def _only_props_a_corner(self, tile: Tile) -> bool:
        return not any(step(tile, way) in self.floor for way in DIRECTIONS)

    def _add_fences(self, paths: set[Tile], joints: set[Joint]) -> None:
        for tile in paths:
            right, below = step(tile, RIGHT), step(tile, DOWN)
            self.cramped = self.cramped or (right in paths and below in paths and step(right, DOWN) in paths)
            for way, near in ((RIGHT, right), (DOWN, below)):
                if near in paths and (tile, near) not in joints:
                    self._add(tile, Fence(way))
                    self._add(near, Fence(way.opposite))

    def _add_bridges(self, bridges: Iterable[Tile]) -> None:
        for col, row in bridges:
            for dx, dy in ((0, 0), *AROUND):
                self._add((col + dx, row + dy), BridgePart(dx, dy))

    def _add_mouths(self, portals: list[Edge], pacman: Graph) -> None:
        entered = {_entry(edge) for edge in pacman.portals}
        arrived_at = {_exit(edge) for edge in pacman.portals}
        pairs: dict[frozenset[tuple[Tile, Direction]], int] = {}
        for edge in portals:
            pairs.setdefault(frozenset({_entry(edge), _exit(edge)}), len(pairs))
        signed: set[Tile] = set()
        for mouths, pair in pairs.items():
            for mouth in mouths:
                tile, side = mouth
                use: PortalUse = "enter" if mouth in entered else "arrive" if mouth in arrived_at else "none"
                self._add(tile, PortalMark(side, pair, use))
                if len(pairs) > 1:
                    # Beyond the mouth if there is room, since no pellet or actor covers it there.
                    beyond = step(tile, side)
                    self._add(tile if beyond in self.floor or beyond in signed else beyond, PortalSign(pair))
                    signed.add(beyond)

    def _add_one_way_arrows(self, pacman: Graph) -> None:
        for edge in pacman.edges():
            if not edge.portal and not pacman.way_back(edge):
                for first, second in _joints(edge):
                    if step(first, edge.direction) == second:
                        self._add(first, OneWayArrow(edge.direction))
                    elif step(second, edge.direction) == first:
                        self._add(second, OneWayArrow(edge.direction))

    def _add_doors(self, edges: set[Edge], known_to_others: set[Joint], home: set[Tile], for_pacman: bool) -> None:
        """Add a door at each end of every stretch of these edges that the other side does not know."""
        for edge in edges:
            if edge.portal:
                continue
            private = [joint for joint in _joints(edge) if joint not in known_to_others]
            tiles = {tile for joint in private for tile in joint}
            if not tiles or tiles & home:  # the home has a door of its own
                continue
            along, across = (RIGHT, UP) if edge.direction.dx else (DOWN, LEFT)
            if between_nodes := tiles - {_entry(edge)[0], _exit(edge)[0]}:
                for tile in {min(between_nodes), max(between_nodes)}:
                    self._add_door(tile, across, for_pacman)
            else:
                self._add(min(tiles), BorderDoor(along, for_pacman))
                self._add(max(tiles), BorderDoor(along.opposite, for_pacman))

    def _add_door(self, tile: Tile, side: Direction, for_pacman: bool) -> None:
        self._add(tile, Door(side, for_pacman))
        for way in (side, side.opposite):
            if step(tile, way) in self.walls:
                self._add(step(tile, way), Door(way.opposite, for_pacman, jamb=True))


@lru_cache(maxsize=3)  # Classic's three. Not for as long as a board lives, since a recording keeps every board.
def scenery_of(board: BoardDescription) -> Scenery:
    return _BoardScenery(board)


def _walls_around(floor: set[Tile]) -> set[Tile]:
    """Walls line the floor, and fill whatever they enclose. A grid is one integer here, with a bit for each tile."""
    box = Box.around(floor or [(0, 0)]).grown(3)
    width, digits = box.width, bytearray(b"0" * (box.width * box.height))
    for col, row in floor:
        digits[(row - box.top) * width + col - box.left] = ord("1")
    paths, everywhere = int(digits[::-1], 2), (1 << len(digits)) - 1
    lined = paths | paths << 1 | paths >> 1
    free = everywhere & ~(lined | lined << width | lined >> width)
    outside, before = (1 << width) - 1, 0
    while outside != before:
        outside, before = free & (outside | outside << 1 | outside >> 1 | outside << width | outside >> width), outside
    walls = bin(everywhere & ~outside & ~paths)[:1:-1]
    return {(box.left + index % width, box.top + index // width) for index, bit in enumerate(walls) if bit == "1"}


def _entry(edge: Edge) -> tuple[Tile, Direction]:
    """Return the tile at which an edge begins, and the side by which it leaves that tile."""
    return (edge.x // TILE, edge.y // TILE), edge.direction


def _exit(edge: Edge) -> tuple[Tile, Direction]:
    """Return the tile at which an edge ends, and the side by which it comes in."""
    return (edge.end_x // TILE, edge.end_y // TILE), edge.arrival.opposite


def _joints_of(edges: Iterable[Edge]) -> set[Joint]:
    return {joint for edge in edges if not edge.portal for joint in _joints(edge)}


def _joints(edge: Edge) -> Iterator[Joint]:
    """A path that runs at a half covers the tiles on both its sides."""
    left, right = floor(min(edge.x, edge.end_x) / TILE), ceil(max(edge.x, edge.end_x) / TILE)
    top, bottom = floor(min(edge.y, edge.end_y) / TILE), ceil(max(edge.y, edge.end_y) / TILE)
    for row in range(top, bottom + 1):
        for col in range(left, right + 1):
            if col < right:
                yield (col, row), (col + 1, row)
            if row < bottom:
                yield (col, row), (col, row + 1)

"""Checking a level's attributes against its maze, and working out the ones it leaves to us."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, NamedTuple, TypeGuard

from pacman_nodes.files.problems import Problem, brief, did_you_mean
from pacman_nodes.maze.geometry import MOST_TILES, Box, Direction, Position, midway
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.layout import Layout
from pacman_nodes.maze.nodes import GHOSTS, Node, outward, way_to
from pacman_nodes.maze.source import Source

Color = tuple[int, int, int]
Pair = tuple[int, int]
WALL_COLORS = (
    (64, 110, 255),
    (0, 190, 170),
    (190, 100, 255),
    (255, 130, 70),
    (255, 100, 160),
    (110, 200, 80),
)


class Portal(NamedTuple):
    """A pair of nodes, and the direction in which each is left."""

    first: int
    second: int
    first_way: Direction
    second_way: Direction


@dataclass
class Plan:
    """A level's attributes, less any that are wrong. A spot is one node or a pair of neighbours."""

    title: str = ""
    wall_color: Color = WALL_COLORS[0]
    portals: list[Portal] = field(default_factory=list)
    pacman_start: tuple[int, ...] = ()
    pacman_direction: Direction | None = None
    home_entrance: tuple[int, ...] = ()
    home: Home | None = None
    ghost_one_way: list[Pair] = field(default_factory=list)
    ghost_starts: dict[str, int] = field(default_factory=dict)
    ghosts: tuple[str, ...] = ()
    scatter_targets: dict[str, Position] = field(default_factory=dict)
    fruit_spot: tuple[int, ...] = ()
    slow_edges: list[Pair] | None = None


class AttributeReader:
    """Reads the attributes of one level, noting every mistake rather than stopping at the first."""

    def __init__(self, level: Any, layout: Layout, source: Source) -> None:
        self.level = level
        self.layout = layout
        self.source = source
        self.nodes: dict[int, Node] = level.node_dict
        self.bounds = Box.around(layout.nodes.values())
        self.problems: list[Problem] = []
        self.plan = Plan()

    def read(self) -> Plan:
        plan = self.plan
        plan.title = self._title()
        plan.wall_color = self._wall_color()
        self._read_portals()
        plan.pacman_start = self._spot("pacman_start")
        if self.level.pacman_direction is not None:
            plan.pacman_direction = self._direction("pacman_direction", self.level.pacman_direction)
        self._read_home()
        plan.ghost_one_way = self._pairs("ghost_one_way")
        plan.fruit_spot = self._spot("fruit_spot")
        plan.slow_edges = None if self.level.slow_edges is None else self._pairs("slow_edges")
        self._read_ghosts()
        self._read_scatter_targets()
        return plan

    def _refuse(self, name: str, message: str, *path: int, tile: Position | None = None) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}", *path, tile=tile))

    def _title(self) -> str:
        title = self.level.title
        if isinstance(title, str):
            return title
        if title is not None:
            self._refuse("title", f'write it as text in quotes, such as "My maze", not {brief(title)}')
        name = type(self.level).__name__.removesuffix("Nodes").replace("_", " ")
        return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z])", " ", name).strip() or "Level"

    def _wall_color(self) -> Color:
        color = self.level.wall_color
        if isinstance(color, str) and re.fullmatch("#[0-9a-fA-F]{6}", color):
            color = tuple(bytes.fromhex(color[1:]))
        if _is_list(color) and len(color) == 3 and all(_is_int(part) and 0 <= part < 256 for part in color):
            return color[0], color[1], color[2]
        if color is not None:
            self._refuse("wall_color", f'write (red, green, blue) from 0 to 255 or "#3366ff", not {brief(color)}')
        shape = repr(sorted(self.layout.nodes.values())[:64]).encode()
        return WALL_COLORS[zlib.crc32(shape) % len(WALL_COLORS)]

    def _node(self, name: str, number: object, *path: int) -> Node | None:
        if not _is_int(number):
            self._refuse(name, f"expected a node's number, not {brief(number)}", *path)
        elif number not in self.nodes:
            self._refuse(name, f"there is no node {brief(number)}; `pacman-nodes nodes` shows the numbers", *path)
        else:
            return self.nodes[number]
        return None

    def _two_nodes(self, name: str, pair: Sequence[object], *path: int) -> tuple[Node, Node] | None:
        first, second = (self._node(name, pair[index], *path, index) for index in (0, 1))
        return (first, second) if first and second else None

    def _neighbours(self, name: str, pair: Sequence[object], *path: int, portal: bool = False) -> Pair | None:
        nodes = self._two_nodes(name, pair, *path)
        if nodes is None:
            return None
        first, second = nodes
        numbers = first.number, second.number
        if way_to(first, second) or (portal and any({*numbers} == {*ends[:2]} for ends in self.plan.portals)):
            return numbers
        around = ", ".join(str(node.number) for node in first.neighbors.values()) or "nothing"
        message = f"nodes {numbers[0]} and {numbers[1]} are not neighbours; {numbers[0]} is joined to {around}"
        self._refuse(name, message, *path, tile=first.position)
        return None

    def _spot(self, name: str) -> tuple[int, ...]:
        value = getattr(self.level, name)
        if value is None:
            return ()
        if _is_list(value) and len(value) == 2:
            return self._neighbours(name, value) or ()
        if _is_list(value) and len(value) != 1:
            self._refuse(name, f"write one node, or two neighbours such as (43, 45), not {brief(value)}")
            return ()
        node = self._node(name, value[0] if _is_list(value) else value, 0)
        return (node.number,) if node else ()

    def _entries(self, name: str, sizes: range) -> Iterator[tuple[int, Sequence[object]]]:
        value = getattr(self.level, name)
        if value is None:
            return
        if not isinstance(value, tuple | list | set | frozenset) or (value and all(map(_is_int, value))):
            self._refuse(name, f"write pairs inside brackets, such as ((1, 2),) for one, not {brief(value)}")
            return
        for index, entry in enumerate(value):
            if _is_list(entry) and len(entry) in sizes:
                yield index, entry
            else:
                self._refuse(name, f"expected a pair of node numbers, not {brief(entry)}", index)

    def _pairs(self, name: str) -> list[Pair]:
        pairs = [self._neighbours(name, entry, at, portal=True) for at, entry in self._entries(name, range(2, 3))]
        return [pair for pair in pairs if pair]

    def _direction(self, name: str, value: object, *path: int) -> Direction | None:
        direction = Direction.__members__.get(value.upper()) if isinstance(value, str) else value
        if isinstance(direction, Direction):
            return direction
        self._refuse(name, f"expected Direction.UP, LEFT, DOWN or RIGHT, not {brief(value)}", *path)
        return None

    def _read_portals(self) -> None:
        taken: dict[Node, set[Direction]] = {}
        for index, entry in self._entries("portals", range(2, 5)):
            nodes = self._two_nodes("portals", entry, index)
            given = [self._direction("portals", entry[at], index, at) for at in range(2, len(entry))]
            if nodes is None or None in given:
                continue
            if nodes[0] is nodes[1]:
                self._refuse("portals", f"node {entry[0]} is used twice; a portal joins two nodes", index)
                continue
            if len(given) == 1 and given[0]:
                given.append(given[0].opposite)
            ways = [
                self._mouth(node, partner, way, taken.setdefault(node, set()), index)
                for node, partner, way in zip(nodes, nodes[::-1], given or [None, None], strict=True)
            ]
            if ways[0] and ways[1]:
                self.plan.portals.append(Portal(nodes[0].number, nodes[1].number, ways[0], ways[1]))

    def _mouth(
        self, node: Node, partner: Node, way: Direction | None, taken: set[Direction], index: int
    ) -> Direction | None:
        chosen = way or outward(node, partner, self.bounds, taken)
        if not way and taken and (chosen is None or not self._at_border(node, chosen)):
            fault = "is used twice; only a corner may have two portals, unless you give their directions"
        elif chosen is None:
            fault = "has paths on all four sides, which leaves no side for a portal"
        elif chosen in node.neighbors or chosen in taken:
            fault = f"already has a way {chosen.word}; give the portal a free direction"
        else:
            taken.add(chosen)
            return chosen
        self._refuse("portals", f"node {node.number} {fault}", index, tile=node.position)
        return None

    def _at_border(self, node: Node, way: Direction) -> bool:
        corner = len(node.neighbors) != 1 or node.position in {
            (col, row) for col in self.bounds[::2] for row in self.bounds[1::2]
        }
        return corner and not self.bounds.holds((node.position[0] + way.dx, node.position[1] + way.dy))

    def _read_home(self) -> None:
        spot = self._spot("home_entrance")
        if not spot:
            return
        first, last = self.nodes[spot[0]].position, self.nodes[spot[-1]].position
        home = Home(midway(first, last))
        block, grid = home.block, self.layout.grid
        in_the_way = next((tile for tile in block.tiles() if tile in self.layout.floor), None)
        needs = f"no room for the home: it needs {block.width} x {block.height} empty tiles under its entrance"
        if first[1] != last[1]:
            fault = "the two nodes must lie side by side, since the home is built below them"
        elif in_the_way:
            fault = f"{needs}, and {in_the_way} is a path; clear it, move the entrance, or use ghost_starts"
        elif block.left < 0 or block.right >= grid.width or block.bottom >= grid.height:
            fault = f"{needs}, and the maze ends too soon; extend it, move the entrance, or use ghost_starts"
        else:
            self.plan.home_entrance, self.plan.home = spot, home
            return
        self._refuse("home_entrance", fault, tile=in_the_way or home.entrance)

    def _is_ghost(self, name: str, ghost: object, index: int) -> bool:
        if ghost not in GHOSTS:
            hint = did_you_mean(ghost, GHOSTS)
            self._refuse(name, f"{brief(ghost)} is no ghost{hint}; they are {', '.join(GHOSTS)}", index)
        return ghost in GHOSTS

    def _by_ghost(self, name: str) -> Iterator[tuple[int, str, Any]]:
        value = getattr(self.level, name)
        if isinstance(value, Mapping):
            for index, (ghost, item) in enumerate(value.items()):
                if self._is_ghost(name, ghost, index):
                    yield index, ghost, item
        elif value is not None:
            self._refuse(name, f'write a dictionary such as {{"blinky": 7}}, not {brief(value)}')

    def _read_ghosts(self) -> None:
        named = []
        for index, ghost, number in self._by_ghost("ghost_starts"):
            named.append(ghost)
            if node := self._node("ghost_starts", number, index):
                self.plan.ghost_starts[ghost] = node.number
        wanted = self.level.ghosts
        if wanted is None:
            wanted = GHOSTS
        elif isinstance(wanted, tuple | list | set | frozenset):
            for index, ghost in enumerate(wanted):
                if self._is_ghost("ghosts", ghost, index) and ghost not in named and not self.level.home_entrance:
                    self._refuse("ghosts", f"{ghost} has nowhere to start; set home_entrance or ghost_starts", index)
        else:
            self._refuse("ghosts", f'write names inside brackets, such as ("blinky",), not {brief(wanted)}')
            wanted = ()
        placed = GHOSTS if self.plan.home else self.plan.ghost_starts
        self.plan.ghosts = tuple(ghost for ghost in GHOSTS if ghost in wanted and ghost in placed)

    def _read_scatter_targets(self) -> None:
        # Measured from the nodes, since spellings differ in how much empty border they show.
        left, top, right, bottom = self.bounds
        inset = min(2, (right - left) // 4)
        corners = ((right - inset, top - 5), (left + inset, top - 5), (right, bottom + 2), (left, bottom + 2))
        targets = self.plan.scatter_targets = dict(zip(GHOSTS, corners, strict=True))
        for index, ghost, target in self._by_ghost("scatter_targets"):
            if _is_list(target) and len(target) == 2 and all(map(is_coordinate, target)):
                targets[ghost] = target[0], target[1]
            elif not _is_int(target):
                self._refuse("scatter_targets", f"expected (col, row) or a node, not {brief(target)}", index)
            elif node := self._node("scatter_targets", target, index):
                targets[ghost] = node.position


def is_coordinate(value: object) -> TypeGuard[float]:
    """Whether it is a column or a row: whole or half, on or near the largest grid."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return abs(value) <= 2 * MOST_TILES and isfinite(value) and value * 2 == int(value * 2)


def _is_int(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def _is_list(value: object) -> bool:
    return isinstance(value, tuple | list)

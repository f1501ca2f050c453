"""The nodes of an entity's dictionary, and the read-only ones that every game of a level shares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, TypeGuard, TypeVar

from pacman_nodes.files.problems import brief
from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, RIGHT, Box, Direction, Position, direction_between
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS

PACMAN = "pacman"
GHOSTS = tuple(CLASSIC_GHOSTS)
ENTITIES = (PACMAN, *GHOSTS)
Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True)
class At:
    """The node on this tile, in place of its number. Where a spot is wanted, any tile of a path will do."""

    col: float
    row: float

    def __repr__(self) -> str:
        return f"At({self.col!r}, {self.row!r})"


NodeName = int | At | str
SpotName = NodeName | Sequence[NodeName]


class Node:
    """A place where an entity may turn. A direction in `hidden` is linked but may not be taken."""

    __slots__ = ("hidden", "neighbors", "number", "portals", "position")

    def __init__(self, number: int, position: Position) -> None:
        self.number = number
        self.position = position
        self.neighbors: dict[Direction, Node] = {}
        self.portals: dict[Direction, Node] = {}
        self.hidden: set[Direction] = set()

    @property
    def portal(self) -> Node | None:
        """Return the partner at the other end of this node's portal, if it has exactly one."""
        return next(iter(self.portals.values())) if len(self.portals) == 1 else None

    @property
    def exits(self) -> dict[Direction, Node]:
        """Return the neighbours and portals that are not hidden."""
        ways = self.neighbors | self.portals
        return {way: ways[way] for way in DIRECTIONS if way in ways and way not in self.hidden}

    def __hash__(self) -> int:
        """Hash by number, so that a set of nodes has one order in every process."""
        return self.number

    def __repr__(self) -> str:
        return f"<Node {self.number} at {self.position}>"


class NodeDict(dict[int, Node]):
    """Nodes by number. An `At` will do as the key too."""

    __slots__ = ()

    def __missing__(self, key: object) -> Node:
        node = node_at(self, key) if isinstance(key, At) else None
        if node is None:
            raise KeyError(key)
        return node


def node_at(nodes: Mapping[int, Node], at: At) -> Node | None:
    return next((node for node in nodes.values() if node.position == (at.col, at.row)), None)


def no_such_node(number: object) -> str:
    if isinstance(number, At):
        return f"there is no node {brief(number)}; put a + on that tile, which is (col, row) counted from 0"
    return f"there is no node {brief(number)}; `pacman-nodes nodes` shows the numbers"


def way_to(node: Node, other: Node) -> Direction | None:
    """Return the direction in which `other` is the neighbour of `node` or, failing that, its portal partner."""
    links = (*node.neighbors.items(), *node.portals.items())
    return next((way for way, linked in links if linked is other), None)


def outward(node: Node, partner: Node, bounds: Box, taken: set[Direction]) -> Direction | None:
    """Return the direction in which a portal leaves `node` when the level does not say, or None if none is free."""
    col, row = node.position
    away = direction_between(partner.position, node.position)
    onward = next(iter(node.neighbors)).opposite if len(node.neighbors) == 1 else None
    room = (row - bounds.top, col - bounds.left, bounds.bottom - row, bounds.right - col)
    to_border = dict(zip(DIRECTIONS, room, strict=True))

    def unlikeliness(way: Direction) -> tuple[bool, bool, bool, bool, float]:
        at_border = to_border[way] <= 0
        return (
            not (at_border and way is away),
            way is not onward,
            way is not away,
            not at_border,
            to_border[way],
        )

    free = [way for way in DIRECTIONS if way not in node.neighbors and way not in taken]
    return min(free, key=unlikeliness, default=None)


def share_a_path(one: Node, other: Node) -> bool:
    """Tell whether a path, rather than a portal, leads from either to the other."""
    return other in one.neighbors.values() or one in other.neighbors.values()


def _refuse(*arguments: object, **keywords: object) -> NoReturn:
    raise TypeError("a game's nodes and ghosts are read-only; change a copy, or change the level in its hooks")


class ReadOnlyDict(dict[Key, Value]):
    """Unlike a mapping proxy, it can be copied and pickled. The copy is an ordinary dictionary."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (), None, None, iter(self.items())


class _ReadOnlyNodeDict(ReadOnlyDict[int, Node], NodeDict):
    __slots__ = ()


class _ReadOnlyNode(Node):
    __slots__ = ()
    __setattr__ = __delattr__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        ways = {"neighbors": dict(self.neighbors), "portals": dict(self.portals), "hidden": set(self.hidden)}
        return Node, (self.number, self.position), (None, ways)


def make_read_only(nodes: Mapping[int, Node]) -> Mapping[int, Node]:
    """Lock these nodes in place, since they refer to each other."""
    for node in nodes.values():
        node.neighbors, node.portals = ReadOnlyDict(node.neighbors), ReadOnlyDict(node.portals)
        node.hidden = frozenset(node.hidden)  # type: ignore[assignment]
        node.__class__ = _ReadOnlyNode
    return _ReadOnlyNodeDict(nodes)


def is_letter(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) == 1 and value.isascii() and value.isalpha()


def path_through(nodes: Mapping[int, Node], position: Position) -> tuple[int, int] | None:
    """Return the two neighbours that a position lies between. On a bridge, they are those of the upper deck."""
    for way in (RIGHT, DOWN):
        for node in nodes.values():
            other = node.neighbors.get(way)
            is_beyond = other and direction_between(position, other.position) is way
            if other and is_beyond and direction_between(node.position, position) is way:
                return node.number, other.number
    return None

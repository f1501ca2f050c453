"""Reading the kinds of value that a level's attributes hold: nodes, pairs, spots, directions and ghosts."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, TypeGuard

from pacman_nodes.files.problems import Problem, brief, did_you_mean
from pacman_nodes.maze.attributes import Pair
from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.maze.level.source import Source
from pacman_nodes.maze.nodes import GHOSTS, Node, no_such_node, way_to


class ValueReader:
    """Notes each wrong value and goes on. `name` is an attribute, and `path` picks an item within its value."""

    def __init__(self, level: Any, source: Source) -> None:
        self.level = level
        self.source = source
        self.nodes: dict[int, Node] = level.node_dict
        self.problems: list[Problem] = []

    def refuse(self, name: str, message: str, *path: int, tile: Position | None = None) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}", *path, tile=tile))

    def node(self, name: str, number: object, *path: int) -> Node | None:
        if not is_int(number):
            self.refuse(name, f"expected a node's number, not {brief(number)}", *path)
        elif number not in self.nodes:
            self.refuse(name, no_such_node(number), *path)
        else:
            return self.nodes[number]
        return None

    def two_nodes(self, name: str, pair: Sequence[object], *path: int) -> tuple[Node, Node] | None:
        first, second = (self.node(name, pair[index], *path, index) for index in (0, 1))
        if first and first is second:
            self.refuse(name, f"node {first.number} is used twice; name two different nodes", *path, 1)
            return None
        return (first, second) if first and second else None

    def spot(self, name: str) -> tuple[int, ...]:
        """One node, or two neighbours."""
        value = getattr(self.level, name)
        if value is None:
            return ()
        if is_list(value) and len(value) == 2:
            return self._neighbours(name, value) or ()
        if is_list(value) and len(value) != 1:
            self.refuse(name, f"write one node, or two neighbours such as (43, 45), not {brief(value)}")
            return ()
        node = self.node(name, value[0] if is_list(value) else value, 0)
        return (node.number,) if node else ()

    def entries(self, name: str, sizes: Container[int]) -> Iterator[tuple[int, Sequence[object]]]:
        value = getattr(self.level, name)
        if value is None:
            return
        if not is_collection(value) or (value and all(map(is_int, value))):
            self.refuse(name, f"write pairs inside brackets, such as ((1, 2),) for one, not {brief(value)}")
            return
        for index, entry in enumerate(value):
            if is_list(entry) and len(entry) in sizes:
                yield index, entry
            else:
                self.refuse(name, f"expected a pair of node numbers, not {brief(entry)}", index)

    def pairs(self, name: str, crossings: Container[Pair]) -> list[Pair]:
        """Pairs of nodes that a path joins, or one of the portals in `crossings`."""
        pairs = [self._neighbours(name, entry, at, crossings=crossings) for at, entry in self.entries(name, (2,))]
        return [pair for pair in dict.fromkeys(pairs) if pair]

    def direction(self, name: str, value: object, *path: int) -> Direction | None:
        direction = Direction.named(value)
        if direction is None:
            self.refuse(name, f"expected Direction.UP, LEFT, DOWN or RIGHT, not {brief(value)}", *path)
        return direction

    def is_ghost(self, name: str, ghost: object, index: int) -> bool:
        if ghost not in GHOSTS:
            hint = did_you_mean(ghost, GHOSTS)
            self.refuse(name, f"{brief(ghost)} is no ghost{hint}; they are {', '.join(GHOSTS)}", index)
        return ghost in GHOSTS

    def by_ghost(self, name: str) -> Iterator[tuple[int, str, Any]]:
        value = getattr(self.level, name)
        if isinstance(value, Mapping):
            for index, (ghost, item) in enumerate(value.items()):
                if self.is_ghost(name, ghost, index):
                    yield index, ghost, item
        elif value is not None:
            self.refuse(name, f'write a dictionary such as {{"blinky": 7}}, not {brief(value)}')

    def _neighbours(
        self, name: str, pair: Sequence[object], *path: int, crossings: Container[Pair] = ()
    ) -> Pair | None:
        nodes = self.two_nodes(name, pair, *path)
        if nodes is None:
            return None
        first, second = nodes
        numbers = first.number, second.number
        if way_to(first, second) or numbers in crossings:
            return numbers
        around = ", ".join(str(node.number) for node in first.neighbors.values()) or "nothing"
        message = f"nodes {numbers[0]} and {numbers[1]} are not neighbours; {numbers[0]} is joined to {around}"
        self.refuse(name, message, *path, tile=first.position)
        return None


def is_int(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def is_list(value: object) -> bool:
    return isinstance(value, tuple | list)


def is_collection(value: object) -> bool:
    return isinstance(value, tuple | list | set | frozenset)

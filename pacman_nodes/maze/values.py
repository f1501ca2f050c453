"""Reading the kinds of value that a level's attributes hold: nodes, pairs, spots, directions and ghosts."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeGuard

from pacman_nodes.files.problems import Problem, brief, did_you_mean
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.board import Pair
from pacman_nodes.maze.colors import Color, color_names, parse_color
from pacman_nodes.maze.geometry import Direction, Position, is_position, midway, tidy
from pacman_nodes.maze.nodes import At, Node, is_letter, no_such_node, node_at, path_through, way_to
from pacman_nodes.maze.source import PathStep, Source
from pacman_nodes.maze.text.layout import Layout


class NamedSpot(NamedTuple):
    nodes: tuple[int, ...]  # one node, or the two neighbours that it lies between
    position: Position


class ValueReader:
    """Notes each wrong value and goes on. `name` is an attribute, and `path` picks an item within its value."""

    def __init__(self, level: Any, source: Source, layout: Layout, ghost_names: tuple[str, ...]) -> None:
        self.layout = layout
        self.level = level
        self.source = source
        self.ghost_names = ghost_names
        self.nodes: dict[int, Node] = level.node_dict
        self.problems: list[Problem] = []

    def refuse(self, name: str, message: str, *path: PathStep, tile: Position | None = None) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}", *path, tile=tile))

    def node(self, name: str, number: object, *path: PathStep) -> Node | None:
        try:
            number = self.layout.as_node(self.nodes, number)
        except MisuseError as error:
            self.refuse(name, str(error), *path)
            return None
        if not is_node_name(number):
            self.refuse(name, f"expected a node's number, At(col, row) or a letter, not {brief(number)}", *path)
            return None
        node = node_at(self.nodes, number) if isinstance(number, At) else self.nodes.get(number)
        if node is None:
            self.refuse(name, no_such_node(number), *path, tile=_position_of(number))
        return node

    def each_place(self, name: str, value: object, *path: PathStep) -> list[object]:
        """Return an `At` for each tile of a letter, or else just the value."""
        try:
            return [At(*tile) for tile in self.layout.tiles_of(value)] if is_letter(value) else [value]
        except MisuseError as error:
            self.refuse(name, str(error), *path)
            return []

    def two_nodes(self, name: str, pair: Sequence[object], *path: PathStep) -> tuple[Node, Node] | None:
        first, second = (self.node(name, pair[index], *path, index) for index in (0, 1))
        if first and first is second:
            self.refuse(name, f"node {first.number} is used twice; name two different nodes", *path, 1)
            return None
        return (first, second) if first and second else None

    def spot(self, name: str, value: object, *path: PathStep) -> NamedSpot | None:
        """Read one node, two neighbours, or any tile of a path."""
        if is_list(value) and len(value) == 2:
            pair = self._neighbours(name, value, *path)
            if not pair and is_position(value) and self._is_on_path((value[0], value[1])):
                problem = self.problems.pop()
                advice = f"; for the tile there, write At({value[0]:g}, {value[1]:g})"
                self.problems.append(replace(problem, message=problem.message + advice))
            return NamedSpot(pair, midway(self.nodes[pair[0]].position, self.nodes[pair[1]].position)) if pair else None
        if is_list(value) and len(value) != 1:
            self.refuse(
                name, f"write one node, two neighbours such as (43, 45), or At(col, row), not {brief(value)}", *path
            )
            return None
        value = value[0] if is_list(value) else value
        if is_letter(value) and len(self.layout.lettered.get(value, ())) == 1:
            value = At(*self.layout.tile_of(value))
        if (position := _position_of(value)) and not node_at(self.nodes, At(*position)):
            return self._spot_on_path(name, position, path)
        node = self.node(name, value, *path, 0)
        return NamedSpot((node.number,), node.position) if node else None

    def position(self, name: str, value: object, *path: PathStep) -> Position | None:
        """Return where a spot lies. An `At` is taken at its word, since a later hook may lay a path there."""
        if position := _position_of(value):
            return position
        spot = self.spot(name, value, *path)
        return spot.position if spot else None

    def color(self, name: str, value: object, *path: PathStep) -> Color | None:
        color = parse_color(value)
        if color is None:
            hint = did_you_mean(value, color_names()) if isinstance(value, str) else ""
            allowed = 'write a name such as "violet", (red, green, blue) from 0 to 255, or "#3366ff"'
            self.refuse(name, f"{allowed}, not {brief(value)}{hint}", *path)
        return color

    def entries(self, name: str, sizes: Container[int]) -> Iterator[tuple[int, Sequence[object]]]:
        value = getattr(self.level, name)
        if value is None:
            return
        value = [value] if is_letter(value) else value
        if not is_collection(value) or (value and all(map(is_node_name, value))):
            self.refuse(name, f"write pairs inside brackets, such as ((1, 2),) for one, not {brief(value)}")
            return
        for index, entry in enumerate(value):
            entry = self.each_place(name, entry, index) if is_letter(entry) else entry  # It may mark both ends.
            if is_list(entry) and len(entry) in sizes:
                yield index, entry
            else:
                self.refuse(name, f"expected a pair of node numbers, not {brief(entry)}", index)

    def pairs(self, name: str, crossings: Container[Pair]) -> list[Pair]:
        """Read pairs of nodes that a path joins, or one of the portals in `crossings`."""
        pairs = [self._neighbours(name, entry, at, crossings=crossings) for at, entry in self.entries(name, (2,))]
        return [pair for pair in dict.fromkeys(pairs) if pair]

    def direction(self, name: str, value: object, *path: PathStep) -> Direction | None:
        direction = Direction.named(value)
        if direction is None:
            self.refuse(name, f"expected Direction.UP, LEFT, DOWN or RIGHT, not {brief(value)}", *path)
        return direction

    def is_ghost(self, name: str, ghost: object, index: int) -> bool:
        if ghost not in self.ghost_names:
            hint = did_you_mean(ghost, self.ghost_names)
            self.refuse(name, f"{brief(ghost)} is no ghost{hint}; they are {', '.join(self.ghost_names)}", index)
        return ghost in self.ghost_names

    def by_ghost(self, name: str) -> Iterator[tuple[int, str, Any]]:
        value = getattr(self.level, name)
        if isinstance(value, Mapping):
            for index, (ghost, item) in enumerate(value.items()):
                if self.is_ghost(name, ghost, index):
                    yield index, ghost, item
        elif value is not None:
            self.refuse(name, f'write a dictionary such as {{"blinky": 7}}, not {brief(value)}')

    def _is_on_path(self, position: Position) -> bool:
        return bool(node_at(self.nodes, At(*position)) or path_through(self.nodes, position))

    def _spot_on_path(self, name: str, position: Position, path: tuple[PathStep, ...]) -> NamedSpot | None:
        if ends := path_through(self.nodes, position):
            return NamedSpot(ends, position)
        self.refuse(name, f"{position} is on no path; At takes (col, row), counted from 0", *path, tile=position)
        return None

    def _neighbours(
        self, name: str, pair: Sequence[object], *path: PathStep, crossings: Container[Pair] = ()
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


def is_number(value: object) -> TypeGuard[float]:
    return is_int(value) or isinstance(value, float)


def is_node_name(value: object) -> TypeGuard[int | At]:
    return is_int(value) or isinstance(value, At)


def _position_of(value: object) -> Position | None:
    """Return the position of an `At`, if it is a place on or near the grid."""
    return tidy((value.col, value.row)) if isinstance(value, At) and is_position((value.col, value.row)) else None


def is_list(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, tuple | list)


def is_collection(value: object) -> TypeGuard[Collection[Any]]:
    return isinstance(value, tuple | list | set | frozenset)


def items_of(value: object) -> list[object]:
    """Return a value's items; a single node needs no brackets."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    if is_list(value) or isinstance(value, range):
        return list(value)
    return [] if value is None else [value]


def frozen(value: object) -> object:
    """Return a value with every collection in it as a tuple, so that it compares alike however it was written."""
    return tuple(map(frozen, items_of(value))) if is_collection(value) else value

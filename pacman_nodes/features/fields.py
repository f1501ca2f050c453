"""The types of a feature's arguments. Each knows how to check a value, and the places know how to move."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from inspect import signature
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.maze import colors
from pacman_nodes.maze.functions import FunctionOrigin, LevelFunction
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.nodes import PACMAN, NodeName, SpotName
from pacman_nodes.maze.source import PathStep, module_file, owner_of
from pacman_nodes.maze.values import ValueReader, is_collection, is_int, is_list, is_node_name, is_number, items_of

LEAST_SECONDS, MOST_SECONDS = 0.1, 3600
Written = TypeVar("Written")
Checked = TypeVar("Checked")
Ends = tuple[Position, Position]


class Arguments:
    """The arguments of one feature as they were written, and the means to refuse one at its own line."""

    def __init__(self, values: ValueReader, name: str, given: Mapping[str, Any]) -> None:
        self.values, self.name, self.given = values, name, given
        self._problems_before = len(values.problems)

    @property
    def all_right(self) -> bool:
        return len(self.values.problems) == self._problems_before

    def refuse(self, message: str, *path: PathStep) -> None:
        self.values.refuse(self.name, message, *path)

    def refuse_all_but_one(self, keywords: Iterable[str], reason: str) -> None:
        given = [keyword for keyword in keywords if keyword in self.given]
        for keyword in given[1:]:
            self.refuse(f"{given[0]} and {keyword} are both given, but {reason}; keep one", keyword)


class Field(Generic[Written, Checked]):
    """One argument of a feature. An author writes a `Written`, and the game reads a `Checked`."""

    default: Any = None
    allowed = ""  # This completes "speed must be ...".
    affects_play = True

    def __set_name__(self, owner: type, name: str) -> None:
        self.keyword = name

    if TYPE_CHECKING:  # A feature keeps its values in its own dictionary, where they are quick to read.

        def __get__(self, feature: object, owner: type) -> Checked: ...

        def __set__(self, feature: object, value: Written | None) -> None: ...

    def allows(self, value: Any) -> bool:
        raise NotImplementedError

    def read(self, value: Any, arguments: Arguments) -> Any:
        """Return the checked value, or refuse it and return None."""
        if self.allows(value):
            return tuple(value) if is_list(value) else value
        arguments.refuse(f"{self.keyword} must be {self.allowed}, not {brief(value)}", self.keyword)
        return None

    def dump(self, value: Any, numbers: Mapping[Position, int]) -> object:
        """Return a checked value as plain data. `numbers` has the node at each position."""
        return value

    def written(self, value: Any) -> object:
        """Return a value as an author would write it."""
        return value

    def _items(self, value: Any, arguments: Arguments) -> Iterator[tuple[int, Any]]:
        """Yield the items of a list with their indexes. A single node or name needs no brackets."""
        if (
            isinstance(value, str)
            or is_node_name(value)
            or ((is_collection(value) or isinstance(value, range)) and value)
        ):
            yield from enumerate(items_of(value))
        else:
            arguments.refuse(f"{self.keyword} must be {self.allowed}, not {brief(value)}", self.keyword)


class Flag(Field[bool, bool]):
    default, allowed = False, "True or False"

    def allows(self, value: Any) -> bool:
        return isinstance(value, bool)


class Whole(Field[int, int | None]):
    def __init__(self, least: int, most: int) -> None:
        self.least, self.most, self.allowed = least, most, f"a whole number from {least} to {most}"

    def allows(self, value: Any) -> bool:
        return is_int(value) and self.least <= value <= self.most


class Number(Field[float, float | None]):
    def __init__(self, least: float, most: float, unit: str, default: float | None = None) -> None:
        self.least, self.most, self.default = least, most, default
        self.allowed = f"from {least:g} to {most:g} {unit}"

    def allows(self, value: Any) -> bool:
        return is_number(value) and self.least <= value <= self.most


class Seconds(Number):
    def __init__(self) -> None:
        super().__init__(LEAST_SECONDS, MOST_SECONDS, "seconds")


class TwoTimes(Field[Sequence[float], tuple[float, float] | None]):
    allowed = f"two times from {LEAST_SECONDS} to {MOST_SECONDS} seconds, such as (4, 6)"

    def allows(self, value: Any) -> bool:
        return is_list(value) and len(value) == 2 and all(map(Seconds().allows, value))


class Choice(Field[str, str | None]):
    def __init__(self, choices: Collection[str]) -> None:
        self.choices = choices

    def read(self, value: Any, arguments: Arguments) -> Any:
        if isinstance(value, str) and value.lower() in self.choices:
            return value.lower()
        wrong = f"{brief(value)}{did_you_mean(value, self.choices)}"
        arguments.refuse(f"{self.keyword} must be one of {', '.join(self.choices)}, not {wrong}", self.keyword)
        return None


class Color(Field[str | Sequence[int], colors.Color | None]):
    affects_play = False

    def read(self, value: Any, arguments: Arguments) -> Any:
        return arguments.values.color(arguments.name, value, self.keyword)


class Actors(Field[Collection[str], tuple[str, ...] | None]):
    """The names of Pac-Man and ghosts."""

    allowed = 'a list such as ["pacman", "blinky"]'

    def read(self, value: Any, arguments: Arguments) -> Any:
        everybody, named = (PACMAN, *arguments.values.ghost_names), set()
        for index, name in self._items(value, arguments):
            if name in everybody:
                named.add(name)
            else:
                wrong = f"{brief(name)} is nobody{did_you_mean(name, everybody)}"
                arguments.refuse(f"{wrong}; {self.keyword} takes {', '.join(everybody)}", self.keyword, index)
        return tuple(sorted(named)) or None

    def written(self, value: Any) -> object:
        return list(value) if is_list(value) else value


class Function(Field[Callable[..., object], LevelFunction | None]):
    """A function of the level's own, which is called during play."""

    def __init__(self, *parameters: str) -> None:
        self.parameters, self.allowed = parameters, f"a function of ({', '.join(parameters)})"

    def allows(self, value: Any) -> bool:
        try:
            signature(value).bind(*self.parameters)
        except TypeError:
            return False
        except ValueError:
            pass  # Some built-in functions do not tell what they take.
        return True

    def read(self, value: Any, arguments: Arguments) -> Any:
        if super().read(value, arguments) is None:
            return None
        owner = owner_of(type(arguments.values.level), arguments.name)
        file = module_file(owner)
        origin = FunctionOrigin(
            str(file) if file else None, owner.__module__, owner.__qualname__, arguments.name, self.keyword
        )
        return LevelFunction(value, origin, arguments.values.source.problem(arguments.name, "", self.keyword))

    def dump(self, value: Any, numbers: Mapping[Position, int]) -> object:
        return value is not None


class Place(Field[Written, Checked]):
    """An argument that names places on the maze. Once it is checked, each of them is a position."""

    on_nodes: ClassVar[bool]  # If not, they are spots, which Pac-Man touches as he passes.
    depth: ClassVar[int]  # It is 0 for one place, 1 for a list of them, and 2 for a list of pairs.

    def __init__(self, noun: str, needed: bool = True) -> None:
        """A feature that loses the last of its `needed` places in the design window is removed."""
        self.noun, self.needed, self.default = noun, needed, () if self.depth else None

    def each(self, value: Any) -> list[Position]:
        places = [] if value is None else [value]
        for _ in range(self.depth):
            places = [inner for item in places for inner in item]
        return places

    def changed(self, value: Any, change: Callable[[Any], Any], depth: int | None = None) -> Any:
        """Return the value with `change` applied to each of its places."""
        depth = self.depth if depth is None else depth
        return tuple(self.changed(item, change, depth - 1) for item in value) if depth else change(value)

    def dump(self, value: Any, numbers: Mapping[Position, int]) -> object:
        return self.changed(value, numbers.get) if value and self.on_nodes else value

    def written(self, value: Any) -> object:
        return list(value) if self.depth else value

    def read(self, value: Any, arguments: Arguments) -> Any:
        if not self.depth:
            return self._position(value, arguments)
        places = [self._position(item, arguments, index) for index, item in self._items(value, arguments)]
        return tuple(place for place in places if place is not None)

    def _position(self, value: Any, arguments: Arguments, *path: PathStep) -> Position | None:
        if not self.on_nodes:
            return arguments.values.position(arguments.name, value, self.keyword, *path)
        node = arguments.values.node(arguments.name, value, self.keyword, *path)
        return node.position if node else None


class Spot(Place[SpotName, Position | None]):
    on_nodes, depth = False, 0


class Spots(Place[Collection[SpotName] | NodeName, tuple[Position, ...]]):
    on_nodes, depth, allowed = False, 1, "a list such as [57, At(20, 5)]"

    def read(self, value: Any, arguments: Arguments) -> Any:
        return tuple(dict.fromkeys(super().read(value, arguments)))


class Node(Place[NodeName, Position | None]):
    on_nodes, depth = True, 0


class Nodes(Place[Sequence[NodeName], tuple[Position, ...]]):
    """Nodes in an order that matters."""

    on_nodes, depth, allowed = True, 1, "a list such as [9, 22, 17]"

    def read(self, value: Any, arguments: Arguments) -> Any:
        if isinstance(value, set | frozenset):
            wanted = "a list in the order of his round, such as [9, 22, 17]"
            arguments.refuse(f"{self.keyword} must be {wanted}, not {brief(value)}", self.keyword)
        return super().read(value, arguments)


class Edges(Place[Collection[Sequence[NodeName]], tuple[Ends, ...]]):
    """Pairs of nodes. Whether a path joins them is known only when every entity's hooks have run."""

    on_nodes, depth = True, 2

    def read(self, value: Any, arguments: Arguments) -> Any:
        if not is_collection(value) or all(map(is_node_name, value)):
            return None  # The feature knows best what to say of this.
        edges = []
        for index, pair in enumerate(items_of(value)):
            if not is_list(pair) or len(pair) != 2:
                arguments.refuse(
                    f"an edge is a pair of nodes, such as (12, 13), not {brief(pair)}", self.keyword, index
                )
            elif nodes := arguments.values.two_nodes(arguments.name, pair, self.keyword, index):
                edges.append((nodes[0].position, nodes[1].position))
        return tuple(edges)

"""The types of a feature's arguments. Each knows how to check a value, and the places know how to move."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pacman_nodes.files.png import MOST_PNG_BYTES, Png, png_fault
from pacman_nodes.files.problems import brief, count, did_you_mean
from pacman_nodes.files.text import is_file
from pacman_nodes.maze import colors
from pacman_nodes.maze.board import Attributes
from pacman_nodes.maze.functions import FunctionOrigin, LevelFunction
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.nodes import PACMAN, NodeName, SpotName, is_letter
from pacman_nodes.maze.source import PathStep, leaves_its_pack, module_file, owner_of, text_path
from pacman_nodes.maze.values import ValueReader, is_collection, is_int, is_list, is_node_name, is_number, items_of

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**options):
        """Type checkers read a record's fields as the arguments of its class."""
        return lambda kind: kind


# These are the drawn pictures that `looks` may name, each with its usual colour.
LOOK_COLORS: dict[str, colors.Color] = {
    "gem": (70, 230, 200), "coin": (255, 186, 50), "heart": (255, 96, 130), "star": (255, 236, 130),
    "snowflake": (170, 225, 255), "flame": (255, 110, 40), "bolt": (255, 240, 110), "shield": (120, 170, 255),
    "clock": (120, 220, 235), "potion": (210, 110, 255), "crown": (255, 196, 60), "bell": (240, 180, 70),
    "bomb": (120, 128, 165), "flag": (96, 224, 140), "cherry": (240, 50, 70), "apple": (130, 215, 70),
    "flower": (255, 150, 215), "mushroom": (245, 80, 80), "lily": (70, 190, 110), "mud": (150, 102, 60),
    "web": (205, 210, 230), "spikes": (225, 230, 245), "arrow": (90, 240, 150), "pad": (110, 200, 255),
    "plank": (200, 145, 85), "swirl": (200, 150, 255), "hole": (175, 125, 80), "lantern": (255, 205, 110),
    "cog": (225, 160, 90), "mole": (190, 135, 95), "bee": (255, 170, 40), "frog": (120, 215, 80),
    "knight": (235, 120, 70), "robot": (255, 110, 110), "bat": (200, 110, 255), "owl": (215, 160, 110),
    "spider": (255, 100, 180), "king": (150, 240, 190),
}  # fmt: skip
_MOST_PICTURES = 16
LEAST_SECONDS, MOST_SECONDS = 0.1, 3600
Written = TypeVar("Written")
Checked = TypeVar("Checked")
AnyField = TypeVar("AnyField", bound="Field[Any, Any]")
Ends = tuple[Position, Position]


class Arguments:
    """The arguments of one feature as they were written, and the means to refuse one at its own line."""

    def __init__(self, values: ValueReader, name: str, given: Mapping[str, Any], attributes: Attributes) -> None:
        self.values, self.name, self.given, self.attributes = values, name, given, attributes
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
    required = False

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


@dataclass_transform(eq_default=False)
class Record:
    """What features and effects have in common.

    It keeps its arguments as written, to be checked when the level loads.
    """

    kind: ClassVar[type[Record]]  # This is the class that authors write, of which there may be subclasses.
    fields: ClassVar[Mapping[str, Field[Any, Any]]] = {}
    positional: ClassVar[int] = 0  # So many of the first fields need no keyword.

    def __init_subclass__(cls, is_kind: bool = False) -> None:
        if is_kind:
            cls.kind = cls
            cls.fields = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
            ways = [Parameter.POSITIONAL_OR_KEYWORD] * cls.positional + [Parameter.KEYWORD_ONLY] * len(cls.fields)
            parameters = zip(cls.fields.items(), ways, strict=False)
            cls.__signature__ = Signature(  # type: ignore[attr-defined]
                [Parameter(name, way, default=field.default) for (name, field), way in parameters]
            )

    def __init__(self, *first: object, **named: object) -> None:
        leading = dict(zip(list(self.fields)[: self.positional], first, strict=False))
        if len(first) > self.positional or leading.keys() & named:
            raise TypeError(f"{type(self).__name__} takes {count(self.positional, 'argument')} without a keyword")
        self.arguments: dict[str, Any] = {
            keyword: value for keyword, value in (leading | named).items() if value is not None
        }
        vars(self).update({key: self.arguments.get(key, field.default) for key, field in self.fields.items()})

    def __repr__(self) -> str:
        return f"{self.kind.__name__}({', '.join(f'{name}={value!r}' for name, value in self.arguments.items())})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, self.kind) and self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash(self.kind)

    def misnamed(self) -> Iterator[tuple[str, str]]:
        """Yield each keyword that it does not take or, if there is none, each that it lacks, with a message."""
        kind, takes = self.kind.__name__, ", ".join(self.fields) or "nothing"
        unknown = [keyword for keyword in self.arguments if keyword not in self.fields]
        for keyword in unknown:
            yield keyword, f"{kind} has no argument {keyword}{did_you_mean(keyword, self.fields)}; it takes {takes}"
        for keyword, field in () if unknown else self.fields.items():
            if field.required and keyword not in self.arguments:
                yield keyword, f"{kind} needs {keyword}: {field.allowed}"


def required(field: AnyField) -> AnyField:
    field.required = True
    return field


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
    def __init__(self, choices: Collection[str], default: str | None = None) -> None:
        self.choices, self.default, self.allowed = choices, default, f"one of {', '.join(choices)}"

    def read(self, value: Any, arguments: Arguments) -> Any:
        if isinstance(value, str) and value.lower() in self.choices:
            return value.lower()
        wrong = f"{brief(value)}{did_you_mean(value, self.choices)}"
        arguments.refuse(f"{self.keyword} must be one of {', '.join(self.choices)}, not {wrong}", self.keyword)
        return None


class Looks(Choice):
    """The name of a drawn picture, or of a PNG file beside the level."""

    affects_play = False

    def __init__(self) -> None:
        super().__init__(LOOK_COLORS)

    def read(self, value: Any, arguments: Arguments) -> Any:
        if not (isinstance(value, str) and value.lower().endswith(".png")):
            return super().read(value, arguments)
        level, pictures = type(arguments.values.level), arguments.attributes.pictures
        if value not in pictures:
            if len(pictures) == _MOST_PICTURES:
                fault = f"is one too many; a level may have {_MOST_PICTURES} pictures"
            elif leaves_its_pack(level, arguments.name, Path(value)):
                fault = "lies outside the pack"
            elif not is_file(path := text_path(level, arguments.name, value)):
                fault = "is not there; it is looked for beside this class"
            else:
                with path.open("rb") as file:
                    data = Png(file.read(MOST_PNG_BYTES + 1))
                if not (fault := png_fault(data)):
                    pictures[value] = data
            if fault:
                arguments.refuse(f"{value} {fault}", self.keyword)
        return value if value in pictures else None


class Words(Field[str, str]):
    def __init__(self, most: int) -> None:
        self.most, self.allowed = most, f"text in quotes, of up to {most} characters"

    def allows(self, value: Any) -> bool:
        return isinstance(value, str) and 0 < len(value) <= self.most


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
        return list(value) if self.depth and not is_letter(value) else value

    def read(self, value: Any, arguments: Arguments) -> Any:
        if not self.depth:
            return self._position(value, arguments)
        places = [
            self._position(place, arguments, index)
            for index, item in self._items(value, arguments)
            for place in arguments.values.each_place(arguments.name, item, self.keyword, index)
        ]
        return tuple(place for place in places if place is not None)

    def _position(self, value: Any, arguments: Arguments, *path: PathStep) -> Position | None:
        if not self.on_nodes:
            return arguments.values.position(arguments.name, value, self.keyword, *path)
        node = arguments.values.node(arguments.name, value, self.keyword, *path)
        return node.position if node else None


class Spot(Place[SpotName, Position | None]):
    on_nodes, depth = False, 0


class Spots(Place[Collection[SpotName] | NodeName, tuple[Position, ...]]):
    on_nodes, depth, allowed = False, 1, "a letter, or a list such as [57, At(20, 5)]"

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

    on_nodes, depth, allowed = True, 2, "a list such as [(12, 13)]"

    def read(self, value: Any, arguments: Arguments) -> Any:
        if not is_letter(value) and (not is_collection(value) or all(map(is_node_name, value))):
            return None  # The feature knows best what to say of this.
        edges: list[Ends] = []
        for index, pair in enumerate(items_of(value)):
            if is_letter(pair):
                arguments.values.each_place(arguments.name, pair, self.keyword, index)
                edges += arguments.values.layout.edges_of(pair)
                continue
            if not is_list(pair) or len(pair) != 2:
                arguments.refuse(
                    f"an edge is a pair of nodes, such as (12, 13), not {brief(pair)}", self.keyword, index
                )
            elif nodes := arguments.values.two_nodes(arguments.name, pair, self.keyword, index):
                edges.append((nodes[0].position, nodes[1].position))
        return tuple(edges)

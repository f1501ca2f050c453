"""What every feature is: a record of typed fields that says what it does, and what can be seen of it.

A feature is one class from the level's source to the screen. As its author wrote it, it only keeps its arguments, so
that loading can report every mistake at once. Loading makes a checked copy, in which each place is a position.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from pacman_nodes.events import Event
from pacman_nodes.features.effects import Cause, Effects
from pacman_nodes.features.fields import Arguments, Place, Record
from pacman_nodes.files.problems import Problem, count
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.functions import LevelFunction
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.source import PathStep, Source
from pacman_nodes.maze.values import ValueReader

if TYPE_CHECKING:
    from typing_extensions import Self

NEVER = 2**30 - 1  # This is the largest number that Python compares by its fast path.
Answer = TypeVar("Answer")


class Play(Protocol):
    """What a feature may read of a running game, and do to it."""

    board: Board
    states: tuple[Any, ...]  # There is one for each of the board's features.
    events: list[Event]  # These are the events of this tick so far.
    tick: int
    clock: int  # It counts the ticks of play in this life.
    ghosts_eaten: int
    open_gates: int  # It has a bit for each gate.

    @property
    def rush(self) -> object: ...

    @property
    def pellets_left(self) -> int: ...

    @property
    def level_score(self) -> int: ...

    @property
    def is_cleared(self) -> bool: ...

    def pacman_spot(self) -> Position | None: ...

    def award(self, points: int) -> None: ...
    def clear_level(self) -> None: ...
    def kill_pacman(self, ghost: str | None) -> None: ...
    def ask(self, function: LevelFunction, check: Callable[[object], Answer], *more: object) -> Answer: ...
    def queue(self, effects: Effects | LevelFunction, cause: Cause, *more: object) -> None: ...


class Sprite(Struct, frozen=True, gc=False):
    """A small picture on the maze. `looks` is a drawn name such as "star", or that of one of the board's pictures."""

    position: Position
    looks: str
    color: Color | None = None
    hint: str = ""  # This names what it does, for a player who sees it for the first time.
    faint: bool = False  # It only marks where something may appear.


class Remark(NamedTuple):
    """A problem or a note. `path` leads to the argument that it is about."""

    message: str
    path: tuple[PathStep, ...] = ()
    tile: Position | None = None

    def placed(self, feature: Feature, source: Source) -> Problem:
        return source.problem(feature.name, f"{feature.name}: {self.message}", *self.path, tile=self.tile)


class Feature(Record):
    """A class attribute of a level is a feature if its value is one of these. Declare its fields in the class."""

    kinds: ClassVar[dict[str, type[Feature]]] = {}
    place_fields: ClassVar[Mapping[str, Place[Any, Any]]] = {}
    rank: ClassVar[int] = 5  # Features act and are listed in this order, from gates at 1 to the goal at 9.
    noun: ClassVar[str]
    plural: ClassVar[str]
    kind: ClassVar[type[Feature]]

    name, index = "", 0  # Loading sets its attribute's name, and its place among the board's features.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(is_kind=Feature in cls.__bases__)
        if Feature in cls.__bases__:
            cls.noun = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()
            cls.plural = f"{cls.noun.removesuffix('s')}s"
            cls.kinds[cls.__name__] = cls
            cls.place_fields = {name: field for name, field in cls.fields.items() if isinstance(field, Place)}

    def but(self, **changes: object) -> Self:
        """Return a copy with other arguments. None takes one away, and so does a list of places that is empty."""
        arguments = self.arguments | changes
        other = type(self)(**{key: None if value == () else value for key, value in arguments.items()})
        other.name, other.index = self.name, self.index
        return other

    def places(self, on_nodes: bool | None = None) -> list[Position]:
        """List the positions that a checked feature names: all, or only its nodes, or only its spots."""
        fields = (field for field in self.place_fields.values() if on_nodes in (None, field.on_nodes))
        return [place for field in fields for place in field.each(getattr(self, field.keyword))]

    def moved(self, change: Callable[[Any], Position]) -> Self:
        """Return a copy of a checked feature with `change` applied to each of its places."""
        given = ((key, field) for key, field in self.place_fields.items() if key in self.arguments)
        return self.but(**{key: field.changed(self.arguments[key], change) for key, field in given})

    def functions(self) -> list[LevelFunction]:
        return [value for key in self.fields if isinstance(value := getattr(self, key), LevelFunction)]

    # Loading and checking.

    def load(self, name: str, values: ValueReader, attributes: Attributes) -> Feature | None:
        """Return the checked feature, or None if it is too wrong to be of use."""
        arguments = Arguments(values, name, self.arguments, attributes)
        for keyword, message in self.misnamed():
            arguments.refuse(message, keyword)
        given = ((key, field) for key, field in self.fields.items() if key in self.arguments)
        checked = type(self)(**{key: field.read(self.arguments[key], arguments) for key, field in given})
        checked.name = name
        return checked.settle(arguments, attributes)

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        """Hold the fields against each other and the earlier features, and return the feature as it plays."""
        return self if arguments.all_right else None

    def problems(self, board: Board) -> Iterator[Remark]:
        """Yield the mistakes that only the finished board shows. Spots out of reach are reported for all features."""
        return iter(())

    def notes(self, board: Board) -> Iterator[Remark]:
        """Yield what is legal, but probably not meant."""
        return iter(())

    def progress(self, state: Any, play: Play, grain: int) -> Hashable:
        """Return what `check` must tell two games apart by. It counts times in steps of `grain` ticks."""
        return state  # type: ignore[no-any-return]

    # Listing. The class methods speak for all features of their kind on a board.

    def facts(self, board: Board) -> Iterator[str]:
        """Yield what `nodes` says of it in words."""
        return (f"{key} {value}" for key, value in self.dump(board).items() if value)

    def dump(self, board: Board) -> dict[str, object]:
        return {key: field.dump(getattr(self, key), board.numbers) for key, field in self.fields.items()}

    @classmethod
    def list_facts(cls, board: Board) -> dict[str, list[str]]:
        return {f"{cls.noun} {feature.name}": list(feature.facts(board)) for feature in board.every(cls)}

    @classmethod
    def dump_all(cls, board: Board) -> dict[str, object]:
        return {cls.plural: [{"name": feature.name, **feature.dump(board)} for feature in board.every(cls)]}

    @classmethod
    def tally(cls, board: Board) -> dict[str, str]:
        """Return a few words on how many there are, under the name that `levels --json` gives the kind."""
        return {cls.plural: count(len(board.every(cls)), cls.noun, cls.plural)} if board.every(cls) else {}

    @classmethod
    def leaderboard_key(cls, board: Board) -> tuple[str, object]:
        """Return a name, and all that affects play. Scores are stored under it, so it must never change."""
        looks = [key for key, field in cls.fields.items() if not field.affects_play]
        dumps = [
            {key: value for key, value in feature.dump(board).items() if key not in looks}
            for feature in board.every(cls)
        ]
        return cls.plural, sorted(({key: value for key, value in dump.items() if value} for dump in dumps), key=repr)

    # Play. A state is immutable, since copies of a game share it, and each hook returns the next one.

    def first_state(self) -> Any:
        return None

    def life_began(self, state: Any, play: Play) -> Any:
        return state

    def touched(self, state: Any, spot: Position, play: Play) -> Any:
        """Act on Pac-Man's being on one of its spots."""
        return state

    def pellet_eaten(self, state: Any, play: Play) -> Any:
        return state

    def listens_to(self) -> type[Event] | None:
        """Return the class of the events that it needs to hear of."""
        return None

    def heard(self, state: Any, event: Event, cause: Cause, play: Play) -> Any:
        """Act on one of those events, at the end of its tick."""
        return state

    def effects_applied(self, state: Any, play: Play) -> Any:
        return state

    def effects(self) -> Effects:
        """Return all the effects that it names as data, so that `check` and the bots can foresee them."""
        return ()

    def alarm(self, state: Any) -> int:
        """Return the clock at which `alarm_rang` is to be called."""
        return NEVER

    def alarm_rang(self, state: Any, play: Play) -> Any:
        return state

    def polls(self) -> bool:
        """Tell whether it needs `poll`. Most ticks must cost next to nothing, so prefer the other hooks."""
        return False

    def poll(self, state: Any, play: Play) -> Any:
        """Look at the game, at the end of every tick of play."""
        return state

    def sprites(self, state: Any) -> Sequence[Sprite]:
        """Return what the window and replays show of it."""
        return ()

    def still_sprites(self) -> Sequence[Sprite]:
        """Return what `nodes` and the design window show of it."""
        return self.sprites(self.first_state())


def written_features(level: type) -> Mapping[str, Feature]:
    """Return a level's features by name, a base class's first. A subclass drops one by setting it to anything else."""
    values = {name: value for base in reversed(level.__mro__) for name, value in vars(base).items()}
    return {name: value for name, value in values.items() if isinstance(value, Feature)}


def feature_names(level: type) -> set[str]:
    """Return the names of a level's features, and of those that it has dropped."""
    return {name for base in level.__mro__ for name, value in vars(base).items() if isinstance(value, Feature)}

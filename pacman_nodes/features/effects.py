"""Effects: records of what is to happen. A level only names them, and `game/script.py` applies them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from pacman_nodes.events import ThingTouched
from pacman_nodes.features.fields import (
    MOST_SECONDS,
    Arguments,
    Field,
    Function,
    Number,
    Record,
    Whole,
    Words,
    required,
)
from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.functions import LevelFunction
from pacman_nodes.maze.geometry import Position, is_position, midway, tidy
from pacman_nodes.maze.nodes import PACMAN, At, SpotName, is_letter
from pacman_nodes.maze.text.layout import Layout
from pacman_nodes.maze.values import is_int, is_list, items_of

ALL_GHOSTS = "ghosts"
_MOST_IN_A_LIST = 64


class Names(NamedTuple):
    """All that the effects of one level may name."""

    of: Mapping[str, Sequence[str]]  # It has the names of each kind: thing, ghost, gate and actor.
    layout: Layout

    def fault(self, value: object, *kinds: str) -> str:
        """Say why a value names nothing of these kinds, or return nothing."""
        known = [name for kind in kinds for name in self.of[kind]]
        if isinstance(value, str) and value in known:
            return ""
        there_are = f"there {'is' if len(known) == 1 else 'are'} {', '.join(known)}" if known else "the level has none"
        return f"{brief(value)} is no {' or '.join(kinds)}{did_you_mean(value, known)}; {there_are}"

    def position(self, name: object) -> Position:
        """Return where a spot lies, or raise `MisuseError`."""
        nodes = self.layout.nodes
        if is_letter(name):
            return self.layout.tile_of(name)
        if is_list(name) and len(name) == 2 and all(map(is_int, name)) and {*name} <= nodes.keys():
            ends = nodes[name[0]], nodes[name[1]]
            if any({first, second} == {*name} for first, second, _ in self.layout.links):
                return tidy(midway(*ends))
        if is_int(name) and name in nodes:
            return nodes[name]
        if isinstance(name, At) and is_position((name.col, name.row)):
            return tidy((name.col, name.row))
        raise MisuseError(f"{brief(name)} is no spot; write a letter, a node's number or At(col, row)")


class Cause(NamedTuple):
    """What set some effects off."""

    name: str  # This is the thing's or the `When`'s.
    who: str = PACMAN  # He is the one who touched.
    position: Position | None = None
    thing: str | None = None  # This is what was touched, and `copy` is which of its copies.
    copy: int = 0


class Cue(Struct, frozen=True, gc=False):
    """Something that an effect did, for the window to show and sound."""

    kind: str
    position: Position
    text: str = ""


class _Name(Field[str, str | None]):
    def __init__(self, *kinds: str) -> None:
        self.kinds, self.allowed = kinds, f"the name of a {' or a '.join(kinds)}, in quotes"


class _Destination(Field[SpotName, Any]):
    allowed = "a letter, a node's number or At(col, row)"


class _Immutable(Field[object, Any]):
    allowed = "a value that cannot change, such as a number, a text or a tuple of those"

    def allows(self, value: Any) -> bool:
        if isinstance(value, tuple | frozenset):
            return all(map(self.allows, value))
        return value is None or isinstance(value, int | float | str | bytes | Enum)


class Effect(Record):
    """The base of them all."""

    kind: ClassVar[type[Effect]]

    def __init_subclass__(cls) -> None:
        cls.positional = sum(isinstance(field, Field) for field in vars(cls).values())
        super().__init_subclass__(is_kind=True)

    def __repr__(self) -> str:
        return self.source(repr)

    def source(self, spelled: Callable[[object], str]) -> str:
        """Return it as an author would write it."""
        first = next(iter(self.fields), None)
        texts = [spelled(value) if key == first else f"{key}={spelled(value)}" for key, value in self.arguments.items()]
        return f"do.{self.kind.__name__}({', '.join(texts)})"

    def checked(self, names: Names, touches: bool) -> Effect:
        """Return it with its spot as a position, or raise `MisuseError`.

        `touches` tells whether a touch sets it off.
        """
        for _, message in self.misnamed():
            raise MisuseError(message)
        arguments = {key: self.arguments[key] for key in self.fields if key in self.arguments}
        for key, value in arguments.items():
            field = self.fields[key]
            if isinstance(field, _Destination):
                arguments[key] = names.position(value)
            elif isinstance(field, _Name):
                if fault := names.fault(value, *field.kinds):
                    raise MisuseError(f"{self.kind.__name__}: {fault}")
            elif not field.allows(value):
                raise MisuseError(f"{self.kind.__name__}: {key} must be {field.allowed}, not {brief(value)}")
        if isinstance(self, Hide) and not self.name and not touches:
            raise MisuseError("nothing is touched here, so Hide needs the name of a thing or a ghost")
        return self.kind(**arguments)


def _seconds() -> Number:
    return Number(0.01, MOST_SECONDS, "seconds")


class Score(Effect):
    """Add points, and show them at the spot."""

    points: Whole = required(Whole(1, 1_000_000))


class Speed(Effect):
    """Change a speed for a while; 0 freezes. Several multiply, but the same one again only restarts its time."""

    percent: Number = required(Number(0, 400, "per cent"))
    seconds: Number = required(_seconds())
    who: _Name = _Name("actor")


class Frighten(Effect):
    """Do what a power pellet does."""

    seconds: Number = _seconds()


class Shield(Effect):
    """Keep Pac-Man from harm, as at the start of a life."""

    seconds: Number = required(_seconds())


class Kill(Effect):
    """Take a life from Pac-Man unless he is shielded, or send a ghost home as if he were eaten."""

    who: _Name = _Name("actor")


class Teleport(Effect):
    """Put somebody on a spot. To arrive there is no touch."""

    to: _Destination = required(_Destination())
    who: _Name = _Name("actor")


class Open(Effect):
    """Open a gate."""

    gate: _Name = required(_Name("gate"))


class Shut(Effect):
    """Shut a gate."""

    gate: _Name = required(_Name("gate"))


class Show(Effect):
    """Bring a ghost, or all copies of a thing, into play."""

    name: _Name = required(_Name("thing", "ghost"))


class Hide(Effect):
    """Take a ghost, or all copies of a thing, out of play. By default it is the copy that was touched."""

    name: _Name = _Name("thing", "ghost")


class Refill(Effect):
    """Put back the plain pellets."""


class Set(Effect):
    """Set `game.memory[key]`."""

    key: Words = required(Words(100))
    value: _Immutable = _Immutable()


class Say(Effect):
    """Show a line on the screen."""

    text: Words = required(Words(100))


class Win(Effect):
    """Clear the level."""


Effects = tuple[Effect, ...]
EFFECTS = (Score, Speed, Frighten, Shield, Kill, Teleport, Open, Shut, Show, Hide, Refill, Set, Say, Win)


def checked_effects(value: object, names: Names, touches: bool) -> Effects:
    """Check an effect, a list of them or None, and raise `MisuseError` at the first mistake."""
    items = items_of(value)
    if len(items) > _MOST_IN_A_LIST:
        raise MisuseError(f"a list may hold {_MOST_IN_A_LIST} effects, not {len(items)}")
    effects = []
    for item in items:
        if item in EFFECTS:
            raise MisuseError(f"an effect needs brackets: write do.{getattr(item, '__name__', '')}(...)")
        if not isinstance(item, Effect) or isinstance(value, set | frozenset):
            raise MisuseError(f"expected an effect such as do.Score(100), or a list of them, not {brief(value)}")
        effects.append(item.checked(names, touches))
    return tuple(effects)


class Reaction(Field[Effect | Sequence[Effect] | Callable[..., object], Effects | LevelFunction]):
    """An effect, a list of them, or a function that returns either or None."""

    default, allowed = (), "an effect such as do.Score(100), a list of them, or a function"

    def __init__(self, *parameters: str) -> None:
        self.function = Function(*parameters)

    def read(self, value: Any, arguments: Arguments) -> Any:
        if callable(value) and value not in EFFECTS:
            self.function.keyword = self.keyword
            return self.function.read(value, arguments)
        touches = self.keyword == "on_touch" or arguments.given.get("event") is ThingTouched
        # Each is checked by itself, so that its mistake is told at its own line.
        parts = [(item, (index,)) for index, item in enumerate(value[:_MOST_IN_A_LIST])] if is_list(value) else []
        for part, path in (*parts, (value, ())):
            try:
                effects = (
                    checked_effects(part, arguments.attributes.names, touches) if path or arguments.all_right else ()
                )
            except MisuseError as error:
                arguments.refuse(str(error), self.keyword, *path)
        return effects if arguments.all_right else None

    def dump(self, value: Any, numbers: Mapping[Position, int]) -> object:
        return "a function" if isinstance(value, LevelFunction) else [repr(effect) for effect in value]

    def written(self, value: Any) -> object:
        return list(value) if is_list(value) else value


def affects_pacman(effect: Effect, toucher: str = PACMAN) -> bool:
    return (effect.arguments.get("who") or toucher) in (PACMAN, "all")

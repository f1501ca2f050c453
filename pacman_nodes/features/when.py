"""`When`: effects that follow an event, or come by the clock."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, get_type_hints

from pacman_nodes import events
from pacman_nodes.features.effects import Cause, Effects, Hide, Names, Reaction
from pacman_nodes.features.feature import NEVER, Feature, Play, Remark
from pacman_nodes.features.fields import Arguments, Field, Seconds, Whole, required
from pacman_nodes.features.thing import Thing, teleport_problems, thing_named
from pacman_nodes.files.problems import LevelError, brief, did_you_mean
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.modes import Mode
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.rules.schema import ticks

MOST_WHENS = 200
_MOST_WAITING = 1000  # No more firings of one `When` may wait for their time.
_NAMED_KINDS = {
    "thing": ("thing",),
    "ghost": ("ghost",),
    "gate": ("gate",),
    "by": ("actor",),
    "cause": ("thing", "when"),
}


class EventClass(Field[type[events.Event], type[events.Event] | None]):
    allowed = "a class of event without brackets, such as events.GhostEaten"
    choices = tuple(getattr(events, name) for name in events.__all__ if name != "Event")

    def allows(self, value: Any) -> bool:
        return isinstance(value, type) and value in self.choices

    def dump(self, value: Any, numbers: Mapping[Position, int]) -> object:
        return value and value.__name__


class WhenState(NamedTuple):
    heard: int = 0  # It counts the events that matched, on this level.
    waiting: tuple[tuple[int, events.Event | None, Cause], ...] = ()  # Each has the clock at which it is due.


class When(Feature):
    """It fires on each event of a class whose fields are as given. Without one, it counts from the start of a life."""

    event: EventClass = EventClass()
    then: Reaction = required(Reaction("game", "event"))
    after: Seconds = Seconds()
    every: Seconds = Seconds()
    nth: Whole = Whole(1, 10**6)

    positional, rank = 1, 6

    def __init__(self, *first: object, **named: object) -> None:
        super().__init__(*first, **named)
        self.wanted = {key: value for key, value in named.items() if key not in self.fields}  # None counts here.
        self.arguments |= self.wanted

    def misnamed(self) -> Iterator[tuple[str, str]]:
        known = [*self.fields, *getattr(self.event, "__struct_fields__", ())]
        unknown = [key for key in self.wanted if key not in known]
        for key in unknown:
            yield key, f"this When has no argument {key}{did_you_mean(key, known)}; it takes {', '.join(known)}"
        if not unknown and "then" not in self.arguments:
            yield "then", f"When needs then: {Reaction.allowed}"

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        given = arguments.given
        if "event" in given and self.every:
            arguments.refuse("every counts from the start of a life, and takes no event; use after", "every")
        if "event" not in given and (self.nth or given.keys().isdisjoint(("after", "every"))):
            arguments.refuse("give it an event, such as events.GhostEaten, or else after or every", "nth")
        if sum(isinstance(feature, When) for feature in attributes.features) == MOST_WHENS:
            arguments.refuse(f"a level may have {MOST_WHENS} Whens, and this is one more")
        for key in given.keys() - self.fields.keys() if arguments.all_right else ():
            try:
                self.wanted[key] = self._wanted_value(key, given[key], attributes.names)
            except MisuseError as error:
                arguments.refuse(str(error), key)
        self.wanted = dict(sorted(self.wanted.items()))
        self.place = arguments.values.source.problem(self.name, "")
        return self if arguments.all_right else None

    def _wanted_value(self, key: str, value: object, names: Names) -> object:
        if key == "position":
            return names.position(value)
        if key in _NAMED_KINDS:
            if value is not None and (fault := names.fault(value, *_NAMED_KINDS[key])):
                raise MisuseError(fault)
        elif not isinstance(value, kind := get_type_hints(self.event)[key]):
            example = {Mode: "Mode.ATTACK", bool: "True or False", int: "a whole number"}.get(kind, "text in quotes")
            raise MisuseError(f"{key} must be {'like ' if kind is Mode else ''}{example}, not {brief(value)}")
        return value

    def problems(self, board: Board) -> Iterator[Remark]:
        return teleport_problems(self, "then", board, self.toucher(board))

    def toucher(self, board: Board) -> str:
        """Return whom its effects befall if they name nobody. It is "all" where that may be anybody."""
        if self.event is not events.ThingTouched:
            return PACMAN
        thing = thing_named(board, str(self.wanted.get("thing")))
        return str(self.wanted.get("by") or (thing and thing.touched_by) or "all")

    def facts(self, board: Board) -> Iterator[str]:
        if self.event:
            yield f"on {f'number {self.nth} of' if self.nth else 'each'} {self.event.__name__}"
        yield from (f"with {key} {value}" for key, value in self.wanted.items())
        yield from (f"{key} {getattr(self, key):g} s" for key in ("after", "every") if getattr(self, key))
        yield from ["calls a function"] if self.functions() else map(repr, self.effects())

    def dump(self, board: Board) -> dict[str, object]:
        wanted = {key: value.name if isinstance(value, Mode) else value for key, value in self.wanted.items()}
        return super().dump(board) | {"fields": wanted}

    def effects(self) -> Effects:
        return self.then if isinstance(self.then, tuple) else ()

    def first_state(self) -> WhenState:
        return WhenState()

    def progress(self, state: WhenState, play: Play, grain: int) -> Hashable:
        return min(state.heard, self.nth or 0), tuple((due - play.clock) // grain for due, _, _ in state.waiting)

    def life_began(self, state: WhenState, play: Play) -> WhenState:
        first = () if self.event else ((ticks(self.after or self.every or 0), None, Cause(self.name)),)
        return WhenState(state.heard, first)

    def listens_to(self) -> type[events.Event] | None:
        return self.event

    def heard(self, state: WhenState, event: events.Event, cause: Cause, play: Play) -> WhenState:
        if any(getattr(event, key) != value for key, value in self.wanted.items()):
            return state
        heard, waiting, cause = state.heard + 1, state.waiting, cause._replace(name=self.name)
        if self.nth in (None, heard):
            if not self.after:
                play.queue(self.then, cause, event)
            elif len(waiting) < _MOST_WAITING:
                waiting += ((play.clock + ticks(self.after), event, cause),)
            else:
                raise self.endless(play.tick)
        return WhenState(heard, waiting)

    def alarm(self, state: WhenState) -> int:
        return state.waiting[0][0] if state.waiting else NEVER

    def alarm_rang(self, state: WhenState, play: Play) -> WhenState:
        waiting = tuple(firing for firing in state.waiting if firing[0] > play.clock)
        for _, event, cause in state.waiting[: len(state.waiting) - len(waiting)]:
            play.queue(self.then, cause, event)
        again = ((play.clock + ticks(self.every), None, Cause(self.name)),) if self.every else ()
        return WhenState(state.heard, waiting + again)

    def endless(self, tick: int) -> LevelError:
        cause = "its effects set it off again, without end; narrow it with nth= or a field of its event"
        return LevelError([replace(self.place, message=f"{self.name}: {cause} (tick {tick})")])


def hiders_of(thing: Thing, board: Board) -> list[Feature]:
    """List the features that have an effect which may hide a copy of this thing."""

    def is_touched_for(feature: Feature) -> bool:
        return feature is thing or (isinstance(feature, When) and feature.wanted.get("thing") in (None, thing.name))

    return [
        feature
        for feature in board.every(Feature)
        for effect in feature.effects()
        if isinstance(effect, Hide) and (effect.name == thing.name or (not effect.name and is_touched_for(feature)))
    ]

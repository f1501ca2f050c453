"""The features as a level's author writes them.

A record only keeps its arguments. They are checked when the level loads, so that every mistake, a misspelt keyword
included, is reported at its own line and all at once.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NoReturn

from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.maze.nodes import At

NodeName = int | At
SpotName = NodeName | Sequence[NodeName]


class Feature:
    """A class attribute of any name is a feature if its value is one of these."""

    def __init__(self, known: Mapping[str, object], unknown: Mapping[str, object]) -> None:
        self._keywords = tuple(known)
        self._arguments = {name: value for name, value in known.items() if value is not None} | dict(unknown)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._arguments.items())})"


class Gate(Feature):
    """Edges that open and shut. Give one of `keys`, `switches`, `cycle`, `pellets_left` and `open_when` to work it."""

    def __init__(
        self,
        edges: Collection[Sequence[NodeName]] | None = None,
        *,
        open: bool = False,
        stops: Collection[str] | None = None,
        keys: Collection[SpotName] | None = None,
        switches: Collection[SpotName] | None = None,
        seconds: float | None = None,
        cycle: Sequence[float] | None = None,
        pellets_left: int | None = None,
        open_when: Callable[[Any], object] | None = None,
        **unknown: NoReturn,
    ) -> None:
        known = {
            "edges": edges,
            "open": open,
            "stops": stops,
            "keys": keys,
            "switches": switches,
            "seconds": seconds,
            "cycle": cycle,
            "pellets_left": pellets_left,
            "open_when": open_when,
        }
        super().__init__(known, unknown)


class Ghost(Feature):
    """A ghost who has the attribute's name. He is like Blinky, unless that is the name of another classic ghost."""

    def __init__(
        self,
        *,
        like: str | None = None,
        color: str | Sequence[int] | None = None,
        start: NodeName | None = None,
        speed: float = 100,
        patrol: Sequence[NodeName] | None = None,
        wakes_within: float | None = None,
        aim: Callable[[Any, Any], Position] | None = None,
        steer: Callable[[Any, Any], Direction] | None = None,
        nimble: bool | None = None,
        **unknown: NoReturn,
    ) -> None:
        known = {
            "like": like,
            "color": color,
            "start": start,
            "speed": speed,
            "patrol": patrol,
            "wakes_within": wakes_within,
            "aim": aim,
            "steer": steer,
            "nimble": nimble,
        }
        super().__init__(known, unknown)


class Goal(Feature):
    """What clears the level. All that is given must hold; with nothing but times, it is to eat every pellet."""

    def __init__(
        self,
        *,
        pellets: bool | None = None,
        exit: SpotName | None = None,
        score: int | None = None,
        ghosts: int | None = None,
        survive: float | None = None,
        within: float | None = None,
        par: float | None = None,
        **unknown: NoReturn,
    ) -> None:
        known = {
            "pellets": pellets,
            "exit": exit,
            "score": score,
            "ghosts": ghosts,
            "survive": survive,
            "within": within,
            "par": par,
        }
        super().__init__(known, unknown)


class Rules(Feature):
    """The keys of a rule file. They lie over the difficulty, and under the player's own rules."""

    def __init__(self, **sections: object) -> None:
        super().__init__({}, sections)


def features_of(level: type) -> Mapping[str, Feature]:
    """By name, those of a base class first. One that a subclass has set to anything else is left out."""
    values = {name: value for base in reversed(level.__mro__) for name, value in vars(base).items()}
    return {name: value for name, value in values.items() if isinstance(value, Feature)}


def feature_names(level: type) -> set[str]:
    """The names of the features, and of those that the class has dropped."""
    return {name for base in level.__mro__ for name, value in vars(base).items() if isinstance(value, Feature)}

"""Checking the arguments of one feature, and placing each mistake at its argument."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from inspect import signature
from typing import Any

from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.maze.features.functions import LevelFunction, Origin
from pacman_nodes.maze.features.records import Feature
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.level.source import PathStep, module_file, owner_of
from pacman_nodes.maze.level.values import ValueReader, is_collection, is_int, is_number
from pacman_nodes.maze.nodes import At

LEAST_SECONDS, MOST_SECONDS = 0.1, 3600


class ArgumentReader:
    """Each method gives None, or nothing, for an argument that is left out or wrong."""

    def __init__(self, values: ValueReader, name: str, feature: Feature) -> None:
        self.values = values
        self.name = name
        self.given: dict[str, Any] = feature._arguments
        self._problems_before = len(values.problems)
        for keyword in self.given:
            if keyword not in feature._keywords:
                kind, known = type(feature).__name__, feature._keywords
                message = f"{kind} has no argument {keyword}{did_you_mean(keyword, known)}; it takes {', '.join(known)}"
                values.refuse(name, message, keyword)

    @property
    def all_right(self) -> bool:
        return len(self.values.problems) == self._problems_before

    def refuse(self, keyword: str, message: str, *path: PathStep) -> None:
        self.values.refuse(self.name, message, keyword, *path)

    def refuse_value(self, keyword: str, allowed: str) -> None:
        self.refuse(keyword, f"{keyword} must be {allowed}, not {brief(self.given[keyword])}")

    def refuse_all_but_one(self, keywords: Iterable[str], reason: str) -> None:
        given = [keyword for keyword in keywords if keyword in self.given]
        for keyword in given[1:]:
            self.refuse(keyword, f"{given[0]} and {keyword} are both given, but {reason}; keep one")

    def flag(self, keyword: str) -> bool | None:
        value = self.given.get(keyword)
        if value is None or isinstance(value, bool):
            return value
        self.refuse_value(keyword, "True or False")
        return None

    def whole_number(self, keyword: str, least: int, most: int) -> int | None:
        value = self.given.get(keyword)
        if value is None or (is_int(value) and least <= value <= most):
            return value
        self.refuse_value(keyword, f"a whole number from {least} to {most}")
        return None

    def number(self, keyword: str, least: float, most: float, unit: str) -> float | None:
        value = self.given.get(keyword)
        if value is None or (is_number(value) and least <= value <= most):
            return value
        self.refuse_value(keyword, f"from {least:g} to {most:g} {unit}")
        return None

    def seconds(self, keyword: str) -> float | None:
        return self.number(keyword, LEAST_SECONDS, MOST_SECONDS, "seconds")

    def items(self, keyword: str, example: str) -> Iterator[tuple[int, Any]]:
        """The items of a list, with their indexes. A single node or name needs no brackets."""
        value = self.given.get(keyword)
        if isinstance(value, str | At) or is_int(value):
            yield 0, value
        elif (is_collection(value) or isinstance(value, range)) and value:
            yield from enumerate(sorted(value, key=repr) if isinstance(value, set | frozenset) else value)
        elif value is not None:
            self.refuse_value(keyword, f"a list such as {example}")

    def spots(self, keyword: str) -> tuple[Position, ...]:
        items = self.items(keyword, "[57, At(20, 5)]")
        spots = [self.values.position(self.name, item, keyword, index) for index, item in items]
        return tuple(dict.fromkeys(spot for spot in spots if spot is not None))

    def function(self, keyword: str, *parameters: str) -> LevelFunction | None:
        function = self.given.get(keyword)
        if function is None:
            return None
        if not _takes(function, parameters):
            self.refuse_value(keyword, f"a function of ({', '.join(parameters)})")
            return None
        owner = owner_of(type(self.values.level), self.name)
        file = module_file(owner)
        origin = Origin(str(file) if file else None, owner.__module__, owner.__qualname__, self.name, keyword)
        return LevelFunction(function, origin, self.values.source.problem(self.name, "", keyword))


def _takes(function: object, parameters: tuple[str, ...]) -> bool:
    if not callable(function):
        return False
    try:
        signature(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:
        pass  # some built-in functions do not tell what they take
    return True

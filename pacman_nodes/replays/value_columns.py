"""Columns of plain values: numbers, flags, words and enum members."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from itertools import accumulate
from math import floor, hypot
from operator import attrgetter, sub
from typing import Any, Protocol

import msgspec

from pacman_nodes.files.problems import brief
from pacman_nodes.maze.geometry import TILE
from pacman_nodes.replays.damage import require

_LARGEST = 2**53
_LONGEST_TEXT = 10_000


def storable(text: str, most: int = _LONGEST_TEXT) -> str:
    """A title may come from a file name that is not valid Unicode."""
    return text[:most].encode(errors="replace").decode()


class Codec(Protocol):
    def encode(self, values: Sequence[Any]) -> Any: ...

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        """Raises `DamageError` or `msgspec.ValidationError` unless the column holds `count` values of the type."""


def is_constant(values: Sequence[Any]) -> bool:
    """Most columns are, and are then done with at once."""
    return bool(values) and values[0] == values[-1] and values.count(values[0]) == len(values)


def _whole_numbers(column: Any, count: int) -> list[int]:
    numbers = msgspec.convert(column, list[int])
    require(len(numbers) == count, f"{len(numbers)} values stand where {count} should")
    return numbers


def read_indexes(column: Any, count: int, size: int) -> list[int]:
    numbers = _whole_numbers(column, count)
    require(not numbers or 0 <= min(numbers) <= max(numbers) < size, "a number is out of range")
    return numbers


class Integers:
    """Each as its difference from the one before."""

    def encode(self, values: Sequence[int]) -> Any:
        if is_constant(values):
            return [values[0]] + [0] * (len(values) - 1)
        return list(map(sub, values, [0, *values]))

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        values = list(accumulate(_whole_numbers(column, count)))
        require(not values or -_LARGEST <= min(values) <= max(values) <= _LARGEST, "a number is out of range")
        return values


class Fractions:
    """In 1/6400, the game's own unit, so that positions are exact."""

    def encode(self, values: Sequence[float]) -> Any:
        most = _LARGEST // TILE  # a level's own function may aim anywhere
        if hypot(*values) > most:  # which is quicker to find than the largest
            values = [max(-most, min(most, value)) for value in values]
        scale = float(TILE)
        return Integers().encode([floor(value * scale + 0.5) for value in values])

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return [units / TILE if units % TILE else units // TILE for units in Integers().decode(column, count)]


class Booleans:
    def encode(self, values: Sequence[bool]) -> Any:
        return list(bytes(values))

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return list(map(bool, read_indexes(column, count, 2)))


class Words:
    """Each different one once, and then an index for each value."""

    def __init__(self, allowed: Sequence[str] | None = None) -> None:
        self.allowed = allowed

    def encode(self, values: Sequence[str]) -> Any:
        if is_constant(values):
            return [storable(values[0])], [0] * len(values)
        indexes = {word: index for index, word in enumerate(dict.fromkeys(values))}
        return list(map(storable, indexes)), list(map(indexes.__getitem__, values))

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        words, indexes = msgspec.convert(column, tuple[list[str], Any])
        for word in words:
            require(len(word) <= _LONGEST_TEXT, "a text is too long")
            require(self.allowed is None or word in self.allowed, f"{brief(word)} is not known")
        return list(map(words.__getitem__, read_indexes(indexes, count, len(words))))


class Members:
    def __init__(self, kind: type[Enum]) -> None:
        self.members = dict(kind.__members__)
        self.names = Words(list(self.members))

    def encode(self, values: Sequence[Enum]) -> Any:
        if is_constant(values):
            return self.names.encode([values[0].name] * len(values))
        return self.names.encode(list(map(attrgetter("_name_"), values)))  # `name` is a slow property

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return list(map(self.members.__getitem__, self.names.decode(column, count)))

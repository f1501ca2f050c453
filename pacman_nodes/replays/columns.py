"""Turning a list of records into columns of plain values, and back.

From tick to tick most fields stand still or change by the same amount, so columns of differences compress far better
than records do. A codec is made from a type's annotations. Fields and enum members are stored by name.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from itertools import accumulate, pairwise, zip_longest
from operator import attrgetter, sub
from types import NoneType, UnionType
from typing import Any, Literal, Protocol, Union, get_args, get_origin, get_type_hints

import msgspec

from pacman_nodes.files.problems import brief
from pacman_nodes.game import events
from pacman_nodes.game.snapshot import changed_pellets
from pacman_nodes.maze.geometry import MOST_TILES, TILE
from pacman_nodes.maze.graph import Edge

_LARGEST = 2**53
_MOST_ITEMS = 2**24
_LONGEST_TEXT = 10_000
_ABSENT = object()


class DamageError(ValueError):
    """What is wrong inside a replay, in words that follow "it is damaged: "."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise DamageError(fault)


def storable(text: str, most: int = _LONGEST_TEXT) -> str:
    """A title may come from a file name that is not valid Unicode."""
    return text[:most].encode(errors="replace").decode()


class Codec(Protocol):
    def encode(self, values: Sequence[Any]) -> Any: ...

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        """Raises `DamageError` or `msgspec.ValidationError` unless the column holds `count` values of the type."""


@cache
def codec_for(kind: Any) -> Codec:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (present,) = set(arguments) - {NoneType}
        return _Optional(codec_for(present))
    if origin is tuple:
        return _Lists(codec_for(arguments[0])) if arguments[-1] is ... else _Tuples(list(map(codec_for, arguments)))
    if origin is Mapping:
        return _Mappings(_Lists(_Tuples(list(map(codec_for, arguments)))))
    if origin is Literal:
        return _Words(arguments)
    if issubclass(kind, Enum):
        return _Members(kind)
    if kind is Edge:
        return _Shared(_Records(Edge))
    return _SIMPLE[kind]() if kind in _SIMPLE else _Records(kind)


def _whole_numbers(column: Any, count: int) -> list[int]:
    numbers = msgspec.convert(column, list[int])
    require(len(numbers) == count, f"{len(numbers)} values stand where {count} should")
    return numbers


def _indexes(column: Any, count: int, size: int) -> list[int]:
    numbers = _whole_numbers(column, count)
    require(not numbers or 0 <= min(numbers) <= max(numbers) < size, "a number is out of range")
    return numbers


def _pair(column: Any) -> tuple[Any, Any]:
    return msgspec.convert(column, tuple[Any, Any])


class _Integers:
    """Each as its difference from the one before."""

    def encode(self, values: Sequence[int]) -> Any:
        return list(map(sub, values, [0, *values]))

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        values = list(accumulate(_whole_numbers(column, count)))
        require(not values or -_LARGEST <= min(values) <= max(values) <= _LARGEST, "a number is out of range")
        return values


class _Fractions:
    """In 1/6400, the game's own unit, so that positions are exact."""

    def encode(self, values: Sequence[float]) -> Any:
        most = _LARGEST // TILE  # a level's own function may aim anywhere
        if values and (min(values) < -most or max(values) > most):
            values = [max(-most, min(most, value)) for value in values]
        return _Integers().encode([round(value * TILE) for value in values])

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return [units / TILE if units % TILE else units // TILE for units in _Integers().decode(column, count)]


class _Booleans:
    def encode(self, values: Sequence[bool]) -> Any:
        return list(bytes(values))

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return list(map(bool, _indexes(column, count, 2)))


class _Words:
    """Each different one once, and then an index for each value."""

    def __init__(self, allowed: Sequence[str] | None = None) -> None:
        self.allowed = allowed

    def encode(self, values: Sequence[str]) -> Any:
        indexes = {word: index for index, word in enumerate(dict.fromkeys(values))}
        return list(map(storable, indexes)), list(map(indexes.__getitem__, values))

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        words, indexes = msgspec.convert(column, tuple[list[str], Any])
        for word in words:
            require(len(word) <= _LONGEST_TEXT, "a text is too long")
            require(self.allowed is None or word in self.allowed, f"{brief(word)} is not known")
        return list(map(words.__getitem__, _indexes(indexes, count, len(words))))


class _Members:
    def __init__(self, kind: type[Enum]) -> None:
        self.members = dict(kind.__members__)
        self.names = _Words(list(self.members))

    def encode(self, values: Sequence[Enum]) -> Any:
        return self.names.encode(list(map(attrgetter("_name_"), values)))  # `name` is a slow property

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return list(map(self.members.__getitem__, self.names.decode(column, count)))


class _Pellets:
    """The first flags whole, and then the indexes of those that change. All are of one board."""

    def __init__(self) -> None:
        self.changes = _Lists(_Integers())

    def encode(self, values: Sequence[bytes]) -> Any:
        pairs = pairwise([values[0], *values])
        return values[0], self.changes.encode(
            [() if old == new else (*changed_pellets(old, new),) for old, new in pairs]
        )

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        flags, changes = msgspec.convert(column, tuple[bytes, Any])
        require(len(flags) <= MOST_TILES**2 and set(flags) <= {0, 1}, "they are not a flag for each pellet")
        values = []
        for indexes in self.changes.decode(changes, count):
            if indexes:
                changed = bytearray(flags)
                for index in _indexes(indexes, len(indexes), len(flags)):
                    changed[index] ^= 1
                flags = bytes(changed)
            values.append(flags)
        return values


class _Optional:
    def __init__(self, present: Codec) -> None:
        self.present = present

    def encode(self, values: Sequence[Any]) -> Any:
        if not (present := [value for value in values if value is not None]):
            return None
        return _Booleans().encode([value is not None for value in values]), self.present.encode(present)

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        if column is None:
            return [None] * count
        flags, values = _pair(column)
        flags = _indexes(flags, count, 2)
        present = iter(self.present.decode(values, sum(flags)))
        return [next(present) if flag else None for flag in flags]


class _Tuples:
    """Of a fixed length, with a column for each place."""

    def __init__(self, places: Sequence[Codec]) -> None:
        self.places = places

    def encode(self, values: Sequence[Any]) -> Any:
        return [codec.encode([value[place] for value in values]) for place, codec in enumerate(self.places)]

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        columns = msgspec.convert(column, list[Any])
        require(len(columns) == len(self.places), f"{len(columns)} values stand where {len(self.places)} should")
        return list(
            zip(*[codec.decode(each, count) for codec, each in zip(self.places, columns, strict=True)], strict=True)
        )


class _Lists:
    """Their lengths, then all first items, all second items and so on, which keeps each ghost's values together."""

    def __init__(self, items: Codec) -> None:
        self.items = items

    def encode(self, values: Sequence[Sequence[Any]]) -> Any:
        if not any(values):
            return None
        items = [item for place in zip_longest(*values, fillvalue=_ABSENT) for item in place if item is not _ABSENT]
        return list(map(len, values)), self.items.encode(items)

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        if column is None:
            return [()] * count
        lengths, stored_items = _pair(column)
        lengths = _indexes(lengths, count, _MOST_ITEMS)
        require(sum(lengths) <= _MOST_ITEMS, "there are too many")
        items = iter(self.items.decode(stored_items, sum(lengths)))
        lists: list[list[Any]] = [[] for _ in lengths]
        unfilled = list(zip(lists, lengths, strict=True))
        while unfilled := [(found, length) for found, length in unfilled if len(found) < length]:
            for found, _ in unfilled:
                found.append(next(items))
        return list(map(tuple, lists))


class _Mappings:
    def __init__(self, pairs: Codec) -> None:
        self.pairs = pairs

    def encode(self, values: Sequence[Mapping[Any, Any]]) -> Any:
        return self.pairs.encode([list(mapping.items()) for mapping in values])

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return list(map(dict, self.pairs.decode(column, count)))


class _Records:
    """A column for each field, by its name. A field that an older file lacks has its default."""

    def __init__(self, kind: type) -> None:
        self.kind = kind
        self.codecs = {name: codec_for(hint) for name, hint in get_type_hints(kind).items()}
        fields: Sequence[Any] = (
            dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else msgspec.structs.fields(kind)
        )
        self.takes_positions = getattr(kind, "__match_args__", ()) == tuple(self.codecs)
        no_default = (dataclasses.MISSING, msgspec.NODEFAULT)
        self.required = [field.name for field in fields if field.default in no_default]

    def encode(self, values: Sequence[Any]) -> Any:
        return {name: codec.encode(list(map(attrgetter(name), values))) for name, codec in self.codecs.items()}

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        stored = msgspec.convert(column, dict[str, Any])
        for name in self.required:
            require(name in stored, f"{name} is missing")
        columns = {name: self._decode_field(name, stored[name], count) for name in self.codecs if name in stored}
        if not columns:
            return [self.kind()] * count
        if self.takes_positions and len(columns) == len(self.codecs):  # several times as fast
            return list(map(self.kind, *columns.values()))
        return [self.kind(**dict(zip(columns, row, strict=True))) for row in zip(*columns.values(), strict=True)]

    def _decode_field(self, name: str, column: Any, count: int) -> Sequence[Any]:
        try:
            return self.codecs[name].decode(column, count)
        except (DamageError, msgspec.ValidationError) as fault:
            raise DamageError(f"{name}: {fault}") from None


class _Shared:
    """Records that are told apart by identity: each once, and then an index for each value."""

    def __init__(self, records: Codec) -> None:
        self.records = records

    def encode(self, values: Sequence[Any]) -> Any:
        indexes = {value: index for index, value in enumerate(dict.fromkeys(values))}
        return self.records.encode(list(indexes)), _Integers().encode([indexes[value] for value in values])

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        stored_records, stored_indexes = _pair(column)
        indexes = _indexes(_Integers().decode(stored_indexes, count), count, count)
        records = self.records.decode(stored_records, max(indexes, default=-1) + 1)
        return [records[index] for index in indexes]


class _Events:
    """The name of each one's class, and then the columns of each class."""

    def __init__(self) -> None:
        self.classes = {name: _Records(getattr(events, name)) for name in events.__all__ if name != "Event"}
        self.names = _Words(list(self.classes))

    def encode(self, values: Sequence[events.Event]) -> Any:
        by_class: dict[str, list[events.Event]] = {}
        for event in values:
            by_class.setdefault(type(event).__name__, []).append(event)
        names = self.names.encode([type(event).__name__ for event in values])
        return names, {name: self.classes[name].encode(found) for name, found in by_class.items()}

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        stored_names, by_class = msgspec.convert(column, tuple[Any, dict[str, Any]])
        names = self.names.decode(stored_names, count)
        found = {name: iter(self.classes[name].decode(by_class.get(name), names.count(name))) for name in set(names)}
        return [next(found[name]) for name in names]


_SIMPLE: dict[type, type[Codec]] = {
    int: _Integers,
    float: _Fractions,
    bool: _Booleans,
    str: _Words,
    bytes: _Pellets,
    events.Event: _Events,
}

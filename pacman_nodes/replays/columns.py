"""Turning a list of records into columns of plain values, and back.

From tick to tick most fields stand still or change by the same amount, so columns of differences compress far better
than records do. A codec is made from a type's annotations. Fields and enum members are stored by name.
"""

from __future__ import annotations

import dataclasses
import zlib
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from itertools import accumulate, chain, compress, pairwise, zip_longest
from math import floor, hypot
from operator import attrgetter, itemgetter, sub
from types import NoneType, UnionType
from typing import Any, Literal, Protocol, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec.structs import astuple

from pacman_nodes import events
from pacman_nodes.features.feature import Sprite
from pacman_nodes.files.png import Png, png_fault
from pacman_nodes.files.problems import brief
from pacman_nodes.game.snapshot import Sprites, changed_pellets
from pacman_nodes.maze.geometry import MOST_TILES, TILE
from pacman_nodes.maze.graph import Edge

_LARGEST = 2**53
_LONGEST_TEXT = 10_000
_MOST_ITEMS = 2**24
_ABSENT = object()
_SIZE_BYTES = 4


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
        """It raises `DamageError` or `msgspec.ValidationError` unless the column holds `count` values of the type."""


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
        return Words(arguments)
    if kind is Sprites:
        return _Repeats(_Lists(_Records(Sprite)))
    if kind is Png:
        return _Pictures()
    if issubclass(kind, Enum):
        return Members(kind)
    if kind is Edge:
        return _Shared(_Records(Edge))
    return _SIMPLE[kind]() if kind in _SIMPLE else _Records(kind)


def _pair(column: Any) -> tuple[Any, Any]:
    return msgspec.convert(column, tuple[Any, Any])


class _Pellets:
    """The first flags whole, and then the indexes of those that change. All are of one board."""

    def __init__(self) -> None:
        self.changes = _Lists(Integers())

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
                for index in read_indexes(indexes, len(indexes), len(flags)):
                    changed[index] ^= 1
                flags = bytes(changed)
            values.append(flags)
        return values


class _Optional:
    def __init__(self, present: Codec) -> None:
        self.present = present

    def encode(self, values: Sequence[Any]) -> Any:
        flags = [0 if value is None else 1 for value in values]
        return (flags, self.present.encode(list(compress(values, flags)))) if any(flags) else None

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        if column is None:
            return [None] * count
        flags, values = _pair(column)
        flags = read_indexes(flags, count, 2)
        if all(flags):
            return self.present.decode(values, count)
        present = iter(self.present.decode(values, sum(flags)))
        return [next(present) if flag else None for flag in flags]


class _Tuples:
    """Of a fixed length, with a column for each place."""

    def __init__(self, places: Sequence[Codec]) -> None:
        self.places = places

    def encode(self, values: Sequence[Any]) -> Any:
        return [codec.encode(list(map(itemgetter(place), values))) for place, codec in enumerate(self.places)]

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
        lengths = list(map(len, values))
        items = list(chain.from_iterable(zip_longest(*values, fillvalue=_ABSENT)))
        if not is_constant(lengths):
            items = [item for item in items if item is not _ABSENT]
        return lengths, self.items.encode(items)

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        if column is None:
            return [()] * count
        lengths, stored_items = _pair(column)
        lengths = read_indexes(lengths, count, _MOST_ITEMS)
        require(sum(lengths) <= _MOST_ITEMS, "there are too many")
        found_items = self.items.decode(stored_items, sum(lengths))
        if is_constant(lengths):
            return [tuple(found_items[index::count]) for index in range(count)]
        items = iter(found_items)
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
        columns: Mapping[str, Sequence[Any]]
        if values and issubclass(self.kind, msgspec.Struct):  # several times as fast
            columns = dict(zip(self.kind.__struct_fields__, zip(*map(astuple, values), strict=True), strict=True))
        else:
            columns = {name: list(map(attrgetter(name), values)) for name in self.codecs}
        return {name: codec.encode(columns[name]) for name, codec in self.codecs.items()}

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
        return self.records.encode(list(indexes)), Integers().encode([indexes[value] for value in values])

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        stored_records, stored_indexes = _pair(column)
        indexes = read_indexes(Integers().decode(stored_indexes, count), count, count)
        records = self.records.decode(stored_records, max(indexes, default=-1) + 1)
        return [records[index] for index in indexes]


class _Repeats:
    """Values that seldom change: a flag for each that differs from the one before, and then only those."""

    def __init__(self, values: Codec) -> None:
        self.changes = _Optional(values)

    def encode(self, values: Sequence[Any]) -> Any:
        return self.changes.encode([None if new == old else new for old, new in pairwise([(), *values])])

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        return list(
            accumulate(self.changes.decode(column, count), lambda old, new: old if new is None else new, initial=())
        )[1:]


class _Pictures:
    def encode(self, values: Sequence[Png]) -> Any:
        return values

    def decode(self, column: Any, count: int) -> Sequence[Any]:
        pictures = msgspec.convert(column, list[bytes])
        require(len(pictures) == count and not any(map(png_fault, pictures)), "a picture is not sound")
        return pictures


class _Events:
    """The name of each one's class, and then the columns of each class."""

    def __init__(self) -> None:
        self.classes = {name: _Records(getattr(events, name)) for name in events.__all__ if name != "Event"}
        self.names = Words(list(self.classes))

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
    int: Integers,
    float: Fractions,
    bool: Booleans,
    str: Words,
    bytes: _Pellets,
    events.Event: _Events,
}


def deflate(plain: bytes) -> bytes:
    return len(plain).to_bytes(_SIZE_BYTES, "big") + zlib.compress(plain)


def unpacked_size(data: bytes) -> int:
    return int.from_bytes(data[:_SIZE_BYTES], "big")


def inflate(data: bytes, most_bytes: int) -> bytes:
    size, inflater = unpacked_size(data), zlib.decompressobj()
    require(size <= most_bytes, f"a part would unpack to {size} bytes, and the most is {most_bytes}")
    try:
        plain = inflater.decompress(data[_SIZE_BYTES:], size + 1)
    except zlib.error:
        raise DamageError("a part does not unpack") from None
    require(len(plain) == size and inflater.eof, "a part does not unpack to the size that it states")
    return plain


def pack(kind: type, records: Sequence[Any]) -> bytes:
    return deflate(msgspec.msgpack.encode(codec_for(kind).encode(records)))


def unpack(kind: type, data: bytes, count: int, most_bytes: int) -> Sequence[Any]:
    plain = inflate(data, most_bytes)
    try:
        columns: Any = msgspec.msgpack.decode(plain)
        return codec_for(kind).decode(columns, count)
    except (msgspec.DecodeError, RecursionError, ValueError, OverflowError, TypeError) as fault:
        raise DamageError(str(fault)) from None

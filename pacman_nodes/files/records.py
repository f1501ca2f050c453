"""Checking values against typed records, so that every bad one is named with its key and what is allowed."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from pacman_nodes.files.problems import brief, did_you_mean

KeyPath = tuple[Hashable, ...]
Node = TypeVar("Node")

_WORDS_FOR_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?([0-9][0-9_]{0,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}([.,][0-9]{3}){1,3}")
_MOST_ITEMS = 256
_MOST_QUOTED = 12
_BAD = object()


class Mistake(NamedTuple):
    """`path` holds the keys that lead to it, such as `("from_level", 3, "lives")`; the message names them too."""

    path: KeyPath
    message: str


def check_mapping(mapping: Mapping[Any, Any], record: type[msgspec.Struct]) -> tuple[dict[str, Any], list[Mistake]]:
    """Return the good values that a dictionary gives for a record, and its mistakes. It need not give every key."""
    reader = _MappingReader()
    return reader.fields(mapping, record), reader.mistakes


class RecordReader(ABC, Generic[Node]):
    """Walks a tree by the records' fields, keeping good values and noting bad ones. A subclass knows the tree.

    Single values are read by the type that is wanted rather than by YAML's guesses, so the name NO stays text and
    010 is ten. The walk goes no deeper than the records do, so a tree that contains itself is harmless.
    """

    _TOP = "the file"
    _SECTION = "lines of the form `key: value`"
    _NULL = "null"

    def __init__(self) -> None:
        self.keys: dict[KeyPath, Node] = {}  # each key that was read

    def fields(
        self, node: Node | None, record: type[msgspec.Struct], path: KeyPath = (), skip: Collection[str] = ()
    ) -> dict[str, Any]:
        """Return the good values among those that `node` gives for a record, as plain nested data."""
        kinds = {field.name: field.type for field in _fields(record)}
        values = {}
        for key, value in self._entries(node, path):
            name = self._text(key) or "?"
            if not self._is_first(key, (*path, name)):
                continue
            if name in kinds:
                values[name] = self._value(value, kinds[name], (*path, name))
            elif name not in skip:
                keys = [*kinds, *skip]
                unknown = f"unknown key {dotted((*path, name[:60]))}{did_you_mean(name, keys)}"
                self.refuse(key, (*path, name), f"{unknown}; the keys here are {', '.join(keys)}")
        return {name: value for name, value in values.items() if value is not _BAD}

    @abstractmethod
    def refuse(self, node: Node, path: KeyPath, message: str) -> None: ...

    @abstractmethod
    def _pairs(self, node: Node) -> list[tuple[Node, Node]] | None:
        """Return the keys and values of a mapping, or None for anything else."""

    @abstractmethod
    def _items(self, node: Node) -> list[Node] | None:
        """Return the items of a list, or None for anything else."""

    @abstractmethod
    def _text(self, node: Node) -> str | None:
        """Return a single value as a file would have it, or None for anything else."""

    @abstractmethod
    def _is_null(self, node: Node) -> bool: ...

    @abstractmethod
    def _quote(self, node: Node) -> str:
        """Return a single value as a message gives it."""

    def _where(self, key: Node) -> str:
        """Return what a message adds about the place of a key that is repeated."""
        return ""

    def _entries(self, node: Node | None, path: KeyPath) -> list[tuple[Node, Node]]:
        if node is None or self._is_null(node):
            return []
        pairs = self._pairs(node)
        if pairs is None:
            self.refuse(node, path, f"{dotted(path) or self._TOP} must hold {self._SECTION}, not {self._found(node)}")
        return pairs or []

    def _is_first(self, key: Node, path: KeyPath) -> bool:
        if path in self.keys:
            self.refuse(key, path, f"duplicate key {dotted(path)}{self._where(self.keys[path])}; keep one")
            return False
        self.keys[path] = key
        return True

    def _value(self, node: Node, kind: Any, path: KeyPath) -> Any:
        options = _options(kind)
        wanted = options[0]
        if NoneType in options and self._is_null(node):
            return None
        if get_origin(wanted) is dict:
            return self._numbered_records(node, wanted, path)
        if (record := _listed_record(wanted)) and (items := self._items(node)) is not None:
            return [self.fields(item, record, (*path, index)) for index, item in enumerate(items[:_MOST_ITEMS], 1)]
        if isinstance(wanted, type) and issubclass(wanted, msgspec.Struct):
            # A heading with nothing under it changes nothing, but a written `null` would look as if it did.
            if self._pairs(node) is not None or (self._is_null(node) and not self._text(node)):
                return self.fields(node, wanted, path)
        else:
            try:
                return msgspec.convert(self._plain(node, wanted), kind)
            except _AmbiguousError as error:
                self.refuse(node, path, f"{dotted(path)} is ambiguous: {error}")
                return _BAD
            except (msgspec.ValidationError, OverflowError):
                pass
        allowed = self._allowed(inspect.type_info(kind))
        self.refuse(node, path, f"{dotted(path)} must be {allowed}, not {self._found(node)}")
        return _BAD

    def _numbered_records(self, node: Node, kind: Any, path: KeyPath) -> dict[int, dict[str, Any]]:
        """Read a field of type `dict[Annotated[int, Meta(ge=..., le=..., title=...)], Record]`."""
        key_kind, record = get_args(kind)
        limits = get_args(key_kind)[1]
        records = {}
        for key, value in self._entries(node, path):
            text = self._text(key) or "?"
            if not (text.isdecimal() and len(text) < 10 and limits.ge <= int(text) <= limits.le):
                allowed = f"{limits.title} from {limits.ge} to {limits.le}"
                self.refuse(key, (*path, text), f"{dotted(path)} takes {allowed}, not {self._found(key)}")
            elif self._is_first(key, (*path, int(text))):
                records[int(text)] = self.fields(value, record, (*path, int(text)))
        return records

    def _plain(self, node: Node, kind: Any) -> object:
        bare = get_args(kind)[0] if get_origin(kind) is Annotated else kind
        if get_origin(bare) is not tuple:
            text = self._text(node)
            return _BAD if text is None else _parse(text, bare, kind)
        items = self._items(node)
        if items is None:
            items = [] if self._is_null(node) else [node]
        if len(items) > _MOST_ITEMS:
            return _BAD
        return [self._plain(item, get_args(bare)[0]) for item in items]

    def _found(self, node: Node, within_list: bool = False) -> str:
        """Return a bad value as a message quotes it."""
        if self._pairs(node) is not None:
            return "keys of its own"
        items = self._items(node)
        if items is None:
            return self._quote(node)
        if within_list or len(items) > _MOST_QUOTED:
            return f"a list of {len(items)}"
        return f"[{', '.join(self._found(item, within_list=True) for item in items)}]"

    def _allowed(self, info: inspect.Type) -> str:
        match info:
            case inspect.IntType(ge=least, le=most):
                return f"a whole number from {least} to {most}"
            case inspect.FloatType(ge=least, le=most):
                return f"a number from {least:g} to {most:g}"
            case inspect.BoolType():
                return "true or false"
            case inspect.LiteralType(values=values):
                return f"one of {', '.join(map(str, values))}"
            case inspect.VarTupleType(item_type=inspect.StructType() as item):
                return f"a list, each item of which holds {self._allowed(item)}"
            case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
                return f"a list of {least or 0} to {most} items, each {self._allowed(item)}"
            case inspect.StructType(fields=fields):
                return f"{self._SECTION} (the keys are {', '.join(field.name for field in fields)})"
            case inspect.UnionType(types=types):
                return ", or ".join(map(self._allowed, types))
            case inspect.NoneType():
                return self._NULL
            case inspect.StrType(max_length=most) if most:
                return f"text of up to {most} characters"
        return "text"


class _MappingReader(RecordReader[Any]):
    """Reads Python values. Text may stand for a number or a flag, as it does in a file."""

    _TOP = "the value"
    _SECTION = "a dictionary"
    _NULL = "None"

    def __init__(self) -> None:
        super().__init__()
        self.mistakes: list[Mistake] = []

    def refuse(self, node: Any, path: KeyPath, message: str) -> None:
        self.mistakes.append(Mistake(path, message))

    def _pairs(self, node: Any) -> list[tuple[Any, Any]] | None:
        value = _builtin(node)
        return list(value.items()) if isinstance(value, Mapping) else None

    def _items(self, node: Any) -> list[Any] | None:
        value = _builtin(node)
        return list(value) if isinstance(value, list | tuple) else None

    def _text(self, node: Any) -> str | None:
        value = _builtin(node)
        if value is None:
            return "null"
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, Integral):
            return str(int(value)) if int(value).bit_length() < 1000 else None
        if isinstance(value, Real):
            return repr(float(value))
        return value if isinstance(value, str) else None

    def _is_null(self, node: Any) -> bool:
        return node is None

    def _quote(self, node: Any) -> str:
        if self._text(node) is None:
            return f"{brief(node)}; use only dictionaries, lists, numbers and text"
        return brief(node)


class _AmbiguousError(Exception):
    pass


def dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def laid_over(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    """Return `base` with the values of `top` laid over it.

    Mappings are merged; everything else, lists too, is replaced.
    """
    return base | {
        key: laid_over(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in top.items()
    }


def missing_keys(values: dict[str, Any], record: type[msgspec.Struct], path: KeyPath = ()) -> Iterator[Mistake]:
    """Yield a mistake for each mapping in `values` that lacks keys which its record requires."""
    if missing := [field.name for field in _fields(record) if field.required and field.name not in values]:
        yield Mistake(path, f"{dotted(path) or 'the file'} lacks {', '.join(missing)}")
    for field in _fields(record):
        if isinstance(values.get(field.name), dict):
            yield from missing_keys(values[field.name], _options(field.type)[0], (*path, field.name))


def _listed_record(kind: Any) -> type[msgspec.Struct] | None:
    """Return the record, if `kind` is a tuple of them."""
    item = get_args(kind)[0] if get_origin(kind) is tuple else None
    return item if isinstance(item, type) and issubclass(item, msgspec.Struct) else None


def _options(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


@cache
def _fields(record: type[msgspec.Struct]) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(record)


def _builtin(value: object) -> object:
    """Return an enum as its value, a dataclass as a dictionary, a set as a list, and so on."""
    if not isinstance(value, Mapping | list | tuple):
        with suppress(TypeError, ValueError, RecursionError):
            return msgspec.to_builtins(value)
    return value


def _parse(text: str, bare: type, kind: Any) -> object:
    """Return text as a value of type `bare`, if it spells one. `kind` is that type with its limits."""
    if bare is bool:
        return _WORDS_FOR_FLAGS.get(text.lower(), text)
    digits = text.removesuffix("%").rstrip()
    if bare is int and _THOUSANDS.fullmatch(digits):
        # Only where the thousands would be allowed: `lives: 3.000` cannot mean 3000.
        with suppress(msgspec.ValidationError):
            whole = msgspec.convert(int(re.sub("[.,]", "", digits)), kind)
            raise _AmbiguousError(f"{brief(text)} may mean {whole}, or have decimals; write it with no . or , in it")
    if bare in (int, float) and _NUMBER.fullmatch(digits):
        number = float(digits.replace("_", ""))
        return int(number) if number.is_integer() else number
    return text

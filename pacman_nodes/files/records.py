"""Reading YAML against typed records, so that every bad value is named with its line and what is allowed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
import yaml
from msgspec import inspect

from pacman_nodes.files.problems import Problem, brief, did_you_mean
from pacman_nodes.files.text import Text

_WORDS = {"": None, "~": None, "null": None}
_WORDS_FOR_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?([0-9][0-9_]{0,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")
# Editors indent with tabs, which YAML refuses, and text from a web page has no-break spaces, which it misreads.
_PASTED_SPACES = re.compile(r"(?m)(?:^|(?<=[:,]))[ \xa0\t]+")
_MOST_ITEMS = 256
_MOST_QUOTED = 12
_BAD = object()


class RecordReader:
    """Walks a YAML document by the records' fields, keeping good values and noting bad ones.

    Scalars are read by the type that is wanted rather than by YAML's guesses, so the name NO stays text and
    010 is ten. The walk goes no deeper than the records do, which also makes aliases harmless.
    """

    def __init__(self, text: Text, ours: bool = False) -> None:
        """libyaml is far quicker, but some files crash it, so it reads only those that are `ours`."""
        self.name = text.name
        self.problems: list[Problem] = []
        self.root: yaml.Node | None = None
        self.keys: dict[str, yaml.Node] = {}  # each key that was read, by its dotted path
        try:
            content = _PASTED_SPACES.sub(lambda spaces: " " * len(spaces[0]), text.content)
            self.root = yaml.compose(content, yaml.CSafeLoader if ours and yaml.__with_libyaml__ else yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            place = (mark.line + 1, mark.column + 1) if mark else (1, 1)
            cause = ", ".join(filter(None, (error.context, error.problem)))
            if "'\\t'" in cause:
                cause = "use spaces, not tabs"
            self.problems.append(Problem(self.name, *place, f"this is not valid YAML: {cause}"))
        except yaml.reader.ReaderError as error:
            line = text.content.count("\n", 0, error.position) + 1
            self.problems.append(Problem(self.name, line, 1, "this is not valid YAML: remove the control character"))
        except (RecursionError, ValueError, OverflowError):
            self.problems.append(Problem(self.name, 1, 1, "this is not valid YAML: too deeply nested, or a bad escape"))

    def refuse(self, node: yaml.Node, message: str) -> None:
        self.problems.append(Problem(self.name, node.start_mark.line + 1, node.start_mark.column + 1, message))

    def entries(self, node: yaml.Node | None, path: str) -> Iterator[tuple[str, yaml.Node, yaml.Node]]:
        """The text, the node and the value of each key of a mapping. An empty value has none."""
        if node is None or _is_null(node):
            return
        if not isinstance(node, yaml.MappingNode):
            self.refuse(node, f"{path or 'the file'} must hold lines of the form `key: value`, not {_found(node)}")
            return
        lines: dict[str, int] = {}
        for key, value in node.value:
            name = key.value if isinstance(key, yaml.ScalarNode) else "?"
            if name in lines:
                self.refuse(key, f"duplicate key {_join(path, name)} (first on line {lines[name]}); keep one")
            else:
                lines[name] = key.start_mark.line + 1
                self.keys[_join(path, name)] = key
                yield name, key, value

    def fields(
        self, node: yaml.Node | None, record: type[msgspec.Struct], path: str = "", skip: Collection[str] = ()
    ) -> dict[str, Any]:
        """The good values among those that `node` gives for a record, as plain nested data."""
        kinds = _field_types(record)
        values = {}
        for name, key, value in self.entries(node, path):
            if name in kinds:
                values[name] = self._value(value, kinds[name], _join(path, name))
            elif name not in skip:
                keys = [*kinds, *skip]
                hint = did_you_mean(name, keys)
                self.refuse(key, f"unknown key {_join(path, name[:60])}{hint}; the keys here are {', '.join(keys)}")
        return {name: value for name, value in values.items() if value is not _BAD}

    def _value(self, node: yaml.Node, kind: Any, path: str) -> Any:
        options = _options(kind)
        if NoneType in options and _is_null(node):
            return None
        if isinstance(options[0], type) and issubclass(options[0], msgspec.Struct):
            # A heading with nothing under it changes nothing, but a written `null` would look as if it did.
            if isinstance(node, yaml.MappingNode) or (_is_null(node) and not node.value):
                return self.fields(node, options[0], path)
        else:
            with suppress(msgspec.ValidationError, OverflowError):
                return msgspec.convert(_plain(node, options[0]), kind)
        self.refuse(node, f"{path} must be {_allowed(inspect.type_info(kind))}, not {_found(node)}")
        return _BAD


def laid_over(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    """`base` with the values of `top`. Mappings are merged; everything else, lists too, is replaced."""
    return base | {
        key: laid_over(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in top.items()
    }


def missing_keys(values: dict[str, Any], record: type[msgspec.Struct], path: str = "") -> Iterator[tuple[str, str]]:
    """The path of each mapping in `values` that lacks keys which its record requires, with their names."""
    fields = msgspec.structs.fields(record)
    if missing := [field.name for field in fields if field.required and field.name not in values]:
        yield path, ", ".join(missing)
    for field in fields:
        if isinstance(values.get(field.name), dict):
            yield from missing_keys(values[field.name], _options(field.type)[0], _join(path, field.name))


def _options(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _found(node: yaml.Node, within_list: bool = False) -> str:
    """A bad value as a message quotes it."""
    if isinstance(node, yaml.ScalarNode):
        return brief(node.value) if node.value else "nothing"
    if isinstance(node, yaml.MappingNode):
        return "keys of its own"
    if within_list or len(node.value) > _MOST_QUOTED:
        return f"a list of {len(node.value)}"
    return f"[{', '.join(_found(item, within_list=True) for item in node.value)}]"


@cache
def _field_types(record: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(record)}


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def _is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value.lower() in _WORDS


def _plain(node: yaml.Node, kind: Any) -> object:
    kind = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    if get_origin(kind) is tuple:
        items = node.value if isinstance(node, yaml.SequenceNode) else [] if _is_null(node) else [node]
        return [_plain(item, get_args(kind)[0]) for item in items] if len(items) <= _MOST_ITEMS else _BAD
    if not isinstance(node, yaml.ScalarNode):
        return _BAD
    text: str = node.value
    if kind is bool:
        return _WORDS_FOR_FLAGS.get(text.lower(), text)
    if kind in (int, float) and _NUMBER.fullmatch(digits := text.removesuffix("%").rstrip()):
        number = float(digits.replace("_", ""))
        return int(number) if number.is_integer() else number
    return text


def _allowed(info: inspect.Type) -> str:
    match info:
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.FloatType(ge=least, le=most):
            return f"a number from {least:g} to {most:g}"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            return f"a list of {least or 0} to {most} items, each {_allowed(item)}"
        case inspect.StructType(fields=fields):
            return f"lines of the form `key: value` (the keys are {', '.join(field.name for field in fields)})"
        case inspect.UnionType(types=types):
            return ", or ".join(map(_allowed, types))
        case inspect.NoneType():
            return "null"
        case inspect.StrType(max_length=most) if most:
            return f"text of up to {most} characters"
    return "text"

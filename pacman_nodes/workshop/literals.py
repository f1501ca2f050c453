"""Reading the values that a level's source spells out, without running it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from inspect import ismodule
from typing import Any

from pacman_nodes import do, events
from pacman_nodes.features import KINDS
from pacman_nodes.features.effects import EFFECTS
from pacman_nodes.features.maze import Maze
from pacman_nodes.features.when import EventClass
from pacman_nodes.files.problems import did_you_mean
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.modes import Mode
from pacman_nodes.maze.nodes import At

RECORDS: tuple[type, ...] = (At, Maze, *KINDS)
MEMBERS: dict[object, Mapping[str, object]] = {  # These may be read from what a level imports.
    Direction: Direction.__members__,
    Mode: Mode.__members__,
    do: {effect.__name__: effect for effect in EFFECTS},
    events: {event.__name__: event for event in EventClass.choices},
}
_USUAL_NAMES = {"At": At, "Direction": Direction, "Mode": Mode, "do": do, "events": events}
_COMPUTED = object()


class ComputedError(Exception):
    """Only running the file would give the value of this node."""

    def __init__(self, node: ast.expr) -> None:
        self.node = node


def evaluate(node: ast.expr, named: Callable[[str], Any], part: Callable[[Any], Any]) -> Any:
    """Return a node's value. `named` gives what a name stands for, or else `ComputedError`; `part` evaluates a part."""
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.Tuple(items):
            return tuple(map(part, items))
        case ast.List(items):
            return list(map(part, items))
        case ast.Set(items):
            return set(map(part, items))
        case ast.Dict(keys, values) if None not in keys:
            return dict(zip(map(part, keys), map(part, values), strict=True))
        case ast.Name(name) if not callable(named(name)) and not ismodule(named(name)):
            return named(name)  # It is never a function or a class, which a feature would call during play.
        case ast.Attribute() if (member := _member(node, named)) and named(ast.unparse(node.value)) is not do:
            return member
        case ast.Call(maker, arguments, keywords) if all(keyword.arg for keyword in keywords):
            kind: Any = named(maker.id) if isinstance(maker, ast.Name) else _member(maker, named)
            if kind in RECORDS or kind in EFFECTS:
                return kind(*map(part, arguments), **{str(keyword.arg): part(keyword.value) for keyword in keywords})
    raise ComputedError(node)


def _member(node: ast.expr, named: Callable[[str], Any]) -> object:
    match node:
        case ast.Attribute(ast.Name(name), member):
            for owner, members in MEMBERS.items():
                if named(name) is owner and member not in members:
                    raise TypeError(f"{name} has no {member}{did_you_mean(member, members)}")
                if named(name) is owner:
                    return members[member]
    return None


def _plain(node: ast.expr) -> object:
    value = evaluate(node, lambda name: _USUAL_NAMES.get(name, ComputedError), _plain)
    return tuple(value) if isinstance(value, list) else value


def is_literal(node: ast.expr) -> bool:
    return value_of(node) is not _COMPUTED


def value_of(node: ast.expr | None) -> object:
    """Return the value of a node that uses no name but `At`, `do` and their like. Its lists become tuples."""

    try:
        return _plain(node) if node else _COMPUTED
    except (ComputedError, TypeError):
        return _COMPUTED


def number_in(node: ast.expr | None) -> float | None:
    return value if isinstance(value := value_of(node), int | float) else None


def value_in(text: str) -> object:
    """Return the value that a text spells out, or raise `ValueError` with the reason."""

    try:
        return _plain(ast.parse(text.strip(), mode="eval").body)
    except ComputedError as error:
        raise ValueError(f"{ast.unparse(error.node)} is no plain value; text needs quotes") from None
    except (SyntaxError, TypeError, RecursionError, MemoryError) as error:
        raise ValueError(getattr(error, "msg", str(error))) from None

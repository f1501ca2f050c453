"""Reading the values that a level's source spells out, without running it."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from pacman_nodes.features import KINDS
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.nodes import At

RECORDS: tuple[type, ...] = (At, *KINDS)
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
        case ast.Name(name) if not callable(named(name)):
            return named(name)  # It is never a function or a class, which a feature would call during play.
        case ast.Attribute(ast.Name(name), member) if named(name) is Direction and member in Direction.__members__:
            return Direction[member]
        case ast.Call(ast.Name(name), arguments, keywords) if named(name) in RECORDS and all(k.arg for k in keywords):
            return named(name)(*map(part, arguments), **{str(k.arg): part(k.value) for k in keywords})
    raise ComputedError(node)


def is_literal(node: ast.expr) -> bool:
    return value_of(node) is not _COMPUTED


def value_of(node: ast.expr | None) -> object:
    """Return the value of a node that uses no name but `At` and `Direction`. Its lists become tuples."""

    def part(node: ast.expr) -> object:
        value = evaluate(node, lambda name: {"At": At, "Direction": Direction}.get(name, ComputedError), part)
        return tuple(value) if isinstance(value, list) else value

    try:
        return part(node) if node else _COMPUTED
    except (ComputedError, TypeError):
        return _COMPUTED


def number_in(node: ast.expr | None) -> float | None:
    return value if isinstance(value := value_of(node), int | float) else None

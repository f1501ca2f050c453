"""Reading the values that a level's source spells out, without running it."""

from __future__ import annotations

import ast

from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.nodes import At

_COMPUTED = object()


def is_literal(node: ast.expr) -> bool:
    return value_of(node) is not _COMPUTED


def value_of(node: ast.expr | None) -> object:
    """A literal's value, with lists as tuples, and directions and `At` allowed; _COMPUTED for anything else."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Attribute(ast.Name("Direction"), name) if name in Direction.__members__:
            return Direction[name]
        case ast.Call(ast.Name("At"), [first, second], []):
            col, row = number_in(first), number_in(second)  # a crop may have made them negative
            return _COMPUTED if col is None or row is None else At(col, row)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(_, items):
            values = tuple(map(value_of, items))
            return _COMPUTED if _COMPUTED in values else values
    return _COMPUTED


def number_in(node: ast.expr | None) -> float | None:
    match node:
        case ast.Constant(int(value) | float(value)):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
            return -value
    return None

"""Notes on attributes and methods that neither the game nor the author's own code reads."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from pacman_nodes.features.feature import feature_names
from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.level.near_misses import ATTRIBUTES, HOOKS
from pacman_nodes.maze.notes.hints import hint_for
from pacman_nodes.maze.notes.level_code import LevelCode, Script, names_defined_by, with_imported_neighbours

_READ_BY_THE_GAME = {*dir(LevelNodes), "entity", "entrance", "node_dict", "pellets", "power_pellets"}


def unused_name_notes(code: LevelCode) -> Iterator[Problem]:
    reads = _Reads(with_imported_neighbours(code.scripts))

    read_by_the_game = _READ_BY_THE_GAME | feature_names(code.level)

    def is_unused(name: str) -> bool:
        return not name.startswith("_") and name not in read_by_the_game and name not in reads

    for base in code.classes:
        for name in filter(is_unused, vars(base)):
            yield code.source.problem(name, _message(name))
    for script, _, target in code.assignments_to_self():
        if is_unused(target.attr):
            yield script.note(target, _message(target.attr))
    for script in code.scripts:
        for statement in script.tree.body:
            for name in names_defined_by(statement):
                if name in (*ATTRIBUTES, *HOOKS) and name not in reads.variables:
                    yield script.note(statement, f"nothing uses {name} outside the class; indent it into the class")


def _message(name: str) -> str:
    hint = hint_for(name) or f"remove it, or call it _{name} if it is only for you"
    return f"nothing uses {name}; {hint}"


class _Reads:
    """The names that some scripts may read. In doubt a name counts as read, since a false note is the worse."""

    def __init__(self, scripts: list[Script]) -> None:
        self.variables: set[str] = set()
        self.attributes: set[str] = set()
        self.patterns: set[str] = set()  # of names that are put together as the code runs
        for script in scripts:
            for node in ast.walk(script.tree):
                match node:
                    case ast.Name(name, ctx=ast.Load()):
                        self.variables.add(name)
                    case ast.Attribute(attr=name, ctx=ast.Load()):
                        self.attributes.add(name)
                    case ast.Call(func=ast.Name("getattr" | "hasattr"), args=[_, name_expression, *_]):
                        self.patterns.add(_pattern_of(name_expression))

    def __contains__(self, name: str) -> bool:
        if name in self.variables or name in self.attributes:
            return True
        return any(re.fullmatch(pattern, name) for pattern in self.patterns)


def _pattern_of(text: ast.expr) -> str:
    """A regular expression for every string that an expression could give."""
    match text:
        case ast.Constant(str(literal)):
            return re.escape(literal)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern_of, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern_of(left) + _pattern_of(right)
    return ".*"

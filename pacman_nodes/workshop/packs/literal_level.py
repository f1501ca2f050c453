"""Making a level's class from its syntax tree, without running it, if it holds only literals and features."""

from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import Any

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.scripts import blame, column_of, empty_module, read_script, shown_path
from pacman_nodes.loading.discovery import CAMPAIGN, class_in, load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.workshop.literals import MEMBERS, RECORDS, ComputedError, evaluate

BUILTIN_NAME = re.compile(f"({CAMPAIGN}:)?[0-9]+")
_PUBLIC: tuple[Any, ...] = (*RECORDS, *MEMBERS, LevelNodes, load_level)
_IMPORTABLE = {thing.__name__.rpartition(".")[2]: thing for thing in _PUBLIC}
_MOST_VALUES = 1_000_000  # names that repeat each other could otherwise stand for billions


class HoldsCodeError(LevelError):
    """The file can only be loaded by running it. The problem is at the first piece of code."""


def read_literal_level(path: Path) -> type[LevelNodes]:
    """The class is not checked. It raises `HoldsCodeError`, or `LevelError` for a file that could not run either."""
    source = read_script(path, LevelError)
    try:
        return _Reader(path, source).read(ast.parse(source, str(path)))
    except LevelError:
        raise
    except (SyntaxError, ValueError, RecursionError, MemoryError) as cause:
        raise LevelError([blame(cause, str(path))]) from None


class _Reader:
    def __init__(self, path: Path, source: str) -> None:
        self._path, self._lines = path, source.split("\n")
        self._module = empty_module(path)
        self._names: dict[str, tuple[Any, int]] = {}  # each with the number of values that it stands for
        self._values_made = 0

    def read(self, tree: ast.Module) -> type[LevelNodes]:
        for statement in tree.body:
            if isinstance(statement, ast.ImportFrom):
                self._import(statement)
            elif isinstance(statement, ast.ClassDef):
                self._define(statement)
            else:
                self._assign(statement, {})
        return class_in(self._module, self._path)

    def _import(self, statement: ast.ImportFrom) -> None:
        if statement.module == "__future__":
            return
        if statement.module != "pacman_nodes" or statement.level:
            raise self._code(statement)
        for alias in statement.names:
            if alias.name == "*":
                self._names |= {name: (thing, 1) for name, thing in _IMPORTABLE.items()}
            elif alias.name in _IMPORTABLE:
                self._names[alias.asname or alias.name] = _IMPORTABLE[alias.name], 1

    def _define(self, statement: ast.ClassDef) -> None:
        if statement.decorator_list or statement.keywords or len(statement.bases) != 1:
            raise self._code(statement)
        base, outer_names = self._base(statement.bases[0]), dict(self._names)
        members: dict[str, Any] = {"__module__": self._module.__name__, "__doc__": ast.get_docstring(statement)}
        for line in statement.body:
            self._assign(line, members)
        level = vars(self._module)[f"class {statement.name}"] = type(statement.name, (base,), members)
        self._names = outer_names | {statement.name: (level, 1)}

    def _base(self, node: ast.expr) -> type[LevelNodes]:
        """Return `LevelNodes`, an earlier class of this file, or a built-in level."""
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(int() | str() as level)], []) if (
                self._named(name) is load_level
            ):
                if BUILTIN_NAME.fullmatch(str(level)):
                    built_in: type[LevelNodes] = load_level(level)
                    return built_in
            case ast.Name(name) if isinstance(base := self._named(name), type) and issubclass(base, LevelNodes):
                return base
        raise self._code(node)

    def _assign(self, statement: ast.stmt, members: dict[str, Any]) -> None:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()):
                return
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                if name.startswith("__") or (name.startswith("_") and hasattr(LevelNodes, name)):
                    raise self._code(statement)  # these change how Python, or loading, treats the class
                before = self._values_made
                members[name] = self._value(value)
                self._names[name] = members[name], self._values_made - before
            case _:
                raise self._code(statement)

    def _value(self, node: ast.expr | None) -> Any:
        assert node is not None
        self._values_made += self._names[node.id][1] if isinstance(node, ast.Name) and node.id in self._names else 1
        if self._values_made > _MOST_VALUES:
            raise LevelError([self._problem(node, "the file holds more values than any level needs")])
        try:
            return evaluate(node, self._named, self._value)
        except ComputedError as error:
            raise self._code(error.node) from None
        except TypeError as cause:
            raise LevelError([self._problem(node, f"TypeError: {cause}")]) from None

    def _named(self, name: str) -> Any:
        return self._names.get(name, (ComputedError,))[0]

    def _code(self, node: ast.stmt | ast.expr) -> HoldsCodeError:
        what = "imports other code" if isinstance(node, ast.Import | ast.ImportFrom) else "has code of its own"
        return HoldsCodeError([self._problem(node, f"this level {what}, and is run only if you trust it (--trust)")])

    def _problem(self, node: ast.stmt | ast.expr, message: str) -> Problem:
        column = column_of(self._lines[node.lineno - 1], node.col_offset)
        return Problem(shown_path(self._path), node.lineno, column, message)

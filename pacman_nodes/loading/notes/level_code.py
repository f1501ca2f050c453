"""The Python that a level's author wrote, as syntax trees."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.scripts import column_of, read_script, shown_path
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.functions import LevelFunction
from pacman_nodes.maze.source import Source, module_file


class Script(NamedTuple):
    path: Path
    lines: list[str]
    tree: ast.Module

    def note(self, node: ast.stmt | ast.expr, message: str) -> Problem:
        column = column_of(self.lines[node.lineno - 1], node.col_offset)
        return Problem(shown_path(self.path), node.lineno, column, message)


class LevelCode:
    """A level's class and those of its bases that are not ours, with the files that they are written in."""

    def __init__(self, level: type[LevelNodes]) -> None:
        self.level = level
        self.source = Source(level)
        self.classes = [base for base in level.__mro__ if base not in LevelNodes.__mro__]
        self.scripts: list[Script] = []
        self.definitions: list[tuple[Script, ast.ClassDef]] = []  # the level's own first, then its bases'
        for path in dict.fromkeys(map(module_file, self.classes)):
            if path and (script := parse_script(path)):
                self.scripts.append(script)
                written = {node.name: node for node in ast.walk(script.tree) if isinstance(node, ast.ClassDef)}
                names = dict.fromkeys(base.__name__ for base in self.classes if module_file(base) == path)
                self.definitions += [(script, written[name]) for name in names if name in written]

    def assignments_to_self(self) -> Iterator[tuple[Script, str, ast.Attribute]]:
        """Yield each `self.name = ...`, with its script and the name of the method that it stands in."""
        for script, definition in self.definitions:
            for method in definition.body:
                if not isinstance(method, ast.FunctionDef) or not method.args.args:
                    continue
                for node in ast.walk(method):
                    match node:
                        case ast.Attribute(value=ast.Name(owner), ctx=ast.Store()) if owner == method.args.args[0].arg:
                            yield script, method.name, node


def parse_script(path: Path) -> Script | None:
    """Parse a file, or return None if it is missing or has been spoiled since it was run."""
    try:
        text = read_script(path)
        return Script(path, text.split("\n"), ast.parse(text))
    except (InputError, SyntaxError, ValueError):
        return None


def names_defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign):
        return [target.id for target in statement.targets if isinstance(target, ast.Name)]
    if isinstance(statement, ast.AnnAssign) and statement.value and isinstance(statement.target, ast.Name):
        return [statement.target.id]
    return []


def with_imported_neighbours(scripts: list[Script]) -> list[Script]:
    """A level may hand itself to a function in a file beside it."""
    found = list(scripts)
    tried = {script.path for script in scripts}
    for script in found:
        for module in _imported_modules(script.tree):
            stem = script.path.parent.joinpath(*module.split("."))
            for path in {stem.with_suffix(".py"), stem / "__init__.py"} - tried:
                tried.add(path)
                if neighbour := parse_script(path):
                    found.append(neighbour)
    return found


def _imported_modules(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = f"{node.module}." if node.module else ""
            yield from (package + alias.name for alias in node.names)
            if node.module:
                yield node.module


def function_shape(function: LevelFunction) -> list[object]:
    """Return data that changes when a function's code does, but not with comments, layout or the release of Python.

    It may call or read anything else that its author wrote, so that counts too, except for the level's own data.
    """
    name = getattr(function.function, "__qualname__", "")
    script = parse_script(Path(function.origin.file)) if function.origin.file else None
    cells = [cell.cell_contents for cell in getattr(function.function, "__closure__", None) or ()]
    shape: list[object] = [name.rpartition(".")[2], [cell for cell in cells if isinstance(cell, int | float | str)]]
    for neighbour in with_imported_neighbours([script] if script else []):
        shape += sorted(map(repr, map(_shape, _code_in(neighbour.tree))))
    return shape


def _code_in(node: ast.AST, in_class: bool = False) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.Lambda):
            yield child
        elif in_class or isinstance(child, ast.ClassDef):
            yield from _code_in(child, in_class=True)
        elif not isinstance(child, ast.Import | ast.ImportFrom | ast.Expr):
            yield child


def _shape(node: ast.AST) -> list[object]:
    parts = [part for _, value in ast.iter_fields(node) for part in (value if isinstance(value, list) else [value])]
    said = [part for part in parts if part is not None and not _is_docstring(part)]
    return [type(node).__name__, *(_shape(part) if isinstance(part, ast.AST) else part for part in said)]


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)

"""Where a level class was written: its file, its text files, and the line of each attribute."""

from __future__ import annotations

import ast
import sys
from importlib import resources
from pathlib import Path

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.scripts import blame, shown_path
from pacman_nodes.files.text import read_text
from pacman_nodes.maze.geometry import Position

LEVELS_PACKAGE = "pacman_nodes.levels"


def data_folder() -> Path:
    return Path(str(resources.files("pacman_nodes.data")))


def module_file(level: type) -> Path | None:
    file = getattr(sys.modules.get(level.__module__), "__file__", None)
    return Path(file) if file else None


def owner_of(level: type, name: str) -> type:
    """The class that gives `level` this attribute; `level` itself where it is left at its default."""
    owner = next((base for base in level.__mro__ if name in vars(base)), level)
    return level if owner.__module__.startswith("pacman_nodes.maze.") else owner


def text_path(level: type, attribute: str, name: str | Path) -> Path:
    """Find a text file beside the module that names it or, for a built-in level, in the data folder."""
    owner = owner_of(level, attribute)
    module = module_file(owner)
    beside = module.parent / name if module else Path(name)
    if owner.__module__.startswith(f"{LEVELS_PACKAGE}.") and not beside.exists():
        return data_folder() / name
    return beside


class Source:
    """Places problems in a level's Python file. Files are parsed only when there is one to place."""

    def __init__(self, level: type) -> None:
        self.level = level
        self._classes: dict[type, ast.ClassDef | None] = {}

    def problem(self, name: str, message: str, *path: int, tile: Position | None = None) -> Problem:
        """A problem at an attribute or hook; `path` picks an item from its value, where that is written out."""
        owner = owner_of(self.level, name)
        file = module_file(owner)
        if owner not in self._classes:
            self._classes[owner] = _class_node(file, owner.__name__) if file else None
        found = self._classes[owner]
        place = _place(found, name, path) if found else (1, 1)
        return Problem(shown_path(file) if file else owner.__name__, *place, message, tile)

    def blame(self, cause: BaseException, method: str) -> Problem:
        """The problem at the level's own line that led to `cause`, or else at the method that was called."""
        problem = blame(cause, str(module_file(self.level) or self.level.__name__))
        # A method with the wrong arguments fails before any of its lines has run.
        return self.problem(method, problem.message) if (problem.line, problem.column) == (1, 1) else problem


def assigned_value(statement: ast.stmt, name: str) -> ast.expr | None:
    """The value that `statement` gives to `name`, if it is such an assignment."""
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return None
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    named = any(isinstance(target, ast.Name) and target.id == name for target in targets)
    return statement.value if named else None


def _class_node(file: Path, name: str) -> ast.ClassDef | None:
    try:
        tree = ast.parse(read_text(file).content)
    except (InputError, SyntaxError):
        return None
    return next((node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and node.name == name), None)


def _place(class_node: ast.ClassDef, name: str, path: tuple[int, ...]) -> tuple[int, int]:
    found: ast.stmt | ast.expr = class_node
    for statement in class_node.body:
        if isinstance(statement, ast.FunctionDef) and statement.name == name:
            found = statement
        elif value := assigned_value(statement, name):
            found = _item(value, path) if path else statement
    return found.lineno, found.col_offset + 1


def _item(value: ast.expr, path: tuple[int, ...]) -> ast.expr:
    for index in path:
        items = value.values if isinstance(value, ast.Dict) else getattr(value, "elts", [])
        if index >= len(items):
            break
        value = items[index]
    return value

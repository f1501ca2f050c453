"""Where a level class was written: its file, its text files, and the line of each attribute."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.scripts import blame, column_of, read_script, shown_path
from pacman_nodes.files.text import data_folder, is_file
from pacman_nodes.maze.geometry import Position

LEVELS_PACKAGE = "pacman_nodes.levels"
PathStep = int | str  # an item's index; or an argument's keyword, or a dictionary's key
_files: WeakKeyDictionary[type, Path] = WeakKeyDictionary()
_pack_folders: set[Path] = set()


def remember_files(level: type) -> None:
    """Note where a new class and its bases were written, since their modules may soon be forgotten."""
    for base in level.__mro__:
        file = getattr(sys.modules.get(base.__module__), "__file__", None)
        if file and not is_ours(base):
            _files.setdefault(base, Path(file).absolute())


def module_file(level: type) -> Path | None:
    return _files.get(level)


def owner_of(level: type, name: str) -> type:
    """Return the class that gives `level` this attribute; `level` itself where it is left at its default."""
    owner = next((base for base in level.__mro__ if name in vars(base)), level)
    return level if is_ours(owner) else owner


def is_ours(level: type) -> bool:
    return level.__module__.startswith("pacman_nodes.loading.")


def text_path(level: type, attribute: str, name: str | Path) -> Path:
    """Find a text file beside the module that names it or, for a built-in level, in the data folder."""
    owner = owner_of(level, attribute)
    module = module_file(owner)
    beside = module.parent / name if module else Path(name)
    if owner.__module__.startswith(f"{LEVELS_PACKAGE}.") and not is_file(beside):
        return data_folder() / name
    return beside


def confine_to(pack_folder: Path) -> None:
    """The levels in this folder came from somebody else, and may name no text file outside it."""
    _pack_folders.add(pack_folder)


def leaves_its_pack(level: type, attribute: str, name: Path) -> bool:
    """Tell it from the name alone, since even to look for a file can reach another computer."""
    module = module_file(owner_of(level, attribute))
    if module is None:
        return False
    path = Path(os.path.normpath(module.parent / name))
    return any(not path.is_relative_to(folder) for folder in _pack_folders.intersection(module.parents))


class _Written(NamedTuple):
    """A class as its file has it."""

    file: str
    lines: list[str]
    node: ast.ClassDef | None


class Source:
    """Places problems in a level's Python file. Files are parsed only when there is one to place."""

    def __init__(self, level: type) -> None:
        self.level = level
        self._classes: dict[type, _Written] = {}

    def problem(self, name: str, message: str, *path: PathStep, tile: Position | None = None) -> Problem:
        """Return a problem at an attribute or hook; `path` picks an item from its value, where that is written out."""
        owner = owner_of(self.level, name)
        if owner not in self._classes:
            self._classes[owner] = _written(owner)
        file, lines, class_node = self._classes[owner]
        if class_node is None:
            return Problem(file, 1, 1, message, tile)
        found = _place(class_node, name, path)
        return Problem(file, found.lineno, column_of(lines[found.lineno - 1], found.col_offset), message, tile)

    def blame(self, cause: BaseException, method: str) -> Problem:
        """Return the problem at the level's own line that led to `cause`, or else at the method that was called."""
        problem = blame(cause, str(module_file(self.level) or self.level.__name__))
        # A method with the wrong arguments fails before any of its lines has run.
        return self.problem(method, problem.message) if (problem.line, problem.column) == (1, 1) else problem


def assigned_value(statement: ast.stmt, name: str) -> ast.expr | None:
    """Return the value that `statement` gives to `name`, if it is such an assignment."""
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return None
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    named = any(isinstance(target, ast.Name) and target.id == name for target in targets)
    return statement.value if named else None


def _written(level: type) -> _Written:
    file = module_file(level)
    if file is None:
        return _Written(level.__name__, [], None)
    try:
        source = read_script(file)
        tree = ast.parse(source)
    except (InputError, SyntaxError):
        return _Written(shown_path(file), [], None)
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and node.name == level.__name__]
    return _Written(shown_path(file), source.split("\n"), classes[-1] if classes else None)


def _place(class_node: ast.ClassDef, name: str, path: tuple[PathStep, ...]) -> ast.stmt | ast.expr | ast.keyword:
    found: ast.stmt | ast.expr | ast.keyword = class_node
    for statement in class_node.body:
        if isinstance(statement, ast.FunctionDef) and statement.name == name:
            found = statement
        elif value := assigned_value(statement, name):
            found = _item(value, path) if path else statement
    return next(_assignments_in_methods(class_node, name), found) if found is class_node else found


def _assignments_in_methods(class_node: ast.ClassDef, name: str) -> Iterator[ast.Attribute]:
    for node in ast.walk(class_node):
        if isinstance(node, ast.Attribute) and node.attr == name and isinstance(node.ctx, ast.Store):
            yield node


def _item(value: ast.expr, path: tuple[PathStep, ...]) -> ast.expr | ast.keyword:
    """Go as far along `path` as the value is written out."""
    place: ast.expr | ast.keyword = value
    for step in path:
        found = _named_item(value, step) if isinstance(step, str) else _numbered_item(value, step)
        if found is None:
            break
        place, value = found
    return place


def _numbered_item(value: ast.expr, index: int) -> tuple[ast.expr, ast.expr] | None:
    # Only here is the item at an index of the value sure to be the one written at that index.
    if isinstance(value, ast.Dict) and all(value.keys):
        items = value.values
    else:
        items = value.elts if isinstance(value, ast.Tuple | ast.List) else []
    if index >= len(items) or isinstance(items[0], ast.Starred):
        return None
    return items[index], items[index]


def _named_item(value: ast.expr, name: str) -> tuple[ast.expr | ast.keyword, ast.expr] | None:
    """Return where the name is written, and its value."""
    if isinstance(value, ast.Dict):
        for key, item in zip(value.keys, value.values, strict=True):
            if isinstance(key, ast.Constant) and str(key.value) == name:
                return key, item
    elif isinstance(value, ast.Call):
        for keyword in value.keywords:
            if keyword.arg == name:
                return keyword, keyword.value
        # These arguments of features need no keyword.
        index = 1 if name == "pellets" else 0 if name in ("edges", "at", "event", "style", "text") else len(value.args)
        if index < len(value.args):
            return value.args[index], value.args[index]
    return None

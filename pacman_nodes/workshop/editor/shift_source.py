"""Shifting the positions that a level's source spells out, and finding those that only its author can shift."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from inspect import isfunction
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.features import KINDS
from pacman_nodes.files.problems import InputError
from pacman_nodes.files.scripts import read_script
from pacman_nodes.loading.discovery import level_files
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.geometry import Tile, is_position, tidy
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.source import module_file
from pacman_nodes.maze.values import is_collection, items_of
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.literals import number_in

# In these calls a pair of numbers is two nodes, or two times.
_TAKE_OTHER_PAIRS = (*(kind.__name__ for kind in KINDS), "link", "unlink", "hide", "show")
_MOST_NAMED = 4


class _Written(NamedTuple):
    """A position in the source."""

    whole: ast.expr
    col: ast.expr | None
    row: ast.expr | None

    @property
    def is_literal(self) -> bool:
        return number_in(self.col) is not None and number_in(self.row) is not None


def shifted_source(source: ClassSource, by: Tile) -> ClassSource:
    """Only the numbers change."""
    edits = []
    for position in _positions(source):
        if position.is_literal:
            for part, distance in zip((position.col, position.row), by, strict=True):
                if part and distance:
                    edits.append((*source.span(part), repr((number_in(part) or 0) + distance)))
    return source.spliced(edits) if edits else source


def shifted_value(name: str, value: object, by: Tile) -> object:
    """Return an attribute, or an argument of a feature, with its positions shifted and every collection as a tuple."""
    if isinstance(value, At) and is_position((value.col, value.row)):
        return At(*tidy((value.col + by[0], value.row + by[1])))
    if isinstance(value, Mapping):
        return {key: shifted_value(name, item, by) for key, item in value.items()}
    if name == "scatter_targets" and is_position(value):
        return tidy((value[0] + by[0], value[1] + by[1]))
    if is_collection(value):
        return tuple(shifted_value(name, item, by) for item in items_of(value))
    return value


def doubtful_positions(source: ClassSource) -> list[str]:
    """Return what the level's author must look at after a shift, in words."""
    positions = list(_positions(source))
    known = {position.whole for position in positions}
    doubtful = [position.whole for position in positions if not position.is_literal]
    doubtful += [pair for pair in _pairs_in_code(source) if pair not in known]
    doubtful = sorted(set(doubtful), key=source.span)
    places = [f"{ast.unparse(node)} on line {node.lineno}" for node in doubtful[:_MOST_NAMED]]
    if len(doubtful) > _MOST_NAMED:
        places.append(f"{len(doubtful) - _MOST_NAMED} more")
    for base in source.level.__mro__[1:]:
        file = module_file(base)
        if file and file != module_file(source.level) and any(map(isfunction, vars(base).values())):
            places.append(f"the hooks in {file.name}")
    return places


def levels_built_on(script: Path, texts: list[Path]) -> list[str]:
    """Name the files nearby that use a script or its texts, at any remove, and may hold positions. None is run."""
    words = {}
    for folder in {path.parent for path in (script, *texts)}:
        for file in set(level_files(folder)) - {script}:
            with suppress(InputError, SyntaxError, ValueError, RecursionError):
                words[file] = set(_words(ast.parse(read_script(file))))
    used, users = {script.name, *(text.name for text in texts)}, set[Path]()
    while found := {file for file in words.keys() - users if words[file] & used}:
        users |= found
        used |= {file.name for file in found}
    return sorted(file.name for file in users if words[file] & {"At", "scatter_targets", "pellet_file", "def"})


def _words(tree: ast.AST) -> Iterator[str]:
    """Yield the names that a module uses, the files that it imports or mentions, and "def" for each function."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.Attribute(attr=name):
                yield name
            case ast.alias(name) | ast.ImportFrom(str(name)):
                yield f"{name.rpartition('.')[2]}.py"
            case ast.Constant(str(text)):
                yield Path(text).name
            case ast.FunctionDef() | ast.Lambda():
                yield "def"


def _positions(source: ClassSource) -> Iterator[_Written]:
    for node in ast.walk(source.tree):
        match node:
            case ast.Call(ast.Name("At") | ast.Attribute(attr="At"), arguments, keywords):
                given = dict(zip(("col", "row"), arguments, strict=False))
                given |= {keyword.arg: keyword.value for keyword in keywords if keyword.arg}
                yield _Written(node, given.get("col"), given.get("row"))
            case ast.Call(ast.Attribute(attr="add_node"), [ast.Tuple([col, row]) as pair, *_]) | ast.Call(
                ast.Attribute(ast.Attribute(attr="pellets" | "power_pellets"), "add" | "discard" | "remove"),
                [ast.Tuple([col, row]) as pair],
            ):
                yield _Written(pair, col, row)
            case ast.FunctionDef("set_pac_node"):
                yield from _returned_starts(node)
    for _, targets in source.assignments("scatter_targets"):
        if isinstance(targets, ast.Dict):
            for target in targets.values:
                if isinstance(target, ast.Tuple | ast.List) and len(target.elts) == 2:
                    yield _Written(target, *target.elts)


def _returned_starts(hook: ast.AST) -> Iterator[_Written]:
    for node in ast.walk(hook):
        match node:
            case ast.Return(ast.Tuple([ast.Tuple([col, row]) as pair, _])):
                yield _Written(pair, col, row)


def _pairs_in_code(source: ClassSource) -> Iterator[ast.expr]:
    """Yield pairs of numbers that may be positions: all but those in the attributes and calls that are known."""
    attributes = set(source.node.body) if source.node else set()
    waiting: list[tuple[ast.AST, bool]] = [(source.tree, True)]
    while waiting:
        node, counts = waiting.pop()
        match node:
            case ast.FunctionDef() | ast.Lambda():
                counts = True
            case ast.Assign() | ast.AnnAssign() if node in attributes:
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                counts = not hasattr(LevelNodes, ast.unparse(target))
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _TAKE_OTHER_PAIRS:
                counts = False
            case ast.Tuple([col, row]) if counts and _Written(node, col, row).is_literal:
                yield node
        waiting += [(child, counts) for child in ast.iter_child_nodes(node)]

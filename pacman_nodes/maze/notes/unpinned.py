"""The note on node numbers that would change if the maze were given one more node."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from pacman_nodes.features.feature import written_features
from pacman_nodes.files.package_data import data_folder
from pacman_nodes.files.problems import Problem
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.shell import command_line
from pacman_nodes.files.text import is_file, same_file
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.notes.level_code import LevelCode
from pacman_nodes.maze.source import module_file
from pacman_nodes.maze.text.layout import Layout
from pacman_nodes.maze.values import is_collection, is_int

_CLASSIC_MAZE = "maze.txt"  # it ships as the example of an unnumbered maze, and never changes
_NODE_ATTRIBUTES = (
    "portals",
    "pacman_start",
    "home_entrance",
    "ghost_one_way",
    "ghost_starts",
    "fruit_spot",
    "slow_edges",
)


def unpinned_notes(code: LevelCode, board: Board) -> Iterator[Problem]:
    maze, script = Path(board.layout.grid.name), module_file(code.level)
    if script is None or not is_file(maze) or same_file(maze, data_folder() / _CLASSIC_MAZE):
        return
    named = {*_numbers_in_attributes(code), *_numbers_in_hooks(code)}
    if any(_is_unpinned(board.layout, node) for node in named):
        command = command_line("pacman-nodes", "nodes", _argument(shown_path(script)), "-o", _argument(str(maze)))
        risk = f"one more + in {maze.name} may move what it names"
        message = f"the class names nodes whose numbers are not pinned, so {risk}; pin them with: {command}"
        yield code.source.problem("maze_file", message)


def _argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _is_unpinned(layout: Layout, node: int) -> bool:
    if node not in layout.nodes:
        return False
    col, row = layout.nodes[node]
    return layout.grid.rows[row][col].symbol == "+"


def _numbers_in_attributes(code: LevelCode) -> Iterator[int]:
    """As the author wrote them: an `At` names a tile, which no new node moves."""
    for name in _NODE_ATTRIBUTES:
        yield from _numbers_in(getattr(code.level, name))
    if isinstance(code.level.scatter_targets, Mapping):
        yield from filter(is_int, code.level.scatter_targets.values())  # a pair is a position here
    for feature in written_features(code.level).values():
        for keyword in feature.place_fields:
            yield from _numbers_in(feature.arguments.get(keyword))


def _numbers_in(value: object) -> Iterator[int]:
    if is_int(value):
        yield value
    elif isinstance(value, Mapping):
        yield from _numbers_in(list(value.values()))
    elif is_collection(value) or isinstance(value, range):
        for item in value:
            yield from _numbers_in(item)


def _numbers_in_hooks(code: LevelCode) -> Iterator[int]:
    for _, definition in code.definitions:
        for node in ast.walk(definition):
            for expression in _node_arguments(node):
                if isinstance(expression, ast.Constant) and isinstance(expression.value, int):
                    yield expression.value


def _node_arguments(code: ast.AST) -> list[ast.expr]:
    match code:
        case ast.Call(func=ast.Attribute(attr="link" | "unlink" | "hide" | "show")):
            return code.args
        case ast.Subscript(value=ast.Attribute(attr="node_dict")):
            return [code.slice]
        case ast.Assign([ast.Attribute(attr=name)], value) if name in _NODE_ATTRIBUTES:
            return _innermost_items(value)
    return []


def _innermost_items(value: ast.expr) -> list[ast.expr]:
    match value:
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(values=items):
            return [inner for item in items for inner in _innermost_items(item)]
    return [value]

"""The places that a level names, and notes on those that another node or a pasted margin would move."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from itertools import product, takewhile
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.features import features_of
from pacman_nodes.features.feature import written_features
from pacman_nodes.features.ghost import own_ghosts
from pacman_nodes.features.maze import maze_name
from pacman_nodes.files.problems import Problem, count
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.shell import command_line
from pacman_nodes.files.text import data_folder, is_file, same_file
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.loading.notes.level_code import LevelCode
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position, midway
from pacman_nodes.maze.graph import units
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


class AttributeSpot(NamedTuple):
    attribute: str
    ghost: str | None  # whose it is, in an attribute that has an entry for each
    nodes: tuple[int, ...]  # one node, or the two neighbours that it lies between
    tile: Position
    part: str | None = None  # of a feature: "edge", "key", "switch", "start", "patrol" or "exit"


def named_spots(level_class: type[LevelNodes], board: Board) -> list[AttributeSpot]:
    positions = {**board.layout.nodes, **board.pacman.positions}
    features = written_features(level_class)
    own_starts = {name for name in own_ghosts(board) if "start" in features[name].arguments}
    spots = []
    for attribute, ghost, nodes in _named_nodes(level_class, board):
        is_from_feature = attribute == "ghost_starts" and (ghost in own_starts or level_class.ghost_starts is None)
        if nodes and all(node in positions for node in nodes) and not (is_from_feature and ghost in features):
            middle = midway(positions[nodes[0]], positions[nodes[-1]])
            spots.append(AttributeSpot(attribute, ghost, nodes, board.attributes.spot_positions.get(attribute, middle)))
    for feature in features_of(board):
        for keyword, field in feature.place_fields.items():
            tiles = field.each(getattr(feature, keyword))
            spots += [AttributeSpot(feature.name, None, _nodes_at(tile, board), tile, field.noun) for tile in tiles]
    return spots


def _named_nodes(level_class: type[LevelNodes], board: Board) -> Iterator[tuple[str, str | None, tuple[int, ...]]]:
    attributes = board.attributes
    yield "pacman_start", None, attributes.pacman_start
    yield "home_entrance", None, attributes.home_entrance
    yield "fruit_spot", None, attributes.fruit_spot
    pairs = {
        "portals": [(portal.first, portal.second) for portal in attributes.portals],
        "ghost_one_way": attributes.ghost_one_way,
        "slow_edges": attributes.slow_edges or [],
    }
    for attribute, listed in pairs.items():
        for first, second in listed:
            yield attribute, None, (first,)
            yield attribute, None, (second,)
    for ghost, node in attributes.ghost_starts.items():
        yield "ghost_starts", ghost, (node,)
    # The board has only the positions of these.
    if isinstance(level_class.scatter_targets, dict):
        for ghost, target in level_class.scatter_targets.items():
            if isinstance(target, int):
                yield "scatter_targets", ghost, (target,)


def _nodes_at(tile: Position, board: Board) -> tuple[int, ...]:
    """Return the node there, or the two that it lies between. On a bridge, they are those of the upper deck."""
    if tile in board.numbers:
        return (board.numbers[tile],)
    x, y = units(tile)
    edges = [edge for edge in board.pacman.edges() if edge.offset_of(x, y)]
    edge = min(edges, key=lambda edge: (abs(edge.direction.dy), edge.x, edge.y), default=None)
    return (edge.source, edge.target) if edge else ()


def unpinned_notes(code: LevelCode, board: Board) -> Iterator[Problem]:
    maze, script = Path(board.layout.grid.name), module_file(code.level)
    if script is None or not is_file(maze) or maze_name(code.level) or same_file(maze, data_folder() / _CLASSIC_MAZE):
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
    """Yield the node numbers as the author wrote them, since an `At` names a tile that no new node moves."""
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


def margin_notes(code: LevelCode, layout: Layout) -> Iterator[Problem]:
    """Name the widest blank margin without which every `At` of the class would lie on a path."""
    grid = layout.grid
    blank_rows = len(list(takewhile(lambda row: not row, grid.rows)))
    tiles = list(_tiles_named(code)) if grid.indent or blank_rows else []
    for cols, rows in product(range(grid.indent, -1, -1), range(blank_rows, -1, -1)):
        if tiles and (cols or rows) and all((col + cols, row + rows) in layout.floor for col, row in tiles):
            parts = [count(number, f"blank {noun}") for number, noun in ((cols, "column"), (rows, "row")) if number]
            message = f"the maze has a margin of {' and '.join(parts)}, which At(col, row) counts too"
            advice = "if it was pasted in, remove it here and in the pellet file, or else fill it with dots"
            yield Problem(grid.name, grid.line_numbers[0], 1, f"{message}; {advice}")
            return


def _tiles_named(code: LevelCode) -> Iterator[tuple[int, int]]:
    for script in code.scripts:
        for node in ast.walk(script.tree):
            match node:
                case ast.Call(ast.Name("At"), [ast.Constant(int(col)), ast.Constant(int(row))]):
                    yield col, row

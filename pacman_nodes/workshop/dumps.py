"""An entity's nodes as text and as JSON, and pinning the numbers in a maze."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from pacman_nodes.features import feature_dumps, feature_facts
from pacman_nodes.files.outputs import Output
from pacman_nodes.files.problems import InputError
from pacman_nodes.files.saving import write_atomically
from pacman_nodes.files.text import StoredFile, Text, newline_of, read_text
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import DIRECTIONS, tidy
from pacman_nodes.maze.graph import Edge, Graph, Spot
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.text.layout import Layout, numbering_text, parse_maze, parse_pellets

_HEADING = "# Besides the grid, {} has:\n"
_FEATURE_HEADING = "# The level's features:\n"
_COMMENT_WIDTH = 100
JSON_DUMP = Output("a dump of nodes", lambda old: old.startswith(b'{\n  "entity": '), lambda old, new: True)


def nodes_text(board: Board, entity: str) -> str:
    """Return the numbering grid, which is itself a maze file, and then in comments what the grid cannot show."""
    own = _comment_block(_HEADING.format(entity), _comments(board, entity))
    return numbering_text(board.layout) + own + _comment_block(_FEATURE_HEADING, feature_facts(board))


def nodes_json(board: Board, entity: str) -> str:
    """Return one node, gate or ghost a line, so that the file can be read and searched as text too."""
    start, grid = _start(board, entity), board.layout.grid
    fields = {
        "entity": entity,
        "width": grid.width,
        "height": grid.height,
        "start": {"position": tidy(start.position), "direction": start.edge.direction.word} if start else None,
        **feature_dumps(board),
        "nodes": list(_records(board.graph(entity))),
    }
    return "{\n" + ",\n".join(f'  "{name}": {_json_value(value)}' for name, value in fields.items()) + "\n}\n"


def _json_value(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {json.dumps(record)}" for record in value) + "\n  ]"
    return json.dumps(value)


def pin_numbers(board: Board, path: Path) -> None:
    """Write the numbers into the board's own maze file, keeping its comments, title, encoding and line ends."""
    if board.layout.problems:
        raise InputError.about(path, "left as it is, since numbering it would lose its mistakes; fix them first")
    file = StoredFile.read(path)
    if file.encode(file.exact_text) != file.data:
        raise InputError.about(path, "left as it is, since its encoding is unclear; save it as UTF-8")
    content = _with_numbers("\n".join(file.lines), board.layout)
    if board.pellet_file:
        pellets = read_text(Path(board.pellet_file))
        before, after = (parse_pellets(pellets, maze) for maze in (board.layout, parse_maze(Text("", content))))
        if (before.plain, before.power) != (after.plain, after.power):
            message = f"left as it is, since {pellets.name} would no longer line up; put . in its empty cells first"
            raise InputError.about(path, message)
    write_atomically(path, file.encode(content.replace("\n", newline_of(file.exact_text))))


def _with_numbers(content: str, layout: Layout) -> str:
    lines, grid = content.split("\n"), layout.grid
    if grid.spelling.kind != "delimited":
        for number, numbered in zip(grid.line_numbers, numbering_text(layout).splitlines(), strict=True):
            lines[number - 1] = numbered
        return "\n".join(lines)
    # A spreadsheet stays one. Going from the right keeps the columns of the cells still to come.
    for number, (col, row) in sorted(layout.nodes.items(), key=lambda node: node[1], reverse=True):
        cell, index = grid.rows[row][col], grid.line_numbers[row] - 1
        if cell.symbol == "+":
            lines[index] = f"{lines[index][: cell.column - 1]}{number}{lines[index][cell.column :]}"
    return "\n".join(lines)


def _start(board: Board, entity: str) -> Spot | None:
    if entity == PACMAN:
        return board.start
    return board.ghosts[entity].start if entity in board.ghosts else None


def _records(graph: Graph) -> Iterator[dict[str, object]]:
    hidden: dict[int, list[Edge]] = {}
    for edge in graph.hidden:
        hidden.setdefault(edge.source, []).append(edge)
    for number in sorted(graph.exits, key=_home_last):
        edges = sorted((*graph.exits[number], *hidden.get(number, ())), key=lambda e: DIRECTIONS.index(e.direction))
        yield {
            "number": number,
            "position": graph.positions[number],
            "neighbors": {edge.direction.word: edge.target for edge in edges if not edge.portal},
            "portals": {edge.direction.word: edge.target for edge in edges if edge.portal},
            "hidden": [edge.direction.word for edge in hidden.get(number, ())],
        }


def _comments(board: Board, entity: str) -> dict[str, list[str]]:
    graph, layout, start = board.graph(entity), board.layout, _start(board, entity)
    edges = (*graph.edges(), *graph.hidden)
    paths = {(edge.source, edge.target) for edge in edges if not edge.portal}
    joined = {_pair(*path) for path in paths}
    drawn = {_pair(first, second) for first, second, _ in layout.links}
    added = [node for node, position in graph.positions.items() if layout.nodes.get(node) != position]
    return {
        "start": [f"{tidy(start.position)} heading {start.edge.direction.word}"] if start else [],
        "letters": [f"{letter} is {board.numbers[at]}" for at, letter in layout.letters.items() if at in board.numbers],
        "portals": [_way(edge) for edge in edges if edge.portal],
        "one-way": [_way(edge) for edge in edges if not edge.portal and (edge.target, edge.source) not in paths],
        "hidden": [_way(edge) for edge in graph.hidden],
        "added nodes": [f"{node} at {graph.positions[node]}" for node in sorted(added, key=_home_last)],
        "added paths": [f"{first} and {second}" for first, second in sorted(joined - drawn, reverse=True)],
        "removed nodes": [str(node) for node in layout.nodes if node not in graph.positions],
        "removed paths": [f"{first} and {second}" for first, second in sorted(drawn - joined)],
    }


def _way(edge: Edge) -> str:
    return f"{edge.source} {edge.direction.word} to {edge.target}"


def _pair(first: int, second: int) -> tuple[int, int]:
    return (first, second) if _home_last(first) < _home_last(second) else (second, first)


def _home_last(node: int) -> tuple[bool, int]:
    return node < 0, abs(node)


def _comment_block(heading: str, topics: Mapping[str, list[str]]) -> str:
    lines = [f"#   {line}\n" for topic, items in topics.items() for line in _wrapped(topic, items)]
    return heading + "".join(lines) if lines else ""


def _wrapped(topic: str, items: list[str]) -> list[str]:
    # No-break spaces keep each item on one line.
    joined = "; ".join(item.replace(" ", "\xa0") for item in items)
    lines = textwrap.wrap(joined, _COMMENT_WIDTH, initial_indent=f"{topic}: ", subsequent_indent="  ")
    return [line.replace("\xa0", " ") for line in lines]

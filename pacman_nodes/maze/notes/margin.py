"""Telling when a pasted margin has moved a maze away from the tiles that its class names."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import product, takewhile

from pacman_nodes.files.problems import Problem, count
from pacman_nodes.maze.notes.level_code import LevelCode
from pacman_nodes.maze.text.layout import Layout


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

"""A grid that was found in a file, and may be a maze."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.grid import TOO_LARGE, Cell, Grid, Spelling
from pacman_nodes.workshop.importers.cells import padded, uneven_rows
from pacman_nodes.workshop.importers.words import Hints

BLANK = " "
FEWEST_ROWS = 3
Symbols = list[list[str]]  # row by row


@dataclass
class Found:
    kind: str  # what it was found in, for messages
    name: str  # what the file calls it, if anything
    grids: list[Grid]  # the ways to cut it into rows, likeliest first
    hints: Hints = field(default_factory=dict)
    legend: dict[str, str] = field(default_factory=dict)  # what the file itself states
    text: Text | None = None  # its lines, if it was written as lines of text


def grid_of_cells(file: str, rows: Sequence[Sequence[Cell]], lines: Sequence[int]) -> Grid:
    """Short rows end in blanks, and get a note."""
    width = max(map(len, rows), default=0)
    check_size(file, width, len(rows), lines[0] if lines else 1)
    by_column = [dict(enumerate(padded(row, width))) for row in rows]
    return Grid(file, by_column, list(lines), width, Spelling("spaced"), uneven_rows(file, rows, lines))


def grid_of_symbols(file: str, rows: Symbols, lines: Sequence[int] = (), notes: Iterable[Problem] = ()) -> Grid:
    """Where cells have no place in a text, messages give the row as the line and the column as the column."""
    cells = [[Cell(symbol, col) for col, symbol in enumerate(row, 1)] for row in rows]
    grid = grid_of_cells(file, cells, lines or range(1, len(rows) + 1))
    grid.problems.extend(notes)
    return grid


def symbols_of(grid: Grid) -> Symbols:
    return [[row[col].symbol if col in row else BLANK for col in range(grid.width)] for row in grid.rows]


def check_size(file: str, width: int, height: int, line: int = 1) -> None:
    if max(width, height) > MOST_TILES:
        raise LevelError.about(file, f"this grid is {width} x {height}; {TOO_LARGE}", line)

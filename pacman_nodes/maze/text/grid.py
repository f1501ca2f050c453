"""Splitting maze or pellet text into cells, in whichever spelling it comes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES, Position, Tile
from pacman_nodes.maze.text.cells import NOTHING, TOO_LARGE, Cell, Line, Row, Spelling, split_words
from pacman_nodes.maze.text.lines import grid_lines
from pacman_nodes.maze.text.spaced import split_spaced
from pacman_nodes.maze.text.spelling import find_delimiters, is_compact

__all__ = ["TOO_LARGE", "Cell", "Grid", "Line", "Row", "Spelling", "read_grid"]


@dataclass(frozen=True)
class Grid:
    """The cells of a file. Each row maps a column to its cell and leaves blanks out."""

    name: str
    rows: list[Row]
    line_numbers: list[int]
    width: int
    spelling: Spelling
    problems: list[Problem]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def indent(self) -> int:
        """The columns at the left in which no row has a cell."""
        return min((min(row) for row in self.rows if row), default=0)

    @property
    def is_dotted(self) -> bool:
        """Whether nothing is written out, rather than left blank."""
        return any(cell.symbol in NOTHING for row in self.rows for cell in row.values())

    def without_columns(self, number: int) -> Grid:
        """With every cell so many columns further left."""
        if not number:
            return self
        rows = [{col - number: cell for col, cell in row.items()} for row in self.rows]
        return replace(self, rows=rows, width=self.width - number)

    def cells(self) -> Iterator[tuple[Tile, str]]:
        for row, cells in enumerate(self.rows):
            for col, cell in cells.items():
                yield (col, row), cell.symbol

    def counts(self) -> Counter[str]:
        return Counter(cell.symbol for cells in self.rows for cell in cells.values())

    def places(self) -> dict[str, list[Tile]]:
        """Each symbol's tiles, in reading order."""
        places: dict[str, list[Tile]] = {}
        for tile, symbol in self.cells():
            places.setdefault(symbol, []).append(tile)
        return places

    def problem(self, position: Position, message: str) -> Problem:
        """A problem at the file's own line and column for a place on the maze."""
        col, row = int(position[0]), int(position[1])
        if not 0 <= row < self.height:
            return Problem(self.name, 1, 1, message, position)
        cell = self.rows[row].get(col)
        line = cell.line if cell and cell.line else self.line_numbers[row]
        return Problem(self.name, line, cell.column if cell else 1, message, position)


def read_grid(text: Text, follow: Spelling | None = None) -> Grid:
    """Split `text` into cells. Where it fits two spellings, it is read like `follow`."""
    problems: list[Problem] = []
    lines = grid_lines(text, problems)
    delimiters = find_delimiters(lines, follow)
    if delimiters:
        spelling = Spelling("delimited")
        rows = [_within_limit(text, line, _split_delimited(line.text, delimiters)) for line in lines]
        width = max(len(re.findall(delimiters, line.text[: MOST_TILES * 16])) + 1 for line in lines)
    elif is_compact(lines, follow):
        spelling = Spelling("compact")
        rows = [_within_limit(text, line, _split_compact(line.text)) for line in lines]
        width = max(len(line.text) for line in lines)
    else:
        spelling, rows = split_spaced(text.name, lines, follow, problems)
        rows = [_within_limit(text, line, row) for line, row in zip(lines, rows, strict=True)]
        width = max((len(line.text) + 1) // spelling.pitch for line in lines) if _has_gaps(rows) else 0
    width = min(MOST_TILES, max(width, *(max(row, default=-1) + 1 for row in rows)))
    rows = [_moved(row, line.margin) if line.margin else row for line, row in zip(lines, rows, strict=True)]
    return Grid(text.name, rows, [line.number for line in lines], width, spelling, problems)


def _moved(row: Row, margin: int) -> Row:
    return {col: Cell(cell.symbol, cell.column + margin) for col, cell in row.items()}


def _within_limit(text: Text, line: Line, row: Row) -> Row:
    if row and max(row) >= MOST_TILES:
        beyond = row[min(col for col in row if col >= MOST_TILES)]
        raise LevelError.about(text.name, f"this row is too long; {TOO_LARGE}", line.number, beyond.column)
    return row


def _split_compact(line: str) -> Row:
    row = {col: Cell(char, col + 1) for col, char in enumerate(line[:MOST_TILES]) if not char.isspace()}
    if line[MOST_TILES:].strip():
        row[MOST_TILES] = Cell("", MOST_TILES + 1)
    return row


def _split_delimited(line: str, delimiters: str) -> Row:
    row: Row = {}
    col = start = 0
    for field in re.split(delimiters, line.rstrip(" \t,;"), maxsplit=MOST_TILES):
        words = split_words(field.replace('"', " "), start)
        row.update(enumerate(words, col))
        col += len(words) or 1
        start += len(field) + 1
    return row


def _has_gaps(rows: list[Row]) -> bool:
    return any(row and max(row) >= len(row) for row in rows)

"""Splitting maze or pellet text into cells, whether it is delimited, compact or spaced."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import gcd

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES, Position, Tile
from pacman_nodes.maze.text.lines import NOTHING, TOO_LARGE, Cell, Line, Row, Spelling, grid_lines, split_words

_TAB_BETWEEN = re.compile(r"\S *\t\s*\S")
_SIDE_BY_SIDE = re.compile(r"[-+|=.pP][-+|=.pP0]|0[-+|=.pP]")
_SET_APART = re.compile(r"[-+=] [-=]|[-=] \+|\. \.|0 0")
_ONE_CELL = re.compile(r"\s*(\S|[0-9]+)\s*")
_SPACED_FILLER = re.compile(r"[-=.0] +\S|\S +[-=.0]")


def find_delimiters(lines: list[Line], follow: Spelling | None) -> str:
    """Return the pattern that sets cells apart, if any. A stray comma in a few rows is a wrong symbol instead."""
    filled = [line.text for line in lines if line.text.strip()]
    # A ragged row with one cell needs no delimiter, so it has no say.
    telling = [line for line in filled if not _ONE_CELL.fullmatch(line)]
    marked = sum("," in line or ";" in line for line in filled)
    tabbed = sum("\t" in line.rstrip() for line in filled)
    if marked and (marked + tabbed) * 2 >= len(telling):
        return "[,;]" if marked >= tabbed and not _tabs_alone(filled) else "[,;\t]"
    if any(_TAB_BETWEEN.search(line[: MOST_TILES * 16]) for line in filled):
        return "\t"
    return "\t" if tabbed and (not telling or (follow and follow.kind == "delimited")) else ""


def _tabs_alone(lines: list[str]) -> bool:
    return any("\t" in line.strip() and "," not in line and ";" not in line for line in lines)


def is_compact(lines: list[Line], follow: Spelling | None) -> bool:
    content = "\n".join(line.text[: MOST_TILES * 8] for line in lines)
    side_by_side = len(_SIDE_BY_SIDE.findall(content))
    if side_by_side:
        # One forgotten space should be reported as that, not turn a spaced file into nonsense.
        return side_by_side * 4 > len(_SET_APART.findall(content))
    return follow is not None and follow.kind == "compact" and not _SPACED_FILLER.search(content)


def split_spaced(
    name: str, lines: list[Line], follow: Spelling | None, problems: list[Problem]
) -> tuple[Spelling, list[Row]]:
    rows = [split_words(line.text) for line in lines]
    in_order = [dict(enumerate(words)) for words in rows]
    symbols = {cell.symbol for words in rows for cell in words}
    if not symbols:
        return Spelling("spaced"), in_order
    dotted = not symbols.isdisjoint(NOTHING)
    equal_rows = len({len(words) for words in rows if words}) == 1
    if lined_up := _by_column(rows, symbols, follow):
        spelling, by_column = lined_up
        return spelling, in_order if dotted and equal_rows else by_column
    if dotted:
        return Spelling("spaced"), in_order
    out_of_line: list[Problem] = []
    by_gaps = [_by_gaps(name, line, words, out_of_line) for line, words in zip(lines, rows, strict=True)]
    if out_of_line and equal_rows:
        return Spelling("spaced"), in_order
    problems += out_of_line
    return Spelling("spaced"), by_gaps


def _by_column(rows: list[list[Cell]], symbols: set[str], follow: Spelling | None) -> tuple[Spelling, list[Row]] | None:
    """Read cells that line up, by their right ends or else their left; None if they do not."""
    for cells_by_place in (_by_right_end, _by_left_end):
        placed_rows = [cells_by_place(words) for words in rows]
        places = set[int]().union(*placed_rows)
        pitch = _pitch(places, symbols, follow)
        if pitch is None:
            continue
        offset = min(places) % pitch
        # Where dots stand for nothing, spaces before the first cell are only a margin.
        origin = offset if symbols.isdisjoint(NOTHING) else min(places)
        by_column = [{(place - origin) // pitch: cell for place, cell in row.items()} for row in placed_rows]
        return Spelling("spaced", pitch, offset), by_column
    return None


def _by_right_end(words: list[Cell]) -> dict[int, Cell]:
    """Return each cell by the index of its last character in the line."""
    return {cell.column + len(cell.symbol) - 2: cell for cell in words}


def _by_left_end(words: list[Cell]) -> dict[int, Cell]:
    return {cell.column - 1: cell for cell in words}


def _pitch(places: set[int], symbols: set[str], follow: Spelling | None) -> int | None:
    """Return the characters from one column to the next, if cells at these places form columns."""
    first, longest = min(places), max(map(len, symbols))
    tightest = longest + 1
    pitch = gcd(*(place - first for place in places))
    if symbols.isdisjoint((*NOTHING, "-", "=")):
        # Nothing shows which cells touch, so the spacing may be finer than it looks.
        if follow and pitch % follow.pitch == 0 and first % follow.pitch == follow.offset:
            pitch = follow.pitch
        elif pitch % tightest == 0:
            pitch = tightest
    if pitch == 0:  # there is only one column
        return tightest
    # A cell that is longer than the pitch lines up by chance: it has pushed its row along.
    return pitch if pitch >= max(2, longest) else None


def _by_gaps(name: str, line: Line, words: list[Cell], problems: list[Problem]) -> Row:
    """Read a row that long numbers have pushed out of line: two more spaces are one empty cell."""
    row: Row = {}
    col, end = -1, 0
    for cell in words:
        gap = cell.column - end
        if gap % 2 == 0:
            message = f"{cell.symbol[:20]!r} stands between two columns; add or remove a space before it"
            problems.append(Problem(name, line.number, cell.column, message))
        col += (gap + 1) // 2
        end = cell.column + len(cell.symbol)
        row[col] = cell
    return row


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
        """Return the columns at the left in which no row has a cell."""
        return min((min(row) for row in self.rows if row), default=0)

    @property
    def is_dotted(self) -> bool:
        """Tell whether nothing is written out, rather than left blank."""
        return any(cell.symbol in NOTHING for row in self.rows for cell in row.values())

    def without_columns(self, number: int) -> Grid:
        """Return the grid with every cell so many columns further left."""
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
        """Return each symbol's tiles, in reading order."""
        places: dict[str, list[Tile]] = {}
        for tile, symbol in self.cells():
            places.setdefault(symbol, []).append(tile)
        return places

    def problem(self, position: Position, message: str) -> Problem:
        """Return a problem at the file's own line and column for a place on the maze."""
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

"""Splitting text whose cells are set apart by spaces, where more spaces may stand for empty cells."""

from __future__ import annotations

from math import gcd

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.text.cells import NOTHING, Cell, Line, Row, Spelling, split_words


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
    """Each cell by the index of its last character in the line."""
    return {cell.column + len(cell.symbol) - 2: cell for cell in words}


def _by_left_end(words: list[Cell]) -> dict[int, Cell]:
    return {cell.column - 1: cell for cell in words}


def _pitch(places: set[int], symbols: set[str], follow: Spelling | None) -> int | None:
    """The characters from one column to the next, if cells at these places form columns."""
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

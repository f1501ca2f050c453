"""Splitting maze or pellet text into cells, in whichever spelling it comes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import gcd
from typing import Literal, NamedTuple

from msgspec import Struct

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES, Position, Tile

_COMMENT = re.compile(r'[\s"]*#')
_WORD = re.compile(r"\S+")
_TAB_BETWEEN = re.compile(r"\S *\t\s*\S")
_SIDE_BY_SIDE = re.compile(r"[-+|.pP][-+|.pP0]|0[-+|.pP]")
_SET_APART = re.compile(r"[-+] -|- \+|\. \.|0 0")
_ONE_CELL = re.compile(r"\s*(\S|[0-9]+)\s*")
_SPACED_FILLER = re.compile(r"[-.0] +\S|\S +[-.0]")
_NOTHING = (".", "0")
TOO_LARGE = f"the limit is {MOST_TILES} x {MOST_TILES} tiles"


class Cell(Struct, frozen=True, gc=False):
    symbol: str
    column: int  # in the file, from 1


class Line(NamedTuple):
    number: int
    text: str


class Spelling(NamedTuple):
    kind: Literal["delimited", "compact", "spaced"]
    pitch: int = 2  # characters from one spaced cell to the next
    phase: int = 0  # where in those characters a one-character symbol stands


Row = dict[int, Cell]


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

    def cells(self) -> Iterator[tuple[Tile, str]]:
        for row, cells in enumerate(self.rows):
            for col, cell in cells.items():
                yield (col, row), cell.symbol

    def problem(self, position: Position, message: str) -> Problem:
        """A problem at the file's own line and column for a place on the maze."""
        col, row = int(position[0]), int(position[1])
        if not 0 <= row < self.height:
            return Problem(self.name, 1, 1, message, position)
        cell = self.rows[row].get(col)
        return Problem(self.name, self.line_numbers[row], cell.column if cell else 1, message, position)


def read_grid(text: Text, follow: Spelling | None = None) -> Grid:
    """Split `text` into cells. Where it fits two spellings, it is read like `follow`."""
    problems: list[Problem] = []
    lines = _grid_lines(text, problems)
    delimiters = _delimiters(lines, follow)
    if delimiters:
        spelling = Spelling("delimited")
        rows = [_within_limit(text, line, _split_delimited(line.text, delimiters)) for line in lines]
        width = max(len(re.findall(delimiters, line.text[: MOST_TILES * 16])) + 1 for line in lines)
    elif _is_compact(lines, follow):
        spelling = Spelling("compact")
        rows = [_within_limit(text, line, _split_compact(line.text)) for line in lines]
        width = max(len(line.text) for line in lines)
    else:
        spelling, rows = _split_spaced(text.name, lines, follow, problems)
        rows = [_within_limit(text, line, row) for line, row in zip(lines, rows, strict=True)]
        width = max((len(line.text) + 1) // spelling.pitch for line in lines) if _has_gaps(rows) else 0
    width = min(MOST_TILES, max(width, *(max(row, default=-1) + 1 for row in rows)))
    return Grid(text.name, rows, [line.number for line in lines], width, spelling, problems)


def _within_limit(text: Text, line: Line, row: Row) -> Row:
    if row and max(row) >= MOST_TILES:
        beyond = row[min(col for col in row if col >= MOST_TILES)]
        raise LevelError.about(text.name, f"this row is too long; {TOO_LARGE}", line.number, beyond.column)
    return row


def _grid_lines(text: Text, problems: list[Problem]) -> list[Line]:
    lines: list[Line] = []
    for number, line in enumerate(text.content.removesuffix("\n").split("\n"), 1):
        if "#" in line and _COMMENT.match(line):
            continue
        # Twice the limit leaves room for titles, and is enough to say where the limit is passed.
        if len(lines) < 2 * MOST_TILES:
            lines.append(Line(number, line))
        elif not _is_blank(line):
            lines.append(Line(number, line))
            break
    first = 0
    while first < min(len(lines), MOST_TILES) and (_is_blank(lines[first].text) or _is_title(lines[first].text)):
        first += 1
    titles = [line for line in lines[:first] if not _is_blank(line.text)]
    if titles and len(titles) < first < len(lines):
        # Blank lines are rows, so beside a title nobody can tell where the grid begins.
        message = "this looks like a title; start it with #, and mind that a blank line counts as a row"
        problems.append(Problem(text.name, titles[0].number, 1, message))
    if titles:
        lines = lines[first:]
    for beyond in lines[MOST_TILES:]:
        if not _is_blank(beyond.text):
            raise LevelError.about(text.name, f"there are too many rows; {TOO_LARGE}", beyond.number)
    return lines[:MOST_TILES] or [Line(1, "")]


def _is_blank(line: str) -> bool:
    return not line.strip().strip(' \t,;"')


def _is_title(line: str) -> bool:
    """Words must outweigh symbols: to skip a first row for a slip of the finger would move the whole maze."""
    line = line[: MOST_TILES * 16].lower()
    letters = [char for char in line if char.isalpha() and char != "p"]
    longest = max(map(len, re.findall(r"[^\W\d_]+", line)), default=0)
    if longest < 2 or len(set(letters)) < 2 or re.search(r"\||\+[\s,;]*-", line):
        return False
    if sum(cell in ("+", "p", *_NOTHING) for cell in re.split(r'[\s,;"]', line)) > 1:
        return False
    # Dashes beside a real word are decoration.
    return len(letters) > sum(map(line.count, "+.p0" if longest > 3 else "+.p0-"))


def _delimiters(lines: list[Line], follow: Spelling | None) -> str:
    """The pattern that sets cells apart, if any. A stray comma in a few rows is a wrong symbol instead."""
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


def _is_compact(lines: list[Line], follow: Spelling | None) -> bool:
    content = "\n".join(line.text[: MOST_TILES * 8] for line in lines)
    side_by_side = len(_SIDE_BY_SIDE.findall(content))
    if side_by_side:
        # One forgotten space should be reported as that, not turn a spaced file into nonsense.
        return side_by_side * 4 > len(_SET_APART.findall(content))
    return follow is not None and follow.kind == "compact" and not _SPACED_FILLER.search(content)


def _words(line: str, start: int = 0) -> list[Cell]:
    """The words of a line, stopping one past the limit."""
    found = zip(range(MOST_TILES + 1), _WORD.finditer(line), strict=False)
    return [Cell(word[0], start + word.start() + 1) for _, word in found]


def _split_compact(line: str) -> Row:
    row = {col: Cell(char, col + 1) for col, char in enumerate(line[:MOST_TILES]) if not char.isspace()}
    if line[MOST_TILES:].strip():
        row[MOST_TILES] = Cell("", MOST_TILES + 1)
    return row


def _split_delimited(line: str, delimiters: str) -> Row:
    row: Row = {}
    col = start = 0
    for field in re.split(delimiters, line.rstrip(" \t,;"), maxsplit=MOST_TILES):
        words = _words(field.replace('"', " "), start)
        row.update(enumerate(words, col))
        col += len(words) or 1
        start += len(field) + 1
    return row


def _split_spaced(
    name: str, lines: list[Line], follow: Spelling | None, problems: list[Problem]
) -> tuple[Spelling, list[Row]]:
    rows = [_words(line.text) for line in lines]
    in_order = [dict(enumerate(words)) for words in rows]
    cells = [cell for words in rows for cell in words]
    if not cells:
        return Spelling("spaced"), in_order
    dotted = any(cell.symbol in _NOTHING for cell in cells)
    even = len({len(words) for words in rows if words}) == 1
    by_column = _by_column(rows, cells, dotted, follow)
    if by_column:
        return by_column[0], in_order if dotted and even else by_column[1]
    if dotted:
        return Spelling("spaced"), in_order
    out_of_line: list[Problem] = []
    by_gaps = [_by_gaps(name, line, words, out_of_line) for line, words in zip(lines, rows, strict=True)]
    if out_of_line and even:
        return Spelling("spaced"), in_order
    problems += out_of_line
    return Spelling("spaced"), by_gaps


def _by_column(
    rows: list[list[Cell]], cells: list[Cell], dotted: bool, follow: Spelling | None
) -> tuple[Spelling, list[Row]] | None:
    """Read cells that line up, by their right ends or their left; None if they do not."""
    narrowest = max(len(cell.symbol) for cell in cells) + 1
    for overhang in (1, 0):
        anchors = {cell.column - 1 + overhang * (len(cell.symbol) - 1) for cell in cells}
        first = min(anchors)
        pitch = gcd(*(anchor - first for anchor in anchors))
        if not dotted and all(cell.symbol != "-" for cell in cells):
            # Nothing shows which cells touch, so the spacing may be finer than it looks.
            if follow and pitch % follow.pitch == 0 and first % follow.pitch == follow.phase:
                pitch = follow.pitch
            elif pitch % narrowest == 0:
                pitch = narrowest
        pitch = pitch or narrowest
        # A cell that is longer than the pitch lines up by chance: it has pushed its row along.
        if pitch >= max(2, narrowest - 1):
            origin = first if dotted else first % pitch
            placed = [
                {(cell.column - 1 + overhang * (len(cell.symbol) - 1) - origin) // pitch: cell for cell in words}
                for words in rows
            ]
            return Spelling("spaced", pitch, first % pitch), placed
    return None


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


def _has_gaps(rows: list[Row]) -> bool:
    return any(row and max(row) >= len(row) for row in rows)

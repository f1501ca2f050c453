"""Grids in JSON and in source code of any usual language. The file is only ever read as text."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice
from math import log
from operator import attrgetter, eq
from typing import NamedTuple

from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.maze.text.lines import Cell, Line
from pacman_nodes.workshop.importers.cells import uneven_rows
from pacman_nodes.workshop.importers.finding.found import FEWEST_ROWS, Found, grid_of_cells
from pacman_nodes.workshop.importers.finding.plain import plain_grids
from pacman_nodes.workshop.importers.words import number_symbol, word_symbol

_TOKEN = re.compile(
    r"""
      (?P<long>\"\"\"[\s\S]*?(?:\"\"\"|\Z) | '''[\s\S]*?(?:'''|\Z) | `[^`]*`? | \bR"\w{0,16}\([\s\S]*?(?:\)\w{0,16}"|\Z)
        | (?:@|\br\#*)"(?!"")[^"]*"? | "\\?\n[^"]*"?)
    | (?P<comment>//.* | /\*[\s\S]*?(?:\*/|\Z) | \#.* | --.*)
    | (?P<string>"(?:[^"\\\n]|\\[\s\S])*"? | '(?:[^'\\\n]|\\.)*'?)
    | (?P<number>-?(?:0[xX][0-9a-fA-F]{1,16}|[0-9]{1,18}))(?:\.0)?[\w.]*
    | (?P<word>[^\W\d]\w*(?:(?:\.|::)\w+)*)
    | (?P<open>[\[{(]) | (?P<close>[\]})]) | (?P<other>[=:+*<>])
    """,
    re.VERBOSE,
)
_LONG_QUOTES = re.compile(r"""\A(?:\"\"\"|'''|`|R"\w*\(|(?:@|r\#*)?")(?:\\(?=\n))?|(?:\"\"\"|'''|`|\)\w{0,16}"|")\Z""")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([\s\S]))")
_ESCAPED = {"n": "\n", "\n": "\n", "t": "\t", "r": "", "0": ""}
_ASSIGNED = re.compile(r"""(\w+)["']?(?:\s*\[[^\[\]\n]*\])*\s*(?::[^=\n]{0,60})?(?::=|=|:(?=\s*[\[{"]))""")
_MOST_TOKENS = 400_000
_KIND = "source code or JSON"
_FEWEST_FLAT_CELLS = 25
_MOST_CELLS = 400_000  # more than there is time to read
_WIDTHS_TRIED = 4
_STATED_WIDTH = re.compile(r"(?i)(?:width|col(?:umn)?s?|size|\bw|_w)\w{0,12}\W{1,6}(?:\w{1,6} = )?(\d{1,3})\b")


class Literal(NamedTuple):
    """A string, or a list of plain values with no list inside it."""

    start: int
    before: str  # the code since the last literal of its kind, less what changes from row to row
    text: str
    cells: list[Cell]


class ScannedCode:
    def __init__(self, content: str) -> None:
        self.content = content
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", content))]
        self._tokens = [token for token in islice(_TOKEN.finditer(content), _MOST_TOKENS) if not token["comment"]]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def column(self, offset: int) -> int:
        return offset - self._line_starts[self.line(offset) - 1] + 1

    def name_before(self, offset: int) -> str:
        """Return the variable or key that the literal here belongs to."""
        names = _ASSIGNED.findall(self.content[max(0, offset - 160) : offset + 1])
        return str(names[-1]) if names else ""

    def strings(self) -> Iterator[Literal]:
        between: list[str] = []
        for token in self._tokens:
            if token.lastgroup in ("string", "long") and len(text := _string_value(token)) > 2:
                yield Literal(token.start(), " ".join(between), text, [])
                between = []
            elif token.lastgroup != "number":
                between.append(token[0])

    def lists(self) -> Iterator[Literal]:
        between: list[str] = []
        values: list[re.Match[str]] | None = None  # None outside a list of plain values
        for token in self._tokens:
            kind = token.lastgroup
            if values is not None and kind in ("number", "word", "string"):
                values.append(token)
            elif kind == "close" and values and len(values) > 2:
                yield Literal(values[0].start(), " ".join(between), "", [self._cell(value) for value in values])
                between, values = [], None
            else:
                values = [] if kind == "open" else None
                if kind != "number":
                    between.append(re.sub(r"\d+", "", token[0]))

    def _cell(self, token: re.Match[str]) -> Cell:
        if token["number"]:
            symbol = number_symbol(token["number"])
        elif token["word"]:
            symbol = re.split(r"\.|::", token[0])[-1]
        else:
            symbol = word_symbol(_string_value(token))
        return Cell(symbol, self.column(token.start()), self.line(token.start()))


def _string_value(token: re.Match[str]) -> str:
    if token["long"]:
        return _LONG_QUOTES.sub("", token[0])
    return _ESCAPE.sub(_unescaped, token[0][1:].removesuffix(token[0][0]).replace("\\n\\\n", "\\n"))


def _unescaped(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2]:
        return chr(int(code, 16)).encode(errors="replace").decode()
    return _ESCAPED.get(escape[3], escape[3])


def source_grids(text: Text, nested: bool = False) -> list[Found]:
    """Find the grids in the order of the file."""
    source = ScannedCode(text.content)
    widths = set(map(int, _STATED_WIDTH.findall(text.content)))
    found, cells = [], 0
    for start, one in chain(_from_lists(text.name, source, widths), _from_strings(text.name, source, widths, nested)):
        found.append((start, one))
        cells += sum(grid.width * grid.height for grid in one.grids)
        if cells > _MOST_CELLS:
            break
    return [grid for _, grid in sorted(found, key=lambda pair: pair[0])]


def _from_lists(file: str, source: ScannedCode, widths: set[int]) -> Iterator[tuple[int, Found]]:
    def are_rows(one: Literal, other: Literal) -> bool:
        lengths = sorted((len(one.cells), len(other.cells)))
        return lengths[0] * 2 > lengths[1]

    for run in _runs(source.lists(), are_rows):
        first = run[0]
        if FEWEST_ROWS <= len(run) <= MOST_TILES and max(len(row.cells) for row in run) < min(
            MOST_TILES + 1, len(run) * 12
        ):
            grid = grid_of_cells(file, [row.cells for row in run], [source.line(row.start) for row in run])
            yield first.start, Found(_KIND, source.name_before(first.start), [grid])
            continue
        for flat in run:
            yield from _cut_into_rows(file, source, flat.start, flat.cells, widths)


def _from_strings(file: str, source: ScannedCode, widths: set[int], nested: bool) -> Iterator[tuple[int, Found]]:
    def are_rows(one: Literal, other: Literal) -> bool:
        lengths = sorted((len(one.text), len(other.text)))
        return lengths[0] * 3 > lengths[1] and "\n" not in one.text.strip("\n") + other.text.strip("\n")

    for run in _runs(source.strings(), are_rows):
        start, content = run[0].start, "".join(row.text for row in run)
        if len(content) < _FEWEST_FLAT_CELLS:
            continue
        name = source.name_before(start)
        if not nested and re.match(r'\s*[\[{]\s*[\[{"\d]', content):
            inside = Text(file, "\n" * (source.line(start) - 1) + content)
            yield from ((start, found) for found in source_grids(inside, nested=True))
        elif len(run) > 1:
            lines = [
                Line(source.line(row.start), row.text.strip("\n"), source.column(row.start))
                for row in run[: MOST_TILES + 1]
            ]
            if (
                all(line.text for line in lines)
                and len({line.text.strip() for line in lines}) > 1
                and max(len(line.text) for line in lines) <= MOST_TILES * 8
            ):
                yield from ((start, found) for found in plain_grids(file, lines, _KIND, name))
        elif rows := _rows_of_string(content):
            lines = [Line(number, row) for number, row in enumerate(rows[: MOST_TILES * 16], source.line(start))]
            yield from ((start, found) for found in plain_grids(file, lines, _KIND, name))
        elif len(content) <= MOST_TILES**2:
            cells = _cells_of_string(content, source.line(start), source.column(start) + 1)
            yield from _cut_into_rows(file, source, start, cells, widths)


def _cells_of_string(content: str, line: int, column: int) -> list[Cell]:
    if content.count(",") * 5 <= len(content):
        return [Cell(symbol, column + index, line) for index, symbol in enumerate(content)]
    fields = re.finditer("(?:^|,) *([^,]*)", content)
    return [Cell(field[1].replace(" ", ""), column + field.start(1), line) for field in fields]


def _rows_of_string(content: str) -> list[str]:
    if "\n" in content.strip():
        # Kotlin and Scala mark the margin of a long string.
        rows = content.split("\n")
        has_margin = all(re.match(r"\s+\|", row) and not row.endswith("|") for row in rows if row.strip())
        return [row.partition("|")[2] for row in rows] if has_margin else rows
    for separator in ";|/,":
        rows = content.strip(separator).split(separator)
        if len(rows) > FEWEST_ROWS and len(set(map(len, rows))) == 1 and len(rows[0]) > FEWEST_ROWS:
            return rows
    return []


def _runs(literals: Iterable[Literal], alike: Callable[[Literal, Literal], bool]) -> Iterator[list[Literal]]:
    """Rows follow each other with the same code between them, be it a comma or a call. The rest come singly."""
    run: list[Literal] = []
    for literal in literals:
        while run and not (alike(run[-1], literal) and (len(run) == 1 or literal.before == run[-1].before)):
            if len(run) < FEWEST_ROWS:
                yield [run.pop(0)]
            else:
                yield run
                run = []
        run.append(literal)
    yield from [run] if len(run) >= FEWEST_ROWS else ([literal] for literal in run)


def _cut_into_rows(
    file: str, source: ScannedCode, start: int, cells: list[Cell], stated: set[int]
) -> Iterator[tuple[int, Found]]:
    """At the right width a maze is about square, and cells are often like those below them and across from them."""
    if not _FEWEST_FLAT_CELLS <= len(cells) <= MOST_TILES**2:
        return
    symbols = [cell.symbol for cell in cells]
    if Counter(symbols).most_common(1)[0][1] * 10 < len(symbols):
        return

    def likelihood(width: int) -> float:
        mirrored = (
            symbol for start in range(0, len(symbols), width) for symbol in symbols[start : start + width][::-1]
        )
        alike = sum(map(eq, symbols, mirrored)) + sum(map(eq, symbols, symbols[width:]))
        return alike / len(symbols) - abs(log(width * width / len(symbols))) / 3 + (0.5 if width in stated else 0)

    sides = range(FEWEST_ROWS + 1, MOST_TILES + 1)
    widths = [width for width in sides if len(cells) % width == 0 and len(cells) // width in sides]
    grids = []
    for width in sorted(widths, key=likelihood, reverse=True)[:_WIDTHS_TRIED]:
        rows = [cells[index : index + width] for index in range(0, len(cells), width)]
        grids.append(_grid_of_rows(file, rows))
    if written := _uneven_lines(cells):
        notes = uneven_rows(file, written, [row[0].line for row in written])
        for grid in grids:  # one row's extra cell may make up for another's missing one
            if any(len(row) == grid.width for row in written):
                grid.problems.extend(notes)
        grids.append(_grid_of_rows(file, written))
    if grids:
        yield start, Found(_KIND, source.name_before(start), grids)


def _grid_of_rows(file: str, rows: list[list[Cell]]) -> Grid:
    return grid_of_cells(file, rows, [row[0].line for row in rows])


def _uneven_lines(cells: list[Cell]) -> list[list[Cell]]:
    """Return the lines of a flat list, if it has a row to a line and a few are too short or too long.

    A last may just end.
    """
    lines = [list(line) for _, line in groupby(cells, attrgetter("line"))]
    usual, alike = Counter(map(len, lines)).most_common(1)[0]
    fits = usual > FEWEST_ROWS and max(len(lines), *map(len, lines)) <= MOST_TILES
    is_uneven = any(len(line) != usual for line in lines[:-1])
    return lines if fits and is_uneven and alike * 4 >= len(lines) * 3 else []

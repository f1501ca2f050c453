"""Finding a maze's rows among the lines of a file, and splitting them into cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import gcd

from pacman_nodes.files.problems import LevelError, Problem, count
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.grid import Grid, read_grid
from pacman_nodes.maze.text.lines import FENCE, TOO_LARGE, Cell, Line, Row, Spelling

# Past these a file is too large in any spelling, so nothing looks further.
_MOST_LINES = MOST_TILES * 16
_MOST_COLUMNS = MOST_TILES * 16
_SIZE = re.compile(r"\s*([0-9]{1,3})(?:\s*[\sx,;]\s*([0-9]{1,3}))?[\s,;]*")
_WORD = re.compile(r"[^\W\d_]{3,}")
_SPACED_CELL = re.compile(r'[^\s,;"]+')
_MOST_UNEVEN_NOTES = 6
_MAZE_LETTERS = frozenset("npxhfyzog")


def is_prose(line: str) -> bool:
    """Tell whether a line is words, such as a title, rather than a row that has letters in it."""
    line = line[:200]
    has_word = any(len(set(word.lower()) - _MAZE_LETTERS) > 1 for word in _WORD.findall(line))
    letters = sum(map(str.isalpha, line))
    return has_word and letters > sum(map(line.count, "#%.+-|")) and not re.search("[#%.].*[#%]", line.strip("#% "))


def is_size(line: str) -> bool:
    return _SIZE.fullmatch(line[:80]) is not None


def filled_lines(text: Text) -> list[Line]:
    """Return the lines that are not empty."""
    lines = (Line(number, line) for number, line in enumerate(text.content.split("\n"), 1) if line)
    filled = list(islice(lines, _MOST_LINES))
    if extra := next((line for line in lines if line.text.strip()), None):
        raise LevelError.about(text.name, f"there are too many rows; {TOO_LARGE}", extra.number)
    return filled


def own_cells(text: Text) -> Grid:
    """Split our own maze text, in any spelling."""
    return read_grid(without_size_line(text))


def without_size_line(text: Text) -> Text:
    """Two numbers on the first line could be nodes, so they are a size only if they are the grid's."""
    first, _, rest = text.content.partition("\n")
    size = _SIZE.fullmatch(first[:80])
    if size and size[2]:
        shorter = Text(text.name, f"#\n{rest.rstrip()}")
        grid = read_grid(shorter)
        if sorted(map(int, size.groups())) == sorted((grid.width, grid.height)):
            return shorter
    return text


def spaced_cells(text: Text) -> Grid:
    """Split cells that are set apart and never left empty. Blank lines and comments are not rows."""
    lines = [line for line in filled_lines(text) if not _is_blank(line.text)]
    lines, skipped = _trimmed(text.name, [line for line in lines if not line.text.lstrip(' \t"').startswith("#")])
    words = [list(islice(_SPACED_CELL.finditer(line.text), MOST_TILES + 1)) for line in lines]
    if sum(len(row) == 1 for row in words) * 2 > len(words):
        split = [
            _characters(row[0].start(), line.text.rstrip(' \t,;"')) for row, line in zip(words, lines, strict=True)
        ]
    else:
        split = [[Cell(word[0], word.start() + 1) for word in row] for row in words]
    notes = skipped + uneven_rows(text.name, split, [line.number for line in lines])
    return _grid(text.name, lines, split, max(map(len, split), default=0), notes)


def boxed_cells(text: Text) -> Grid:
    """Take one character as a tile, inside a wall whose first row sets the width."""
    lines, notes = _trimmed(text.name, [line for line in filled_lines(text) if not _is_blank(line.text)])
    rows = _tiles(lines)
    width = len(rows[0]) if rows else 0
    for line, row in zip(lines, rows, strict=True):
        if lost := next((cell for cell in row[width:] if cell.symbol not in " %#"), None):
            message = "left out the rest of this row, since the first row sets the width"
            notes.append(Problem(text.name, line.number, lost.column, message))
    return _grid(text.name, lines, [padded(row[:width], width) for row in rows], width, notes)


def ragged_cells(text: Text) -> Grid:
    """Take one character as a tile, where editors may have trimmed the floor from the end of a row, or all of it."""
    lines, skipped = _trimmed(text.name, filled_lines(text))
    if lines and not _is_double_spaced(lines):
        written = {line.number: line for line in lines}
        numbers = range(lines[0].number, lines[-1].number + 1)[: MOST_TILES + 1]
        lines = [written.get(number, Line(number, "")) for number in numbers]
    grid = ragged_grid(text.name, lines)
    grid.problems.extend(skipped)
    return grid


def ragged_grid(name: str, lines: list[Line]) -> Grid:
    """Take one character as a tile.

    A short row ends in blanks, and an indent that all rows share is no part of them.
    """
    if _is_double_spaced(filled := [line for line in lines if line.text.strip()]):
        lines = filled
    lines = lines[: MOST_TILES + 1]
    rows = _tiles(lines)
    width = max(map(len, rows), default=0)
    # Only where blanks are tiles can an editor have trimmed them from a row's end.
    has_blanks = any(cell.symbol == " " for row in rows for cell in row)
    notes = [] if has_blanks else uneven_rows(name, rows, [line.number for line in lines])
    if width <= MOST_TILES:
        rows = [padded(row, width) for row in rows]
    return _grid(name, lines, rows, width, notes)


def padded(row: Sequence[Cell], width: int) -> list[Cell]:
    """Return the row with blanks at its end."""
    end = row[-1].column if row else 0
    return [*row, *(Cell(" ", end + extra) for extra in range(1, width - len(row) + 1))]


def uneven_rows(name: str, rows: Sequence[Sequence[Cell]], lines: Sequence[int]) -> list[Problem]:
    """Return a note for each row that is not as long as most: all that follows a lost cell is out of place."""
    lengths = Counter(len(row) for row in rows if row)
    usual = max(lengths, key=lambda length: (lengths[length], length), default=0)
    uneven = [(row, line) for row, line in zip(rows, lines, strict=True) if row and len(row) != usual]
    notes: list[Problem] = []
    for row, line in uneven[:_MOST_UNEVEN_NOTES]:
        cause = "a missing cell" if len(row) < usual else "a cell too many"
        message = f"this row has {count(len(row), 'cell')} where most have {usual}; look for {cause}"
        if len(notes) + 1 == _MOST_UNEVEN_NOTES < len(uneven):
            message += f", and at {count(len(uneven) - _MOST_UNEVEN_NOTES, 'more uneven row')} below"
        notes.append(Problem(name, line, row[0].column, message))
    return notes


def _is_blank(line: str) -> bool:
    return not _SPACED_CELL.search(line) or FENCE.fullmatch(line[:200]) is not None


def _is_double_spaced(lines: list[Line]) -> bool:
    return len(lines) > 2 and all(line.number == lines[0].number + 2 * row for row, line in enumerate(lines))


def _trimmed(name: str, lines: list[Line]) -> tuple[list[Line], list[Problem]]:
    """Drop the titles, remarks and size around the maze, with a note if there were words."""
    width = max((len(line.text.rstrip()) for line in lines if not is_prose(line.text)), default=0)

    def is_row(line: Line) -> bool:
        if _is_blank(line.text):
            return len(line.text) == width and not line.text.strip(" ")
        return not is_size(line.text) and not is_prose(line.text)

    rows = [index for index, line in enumerate(lines) if is_row(line)]
    first, last = (rows[0], rows[-1] + 1) if rows else (0, 0)
    words = [line for line in lines[:first] + lines[last:] if is_prose(line.text)]
    notes = [Problem(name, line.number, 1, "skipped the words around the maze") for line in words[:1]]
    return lines[first:last][: MOST_TILES + 1], notes  # one row too many is enough to refuse


def _tiles(lines: list[Line]) -> list[list[Cell]]:
    """Split the lines, without the indent that all rows share."""
    rows = _split(lines)
    indent = min((_indent(row) for row in rows if row), default=0)
    return [row[indent:] for row in rows]


def _split(lines: list[Line]) -> list[list[Cell]]:
    """Take one character as a cell, though a spreadsheet or a tidy hand may have set them apart."""
    texts = [line.text.rstrip()[:_MOST_COLUMNS] for line in lines]
    rows, filled = list(zip(lines, texts, strict=True)), [text for text in texts if text]
    margin = min((len(text) - len(text.lstrip(" \t")) for text in filled), default=0)
    for delimiter in ",;\t":
        fields = (field.strip(' "') for text in filled for field in text[margin:].split(delimiter))
        is_usual = sum(delimiter in text[margin:] for text in filled) * 2 > len(filled)
        if is_usual and all(len(field) < 2 for field in fields):
            return [_stripped(_fields(margin + line.margin, text[margin:], delimiter)) for line, text in rows]
    pitch = gcd(*{column for text in filled for column, char in enumerate(text[margin:]) if char != " "}) or 1
    return [_characters(margin, text, pitch, line.margin) for line, text in rows]


def _characters(start: int, text: str, pitch: int = 1, margin: int = 0) -> list[Cell]:
    return [Cell(text[column], margin + column + 1) for column in range(start, len(text), pitch)[: MOST_TILES * 2]]


def _fields(margin: int, text: str, delimiter: str) -> list[Cell]:
    cells, column = [], margin + 1
    for field in text.split(delimiter)[: MOST_TILES * 2]:
        symbol = field.strip(' "')
        cells.append(Cell(symbol or " ", column + field.index(symbol)))
        column += len(field) + 1
    return cells


def _stripped(row: list[Cell]) -> list[Cell]:
    return row[: len(row) - _indent(row[::-1])]


def _indent(row: list[Cell]) -> int:
    return next((col for col, cell in enumerate(row) if not cell.symbol.isspace()), len(row))


def _grid(name: str, lines: list[Line], rows: list[list[Cell]], width: int, notes: list[Problem]) -> Grid:
    if len(lines) > MOST_TILES:
        raise LevelError.about(name, f"there are too many rows; {TOO_LARGE}", lines[MOST_TILES].number)
    for line, row in zip(lines, rows, strict=True):
        if len(row) > MOST_TILES:
            raise LevelError.about(name, f"this row is too long; {TOO_LARGE}", line.number, row[MOST_TILES].column)
    by_column: list[Row] = [dict(enumerate(row)) for row in rows]
    return Grid(name, by_column, [line.number for line in lines], width, Spelling("spaced"), notes)

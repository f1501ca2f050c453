"""Grids that are written as lines of text, among titles, prose and other grids."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.maze.text.lines import FENCE, Cell, Line
from pacman_nodes.workshop.importers.cells import is_prose, is_size, ragged_grid
from pacman_nodes.workshop.importers.finding.found import FEWEST_ROWS, Found, grid_of_cells

_WORD_CELL = re.compile(r"""[^\s,;"'\[\]{}()]+""")
_VALUE = re.compile(r"[-#]?\w+")
_DECIMAL = re.compile(r"-?[0-9]{1,9}\.[0-9]{1,18}(?:[eE]\+[0-9]{1,2})?|[0-9][eE]\+[0-9]{1,2}")  # as spreadsheets write
# No word has one letter three times running, and no sentence has dots between its letters.
_TILE_PATTERN = re.compile(r"([^\W\d_])\1\1(?!\.\w)|[^\W\d_]\.+[^\W\d_]{1,2}\.+[^\W\d_]{1,2}\.")
_COMMENT_MARK = re.compile(r"^\s*(?:\*|///?|--) ")
_TAGGED = re.compile(r"\s*<([A-Za-z]{1,20})>(?P<row>[^<]+)</\1>\s*")
_KEYED = re.compile(r"(?i)(?:row|line)[._]?\d{1,3}=(?P<row>.+)")
_LONGEST_LINE = MOST_TILES * 16
_LONGEST_INDENT = 40


def plain_grids(file: str, lines: list[Line], kind: str = "text", name: str = "") -> Iterator[Found]:
    """Strings of one length in source code are all rows. Other lines may be words."""
    lines = list(map(_unlabelled, lines))
    titles = {line.number + 1: line.text for line in lines if line.text.strip()}
    are_alike = kind != "text" and len({len(line.text) for line in lines}) == 1
    errors, has_grids = [], False
    for block in [lines] if are_alike else _blocks(lines):
        title = titles.get(block[0].number, "") if kind == "text" else ""
        try:
            grid, text = _grid_of(file, _uncommented(block))
        except LevelError as error:  # it is too large, which matters only if it is the maze
            errors.append(error)
        else:
            has_grids = True
            yield Found(kind, name or _name_in(title), [grid], text=text)
    if errors and not has_grids and kind == "text":
        raise errors[0]


def _grid_of(file: str, block: list[Line]) -> tuple[Grid, Text | None]:
    if words := _word_grid(file, block):
        return words, None
    indent = " " * min(_LONGEST_INDENT, *(line.margin for line in block))  # so that columns are the file's
    text = Text(file, "\n" * (block[0].number - 1) + "\n".join(line.text and indent + line.text for line in block))
    return ragged_grid(file, block), text


def _unlabelled(line: Line) -> Line:
    """Return the row that stands in a tag, or after a key such as `row7=`."""
    match = _TAGGED.fullmatch(line.text[:_LONGEST_LINE]) or _KEYED.fullmatch(line.text[:_LONGEST_LINE])
    return Line(line.number, match["row"], line.margin + match.start("row")) if match else line


def _uncommented(block: list[Line]) -> list[Line]:
    """Return the rows of a maze that is drawn in a comment. With * for walls and spaces between them, it is not."""
    marks = [_COMMENT_MARK.match(line.text) for line in block]
    if not all(marks) or block[0].text.split()[:2] == ["*", "*"]:
        return block
    return [line._replace(text=_COMMENT_MARK.sub(lambda mark: " " * len(mark[0]), line.text)) for line in block]


def _name_in(title: str) -> str:
    words = re.findall(r"\w+", title[:200])
    return " ".join(words) if len(words) < 5 and not FENCE.fullmatch(title[:200]) else ""


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Return runs of rows. Blank lines and comments part two mazes, but they may also stand inside one."""
    flags = _row_flags([line.text[:_LONGEST_LINE].rstrip() for line in lines])
    runs: list[list[Line]] = []
    gap: list[Line] = []
    for is_row, group in groupby(zip(flags, lines, strict=True), key=itemgetter(0)):
        run = [line for _, line in group]
        if not is_row:
            gap = run
        elif runs and _goes_on(runs[-1], gap, run):
            runs[-1] += [line for line in gap if not line.text.strip()] + run
        else:
            runs.append(run)
    blocks = [block for run in runs if (block := _without_strays(run))]
    return [block for block in blocks if len(block) >= FEWEST_ROWS] or blocks[:1]


def _goes_on(above: list[Line], gap: list[Line], below: list[Line]) -> bool:
    """Tell whether the rows after a gap belong to the maze before it."""
    remarks = [line.text.lstrip() for line in gap if line.text.strip()]
    if not all(remark.startswith(("#", "//")) for remark in remarks):
        return False
    if min(len(above), len(below)) <= FEWEST_ROWS:
        return not remarks or (len(above) > 1 and len(above[-1].text.rstrip()) == len(below[0].text.rstrip()))
    # A maze ends as it began, in wall. If its last row has a common symbol that its first lacks, more must follow.
    rows = [line.text[:_LONGEST_LINE] for line in _without_strays(above[:MOST_TILES]) or above[:1]]
    counts = Counter("".join("".join(rows).split()))
    is_open = any(counts[char] * 12 > counts.total() for char in set(rows[-1]) - set(rows[0]))
    top, bottom, following = ("".join(row.split()) for row in (rows[0], rows[-1], below[0].text[:_LONGEST_LINE]))
    if len(set(top)) == 1 and top not in (bottom, following) and len(rows[0].rstrip()) == len(below[0].text.rstrip()):
        return True
    return is_open or below[0].text.count(".") > 3 > rows[0].count(".")


def _row_flags(texts: list[str]) -> list[bool]:
    """Tell whether each line is a row. One that reads like words is, if the two lines on one side are just as long."""
    flags = []
    for index, text in enumerate(texts):
        near = [len(other) == len(text) for other in texts[max(0, index - 2) : index + 3]]
        in_block = any(all(near[start : start + 3]) for start in range(len(near) - 2))
        is_filled = bool(text.strip(' \t,;"')) and not FENCE.fullmatch(text[:200])
        flags.append(is_filled and not _is_sentence(text) and (in_block or not _is_title(text)))
    for index in range(1, len(texts) - 1):  # and so is one between two rows, with their symbols
        if flags[index - 1] and flags[index + 1] and not flags[index] and (text := texts[index]):
            known = set("".join(texts[max(0, index - 4) : index] + texts[index + 1 : index + 5]))
            flags[index] = sum(char in known for char in text) * 4 >= len(text) * 3 and not _is_sentence(text)
    return flags


def _is_sentence(text: str) -> bool:
    words = re.findall(r"(?<!\S)[A-Za-z]{2,}[,:.]?(?!\S)", text[:200])
    spoken = {word for word in words if re.search("[aeiou]", word) and not _TILE_PATTERN.search(word)}
    return len(spoken) > 2 and len(spoken) * 2 > len(text[:200].split()) and not _TILE_PATTERN.search(text[:200])


def _is_title(text: str) -> bool:
    words = _WORD_CELL.findall(text)
    if len(words) > 3 and (len(set(words)) * 2 <= len(words) or max(map(len, words)) < 3):
        return False
    letters = {char for char in text if char.isalpha()}
    return is_prose(text) and len(letters) * 4 > min(len(text.strip()), 32) and not _TILE_PATTERN.search(text[:200])


def _without_strays(block: list[Line]) -> list[Line]:
    """Drop the lines at either end that are not like the rest, such as a size or a score."""
    filled = [line.text[:_LONGEST_LINE].rstrip() for line in block if line.text.strip()]
    width = Counter(map(len, filled)).most_common(1)[0][0]
    usual = {char for text in filled if len(text) == width for char in text} | {" "}
    inner = set("".join(filled[1:-1])) or usual
    has_words = sum(len(_WORD_CELL.findall(text)) > 3 for text in filled) * 2 > len(filled)

    def is_row(line: Line) -> bool:
        text = line.text[:_LONGEST_LINE].rstrip()
        is_strange = sum(char in inner for char in text) * 2 < len(text) and " " in text.strip() and is_prose(text)
        if is_strange or text.strip() in ("/*", "/**", "*/"):
            return False
        if len(text) == width and not (is_size(text) and width > 3 and not text.isdecimal()):
            return True
        if not text or is_size(text):
            return False
        if has_words and len(_WORD_CELL.findall(text)) > 3 and len(text) * 3 > width:
            return True
        is_familiar = sum(char in usual for char in text) * 4 >= len(text) * 3
        return len(filled) <= FEWEST_ROWS or (is_familiar and len(text) * 3 > width)

    kept = [index for index, line in enumerate(block) if is_row(line)]
    return block[kept[0] : kept[-1] + 1] if kept else []


def _word_grid(file: str, block: list[Line]) -> Grid | None:
    """Return the grid, if its cells are numbers or words that are set apart."""
    lines = [line for line in block[: MOST_TILES * 2 + 2] if line.text.strip()]
    rows = [list(_WORD_CELL.finditer(line.text[:_LONGEST_LINE])) for line in lines]
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    while len(rows[0]) * 2 < width:  # a heading
        del rows[0], lines[0]
    while len(rows[-1]) * 2 < width:
        del rows[-1], lines[-1]
    labels = {row[0][0] for row in rows if row}
    if len(labels) == 1 and len(min(labels)) > 1 and labels.isdisjoint(word[0] for row in rows for word in row[1:]):
        rows = [row[1:] for row in rows]  # such as an assembler's db
    words = {_whole(word[0]) for row in rows for word in row}
    if not words or width < FEWEST_ROWS or alike * 5 < len(rows) * 4 or not all(map(_VALUE.fullmatch, words)):
        return None
    if max(map(len, words)) == 1 and not re.search(r"[\[{(']|\w\.?\w", lines[0].text):
        return None
    cells = [
        [Cell(_whole(word[0]), line.margin + word.start() + 1) for word in row]
        for line, row in zip(lines, rows, strict=True)
    ]
    return grid_of_cells(file, cells, [line.number for line in lines])


def _whole(word: str) -> str:
    """`2.0` and `2e+00` are the tile 2."""
    return str(int(float(word))) if _DECIMAL.fullmatch(word) and float(word).is_integer() else word

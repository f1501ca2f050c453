"""Telling which lines of a text are rows of its grid, and undoing what pasting has done to them."""

from __future__ import annotations

import re
from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES

NOTHING = (".", "0")
TOO_LARGE = f"the limit is {MOST_TILES} x {MOST_TILES} tiles"
_WORD = re.compile(r"\S+")
FENCE = re.compile(r"[\s>]*(?:```+|~~~(?!~))\s*(?:[\w+-]+\s*)?")
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_SAME_WIDTH = str.maketrans(_SPACES + _DASHES, " " * len(_SPACES) + "-" * len(_DASHES))
_OTHER_WIDTH = str.maketrans({"\u200b": "", "\u2060": "", "\ufeff": "", "\u2026": "..."})
_LONG_DASH = re.compile("[\u2013\u2014]")
_QUOTE_MARK = re.compile(r"[ \t\xa0]*>[ \xa0]?")
_BARE_QUOTE_MARK = re.compile(r"[ \t\xa0]*>")
_MOST_QUOTE_DEPTH = 4
_COMMENT = re.compile(r'[\s">]*#')
_RULE = re.compile(r'[\s"]*={2,}[\s,;"]*')  # it underlines a title: no bridge can lie in the first row


class Cell(Struct, frozen=True, gc=False):
    symbol: str
    column: int  # in the file, from 1
    line: int = 0  # given only where a row may run over several lines


class Line(NamedTuple):
    number: int
    text: str
    margin: int = 0  # the characters of the file's line that come before `text`


class Spelling(NamedTuple):
    kind: Literal["delimited", "compact", "spaced"]
    pitch: int = 2  # characters from one spaced cell to the next
    offset: int = 0  # where in those characters a one-character symbol stands


Row = dict[int, Cell]


def split_words(line: str, start: int = 0) -> list[Cell]:
    """Return the words of a line, stopping one past the limit."""
    found = zip(range(MOST_TILES + 1), _WORD.finditer(line), strict=False)
    return [Cell(word[0], start + word.start() + 1) for _, word in found]


def unpasted(text: Text) -> Text:
    """Every line keeps its number."""
    if text.content.isascii() and not text.content.lstrip().startswith(">"):
        return text
    return Text(text.name, "\n".join(with_plain_symbols(unquoted(text.content.split("\n")))))


def unquoted(lines: list[str]) -> list[str]:
    """Return the lines without the `>` before each, if every line has one."""
    for _ in range(_MOST_QUOTE_DEPTH):
        filled = [line for line in lines if line.strip()]
        if not filled or not all(map(_QUOTE_MARK.match, filled)):
            break
        # Where the mark has no space of its own, a space after it is a cell.
        is_spaced = sum(line.partition(">")[2][:1] in " \xa0" for line in filled) * 2 >= len(filled)
        lines = [(_QUOTE_MARK if is_spaced else _BARE_QUOTE_MARK).sub("", line, count=1) for line in lines]
    return lines


def fenced(lines: list[str]) -> range:
    """Return the lines between two Markdown fences, or all of them if there are not just two."""
    fences = [index for index, line in enumerate(lines) if ("`" in line or "~" in line) and FENCE.fullmatch(line[:200])]
    return range(fences[0] + 1, fences[1]) if len(fences) == 2 else range(len(lines))


def with_plain_symbols(lines: list[str]) -> list[str]:
    """Put ordinary spaces, hyphens and dots in place of typographic ones."""
    if all(map(str.isascii, lines)):
        return lines
    # In a spreadsheet's row every cell stays in its column, where node numbers may be written into the file.
    lines = [line if re.search("[,;\t]", line) else line.translate(_OTHER_WIDTH) for line in lines]
    widths = Counter(len(line) for line in lines if line and not _LONG_DASH.search(line))
    usual = max(widths, key=widths.__getitem__, default=0)
    plain = []
    for index, line in enumerate(lines):
        # Typing aids turn two hyphens into one long dash, which leaves its row too short and its nodes out of line.
        doubled, near = _LONG_DASH.sub("--", line), lines[max(0, index - 1) : index] + lines[index + 1 : index + 2]
        gain = _nodes_met(doubled, near) - _nodes_met(line, near) if doubled != line else 0
        plain.append((doubled if gain > 0 or (gain == 0 and len(doubled) == usual) else line).translate(_SAME_WIDTH))
    return plain


def _nodes_met(line: str, near: list[str]) -> int:
    """Return how many paths from the rows above and below end at a node of this one."""
    return sum(pair == ("+", "|") for other in near for pair in zip(line, other, strict=False))


def grid_lines(text: Text, problems: list[Problem]) -> list[Line]:
    lines: list[Line] = []
    written = text.content.removesuffix("\n").split("\n")
    bare = unquoted(written) if ">" in text.content else written
    for index in fenced(bare):
        number, line = index + 1, bare[index]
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
    lines = lines[:MOST_TILES]
    plain = with_plain_symbols([line.text for line in lines])
    return [
        Line(line.number, row, text.margin + len(written[line.number - 1]) - len(line.text))
        for line, row in zip(lines, plain, strict=True)
    ] or [Line(1, "")]


def _is_blank(line: str) -> bool:
    return not line.strip().strip(' \t,;"')


def _is_title(line: str) -> bool:
    """Words must outweigh symbols: to skip a first row for a slip of the finger would move the whole maze."""
    line = line[: MOST_TILES * 16].lower()
    if _RULE.fullmatch(line):
        return True
    letters = [char for char in line if char.isalpha() and char != "p"]
    longest = max(map(len, re.findall(r"[^\W\d_]+", line)), default=0)
    if longest < 2 or len(set(letters)) < 2 or re.search(r"\||\+[\s,;]*-", line):
        return False
    if sum(cell in ("+", "p", *NOTHING) for cell in re.split(r'[\s,;"]', line)) > 1:
        return False
    # Dashes beside a real word are decoration.
    return len(letters) > sum(map(line.count, "+.p0" if longest > 3 else "+.p0-"))

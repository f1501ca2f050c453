"""Telling which lines of a text are rows of its grid, and which are comments or a title."""

from __future__ import annotations

import re

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.cells import NOTHING, TOO_LARGE, Line
from pacman_nodes.maze.text.pasted import fenced, unquoted, with_plain_symbols

_COMMENT = re.compile(r'[\s">]*#')
_RULE = re.compile(r'[\s"]*={2,}[\s,;"]*')  # it underlines a title: no bridge can lie in the first row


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
        Line(line.number, row, len(written[line.number - 1]) - len(line.text))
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

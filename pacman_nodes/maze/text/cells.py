"""The pieces into which maze or pellet text is split."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from pacman_nodes.maze.geometry import MOST_TILES

NOTHING = (".", "0")
TOO_LARGE = f"the limit is {MOST_TILES} x {MOST_TILES} tiles"
_WORD = re.compile(r"\S+")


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
    """The words of a line, stopping one past the limit."""
    found = zip(range(MOST_TILES + 1), _WORD.finditer(line), strict=False)
    return [Cell(word[0], start + word.start() + 1) for _, word in found]

"""The lists and strings in a source file of any usual language. The file is only ever read as text."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pacman_nodes.maze.text.grid import Cell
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
        """The variable or key that the literal here belongs to."""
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

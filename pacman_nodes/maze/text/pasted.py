"""Undoing what a web page, a mail or a chat does to text that is pasted from it."""

from __future__ import annotations

import re
from collections import Counter

from pacman_nodes.files.text import Text

FENCE = re.compile(r"[\s>]*(?:```+|~~~(?!~))\s*(?:[\w+-]+\s*)?")
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_SAME_WIDTH = str.maketrans(_SPACES + _DASHES, " " * len(_SPACES) + "-" * len(_DASHES))
_OTHER_WIDTH = str.maketrans({"\u200b": "", "\u2060": "", "\ufeff": "", "\u2026": "..."})
_LONG_DASH = re.compile("[\u2013\u2014]")
_QUOTE_MARK = re.compile(r"[ \t\xa0]*>[ \xa0]?")
_BARE_QUOTE_MARK = re.compile(r"[ \t\xa0]*>")
_MOST_QUOTE_DEPTH = 4


def unpasted(text: Text) -> Text:
    """Every line keeps its number."""
    if text.content.isascii() and not text.content.lstrip().startswith(">"):
        return text
    return Text(text.name, "\n".join(with_plain_symbols(unquoted(text.content.split("\n")))))


def unquoted(lines: list[str]) -> list[str]:
    """Without the `>` before each line, if every line has one."""
    for _ in range(_MOST_QUOTE_DEPTH):
        filled = [line for line in lines if line.strip()]
        if not filled or not all(map(_QUOTE_MARK.match, filled)):
            break
        # Where the mark has no space of its own, a space after it is a cell.
        is_spaced = sum(line.partition(">")[2][:1] in " \xa0" for line in filled) * 2 >= len(filled)
        lines = [(_QUOTE_MARK if is_spaced else _BARE_QUOTE_MARK).sub("", line, count=1) for line in lines]
    return lines


def fenced(lines: list[str]) -> range:
    """The lines between two Markdown fences, or all of them if there are not just two."""
    fences = [index for index, line in enumerate(lines) if ("`" in line or "~" in line) and FENCE.fullmatch(line[:200])]
    return range(fences[0] + 1, fences[1]) if len(fences) == 2 else range(len(lines))


def with_plain_symbols(lines: list[str]) -> list[str]:
    """With ordinary spaces, hyphens and dots in place of typographic ones."""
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
    """How many paths from the rows above and below end at a node of this one."""
    return sum(pair == ("+", "|") for other in near for pair in zip(line, other, strict=False))

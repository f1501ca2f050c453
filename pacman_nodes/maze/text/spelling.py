"""Telling whether a text is delimited or compact. One that is neither is spaced."""

from __future__ import annotations

import re

from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.cells import Line, Spelling

_TAB_BETWEEN = re.compile(r"\S *\t\s*\S")
_SIDE_BY_SIDE = re.compile(r"[-+|=.pP][-+|=.pP0]|0[-+|=.pP]")
_SET_APART = re.compile(r"[-+=] [-=]|[-=] \+|\. \.|0 0")
_ONE_CELL = re.compile(r"\s*(\S|[0-9]+)\s*")
_SPACED_FILLER = re.compile(r"[-=.0] +\S|\S +[-=.0]")


def find_delimiters(lines: list[Line], follow: Spelling | None) -> str:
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


def is_compact(lines: list[Line], follow: Spelling | None) -> bool:
    content = "\n".join(line.text[: MOST_TILES * 8] for line in lines)
    side_by_side = len(_SIDE_BY_SIDE.findall(content))
    if side_by_side:
        # One forgotten space should be reported as that, not turn a spaced file into nonsense.
        return side_by_side * 4 > len(_SET_APART.findall(content))
    return follow is not None and follow.kind == "compact" and not _SPACED_FILLER.search(content)

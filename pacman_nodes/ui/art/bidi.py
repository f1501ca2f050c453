"""The order of a line that holds Arabic or Hebrew: the part of Unicode's bidirectional algorithm that names need."""

from __future__ import annotations

from itertools import groupby
from unicodedata import bidirectional

_LETTERS = {"L": False, "R": True, "AL": True}  # whether they run from right to left
_DIGITS = ("EN", "AN")
_MIRRORED = str.maketrans("()[]{}<>", ")(][}{><")


def visual_runs(text: str) -> list[tuple[str, bool]]:
    """The line's runs from left to right, each in reading order and with whether it is read from the right."""
    levels = _levels(text)
    runs = [
        ("".join(text[index] for index in indexes), level)
        for level, indexes in groupby(range(len(text)), levels.__getitem__)
    ]
    ordered: list[tuple[str, bool]] = []
    for embedded, group in groupby(runs, lambda run: run[1] > 0):
        span = [(run.translate(_MIRRORED), True) if level == 1 else (run, False) for run, level in group]
        ordered += reversed(span) if embedded else span
    return ordered


def _levels(text: str) -> list[int]:
    """For each character: 0 is left to right, 1 is right to left, and 2 is left to right within that."""
    classes = [bidirectional(char) for char in text]
    line_is_rtl = next((_LETTERS[kind] for kind in classes if kind in _LETTERS), False)
    # A digit sides with the letter before it; spaces and punctuation have no side yet.
    sides: list[bool | None] = []
    last = line_is_rtl
    for kind in classes:
        last = _LETTERS.get(kind, last)
        sides.append(last if kind in _LETTERS or kind in _DIGITS or kind == "NSM" else None)
    levels = []
    for index, side in enumerate(sides):
        if side is None:
            before = next((other for other in reversed(sides[:index]) if other is not None), line_is_rtl)
            after = next((other for other in sides[index:] if other is not None), line_is_rtl)
            side = before if before == after else line_is_rtl
        if side:
            levels.append(2 if _in_number(classes, index) else 1)
        else:
            levels.append(2 if line_is_rtl else 0)
    return levels


def _in_number(classes: list[str], index: int) -> bool:
    """A digit, or the point or comma between two."""
    if classes[index] == "CS" and 0 < index < len(classes) - 1:
        return classes[index - 1] in _DIGITS and classes[index + 1] in _DIGITS
    return classes[index] in _DIGITS

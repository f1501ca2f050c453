"""Setting text in the game's lettering. A size is the height of a capital, in pixels."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import Literal

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art import other_scripts
from pacman_nodes.ui.art.glyphs import strokes_of
from pacman_nodes.ui.art.other_scripts import visual_runs
from pacman_nodes.ui.art.palette import TEXT
from pacman_nodes.ui.art.pen import Pen

Align = Literal["left", "centre", "right"]
_WHITE = (255, 255, 255)
_WEIGHT = 0.95
_DOT = 1.4  # heavier than a line, or it is lost at small sizes
_GAP = 2.0
_SPACE = 2.8
_ALIGNMENT = {"left": 0, "centre": 0.5, "right": 1}


def write(
    surface: Surface, text: str, at: tuple[float, float], size: float, color: Color = TEXT, align: Align = "left"
) -> Rect:
    """Write a line whose capitals are centred on the height of `at`."""
    size = _whole(size)
    line = _line(text, size, color)
    left = at[0] - width_of(text, size) * _ALIGNMENT[align] - _margin(size)
    return surface.blit(line, (round(left), round(at[1] - line.height / 2)))


@lru_cache(maxsize=512)
def width_of(text: str, size: float) -> int:
    size = _whole(size)
    advances = sum(_advance(piece, size, right_to_left) for piece, right_to_left in _pieces(_clean(text)))
    return max(0, advances - round(size / 7 * (_GAP - _WEIGHT)))


def fitted(text: str, size: float, width: float) -> str:
    """Return the text, cut short with an ellipsis if it is wider than `width`."""
    text = text[:300]
    if width_of(text, size) <= width:
        return text
    return text[: _fitting(text, size, width - width_of("…", size))].rstrip() + "…"


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Return the text broken into lines, within words where one is too long."""
    lines = []
    for rest in text[:2000].split("\n"):
        while (room := max(1, _fitting(rest, size, width))) < len(rest):
            cut = rest.rfind(" ", 1, room + 1)
            lines.append(rest[: cut if cut > 0 else room])
            rest = rest[cut + 1 if cut > 0 else room :]
        lines.append(rest)
    return lines


def _fitting(text: str, size: float, width: float) -> int:
    """Return how many of the first characters fit."""
    if not _is_ours(text[:300]):  # joined letters have no widths of their own
        lengths = range(1, len(text[:300]) + 1)
        return bisect_right(lengths, width - size / 7, key=lambda length: width_of(text[:length], size))
    for index, char in enumerate(text):
        width -= _advance(char if char.isprintable() else " ", _whole(size), False)
        if width < 0:
            return index
    return len(text)


def _whole(size: float) -> int:
    return max(5, round(size))


def _margin(size: int) -> int:
    return ceil(size / 4)


def _clean(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in unicodedata.normalize("NFC", text[:300]))


@lru_cache(maxsize=128)
def _line(text: str, size: int, color: Color) -> Surface:
    line = Surface((width_of(text, size) + 2 * _margin(size) + 1, _height(size)), pygame.SRCALPHA)
    line.fill((*_WHITE, 0))
    left = 0
    for piece, right_to_left in _pieces(_clean(text)):
        if piece != " ":
            picture, (x, y) = _picture(piece, size, right_to_left)
            line.blit(picture, (left + x, y), special_flags=pygame.BLEND_RGBA_MAX)
        left += _advance(piece, size, right_to_left)
    line.fill((*color, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return line


def _height(size: int) -> int:
    return size + 2 * ceil(size * 0.36)


def _is_ours(text: str) -> bool:
    return text.isascii() or all(char.isascii() or strokes_of(char) for char in text)


def _pieces(text: str) -> list[tuple[str, bool]]:
    """Split a line from left to right into our own characters, and whole words of other scripts.

    Each comes with whether it is read from the right.
    """
    if _is_ours(text):
        return [(char, False) for char in text]
    pieces = []
    for run, right_to_left in visual_runs(text):
        parts: list[str] = []
        for ours, chars in groupby(run, _is_ours):
            word = "".join(chars)
            parts += list(word) if ours else other_scripts.split_by_font(word)
        pieces += [(part, right_to_left) for part in (reversed(parts) if right_to_left else parts)]
    return pieces


@lru_cache(maxsize=2048)
def _advance(piece: str, size: int, right_to_left: bool) -> int:
    if piece == " ":
        return round(size / 7 * _SPACE)
    if shape := strokes_of(piece[0]):
        return round(size / 7 * (shape[1] + _GAP))
    return other_scripts.render(piece, size, right_to_left)[0].width + round(size / 7 * (_GAP - _WEIGHT))


@lru_cache(maxsize=512)
def _picture(piece: str, size: int, right_to_left: bool) -> tuple[Surface, tuple[int, int]]:
    """Return a piece in white, and its offset from its place in the line."""
    height = _height(size)
    shape = strokes_of(piece[0])
    if shape is None:
        drawn, baseline = other_scripts.render(piece, size, right_to_left)
        return drawn, (_margin(size), (height + size) // 2 - baseline)
    strokes, width = shape
    unit = size / 7
    origin = _margin(size) + unit * _WEIGHT / 2, (height - size) / 2 + unit / 2
    pen = Pen((ceil((width + 1) * unit) + 2 * _margin(size), height), unit, origin, (*_WHITE, 0))
    for stroke in strokes:
        pen.stroke(_WHITE, stroke, _WEIGHT if len(stroke) > 1 else _DOT)
    return pen.picture(), (0, 0)


def clock_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"

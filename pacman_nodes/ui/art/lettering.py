"""Setting text in the game's lettering. A size is the height of a capital, in pixels."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from math import ceil
from typing import Literal

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.glyphs import strokes_of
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
    return max(0, sum(_advance(char, size) for char in _clean(text)) - round(size / 7 * (_GAP - _WEIGHT)))


def fitted(text: str, size: float, width: float) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    text = text[:300]
    if width_of(text, size) <= width:
        return text
    return text[: _fitting(text, size, width - width_of("…", size))].rstrip() + "…"


def wrapped(text: str, size: float, width: float) -> list[str]:
    """The text broken into lines, within words where one is too long."""
    lines = []
    for rest in text[:2000].split("\n"):
        while (room := max(1, _fitting(rest, size, width))) < len(rest):
            cut = rest.rfind(" ", 1, room + 1)
            lines.append(rest[: cut if cut > 0 else room])
            rest = rest[cut + 1 if cut > 0 else room :]
        lines.append(rest)
    return lines


def _fitting(text: str, size: float, width: float) -> int:
    """How many of the first characters fit."""
    for index, char in enumerate(text):
        width -= _advance(char if char.isprintable() else " ", _whole(size))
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
    for char in _clean(text):
        if char != " ":
            line.blit(_glyph(char, size), (left, 0), special_flags=pygame.BLEND_RGBA_MAX)
        left += _advance(char, size)
    line.fill((*color, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return line


def _height(size: int) -> int:
    return size + 2 * ceil(size * 0.36)


@lru_cache(maxsize=2048)
def _advance(char: str, size: int) -> int:
    if char == " ":
        return round(size / 7 * _SPACE)
    shape = strokes_of(char)
    return round(size / 7 * (shape[1] + _GAP)) if shape else _glyph(char, size).width - _margin(size)


@lru_cache(maxsize=512)
def _glyph(char: str, size: int) -> Surface:
    shape = strokes_of(char)
    if shape is None:
        return _borrowed_glyph(char, size)
    strokes, width = shape
    unit, height = size / 7, _height(size)
    origin = _margin(size) + unit * _WEIGHT / 2, (height - size) / 2 + unit / 2
    pen = Pen((ceil((width + 1) * unit) + 2 * _margin(size), height), unit, origin, (*_WHITE, 0))
    for stroke in strokes:
        pen.stroke(_WHITE, stroke, _WEIGHT if len(stroke) > 1 else _DOT)
    return pen.picture()


def _borrowed_glyph(char: str, size: int) -> Surface:
    """Names and titles may be in scripts that our lettering lacks; pygame's own font shows what it can."""
    pygame.font.init()
    try:
        drawn = pygame.font.Font(None, size * 2).render(char, True, _WHITE)
    except (pygame.error, ValueError):
        drawn = Surface((0, 0))
    glyph = Surface((drawn.width + _margin(size), _height(size)), pygame.SRCALPHA)
    glyph.blit(drawn, (_margin(size), (glyph.height - drawn.height) // 2 + size // 8))
    return glyph

"""The dark around Pac-Man, where the rules limit his sight."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, hypot

import pygame
from pygame import Rect, Surface

from pacman_nodes.ui.art.palette import BACKGROUND

FADE = 0.9  # tiles on each side of the limit of his sight, over which the light dies away
_SHADES = 48
_BLANK_ROWS = 32
_ALIGNMENT = 16  # pixels


def lit_square(maze: Rect, centre: tuple[float, float], sight: float, tile: int) -> Rect:
    """The part of the maze that any light reaches. Nothing outside it need be drawn."""
    side = 2 * ceil(min((sight + FADE) * tile, max(maze.size)))
    return aligned(Rect(round(centre[0]) - side // 2, round(centre[1]) - side // 2, side, side)).clip(maze)


def aligned(rect: Rect) -> Rect:
    """A little wider, so that SDL copies its rows by its fast way."""
    left, right = rect.left // _ALIGNMENT * _ALIGNMENT, ceil(rect.right / _ALIGNMENT) * _ALIGNMENT
    return Rect(left, rect.top, right - left, rect.height)


def draw_dark_maze(area: Surface, picture: Surface, maze: Rect, lit: Rect, dirty: list[Rect] | None) -> None:
    """The picture, but blank where the maze is unlit. With `dirty`, the area is right already but for those parts."""
    if dirty is None:
        outside, unlit = _around(maze, area.get_rect()), _around(lit, maze)
    else:
        outside = [rect for rect in dirty if not maze.contains(rect)]
        unlit = [rect.clip(maze) for rect in dirty if not lit.contains(rect)]
    area.blits([(picture, rect, rect) for rect in outside], doreturn=False)
    for rect in unlit:
        area.set_clip(rect)
        area.fblits([(_blank(maze.width), (rect.left, y)) for y in range(rect.top, rect.bottom, _BLANK_ROWS)])
    area.set_clip(None)
    area.blit(picture, lit, lit)


def draw_shade(area: Surface, centre: tuple[float, float], sight: float, tile: int) -> None:
    """Round off the lit square."""
    inner, outer = (sight - FADE) * tile, (sight + FADE) * tile
    if inner <= hypot(*area.size):
        shade = _shade(inner, outer, area.size)
        area.blit(shade, shade.get_rect(center=(round(centre[0]), round(centre[1]))))


@lru_cache(maxsize=1)
def _blank(width: int) -> Surface:
    """Copying this again and again is faster than SDL's fill."""
    strip = Surface((width, _BLANK_ROWS), 0, 32)
    strip.fill(BACKGROUND)
    return strip


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    return [
        Rect(outer.left, outer.top, outer.width, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]


@lru_cache(maxsize=1)
def _shade(inner: float, outer: float, view: tuple[int, int]) -> Surface:
    shade = Surface((2 * min(ceil(outer) + _ALIGNMENT, view[0]), 2 * min(ceil(outer), view[1])), pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    for step in reversed(range(_SHADES)):
        share = step / _SHADES
        alpha = round(255 * share * share * (3 - 2 * share))
        pygame.draw.circle(shade, (*BACKGROUND, alpha), shade.get_rect().center, inner + (outer - inner) * share)
    shade.set_alpha(255, pygame.RLEACCEL)
    return shade

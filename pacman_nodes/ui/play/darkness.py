"""The dark around Pac-Man, where the rules limit his sight."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, hypot

import pygame
from pygame import Rect, Surface

from pacman_nodes.ui.art.palette import BACKGROUND

FADE = 0.9  # tiles on each side of the limit of his sight, over which the light dies away
_SHADES = 48


def draw_darkness(area: Surface, centre: tuple[float, float], sight: float, tile: int) -> None:
    """Only the square around the light is blended. The rest is filled."""
    inner, outer = (sight - FADE) * tile, (sight + FADE) * tile
    if inner > hypot(*area.size):
        return
    shade = _shade(inner, outer, area.size)
    lit = area.blit(shade, shade.get_rect(center=(round(centre[0]), round(centre[1]))))
    width, height = area.size
    above, below = Rect(0, 0, width, lit.top), Rect(0, lit.bottom, width, height - lit.bottom)
    left, right = Rect(0, lit.top, lit.left, lit.height), Rect(lit.right, lit.top, width - lit.right, lit.height)
    for rect in (above, below, left, right):
        area.fill(BACKGROUND, rect)


@lru_cache(maxsize=1)
def _shade(inner: float, outer: float, view: tuple[int, int]) -> Surface:
    shade = Surface((2 * min(ceil(outer), view[0]), 2 * min(ceil(outer), view[1])), pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    for step in reversed(range(_SHADES)):
        share = step / _SHADES
        alpha = round(255 * share * share * (3 - 2 * share))
        pygame.draw.circle(shade, (*BACKGROUND, alpha), shade.get_rect().center, inner + (outer - inner) * share)
    return shade

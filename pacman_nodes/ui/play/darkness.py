"""The dark around Pac-Man, where the rules limit his sight."""

from __future__ import annotations

from math import ceil, hypot

import pygame
from pygame import Rect, Surface

from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.surfaces import blank_surface

FADE = 0.65  # tiles on each side of the limit of his sight, over which the light dies away
_SHADES = 48
_BLANK_ROWS = 64


class Darkness:
    """Only the `maze` is darkened, not the backdrop around it. A frame calls `restore`, draws, and calls `shade`."""

    def __init__(self, maze: Rect, sight: float, tile: int) -> None:
        self.maze = maze
        self.sight = sight
        inner = min((sight - FADE) * tile, hypot(*maze.size))
        outer = inner + 2 * FADE * tile
        reach = ceil(outer) + 1
        # He may be in a portal, a few tiles outside the maze.
        self.picture = _shade(inner, outer, (min(reach, maze.width + 3 * tile), min(reach, maze.height + 3 * tile)))
        self.blank = blank_surface((maze.width, _BLANK_ROWS))
        self.square = self.picture.get_rect()
        self.lit = self.square  # the part of the maze that any light reaches

    def restore(self, area: Surface, picture: Surface, centre: tuple[float, float], dirty: list[Rect] | None) -> None:
        """Show the maze's picture around `centre`, and clip the area to there.

        With `dirty`, the area shows the last frame, which was drawn over in those parts.
        """
        lit_before, self.square.center = self.lit, (round(centre[0]), round(centre[1]))
        self.lit = lit = self.square.clip(self.maze)
        unlit = _around(lit, area.get_rect()) if dirty is None else [*dirty, lit_before]
        for rect in unlit:
            if not lit.contains(rect):
                if not self.maze.contains(rect):
                    area.blit(picture, rect, rect)
                self._blank_out(area, rect.clip(self.maze))
        area.set_clip(lit)
        area.blit(picture, lit, lit)

    def shade(self, area: Surface) -> None:
        """Round off the lit square, and lift the clip."""
        area.blit(self.picture, self.square)
        area.set_clip(None)

    def _blank_out(self, area: Surface, rect: Rect) -> None:
        for top in range(rect.top, rect.bottom, _BLANK_ROWS):
            area.blit(self.blank, (rect.left, top), (0, 0, rect.width, rect.bottom - top))


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    return [
        Rect(outer.left, outer.top, outer.width, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]


def _shade(inner: float, outer: float, reach: tuple[int, int]) -> Surface:
    shade = Surface((2 * reach[0], 2 * reach[1]), pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    for step in reversed(range(_SHADES)):
        share = step / _SHADES
        alpha = round(255 * share * share * (3 - 2 * share))
        pygame.draw.circle(shade, (*BACKGROUND, alpha), reach, inner + (outer - inner) * share)
    shade.set_alpha(255, pygame.RLEACCEL)
    return shade

"""The dark around Pac-Man, where the rules limit his sight."""

from __future__ import annotations

from itertools import pairwise
from math import ceil, dist, hypot, sqrt

import pygame
from pygame import Rect, Surface

from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.surfaces import blank_surface

FADE = 0.65  # tiles on each side of the limit of his sight, over which the light dies away
_SHADES = 48
_RIM_BANDS = 14
_BLANK_ROWS = 64
_STEP = 0.2  # tiles that the light may move between two frames and leave its middle as it is


class Darkness:
    """Only the `maze` is darkened, not the backdrop around it. A frame calls `restore`, draws, and calls `shade`."""

    def __init__(self, maze: Rect, sight: float, tile: int) -> None:
        self.maze = maze
        self.sight = sight
        self.step = ceil(_STEP * tile) + 1
        inner = min((sight - FADE) * tile, hypot(*maze.size))
        outer = inner + 2 * FADE * tile
        reach = ceil(outer) + self.step
        # He may be in a portal, a few tiles outside the maze.
        self.picture = _shade(inner, outer, (min(reach, maze.width + 3 * tile), min(reach, maze.height + 3 * tile)))
        self.rim = _rim(inner - self.step - 2, outer + 2)
        self.blank = blank_surface((maze.width, _BLANK_ROWS))
        self.square = self.picture.get_rect()
        self.lit = self.square  # the part of the maze that any light reaches

    def restore(self, area: Surface, picture: Surface, centre: tuple[float, float], dirty: list[Rect] | None) -> None:
        """Show the maze's picture around `centre`, and clip the area to there.

        With `dirty`, the area shows the last frame, which was drawn over in those parts.
        """
        before, lit_before = self.square.center, self.lit
        self.square.center = x, y = round(centre[0]), round(centre[1])
        self.lit = lit = self.square.clip(self.maze)
        if dirty is None:
            unlit, stale = _around(lit, area.get_rect()), [lit]
        elif dist(before, (x, y)) > self.step:
            unlit, stale = [*dirty, lit_before], [lit]
        else:
            unlit, stale = dirty, [*dirty, *[rect.move(x, y) for rect in self.rim]]
        for rect in unlit:
            if not lit.contains(rect):
                if not self.maze.contains(rect):
                    area.blit(picture, rect, rect)
                self._blank_out(area, rect.clip(self.maze))
        area.set_clip(lit)
        area.blits([(picture, rect, rect) for rect in stale], doreturn=False)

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


def _rim(inner: float, outer: float) -> list[Rect]:
    """Rects that cover the ring between two radii around (0, 0)."""
    rects = []
    rows = [round(ceil(outer) * (2 * band / _RIM_BANDS - 1)) for band in range(_RIM_BANDS + 1)]
    for top, bottom in pairwise(rows):
        near, far = sorted((abs(top), abs(bottom)))
        end = ceil(sqrt(max(0, outer**2 - near**2)))
        if far < inner:
            start = int(sqrt(inner**2 - far**2))
            rects += [Rect(-end, top, end - start, bottom - top), Rect(start, top, end - start, bottom - top)]
        else:
            rects.append(Rect(-end, top, 2 * end, bottom - top))
    return rects


def _shade(inner: float, outer: float, reach: tuple[int, int]) -> Surface:
    shade = Surface((2 * reach[0], 2 * reach[1]), pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    for step in reversed(range(_SHADES)):
        share = step / _SHADES
        alpha = round(255 * share * share * (3 - 2 * share))
        pygame.draw.circle(shade, (*BACKGROUND, alpha), reach, inner + (outer - inner) * share)
    shade.set_alpha(255, pygame.RLEACCEL)
    return shade

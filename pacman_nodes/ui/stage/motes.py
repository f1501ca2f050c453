"""Fireflies, embers and the like, which drift over the backdrop beside the maze."""

from __future__ import annotations

from functools import lru_cache
from math import sin

from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.painter import DirtySurface, centred
from pacman_nodes.ui.art.pen import Pen
from pacman_nodes.ui.art.themes import Theme

_MOTES = 28
_GOLDEN = 0.618034  # Its multiples spread evenly, and never repeat.


def draw_motes(canvas: DirtySurface, maze: Rect, theme: Theme, now: float) -> None:
    """Each place follows from the tick alone, so a replay shows the same."""
    area, stamps = canvas.rect, []
    for index in range(_MOTES if maze.left > area.height / 20 and theme.drift else 0):
        depth, lane = 1 + index % 3, index * _GOLDEN % 1
        height = (lane * 7 + now * theme.drift * depth / 6000) % 1
        across = (0.1 + 0.8 * lane + 0.06 * sin(now / (70 + 9 * index) + index)) * maze.left
        glow = round(5 * min(1, 6 * height, 6 * (1 - height)))
        picture = _mote(max(4, depth * area.height // 110), theme.accent, glow)
        stamps.append(centred(picture, (across if index % 2 else area.width - across, height * area.height)))
    canvas.blits(stamps)


@lru_cache(maxsize=20)
def _mote(size: int, color: Color, glow: int) -> Surface:
    pen = Pen.centred(size)
    for radius, alpha in ((1, 4), (0.6, 10), (0.25, 36)):
        pen.disc((*color, alpha * glow), (0, 0), radius)
    return pen.picture()

"""The game's name: the first half in heavy strokes, and the second spelled along a path of nodes."""

from __future__ import annotations

from functools import lru_cache
from math import ceil

from pygame import Surface

from pacman_nodes.ui.art.glyphs import strokes_of
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Pen

WIDTH, HEIGHT = 22, 8
NODES_ROW = 6.4
_SCALE = 0.44  # of a glyph's grid
_GAP = 2.5
_SHADOW = (205, 105, 20)
_RIM = (90, 130, 255)


@lru_cache(maxsize=1)
def logo(unit: float) -> Surface:
    """WIDTH x HEIGHT units of `unit` pixels."""
    pen = Pen((ceil(WIDTH * unit), ceil(HEIGHT * unit)), unit, (WIDTH * unit / 2, 0))
    letters = [shape for shape in map(strokes_of, "PAC-MAN") if shape]
    for ink, drop in ((_SHADOW, 0.17), (YELLOW, 0)):
        left = (_GAP - sum(width + _GAP for _, width in letters)) / 2
        for strokes, width in letters:
            for stroke in strokes:
                pen.stroke(ink, [((left + x) * _SCALE + drop / 2, 0.9 + y * _SCALE + drop) for x, y in stroke], 0.72)
            left += width + _GAP
    pen.stroke(mix(TEXT, BACKGROUND, 0.65), [(-7, NODES_ROW), (7, NODES_ROW)], 0.12)
    places = [3.5 * index - 7 for index in range(5)]
    for x in places:
        pen.disc(_RIM, (x, NODES_ROW), 1.05)
        pen.disc(BACKGROUND, (x, NODES_ROW), 0.92)
    picture = pen.picture()
    for letter, x in zip("NODES", places, strict=True):
        write(picture, letter, ((WIDTH / 2 + x) * unit, NODES_ROW * unit), 0.95 * unit, align="centre")
    return picture

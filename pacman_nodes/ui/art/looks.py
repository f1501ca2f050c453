"""The pictures that `looks` names. Each has an outline of its own, so that none is told by its colour alone."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import cos, pi, sin

import pygame
from pygame import Surface

from pacman_nodes.features.fields import LOOK_COLORS
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.fruit import draw_apple, draw_cherry
from pacman_nodes.ui.art.palette import BACKGROUND, FRIGHT, TEXT, YELLOW, mix, readable
from pacman_nodes.ui.art.pen import CLEAR, Ink, Pen, Point, arc

FRAMES = 4
_LEAF, _PINK, _STEEL, _GOLD, _PUPIL = (80, 200, 90), (255, 160, 180), (150, 160, 190), (255, 200, 60), (24, 30, 96)


class _Brush:
    """It draws one frame of a look, from -1 to 1 both ways, in three shades of a colour."""

    def __init__(self, size: int, color: Color, frame: int, gaze: Point, asleep: bool) -> None:
        self.pen = Pen.centred(size)
        self.main, self.light, self.dark = color, mix(color, TEXT, 0.55), mix(color, BACKGROUND, 0.45)
        self.turn = frame / FRAMES
        self.sway = sin(2 * pi * self.turn)
        self.gaze, self.asleep = gaze, asleep

    def shape(self, ink: Ink, half: Sequence[Point]) -> None:
        """Fill a shape that is given by its right half."""
        self.pen.polygon(ink, [*half, *((-x, y) for x, y in reversed(half))])

    def pair(self, ink: Ink, points: Sequence[Point], width: float = 0) -> None:
        """Draw a line or, without a width, a shape, and its mirror image."""
        for side in (-1, 1):
            mirrored = [(side * x, y) for x, y in points]
            self.pen.stroke(ink, mirrored, width) if width else self.pen.polygon(ink, mirrored)

    def spikes(self, ink: Ink, points: int, inner: float, outer: float, turned: float = 0) -> None:
        corners = [(turned + pi * step / points, inner if step % 2 else outer) for step in range(2 * points)]
        self.pen.polygon(ink, [(radius * sin(angle), -radius * cos(angle)) for angle, radius in corners])

    def eyes(self, apart: float, y: float, size: float = 0.22) -> None:
        for x in (-apart, apart):
            if self.asleep:
                self.pen.stroke(BACKGROUND, arc(0.1 * pi, 0.9 * pi, 0.8 * size, (x, y - 0.05), 8), 0.11)
            else:
                self.pen.oval(TEXT, (x, y), size, 1.15 * size)
                self.pen.disc(_PUPIL, (x + 0.42 * size * self.gaze[0], y + 0.5 * size * self.gaze[1]), 0.58 * size)


_PAINTERS: dict[str, Callable[[_Brush, Pen], None]] = {}


def _look(painter: Callable[[_Brush, Pen], None]) -> None:
    _PAINTERS[painter.__name__] = painter


@_look
def gem(brush: _Brush, pen: Pen) -> None:
    brush.shape(brush.main, [(0.48, -0.62), (0.85, -0.16), (0, 0.85)])
    brush.shape(brush.light, [(0.2, -0.62), (0.36, -0.16)])
    brush.pair(brush.dark, [(0.36, -0.16), (0.85, -0.16), (0, 0.85)])
    glint = 0.14 + 0.12 * brush.sway
    pen.polygon(
        TEXT,
        [
            (0.5 + x * (1 if i % 2 else 0.3), -0.56 + y * (1 if i % 2 else 0.3))
            for i, (x, y) in enumerate(arc(-pi / 4, 7 * pi / 4, glint + 0.1, steps=8))
        ],
    )


@_look
def coin(brush: _Brush, pen: Pen) -> None:
    width = (0.62, 0.5, 0.3, 0.5)[round(brush.turn * FRAMES)]
    pen.oval(brush.dark, (0.07, 0), width, 0.66)
    pen.oval(brush.main, (-0.03, 0), width, 0.66)
    pen.oval(brush.light, (-0.03, 0), width * 0.7, 0.48)
    pen.box(brush.dark, (-0.03 - width * 0.22, -0.26), (-0.03 + width * 0.22, 0.26))


@_look
def heart(brush: _Brush, pen: Pen) -> None:
    beat = 0.82 + 0.05 * brush.sway
    brush.shape(brush.main, [(beat * x, beat * y) for x, y in (*arc(pi, 2.2 * pi, 0.52, (0.5, -0.35)), (0, 1))])
    pen.stroke(brush.light, arc(1.05 * pi, 1.45 * pi, 0.24, (-0.4, -0.28), 6), 0.11)


@_look
def star(brush: _Brush, pen: Pen) -> None:
    brush.spikes(brush.main, 5, 0.42, 0.92, 0.1 * brush.sway)
    brush.spikes(TEXT, 5, 0.18, 0.42, 0.1 * brush.sway)


@_look
def snowflake(brush: _Brush, pen: Pen) -> None:
    for arm in range(6):
        angle = pi * (arm + brush.turn) / 3
        pen.stroke(brush.main, [(0, 0), (0.82 * cos(angle), 0.82 * sin(angle))], 0.14)
        fork = [
            (radius * cos(angle + aside), radius * sin(angle + aside))
            for radius, aside in ((0.72, -0.34), (0.48, 0), (0.72, 0.34))
        ]
        pen.stroke(brush.main, fork, 0.1)
    pen.disc(TEXT, (0, 0), 0.17)


@_look
def flame(brush: _Brush, pen: Pen) -> None:
    lean = 0.14 * brush.sway
    tongues = [(-0.5, -0.38 + lean), (-0.26, -0.1), (lean, -0.95), (0.3, -0.24), (0.52, -0.5 - lean)]
    pen.polygon(brush.main, [*arc(-0.05 * pi, 1.05 * pi, 0.64, (0, 0.24)), *tongues])
    pen.polygon(YELLOW, [*arc(-0.1 * pi, 1.1 * pi, 0.33, (0, 0.46)), (-lean, -0.22)])


@_look
def bolt(brush: _Brush, pen: Pen) -> None:
    outline = [(0.4, -0.9), (0.17, -0.2), (0.62, -0.2), (-0.4, 0.9), (-0.17, 0.2), (-0.62, 0.2)]
    pen.stroke(brush.light if brush.sway > 0.5 else brush.dark, [*outline, outline[0]], 0.14)
    pen.polygon(brush.main, outline)


@_look
def shield(brush: _Brush, pen: Pen) -> None:
    half = [(0, -0.88), (0.72, -0.62), (0.68, 0.15), (0.42, 0.6), (0, 0.9)]
    brush.shape(brush.light, half)
    brush.shape(brush.main, [(0.76 * x, 0.76 * y) for x, y in half])
    pen.polygon(brush.dark, [(0.76 * x, 0.76 * y) for x, y in half])


@_look
def clock(brush: _Brush, pen: Pen) -> None:
    brush.pair(brush.main, arc(0, 2 * pi, 0.24, (0.5, -0.62), 12))
    brush.pair(brush.main, [(0.35, 0.55), (0.55, 0.84)], 0.14)
    pen.disc(brush.main, (0, 0.05), 0.72)
    pen.disc(TEXT, (0, 0.05), 0.54)
    angle = 2 * pi * brush.turn + 0.5
    pen.stroke(BACKGROUND, [(0, -0.24), (0, 0.05), (0.38 * cos(angle), 0.05 + 0.38 * sin(angle))], 0.12)


@_look
def potion(brush: _Brush, pen: Pen) -> None:
    pen.box(TEXT, (-0.2, -0.66), (0.2, 0))
    pen.disc(TEXT, (0, 0.28), 0.62)
    pen.polygon(brush.main, arc(-0.12 * pi, 1.12 * pi, 0.51, (0, 0.28)))
    pen.box(LOOK_COLORS["plank"], (-0.27, -0.92), (0.27, -0.62), [0.08] * 4)
    pen.disc(brush.light, (0.14, 0.58 - 0.4 * brush.turn), 0.1)


@_look
def crown(brush: _Brush, pen: Pen) -> None:
    brush.shape(brush.main, [(0, -0.62), (0.36, 0), (0.8, -0.48), (0.66, 0.62)])
    for tip in ((-0.8, -0.48), (0, -0.66), (0.8, -0.48)):
        pen.disc(brush.light, tip, 0.15)
    pen.box(brush.dark, (-0.68, 0.4), (0.68, 0.68), [0.06] * 4)
    pen.disc(LOOK_COLORS["heart"], (0, 0.14), 0.15)


@_look
def bell(brush: _Brush, pen: Pen) -> None:
    pen.disc(TEXT, (0.22 * brush.sway, 0.66), 0.2)
    pen.disc(brush.dark, (0, -0.75), 0.15)
    brush.shape(brush.main, [*arc(1.5 * pi, 2 * pi, 0.5, (0, -0.2)), (0.58, 0.28), (0.82, 0.56)])
    pen.stroke(brush.light, arc(1.05 * pi, 1.35 * pi, 0.32, (0, -0.18), 5), 0.1)


@_look
def bomb(brush: _Brush, pen: Pen) -> None:
    pen.stroke(brush.light, [(0.1, -0.2), (0.36, -0.56), (0.6, -0.64)], 0.13)
    pen.disc(brush.main, (-0.1, 0.24), 0.66)
    pen.stroke(TEXT, arc(1.05 * pi, 1.4 * pi, 0.42, (-0.1, 0.24), 5), 0.11)
    pen.disc(LOOK_COLORS["flame"], (0.66, -0.66), 0.24 + 0.06 * brush.sway)
    pen.disc(YELLOW, (0.66, -0.66), 0.12)


@_look
def flag(brush: _Brush, pen: Pen) -> None:
    pen.polygon(
        brush.main,
        [
            (-0.45, -0.82),
            (0.15, -0.68 + 0.08 * brush.sway),
            (0.82, -0.38 - 0.08 * brush.sway),
            (0.15, -0.06 + 0.08 * brush.sway),
            (-0.45, 0.08),
        ],
    )
    pen.stroke(TEXT, [(-0.5, -0.84), (-0.5, 0.82)], 0.15)


@_look
def cherry(brush: _Brush, pen: Pen) -> None:
    draw_cherry(brush.main, pen)


@_look
def apple(brush: _Brush, pen: Pen) -> None:
    draw_apple(brush.main, pen)


@_look
def flower(brush: _Brush, pen: Pen) -> None:
    for petal in arc(-pi / 2 + 0.1 * brush.sway, 1.5 * pi + 0.1 * brush.sway, 0.52, steps=5):
        pen.disc(brush.main, petal, 0.34)
    pen.disc(brush.dark, (0, 0), 0.36)
    pen.disc(YELLOW, (0, 0), 0.26)


@_look
def mushroom(brush: _Brush, pen: Pen) -> None:
    pen.box((245, 230, 205), (-0.28, 0), (0.28, 0.84), (0, 0, 0.18, 0.18))
    pen.polygon(brush.main, [(x, 0.16 + 1.1 * y) for x, y in arc(pi, 2 * pi, 0.86)])
    for x, y, radius in ((-0.45, -0.14, 0.15), (0.02, -0.46, 0.17), (0.46, -0.1, 0.13)):
        pen.disc(TEXT, (x, y), radius)


@_look
def lily(brush: _Brush, pen: Pen) -> None:
    pen.stroke((110, 190, 255, round(170 * (1 - brush.turn))), arc(0, 2 * pi, 0.8 + 0.18 * brush.turn), 0.07)
    pen.polygon(brush.main, [(0, 0), *arc(-0.28 * pi, 1.56 * pi, 0.74)])
    for tip in arc(0, 1.3 * pi, 0.56, steps=4):
        pen.stroke(brush.dark, [(0, 0), tip], 0.07)
    pen.disc(_PINK, (0, 0), 0.17)


@_look
def mud(brush: _Brush, pen: Pen) -> None:
    rim = [
        (x * (0.86 + 0.09 * sin(index * 0.8)), y * (0.68 + 0.07 * cos(index * 0.63)))
        for index, (x, y) in enumerate(arc(0, 2 * pi))
    ]
    pen.polygon(brush.main, rim)
    pen.oval(brush.dark, (0.04, 0.06), 0.58, 0.38)
    pen.stroke(brush.light, arc(0, 2 * pi, 0.07 + 0.16 * brush.turn, (-0.22, -0.02), 12), 0.07)
    pen.disc(brush.light, (0.32, 0.16), 0.08)


@_look
def web(brush: _Brush, pen: Pen) -> None:
    for radius in (0.36, 0.7):
        pen.stroke(brush.main, arc(0, 2 * pi, radius, steps=6), 0.08)
    for tip in arc(0, 2 * pi, 0.92, steps=6):
        pen.stroke(brush.main, [(0, 0), tip], 0.08)


@_look
def spikes(brush: _Brush, pen: Pen) -> None:
    for x, top in ((-0.52, -0.42), (0.52, -0.42), (0, -0.85)):
        pen.polygon(brush.main, [(x - 0.27, 0.5), (x, top), (x + 0.27, 0.5)])
        pen.polygon(brush.dark, [(x, 0.5), (x, top), (x + 0.27, 0.5)])
    pen.box((235, 70, 70), (-0.85, 0.46), (0.85, 0.76), [0.1] * 4)


@_look
def arrow(brush: _Brush, pen: Pen) -> None:
    for index, x in enumerate((-0.42, 0.22)):
        ink = brush.light if (brush.turn < 0.5) == (index == 0) else brush.main
        pen.stroke(ink, [(x - 0.18, -0.56), (x + 0.38, 0), (x - 0.18, 0.56)], 0.26)


@_look
def pad(brush: _Brush, pen: Pen) -> None:
    pen.box(brush.main, (-0.72, -0.72), (0.72, 0.72), [0.24] * 4)
    pen.box(brush.dark, (-0.57, -0.57), (0.57, 0.57), [0.14] * 4)
    brush.spikes(brush.light, 2, 0.4 + 0.04 * brush.sway, 0.4 + 0.04 * brush.sway)


@_look
def plank(brush: _Brush, pen: Pen) -> None:
    for y in (-0.74, -0.22, 0.3):
        pen.box(brush.main, (-0.78, y), (0.78, y + 0.44), [0.07] * 4)
        brush.pair(brush.dark, arc(0, 2 * pi, 0.06, (0.58, y + 0.22), 8))
    pen.stroke(BACKGROUND, [(0.12, -0.74), (-0.1, -0.3), (0.14, 0.05), (-0.06, 0.5)], 0.09)


@_look
def swirl(brush: _Brush, pen: Pen) -> None:
    for arm, ink in ((0, brush.main), (1, brush.light)):
        angles = [(step / 24, pi * (arm - brush.turn) + 1.7 * pi * step / 24) for step in range(25)]
        pen.stroke(
            ink,
            [((0.1 + 0.72 * share) * cos(angle), (0.1 + 0.72 * share) * sin(angle)) for share, angle in angles],
            0.17,
        )


@_look
def hole(brush: _Brush, pen: Pen) -> None:
    for clod in arc(0, 2 * pi, 0.64, steps=9):
        pen.disc(brush.main, (clod[0], 0.8 * clod[1]), 0.26)
    pen.oval(brush.dark, (0, 0), 0.6, 0.46)
    pen.oval((0, 0, 0), (0, 0.08), 0.52, 0.36)


@_look
def lantern(brush: _Brush, pen: Pen) -> None:
    pen.disc((*brush.main, 60 + round(20 * brush.sway)), (0, 0.1), 0.9)
    pen.stroke(_STEEL, arc(pi, 2 * pi, 0.24, (0, -0.6), 8), 0.1)
    brush.shape(_STEEL, [(0.2, -0.64), (0.52, -0.3), (0.4, 0.8)])
    brush.shape(brush.main, [(0.38, -0.26), (0.29, 0.62)])
    pen.oval(TEXT, (0, 0.22), 0.12, 0.24 + 0.04 * brush.sway)


@_look
def cog(brush: _Brush, pen: Pen) -> None:
    for tooth in arc(brush.turn * pi / 4, brush.turn * pi / 4 + 2 * pi, 0.72, steps=8):
        pen.stroke(brush.main, [(0, 0), tooth], 0.32)
    pen.disc(brush.main, (0, 0), 0.64)
    pen.disc(brush.dark, (0, 0), 0.4)
    pen.disc(CLEAR, (0, 0), 0.2)


@_look
def mole(brush: _Brush, pen: Pen) -> None:
    pen.polygon(brush.main, [*arc(pi, 2 * pi, 0.72, (0, -0.16)), (0.78, 0.9), (-0.78, 0.9)])
    pen.oval(brush.light, (0, 0.26), 0.36, 0.28)
    pen.box(TEXT, (-0.13, 0.4), (0.13, 0.68))
    pen.oval(_PINK, (0, 0.14), 0.2, 0.15)
    for side in (-1, 1):
        y = 0.62 + 0.12 * side * brush.sway
        for claw in (-0.15, 0, 0.15):
            pen.stroke(_PINK, [(0.7 * side, y), (0.7 * side + 1.4 * claw, y + 0.26)], 0.14)
    brush.eyes(0.3, -0.3, 0.2)


@_look
def bee(brush: _Brush, pen: Pen) -> None:
    brush.pair(
        (200, 230, 255), [(0.62 + 0.34 * x, -0.42 + 0.1 * brush.sway + 0.3 * y - 0.16 * x) for x, y in arc(0, 2 * pi)]
    )
    brush.pair(brush.light, [(0.14, -0.6), (0.26, -0.92)], 0.09)
    brush.shape(TEXT, [(0.14, 0.7), (0, 1)])
    pen.oval(brush.main, (0, 0.06), 0.6, 0.72)
    for y, half in ((0.2, 0.52), (0.52, 0.38)):
        pen.stroke(BACKGROUND, [(-half, y), (half, y)], 0.15)
    brush.eyes(0.24, -0.26, 0.2)


@_look
def frog(brush: _Brush, pen: Pen) -> None:
    brush.pair(brush.dark, [(0.5, 0.3), (0.84, 0.42), (0.62, 0.8 + 0.06 * brush.sway), (0.9, 0.86)], 0.2)
    pen.oval(brush.main, (0, 0.2), 0.76, 0.6)
    pen.oval(brush.light, (0, 0.52), 0.42, 0.26 + 0.04 * brush.sway)
    brush.pair(brush.main, arc(0, 2 * pi, 0.36, (0.42, -0.46), 16))
    pen.stroke(BACKGROUND, [(x, 0.02 + 0.36 * y) for x, y in arc(0.15 * pi, 0.85 * pi, 0.56)], 0.09)
    brush.eyes(0.42, -0.48)


@_look
def knight(brush: _Brush, pen: Pen) -> None:
    pen.stroke(brush.main, [(0, -0.56), (0.1, -0.84), (0.46 + 0.08 * brush.sway, -0.8)], 0.28)
    pen.box(brush.main, (-0.88, 0.44), (0.88, 0.96), (0.4, 0.4, 0.08, 0.08))
    brush.shape(mix(brush.main, _STEEL, 0.6), [(0, -0.68), (0.56, -0.46), (0.66, 0.36), (0, 0.76)])
    pen.box(brush.dark if brush.asleep else BACKGROUND, (-0.54, -0.28), (0.54, 0.16), [0.12] * 4)
    for x in (-0.2, 0, 0.2):
        pen.stroke(BACKGROUND, [(x, 0.3), (x, 0.46)], 0.08)
    brush.eyes(0.25, -0.06, 0.17)


@_look
def robot(brush: _Brush, pen: Pen) -> None:
    pen.stroke(_STEEL, [(0, -0.5), (0, -0.8)], 0.1)
    pen.disc(YELLOW if brush.turn < 0.5 else brush.dark, (0, -0.82), 0.15)
    pen.box(_STEEL, (-0.94, -0.2), (0.94, 0.2), [0.08] * 4)
    for side in (-1, 1):
        pen.box(_STEEL, (0.42 * side - 0.22, 0.5), (0.42 * side + 0.22, 0.88 + 0.08 * side * brush.sway), [0.06] * 4)
    pen.box(brush.main, (-0.74, -0.58), (0.74, 0.62), [0.14] * 4)
    pen.stroke(BACKGROUND, [(0.16 * step, 0.34 + 0.06 * (-1) ** step) for step in range(-3, 4)], 0.09)
    brush.eyes(0.32, -0.16)


@_look
def bat(brush: _Brush, pen: Pen) -> None:
    flap = 0.24 * brush.sway
    brush.pair(
        brush.main,
        [
            (0.2, -0.2),
            (0.7, -0.56 + flap),
            (1, -0.2 + 1.4 * flap),
            (0.96, 0.46 + flap),
            (0.74, 0.2 + flap),
            (0.56, 0.52),
            (0.3, 0.3),
        ],
    )
    brush.pair(brush.main, [(0.08, -0.4), (0.36, -0.88), (0.44, -0.2)])
    pen.oval(mix(brush.main, TEXT, 0.15), (0, 0.08), 0.48, 0.6)
    brush.pair(TEXT, [(0.07, 0.28), (0.25, 0.28), (0.16, 0.52)])
    brush.eyes(0.21, -0.08, 0.18)


@_look
def owl(brush: _Brush, pen: Pen) -> None:
    brush.pair(brush.dark, [(0.6, -0.05), (0.86 + 0.08 * brush.sway, 0.3), (0.68, 0.72)], 0.24)
    brush.shape(brush.main, [(0, -0.62), (0.72, -0.95), *arc(0, 0.5 * pi, 0.72, (0, 0.2))])
    brush.pair(brush.light, arc(0, 2 * pi, 0.37, (0.33, -0.24), 16))
    brush.shape(_GOLD, [(0.13, 0), (0, 0.32)])
    brush.pair(brush.dark, [(0.08, 0.5), (0.22, 0.64), (0.36, 0.5)], 0.08)
    brush.eyes(0.33, -0.24, 0.25)


@_look
def spider(brush: _Brush, pen: Pen) -> None:
    for leg in range(4):
        y, step = -0.5 + 0.36 * leg, 0.08 * brush.sway * (-1) ** leg
        brush.pair(brush.main, [(0.2, 0.3 * y), (0.7, y - 0.16 + step), (0.92, y + 0.26 + step)], 0.12)
    pen.oval(brush.main, (0, 0), 0.54, 0.62)
    brush.pair(TEXT, [(0.08, 0.34), (0.26, 0.3), (0.14, 0.66)])
    brush.eyes(0.23, -0.1, 0.2)


@_look
def king(brush: _Brush, pen: Pen) -> None:
    hem = [(0.9 - 0.9 * step / 24, 0.86 + 0.12 * cos(step * pi / 8 + 2 * pi * brush.turn)) for step in range(49)]
    pen.polygon(brush.main, [*arc(pi, 2 * pi, 0.8, (0, 0.24)), *hem])
    brush.shape(_GOLD, [(0, -1), (0.28, -0.64), (0.62, -0.94), (0.52, -0.34)])
    pen.disc(LOOK_COLORS["heart"], (0, -0.52), 0.1)
    brush.eyes(0.32, 0.12)
    brush.pair(BACKGROUND, [(0.1, -0.06), (0.54, -0.2)], 0.1)
    brush.pair(TEXT, [(0.04, 0.48), (0.3, 0.6), (0.52, 0.48)], 0.13)


@lru_cache(maxsize=600)
def look_picture(
    size: int, looks: str | bytes, color: Color | None, frame: int = 0, gaze: Point = (0, 0), asleep: bool = False
) -> Surface:
    """Draw a named look, or scale a PNG. A name that only a later version knows is drawn as a star."""
    if isinstance(looks, bytes):
        try:
            picture = pygame.image.load(io.BytesIO(looks), "png")
        except pygame.error:
            return look_picture(size, "star", color)
        full = Surface(picture.size, pygame.SRCALPHA)
        full.blit(picture)
        scale = pygame.transform.smoothscale_by if max(full.size) > size else pygame.transform.scale_by
        return scale(full, size / max(full.size))
    brush = _Brush(size, readable(color) if color else LOOK_COLORS.get(looks, YELLOW), frame, gaze, asleep)
    _PAINTERS.get(looks, _PAINTERS["star"])(brush, brush.pen)
    return brush.pen.picture()


@lru_cache(maxsize=64)
def frightened_look(size: int, looks: str | bytes, frame: int, flashing: bool) -> Surface:
    """Keep his outline, but give him the colours and the face of any frightened ghost."""
    outline = pygame.mask.from_surface(look_picture(4 * size, looks, None, frame))
    picture, rim = Surface((4 * size, 4 * size), pygame.SRCALPHA), size / 5
    for offset in arc(0, 2 * pi, rim, steps=8):
        picture.blit(outline.to_surface(setcolor=TEXT, unsetcolor=CLEAR), offset)
    picture.blit(outline.to_surface(setcolor=TEXT if flashing else FRIGHT, unsetcolor=CLEAR))
    picture = pygame.transform.smoothscale(picture, (size, size))
    face = Pen.centred(size * 4 // 5)
    worried_face(face, FRIGHT if flashing else TEXT)
    picture.blit(face.picture(), (size // 10, size // 8))
    return picture


def looks_on(board: BoardDescription, name: str) -> str | bytes:
    """Return the board's own picture of this name, or else the name."""
    return next((picture for its_name, picture in board.pictures if its_name == name), name) if board.pictures else name


def worried_face(pen: Pen, color: Color) -> None:
    for side in (-0.32, 0.32):
        pen.disc(color, (side, -0.2), 0.14)
    pen.stroke(color, [(step * 0.05, 0.34 + 0.07 * cos(step * pi / 3)) for step in range(-10, 11)], 0.1)

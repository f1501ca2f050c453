"""The pictures of the fruit."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from math import pi

from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import CLEAR, Pen, Point, arc

RED = (240, 50, 70)
ICE = (90, 170, 255)
_LEAF = (80, 200, 90)
_STEM = (190, 140, 80)


@lru_cache(maxsize=24)
def fruit(size: int, kind: str) -> Surface:
    pen = Pen.centred(size)
    _PAINTERS[kind](pen)
    return pen.picture()


def _ball(pen: Pen, color: Color, centre: Point, radius: float) -> None:
    pen.disc(color, centre, radius)
    pen.stroke(mix(color, TEXT, 0.7), arc(1.1 * pi, 1.4 * pi, radius * 0.62, centre, 5), 0.09)


def _leafy_stem(pen: Pen) -> None:
    pen.stroke(_STEM, [(0, -0.4), (0.08, -0.8)], 0.11)
    pen.oval(_LEAF, (0.38, -0.7), 0.28, 0.14)


def draw_cherry(color: Color, pen: Pen) -> None:
    pen.stroke(_LEAF, [(-0.42, 0.1), (-0.15, -0.45), (0.4, -0.8), (0.3, -0.3), (0.4, 0.3)], 0.1)
    _ball(pen, color, (-0.45, 0.3), 0.42)
    pen.disc(CLEAR, (0.38, 0.48), 0.49)
    _ball(pen, color, (0.38, 0.48), 0.42)


def _blue_cherry(pen: Pen) -> None:
    draw_cherry(ICE, pen)
    # A frost star, so that the two cherries differ by more than colour.
    for x, y in arc(0, pi, 0.24, steps=3)[:3]:
        pen.stroke(TEXT, [(-0.6 - x, -0.62 - y), (-0.6 + x, -0.62 + y)], 0.07)


def _strawberry(pen: Pen) -> None:
    pen.polygon(RED, [*arc(0.85 * pi, 2.15 * pi, 0.68, (0, -0.05)), *arc(0.25 * pi, 0.75 * pi, 0.25, (0, 0.65))])
    for seed in ((-0.35, -0.05), (0, 0), (0.35, -0.05), (-0.18, 0.3), (0.18, 0.3), (0, 0.6)):
        pen.disc(YELLOW, seed, 0.05)
    for tip in ((-0.45, -0.5), (0, -0.38), (0.45, -0.5), (0.05, -0.9)):
        pen.stroke(_LEAF, [(0, -0.68), tip], 0.17)


def _orange(pen: Pen) -> None:
    _ball(pen, (255, 150, 30), (0, 0.18), 0.7)
    _leafy_stem(pen)


def draw_apple(color: Color, pen: Pen) -> None:
    pen.oval(color, (0.25, 0.2), 0.52, 0.68)
    pen.oval(color, (-0.25, 0.2), 0.52, 0.68)
    _ball(pen, color, (-0.2, 0.1), 0.52)
    _leafy_stem(pen)


def _melon(pen: Pen) -> None:
    for color, radius in ((_LEAF, 0.95), (TEXT, 0.8), ((255, 100, 110), 0.73)):
        pen.polygon(color, arc(0, pi, radius, (0, -0.3)))
    for seed in arc(0.2 * pi, 0.8 * pi, 0.45, (0, -0.3), 3):
        pen.disc(BACKGROUND, seed, 0.06)


def _spaceship(pen: Pen) -> None:
    pen.polygon(ICE, [(0, -0.3), (0.8, 0.6), (0, 0.35), (-0.8, 0.6)])
    pen.polygon(RED, [(-0.16, 0.5), (0.16, 0.5), (0, 0.95)])
    pen.oval(YELLOW, (0, -0.15), 0.28, 0.75)
    pen.disc(BACKGROUND, (0, -0.3), 0.13)


def _bell(pen: Pen) -> None:
    pen.disc(TEXT, (0, 0.68), 0.2)
    pen.disc(YELLOW, (0, -0.75), 0.13)
    pen.polygon(YELLOW, [*arc(pi, 2 * pi, 0.5, (0, -0.2)), (0.58, 0.3), (0.8, 0.58), (-0.8, 0.58), (-0.58, 0.3)])


def _key(pen: Pen) -> None:
    pen.stroke(ICE, arc(0, 2 * pi, 0.3, (0, -0.52), 16), 0.2)
    for line in ([(0, -0.12), (0, 0.82), (0.35, 0.82)], [(0, 0.45), (0.28, 0.45)]):
        pen.stroke(TEXT, line, 0.17)


_PAINTERS: dict[str, Callable[[Pen], None]] = {
    "cherry": partial(draw_cherry, RED),
    "blue_cherry": _blue_cherry,
    "strawberry": _strawberry,
    "orange": _orange,
    "apple": partial(draw_apple, RED),
    "melon": _melon,
    "galaxian": _spaceship,
    "bell": _bell,
    "key": _key,
}

"""The pictures of a gate's doors and badges, and of keys and switches."""

from __future__ import annotations

from functools import lru_cache
from math import ceil, cos, pi, sin, sqrt

import pygame
from pygame import Rect, Surface

from pacman_nodes.features.gate import GateKind
from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.lettering import width_of, write
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, PELLET, TEXT, mix
from pacman_nodes.ui.art.pen import Pen, Point, arc
from pacman_nodes.ui.features.picture import Emblem, icon_pen

DOOR_FRAMES = 6
TIMER_FRAMES = 24
_HALF_PATH = 0.76  # from the middle of a path to its wall


@lru_cache(maxsize=400)
def door(size: int, color: Color, upright: bool, shut: int, solid: bool) -> Surface:
    """Return two leaves that slide out of their posts, until they meet when `shut` is DOOR_FRAMES. Unless `solid`,
    dots.
    """
    pen = icon_pen(size, 2.2)

    def at(across: float) -> Point:
        return (0, across) if upright else (across, 0)

    tip = _HALF_PATH * (1 - shut / DOOR_FRAMES)
    for side in (-1, 1):
        if shut and solid:
            pen.stroke((*color, 70), [at(side * _HALF_PATH), at(side * tip)], 0.42)
    for side in (-1, 1):
        if shut and solid:
            pen.stroke(color, [at(side * _HALF_PATH), at(side * tip)], 0.24)
        for across in (0.16, 0.48):
            if not solid and across > tip:
                pen.disc(color, at(side * across), 0.085)
        x, y = at(side * 0.86)
        pen.box(BACKGROUND, (x - 0.24, y - 0.24), (x + 0.24, y + 0.24), [0.1] * 4)
        pen.box(color, (x - 0.17, y - 0.17), (x + 0.17, y + 0.17), [0.06] * 4)
    return pen.picture()


@lru_cache(maxsize=128)
def stripes(size: int, color: Color, upright: bool, length: float) -> Surface:
    """Return a piece, at most a tile long, of the hatching that fills a shut path. Pieces join without a seam."""
    long, wide = max(1, round(length * size)), 2 * max(1, round(0.64 * size))
    pen = Pen((long, wide), size, paper=(*color, 22))
    for step in range(-4, 3):
        x = step / 2
        pen.polygon((*color, 74), [(x, 0), (x + 0.2, 0), (x + 1.7, 1.5), (x + 1.5, 1.5)])
    return pygame.transform.rotate(pen.picture(), -90) if upright else pen.picture()


@lru_cache(maxsize=64)
def key(size: int, emblems: tuple[Emblem, ...]) -> Surface:
    """Its head is its gate's shape. One that serves several gates is a bunch of keys."""
    if len(emblems) > 3:
        pen = icon_pen(size, 2)
        _key_shaft(pen, TEXT, (0.2, 0), 0.8)
        pen.disc(TEXT, (-0.2, 0), 0.72)
        pen.disc(BACKGROUND, (-0.2, 0), 0.65)
        _emblem_grid(pen, emblems, (-0.2, 0), 0.5)
        return pen.sprite()
    pen, scale = icon_pen(size, 2), (1, 0.8, 0.62)[len(emblems) - 1]
    pen.disc(BACKGROUND, (0, 0), 0.16)  # hides the pellet beneath
    for index, emblem in enumerate(emblems):
        head = -0.36 * scale, (index - (len(emblems) - 1) / 2) * 0.86 * scale
        _key_shaft(pen, emblem.color, head, scale)
        emblem.draw(pen, head, 0.43 * scale)
    return pen.sprite()


def _key_shaft(pen: Pen, color: Color, head: Point, scale: float) -> None:
    x, y = head
    for line in (((-0.15, 0), (1, 0), (1, 0.28)), ((0.72, 0), (0.72, 0.22))):
        pen.stroke(color, [(x + dx * scale * 0.95, y + dy * scale) for dx, dy in line], 0.16 * scale)


@lru_cache(maxsize=64)
def switch(size: int, emblems: tuple[Emblem, ...], pressed: bool) -> Surface:
    """Return a round button in a square plate."""
    pen = icon_pen(size, 1.6)
    rim = emblems[0].color if len(emblems) == 1 else TEXT
    pen.box(rim if pressed else mix(rim, BACKGROUND, 0.45), (-0.72, -0.72), (0.72, 0.72), [0.22] * 4)
    pen.box(PANEL, (-0.64, -0.64), (0.64, 0.64), [0.16] * 4)
    if len(emblems) > 1:
        _emblem_grid(pen, emblems, (0, 0), 0.6)
        return pen.picture()
    top = 0.04 if pressed else -0.07
    pen.disc(mix(rim, BACKGROUND, 0.55), (0, 0.07), 0.5)
    pen.disc(rim, (0, top), 0.5)
    emblems[0].draw(pen, (0, top), 0.31, BACKGROUND)
    return pen.picture()


def _emblem_grid(pen: Pen, emblems: tuple[Emblem, ...], centre: Point, half: float) -> None:
    cols = ceil(sqrt(len(emblems)))
    rows, pitch = ceil(len(emblems) / cols), 2 * half / cols
    for index, emblem in enumerate(emblems):
        row, col = divmod(index, cols)
        x, y = (col - (cols - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch
        emblem.draw(pen, (centre[0] + x, centre[1] + y), 0.43 * pitch)


@lru_cache(maxsize=400)
def badge(size: int, kind: GateKind, emblem: Emblem, timer: int | None) -> Surface:
    """Draw the sign of what works a gate. `timer` is what is left of one that runs, from TIMER_FRAMES down."""
    pen, color = icon_pen(size, 1.6), emblem.color
    if kind == "keys":
        for ink, grown in ((BACKGROUND, 0.1), (color, 0)):
            pen.stroke(ink, [(-0.3, -0.1), *arc(pi, 2 * pi, 0.3, (0, -0.33), 12), (0.3, -0.1)], 0.15 + 2 * grown)
            pen.box(ink, (-0.52 - grown, -0.24 - grown), (0.52 + grown, 0.62 + grown), [0.14 + grown] * 4)
        emblem.draw(pen, (0, 0.2), 0.3, BACKGROUND)
        return pen.picture()
    if (
        kind in ("switches", "effects") and timer is None
    ):  # without a ring, so that it is not taken for the button itself
        emblem.draw(pen, (0, 0), 0.66, BACKGROUND)
        emblem.draw(pen, (0, 0), 0.46)
        return pen.picture()
    pen.disc(BACKGROUND, (0, 0), 0.74)
    pen.disc(color if timer is None else mix(color, BACKGROUND, 0.7), (0, 0), 0.65)
    angle = 2 * pi * (timer or 0) / TIMER_FRAMES
    if timer:
        pen.polygon(color, [(0, 0), *arc(-pi / 2 - angle, -pi / 2, 0.65)])
    pen.disc(BACKGROUND, (0, 0), 0.55 if timer is None else 0.47)
    if kind == "switches":
        emblem.draw(pen, (0, 0), 0.33)
    elif kind == "cycle":
        pen.stroke(TEXT, [(0, -0.26), (0, 0), (-0.36 * sin(angle), -0.36 * cos(angle))], 0.11)
    elif kind == "pellets_left":
        pen.polygon(PELLET, [(-0.2, 0), *arc(0.7, 2 * pi - 0.7, 0.3, (-0.14, 0))])
        pen.disc(PELLET, (0.3, 0), 0.11)
    else:
        pen.stroke(color, [*arc(pi, 2.35 * pi, 0.19, (0, -0.15), 12), (0, 0.1)], 0.12)
        pen.disc(color, (0, 0.32), 0.08)
    return pen.picture()


@lru_cache(maxsize=8)
def no_entry(size: int, color: Color) -> Surface:
    """Return the badge of a gate that has shut for good."""
    pen = icon_pen(size, 1.6)
    pen.disc(BACKGROUND, (0, 0), 0.68)
    pen.disc(color, (0, 0), 0.58)
    pen.box(BACKGROUND, (-0.4, -0.12), (0.4, 0.12))
    return pen.picture()


@lru_cache(maxsize=64)
def count_tag(size: int, number: int) -> Surface:
    height = max(7, round(0.44 * size))
    box = Rect(0, 0, width_of(str(number), height) + 0.5 * height, 1.45 * height)
    picture = Surface(box.inflate(2, 2).size, pygame.SRCALPHA)
    pygame.draw.rect(picture, BACKGROUND, picture.get_rect(), border_radius=height // 2)
    pygame.draw.rect(picture, FAINT, picture.get_rect(), 1, border_radius=height // 2)
    write(picture, str(number), (picture.width / 2, picture.height / 2), height, TEXT, "centre")
    return picture

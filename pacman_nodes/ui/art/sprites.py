"""The pictures of Pac-Man and the ghosts, made once for each size that is shown."""

from __future__ import annotations

from functools import lru_cache
from math import atan2, cos, pi, sin
from typing import Literal

from pygame import Surface

from pacman_nodes.features.fields import LOOK_COLORS
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.ghosts import Badge, GhostSpec
from pacman_nodes.ui.art.looks import look_picture, worried_face
from pacman_nodes.ui.art.palette import (
    BACKGROUND,
    FAINT,
    FRIGHT,
    PELLET,
    TEXT,
    YELLOW,
    color_of,
    is_dark,
    mix,
    readable,
)
from pacman_nodes.ui.art.pen import Pen, Point, arc

CHOMP_FRAMES = 5
FEET_FRAMES = 4
DEATH_FRAMES = 24
SNORE_FRAMES = 12
Look = Literal["normal", "eyes", "asleep", "startled"]

_PUPIL = (24, 30, 96)
_LONE_PUPIL = (58, 84, 255)  # brighter, with no body around it
_MARKS: dict[Badge, list[list[Point]]] = {
    "triangle": [[(0, 0.2), (0.24, 0.56), (-0.24, 0.56), (0, 0.2)]],
    "ring": [arc(0, 2 * pi, 0.19, (0, 0.42), 12)],
    "bars": [[(-0.42, 0.3), (0.42, 0.3)], [(-0.42, 0.55), (0.42, 0.55)]],
    "cross": [[(-0.19, 0.23), (0.19, 0.6)], [(0.19, 0.23), (-0.19, 0.6)]],
}


@lru_cache(maxsize=64)
def pacman(size: int, facing: Direction, chomp: int, color: Color = YELLOW) -> Surface:
    """`chomp` runs from 0, shut, to CHOMP_FRAMES - 1, wide open."""
    pen = Pen.centred(size)
    _wedge(pen, color, atan2(facing.dy, facing.dx), 0.04 + 0.85 * chomp / (CHOMP_FRAMES - 1))
    return pen.picture()


@lru_cache(maxsize=DEATH_FRAMES)
def dying_pacman(size: int, frame: int) -> Surface:
    """He folds away, and then bursts into a ring of pellets."""
    pen = Pen.centred(size)
    folding = DEATH_FRAMES * 2 // 3
    if frame < folding:
        _wedge(pen, YELLOW, -pi / 2, 0.5 + (pi - 0.55) * frame / folding, hinge=0)
    else:
        spread = (frame - folding + 1) / (DEATH_FRAMES - folding)
        for point in arc(0, 2 * pi, 0.2 + 0.7 * spread, steps=8):
            pen.disc(mix(YELLOW, PELLET, spread), point, 0.17 - 0.12 * spread)
    return pen.picture()


@lru_cache(maxsize=800)  # enough for 16 ghosts, in the home and out
def ghost(
    size: int, spec: GhostSpec, facing: Direction, feet: int, look: Look, color_blind: bool, png: bytes | None = None
) -> Surface:
    pen = Pen.centred(size)
    color = color_of(spec, color_blind)
    if look != "eyes" and (png or spec.looks in LOOK_COLORS):
        color = mix(color, BACKGROUND, 0.3) if look == "asleep" else color
        return look_picture(size, png or spec.looks, color, feet, (facing.dx, facing.dy), look == "asleep")
    ink = TEXT if is_dark(color) else BACKGROUND
    if look != "eyes":
        outline = _outline(feet)
        pen.polygon(mix(color, BACKGROUND, 0.3) if look == "asleep" else color, outline)
        if is_dark(color):
            pen.stroke(readable(color), [(0.94 * x, 0.94 * y) for x, y in (*outline, outline[0])], 0.14)
        pen.stroke(mix(color, TEXT, 0.45), arc(1.22 * pi, 1.42 * pi, 0.76, (0, -0.04), 6), 0.08)
        if color_blind:
            for stroke in _MARKS[spec.mark]:
                pen.stroke(ink, stroke, 0.13)
    for side in (-0.36, 0.36):
        if look == "asleep":
            pen.stroke(ink, arc(0.1 * pi, 0.9 * pi, 0.22, (side, -0.24), 8), 0.13)
        elif look == "startled":
            pen.oval(TEXT, (side, -0.26), 0.33, 0.4)
            pen.disc(_PUPIL, (side, -0.26), 0.1)
        else:
            x, y = side + facing.dx * 0.11, -0.22 + facing.dy * 0.11
            pen.oval(TEXT, (x, y), 0.26, 0.31)
            pen.disc(_LONE_PUPIL if look == "eyes" else _PUPIL, (x + facing.dx * 0.11, y + facing.dy * 0.15), 0.15)
    return pen.sprite()


@lru_cache(maxsize=8)
def face_in_the_dark(size: int, frightened: bool) -> Surface:
    """Return all that shows of a ghost who is frightened, or else asleep."""
    pen = Pen.centred(size)
    if frightened:
        pen.polygon((*FRIGHT, 130), _outline(0))
        worried_face(pen, mix(FRIGHT, TEXT, 0.8))
    else:
        for side in (-0.36, 0.36):
            pen.stroke(FAINT, arc(0.1 * pi, 0.9 * pi, 0.22, (side, -0.24), 8), 0.13)
    return pen.sprite()


@lru_cache(maxsize=SNORE_FRAMES)
def snore(size: int, frame: int) -> Surface:
    """Return two Zs that drift up from a sleeper, in a picture twice his size."""
    pen = Pen.centred(2 * size)
    for age in (frame / SNORE_FRAMES / 2, frame / SNORE_FRAMES / 2 + 0.5):
        x, y, half = 0.36 + 0.44 * age, -0.36 - 0.44 * age, 0.05 + 0.1 * age
        corners = [(x - half, y - half), (x + half, y - half), (x - half, y + half), (x + half, y + half)]
        pen.stroke((*TEXT, round(255 * min(1, 4 * (1 - age)))), corners, 0.06)
    return pen.sprite()


@lru_cache(maxsize=4)
def exclamation(size: int) -> Surface:
    """Draw the sign over a ghost who is waking, in a picture twice his size."""
    pen = Pen.centred(2 * size)
    for ink, width in ((BACKGROUND, 0.26), (YELLOW, 0.15)):
        pen.stroke(ink, [(0.66, -0.85), (0.62, -0.52)], width)
        pen.disc(ink, (0.59, -0.29), width / 2 + 0.01)
    return pen.sprite()


@lru_cache(maxsize=32)
def frightened_ghost(size: int, feet: int, flashing: bool) -> Surface:
    """Draw him dark with a light rim, so that one or the other stands out from walls of any colour."""
    pen = Pen.centred(size)
    outline = [(0.94 * x, 0.94 * y) for x, y in _outline(feet)]
    pen.polygon(TEXT if flashing else FRIGHT, outline)
    pen.stroke(TEXT, [*outline, outline[0]], 0.14)
    worried_face(pen, FRIGHT if flashing else TEXT)
    return pen.picture()


@lru_cache(maxsize=16)
def halo(size: int, color: Color) -> Surface:
    """Return the ring that shows a shield, or a change of speed."""
    pen = Pen.centred(size)
    pen.stroke(color, arc(0, 2 * pi, 0.93), 0.08)
    return pen.sprite()


def _wedge(pen: Pen, color: Color, angle: float, gape: float, hinge: float = 0.22) -> None:
    pen.polygon(color, [(-hinge * cos(angle), -hinge * sin(angle)), *arc(angle + gape, angle + 2 * pi - gape, 0.96)])


def _outline(feet: int) -> list[Point]:
    edge = 0.92
    sway = 2 * pi * feet / FEET_FRAMES
    hem = [(edge - edge * step / 24, 0.82 + 0.14 * cos(step * pi / 8 + sway)) for step in range(49)]
    return [*arc(pi, 2 * pi, edge, (0, -0.04)), *hem]

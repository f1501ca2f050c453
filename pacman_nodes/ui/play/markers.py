"""What scenes add to a game: the mark on a steered ghost, a rival, and the count after a pause."""

from __future__ import annotations

from functools import lru_cache
from math import pi

from pygame import Surface

from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.dirty_surface import DirtySurface
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, YELLOW
from pacman_nodes.ui.art.pen import Pen, arc
from pacman_nodes.ui.art.surfaces import stamp
from pacman_nodes.ui.play.actor_sprites import chomp_at

_RIVAL_OPACITY = 105


def draw_ghost_marker(canvas: DirtySurface, position: Position, size: int, way: Direction | None) -> None:
    canvas.stamp(_marker(size, way), position)


def draw_rival(canvas: DirtySurface, position: Position, facing: Direction, size: int) -> None:
    canvas.stamp(_rival(size, facing, chomp_at(position)), position)


def draw_countdown(area: Surface, number: int, unit: float, pacman: tuple[float, float]) -> None:
    """In the middle, unless Pac-Man is there: the count is the time in which to find him."""
    x, y = area.get_rect().center
    if abs(pacman[0] - x) < 6 * unit and abs(pacman[1] - y) < 6 * unit:
        y = round(pacman[1] + 7 * unit * (1 if pacman[1] < y else -1))
    stamp(area, _dial(max(8, round(4.6 * unit)), number), (x, y))
    write(area, str(number), (x, y), 2 * unit, YELLOW, "centre")
    stamp(area, sprites.halo(max(8, round((2 + 0.7 * number) * unit)), YELLOW), pacman)


@lru_cache(maxsize=16)
def _marker(size: int, way: Direction | None) -> Surface:
    """A ring with an arrowhead on it. It is white on dark, so it needs no colour to be told apart."""
    pen = Pen.centred(size * 5 // 2)
    for ink, width in ((BACKGROUND, 0.13), (TEXT, 0.065)):
        pen.stroke(ink, arc(0, 2 * pi, 0.55), width)
        if way:
            corners = ((0.66, -0.19), (0.9, 0), (0.66, 0.19), (0.66, -0.19))
            head = [(way.dx * along + way.dy * aside, way.dy * along + way.dx * aside) for along, aside in corners]
            pen.polygon(ink, head)
            pen.stroke(ink, head, width)
    return pen.picture()


@lru_cache(maxsize=24)
def _rival(size: int, facing: Direction, chomp: int) -> Surface:
    picture = sprites.pacman(size, facing, chomp, TEXT).copy()
    picture.set_alpha(_RIVAL_OPACITY)
    return picture


@lru_cache(maxsize=3)
def _dial(size: int, number: int) -> Surface:
    pen = Pen.centred(size)
    pen.disc((*BACKGROUND, 225), (0, 0), 0.98)
    for third in range(min(3, number)):
        start = -pi / 2 + third * 2 * pi / 3
        pen.stroke(YELLOW, arc(start + 0.12, start + 2 * pi / 3 - 0.12, 0.86), 0.08)
    return pen.picture()

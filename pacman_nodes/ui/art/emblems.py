"""The colour and the shape by which a gate is matched with its keys and switches."""

from __future__ import annotations

from math import cos, pi, sin
from typing import NamedTuple

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.pen import Ink, Pen, Point, arc

# Neighbours differ most, since most levels use only the first few. None is Pac-Man's yellow.
_COLORS = (
    (255, 176, 48),
    (72, 226, 255),
    (255, 104, 196),
    (140, 236, 84),
    (186, 146, 255),
    (255, 100, 84),
    (236, 239, 255),
    (52, 208, 168),
    (104, 156, 255),
    (240, 240, 150),
    (208, 152, 112),
    (255, 192, 214),
)
# Okabe and Ito's set, lightened for a dark ground. When it comes round again, the shapes tell gates apart.
_COLOR_BLIND_COLORS = (
    (230, 159, 0),
    (86, 180, 233),
    (245, 245, 245),
    (0, 178, 130),
    (214, 131, 177),
    (240, 228, 66),
    (226, 100, 10),
)


def _star(points: int, inner: float, outer: float) -> list[Point]:
    corners = [(pi * step / points, inner if step % 2 else outer) for step in range(2 * points)]
    return [(radius * sin(angle), -radius * cos(angle)) for angle, radius in corners]


def _quarter_turns(points: list[Point]) -> list[Point]:
    return [(x * cosine - y * sine, x * sine + y * cosine) for cosine, sine in _QUARTERS for x, y in points]


_QUARTERS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SHAPES: dict[str, list[Point]] = {
    "triangle": [(0, -1.05), (1.05, 0.8), (-1.05, 0.8)],
    "square": _quarter_turns([(0.8, 0.8)]),
    "heart": [*arc(0.8 * pi, 2 * pi, 0.52, (-0.5, -0.35)), *arc(pi, 2.2 * pi, 0.52, (0.5, -0.35)), (0, 1.05)],
    "plus": _quarter_turns([(0.34, -0.34), (1, -0.34), (1, 0.34)]),
    "star": _star(5, 0.5, 1.2),
    "diamond": [(0, -1.15), (0.85, 0), (0, 1.15), (-0.85, 0)],
    "moon": [*arc(0.3 * pi, 1.7 * pi), *arc(1.5 * pi, 0.5 * pi, 0.72, (0.5, 0))],
    "circle": arc(0, 2 * pi, 0.9),
    "bolt": [(0.5, -1.2), (0.22, -0.25), (0.85, -0.25), (-0.5, 1.2), (-0.22, 0.25), (-0.85, 0.25)],
    "hourglass": [(-0.9, -0.95), (0.9, -0.95), (0.18, 0), (0.9, 0.95), (-0.9, 0.95), (-0.18, 0)],
    "crown": [(-1, -0.85), (-0.48, 0), (0, -0.95), (0.48, 0), (1, -0.85), (0.9, 0.8), (-0.9, 0.8)],
    "drop": [(0, -1.2), *arc(-0.17 * pi, 1.17 * pi, 0.72, (0, 0.32))],
}
_SHAPE_NAMES = tuple(_SHAPES)


class Emblem(NamedTuple):
    shape: str
    color: Color

    def draw(self, pen: Pen, centre: Point, radius: float, ink: Ink | None = None) -> None:
        points = [
            (centre[0] + x * radius, centre[1] + y * radius) for x, y in _SHAPES.get(self.shape, _SHAPES["circle"])
        ]
        pen.polygon(ink or self.color, points)


def emblem(number: int, color_blind: bool) -> Emblem:
    colors = _COLOR_BLIND_COLORS if color_blind else _COLORS
    return Emblem(_SHAPE_NAMES[number % len(_SHAPE_NAMES)], colors[number % len(colors)])

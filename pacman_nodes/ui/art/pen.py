"""Smooth shapes: drawn several times too large, then scaled down."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import cos, hypot, sin

import pygame
from pygame import Surface

Point = tuple[float, float]
Ink = tuple[int, ...]
CLEAR = (0, 0, 0, 0)


class Pen:
    """Draws on a picture of `size` pixels, in units of `unit` pixels counted from the pixel `origin`."""

    def __init__(self, size: tuple[int, int], unit: float, origin: Point = (0, 0), paper: Ink = CLEAR) -> None:
        self.size = size
        # Powers of two: at other ratios, scaling down darkens flat colours.
        self.zoom = 8 if max(size) < 22 else 4 if max(size) < 100 else 2
        self.unit = unit * self.zoom
        self.origin = origin[0] * self.zoom, origin[1] * self.zoom
        self.sheet = Surface((size[0] * self.zoom, size[1] * self.zoom), pygame.SRCALPHA)
        self.sheet.fill(paper)

    @classmethod
    def centred(cls, size: int) -> Pen:
        """Return a square picture that runs from -1 to 1 both ways."""
        return cls((size, size), size / 2, (size / 2, size / 2))

    def disc(self, ink: Ink, centre: Point, radius: float) -> None:
        pygame.draw.circle(self.sheet, ink, self._at(centre), max(1, round(radius * self.unit)))

    def oval(self, ink: Ink, centre: Point, across: float, down: float) -> None:
        self.polygon(ink, [(centre[0] + across * x, centre[1] + down * y) for x, y in arc(0, 6.2832)])

    def polygon(self, ink: Ink, points: Sequence[Point]) -> None:
        pygame.draw.polygon(self.sheet, ink, [self._at(point) for point in points])

    def box(self, ink: Ink, corner: Point, opposite: Point, radii: Sequence[float] = (0, 0, 0, 0)) -> None:
        """`radii` round the top left, top right, bottom left and bottom right corners."""
        (left, top), (right, bottom) = self._at(corner), self._at(opposite)
        rounding = [round(radius * self.unit) for radius in radii]
        pygame.draw.rect(self.sheet, ink, (left, top, right - left, bottom - top), 0, 0, *rounding)

    def stroke(self, ink: Ink, points: Sequence[Point], width: float) -> None:
        """Draw a line with round ends and joints."""
        # Worked out in pixels from rounded centres, so that the sides meet the joints without a bump.
        centres = [self._at(point) for point in points]
        radius = max(1, round(width / 2 * self.unit))
        for (x, y), (end_x, end_y) in pairwise(centres):
            if length := hypot(end_x - x, end_y - y):
                dx, dy = (end_y - y) / length * (radius - 0.5), (x - end_x) / length * (radius - 0.5)
                corners = [(x + dx, y + dy), (end_x + dx, end_y + dy), (end_x - dx, end_y - dy), (x - dx, y - dy)]
                pygame.draw.polygon(self.sheet, ink, corners)
        for centre in centres:
            pygame.draw.circle(self.sheet, ink, centre, radius)

    def picture(self) -> Surface:
        return pygame.transform.smoothscale(self.sheet, self.size)

    def sprite(self) -> Surface:
        """Return the picture, run-length encoded: drawing it skips its clear parts, but reading or changing
        it is slow.
        """
        picture = self.picture()
        picture.set_alpha(255, pygame.RLEACCEL)
        return picture

    def _at(self, point: Point) -> tuple[int, int]:
        return round(self.origin[0] + point[0] * self.unit), round(self.origin[1] + point[1] * self.unit)


def arc(start: float, end: float, radius: float = 1, centre: Point = (0, 0), steps: int = 40) -> list[Point]:
    angles = (start + (end - start) * step / steps for step in range(steps + 1))
    return [(centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)) for angle in angles]

"""The band that tells what a level's goal is, and how far along it is."""

from __future__ import annotations

from math import ceil

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.ui.art.lettering import fitted, write
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, PANEL, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.features.picture import Gauge

GOAL_BAND = 2  # units high
_WIDTH, _WIDEST_GAUGE, _GAP = 26.6, 6.6, 0.3


def has_goal_band(board: BoardDescription) -> bool:
    return bool(board.goal or board.keys)


class GoalBand:
    """Its picture is redrawn only when a gauge changes."""

    def __init__(self, behind: Surface, top: int, unit: float) -> None:
        self.top = top
        self.unit = unit
        self.behind = behind
        self.picture = behind.copy()
        self.gauges: list[Gauge] | None = None

    def draw(self, surface: Surface, gauges: list[Gauge], untouched: bool) -> None:
        if gauges != self.gauges:
            self.gauges, untouched = gauges, False
            self.picture.blit(self.behind, (0, 0))
            room = max(_WIDTH * self.unit, self.picture.width - self.unit)
            pitch = min(_WIDEST_GAUGE * self.unit, room / max(1, len(gauges)))
            for index, gauge in enumerate(gauges):
                left = self.picture.width / 2 + (index - len(gauges) / 2) * pitch + _GAP * self.unit / 2
                self._draw_gauge(gauge, Rect(left, 0, pitch - _GAP * self.unit, 1.85 * self.unit))
        if not untouched:
            surface.blit(self.picture, (0, self.top))

    def _draw_gauge(self, gauge: Gauge, box: Rect) -> None:
        picture, unit = self.picture, self.unit
        paper = mix(BAD, BACKGROUND, 0.6) if gauge.alarm else PANEL
        pygame.draw.rect(picture, paper, box, border_radius=round(0.3 * unit))
        write(picture, gauge.label, (box.centerx, 0.4 * unit), 0.38 * unit, TEXT if gauge.alarm else FAINT, "centre")
        size = min(0.6 * unit, 1.15 * box.width / len(gauge.value))
        color = TEXT if gauge.alarm or gauge.color == YELLOW else gauge.color
        write(picture, fitted(gauge.value, size, box.width), (box.centerx, 1.07 * unit), size, color, "centre")
        bar = Rect(box.left + 0.3 * unit, 1.55 * unit, box.width - 0.6 * unit, max(2, 0.14 * unit))
        picture.fill(RAISED, bar)
        picture.fill(gauge.color, Rect(bar.topleft, (ceil(bar.width * gauge.filled), bar.height)))

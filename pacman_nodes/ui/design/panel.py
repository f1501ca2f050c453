"""A side panel of the design window, laid out from the top down as it is drawn."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.lettering import fitted, wrapped, write
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, RAISED, TEXT, YELLOW

Press = Callable[[], object]
_TEXT = 0.47
_LINE = 0.88
_ROW = 1.3


class Panel:
    """`buttons` collects what a click on each part of it does."""

    def __init__(self, surface: Surface, area: Rect, unit: float, pointer: tuple[int, int] | None) -> None:
        self.surface, self.area, self.unit, self.pointer = surface, area, unit, pointer
        self.left, self.width = area.left + 0.6 * unit, area.width - 1.2 * unit
        self.y = area.top + 0.3 * unit
        self.buttons: list[tuple[Rect, Press]] = []
        surface.fill(PANEL, area)

    @property
    def lines_left(self) -> int:
        return int((self.area.bottom - self.y) / (_LINE * self.unit)) - 1

    def heading(self, text: str, color: Color = FAINT, size: float = 0.42) -> None:
        self.y += 0.95 * self.unit
        shown = fitted(text, size * self.unit, self.width)
        write(self.surface, shown, (self.left, self.y), size * self.unit, color)
        self.y += (0.2 + size) * self.unit

    def text(self, text: str, color: Color = TEXT, press: Press | None = None, least: int = 0) -> None:
        """`least` lines are taken in any case, so that what follows does not jump as the text changes."""
        top, size = self.y, _TEXT * self.unit
        lines = wrapped(text, size, self.width)[: max(0, self.lines_left)]
        for index, line in enumerate(lines):
            write(self.surface, line, (self.left, top + (index + 0.5) * _LINE * self.unit), size, color)
        self.y += (max(least, len(lines)) * _LINE + 0.25) * self.unit
        if press:
            self.buttons.append((Rect(self.area.left, top, self.area.width, self.y - top), press))

    def button(self, label: str, key: str, press: Press, on: bool = False, enabled: bool = True) -> None:
        rect = Rect(self.left - 0.3 * self.unit, self.y, self.width + 0.6 * self.unit, (_ROW - 0.1) * self.unit)
        self._plate(rect, press, on)
        color = BACKGROUND if on else TEXT if enabled else FAINT
        write(self.surface, label, (self.left, rect.centery), 0.5 * self.unit, color)
        write(
            self.surface,
            key,
            (self.left + self.width, rect.centery),
            0.42 * self.unit,
            BACKGROUND if on else FAINT,
            "right",
        )
        self.y += _ROW * self.unit

    def tabs(self, tabs: Sequence[tuple[Surface, Press, bool]]) -> None:
        for index, (picture, press, on) in enumerate(tabs):
            rect = Rect(self.left + index * self.width / 5, self.y, self.width / 5 - 2, 2 * self.unit)
            self._plate(rect, press, False)
            if on:
                pygame.draw.rect(self.surface, YELLOW, rect, max(1, round(self.unit / 10)), round(self.unit / 4))
            self.surface.blit(picture, picture.get_rect(center=rect.center))
        self.y += 2.2 * self.unit

    def _plate(self, rect: Rect, press: Press, on: bool) -> None:
        if on or (self.pointer and rect.collidepoint(self.pointer)):
            pygame.draw.rect(self.surface, YELLOW if on else RAISED, rect, border_radius=round(self.unit / 4))
        self.buttons.append((rect, press))

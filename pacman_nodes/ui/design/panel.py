"""A side panel of the design window, laid out from the top down as it is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.lettering import fitted, width_of, wrapped, write
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, RAISED, TEXT, YELLOW
from pacman_nodes.ui.widgets.focus import Clickable, Press

_TEXT = 0.47
_LINE = 0.88
ROW = 1.3
_MOST_TABS_IN_A_ROW = 9


class Chip(NamedTuple):
    """A small button, of which several share a row."""

    label: str
    picture: Surface | None = None
    press: Press = lambda: None
    framed: bool = False


class Panel:
    """`buttons` collects what a click on each part of it does."""

    def __init__(self, surface: Surface, area: Rect, unit: float, pointer: tuple[int, int] | None) -> None:
        self.surface, self.area, self.unit, self.pointer = surface, area, unit, pointer
        self.left, self.width = area.left + 0.6 * unit, area.width - 1.2 * unit
        self.y = area.top + 0.3 * unit
        self.buttons: list[Clickable] = []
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

    def button(self, label: str, key: str, press: Press, on: bool, enabled: bool, is_tool: bool) -> None:
        """The tool in hand is filled in, and a switch that is on is only framed."""
        rect = Rect(self.left - 0.3 * self.unit, self.y, self.width + 0.6 * self.unit, (ROW - 0.1) * self.unit)
        filled = on and is_tool
        self._plate(rect, press, filled)
        if on:
            self._frame(rect, YELLOW)
        color = BACKGROUND if filled else YELLOW if on else TEXT if enabled else FAINT
        write(self.surface, label, (self.left, rect.centery), 0.5 * self.unit, color)
        key_color = BACKGROUND if filled else FAINT
        write(self.surface, key, (self.left + self.width, rect.centery), 0.42 * self.unit, key_color, "right")
        self.y += ROW * self.unit

    def tab_size(self, number: int) -> float:
        """Return the side of each of that many tabs."""
        return min(2 * self.unit, self.width / min(number, _MOST_TABS_IN_A_ROW))

    def tabs(self, tabs: Sequence[tuple[Surface, Press, bool]]) -> int | None:
        """Return the index of the one under the pointer."""
        side, pointed = self.tab_size(len(tabs)), None
        for index, (picture, press, on) in enumerate(tabs):
            row, col = divmod(index, _MOST_TABS_IN_A_ROW)
            rect = Rect(self.left + col * side, self.y + row * side, side, side)
            self._plate(rect, press, False)
            if on:
                self._frame(rect, YELLOW)
            self.surface.blit(picture, picture.get_rect(center=rect.center))
            pointed = index if self._is_pointed_at(rect) else pointed
        self.y += ceil(len(tabs) / _MOST_TABS_IN_A_ROW) * side + 0.2 * self.unit
        return pointed

    def button_row(self, buttons: Sequence[tuple[str, Press, bool]]) -> None:
        """Draw short labels, side by side, each with the same room around it."""
        widths = [width_of(label, 0.42 * self.unit) for label, _, _ in buttons]
        padding = (self.width + 0.6 * self.unit - sum(widths)) / len(buttons)
        left = self.left - 0.3 * self.unit
        for width, (label, press, on) in zip(widths, buttons, strict=True):
            rect = Rect(left, self.y, width + padding - 3, (ROW - 0.1) * self.unit)
            left += width + padding
            self._plate(rect, press, False)
            self._frame(rect, YELLOW if on else RAISED)
            write(self.surface, label, rect.center, 0.42 * self.unit, YELLOW if on else TEXT, "centre")
        self.y += (ROW + 0.1) * self.unit

    def chips(self, chips: Sequence[Chip]) -> Chip | None:
        """They fill rows as words do. It returns the one under the pointer."""
        unit, x, pointed = self.unit, 0.0, None
        for chip in chips:
            indent = (1.15 if chip.picture else 0.3) * unit
            label = _fitted_name(chip.label, 0.42 * unit, self.width / 2 - indent - 0.45 * unit)
            width = indent + width_of(label, 0.42 * unit) + 0.3 * unit
            if x + width > self.width:
                x, self.y = 0, self.y + 1.2 * unit
            rect = Rect(self.left + x, self.y, width, 1.1 * unit)
            self._plate(rect, chip.press, False)
            if chip.framed:
                self._frame(rect, FAINT)
            if chip.picture:
                self.surface.blit(chip.picture, chip.picture.get_rect(center=(rect.left + 0.6 * unit, rect.centery)))
            write(self.surface, label, (rect.left + indent, rect.centery), 0.42 * unit)
            pointed = chip if self._is_pointed_at(rect) else pointed
            x += width + 0.1 * unit
        self.y += 1.3 * unit if chips else 0
        return pointed

    def _is_pointed_at(self, rect: Rect) -> bool:
        return bool(self.pointer and rect.collidepoint(self.pointer))

    def _frame(self, rect: Rect, color: Color) -> None:
        pygame.draw.rect(self.surface, color, rect, max(1, round(self.unit / 14)), round(self.unit / 4))

    def _plate(self, rect: Rect, press: Press, on: bool) -> None:
        if on or self._is_pointed_at(rect):
            pygame.draw.rect(self.surface, YELLOW if on else RAISED, rect, border_radius=round(self.unit / 4))
        self.buttons.append((rect, press))


def _fitted_name(name: str, size: float, width: float) -> str:
    """It is cut short in the middle, since names such as key_gate_2 and key_gate_3 differ at the end."""
    if width_of(name, size) <= width:
        return name
    return fitted(name, size, width - width_of(name[-2:], size)) + name[-2:]

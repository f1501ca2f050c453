"""The title's menu: a few large buttons, a dial, and a bar of small buttons side by side."""

from __future__ import annotations

from collections.abc import Sequence

import pygame
from pygame import Rect

from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.lettering import width_of
from pacman_nodes.ui.art.palette import BACKGROUND, PANEL, RAISED, TEXT, YELLOW
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.scene import Page
from pacman_nodes.ui.widgets.menu import Dial, Item, Menu

_BAR_WIDTH, _BAR_TEXT, _BAR_GAP = 27, 0.55, 0.35


class TitleMenu(Menu):
    def __init__(self, app: App, items: Sequence[Item], large: int, top: float) -> None:
        """`items` are so many `large` buttons, then the dial, then the bar."""
        super().__init__(app, items, top, width=16, pitch=2.5)
        self.dial = large
        self.bar = range(large + 1, len(items))
        self.row_lengths = [*[1] * (large + 1), len(self.bar)]

    def draw(self, page: Page) -> None:
        self.cells, self.clickables = {index: self._draw_large(page, index) for index in range(self.dial)}, []
        y = self.top + self.dial * self.pitch + 0.5
        self._draw_dial_row(page, y)
        widths = [width_of(self.items[index].label, _BAR_TEXT * page.unit) / page.unit for index in self.bar]
        padding = (_BAR_WIDTH - sum(widths)) / len(widths)
        left = -_BAR_WIDTH / 2
        for index, width in zip(self.bar, widths, strict=True):
            x, chosen = left + (width + padding) / 2, index == self.selected
            row = self.cells[index] = page.rect(x, y + 2.9, width + padding - _BAR_GAP, 1.8)
            pygame.draw.rect(page.surface, YELLOW if chosen else PANEL, row, border_radius=row.height // 2)
            page.write(self.items[index].label, x, y + 2.9, _BAR_TEXT, BACKGROUND if chosen else TEXT)
            left += width + padding

    def _draw_large(self, page: Page, index: int) -> Rect:
        y, chosen = self.top + index * self.pitch, index == self.selected
        row = page.rect(0, y, self.width, self.pitch * 0.92)
        if chosen:
            pygame.draw.rect(page.surface, RAISED, row, border_radius=row.height // 2)
            page.stamp(sprites.pacman(round(1.5 * page.unit), RIGHT, 3), 1.3 - self.width / 2, y)
            page.stamp(pellet_picture(round(0.9 * page.unit), True), self.width / 2 - 1.3, y)
        page.write(self.items[index].label, 0, y, 1.05, YELLOW if chosen else TEXT)
        return row

    def _draw_dial_row(self, page: Page, y: float) -> None:
        dial, chosen = self.items[self.dial], self.selected == self.dial
        assert isinstance(dial, Dial)
        row = self.cells[self.dial] = page.rect(0, y, self.width, 1.8)
        pygame.draw.rect(page.surface, RAISED if chosen else PANEL, row, border_radius=row.height // 2)
        page.write(dial.label, 1.2 - self.width / 2, y, 0.62, YELLOW if chosen else TEXT, "left")
        self._draw_dial(page, self.dial, dial, y, 0.62)

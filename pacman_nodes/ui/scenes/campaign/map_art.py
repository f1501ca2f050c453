"""Where things lie on a campaign's map, and the worlds and the road that lie under its levels."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import dist

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.worlds import LEVELS_A_WORLD
from pacman_nodes.ui.art.palette import BACKGROUND, PELLET, mix
from pacman_nodes.ui.art.themes import CLASSIC, Theme, draw_backdrop
from pacman_nodes.ui.scene import Page

COLUMNS = LEVELS_A_WORLD
MOST_ROWS = 4
TOP, BOTTOM = 3.2, 33.2
_ROAD_WIDTH = 1.05
_PELLET_GAP = 0.8


def cell_of(index: int) -> tuple[int, int]:
    """The column and the row of a level. The road winds, so every other row runs from right to left."""
    row, place = divmod(index, COLUMNS)
    return (COLUMNS - 1 - place if row % 2 else place), row


class MapLayout:
    """In units of the page. It spreads over as much of a wide window as looks well."""

    def __init__(self, page: Page, levels: int, first_row: int) -> None:
        self.first_row = first_row
        self.rows = min(MOST_ROWS, -(-levels // COLUMNS))
        self.columns = min(COLUMNS, levels)
        self.edge = min(page.surface.width / page.unit / 2, 30) - 0.9  # how far text goes to either side
        self.row_height = min(11, (BOTTOM - TOP) / self.rows)
        self.top = (TOP + BOTTOM - self.rows * self.row_height) / 2
        self.pitch = min(11.5, 2 * self.edge / self.columns)
        width = min(self.pitch - 1.5, 9, 1.4 * (self.row_height - 2.2))
        self.card = width, min(self.row_height - 2.2, width + 1)
        self.picture = self.card[0] - 0.5, self.card[1] - 1.1
        self.shown = range(first_row * COLUMNS, min(levels, (first_row + self.rows) * COLUMNS))

    def centre(self, index: int) -> tuple[float, float]:
        col, row = cell_of(index)
        y = self.top + (row - self.first_row + 0.5) * self.row_height + 0.3
        return (col - (self.columns - 1) / 2) * self.pitch, y


def draw_land(page: Page, layout: MapLayout, themes: Sequence[Theme], reached: int) -> None:
    """Pellets lie on the road beyond the level `reached`; the rest are eaten."""
    surface = page.surface
    surface.fill(BACKGROUND)
    land = Rect(0, page.at(0, TOP)[1], surface.width, page.at(0, BOTTOM)[1] - page.at(0, TOP)[1])
    if themes[0] is CLASSIC:
        draw_backdrop(surface.subsurface(land), CLASSIC)
    else:
        for row in range(layout.rows):
            _draw_world(page, layout, row, themes[(layout.first_row + row) * COLUMNS])
    surface.set_clip(land)
    stretches = list(pairwise(range(max(0, layout.shown.start - 1), min(len(themes), layout.shown.stop + 1))))
    for start, end in stretches:
        _draw_road(page, layout.centre(start), layout.centre(end), themes[end], has_pellets=end > reached)
    surface.set_clip(None)


def _draw_world(page: Page, layout: MapLayout, row: int, theme: Theme) -> None:
    y = layout.top + row * layout.row_height
    top, bottom = page.at(0, y)[1], page.at(0, y + layout.row_height)[1]
    # A backdrop is composed for a whole window. Its lower part, where the scenery stands, fills the band.
    whole = Surface((page.surface.width, (bottom - top) * 3 // 2), 0, page.surface)
    draw_backdrop(whole, theme)
    band = Rect(0, top, whole.width, bottom - top)
    page.surface.blit(whole, band, Rect(0, whole.height - band.height, *band.size))
    page.surface.fill(mix((0, 0, 0), theme.accent, 0.07), band, pygame.BLEND_RGB_ADD)
    page.surface.fill(mix(BACKGROUND, theme.accent, 0.45), (0, top, band.width, max(1, round(page.unit / 16))))
    page.write(theme.name.upper(), 0, y + 0.75, 0.6, theme.accent)


def _draw_road(
    page: Page, start: tuple[float, float], end: tuple[float, float], theme: Theme, has_pellets: bool
) -> None:
    (x, y), (end_x, end_y) = start, end
    road = page.rect((x + end_x) / 2, (y + end_y) / 2, abs(end_x - x) + _ROAD_WIDTH, abs(end_y - y) + _ROAD_WIDTH)
    pygame.draw.rect(page.surface, BACKGROUND, road)
    wall = mix(BACKGROUND, theme.accent, 0.4 if has_pellets else 0.9)
    pygame.draw.rect(page.surface, wall, road, max(1, round(page.unit / 10)))
    if has_pellets:
        steps = 2 * round(dist(start, end) / _PELLET_GAP / 2) + 1
        for step in range(steps):
            spot = page.at(x + (end_x - x) * step / steps, y + (end_y - y) * step / steps)
            pygame.draw.aacircle(page.surface, PELLET, spot, page.unit * 0.13)

"""The map of a campaign: its levels along a road, with their pictures, medals and best times."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import dist

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.files.problems import count
from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, UP, Direction
from pacman_nodes.rules.rulebook import difficulties
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, PANEL, PELLET, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.art.themes import CLASSIC, Theme, draw_backdrop
from pacman_nodes.ui.campaign.campaign import Campaign, CampaignLevel, ask_about_code
from pacman_nodes.ui.campaign.level_card import LevelCardScene
from pacman_nodes.ui.campaign.medals import draw_medals, padlock, time_text
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.thumbnails import ThumbnailCache, Thumbnailer
from pacman_nodes.ui.widgets.focus import FocusGrid
from pacman_nodes.ui.widgets.menu import next_of

MOST_ROWS = 4
TOP, BOTTOM = 3.2, 33.2
_ROAD_WIDTH = 1.05
_PELLET_GAP = 0.8
_FRAMES_A_SECOND = 8
_HEADER = 1.65
_DIAL = -1  # The difficulty's dial lies above the first row of levels.


class MapLayout:
    """In units of the page. It spreads over as much of a wide window as looks well."""

    def __init__(self, page: Page, campaign: Campaign, first_row: int) -> None:
        self.campaign, self.first_row = campaign, first_row
        self.rows = min(MOST_ROWS, len(campaign.rows))
        self.columns = max(map(len, campaign.rows))
        self.edge = min(page.surface.width / page.unit / 2, 30) - 0.9  # how far text goes to either side
        self.row_height = min(11, (BOTTOM - TOP) / self.rows)
        self.top = (TOP + BOTTOM - self.rows * self.row_height) / 2
        self.pitch = min(11.5, 2 * self.edge / self.columns)
        width = min(self.pitch - 1.5, 9, 1.4 * (self.row_height - 2.2))
        self.card = width, min(self.row_height - 2.2, width + 1)
        self.picture = self.card[0] - 0.5, self.card[1] - 1.1
        self.shown = [index for row in campaign.rows[first_row : first_row + self.rows] for index in row]

    def centre(self, index: int) -> tuple[float, float]:
        col, row = self.campaign.cell_of(index)
        y = self.top + (row - self.first_row + 0.5) * self.row_height + 0.3
        return (col - (self.columns - 1) / 2) * self.pitch, y


def draw_land(page: Page, layout: MapLayout, reached: int) -> None:
    """Pellets lie on the road beyond the level `reached`; the rest are eaten."""
    surface, levels = page.surface, layout.campaign.levels
    surface.fill(BACKGROUND)
    land = Rect(0, page.at(0, TOP)[1], surface.width, page.at(0, BOTTOM)[1] - page.at(0, TOP)[1])
    if not any(level.world or level.theme is not CLASSIC for level in levels):
        draw_backdrop(surface.subsurface(land), CLASSIC)
    else:
        for row in range(layout.rows):
            _draw_world(page, layout, row, levels[layout.campaign.rows[layout.first_row + row][0]])
    surface.set_clip(land)
    for start, end in pairwise(index for row in layout.campaign.rows for index in row):
        if start in layout.shown or end in layout.shown:
            first, last = layout.centre(start), layout.centre(end)
            bend = last[0], first[1]  # After a short row, the road runs on to where the next begins.
            for stretch in {(first, bend), (bend, last)} - {(first, first), (last, last)}:
                _draw_road(page, *stretch, levels[end].theme, has_pellets=end > reached)
    surface.set_clip(None)


def _draw_world(page: Page, layout: MapLayout, row: int, level: CampaignLevel) -> None:
    theme = level.theme
    y = layout.top + row * layout.row_height
    top, bottom = page.at(0, y)[1], page.at(0, y + layout.row_height)[1]
    # A backdrop is composed for a whole window. Its lower part, where the scenery stands, fills the band.
    whole = Surface((page.surface.width, (bottom - top) * 3 // 2), 0, page.surface)
    draw_backdrop(whole, theme)
    band = Rect(0, top, whole.width, bottom - top)
    page.surface.blit(whole, band, Rect(0, whole.height - band.height, *band.size))
    page.surface.fill(mix((0, 0, 0), theme.accent, 0.07), band, pygame.BLEND_RGB_ADD)
    page.surface.fill(mix(BACKGROUND, theme.accent, 0.45), (0, top, band.width, max(1, round(page.unit / 16))))
    page.write(level.world.upper(), 0, y + 0.75, 0.6, theme.accent)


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


class _RoadGrid(FocusGrid):
    def __init__(self, app: App, campaign: Campaign, choose: Callable[[int], object]) -> None:
        super().__init__(app, choose)
        self.campaign = campaign

    def select(self, index: int) -> None:
        super().select(index)
        if index != _DIAL:
            self.campaign.current = index

    def neighbour(self, way: Direction) -> int:
        if self.selected == _DIAL:
            return self.campaign.current if way is DOWN else _DIAL
        if way is UP and self.selected in self.campaign.rows[0] and self.campaign.rulebook is None:
            return _DIAL
        return self.along_road(way)

    def along_road(self, way: Direction) -> int:
        """Going on past the end of a row follows the road round its bend."""
        campaign = self.campaign
        (col, row), road = campaign.cell_of(campaign.current), [index for row in campaign.rows for index in row]
        if way.dx:
            return road[max(0, min(len(road) - 1, road.index(campaign.current) + (-way.dx if row % 2 else way.dx)))]
        in_row = campaign.rows[max(0, min(len(campaign.rows) - 1, row + way.dy))]
        return min(in_row, key=lambda index: abs(campaign.cell_of(index)[0] - col))


class MapScene(Scene):
    def __init__(self, app: App, campaign: Campaign) -> None:
        super().__init__(app)
        self.campaign = campaign
        self.focus = _RoadGrid(app, campaign, self._choose)
        self.first_row = 0
        self.time = 0.0
        self.has_asked = False
        self._thumbnails = ThumbnailCache()
        self._land: tuple[object, Surface] | None = None  # with what it was drawn for
        self._select_first_to_clear()

    def shown(self) -> None:
        self.app.speaker.play_menu_music()
        self.campaign.read_progress()
        self.focus.selected = self.campaign.current
        if not self.has_asked and any(map(self.campaign.needs_trust, range(len(self.campaign.levels)))):
            self.has_asked = True
            ask_about_code(self.app, self.campaign)

    def closed(self) -> None:
        self.campaign.previews.stop()

    def advance(self, seconds: float) -> None:
        frame = self._frame()
        self.time += seconds
        # The first frame settles the size of the pictures.
        visible = [self.campaign.levels[index].entry for index in (self.campaign.current, *self.focus.cells)]
        has_news = bool(self.focus.cells) and self.campaign.previews.poll(first=visible)
        self.app.stale |= has_news or frame != self._frame()

    def take(self, event: Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self.focus.select(self.focus.along_road(UP if event.y > 0 else DOWN))
        return self.focus.take(event)

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self.app.pop()
        elif self.on_dial and action.direction and action.direction.dx:
            self._turn_difficulty(action.direction.dx)
        else:
            self.focus.act(Action.CONFIRM if action is Action.PAUSE else action)

    @property
    def on_dial(self) -> bool:
        return self.focus.selected == _DIAL

    def draw(self, surface: Surface) -> None:
        page, campaign = Page(surface), self.campaign
        row = campaign.cell_of(campaign.current)[1]
        self.first_row = max(min(self.first_row, row), row - MOST_ROWS + 1)
        layout = MapLayout(page, campaign, self.first_row)
        campaign.previews.previewer = Thumbnailer(page.rect(0, 0, *layout.picture).size)
        if not self.focus.cells:
            campaign.summarise_at_once(campaign.current)
        self._draw_land(page, layout)
        self._draw_header(page, layout)
        self.focus.cells = {
            index: self._draw_level(page, layout, index, campaign.is_open(index)) for index in layout.shown
        }
        self._thumbnails.forget_unused()
        if not self.on_dial:
            self._draw_pacman(page, layout)
        self._draw_footer(page, layout, campaign.is_open(campaign.current))

    def _frame(self) -> int:
        return int(self.time * _FRAMES_A_SECOND)

    def _select_first_to_clear(self) -> None:
        campaign = self.campaign
        campaign.read_progress()
        unwon = (index for index, record in enumerate(campaign.records) if not record.medals)
        to_clear = (index for index in unwon if campaign.is_open(index) and campaign.is_playable(index))
        campaign.current = next(to_clear, 0)

    def _turn_difficulty(self, change: int) -> None:
        self.app.change(difficulty=next_of(difficulties(), self.app.settings.difficulty, change))
        self.app.speaker.click("move")
        self.campaign.read_progress()

    def _choose(self, index: int) -> None:
        campaign = self.campaign
        if index == _DIAL:
            self._turn_difficulty(1)
        elif not campaign.is_open(index):
            self.app.speaker.click("gate_shut")
        elif campaign.needs_trust(index):
            ask_about_code(self.app, campaign, then=partial(self._choose, index))
        elif level := campaign.load(index):
            self.app.speaker.click("choose")
            self.app.push(LevelCardScene(self.app, campaign, index, level))

    def _draw_land(self, page: Page, layout: MapLayout) -> None:
        reached = self.campaign.last_cleared + 1
        drawn_for = page.surface.size, self.first_row, reached
        if self._land and self._land[0] == drawn_for:
            page.surface.blit(self._land[1], (0, 0))
        else:
            draw_land(page, layout, reached)
            self._land = drawn_for, page.surface.copy()

    def _draw_header(self, page: Page, layout: MapLayout) -> None:
        campaign, edge = self.campaign, layout.edge
        back = page.write("< Back", -edge, _HEADER, 0.65, FAINT, "left").inflate(page.unit, page.unit)
        self.focus.clickables = [(back, self.app.pop)]
        middle = edge - 3.2
        page.write(campaign.title.upper(), 0, _HEADER, 1.2, YELLOW, room=2 * middle - 7)
        if campaign.pack and campaign.pack.manifest.author:
            page.write(f"by {campaign.pack.manifest.author}", 0, _HEADER + 1.15, 0.42, FAINT, room=2 * middle - 7)
        key = campaign.key
        if campaign.rulebook:
            page.write("Own rules" if key.rules_key else key.difficulty.title(), edge, _HEADER, 0.65, FAINT, "right")
            return
        color = YELLOW if self.on_dial else TEXT
        if self.on_dial:
            pygame.draw.rect(page.surface, RAISED, page.rect(middle, _HEADER, 7.4, 1.8), border_radius=round(page.unit))
        page.write(key.difficulty.title(), middle, _HEADER, 0.65, color, room=4.8)
        for change, sign in ((-1, "<"), (1, ">")):
            page.write(sign, middle + 2.9 * change, _HEADER, 0.65, YELLOW if self.on_dial else FAINT)
        for change, x, width in ((-1, middle - 2.8, 2), (1, middle + 1, 5.6)):
            self.focus.clickables.append((page.rect(x, _HEADER, width, 2.4), partial(self._turn_difficulty, change)))

    def _draw_level(self, page: Page, layout: MapLayout, index: int, is_open: bool) -> Rect:
        campaign, (x, y), (width, height) = self.campaign, layout.centre(index), layout.card
        level = campaign.levels[index]
        summary, chosen = level.entry.summary, index == campaign.current and not self.on_dial
        card, radius = page.rect(x, y, width, height), round(page.unit / 2)
        pygame.draw.rect(page.surface, BACKGROUND, card, border_radius=radius)
        room = page.rect(x, y - 0.25, *layout.picture)
        if summary and summary.preview:
            self._thumbnails.draw(page.surface, summary.preview, room)
        elif summary and summary.problems:
            page.write("BROKEN", x, y - 0.25, 0.55, BAD)
        elif campaign.needs_trust(index) and is_open:
            page.write("Has code", x, y - 0.25, 0.5, FAINT)
        rim = mix(BACKGROUND, level.theme.accent, 0.9 if is_open else 0.3)
        thickness = max(1, round(page.unit / (6 if chosen else 14)))
        if not is_open:
            page.surface.fill((84, 84, 92), room, pygame.BLEND_RGB_MULT)
            page.surface.fill(BACKGROUND, room, pygame.BLEND_RGB_MAX)
            page.stamp(padlock(round(1.5 * page.unit)), x, y)
        pygame.draw.rect(page.surface, YELLOW if chosen else rim, card, thickness, radius)
        corner = x - width / 2 + 0.15, y - height / 2 + 0.15
        pygame.draw.aacircle(page.surface, YELLOW if chosen else rim, page.at(*corner), 0.66 * page.unit)
        page.write(str(index + 1), *corner, 0.55 if index < 99 else 0.4, BACKGROUND if is_open or chosen else FAINT)
        if is_open:
            self._draw_record(page, index, x, y + height / 2, width)
        return card

    def _draw_record(self, page: Page, index: int, x: float, y: float, width: float) -> None:
        """Draw the medals and the best time, on a plate across the card's lower edge."""
        record, medals = self.campaign.records[index], self.campaign.medals_of(index)
        size = min(1.3, (width + 0.6) / 5.3)
        length = size * (len(medals) + (0 if record.best_ticks is None else 2.3))
        pygame.draw.rect(page.surface, PANEL, page.rect(x, y, length, size), border_radius=round(page.unit))
        draw_medals(page, medals, record.medals, x - length / 2, y, size)
        if record.best_ticks is not None:
            page.write(time_text(record.best_ticks), x + length / 2 - 1.2 * size, y, 0.42 * size)

    def _draw_pacman(self, page: Page, layout: MapLayout) -> None:
        """He stands on the road, at the selected level's door."""
        x, y = layout.centre(self.campaign.current)
        facing: Direction = LEFT if self.campaign.cell_of(self.campaign.current)[1] % 2 else RIGHT
        picture = sprites.pacman(round(1.6 * page.unit), facing, (1, 3, 4, 2)[self._frame() % 4])
        page.stamp(picture, x - facing.dx * (layout.card[0] / 2 + 0.6), y)

    def _draw_footer(self, page: Page, layout: MapLayout, is_open: bool) -> None:
        campaign, edge = self.campaign, layout.edge
        index = campaign.current
        summary = campaign.levels[index].entry.summary
        title, text = summary.title if summary else "", ""
        if self.on_dial:
            title, text = "Difficulty", "Each has medals and best times of its own."
        elif not is_open and (price := campaign.levels[index].price):
            text = f"Locked. It opens with {price} medals."
        elif not is_open:
            text = "Locked. Clearing a level opens the next two."
        elif campaign.needs_trust(index):
            text = "This level has code of its own. Choose it to decide whether that may run."
        elif summary and summary.problems:
            text = short(summary.problems[0])
        page.write(title, -edge, BOTTOM + 1.3, 0.85, YELLOW, "left", 2 * edge - 9)
        page.write(text, -edge, BOTTOM + 2.75, 0.52, TEXT if is_open else FAINT, "left", 2 * edge)
        won, possible = campaign.medal_count()
        # A pack's total is not known until each of its levels has said whether it has a par.
        tally = count(won, "medal") if campaign.pack and campaign.previews.loading else f"{won} of {possible} medals"
        page.write(tally, edge, BOTTOM + 1.3, 0.62, YELLOW if won == possible else TEXT, "right")
        if below := sum(map(len, campaign.rows[layout.first_row + layout.rows :])):
            page.write(f"{count(below, 'more level')} below", 0, BOTTOM - 0.1, 0.45, FAINT)

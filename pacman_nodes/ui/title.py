"""The title screen, with its logo, its backdrop and its menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import ceil

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.maze.geometry import DIRECTIONS, RIGHT
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.glyphs import strokes_of
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, RAISED, TEXT, YELLOW, color_of, mix
from pacman_nodes.ui.art.pen import Pen
from pacman_nodes.ui.art.themes import CLASSIC, CLOCKWORKS, GARDEN, KEEP, MIDNIGHT, RUSH, Theme, draw_backdrop
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.campaign.campaign import Campaign
from pacman_nodes.ui.campaign.map import MapScene
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.level_select import LevelSelectScene
from pacman_nodes.ui.menus.leaderboard import LeaderboardScene
from pacman_nodes.ui.menus.settings import SettingsScene
from pacman_nodes.ui.open_file import ask_about_new_level
from pacman_nodes.ui.play.bots import TOUCHES, DemoScene
from pacman_nodes.ui.play.for_score import EndlessMode, ScoreMode
from pacman_nodes.ui.play.match import Match, builtin_match
from pacman_nodes.ui.play.rush import RushMode
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene

WIDTH, HEIGHT = 22, 8
NODES_ROW = 6.4
_SCALE = 0.44  # of a glyph's grid
_GAP = 2.5
_SHADOW = (205, 105, 20)
_RIM = (90, 130, 255)
_FADE_SECONDS = 0.3
DEMO_AFTER = 15  # seconds
_FRAMES_A_SECOND = 8
_FRAMES_A_GHOST = 28
_LOGO_TOP = 1.2
_THEME_OF = {"Campaign": GARDEN, "Rush": RUSH, "Two players": KEEP, "Make a level": CLOCKWORKS, "Endless": MIDNIGHT}


@lru_cache(maxsize=1)
def logo(unit: float) -> Surface:
    """Draw the logo, WIDTH x HEIGHT units of `unit` pixels in size."""
    pen = Pen((ceil(WIDTH * unit), ceil(HEIGHT * unit)), unit, (WIDTH * unit / 2, 0))
    letters = [shape for shape in map(strokes_of, "PAC-MAN") if shape]
    for ink, drop in ((_SHADOW, 0.17), (YELLOW, 0)):
        left = (_GAP - sum(width + _GAP for _, width in letters)) / 2
        for strokes, width in letters:
            for stroke in strokes:
                pen.stroke(ink, [((left + x) * _SCALE + drop / 2, 0.9 + y * _SCALE + drop) for x, y in stroke], 0.72)
            left += width + _GAP
    pen.stroke(mix(TEXT, BACKGROUND, 0.65), [(-7, NODES_ROW), (7, NODES_ROW)], 0.12)
    places = [3.5 * index - 7 for index in range(5)]
    for x in places:
        pen.disc(_RIM, (x, NODES_ROW), 1.05)
        pen.disc(BACKGROUND, (x, NODES_ROW), 0.92)
    picture = pen.picture()
    for letter, x in zip("NODES", places, strict=True):
        write(picture, letter, ((WIDTH / 2 + x) * unit, NODES_ROW * unit), 0.95 * unit, align="centre")
    return picture


class FadingBackdrop:
    """It begins blank, so that it does not hold up the first frame."""

    def __init__(self) -> None:
        self.theme: Theme | None = None
        self._seconds_left = 0.0
        self._step = 1.0  # how much of the rest of the fade the next frame makes up
        self._shown: Surface | None = None
        self._wanted: Surface | None = None  # during a fade

    def advance(self, seconds: float, theme: Theme) -> bool:
        """Return whether it must be drawn again."""
        if theme is not self.theme:
            self.theme, self._wanted, self._seconds_left = theme, None, _FADE_SECONDS
        if not self._seconds_left:
            return False
        self._step = min(1, seconds / self._seconds_left)
        self._seconds_left = max(0, self._seconds_left - seconds)
        return True

    def draw(self, surface: Surface) -> None:
        if self._shown is None or self._shown.size != surface.size:
            self._shown, self._wanted = self._picture(surface), None
        elif self._step:
            self._wanted = self._wanted or self._picture(surface)
            self._wanted.set_alpha(round(255 * self._step))
            self._shown.blit(self._wanted)
        if not self._seconds_left:
            self._wanted = None
        self._step = 0
        surface.blit(self._shown)

    def free_pictures(self) -> None:
        self._shown = self._wanted = None

    def _picture(self, like: Surface) -> Surface:
        picture = Surface(like.size, 0, like)
        if self.theme:
            draw_backdrop(picture, self.theme)
        else:
            picture.fill(BACKGROUND)
        return picture


class TitleMenu(Menu):
    def draw(self, page: Page) -> None:
        self.clickables = []
        for index, item in enumerate(self.items):
            y, chosen = self.top + index * self.pitch, index == self.selected
            row = self.cells[index] = page.rect(0, y, self.width, self.pitch * 0.92)
            if chosen:
                pygame.draw.rect(page.surface, RAISED, row, border_radius=row.height // 2)
                page.stamp(sprites.pacman(round(1.5 * page.unit), RIGHT, 3), 1.3 - self.width / 2, y)
                page.stamp(pellet_picture(round(0.9 * page.unit), True), self.width / 2 - 1.3, y)
            page.write(item.label, 0, y, 1.05, YELLOW if chosen else TEXT)


class TitleScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.time = self.idle = 0.0
        self.backdrop = FadingBackdrop()
        self._show_first()

    def _show_first(self, selected: str = "Campaign") -> None:
        app = self.app
        self._show(
            (
                "Campaign",
                lambda: app.push(MapScene(app, Campaign(app))),
                "Four worlds, four bosses, and medals to win.",
            ),
            ("Rush", lambda: app.push(PlayScene(RushMode(app, Match.rush()))), "Wake a train of ghosts, and eat it."),
            (
                "Classic",
                lambda: app.push(PlayScene(ScoreMode(app, builtin_match(app)))),
                "The plain game, for a high score.",
            ),
            ("Make a level", lambda: ask_about_new_level(app), "Draw a maze of your own, and play it at once."),
            ("More", self._show_more, "Two players, endless mazes, your levels, scores and settings."),
            ("Quit", app.quit, ""),
        )
        self.menu.selected = [item.label for item in self.menu.items].index(selected)

    def _show_more(self) -> None:
        app = self.app
        self._show(
            ("Two players", lambda: app.push(LevelSelectScene(app, for_two=True)), "One of you steers a ghost."),
            ("Endless", lambda: app.push(PlayScene(EndlessMode(app, Match.endless()))), "A new maze for every level."),
            ("Levels", lambda: app.push(LevelSelectScene(app)), "Play or design one level, or open a pack."),
            ("Leaderboard", lambda: app.push(LeaderboardScene(app)), "The top ten of each kind of game."),
            ("Settings", lambda: app.push(SettingsScene(app)), "Difficulty, sound, speed, colours and controls."),
            ("Back", self.go_back, ""),
        )

    def _show(self, *rows: tuple[str, Callable[[], object], str]) -> None:
        self.hints = [hint for _, _, hint in rows]
        self.menu = TitleMenu(self.app, [Button(label, press) for label, press, _ in rows], 17.4, width=16, pitch=2.8)

    def shown(self) -> None:
        self.idle = 0
        self.app.speaker.play_menu_music()

    def covered(self) -> None:
        self.backdrop.free_pictures()

    def take(self, event: Event) -> bool:
        if event.type in TOUCHES:
            self.idle = 0
        return super().take(event)

    def act(self, action: Action) -> None:
        self.idle = 0
        super().act(Action.CONFIRM if action is Action.PAUSE and not self.menu.selected else action)

    def go_back(self) -> None:
        self._show_first("More" if self.menu.items[-1].label == "Back" else "Quit")

    def advance(self, seconds: float) -> None:
        frame = self._frame()
        self.time += seconds
        self.idle += min(seconds, 1)
        self.app.stale |= frame != self._frame()
        theme = _THEME_OF.get(self.menu.items[self.menu.selected].label, CLASSIC)
        self.app.stale |= self.backdrop.advance(seconds, theme)
        if self.idle > DEMO_AFTER:
            self.app.push(DemoScene(self.app))

    def draw_background(self, surface: Surface) -> None:
        self.backdrop.draw(surface)

    def draw_page(self, page: Page) -> None:
        page.stamp(logo(page.unit), 0, _LOGO_TOP + HEIGHT / 2)
        row = _LOGO_TOP + NODES_ROW
        page.stamp(sprites.pacman(round(1.7 * page.unit), RIGHT, (1, 3, 4, 2)[self._frame() % 4]), -9.6, row)
        page.stamp(pellet_picture(round(1.2 * page.unit), True), 9.5, row)
        self._draw_ghosts(page)
        page.write(self.hints[self.menu.selected], 0, 34.6, 0.56, FAINT)

    def _draw_ghosts(self, page: Page) -> None:
        """They step forward in turn, each with his habit."""
        frame, color_blind = self._frame(), self.app.settings.color_blind
        for index, spec in enumerate(CLASSIC_GHOSTS.values()):
            his_turn = index == frame // _FRAMES_A_GHOST % len(CLASSIC_GHOSTS)
            size, facing = round((2.2 if his_turn else 1.5) * page.unit), DIRECTIONS[(frame // 9 + index) % 4]
            ghost = sprites.ghost(size, spec, facing, frame % sprites.FEET_FRAMES, "normal", color_blind)
            page.stamp(ghost, 3 * index - 4.5, 11.2)
            if his_turn:
                page.write(f"{spec.name.title()} {spec.habit}", 0, 13.3, 0.55, color_of(spec, color_blind))

    def _frame(self) -> int:
        return int(self.time * _FRAMES_A_SECOND)

"""The title screen. What it leads to is imported only when it is chosen, so that the first frame comes soon."""

from __future__ import annotations

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.maze.geometry import DIRECTIONS, RIGHT
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.rules.rulebook import difficulties, open_rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import logo, sprites
from pacman_nodes.ui.art.palette import FAINT, color_of
from pacman_nodes.ui.art.themes import CLASSIC, CLOCKWORKS, GARDEN, KEEP, MIDNIGHT, RUSH
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.scene import Page
from pacman_nodes.ui.widgets.fading_backdrop import FadingBackdrop
from pacman_nodes.ui.widgets.menu import Button, Dial, Item, MenuScene, next_of
from pacman_nodes.ui.widgets.title_menu import TitleMenu

DEMO_AFTER = 15  # seconds
TOUCHES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.CONTROLLERBUTTONDOWN)
_FRAMES_A_SECOND = 8
_FRAMES_A_GHOST = 28
_LOGO_TOP = 1.2
_THEME_OF = {"Campaign": GARDEN, "Rush": RUSH, "Two players": KEEP, "Make a level": CLOCKWORKS, "Endless": MIDNIGHT}


class TitleScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.time = self.idle = 0.0
        self.backdrop = FadingBackdrop()
        self.dial = Dial("Difficulty", lambda: app.settings.difficulty.title(), self._turn_difficulty)
        modes = [
            (Button("Campaign", self._campaign), "Twenty levels in four worlds, with three medals each."),
            (Button("Classic", self._classic), "The classic mazes in turn, for a high score."),
            (Button("Rush", self._rush), "Five minutes for the highest score, on today's maze."),
            (
                Button("Two players", lambda: self._levels(for_two=True)),
                "One is Pac-Man, and the other steers a ghost.",
            ),
            (Button("Make a level", self._make_level), "Draw a maze of your own, and play it at once."),
        ]
        others = [
            (Button("Endless", self._endless), "A new maze for every level. Keep the ones that you like."),
            (Button("Levels", self._levels), "Play or design one level, or open a pack."),
            (Button("Leaderboard", self._leaderboard), "The top ten of each kind of game."),
            (Button("Settings", self._settings), "Sound, speed, colours and controls."),
            (Button("Quit", app.quit), ""),
        ]
        rows: list[tuple[Item, str]] = [*modes, (self.dial, ""), *others]
        self.hints = [hint for _, hint in rows]
        self.menu = TitleMenu(app, [item for item, _ in rows], large=len(modes), top=16.6)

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
        self.menu.selected = len(self.menu.items) - 1

    def advance(self, seconds: float) -> None:
        frame = self._frame()
        self.time += seconds
        self.idle += min(seconds, 1)
        self.app.stale |= frame != self._frame()
        theme = _THEME_OF.get(self.menu.items[self.menu.selected].label, CLASSIC)
        self.app.stale |= self.backdrop.advance(seconds, theme)
        if self.idle > DEMO_AFTER:
            from pacman_nodes.ui.scenes.demo import DemoScene

            self.app.push(DemoScene(self.app))

    def draw_background(self, surface: Surface) -> None:
        self.backdrop.draw(surface)

    def draw_page(self, page: Page) -> None:
        page.stamp(logo.logo(page.unit), 0, _LOGO_TOP + logo.HEIGHT / 2)
        row = _LOGO_TOP + logo.NODES_ROW
        page.stamp(sprites.pacman(round(1.7 * page.unit), RIGHT, (1, 3, 4, 2)[self._frame() % 4]), -9.6, row)
        page.stamp(pellet_picture(round(1.2 * page.unit), True), 9.5, row)
        self._draw_ghosts(page)
        hint = self.hints[self.menu.selected]
        if self.menu.items[self.menu.selected] is self.dial:
            hint = open_rulebook(self.app.settings.difficulty).for_level(1).summary
        page.write(hint, 0, 35.2, 0.52, FAINT)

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

    def _turn_difficulty(self, change: int) -> None:
        self.app.change(difficulty=next_of(difficulties(), self.app.settings.difficulty, change))

    def _campaign(self) -> None:
        from pacman_nodes.ui.scenes.campaign.campaign import Campaign
        from pacman_nodes.ui.scenes.campaign.map import MapScene

        self.app.push(MapScene(self.app, Campaign(self.app)))

    def _classic(self) -> None:
        from pacman_nodes.ui.scenes.match import builtin_match
        from pacman_nodes.ui.scenes.play import PlayScene

        self.app.push(PlayScene(self.app, builtin_match(self.app)))

    def _rush(self) -> None:
        from pacman_nodes.ui.scenes.playing.rush import RushScene

        self.app.push(RushScene(self.app))

    def _make_level(self) -> None:
        from pacman_nodes.ui.scenes.make_level import ask_about_new_level

        ask_about_new_level(self.app)

    def _endless(self) -> None:
        from pacman_nodes.ui.scenes.endless import EndlessScene

        self.app.push(EndlessScene(self.app))

    def _levels(self, for_two: bool = False) -> None:
        from pacman_nodes.ui.scenes.level_select import LevelSelectScene

        self.app.push(LevelSelectScene(self.app, for_two))

    def _leaderboard(self) -> None:
        from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene

        self.app.push(LeaderboardScene(self.app))

    def _settings(self) -> None:
        from pacman_nodes.ui.scenes.settings import SettingsScene

        self.app.push(SettingsScene(self.app))

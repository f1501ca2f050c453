"""The title screen, and the demo that plays when it is left alone."""

from __future__ import annotations

import random

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.game.bots.good_bot import GoodBot
from pacman_nodes.game.game import Game
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.geometry import DIRECTIONS, RIGHT
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.rules.rulebook import difficulties, open_rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import logo, sprites
from pacman_nodes.ui.art.palette import FAINT, TEXT, color_of
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.clock import Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.play.stage import Stage
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.bindings import BindingsScene
from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene
from pacman_nodes.ui.scenes.level_select import LevelSelectScene
from pacman_nodes.ui.scenes.match import builtin_match
from pacman_nodes.ui.scenes.play import PlayScene
from pacman_nodes.ui.scenes.settings import SettingsScene
from pacman_nodes.ui.widgets.menu import Button, Dial, Item, Menu, MenuScene, next_of

DEMO_AFTER = 15  # seconds
_DEMO_TICKS = 40 * 60
_TOUCHES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.CONTROLLERBUTTONDOWN)
_FRAMES_A_SECOND = 8
_LOGO_TOP = 1.4


class TitleScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.time = self.idle = 0.0
        items: list[Item] = [
            Button("Play", lambda: app.push(PlayScene(app, builtin_match(app)))),
            Dial("Difficulty", lambda: app.settings.difficulty.title(), self._turn_difficulty),
            Button("Levels", lambda: app.push(LevelSelectScene(app))),
            Button("Leaderboard", lambda: app.push(LeaderboardScene(app))),
            Button("Settings", lambda: app.push(SettingsScene(app))),
            Button("Controls", lambda: app.push(BindingsScene(app))),
            Button("Quit", app.quit),
        ]
        self.menu = Menu(app, items, top=21.3, pitch=1.85)

    def shown(self) -> None:
        self.idle = 0

    def take(self, event: Event) -> bool:
        if event.type in _TOUCHES:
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
        if self.idle > DEMO_AFTER:
            self.app.push(DemoScene(self.app))

    def draw_page(self, page: Page) -> None:
        frame, settings = self._frame(), self.app.settings
        page.stamp(logo.logo(page.unit), 0, _LOGO_TOP + logo.HEIGHT / 2)
        row = _LOGO_TOP + logo.NODES_ROW
        page.stamp(sprites.pacman(round(1.7 * page.unit), RIGHT, (1, 3, 4, 2)[frame % 4]), -9.6, row)
        page.stamp(pellet_picture(round(1.2 * page.unit), True), 9.5, row)
        for index, spec in enumerate(CLASSIC_GHOSTS.values()):
            y, facing = 11.6 + 2.1 * index, DIRECTIONS[(frame // 9 + index) % 4]
            size = round(1.7 * page.unit)
            page.stamp(
                sprites.ghost(size, spec, facing, frame % sprites.FEET_FRAMES, "normal", settings.color_blind), -8.9, y
            )
            page.write(spec.name.upper(), -7.4, y, 0.75, color_of(spec, settings.color_blind), "left")
            page.write(spec.habit, -2.6, y, 0.62, TEXT, "left")
        page.write(open_rulebook(settings.difficulty).for_level(1).summary, 0, 35, 0.52, FAINT)

    def _frame(self) -> int:
        return int(self.time * _FRAMES_A_SECOND)

    def _turn_difficulty(self, change: int) -> None:
        self.app.change(difficulty=next_of(difficulties(), self.app.settings.difficulty, change))


class DemoScene(Scene):
    frame_rate = 60
    shows_pointer = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        seed = random.randrange(10**9)
        sequence = builtin_match(app).sequence(seed)
        rules = {"pauses": {"first_ready": 1}}
        self.game = Game(levels=sequence, rules=rules, seed=seed, start_level=1 + seed % len(sequence.boards))
        self.bot = GoodBot(seed)
        self.observer = Observer(self.game)
        self.stage = Stage(self.observer.board, self.observer.snapshot, "Demo: press any key")
        self.stepper = Stepper()

    def take(self, event: Event) -> bool:
        if event.type in _TOUCHES:
            self.app.pop()
        return event.type in _TOUCHES

    def act(self, action: Action) -> None:
        self.app.pop()

    def advance(self, seconds: float) -> None:
        for _ in range(self.stepper.ticks(seconds)):
            events = self.game.step(self.bot(self.game))
            self.observer.update(events)
            self.stage.follow(self.observer.board, self.observer.snapshot, events)
        if self.game.over or self.game.tick > _DEMO_TICKS:
            self.app.pop()

    def draw(self, surface: Surface) -> None:
        self.stage.draw(surface, self.app.settings, self.stepper.share)

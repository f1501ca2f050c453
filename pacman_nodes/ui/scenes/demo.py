"""The demo that plays when the title screen is left alone."""

from __future__ import annotations

import random

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.game.bots.good_bot import GoodBot
from pacman_nodes.game.game import Game
from pacman_nodes.game.observer import Observer
from pacman_nodes.ui.app import App
from pacman_nodes.ui.clock import Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.play.stage import Stage
from pacman_nodes.ui.scene import Scene
from pacman_nodes.ui.scenes.match import builtin_match

TOUCHES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.CONTROLLERBUTTONDOWN)
_DEMO_TICKS = 40 * 60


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

    def closed(self) -> None:
        self.stage.free_pictures()

    def take(self, event: Event) -> bool:
        if event.type in TOUCHES:
            self.app.pop()
        return event.type in TOUCHES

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
        self.stage.draw(surface, self.app.settings, self.stepper.share, self.app.is_untouched(surface, self))

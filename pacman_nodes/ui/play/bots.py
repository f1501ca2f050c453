"""Watching a bot play: in the viewer, where its game can be gone back over, and as the demo of the title screen."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from dataclasses import replace
from math import ceil
from pathlib import Path

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.files.problems import InputError, LevelError
from pacman_nodes.game.bots.builtin import BOTS, GoodBot
from pacman_nodes.game.game import Game
from pacman_nodes.game.observer import Observer
from pacman_nodes.replays.records import Outcome
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.app import App, Scene, Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.play.match import Match, builtin_match
from pacman_nodes.ui.replay.playback import Playback
from pacman_nodes.ui.replay.viewer import ViewerScene
from pacman_nodes.ui.stage.stage import Stage
from pacman_nodes.ui.widgets.menu import Dialog
from pacman_nodes.workshop.playtest.recording import WatchedGame
from pacman_nodes.workshop.playtest.runner import VariedSequence

TOUCHES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.CONTROLLERBUTTONDOWN)
_DEMO_TICKS = 40 * 60
_MINUTE = 60 * TICKS_PER_SECOND
_THINKING_SECONDS = 0.1  # in one frame, so that the window answers however slow the bot is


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


class BotScene(ViewerScene):
    """Its score goes on no leaderboard. Raises `InputError` if the bot cannot be loaded."""

    def __init__(self, app: App, match: Match, bot: str) -> None:
        self.app, self.bot = app, bot
        self.match = match if bot in BOTS or match.shows_seed else _varied(match)
        self._start_game()
        super().__init__(app, self.watched.recorder, self.caption)

    @property
    def is_at_end(self) -> bool:
        return self.watched.has_ended and super().is_at_end

    @property
    def span(self) -> int:
        """It grows a minute at a time."""
        return super().span if self.watched.has_ended else _MINUTE * ceil((super().span + 1) / _MINUTE)

    @property
    def caption(self) -> str:
        return f"Seed {self.seed} · {Path(self.bot).name}"

    def reach(self, index: int) -> None:
        self.watched.play_to(index, _THINKING_SECONDS)

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        if self.watched.has_ended and not self.is_kept:
            self._keep_replay()
            if error := self.watched.error:
                self.playback.seek(self.playback.last)
                self._report(error)

    def closed(self) -> None:
        super().closed()
        if not self.is_kept:
            self._keep_replay()

    def play_again(self) -> None:
        """Start a new game, with the bot's file as it is now."""
        try:
            self._start_game()
        except InputError as error:
            self._report(error)
            return
        self.playback = Playback(self.watched.recorder, self.caption)
        super().play_again()

    def _start_game(self) -> None:
        game, leaderboard, seed = self.match.start(self.app)
        self.watched = WatchedGame(game, self.bot, seed)
        self.leaderboard, self.seed, self.is_kept = leaderboard._replace(speed=100), seed, False

    def _keep_replay(self) -> None:
        watched, leaderboard = self.watched, self.leaderboard
        outcome: Outcome = "error" if watched.error else watched.recorder.outcome
        replay = watched.recorder.replay(
            outcome, levels=leaderboard.levels, conditions=leaderboard.conditions, seed=self.seed, bot=self.bot
        )
        self.app.replays.add(replay)
        self.is_kept = True

    def _report(self, error: InputError) -> None:
        print(error, file=sys.stderr)
        self.app.speaker.stop_all()
        heading = f"THE {'LEVEL' if isinstance(error, LevelError) else 'BOT'} HAS A MISTAKE"
        answers: dict[str, Callable[[], object] | None] = {
            "Look at the game": None,
            "Try again": self.play_again,
            "Leave": self.app.pop,
        }
        self.app.push(Dialog(self.app, heading, short(error.problems[0]), answers, over=self))


def _varied(match: Match) -> Match:
    """Vary the levels as a playtest does, so that a seed shows the game that it had there."""
    return replace(match, sequence=lambda seed: VariedSequence(match.sequence(seed), seed))

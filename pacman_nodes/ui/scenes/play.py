"""Playing, pausing, and what comes after the last life."""

from __future__ import annotations

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.game.game import world_of
from pacman_nodes.game.modes import Phase
from pacman_nodes.ui.app import App
from pacman_nodes.ui.clock import Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.menu import Button, Menu, MenuScene, draw_box, is_click
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.name_entry import NameEntryScene
from pacman_nodes.ui.scenes.settings import SettingsScene
from pacman_nodes.ui.stage import Stage

_GAME_OVER_TICKS = 100
_INTERRUPTIONS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.CONTROLLERDEVICEREMOVED)


class PlayScene(Scene):
    frame_rate = None
    repeats_directions = False
    shows_pointer = False

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.stepper = Stepper()
        self.restart()

    def restart(self) -> None:
        self.app.speaker.hush()
        self.game, self.contest = self.match.start(self.app)
        self.stage = Stage(self.game, self.contest.difficulty)
        self.over_for = 0
        self._find_best()

    def shown(self) -> None:
        self.app.speaker.hold(False)
        # A game counts at the slowest speed at which any of it was played.
        if self.app.settings.game_speed < self.contest.speed:
            self.contest = self.contest._replace(speed=self.app.settings.game_speed)
            self._find_best()

    def closed(self) -> None:
        self.app.speaker.hush()

    def take(self, event: Event) -> bool:
        if event.type in _INTERRUPTIONS or is_click(event):
            self.pause()
        return False

    def act(self, action: Action) -> None:
        if action in (Action.PAUSE, Action.BACK):
            self.pause()
        elif action is Action.GRAPH:
            self.stage.inspector.show_next()

    def pause(self) -> None:
        if not self.game.over:
            self.app.speaker.hold(True)
            self.app.push(PauseScene(self.app, self))

    def advance(self, seconds: float) -> None:
        for _ in range(self.stepper.ticks(seconds, self.app.settings.game_speed)):
            events = self.game.step(self.app.controls.steering())
            self.stage.follow(events)
            self.app.speaker.hear(events, self.game)
            self.over_for += self.game.over
        if self.is_finished():
            self.finish()

    def draw(self, surface: Surface) -> None:
        self.stage.draw(surface, self.app.settings, self.stepper.share)

    def is_finished(self) -> bool:
        return self.over_for >= _GAME_OVER_TICKS

    def finish(self) -> None:
        app = self.app
        if app.scores.makes_the_list(self.contest, self.game.score):
            app.push(NameEntryScene(app, self.contest, self.game, self._show_leaderboard))
        else:
            app.push(GameOverScene(app, self))

    def again(self) -> None:
        """Start over, from the scene that lies on this one."""
        self.restart()
        self.app.pop()

    def leave(self) -> None:
        self.app.pop(2)

    def _show_leaderboard(self, rank: int | None) -> None:
        ways_on = [Button("Play again", self.again), Button("Leave", self.leave)]
        self.app.pop(then=LeaderboardScene(self.app, self.contest, rank, ways_on))

    def _find_best(self) -> None:
        self.stage.best = max((score.score for score in self.app.scores.top(self.contest)), default=0)


class TrialScene(PlayScene):
    """A go at a level that is being designed. It keeps no score, and ends with the level."""

    def take(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.pop()
            return True
        return super().take(event)

    def is_finished(self) -> bool:
        return self.game.over or world_of(self.game).phase is Phase.WON

    def finish(self) -> None:
        self.app.pop()

    def _find_best(self) -> None:
        self.stage.caption = "Esc goes back"


class PauseScene(MenuScene):
    def __init__(self, app: App, play: PlayScene) -> None:
        super().__init__(app, over=play)
        items = [
            Button("Resume", app.pop),
            Button("Restart", play.again),
            Button("Settings", lambda: app.push(SettingsScene(app))),
            Button("Leave", play.leave),
        ]
        self.menu = Menu(app, items, top=17, width=12)

    def act(self, action: Action) -> None:
        super().act(Action.BACK if action is Action.PAUSE else action)

    def draw_page(self, page: Page) -> None:
        draw_box(page, "PAUSED", "", self.menu)


class GameOverScene(MenuScene):
    def __init__(self, app: App, play: PlayScene) -> None:
        super().__init__(app, over=play)
        self.play = play
        self.menu = Menu(app, [Button("Play again", play.again), Button("Leave", play.leave)], top=19, width=14)

    def go_back(self) -> None:
        self.play.leave()

    def draw_page(self, page: Page) -> None:
        game = self.play.game
        draw_box(page, "GAME OVER", f"{game.score} points, on level {game.level_number}", self.menu)

"""Playing, pausing, and what comes after the last life."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.game.events import LevelCleared, PacmanDied
from pacman_nodes.game.game import world_of
from pacman_nodes.game.modes import Phase
from pacman_nodes.ui.app import App
from pacman_nodes.ui.clock import Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.play.stage import Stage
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.name_entry import NameEntryScene, keep_score
from pacman_nodes.ui.scenes.settings import SettingsScene
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene, draw_box, is_click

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
        self.app.speaker.stop_all()
        self.game, self.contest = self.match.start(self.app)
        self.stage = Stage(self.game, "")
        self.over_for = 0
        self.worth_keeping = False  # even if it is cut short now: a level is cleared, or the last life is gone
        self._introduce_contest()

    def shown(self) -> None:
        self.app.speaker.hold(False)
        # A game counts at the slowest speed at which any of it was played.
        if self.app.settings.game_speed < self.contest.speed:
            self.contest = self.contest._replace(speed=self.app.settings.game_speed)
            self._introduce_contest()

    def closed(self) -> None:
        self.app.speaker.stop_all()
        if self._has_score_to_keep():
            keep_score(self.app, self.contest, self.game, self.app.settings.name)

    def take(self, event: Event) -> bool:
        if event.type in _INTERRUPTIONS or is_click(event):
            self.pause()
        return False

    def act(self, action: Action) -> None:
        if action in (Action.PAUSE, Action.BACK):
            self.pause()
        elif action is Action.GRAPH:
            self.stage.graph_overlay.show_next()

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
            if events and any(isinstance(event, LevelCleared | PacmanDied) for event in events):
                self.worth_keeping |= not self.game.lives or not self.game.pellets_left
        if self.is_finished():
            self.finish()

    def draw(self, surface: Surface) -> None:
        self.stage.draw(surface, self.app.settings, self.stepper.share)

    def is_finished(self) -> bool:
        return self.over_for >= _GAME_OVER_TICKS

    def finish(self) -> None:
        self.app.push(self._name_entry(self._show_leaderboard) or GameOverScene(self.app, self))

    def again(self) -> None:
        """Start over, from the scene that lies on this one."""
        if entry := self._name_entry(lambda rank: self.again()):
            self.app.pop(then=entry)
        else:
            self.restart()
            self.app.pop()

    def leave(self) -> None:
        if entry := self._name_entry(self._show_leaderboard):
            self.app.pop(then=entry)
        else:
            self.app.pop(2)

    def _has_score_to_keep(self) -> bool:
        return self.worth_keeping and self.app.scores.makes_the_list(self.contest, self.game.score)

    def _name_entry(self, then: Callable[[int | None], None]) -> NameEntryScene | None:
        """The scene that takes over this game's score, if it is one for the leaderboard."""
        entry = NameEntryScene(self.app, self.contest, self.game, then) if self._has_score_to_keep() else None
        self.worth_keeping = False
        return entry

    def _show_leaderboard(self, rank: int | None) -> None:
        ways_on = [Button("Play again", self.again), Button("Leave", self.leave)]
        self.app.pop(then=LeaderboardScene(self.app, self.contest, rank, ways_on))

    def _introduce_contest(self) -> None:
        contest = self.contest
        changes = ["own rules"] * bool(contest.rules_key) + [f"{contest.speed}%"] * (contest.speed != 100)
        self.stage.caption = " · ".join([contest.difficulty, *changes])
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

    def _has_score_to_keep(self) -> bool:
        return False

    def _introduce_contest(self) -> None:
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

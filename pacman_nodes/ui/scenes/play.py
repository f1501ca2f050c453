"""Playing, pausing, and what comes after the last life."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.game.events import GameWon, LevelCleared, PacmanDied
from pacman_nodes.game.observer import Observer
from pacman_nodes.ui.app import App
from pacman_nodes.ui.clock import Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.play.stage import Stage
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.name_entry import NameEntryScene, keep_score
from pacman_nodes.ui.scenes.settings import SettingsScene
from pacman_nodes.ui.widgets.menu import Button, Dialog, Menu, MenuScene, draw_box, is_first_click

_GAME_OVER_TICKS = 100
_LATE_TICKS = 4  # by which a key may miss a junction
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
        self.observer = Observer(self.game)
        self.stage = Stage(self.observer.board, self.observer.snapshot)
        self.over_for = 0
        self.won = False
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
        if event.type in _INTERRUPTIONS or is_first_click(event):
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
            self._tick()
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

    def has_progress_to_lose(self) -> bool:
        return self.game.score > 0 or self.game.level_number > 1

    def _tick(self) -> None:
        game, observer = self.game, self.observer
        late_ticks = _LATE_TICKS if self.app.settings.late_turns else 0
        events = game.step(self.app.controls.steering(), late_ticks=late_ticks)
        observer.update(events)
        self.stage.follow(observer.board, observer.snapshot, events)
        self.app.speaker.hear(observer.snapshot, events)
        if game.over:
            self.over_for += 1
        for event in events:
            if isinstance(event, LevelCleared) or (isinstance(event, PacmanDied) and not game.lives):
                self.worth_keeping = True
            elif isinstance(event, GameWon):
                self.won = True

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
        words = [contest.difficulty]
        if contest.rules_key:
            words.append("own rules")
        if contest.speed != 100:
            words.append(f"{contest.speed}%")
        self.stage.caption = " · ".join(words)
        self.stage.best = max((score.score for score in self.app.scores.top(self.contest)), default=0)


class TrialScene(PlayScene):
    """A go at a level that is being designed. It keeps no score, and ends with the level."""

    def take(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.pop()
            return True
        return super().take(event)

    def is_finished(self) -> bool:
        return self.game.over or self.won

    def has_progress_to_lose(self) -> bool:
        return False

    def finish(self) -> None:
        self.app.pop()

    def _has_score_to_keep(self) -> bool:
        return False

    def _introduce_contest(self) -> None:
        self.stage.caption = "Esc goes back"


class PauseScene(MenuScene):
    def __init__(self, app: App, play: PlayScene) -> None:
        super().__init__(app, over=play)
        self.play = play
        items = [
            Button("Resume", app.pop),
            Button("Restart", lambda: self._give_up("Restart", play.again)),
            Button("Settings", lambda: app.push(SettingsScene(app))),
            Button("Leave", lambda: self._give_up("Leave", play.leave)),
        ]
        self.menu = Menu(app, items, top=17, width=12)

    def act(self, action: Action) -> None:
        super().act(Action.BACK if action is Action.PAUSE else action)

    def draw_page(self, page: Page) -> None:
        draw_box(page, "PAUSED", "", self.menu)

    def _give_up(self, label: str, then: Callable[[], None]) -> None:
        """End the game, but ask first if anything would be lost."""
        if not self.play.has_progress_to_lose():
            then()
            return
        game = self.play.game
        text = f"This game ends here, with {game.score} points on level {game.level_number}."
        self.app.push(Dialog(self.app, f"{label}?", text, {"Keep this game": None, label: then}, over=self.play))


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

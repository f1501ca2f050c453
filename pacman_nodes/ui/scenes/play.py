"""Playing, pausing, and what comes after the last life."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from weakref import WeakSet

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game import events
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.app import App
from pacman_nodes.ui.clock import Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.play.introduction import reading_seconds
from pacman_nodes.ui.play.stage import Stage
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.name_entry import NameEntryScene, keep_score
from pacman_nodes.ui.scenes.settings import SettingsScene
from pacman_nodes.ui.widgets.menu import Button, Dialog, Menu, MenuScene, draw_box, is_click
from pacman_nodes.ui.widgets.notices import short

_GAME_OVER_TICKS = 100
_CLEAR_VIEW = 1.0  # seconds of READY, at the least, after the introduction has gone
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
        self.introduced: WeakSet[BoardDescription] = WeakSet()
        self.restart()

    def restart(self) -> None:
        self.app.speaker.stop_all()
        self.game, self.contest = self.match.start(self.app)
        self.observer = Observer(self.game)
        self.stage = Stage(self.observer.board, self.observer.snapshot)
        self.over_for = 0
        self.won = False
        self.worth_keeping = False  # even if it is cut short now: a level is cleared, or the last life is gone
        self.reading_left = 0.0  # seconds for which the level's introduction stays
        self._introduce_contest()
        self._introduce_level()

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
        elif self.reading_left:
            self._set_reading_time(0)

    def pause(self) -> None:
        if not self.game.over:
            self.app.speaker.hold(True)
            self.app.push(PauseScene(self.app, self))

    def advance(self, seconds: float) -> None:
        if self.reading_left:
            self._set_reading_time(self.reading_left - min(seconds, 0.25))
        for _ in range(self.stepper.ticks(seconds, self.app.settings.game_speed)):
            if self.stage.held_for_introduction:
                break
            try:
                self._tick()
            except LevelError as error:
                self._stop_for(error)
                return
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
        happened = self._step()
        observer.update(happened)
        self.stage.follow(observer.board, observer.snapshot, happened)
        self.app.speaker.hear(observer.snapshot, happened)
        if game.over:
            self.over_for += 1
        for event in happened:
            if isinstance(event, events.LevelCleared) or (isinstance(event, events.PacmanDied) and not game.lives):
                self.worth_keeping = True
            elif isinstance(event, events.GameWon):
                self.won = True
            elif isinstance(event, events.LevelStarted):
                self._introduce_level()

    def _step(self) -> list[events.Event]:
        direction, late_ticks = self.app.controls.steering(), _LATE_TICKS if self.app.settings.late_turns else 0
        if self.observer.code_file is None:
            return self.game.step(direction, late_ticks=late_ticks)
        with level_time_limit(Path(self.observer.code_file)):
            return self.game.step(direction, late_ticks=late_ticks)

    def _stop_for(self, error: LevelError) -> None:
        print(error, file=sys.stderr)
        self.app.speaker.stop_all()
        self.app.push(BrokenLevelScene(self.app, self, error))

    def _introduce_level(self) -> None:
        """Only once: not after a death, on a later lap, or on trying again."""
        board = self.observer.board
        if board not in self.introduced:
            self.introduced.add(board)
            self._set_reading_time(reading_seconds(board))

    def _set_reading_time(self, seconds: float) -> None:
        """The game is held back for as long as READY is too short to read the introduction in."""
        snapshot = self.observer.snapshot
        ready_left = (snapshot.phase_ends - snapshot.tick) / TICKS_PER_SECOND
        self.reading_left = max(0, seconds)
        self.stage.introducing = seconds > 0
        # Once READY has begun to run, it runs on.
        may_hold = snapshot.tick == snapshot.phase_began
        self.stage.held_for_introduction = may_hold and seconds > max(0, ready_left - _CLEAR_VIEW)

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


class BrokenLevelScene(MenuScene):
    """A function of the level has failed in the middle of a tick, so the game cannot go on."""

    def __init__(self, app: App, play: PlayScene, error: LevelError) -> None:
        super().__init__(app, over=play)
        self.play = play
        self.text = short(error.problems[0])
        self.menu = Menu(app, [Button("Leave", play.leave)], top=21, width=14)

    def go_back(self) -> None:
        self.play.leave()

    def draw_page(self, page: Page) -> None:
        draw_box(page, "THE LEVEL HAS A MISTAKE", self.text, self.menu)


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

"""What every mode of play shares: ticking a game, showing it, and pausing it."""

from __future__ import annotations

import sys
from math import ceil
from pathlib import Path
from weakref import WeakSet

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes import events
from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.game import Game, Orders
from pacman_nodes.game.observer import Observer
from pacman_nodes.game.outlook import GoalWatch
from pacman_nodes.game.statistics import Statistics
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.modes import Phase
from pacman_nodes.replays.recorder import Recorder
from pacman_nodes.replays.records import Frame, Outcome
from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.app import App
from pacman_nodes.ui.clock import Stepper
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.play.hints import Hints
from pacman_nodes.ui.play.introduction import reading_seconds
from pacman_nodes.ui.play.stage import Stage
from pacman_nodes.ui.replay.viewer import replay_scene
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.playing.pause import BrokenLevelScene, LostGoalScene, PauseScene
from pacman_nodes.ui.scenes.playing.tally import draw_tally
from pacman_nodes.ui.widgets.menu import Button, is_click

_GAME_OVER_TICKS = 100
_CLEAR_VIEW = 1.0  # seconds of READY, at the least, after the introduction has gone
_LATE_TICKS = 4  # by which a key may miss a junction
_COUNT, _SECONDS_A_COUNT = 3, 0.5
_TALLY_SECONDS = 1.5  # for which the game waits, on top of its own pause after a level
_INTERRUPTIONS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.CONTROLLERDEVICEREMOVED)


class GameScene(Scene):
    """A mode gives `new_game` and `finish`, and calls `restart` once it is set up."""

    frame_rate = None
    repeats_directions = False
    shows_pointer = False
    shows_tally = True  # after each level; a mode that ends with the level has a screen of its own

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.stepper = Stepper()
        self.introduced: WeakSet[BoardDescription] = WeakSet()
        self.hints: Hints | None = Hints(app.settings_file)
        self.recorder: Recorder | None = None
        self.replay: Replay | None = None  # once the game has ended

    def new_game(self) -> Game:
        raise NotImplementedError

    def finish(self) -> None:
        """The game is over, and has been on show for long enough."""
        raise NotImplementedError

    def inputs(self) -> tuple[Direction | None, Orders | None]:
        """For one tick: Pac-Man's direction, and any ghosts'."""
        return self.app.controls.directions.steering(), None

    def after_tick(self, happened: list[events.Event]) -> None:
        """The stage and the statistics have followed the tick by now."""

    def is_finished(self) -> bool:
        return self.over_for >= _GAME_OVER_TICKS

    def has_progress_to_lose(self) -> bool:
        return self.game.score > 0 or self.game.level_number > 1

    def extra_buttons(self) -> list[Button]:
        """What a mode adds to its pause menu and its summary."""
        return []

    def replay_labels(self) -> tuple[str, str, int | None]:
        """What a list of replays says of this game: its levels, its conditions and its seed."""
        return self.observer.board.title, "", None

    def keep_replay(self, replay: Replay) -> None:
        self.app.replays.add(replay)

    def end_recording(self, outcome: Outcome | None = None) -> None:
        """The game will not go on. Only the first call counts."""
        if self.recorder and not self.replay:
            levels, conditions, seed = self.replay_labels()
            outcome = outcome or self.recorder.outcome
            self.replay = self.recorder.replay(outcome, levels=levels, conditions=conditions, seed=seed)
            self.keep_replay(self.replay)

    def watch_replay(self) -> None:
        """From a screen that follows the game."""
        self.end_recording()
        if self.replay:
            self.app.push(replay_scene(self.app, self.replay))

    def again(self) -> None:
        """Start over, from the scene that lies on this one."""
        self.restart()
        self.app.pop()

    def leave(self) -> None:
        """Close this scene and the one that lies on it."""
        self.app.pop(2)

    def restart(self) -> None:
        self.app.speaker.stop_all()
        self.end_recording()
        self.game = self.new_game()
        self.observer = Observer(self.game)
        self.goal_watch = GoalWatch(self.game)
        self.recorder, self.replay = Recorder(self.observer.board, self.observer.snapshot), None
        self.stage = Stage(self.observer.board, self.observer.snapshot)
        self.stage.hints, self.stage.graph_lifts_dark = self.hints, False
        self.statistics, self.level_statistics = Statistics(), Statistics()
        self.over_for = 0
        # In seconds:
        self.reading_left = 0.0  # for which the level's introduction stays
        self.countdown_left = 0.0
        self.tally_left = 0.0
        self._introduce_level()

    def shown(self) -> None:
        self.app.speaker.hold(self.countdown_left > 0)

    def closed(self) -> None:
        self.app.speaker.stop_all()
        self.end_recording()
        self.stage.free_pictures()
        if self.hints:
            self.hints.save()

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
        elif action is Action.CONFIRM:
            self.tally_left = 0

    def pause(self, menu: Scene | None = None) -> None:
        if not self.game.over:
            in_action = self.observer.snapshot.phase in (Phase.PLAY, Phase.GHOST_EATEN)
            self.countdown_left = _COUNT * _SECONDS_A_COUNT if in_action else 0
            self.stage.countdown = None
            self.app.speaker.hold(True)
            self.app.push(menu or PauseScene(self.app, self))

    def advance(self, seconds: float) -> None:
        seconds_seen = min(seconds, 0.25)  # a stall is no time to read in
        if self.countdown_left:
            self._count_down(seconds_seen)
            return
        if self.reading_left:
            self._set_reading_time(self.reading_left - seconds_seen)
        self.tally_left = max(0, self.tally_left - seconds_seen)
        for _ in range(self.stepper.ticks(seconds, self.app.settings.game_speed)):
            if self._is_held() or self.is_finished():
                break
            try:
                self._tick()
            except LevelError as error:
                self._stop_for(error)
                return
            if lack := self.goal_watch.newly_lost():
                self.pause(LostGoalScene(self.app, self, lack))
                return
        if self.is_finished():
            survived = self.game.lives and not self.game.over
            self.end_recording("cleared" if survived else None)
            self.finish()

    def draw(self, surface: Surface) -> None:
        self.stage.draw(surface, self.app.settings, self.stepper.share, self.app.is_untouched(surface, self))
        snapshot = self.observer.snapshot
        if self.shows_tally and snapshot.phase is Phase.CLEARED and self.app.scenes[-1:] == [self]:
            draw_tally(Page(surface), snapshot, self.level_statistics)

    def _is_held(self) -> bool:
        snapshot = self.observer.snapshot
        return self.stage.held_for_introduction or (self.tally_left > 0 and snapshot.tick + 1 >= snapshot.phase_ends)

    def _count_down(self, seconds: float) -> None:
        self.countdown_left = max(0, self.countdown_left - seconds)
        count = ceil(self.countdown_left / _SECONDS_A_COUNT) or None
        if count and count != self.stage.countdown:
            self.app.speaker.click("move")
        self.stage.countdown = count
        if count is None:
            self.app.speaker.hold(False)

    def _tick(self) -> None:
        observer, was_playing = self.observer, self.game.playing
        happened = self._step()
        observer.update(happened)
        snapshot = observer.snapshot
        self.stage.follow(observer.board, snapshot, happened)
        if self.recorder:
            frame = Frame(snapshot, tuple(happened), self.stage.marked_ghost, self.stage.marked_way)
            self.recorder.add(observer.board, frame)
        self.app.speaker.hear(snapshot, happened, observer.board)
        if self.game.over:
            self.over_for += 1
        for event in happened:
            if isinstance(event, events.LevelStarted):
                self.level_statistics, self.tally_left = Statistics(), 0
                self._introduce_level()
            elif isinstance(event, events.LevelCleared) and self.shows_tally and snapshot.phase_ends > snapshot.tick:
                self.tally_left = (snapshot.phase_ends - snapshot.tick) / TICKS_PER_SECOND + _TALLY_SECONDS
        for statistics in (self.statistics, self.level_statistics):
            statistics.count(happened, was_playing)
        self.after_tick(happened)

    def _step(self) -> list[events.Event]:
        direction, orders = self.inputs()
        late_ticks = _LATE_TICKS if self.app.settings.late_turns else 0
        if self.observer.code_file is None:
            return self.game.step(direction, ghosts=orders, late_ticks=late_ticks)
        with level_time_limit(Path(self.observer.code_file)):
            return self.game.step(direction, ghosts=orders, late_ticks=late_ticks)

    def _stop_for(self, error: LevelError) -> None:
        print(error, file=sys.stderr)
        self.app.speaker.stop_all()
        self.end_recording("error")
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

"""The play scene: ticking a game under one of the modes, showing it, and the menus over it when it stops."""

from __future__ import annotations

import sys
from collections.abc import Callable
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
from pacman_nodes.game.outlook import GoalWatch, Lack
from pacman_nodes.game.snapshot import is_near_miss
from pacman_nodes.game.statistics import Statistics
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.modes import IN_ACTION, Phase
from pacman_nodes.replays.recorder import Recorder
from pacman_nodes.replays.records import Frame, Outcome
from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.app import App, Scene, Stepper
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.menus.settings import SettingsScene
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.tally import draw_tally
from pacman_nodes.ui.replay.viewer import replay_scene
from pacman_nodes.ui.stage.messages import Hints, reading_seconds
from pacman_nodes.ui.stage.stage import Stage
from pacman_nodes.ui.widgets.focus import is_click
from pacman_nodes.ui.widgets.menu import Button, Dialog, Menu, MenuScene, draw_box

_GAME_OVER_TICKS = 100
_CLEAR_VIEW = 1.0  # seconds of READY, at the least, after the introduction has gone
_LATE_TICKS = 4  # by which a key may miss a junction
_SLOW_MOTION, _SLOW_TICKS = 30, 4  # Time runs at this per cent during a near miss, and for so long after it.
_COUNT, _SECONDS_A_COUNT = 3, 0.5
_TALLY_SECONDS = 1.5  # for which the game waits, on top of its own pause after a level
_INTERRUPTIONS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.CONTROLLERDEVICEREMOVED)
_LACKS: dict[Lack, str] = {
    "pellets": "Some pellets are out of reach for good.",
    "things": "Some of the things to collect are out of reach for good.",
    "exit": "The exit is out of reach for good.",
    "score": "Too few points are left to reach the score.",
    "ghosts": "Too few power pellets are left to eat enough ghosts.",
}


def interrupts(event: Event) -> bool:
    return event.type in _INTERRUPTIONS or is_click(event)


class PlayMode:
    """One way to play: which games are started, when they end, and what follows. Its scene calls these hooks."""

    shows_tally = True  # A mode that ends with the level has a screen of its own instead.
    most_ready_ticks: int | None = None  # No more than this is shown of the first READY.
    play: PlayScene

    def __init__(self, app: App, match: Match) -> None:
        self.app, self.match = app, match

    def new_game(self) -> Game:
        game, self.leaderboard, self.seed = self.match.start(self.app)
        return game

    def started(self) -> None:
        """A game has begun."""

    def shown(self) -> None:
        # A game counts at the slowest speed at which any of it was played.
        speed = min(self.leaderboard.speed, self.app.settings.game_speed)
        self.leaderboard = self.leaderboard._replace(speed=speed)
        self.label_stage()

    def closed(self) -> None:
        """The scene is gone for good."""

    def label_stage(self) -> None:
        board = self.leaderboard
        words = [
            board.difficulty,
            f"seed {self.seed}" if self.match.shows_seed else "",
            "own rules" if board.rules_key else "",
            f"{board.speed}%" if board.speed != 100 else "",
        ]
        self.play.stage.caption = " · ".join(filter(None, words))

    def take(self, event: Event) -> bool:
        """See an event before the scene does, and return whether it is dealt with."""
        return False

    def act(self, action: Action) -> bool:
        """See an action before the scene does, and return whether it is dealt with."""
        return False

    def inputs(self) -> tuple[Direction | None, Orders | None]:
        """Return Pac-Man's direction for one tick, and any ghosts'."""
        return self.app.controls.directions.steering(), None

    def after_tick(self, happened: list[events.Event]) -> None:
        """The stage and the statistics have followed the tick by now."""

    def is_finished(self) -> bool:
        return self.play.over_for >= _GAME_OVER_TICKS

    def finish(self) -> None:
        """The game is over, and has been on show for long enough."""
        self.app.pop()

    def has_progress_to_lose(self) -> bool:
        return False

    def extra_buttons(self) -> list[Button]:
        """Return what this mode adds to its pause menu and its summary."""
        return []

    def conditions(self) -> str:
        """Return what a list of replays says of this game."""
        return self.leaderboard.conditions

    def offer_replay(self, replay: Replay) -> None:
        """The game's replay is among the last ten, and may be worth keeping for longer."""

    def again(self) -> None:
        """Start over, from the scene that lies on the game."""
        self.play.restart()
        self.app.pop()

    def leave(self) -> None:
        """Close the game and the scene that lies on it."""
        self.app.pop(2)


class PlayScene(Scene):
    """The one scene in which a person plays. Its mode says what is played."""

    frame_rate = None
    repeats_directions = False
    shows_pointer = False

    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode.app)
        self.mode, mode.play = mode, self
        self.stepper = Stepper()
        self.introduced: WeakSet[BoardDescription] = WeakSet()
        self.hints: Hints | None = Hints(self.app.settings_file)
        self.recorder: Recorder | None = None
        self.replay: Replay | None = None  # It is set once the game has ended.
        self.restart()

    def end_recording(self, outcome: Outcome | None = None) -> None:
        """The game will not go on. Only the first call counts."""
        if self.recorder and not self.replay:
            mode, outcome = self.mode, outcome or self.recorder.outcome
            self.replay = self.recorder.replay(
                outcome, levels=mode.leaderboard.levels, conditions=mode.conditions(), seed=mode.seed
            )
            self.app.replays.add(self.replay)
            mode.offer_replay(self.replay)

    def watch_replay(self) -> None:
        """Show the game again, from a screen that follows it."""
        self.end_recording()
        if self.replay:
            self.app.push(replay_scene(self.app, self.replay))

    def restart(self) -> None:
        self.app.speaker.stop_all()
        self.end_recording()
        self.game = self.mode.new_game()
        self.observer = Observer(self.game)
        self.goal_watch = GoalWatch(self.game)
        self.recorder, self.replay = Recorder(self.observer.board, self.observer.snapshot), None
        self.stage = Stage(self.observer.board, self.observer.snapshot)
        self.stage.hints, self.stage.graph_lifts_dark = self.hints, False
        self.statistics, self.level_statistics = Statistics(), Statistics()
        self.over_for = self.slowed_until = 0
        # In seconds:
        self.reading_left = 0.0  # for which the level's introduction stays
        self.countdown_left = 0.0
        self.tally_left = 0.0
        self._introduce_level()
        self.mode.started()
        self.mode.label_stage()

    def shown(self) -> None:
        self.mode.shown()
        self.app.speaker.hold(self.countdown_left > 0)

    def closed(self) -> None:
        self.app.speaker.stop_all()
        self.end_recording()
        self.stage.free_pictures()
        if self.hints:
            self.hints.save()
        self.mode.closed()

    def take(self, event: Event) -> bool:
        if self.mode.take(event):
            return True
        if interrupts(event):
            self.pause()
        return False

    def act(self, action: Action) -> None:
        if self.mode.act(action):
            return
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
            in_action = self.observer.snapshot.phase in IN_ACTION
            self.countdown_left = _COUNT * _SECONDS_A_COUNT if in_action else 0
            self.stage.countdown = None
            self.app.speaker.hold(True)
            self.app.push(menu or PauseScene(self.mode))

    def advance(self, seconds: float) -> None:
        seconds_seen = min(seconds, 0.25)  # a stall is no time to read in
        if self.countdown_left:
            self._count_down(seconds_seen)
            return
        if self.reading_left:
            self._set_reading_time(self.reading_left - seconds_seen)
        self.tally_left = max(0, self.tally_left - seconds_seen)
        try:
            self._play_for(seconds)
        except LevelError as error:
            self._stop_for(error)

    def _play_for(self, seconds: float) -> None:
        snapshot, most = self.observer.snapshot, self.mode.most_ready_ticks
        if most and snapshot.phase is Phase.READY and not (self.statistics.ticks or self.reading_left):
            for _ in range(snapshot.phase_ends - snapshot.tick - most):
                self._tick()  # These are played, only not waited for, so the game is the same in every mode.
        speed = self.app.settings.game_speed * (_SLOW_MOTION if self.stage.is_slowed else 100) // 100
        for _ in range(self.stepper.ticks(seconds, speed)):
            if self._is_held() or self.mode.is_finished():
                break
            self._tick()
            if lack := self.goal_watch.newly_lost():
                self.pause(LostGoalScene(self.mode, lack))
                return
        if self.mode.is_finished():
            self.end_recording("cleared" if self.game.lives and not self.game.over else None)
            self.mode.finish()

    def draw(self, surface: Surface) -> None:
        self.stage.draw(surface, self.app.settings, self.stepper.share, self.app.is_untouched(surface, self))
        snapshot = self.observer.snapshot
        if self.mode.shows_tally and snapshot.phase is Phase.CLEARED and self.app.scenes[-1:] == [self]:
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
        if is_near_miss(self.stage.previous, snapshot):
            self.slowed_until = snapshot.tick + _SLOW_TICKS
        self.stage.is_slowed = snapshot.tick < self.slowed_until and snapshot.phase is Phase.PLAY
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
            elif (
                isinstance(event, events.LevelCleared) and self.mode.shows_tally and snapshot.phase_ends > snapshot.tick
            ):
                self.tally_left = (snapshot.phase_ends - snapshot.tick) / TICKS_PER_SECOND + _TALLY_SECONDS
        for statistics in (self.statistics, self.level_statistics):
            statistics.count(happened, was_playing)
        self.mode.after_tick(happened)

    def _step(self) -> list[events.Event]:
        direction, orders = self.mode.inputs()
        late_ticks = _LATE_TICKS if self.app.settings.late_turns else 0
        if self.observer.code_file is None:
            return self.game.step(direction, ghosts=orders, late_ticks=late_ticks)
        with level_time_limit(Path(self.observer.code_file)):
            return self.game.step(direction, ghosts=orders, late_ticks=late_ticks)

    def _stop_for(self, error: LevelError) -> None:
        print(error, file=sys.stderr)
        self.app.speaker.stop_all()
        self.end_recording("error")
        self.app.push(BrokenLevelScene(self.mode, error))

    def _introduce_level(self) -> None:
        """Introduce a level only once: not after a death, on a later lap, or on trying again."""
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


class PauseScene(MenuScene):
    def __init__(self, mode: PlayMode) -> None:
        app = mode.app
        super().__init__(app, over=mode.play)
        self.mode = mode
        items = [
            Button("Resume", app.pop),
            Button("Restart", lambda: self._give_up("Restart", mode.again)),
            *mode.extra_buttons(),
            Button("Settings", lambda: app.push(SettingsScene(app))),
            Button("Leave", lambda: self._give_up("Leave", mode.leave)),
        ]
        self.menu = Menu(app, items, top=17, width=14)

    def act(self, action: Action) -> None:
        super().act(Action.BACK if action is Action.PAUSE else action)

    def draw_page(self, page: Page) -> None:
        draw_box(page, "PAUSED", "", self.menu)

    def _give_up(self, label: str, then: Callable[[], None]) -> None:
        """End the game, but ask first if anything would be lost."""
        if not self.mode.has_progress_to_lose():
            then()
            return
        game = self.mode.play.game
        where = f" on level {game.level_number}" if game.level_number > 1 else ""
        text = f"This game ends here, with {game.score} points{where}."
        self.app.push(Dialog(self.app, f"{label}?", text, {"Go on playing": None, label: then}, over=self.over))


class LostGoalScene(MenuScene):
    """Nothing that the player does from here can finish the level."""

    def __init__(self, mode: PlayMode, lack: Lack) -> None:
        app = mode.app
        super().__init__(app, over=mode.play)
        self.text = _LACKS[lack]
        items = [Button("Restart", mode.again), Button("Play on", app.pop), Button("Leave", mode.leave)]
        self.menu = Menu(app, items, top=19, width=14)

    def draw_page(self, page: Page) -> None:
        draw_box(page, "NO WAY TO FINISH", self.text, self.menu)


class BrokenLevelScene(MenuScene):
    """A function of the level has failed in the middle of a tick, so the game cannot go on."""

    def __init__(self, mode: PlayMode, error: LevelError) -> None:
        app = mode.app
        super().__init__(app, over=mode.play)
        self.mode = mode
        self.text = short(error.problems[0])
        self.menu = Menu(app, [Button("Leave", mode.leave)], top=21, width=14)

    def go_back(self) -> None:
        self.mode.leave()

    def draw_page(self, page: Page) -> None:
        draw_box(page, "THE LEVEL HAS A MISTAKE", self.text, self.menu)

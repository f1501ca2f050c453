"""The screen that plays a recording, with a pause, single ticks, speeds and seeking."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.replays.file import read_replay
from pacman_nodes.replays.records import Mark
from pacman_nodes.replays.replay import Replay, ReplayError, Timeline
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.saves.replays import Kept
from pacman_nodes.ui.app import App, Scene, Stepper
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, TEXT
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.replay.playback import Playback
from pacman_nodes.ui.replay.seek_band import HEIGHT, BandState, Control, SeekBand, key_help
from pacman_nodes.ui.widgets.focus import is_click

SPEEDS = (25, 50, 100, 200, 400, 800)  # in per cent
LEAD_TICKS = 4 * TICKS_PER_SECOND  # shown before a death
_SKIP_TICKS = 5 * TICKS_PER_SECOND
_GRACE_TICKS = TICKS_PER_SECOND  # so soon after a mark, going back means the mark before it

_CONTROLS: dict[Action, Control] = {
    Action.CONFIRM: "play",
    Action.PAUSE: "play",
    Action.UP: "faster",
    Action.DOWN: "slower",
    Action.GRAPH: "graph",
    Action.BACK: "leave",
}
_MARK_KEYS = {pygame.KSCAN_PAGEUP: -1, pygame.KSCAN_PAGEDOWN: 1}
_MARK_BUTTONS = {pygame.CONTROLLER_BUTTON_LEFTSHOULDER: -1, pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: 1}
_TICK_KEYS = {pygame.KSCAN_COMMA: -1, pygame.KSCAN_PERIOD: 1}
_TENTHS = {getattr(pygame, f"KSCAN_{tenth}"): tenth for tenth in range(10)}


class ViewerScene(Scene):
    def __init__(self, app: App, timeline: Timeline, caption: str, start: int = 0, stop: int | None = None) -> None:
        """It begins at the frame `start`, and pauses at `stop`."""
        super().__init__(app)
        self.playback = Playback(timeline, caption, start)
        self.start, self.stop = start, stop
        self.stepper = Stepper()
        self.speed_percent = 100
        self.paused = self.dragging = False
        self.damage = ""  # what has ended the showing
        self.pointer: tuple[int, int] | None = None
        self.panel = SeekBand(Rect(), 1)

    @property
    def frame_rate(self) -> int | None:  # type: ignore[override]
        return None if self.is_running else 0

    @property
    def is_running(self) -> bool:
        return not (self.paused or self.dragging or self.damage or self.is_at_end)

    @property
    def is_at_end(self) -> bool:
        return self.playback.index == self.playback.last

    @property
    def span(self) -> int:
        """Return the frames that the whole bar stands for."""
        return self.playback.last

    def reach(self, index: int) -> None:
        """That frame is about to be wanted. A game that is still being played goes on to it."""

    def shown(self) -> None:
        self.app.speaker.stop_all()
        self.app.speaker.hold(False)

    def closed(self) -> None:
        self.app.speaker.stop_all()
        self.playback.stage.free_pictures()

    def take(self, event: Event) -> bool:
        with self._showing_damage():
            if event.type == pygame.KEYDOWN and ("keys", event.scancode) not in self.app.controls.bindings:
                self._take_key(event.scancode)
            elif (
                event.type == pygame.CONTROLLERBUTTONDOWN
                and ("buttons", event.button) not in self.app.controls.bindings
            ):
                self._go_to_mark(_MARK_BUTTONS.get(event.button, 0))
            else:
                self._take_mouse(event)
        return False

    def act(self, action: Action) -> None:
        with self._showing_damage():
            if action in _CONTROLS:
                self._use(_CONTROLS[action])
            elif action.direction and self.paused:
                self._step(action.direction.dx)
            elif action.direction:
                self._seek(self.playback.index + action.direction.dx * _SKIP_TICKS)

    def advance(self, seconds: float) -> None:
        if not self.is_running:
            return
        playback, ticks = self.playback, self.stepper.ticks(seconds, self.speed_percent)
        self.reach(playback.index + ticks)
        with self._showing_damage():
            for _ in range(min(ticks, playback.last - playback.index)):
                frame = playback.step()
                if self.speed_percent == 100:
                    self.app.speaker.hear(frame.snapshot, frame.events, playback.stage.board)
                if playback.index == self.stop:
                    self._set_paused(True)
                    break
        if self.is_at_end:
            self.app.speaker.hold(True)
        self.app.stale = True  # the frame on which it stops must be drawn too

    def draw(self, surface: Surface) -> None:
        page, playback = Page(surface), self.playback
        stage_area = Rect(0, 0, surface.width, surface.height - round(HEIGHT * page.unit))
        panel_area = Rect(stage_area.bottomleft, (surface.width, surface.height - stage_area.height))
        if (panel_area, page.unit) != (self.panel.area, self.panel.unit):
            self.panel = SeekBand(panel_area, page.unit)
        if not self.damage:
            with self._showing_damage():
                playback.draw(
                    surface.subsurface(stage_area), self.app.settings, self.stepper.share if self.is_running else 1
                )
        if self.damage:
            surface.fill(BACKGROUND)
            page.write("THIS CANNOT BE SHOWN", 0, 12, 1.15, BAD)
            page.paragraph(self.damage, 15, 0.6, TEXT, most=8)
        state = BandState(
            frame=playback.index,
            last=playback.last,
            span=self.span,
            marks=playback.timeline.marks,
            speed_percent=self.speed_percent,
            button="again" if self.is_at_end else "play" if self.paused else "pause",
            graph_is_on=playback.stage.graph_overlay.entity is not None,
            keys=key_help(self.app.controls, self.paused, self.is_at_end),
            pointer=self.pointer,
        )
        self.panel.draw(surface, state)

    def _take_key(self, scancode: int) -> None:
        if scancode in _MARK_KEYS:
            self._go_to_mark(_MARK_KEYS[scancode])
        elif scancode in _TICK_KEYS:
            self._step(_TICK_KEYS[scancode])
        elif scancode in _TENTHS:
            self._seek(self.playback.last * _TENTHS[scancode] // 10)
        elif scancode in (pygame.KSCAN_HOME, pygame.KSCAN_END):
            self._seek(0 if scancode == pygame.KSCAN_HOME else self.playback.last)

    def _take_mouse(self, event: Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self.pointer = event.pos
            if self.dragging:
                self._seek_on_bar(event.pos[0])
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.dragging = False
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = None
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self._step(-1 if event.y > 0 else 1)
        elif is_click(event):
            self._click(event.pos)

    def _click(self, point: tuple[int, int]) -> None:
        if mark := self.panel.mark_at(point, self.playback.timeline.marks, self.span):
            self._seek(_start_of(mark))
        elif self.panel.is_on_bar(point):
            self.dragging = True
            self._seek_on_bar(point[0])
        elif control := self.panel.control_at(point):
            self._use(control)
        elif not self.panel.area.collidepoint(point):
            self._use("play")

    def _use(self, control: Control) -> None:
        match control:
            case "leave":
                self.app.pop()
            case "graph":
                self.playback.stage.graph_overlay.show_next()
            case "back" | "forward":
                self._step(1 if control == "forward" else -1)
            case "slower" | "faster":
                place = SPEEDS.index(self.speed_percent) + (1 if control == "faster" else -1)
                self.speed_percent = SPEEDS[max(0, min(len(SPEEDS) - 1, place))]
                self.app.speaker.stop_all()
            case "play" if self.is_at_end:
                self.play_again()
            case "play":
                self._set_paused(not self.paused)

    def play_again(self) -> None:
        self._seek(self.start)
        self._set_paused(False)

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.app.speaker.hold(paused)

    def _step(self, change: int) -> None:
        self._set_paused(True)
        self.reach(self.playback.index + change)
        if change < 0:
            self.playback.seek_with_effects(self.playback.index + change)
        elif self.playback.index < self.playback.last:
            self.playback.step()

    def _seek(self, index: int) -> None:
        self.reach(index)
        self.app.speaker.stop_all()
        self.app.speaker.hold(self.paused)
        self.playback.seek(index)

    def _seek_on_bar(self, x: int) -> None:
        self._seek(min(self.playback.last, self.panel.index_at(x, self.span)))

    def _go_to_mark(self, way: int) -> None:
        starts, now = [_start_of(mark) for mark in self.playback.timeline.marks], self.playback.index
        if way > 0:
            self._seek(min((start for start in starts if start > now), default=self.playback.last))
        elif way < 0:
            self._seek(max((start for start in starts if start < now - _GRACE_TICKS), default=0))

    @contextmanager
    def _showing_damage(self) -> Iterator[None]:
        try:
            yield
        except ReplayError as error:
            if not self.damage:
                print(error, file=sys.stderr)
                self.damage = short(error.problems[0])
            self.app.speaker.stop_all()


def _start_of(mark: Mark) -> int:
    return max(0, mark.frame - LEAD_TICKS) if mark.kind == "death" else mark.frame


def replay_scene(app: App, replay: Replay, start: int = 0, stop: int | None = None) -> ViewerScene:
    summary = replay.summary
    return ViewerScene(app, replay, f"Replay · {Path(summary.bot).name or summary.conditions}", start, stop)


def watch(app: App, load: Callable[[], Replay]) -> None:
    """Show a replay over the present screen, or say why it cannot be."""
    try:
        app.push(replay_scene(app, load()))
    except ReplayError as error:
        print(error, file=sys.stderr)
        app.notices.replace(short(error.problems[0]), BAD)


def watch_kept(app: App, kept: Kept) -> None:
    watch(app, lambda: app.replays.open(kept))


def watch_file(app: App, path: Path) -> None:
    watch(app, lambda: read_replay(path))

"""The main loop: a stack of scenes in one window, what they all share, and what it asks of each."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.saves.folders import progress_path, replays_folder, rushes_path, scores_path, settings_path
from pacman_nodes.saves.progress import ProgressStore
from pacman_nodes.saves.replays import ReplayLibrary
from pacman_nodes.saves.scores import RushStore, ScoreStore
from pacman_nodes.saves.settings import Settings, SettingsFile
from pacman_nodes.ui.art.palette import FAINT
from pacman_nodes.ui.audio.speaker import Speaker
from pacman_nodes.ui.controls import Action, Controls
from pacman_nodes.ui.notices import Notices
from pacman_nodes.ui.window import Window

_LONGEST_FRAME = 0.25
_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_GRACE_SECONDS = 2
_IDLE_FRAME = 1 / 60  # how often a screen that stands still looks for input
_VSYNC_LEAD = 0.98  # frames are due a little early, so that vsync sets the pace where there is one
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Scene:
    # None follows the display. 0 draws only after an event, so that an idle screen costs nothing.
    frame_rate: int | None = 0
    repeats_directions = True
    shows_pointer = True

    def __init__(self, app: App) -> None:
        self.app = app

    def reads_text(self) -> bool:
        """Tell whether typed text is wanted. If so, a held letter may call up the system's accents or input method."""
        return False

    def shown(self) -> None:
        """It has come to the top, for the first time or again."""

    def covered(self) -> None:
        """Another scene has been put on it."""

    def closed(self) -> None:
        """It is gone for good."""

    def may_quit(self) -> bool:
        """The player wants to close the window."""
        return True

    def take(self, event: Event) -> bool:
        """See an event first. Return True to keep it from becoming an action."""
        return False

    def act(self, action: Action) -> None:
        """Respond to a key or a button."""

    def advance(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError


class Stepper:
    """`share` is how far the next tick has come, for drawing between two."""

    def __init__(self) -> None:
        self.share = 0.0

    def ticks(self, seconds: float, speed_percent: int = 100) -> int:
        if seconds > _LONGEST_FRAME:
            return 1  # a stall is time that never happened, not time to catch up on
        whole, self.share = divmod(self.share + seconds * TICKS_PER_SECOND * speed_percent / 100, 1)
        return int(whole)


class Terminated(KeyboardInterrupt):
    """Like Ctrl-C, it passes through code that catches the errors of a user's file."""


class Termination:
    """A signal sets `requested`, so that the frame can finish. A frame that hangs is broken off with `Terminated`."""

    def __init__(self) -> None:
        self.requested = False
        self._former: dict[int, Any] = {}
        self._timer: threading.Timer | None = None

    def __enter__(self) -> Termination:
        if threading.current_thread() is threading.main_thread():
            for number in _SIGNALS:
                if signal.getsignal(number) == signal.SIG_DFL:  # nohup, for one, has chosen otherwise
                    self._former[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        if self._timer:
            self._timer.cancel()
        for number, handler in self._former.items():
            signal.signal(number, handler)
        return kind is Terminated

    def _handle(self, number: int, _: object) -> None:
        if self._timer is None:
            self.requested = True
            self._timer = threading.Timer(_GRACE_SECONDS, self._interrupt, [number])
            self._timer.start()
        elif self._timer.finished.is_set():
            raise Terminated

    def _interrupt(self, number: int) -> None:
        assert self._timer
        self._timer.finished.set()
        os.kill(os.getpid(), number)  # only a real signal wakes a call that blocks


class App:
    def __init__(
        self,
        open_file: Callable[[App, Path], object],
        mute: bool = False,
        fullscreen: bool = False,
        designing: bool = False,
    ) -> None:
        """`open_file` is given each file that is dropped on the window."""
        self.open_file = open_file
        self.notices = Notices()
        self.settings_file = SettingsFile(settings_path(), self.report)
        self.controls = Controls(self.settings_file)
        self.speaker = Speaker()
        self.scenes: list[Scene] = []
        # Flags on the command line hold for this run only, so they are kept apart from the settings.
        self.muted = mute or self.settings.muted
        self.fullscreen = fullscreen or self.settings.fullscreen
        self._size_setting = "design_window_size" if designing else "window_size"
        self.stale = True  # whether the window needs drawing
        self._first_click_was_here = True  # whether the top scene was showing when a double click began

    @property
    def settings(self) -> Settings:
        return self.settings_file.values

    @cached_property
    def scores(self) -> ScoreStore:
        return ScoreStore(scores_path(), self.report)

    @cached_property
    def progress(self) -> ProgressStore:
        return ProgressStore(progress_path(), self.report)

    @cached_property
    def rushes(self) -> RushStore:
        return RushStore(rushes_path(), self.report)

    @cached_property
    def replays(self) -> ReplayLibrary:
        return ReplayLibrary(replays_folder(), self.report)

    def report(self, message: str) -> None:
        print(message, file=sys.stderr)
        # The window has no room for folders; stderr has them.
        for folder in (settings_path().parent, scores_path().parent):
            message = message.replace(f"{folder}{os.sep}", "")
        self.notices.add(message)

    def change(self, **settings: Any) -> None:
        self.settings_file.change(**settings)
        self.muted = settings.get("muted", self.muted)
        self.fullscreen = settings.get("fullscreen", self.fullscreen)
        if settings.keys() & {"keys", "buttons"}:
            self.controls.bind()
        self.speaker.set_volume(0 if self.muted else self.settings.volume, self.settings.music_volume)
        self.window.set_fullscreen(self.fullscreen)

    def is_untouched(self, surface: pygame.Surface, scene: Scene) -> bool:
        """Tell whether it is the window's, and shows just what that scene drew last."""
        is_alone = self.scenes[-1:] == [scene] and not self.notices.waiting
        return is_alone and not self.stale and surface is self.window.surface

    def push(self, *scenes: Scene) -> None:
        if self.scenes:
            self.scenes[-1].covered()
        self.scenes += scenes
        self._show_top()

    def pop(self, count: int = 1, then: Scene | None = None) -> None:
        for _ in range(count):
            self.scenes.pop().closed()
        self.scenes += [then] if then else []
        self._show_top()

    def quit(self) -> None:
        """Close every scene, unless one has something to ask first."""
        while self.scenes and self.scenes[-1].may_quit():
            self.scenes.pop().closed()

    def open_window(self) -> Window:
        """Call it before `run` to show something while the scenes are still to be made."""
        if not hasattr(self, "window"):
            self.window: Window = Window(self.fullscreen, getattr(self.settings, self._size_setting))
        return self.window

    def open(self, *scenes: Scene) -> None:
        """Show the first frame, and only then start the devices that can be slow to answer."""
        self.open_window()
        self.scenes = list(scenes)
        self._show_top()
        self._draw()
        self.speaker.open(self.report)
        self.speaker.set_volume(0 if self.muted else self.settings.volume, self.settings.music_volume)
        self.controls.start_pads()

    def run(self, *scenes: Scene) -> None:
        try:
            with Termination() as termination:
                self.open(*scenes)
                self._loop(termination)
        finally:
            self.close()

    def _loop(self, termination: Termination) -> None:
        display_frame = _VSYNC_LEAD / self.window.refresh_rate
        last = due = time.perf_counter()
        while self.scenes and not termination.requested:
            rate = self.scenes[-1].frame_rate
            due = max(due + (display_frame if rate is None else 1 / rate if rate else _IDLE_FRAME), last)
            time.sleep(max(0, due - time.perf_counter()))
            now = time.perf_counter()
            self.frame(now - last)
            last = now

    def close(self) -> None:
        scenes, self.scenes = self.scenes, []
        for scene in reversed(scenes):
            scene.closed()
        # Left to the garbage collector, these would be freed after SDL has gone, or is running anew.
        self.controls.stop_pads()
        self.speaker.close()
        if hasattr(self, "window"):
            if size := self.window.chosen_size:
                self.settings_file.change(**{self._size_setting: size})
            self.window.window.destroy()
            del self.window
        pygame.quit()
        self.settings_file.close()
        for store in vars(self).keys() & {"scores", "progress", "rushes"}:
            getattr(self, store).file.close()
        if "replays" in vars(self):
            self.replays.wait()

    def frame(self, seconds: float) -> None:
        """Take the input, let `seconds` pass, and draw."""
        events = pygame.event.get()
        for press, text in pairwise(events):
            if (press.type, text.type) == (pygame.KEYDOWN, pygame.TEXTINPUT):
                press.typed = text.text  # pygame's own `unicode` can be that of a US keyboard
        for event in events:
            if self.scenes:
                self._dispatch(event)
        if self.scenes and self.scenes[-1].repeats_directions and (action := self.controls.repeated(seconds)):
            self.scenes[-1].act(action)
            self.stale = True
        if self.scenes:
            self.scenes[-1].advance(seconds)
        if self.notices.advance(seconds):
            self.stale = True
        if self.scenes and (self.stale or self.scenes[-1].frame_rate != 0):
            self._draw()
        self.speaker.advance(seconds)

    def _dispatch(self, event: Event) -> None:
        self.stale = True
        if event.type in _MOUSE_EVENTS:
            event.pos = self.window.to_pixels(event.pos)
        if event.type == pygame.MOUSEBUTTONDOWN:
            if getattr(event, "clicks", 1) <= 1:
                self._first_click_was_here = True
            elif not self._first_click_was_here:
                return
        action = self.controls.translate(event)
        scene = self.scenes[-1]
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.KEYMAPCHANGED:
            self._switch_text_input()
        elif event.type == pygame.DROPFILE:
            self.open_file(self, Path(event.file))
        elif scene.take(event):
            self.controls.forget_held()
        elif action is Action.MUTE:
            self.change(muted=not self.muted)
            self.notices.replace("Sound off" if self.muted else "Sound on", FAINT)
        elif action is Action.FULLSCREEN:
            self.change(fullscreen=not self.fullscreen)
        elif action:
            scene.act(action)

    def _show_top(self) -> None:
        self.stale = True
        self._first_click_was_here = False
        self.controls.forget_taps()
        if self.scenes:
            pygame.mouse.set_visible(self.scenes[-1].shows_pointer)
            self._switch_text_input()
            self.scenes[-1].shown()

    def _switch_text_input(self) -> None:
        if self.scenes[-1].reads_text():
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def _draw(self) -> None:
        surface = self.window.surface
        self.scenes[-1].draw(surface)
        self.notices.draw(surface)
        self.window.flip()
        self.stale = False

"""Stopping a user's code that loops, sleeps or waits for the keyboard."""

from __future__ import annotations

import io
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.scripts import MisuseError, TimeLimitError, blame, is_our_file, is_users_file

LEVEL_SECONDS = 3.0
_SAMPLE_SECONDS = 0.05


@contextmanager
def level_time_limit(path: Path, seconds: float | None = None) -> Iterator[None]:
    """Load or build a level in here. If its own code runs too long, this raises `LevelError` at that line."""
    try:
        with TimeLimit(seconds or LEVEL_SECONDS):
            yield
    except TimeLimitError as cause:
        raise LevelError([blame(cause, str(path.absolute()))]) from None


class TimeLimit:
    """A context manager that raises `TimeLimitError` inside the user's code, once that has run for `seconds`.

    It looks at the stack twenty times a second, as a profiler does, and counts only the user's time: a large maze may
    take as long as it needs in our code. Signals do the stopping, so outside the main thread there is no limit.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._used = 0.0
        self._outer_frames: set[FrameType] = set()
        self._free_call: FrameType | None = None
        self._error: TimeLimitError | None = None
        self._cleanup = ExitStack()

    def restart(self) -> None:
        """Allow the whole time again. It is cheap enough to come before every call of a user's function."""
        self._used = 0.0
        if self._error:
            raise self._error

    def __enter__(self) -> TimeLimit:
        self._used, self._error = 0.0, None
        if threading.current_thread() is threading.main_thread():
            self._outer_frames = set(_stack(sys._getframe()))
            self._cleanup.callback(setattr, sys, "stdin", sys.stdin)
            sys.stdin = _NoKeyboard()
            self._start_sampling()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._cleanup.close()
        self._outer_frames, self._free_call = set(), None
        if self._error and error is not self._error and not isinstance(error, KeyboardInterrupt):
            raise self._error  # the user's code caught it

    if sys.platform == "win32":

        def _start_sampling(self) -> None:
            """Windows has no timer signal, so a thread watches. Only SIGINT wakes a `sleep` there."""
            done, overdue = threading.Event(), threading.Event()

            def watch(main_thread: int) -> None:
                while not done.wait(_SAMPLE_SECONDS):
                    if self._sample(sys._current_frames().get(main_thread)):
                        overdue.set()
                        signal.raise_signal(signal.SIGINT)

            def on_interrupt(number: int, frame: FrameType | None) -> None:
                if overdue.is_set():
                    self._stop(frame)
                elif callable(on_ctrl_c):
                    on_ctrl_c(number, frame)

            on_ctrl_c = signal.signal(signal.SIGINT, on_interrupt)
            watcher = threading.Thread(target=watch, args=[threading.get_ident()], daemon=True)
            watcher.start()
            self._cleanup.callback(signal.signal, signal.SIGINT, on_ctrl_c or signal.SIG_DFL)
            self._cleanup.callback(watcher.join)
            self._cleanup.callback(done.set)

    else:

        def _start_sampling(self) -> None:
            def on_timer(number: int, frame: FrameType | None) -> None:
                if self._sample(frame):
                    self._stop(frame)

            handler = signal.signal(signal.SIGALRM, on_timer)
            timer = signal.setitimer(signal.ITIMER_REAL, _SAMPLE_SECONDS, _SAMPLE_SECONDS)
            self._cleanup.callback(signal.setitimer, signal.ITIMER_REAL, *timer)
            self._cleanup.callback(signal.signal, signal.SIGALRM, handler or signal.SIG_DFL)
            self._cleanup.callback(signal.setitimer, signal.ITIMER_REAL, 0)

    def _sample(self, frame: FrameType | None) -> bool:
        """Count this moment if it is the user's, and return whether their time is up."""
        users_frame, callee = self._innermost_users_frame(frame)
        if users_frame is None:
            return False
        # One long call such as super().__init__ is not the user's time. A loop of many calls is.
        free_call = callee if callee and _may_take_long(callee) else None
        if free_call is None or free_call is not self._free_call:
            self._used += _SAMPLE_SECONDS
        self._free_call = free_call
        return self._used >= self.seconds

    def _innermost_users_frame(self, innermost: FrameType | None) -> tuple[FrameType | None, FrameType | None]:
        """Return the innermost frame of the user's code, and the one that it is calling."""
        callee = None
        for frame in _stack(innermost):
            if frame in self._outer_frames:
                break
            if is_users_file(frame.f_code.co_filename):
                return frame, callee
            callee = frame
        return None, None

    def _stop(self, frame: FrameType | None) -> None:
        if self._innermost_users_frame(frame)[0] is None:
            return
        if self._error:
            self._raise_in_except_clause(frame, self._error)
        else:
            self._error = TimeLimitError(f"stopped here after {self.seconds:g} s; does a loop or a wait never end?")
        raise self._error

    def _raise_in_except_clause(self, innermost: FrameType | None, error: TimeLimitError) -> None:
        """A loop around a bare `except:` has caught the error. Only a trace function can raise outside its `try`."""

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line":
                raise error
            return trace

        for frame in _stack(innermost):
            if frame not in self._outer_frames and is_users_file(frame.f_code.co_filename):
                frame.f_trace = trace
        self._cleanup.callback(sys.settrace, sys.gettrace())
        sys.settrace(lambda frame, event, argument: None)


class _NoKeyboard(io.StringIO):
    """Stands in for stdin: no signal ends a wait for the keyboard on every system."""

    def read(self, size: int | None = -1, /) -> NoReturn:
        raise MisuseError("nobody can type an answer here; remove this input()")

    readline = read


def _may_take_long(call: FrameType) -> bool:
    """Tell whether this is a call of our code, or an import, which may be of a large library."""
    file = call.f_code.co_filename
    return is_our_file(file) or file.startswith("<frozen importlib")


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back

"""Ending the main loop when the system says so. SDL would make it a click on the close button, which may ask first."""

from __future__ import annotations

import os
import signal
import threading
from typing import Any

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_GRACE_SECONDS = 2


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

"""Work in another process, for a window that must never wait for it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from pacman_nodes.workshop.worker import Reply, Worker


class Job:
    """A worker. A thread starts, feeds and stops it, since each of those can block."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._replies: Queue[Reply] = Queue()
        self._worker: Worker | None = None

    def start(self, function: Callable[..., object], arguments: Callable[[], tuple[object, ...]] = tuple) -> None:
        """`arguments` is called on that thread."""

        def send(replies: Queue[Reply]) -> None:
            if replies is not self._replies:
                return  # it has been stopped since
            if self._worker is None:
                self._worker = Worker(replies)
                self._worker.start_job(_give_way)
            self._worker.start_job(function, *arguments())

        self._thread.submit(send, self._replies)

    def reply(self) -> Reply | None:
        """The next one that has a value or an error."""
        while not self._replies.empty():
            reply = self._replies.get()
            if reply.error:
                self.stop()
            if reply.error or reply.value is not None:
                return reply
        return None

    def stop(self) -> None:
        self._replies = Queue()
        self._thread.submit(self._stop_worker)

    def close(self) -> None:
        """Stop it, and wait until its process has gone."""
        self.stop()
        self._thread.submit(lambda: None).result()

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None


def _give_way() -> None:
    """Where cores are few, the window comes first."""
    if sys.platform != "win32":
        os.nice(5)

"""Running functions in another process, so that users' code can neither hang nor crash our own.

`multiprocessing` is not used: its workers get the terminal's Ctrl-C while they start, and print tracebacks, and its
pools can neither stop one worker nor ask one what it is doing.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Queue
from typing import IO, Any, NamedTuple

from pacman_nodes.files.problems import InputError

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_READY = b"worker ready\n"
if sys.platform == "win32":
    _OWN_PROCESS_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _OWN_PROCESS_GROUP = 0


class WorkerDiedError(Exception):
    """The process has ended, so no more replies will come."""


class Reply(NamedTuple):
    worker: Worker
    value: Any
    error: Exception | None  # an InputError or OSError that the job raised, or a WorkerDiedError


class Worker:
    """Functions, their arguments and their results travel as pickles. What a job prints goes to stderr."""

    def __init__(self, replies: Queue[Reply]) -> None:
        """Each job's reply is put in `replies`, which several workers may share."""
        self._answers: Queue[Reply] = Queue()
        # In a group of its own, it never sees Ctrl-C. We stop it instead.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,
            env=os.environ | {"PYTHONIOENCODING": getattr(sys.stderr, "encoding", None) or "utf-8"},
            start_new_session=True,
            creationflags=_OWN_PROCESS_GROUP,
        )
        threading.Thread(target=self._receive, args=[self._process.stdout, replies], daemon=True).start()

    def start_job(self, function: Callable[..., object], *arguments: object) -> None:
        self._send(False, function, arguments)

    def ask(self, function: Callable[[], object], timeout: float) -> Any:
        """Call a quick function beside the running job, and return its result.

        It raises `queue.Empty` if none comes.
        """
        self._send(True, function, ())
        return self._answers.get(timeout=timeout).value

    def stop(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _send(self, *message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # it has died, which `_receive` reports
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _receive(self, pipe: IO[bytes], replies: Queue[Reply]) -> None:
        try:
            with pipe, suppress(EOFError, pickle.UnpicklingError):
                for line in pipe:  # skip what a customised Python prints as it starts
                    if line.endswith(_READY):
                        break
                while True:
                    is_question, value, error = pickle.load(pipe)
                    (self._answers if is_question else replies).put(Reply(self, value, error))
        finally:
            replies.put(Reply(self, None, WorkerDiedError()))


def serve() -> None:
    """Do the jobs, on the worker's side. Jobs run in the main thread, where a time limit can stop them."""
    requests, results = _take_over_pipes()
    jobs: Queue[tuple[Callable[..., object], tuple[object, ...]]] = Queue()
    writing = threading.Lock()

    def write(data: bytes) -> None:
        with writing, suppress(OSError):  # the parent has gone, which `listen` notices
            results.write(data)
            results.flush()

    def listen() -> None:
        try:
            while True:
                is_question, function, arguments = pickle.load(requests)
                if is_question:
                    write(pickle.dumps((True, function(), None)))
                else:
                    jobs.put((function, arguments))
        finally:
            os._exit(1)  # a parent that is killed cannot stop us, but its end of the pipe closes

    write(_READY)
    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            function, arguments = jobs.get()
            try:
                write(pickle.dumps((False, function(*arguments), None)))
            except (InputError, OSError) as error:
                write(pickle.dumps((False, None, error)))
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)  # an orderly exit would wait for any thread that the user's code has started


def _take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes to the parent off stdin and stdout, where a user's `print` would garble them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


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
        """Return the next reply that has a value or an error."""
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

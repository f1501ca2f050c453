"""Letting one process at a time save into a folder. The system frees a lock when its holder dies."""

from __future__ import annotations

import errno
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pacman_nodes.files.disk import real_path

WAIT_SECONDS = 5.0
_held: set[tuple[int, int, Path]] = set()  # by process and thread

if sys.platform == "win32":
    import msvcrt
    import tempfile
    import zlib

    def _open(folder: Path) -> int:
        """Windows cannot lock a folder, so one byte of a shared, empty file stands for each."""
        handle = os.open(Path(tempfile.gettempdir()) / "pacman-nodes.lock", os.O_CREAT | os.O_RDWR)
        os.lseek(handle, zlib.crc32(os.fsencode(os.path.normcase(folder))) >> 2, os.SEEK_SET)
        return handle

    def _lock(handle: int) -> None:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError:  # not every C library sets the error number
            raise BlockingIOError from None

    def _unlock(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)

    def _lock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _unlock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)


@contextmanager
def folders_locked(*folders: Path) -> Iterator[None]:
    """Raises TimeoutError if another holder does not let go. A thread may lock what it holds already.

    Where the system has no lock to give, the work goes on without one.
    """
    with ExitStack() as stack:
        # Everyone locks in the same order, so two never wait for each other.
        for folder in sorted({real_path(folder) for folder in folders}):
            holder = os.getpid(), threading.get_ident(), folder
            if holder in _held:
                continue
            try:
                handle = _open(folder)
            except OSError:
                continue
            stack.callback(os.close, handle)
            if _wait_for_lock(handle, folder):
                _held.add(holder)
                stack.callback(_release, handle, holder)
        yield


def _wait_for_lock(handle: int, folder: Path) -> bool:
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            _lock(handle)
        except BlockingIOError:
            time.sleep(0.002)
        except OSError:
            return False
        else:
            return True
    raise TimeoutError(errno.ETIMEDOUT, "another program is still saving there", str(folder))


def _release(handle: int, holder: tuple[int, int, Path]) -> None:
    _held.discard(holder)
    with suppress(OSError):
        _unlock(handle)

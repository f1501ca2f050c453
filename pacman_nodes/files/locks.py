"""Letting one process at a time save. The system frees a lock when its holder dies."""

from __future__ import annotations

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

WAIT_SECONDS = 5.0


@cache
def _lock() -> BaseFileLock:
    """Make the one lock for all of a user's saves. They are brief, and this leaves no file in the user's folders."""
    from filelock import FileLock  # It is slow to import, and most runs save nothing.

    user = os.getuid() if hasattr(os, "getuid") else ""
    return FileLock(Path(tempfile.gettempdir()) / f"pacman-nodes-saving{user}.lock")


@contextmanager
def saving_alone() -> Iterator[None]:
    """Wait until no other process is saving, or raise TimeoutError. A thread may nest these."""
    with ExitStack() as stack:
        with suppress(PermissionError, FileNotFoundError):  # A save is better than none where no lock can be had.
            try:
                stack.enter_context(_lock().acquire(WAIT_SECONDS, poll_interval=0.002))
            except TimeoutError:
                raise TimeoutError(errno.ETIMEDOUT, "another program is still saving") from None
        yield

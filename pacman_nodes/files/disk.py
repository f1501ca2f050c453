"""The small steps that saving is made of."""

from __future__ import annotations

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def real_path(path: Path) -> Path:
    """With links followed. Unlike `Path.resolve`, it does not raise for a loop of links."""
    return Path(os.path.realpath(path))


def refuse_read_only(path: Path) -> None:
    """Replacing a file asks only its folder's permission, so the file's own must be looked at."""
    with suppress(FileNotFoundError):
        if not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only", str(path))


def write_new(path: Path, data: bytes, mode_of: Path) -> None:
    """Make a file that must not exist yet, with the permissions of `mode_of` if there is such a file."""
    with path.open("xb") as file:
        if mode_of.exists():
            shutil.copymode(mode_of, path)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace(source: Path, target: Path) -> None:
    _retry(lambda: source.replace(target))


def remove(path: Path) -> None:
    if os.path.lexists(path):
        _retry(lambda: path.unlink(missing_ok=True))


def sync_folder(folder: Path) -> None:
    """Have the folder's list of names outlast a power cut, where the system allows it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """An OSError names the user's file, and not the temporary one beside it."""
    try:
        yield
    except OSError as cause:
        raise OSError(cause.errno, cause.strerror, str(path)) from None


def _retry(step: Callable[[], object]) -> None:
    """Windows refuses while an editor or a virus scanner has the file open, which is seldom for long."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()

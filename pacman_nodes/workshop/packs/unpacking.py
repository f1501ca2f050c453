"""The temporary folder that packs are unpacked in, and clearing away those that killed processes have left."""

from __future__ import annotations

import atexit
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import reason
from pacman_nodes.maze.source import confine_to

_PREFIX = "pacman-nodes-packs-"
_LOCK = "in-use"  # The folder's process holds it, so the system frees it when that ends.
_LOCKED = "ready"  # Until this is there, the folder is too new to have its lock.

_unpacked: dict[str, Path] = {}  # by digest


def unpack(files: Mapping[PurePosixPath, bytes], digest: str, path: Path) -> Path:
    """The folder stays until the program ends, since an error in play is placed by reading the level's file."""
    if digest in _unpacked:
        return _unpacked[digest]
    try:
        folder = Path(tempfile.mkdtemp(dir=_own_folder()))
    except OSError as cause:
        raise LevelError.about(path, f"cannot unpack it: {reason(cause)}") from None
    confine_to(folder)
    for name, data in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        except (OSError, ValueError) as cause:
            raise LevelError.about(path, f"cannot unpack {name}: {reason(cause)}") from None
    _unpacked[digest] = folder
    return folder


def remove_abandoned_folders() -> None:
    from filelock import FileLock  # It is slow to import.

    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # It is in use, or somebody else's.
            if not folder.is_symlink() and (folder / _LOCKED).exists():
                FileLock(folder / _LOCK).acquire(timeout=0).lock.release()
                shutil.rmtree(folder, ignore_errors=True)


@cache
def _own_folder() -> Path:
    from filelock import FileLock

    remove_abandoned_folders()
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
    lock = FileLock(folder / _LOCK, thread_local=False)
    lock.acquire()
    (folder / _LOCKED).touch()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(lock.release)
    return folder

"""The temporary folder that packs are unpacked in, and clearing away those that killed processes have left."""

from __future__ import annotations

import atexit
import shutil
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import IO

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import reason
from pacman_nodes.maze.level.source import confine_to

_PREFIX = "pacman-nodes-packs-"
_MARKER = "in-use"  # held by the folder's process, and so freed by the system when that ends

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
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or somebody else's
            if not folder.is_symlink() and (folder / _MARKER).stat().st_size:
                _take_marker(folder / _MARKER)
                shutil.rmtree(folder, ignore_errors=True)


@cache
def _own_folder() -> Path:
    remove_abandoned_folders()
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
    marker = (folder / _MARKER).open("wb", buffering=0)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(marker.close)
    with suppress(OSError):  # where there are no locks it stays empty, and no other process touches the folder
        _lock(marker)
        marker.write(b"1")
    return folder


def _take_marker(path: Path) -> None:
    """Raises OSError while its process lives."""
    with path.open("rb") as marker:
        _lock(marker)
    path.unlink()


def _lock(marker: IO[bytes]) -> None:
    """Windows needs none, since it deletes no file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)

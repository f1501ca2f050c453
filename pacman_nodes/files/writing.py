"""Writes that never leave half a file."""

from __future__ import annotations

from pathlib import Path

from pacman_nodes.files.disk import errors_naming, real_path, refuse_read_only, remove, replace, write_new
from pacman_nodes.files.journal import recover, staged_path
from pacman_nodes.files.locks import saving_alone


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, keeping its permissions and following a link. Text is saved as UTF-8.

    A read-only file is refused. What a killed write leaves behind goes when the file is next read or written.
    """
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a device or a pipe must not be replaced, and a folder raises
        return
    target = real_path(path)
    with errors_naming(path), saving_alone():
        recover(target)
        refuse_read_only(target)
        staged = staged_path(target)
        try:
            write_new(staged, data, mode_of=target)
            replace(staged, target)
        finally:
            remove(staged)

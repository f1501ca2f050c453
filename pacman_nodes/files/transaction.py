"""Saving several files so that all of them change, or none."""

from __future__ import annotations

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.files.disk import errors_naming, real_path, refuse_read_only, remove, replace, sync_folder, write_new
from pacman_nodes.files.journal import (
    FORMAT_VERSION,
    Journal,
    backup_path,
    digest,
    end_save,
    journal_path,
    recover,
    staged_path,
)
from pacman_nodes.files.locks import saving_alone


class _Change(NamedTuple):
    path: Path  # as the caller named it
    old: bytes | None
    new: bytes


def write_together(contents: Mapping[Path, str | bytes]) -> None:
    """Like `write_atomically` for each file, but all or nothing. Their folders must exist.

    An OSError names the file at fault. If the process is killed, the next reading of any of the files undoes the save.
    """
    targets = {path: real_path(path) for path in contents}
    with saving_alone():
        changes = {targets[path]: _plan(path, content) for path, content in contents.items()}
        journals = _journals_for(changes)
        try:
            _prepare(changes, journals)
            for target, change in changes.items():
                with errors_naming(change.path):
                    replace(staged_path(target), target)
        except BaseException:
            with suppress(OSError):  # the journals then stay, for the next reading
                end_save(journals)
            raise
        end_save(journals)


def _plan(path: Path, content: str | bytes) -> _Change:
    with errors_naming(path):
        recover(path)
        if path.exists() and not path.is_file():
            raise OSError(errno.EISDIR if path.is_dir() else errno.EINVAL, "this is not an ordinary file")
        refuse_read_only(path)
        old = path.read_bytes() if path.exists() else None
    return _Change(path, old, content.encode() if isinstance(content, str) else content)


def _journals_for(changes: Mapping[Path, _Change]) -> dict[Path, Journal]:
    save_id = os.urandom(16).hex()
    journals = {}
    for target, change in changes.items():
        old_digest = None if change.old is None else digest(change.old)
        files = tuple(_seen_from(target.parent, file) for file in changes)
        journals[target] = Journal(FORMAT_VERSION, save_id, old_digest, digest(change.new), files)
    return journals


def _seen_from(folder: Path, file: Path) -> str:
    """Relative, so that the folder can be moved or copied with a killed save in it."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return str(file)


def _prepare(changes: Mapping[Path, _Change], journals: Mapping[Path, Journal]) -> None:
    for target, change in changes.items():
        with errors_naming(change.path):
            write_new(journal_path(target), journals[target].encode(), mode_of=target)
    for target, change in changes.items():
        with errors_naming(change.path):
            write_new(staged_path(target), change.new, mode_of=target)
            if change.old is not None:
                remove(backup_path(target))
                write_new(backup_path(target), change.old, mode_of=target)
    for folder in {target.parent for target in changes}:
        sync_folder(folder)

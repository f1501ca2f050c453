"""What a save keeps beside each of its files while it runs, and undoing a save that was cut short.

A save takes the lock and then, for all its files at each step: writes a journal, writes the new content to a staged
file, writes a backup, moves the staged file into place, and clears up. So while any staged file is left the save is
unfinished and is undone; once none is, there is only litter to clear.

A file is only ever changed on the word of the journal that lies beside it, and only while it holds exactly what that
save wrote. So a journal from somebody else's folder reaches nothing outside it, and a later edit by hand is kept.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from pacman_nodes.files.disk import real_path, remove, replace, sync_folder
from pacman_nodes.files.locks import saving_alone

FORMAT_VERSION = 1
_LEFTOVER = re.compile(r"\.(.+)\.(journal|staged)\.tmp")
_MOST_JOURNAL_BYTES = 1024 * 1024


class Journal(msgspec.Struct, frozen=True):
    """One file's part in a save."""

    version: int
    save_id: str
    old_digest: str | None  # None for a file that the save creates
    new_digest: str
    files: tuple[str, ...]  # all those of the save, as seen from this one's folder

    def encode(self) -> bytes:
        # Unlike msgspec, json can write a file name that is not valid Unicode.
        return json.dumps(msgspec.structs.asdict(self)).encode()


def journal_path(target: Path) -> Path:
    return target.parent / f".{target.name}.journal.tmp"


def staged_path(target: Path) -> Path:
    return target.parent / f".{target.name}.staged.tmp"


def backup_path(target: Path) -> Path:
    return target.parent / f".{target.name}.backup.tmp"


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def recover(path: Path) -> None:
    """Call before reading or writing `path`: waits for a save that is running, and undoes one that was killed.

    Raises OSError if the files are part old and part new, and cannot be put back.
    """
    target = real_path(path)
    if not (os.path.lexists(journal_path(target)) or os.path.lexists(staged_path(target))):
        return
    with saving_alone():
        journal = _read_journal(target)
        if journal is None:
            _clear_up([target])
        elif journal.version <= FORMAT_VERSION:
            _recover_save(target, journal)


def recover_folder(folder: Path) -> None:
    """Likewise for all files in a folder, even those that a killed save had not yet made. Never raises OSError."""
    with suppress(OSError):
        for file in list(folder.iterdir()):
            if match := _LEFTOVER.fullmatch(file.name):
                with suppress(OSError):
                    recover(folder / match[1])


def end_save(journals: Mapping[Path, Journal]) -> None:
    """Undo the save if it is unfinished, and clear up. It may be killed and run again at any point."""
    if any(os.path.lexists(staged_path(target)) for target in journals):
        for target, journal in journals.items():
            _undo(target, journal)
    for folder in {target.parent for target in journals}:
        sync_folder(folder)
    _clear_up(journals)


def _recover_save(target: Path, journal: Journal) -> None:
    journals = {target: journal}
    for name in journal.files:
        with suppress(ValueError):  # a name that no file can have
            other = real_path(target.parent / name)
            its_journal = _read_journal(other)
            if its_journal and its_journal.save_id == journal.save_id:
                journals[other] = its_journal
    end_save(journals)


def _read_journal(target: Path) -> Journal | None:
    """None if there is none, or if its writer was killed before it was whole."""
    path = journal_path(target)
    if not _is_plain_file(path):
        return None
    try:
        with path.open("rb") as file:
            return msgspec.convert(json.loads(file.read(_MOST_JOURNAL_BYTES)), Journal)
    except (FileNotFoundError, msgspec.ValidationError, ValueError, RecursionError):
        return None


def _undo(target: Path, journal: Journal) -> None:
    if journal.old_digest == journal.new_digest or not _holds(target, journal.new_digest):
        return
    if journal.old_digest is None:
        remove(target)
    elif _holds(backup_path(target), journal.old_digest):
        replace(backup_path(target), target)


def _clear_up(targets: Collection[Path]) -> None:
    """The journals go last, so that whatever is left can be found. Litter that will not go does no harm."""
    with suppress(OSError):
        for path_of in (backup_path, staged_path, journal_path):
            for target in targets:
                if os.access(target.parent, os.W_OK):
                    remove(path_of(target))


def _holds(path: Path, expected_digest: str) -> bool:
    return _is_plain_file(path) and digest(path.read_bytes()) == expected_digest


def _is_plain_file(path: Path) -> bool:
    return os.path.isfile(path) and not path.is_symlink()  # noqa: PTH113 (a name may be too long)

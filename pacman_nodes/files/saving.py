"""Saving files so that nothing is lost: one in a single step, or several that all change or none does.

A save takes the lock and then, for all its files at each step: writes a journal, writes the new content to a staged
file, writes a backup, moves the staged file into place, and clears up. So while any staged file is left the save is
unfinished and is undone; once none is, there is only litter to clear.

A file is only ever changed on the word of the journal that lies beside it, and only while it holds exactly what that
save wrote. So a journal from somebody else's folder reaches nothing outside it, and a later edit by hand is kept.
"""

from __future__ import annotations

import errno
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

if TYPE_CHECKING:
    from filelock import BaseFileLock

_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
WAIT_SECONDS = 5.0
_LOCKS: dict[Path, BaseFileLock] = {}
FORMAT_VERSION = 1
_LEFTOVER = re.compile(r"\.(.+)\.(journal|staged)\.tmp")
_MOST_JOURNAL_BYTES = 1024 * 1024


def real_path(path: Path) -> Path:
    """Return the path with its links followed. Unlike `Path.resolve`, it does not raise for a loop of links."""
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


def _lock() -> BaseFileLock:
    """Make the one lock for all of a user's saves. They are brief, and this leaves no file in the user's folders."""
    from filelock import FileLock  # It is slow to import, and most runs save nothing.

    user = os.getuid() if hasattr(os, "getuid") else ""
    path = Path(tempfile.gettempdir()) / f"pacman-nodes-saving{user}.lock"
    return _LOCKS.setdefault(path, FileLock(path))  # Two threads that come first together must get the same one.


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
    """Recover all files in a folder, even those that a killed save had not yet made. It never raises OSError."""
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
    """Return the file's journal, or None if there is none or its writer was killed before it was whole."""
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


class _Change(NamedTuple):
    path: Path  # as the caller named it
    old: bytes | None
    new: bytes


def write_together(contents: Mapping[Path, str | bytes]) -> None:
    """Write each file as `write_atomically` does, but all of them or none. Their folders must exist.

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
    """Return a relative path, so that the folder can be moved or copied with a killed save in it."""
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

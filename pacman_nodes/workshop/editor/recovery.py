"""Recovery files: a copy of the unsaved drawing, which is offered back if the design window is killed."""

from __future__ import annotations

import os
import time
import zlib
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import msgspec

from pacman_nodes.files.saving import real_path, recover_folder, remove, write_atomically
from pacman_nodes.files.text import reason
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.drawing import Drawing, encoded, from_version_3

FORMAT_VERSION = 4
_WRITE_DELAY = 0.2  # seconds, so that a write does not slow the frames that show and send off the change


class _Version(msgspec.Struct):
    version: int


class _File(_Version):
    checksum: int  # CRC-32 of `drawings`
    drawings: msgspec.Raw  # the level as it was saved, and as it was drawn


class LostDrawing(NamedTuple):
    file: Path
    saved: Draft  # what the level's files held at the time
    drawn: Draft


class Recovery:
    """One window's recovery file. Each window has its own, so none writes over a drawing that is still on offer."""

    def __init__(self, folder: Path, level: Path) -> None:
        self.folder = folder
        self.level_key = sha256(os.fsencode(os.path.normcase(real_path(level)))).hexdigest()[:16]
        self.file = folder / f"{self.level_key}-{time.time_ns():020}-{os.getpid()}.json"
        self._messages: list[str] = []
        self._failed = False
        self._drafts: tuple[Draft, Draft] | None = None
        self._encoded: tuple[Draft, bytes] | None = None  # the saved draft, which seldom changes
        self._flushing = Event()
        self._writer = ThreadPoolExecutor(1)  # so that drawing never waits for the disk
        self._last_write: Future[None] | None = None

    def find(self) -> LostDrawing | None:
        """Return the newest drawing that another window left of this level."""
        recover_folder(self.folder)
        with suppress(OSError):
            for file in sorted(self.folder.glob(f"{self.level_key}-*.json"), reverse=True):
                if file != self.file and (lost := self._read(file)):
                    return lost
        return None

    def update(self, saved: Draft, drawn: Draft) -> None:
        """Have the file hold this drawing, or go if nothing is unsaved. It is cheap enough for every frame."""
        if self._drafts and self._drafts[0] is saved and self._drafts[1] is drawn:
            return
        self._drafts = saved, drawn
        if self._last_write:
            self._last_write.cancel()
        self._last_write = self._writer.submit(self._write, saved, drawn)

    def take_over(self, lost: LostDrawing) -> None:
        """Go on in the file of a drawing that is restored, so that there is no moment without a copy."""
        self.discard(self.file)
        self.flush()
        self.file = lost.file

    def discard(self, file: Path) -> None:
        """Remove a recovery file, once the writes before it are done."""
        self._writer.submit(self._remove, file)

    def flush(self) -> None:
        self._flushing.set()
        self._writer.submit(self._flushing.clear).result()

    def take_messages(self) -> list[str]:
        """Return what went wrong since the last call, for the user."""
        return [self._messages.pop(0) for _ in range(len(self._messages))]

    def _write(self, saved: Draft, drawn: Draft) -> None:
        if self._encoded is None or self._encoded[0] is not saved:
            self._encoded = saved, encoded(saved)
        if drawn is not saved:
            self._flushing.wait(_WRITE_DELAY)
        if drawn == saved:
            self._remove(self.file)
            return
        # Joined and not encoded, since that lets the window's thread run meanwhile.
        drawings = b"".join([b"[", self._encoded[1], b",", encoded(drawn), b"]"])
        head = f'{{"version":{FORMAT_VERSION},"checksum":{zlib.crc32(drawings)},"drawings":'
        content = b"".join([head.encode(), drawings, b"}"])
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.file, content)
        except OSError as error:
            if not self._failed:
                self._messages.append(f"Cannot keep a recovery file in {self.folder}: {reason(error)}. Save often.")
            self._failed = True

    def _remove(self, file: Path) -> None:
        try:
            remove(file)
        except OSError as error:
            self._messages.append(f"Cannot remove the recovery file {file}: {reason(error)}.")

    def _read(self, file: Path) -> LostDrawing | None:
        try:
            data = file.read_bytes()
            if msgspec.json.decode(data, type=_Version).version <= FORMAT_VERSION:
                return LostDrawing(file, *_decode(data))
            self._messages.append(f"An unsaved drawing of this level needs a newer release. It stays in {file}.")
        except OSError as error:
            self._messages.append(f"Cannot read the recovery file {file}: {reason(error)}.")
        except (msgspec.DecodeError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            with suppress(OSError):
                file = file.rename(file.with_suffix(".damaged"))
            self._messages.append(f"An unsaved drawing of this level is damaged. It is kept as {file}.")
        return None


def _decode(data: bytes) -> tuple[Draft, Draft]:
    content = msgspec.json.decode(data, type=_File)
    if zlib.crc32(bytes(content.drawings)) != content.checksum:
        raise ValueError("wrong checksum")
    drawings = msgspec.json.decode(content.drawings, type=list[dict[str, Any]])
    saved, drawn = (msgspec.convert(from_version_3(one) if content.version == 3 else one, Drawing) for one in drawings)
    return saved.draft(), drawn.draft()

"""Noticing that a level's files have changed on disk."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

Stamps = dict[Path, tuple[int, int, int] | None]


class FileWatch:
    def __init__(self, path: Path) -> None:
        self.paths = [path]
        self._read: Stamps = {}
        self._seen: Stamps = {}

    @contextmanager
    def reading(self) -> Iterator[None]:
        """They are stamped before they are read, so that a save which lands meanwhile is noticed next time."""
        before = self._stamps()
        try:
            yield
        finally:
            self._read = {path: before.get(path, stamp) for path, stamp in self._stamps().items()}

    def have_changed(self) -> bool:
        return self._stamps() != self._read

    def have_settled_on_change(self) -> bool:
        """Editors save in steps, so the files must look the same at two calls running."""
        seen, self._seen = self._seen, self._stamps()
        return self._seen != self._read and self._seen == seen

    def _stamps(self) -> Stamps:
        stamps: Stamps = dict.fromkeys(self.paths)
        for path in stamps:
            with suppress(OSError, ValueError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps

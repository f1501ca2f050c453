"""Rewriting a file in the way that its author saved it."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import webencodings

from pacman_nodes.files.journal import recover
from pacman_nodes.files.text import MOST_BYTES, Text, decode


@dataclass(frozen=True)
class StoredFile:
    """A file's bytes, which are empty if it cannot be read."""

    path: Path
    data: bytes

    @classmethod
    def read(cls, path: Path) -> StoredFile:
        with suppress(OSError, ValueError):
            recover(path)
            with path.open("rb") as file:
                return cls(path, file.read(MOST_BYTES + 1))
        return cls(path, b"")

    @property
    def text(self) -> Text:
        return decode(self.data, self.path.name)

    @property
    def exact_text(self) -> str:
        """With its own line ends, so that `encode` gives the same bytes back."""
        return self._decoded.removeprefix("\ufeff")

    def encode(self, text: str) -> bytes:
        """Text in this file's encoding, with its byte order mark."""
        mark = "\ufeff" if self._decoded.startswith("\ufeff") else ""
        return (mark + text).encode(self._encoding, errors="backslashreplace")

    def encode_lines(self, lines: list[str]) -> bytes:
        """Likewise, with this file's line ends."""
        newline = newline_of(self.exact_text)
        return self.encode("".join(line + newline for line in lines))

    @property
    def lines(self) -> list[str]:
        return re.split(r"\r\r\n|\r\n|\r|\n", self.exact_text)

    @property
    def _decoded(self) -> str:
        return self.data.decode(self._encoding, errors="replace")

    @property
    def _encoding(self) -> str:
        try:
            return str(webencodings.decode(self.data, "utf-8", errors="strict")[1].codec_info.name)
        except UnicodeError:
            return "latin-1"  # It has a character for every byte, so the file's own are written back as they were.


def newline_of(text: str) -> str:
    return match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"

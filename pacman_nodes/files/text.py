"""Reading text files however they were saved, and rewriting one in the way that its author saved it."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import webencodings

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.saving import recover

MOST_BYTES = 2 * 1024 * 1024
_LINE_END = re.compile(r"\r\r\n|\r\n|\r")
# Levels saved in Windows' Western encoding have always opened, so a byte that is not UTF-8 keeps that meaning.
_WINDOWS_LETTERS = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))


@dataclass(frozen=True, slots=True)
class Text:
    """A file's content with `\\n` line ends, and the name that messages call it by."""

    name: str
    content: str
    margin: int = 0  # So many columns lie before each line, in a file that holds this text among others.


def decode(data: bytes, name: str, error: type[InputError] = InputError) -> Text:
    """Read UTF-8, or UTF-16 that has its byte order mark."""
    if len(data) > MOST_BYTES:
        raise error.about(name, "the file is larger than 2 MB, which is the limit")
    with suppress(UnicodeError):
        content = webencodings.decode(data, "utf-8", errors="surrogateescape")[0].lstrip("\ufeff").rstrip("\x1a\0")
        if "\0" not in content:
            return Text(name, _LINE_END.sub("\n", content.translate(_WINDOWS_LETTERS)))
    raise error.about(name, "this is not a text file that can be read; save it as UTF-8")


def read_text(path: Path, error: type[InputError] = InputError) -> Text:
    try:
        recover(path)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise error.about(path, "there is no such file") from None
    except (OSError, ValueError) as cause:
        raise error.about(path, f"cannot read it: {reason(cause)}") from None
    return decode(data, str(path), error)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, this does not raise for a name that is too long or a folder that is locked."""
    return os.path.isfile(path)  # noqa: PTH113


def same_file(one: Path, other: Path) -> bool:
    """Tell whether two names lead to one file, through links or in another case too."""
    return is_file(one) and is_file(other) and one.samefile(other)


def reason(cause: Exception) -> str:
    """Return why the system refused, without the error number."""
    return str(getattr(cause, "strerror", None) or cause)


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
        """Return the text with its own line ends, so that `encode` gives the same bytes back."""
        return self._decoded.removeprefix("\ufeff")

    def encode(self, text: str) -> bytes:
        """Return text in this file's encoding, with its byte order mark."""
        mark = "\ufeff" if self._decoded.startswith("\ufeff") else ""
        return (mark + text).encode(self._encoding, errors="backslashreplace")

    def encode_lines(self, lines: list[str]) -> bytes:
        """Encode these lines with this file's line ends."""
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


def data_folder() -> Path:
    return Path(str(resources.files("pacman_nodes.data")))

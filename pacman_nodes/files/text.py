"""Reading text files, however they were saved."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import webencodings

from pacman_nodes.files.journal import recover
from pacman_nodes.files.problems import InputError

MOST_BYTES = 2 * 1024 * 1024
_LINE_END = re.compile(r"\r\r\n|\r\n|\r")
# Levels saved in Windows' Western encoding have always opened, so a byte that is not UTF-8 keeps that meaning.
_WINDOWS_LETTERS = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))


@dataclass(frozen=True, slots=True)
class Text:
    """A file's content with `\\n` line ends, and the name that messages call it by."""

    name: str
    content: str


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
    """Whether two names lead to one file, through links or in another case too."""
    return is_file(one) and is_file(other) and one.samefile(other)


def reason(cause: Exception) -> str:
    """Why the system refused, without the error number."""
    return str(getattr(cause, "strerror", None) or cause)

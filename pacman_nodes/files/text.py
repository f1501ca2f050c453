"""Reading text files, however they were saved."""

from __future__ import annotations

import codecs
import os
import re
from dataclasses import dataclass
from pathlib import Path

from pacman_nodes.files.journal import recover
from pacman_nodes.files.problems import InputError

MOST_BYTES = 2 * 1024 * 1024
_LINE_END = re.compile(r"\r\r\n|\r\n|\r")


@dataclass(frozen=True, slots=True)
class Text:
    """A file's content with `\\n` line ends, and the name that messages call it by."""

    name: str
    content: str


def encoding_of(data: bytes) -> str:
    """The codec that reads `data`. It leaves a byte order mark in the text, so a rewrite can keep it."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32-le" if data[0] else "utf-32-be"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16-le" if data[0] == 0xFF else "utf-16-be"
    # Without a mark, UTF-16 gives itself away by the zero byte beside every ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 4 > len(data):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes, name: str, error: type[InputError] = InputError) -> Text:
    if len(data) > MOST_BYTES:
        raise error.about(name, "the file is larger than 2 MB, which is the limit")
    content = data.decode(encoding_of(data), errors="replace").lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in content:
        raise error.about(name, "this is not a text file; save it as plain text")
    return Text(name, _LINE_END.sub("\n", content))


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

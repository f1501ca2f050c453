"""Command lines as this system's shell wants them. On Windows that is cmd.exe."""

from __future__ import annotations

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable


def command_line(*words: object) -> str:
    """Return a command for the user to copy: `command_line("pacman-nodes", "play", path)`."""
    return " ".join(quote(str(word)) for word in words)


def quote(word: str) -> str:
    """Return one argument, in quotes if it needs them."""
    if sys.platform == "win32":
        return _quote_for_cmd(word)
    return shlex.quote(word)


def expand_arguments(arguments: Iterable[str]) -> list[str]:
    """Replace `~`, `*` and `?` in paths, which Windows leaves to each program. What matches no file stays as it is."""
    expanded = []
    for argument in arguments:
        path = os.path.expanduser(argument) if re.match(r"~([/\\]|$)", argument) else argument  # noqa: PTH111
        is_pattern = not path.startswith("-") and ("*" in path or "?" in path)
        pattern = path.replace("[", "[[]")  # brackets are ordinary on Windows
        matches = glob.glob(pattern) if is_pattern else []  # noqa: PTH207
        expanded += sorted(matches) or [path]
    return expanded


def _quote_for_cmd(word: str) -> str:
    if re.fullmatch(r"[\w./\\:+-]+", word):
        return word
    # %NAME% is replaced even between quotes, but %"NAME"% is no variable.
    parts = word.split("%") if word.count("%") > 1 else [word]
    return "%".join(_double_quoted(part) for part in parts)


def _double_quoted(text: str) -> str:
    """Backslashes before a quote are doubled. So is the quote, since cmd.exe would take \\" for the closing one."""
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""')
    return f'"{escaped}"'

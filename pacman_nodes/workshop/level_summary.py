"""What a list of levels shows of one, and the files that this depends on."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.discovery import NoLevelError, load_level

# Turns a board, which is too large to send between processes, into a picture or a line of text. It must pickle.
Previewer = Callable[[Board], Any]
Stamp = tuple[int, int, int, int] | None

_opened: dict[Path, Stamp] = {}


@dataclass(frozen=True)
class LevelSummary:
    title: str  # the file's name, if it is broken
    about: str = ""  # the first line of its docstring
    preview: Any = None
    problems: tuple[Problem, ...] = ()
    is_level: bool = True  # False for a file that runs but defines no level
    stamps: dict[Path, Stamp] = field(default_factory=dict)

    @property
    def is_sound(self) -> bool:
        return self.is_level and not self.problems

    def is_outdated(self) -> bool:
        return any(stamp(path) != known for path, known in self.stamps.items())


def stamp(path: Path) -> Stamp:
    """Something that changes when the file does; None if there is none."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def summarise_level(path: Path, previewer: Previewer | None) -> LevelSummary:
    """Load a level. This is for a worker process, since from here on it notes every file that is opened."""
    _watch_opened_files()
    _opened.clear()
    _opened[path] = stamp(path)
    folder_stamp = {path.parent: stamp(path.parent)}
    try:
        with level_time_limit(path):
            level = load_level(path)
    except NoLevelError:
        return LevelSummary(path.name, is_level=False, stamps=dict(_opened))
    except LevelError as error:
        # A new file in the folder may be the one that it lacks.
        return LevelSummary(path.name, problems=error.problems, stamps=_opened | folder_stamp)
    stamps, board = dict(_opened), board_of(level)
    about = str(level.__doc__ or "").strip().split("\n")[0]
    return LevelSummary(str(board.title), about, previewer(board) if previewer else None, stamps=stamps)


@cache
def _watch_opened_files() -> None:
    """A level may read any file and import any module, and only Python itself can tell which."""

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            name = os.fsdecode(arguments[0])
            with suppress(ValueError):  # raised for all but bytecode
                name = source_from_cache(name)
            path = Path(name).absolute()
            _opened.setdefault(path, stamp(path))

    sys.addaudithook(on_event)

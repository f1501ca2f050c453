"""What a list of levels shows of one, and the files that this depends on."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from importlib.util import source_from_cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from pacman_nodes.features import feature_tally
from pacman_nodes.features.goal import goal_of
from pacman_nodes.files.problems import LevelError, Problem, count
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import NoLevelError, load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.board import Board
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.saves.progress import PackIdentity
from pacman_nodes.workshop.packs.pack import Pack

# Turns a board, which is too large to send between processes, into a picture or a line of text. It must pickle.
Previewer = Callable[[Board], Any]
Stamp = tuple[int, int, int, int] | None

_opened: dict[Path, Stamp] = {}


class LevelFacts(NamedTuple):
    width: int
    height: int
    ghosts: tuple[str, ...]
    features: tuple[str, ...]
    par: float | None  # in seconds
    key: str


@dataclass(frozen=True)
class LevelSummary:
    title: str  # the file's name, if it is broken
    about: str = ""  # the first line of its docstring
    preview: Any = None
    problems: tuple[Problem, ...] = ()
    is_level: bool = True  # False for a file that runs but defines no level
    stamps: dict[Path, Stamp] = field(default_factory=dict)
    facts: LevelFacts | None = None  # of a level that has loaded
    holds_code: bool = False  # True for a level in a pack that is not loaded, since it would have to run
    levels: tuple[LevelSummary, ...] = ()  # of a pack
    pack: PackIdentity | None = None
    level_keys: dict[str, str] = field(default_factory=dict)  # by id, for those of a pack's levels that have loaded

    @property
    def is_sound(self) -> bool:
        return self.is_level and not self.problems

    def is_outdated(self) -> bool:
        return any(stamp(path) != known for path, known in self.stamps.items())


def stamp(path: Path) -> Stamp:
    """Return something that changes when the file does, or None if there is none."""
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
    stamps = dict(_opened)
    return replace(summarise_class(level, previewer), stamps=stamps)


def summarise_pack(path: Path, previewer: Previewer | None) -> LevelSummary:
    """None of its code is run. Its preview is that of its first level that has none."""
    stamps = {path: stamp(path)}
    try:
        pack = Pack(path)
    except LevelError as error:
        return LevelSummary(path.name, problems=error.problems, stamps=stamps)
    levels: list[LevelSummary] = []
    preview = None
    for name in pack.levels:
        levels.append(_summarise_member(pack, name, previewer if preview is None else None, trusted=False))
        preview = preview or levels[-1].preview
    about = f"A pack of {count(len(levels), 'level')}"
    if pack.code:
        about += f", {len(pack.code)} with code"
    keys = {name: level.facts.key for name, level in zip(pack.level_ids.values(), levels, strict=True) if level.facts}
    return LevelSummary(
        pack.title, about, preview, stamps=stamps, levels=tuple(levels), pack=pack.identity, level_keys=keys
    )


def summarise_level_in_pack(path: Path, name: str, trusted_digest: str, previewer: Previewer | None) -> LevelSummary:
    """Its code is run only if the file still has the content that the player agreed to."""
    try:
        pack = _open_pack(path)
    except LevelError as error:
        return LevelSummary(path.name, problems=error.problems)
    if name not in pack.levels:
        return LevelSummary(name, problems=LevelError.about(path, "the pack has changed; open it again").problems)
    return _summarise_member(pack, name, previewer, trusted=pack.digest == trusted_digest)


@lru_cache(maxsize=1)
def _open_pack(path: Path) -> Pack:
    return Pack(path)


def _summarise_member(pack: Pack, name: str, previewer: Previewer | None, trusted: bool) -> LevelSummary:
    file_name = PurePosixPath(name).name
    if name in pack.code and not trusted:
        return LevelSummary(file_name, holds_code=True)
    try:
        return summarise_class(pack.load(name, trusted), previewer)
    except LevelError as error:
        return LevelSummary(file_name, problems=error.problems)


def summarise_class(level: type[LevelNodes], previewer: Previewer | None) -> LevelSummary:
    board = board_of(level)
    grid = board.layout.grid
    facts = LevelFacts(
        grid.width,
        grid.height,
        tuple(board.ghosts),
        tuple(feature_tally(board)),
        goal_of(board).par,
        levels_key([board]),
    )
    return LevelSummary(str(board.title), about_level(level), previewer(board) if previewer else None, facts=facts)


def about_level(level: type[LevelNodes]) -> str:
    return str(level.__doc__ or "").strip().split("\n")[0]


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

"""An opened pack: its levels in playing order, and whether they may be run."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Annotated

from msgspec import Meta, Struct

from pacman_nodes.files.problems import InputError, LevelError, Problem, brief
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.text import decode
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.files.yaml_reader import YamlReader
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.discovery import level_class, may_hold_level
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.workshop.packs.archive import read_archive
from pacman_nodes.workshop.packs.literal_level import HoldsCodeError, read_literal_level
from pacman_nodes.workshop.packs.unpacking import unpack

FORMAT_VERSION = 1
MANIFEST = "pack.yaml"
MOST_LEVELS = 200
_VERSION_ENDING = re.compile(r"([ _-]v[0-9][0-9.]*)?( ?\([0-9]+\))?$")  # -v2, or the (1) of a second download


class Manifest(Struct):
    """A zipped folder may do without one."""

    version: Annotated[int, Meta(ge=1, le=999_999)] = FORMAT_VERSION
    title: Annotated[str, Meta(max_length=200)] = ""
    levels: Annotated[
        tuple[Annotated[str, Meta(max_length=1000)], ...], Meta(max_length=MOST_LEVELS)
    ] = ()  # in playing order


def pack_id(title: str) -> str:
    """What the player's medals are kept under. It stays the same in a new version of the pack."""
    return f"pack:{_VERSION_ENDING.sub('', title.casefold())}"


class Pack:
    """Opening it runs nothing. Raises `LevelError` for a file that is no pack, or is not safe to unpack."""

    def __init__(self, path: Path) -> None:
        self.path = path
        files = read_archive(path)
        manifest = _read_manifest(files, path)
        self.has_manifest = PurePosixPath(MANIFEST) in files
        self.title = manifest.title or path.stem
        self.digest = _digest(files)  # of its content, however it was zipped
        self._folder = unpack(files, self.digest, path)
        self.levels = list(dict.fromkeys(manifest.levels)) or _find_levels(files, self._folder)
        if len(self.levels) > MOST_LEVELS:
            raise LevelError.about(path, f"it holds {len(self.levels)} levels; the limit for a pack is {MOST_LEVELS}")
        if not self.levels:
            raise LevelError.about(path, "there is no level in it; a pack holds .py files and their mazes")

    @cached_property
    def level_ids(self) -> dict[str, str]:
        """By the name of each level's file, so that levels can be edited, added and put in another order."""
        seen: Counter[str] = Counter()
        ids = {}
        for name in self.levels:
            stem = PurePosixPath(name).stem
            seen[stem] += 1
            ids[name] = stem if seen[stem] == 1 else f"{stem}/{seen[stem]}"
        return ids

    @cached_property
    def code(self) -> dict[str, Problem]:
        """The levels that cannot be loaded without being run, each with the place of its first code."""
        found = {}
        for name in self.levels:
            try:
                read_literal_level(self._folder / name)
            except HoldsCodeError as error:
                (found[name],) = self.shown(error.problems)
            except LevelError:
                continue  # told when the level is loaded
        return found

    def level_class(self, name: str, trusted: bool) -> type[LevelNodes]:
        """One of `levels`, not yet checked. Raises `HoldsCodeError` if it would have to run and is not `trusted`."""
        script = self._folder / name
        try:
            if trusted and name in self.code:
                with level_time_limit(script):
                    return level_class(script)
            return read_literal_level(script)
        except LevelError as error:
            raise type(error)(self.shown(error.problems)) from None

    def load(self, name: str, trusted: bool) -> type[LevelNodes]:
        """Like `level_class`, but checked."""
        level = self.level_class(name, trusted)
        try:
            with level_time_limit(self._folder / name):
                board_of(level)
        except LevelError as error:
            raise LevelError(self.shown(error.problems)) from None
        return level

    def shown(self, problems: Iterable[Problem]) -> list[Problem]:
        """With the pack in place of the folder that it is unpacked in."""

        def in_pack(text: str) -> str:
            return text.replace(str(self._folder), str(self.path)).replace(shown_path(self._folder), str(self.path))

        return [replace(problem, file=in_pack(problem.file), message=in_pack(problem.message)) for problem in problems]


def _read_manifest(files: Mapping[PurePosixPath, bytes], path: Path) -> Manifest:
    if PurePosixPath(MANIFEST) not in files:
        return Manifest()
    try:
        reader = YamlReader(decode(files[PurePosixPath(MANIFEST)], str(path / MANIFEST)))
    except InputError as error:
        raise LevelError(error.problems) from None
    manifest = Manifest(**reader.fields(reader.root, Manifest))
    if manifest.version > FORMAT_VERSION:
        raise LevelError.about(path, "this pack is from a newer version of the game; update the game to play it")
    missing = [name for name in manifest.levels if PurePosixPath(name) not in files]
    problems = [
        *reader.problems,
        *(reader.problem_at(("levels",), f"the pack lacks {brief(name)}") for name in missing),
    ]
    if problems:
        raise LevelError(problems)
    return manifest


def _find_levels(files: Iterable[PurePosixPath], folder: Path) -> list[str]:
    """In the order of their names, since a file manager zips a folder in any order."""
    scripts = [name for name in files if name.suffix == ".py" and name.name[0] not in "_#~"]
    return [str(name) for name in sorted(scripts, key=_natural_order) if may_hold_level(folder / name)]


def _digest(files: Mapping[PurePosixPath, bytes]) -> str:
    hashes = [sha256(part).digest() for name in sorted(files) for part in (str(name).encode(), files[name])]
    return sha256(b"".join(hashes)).hexdigest()


def _natural_order(name: PurePosixPath) -> list[str]:
    """So that 2 comes before 10."""
    return [
        re.sub("[0-9]+", lambda digits: digits[0].zfill(12), part.casefold()) for part in name.with_suffix("").parts
    ]

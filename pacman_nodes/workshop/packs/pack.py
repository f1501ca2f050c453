"""An opened pack: its levels in playing order, and whether they may be run."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from pacman_nodes.features.feature import written_features
from pacman_nodes.features.theme import Theme
from pacman_nodes.files.problems import InputError, LevelError, Problem, brief
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.text import decode
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.files.yaml_text import YamlReader
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import level_class, may_hold_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.saves.progress import PackIdentity
from pacman_nodes.workshop.packs.archive import read_archive, unpack
from pacman_nodes.workshop.packs.literal_level import HoldsCodeError, read_literal_level

FORMAT_VERSION = 2
MANIFEST = "pack.yaml"
MOST_LEVELS = 200
MOST_LEVEL_KILOBYTES, MOST_KILOBYTES = 128, 1024  # of one level's .py file, and of them all
_MANIFEST_NAME = re.compile(r"pack\.ya?ml(\.txt)?", re.IGNORECASE)
_VERSION_ENDING = re.compile(r"([ _-]v[0-9][0-9.]*)?( ?\([0-9]+\))?$")  # -v2, or the (1) of a second download


_Levels = Annotated[tuple[Annotated[str, Meta(max_length=1000)], ...], Meta(max_length=MOST_LEVELS)]  # in playing order


class PackWorld(Struct):
    """Some levels that lie together on the map. Those that have no `Theme` of their own take its theme."""

    title: Annotated[str, Meta(max_length=60)] = ""
    theme: Literal["classic", "garden", "keep", "clockworks", "midnight"] = "classic"
    levels: _Levels = ()


class Manifest(Struct):
    """A zipped folder may do without one."""

    version: Annotated[int, Meta(ge=1, le=999_999)] = FORMAT_VERSION
    id: Annotated[str, Meta(max_length=200)] = ""
    former_name: Annotated[str, Meta(max_length=300)] = ""  # of an earlier version that had no id
    title: Annotated[str, Meta(max_length=200)] = ""
    author: Annotated[str, Meta(max_length=200)] = ""
    levels: _Levels = ()  # These come after those of the worlds, if there are any.
    worlds: tuple[PackWorld, ...] = ()


def plain_name(title: str) -> str:
    """Return a pack's title or file name without what differs from version to version."""
    return _VERSION_ENDING.sub("", title.casefold())


def is_numbered(path: Path) -> bool:
    return bool(re.search("[ _-]v[0-9]", path.stem.casefold()))


class Pack:
    """Opening it runs nothing. Raises `LevelError` for a file that is no pack, or is not safe to unpack."""

    def __init__(self, path: Path) -> None:
        self.path = path
        files = read_archive(path)
        self.manifest = manifest = _read_manifest(files, path)
        self.title = manifest.title or path.stem
        self.digest = _digest(files)  # of its content, however it was zipped
        names = plain_name(self.title), plain_name(path.stem)
        self.identity = PackIdentity(manifest.id or self.digest[:16], names, manifest.former_name, is_numbered(path))
        self._folder = unpack(files, self.digest, path)
        self.levels = list(dict.fromkeys(manifest.levels)) or _find_levels(files, self._folder)
        _refuse_long_levels({name: len(files[PurePosixPath(name)]) for name in self.levels}, path)
        if len(self.levels) > MOST_LEVELS:
            raise LevelError.about(path, f"it holds {len(self.levels)} levels; the limit for a pack is {MOST_LEVELS}")
        if not self.levels:
            raise LevelError.about(path, "there is no level in it; a pack holds .py files and their mazes")

    @cached_property
    def level_ids(self) -> dict[str, str]:
        """Name each level by its file, so that levels can be edited, added and put in another order."""
        seen: Counter[str] = Counter()
        ids = {}
        for name in self.levels:
            stem = PurePosixPath(name).stem
            seen[stem] += 1
            ids[name] = stem if seen[stem] == 1 else f"{stem}/{seen[stem]}"
        return ids

    @cached_property
    def code(self) -> dict[str, Problem]:
        """Return the levels that cannot be loaded without being run, each with the place of its first code."""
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
        """Return the class of one of `levels`, not yet checked.

        It raises `HoldsCodeError` if it would have to run and is not `trusted`.
        """
        script = self._folder / name
        try:
            if trusted and name in self.code:
                with level_time_limit(script):
                    level = level_class(script)
            else:
                level = read_literal_level(script)
        except LevelError as error:
            raise type(error)(self.shown(error.problems)) from None
        if (world := self.world_of(name)) and not any(
            isinstance(one, Theme) for one in written_features(level).values()
        ):
            level.theme_of_its_world = Theme(world.theme)  # type: ignore[attr-defined]
        return level

    def world_of(self, name: str) -> PackWorld | None:
        return next((world for world in self.manifest.worlds if name in world.levels), None)

    def load(self, name: str, trusted: bool) -> type[LevelNodes]:
        """Return the class of one of `levels`, checked."""
        level = self.level_class(name, trusted)
        try:
            with level_time_limit(self._folder / name):
                board_of(level)
        except LevelError as error:
            raise LevelError(self.shown(error.problems)) from None
        return level

    def level_key(self, level_id: str, trusted: bool) -> str | None:
        """Return the key of the level with this id, or None if there is none that can be loaded."""
        for name in self.levels:
            if self.level_ids[name] == level_id:
                with suppress(LevelError):
                    return levels_key([board_of(self.load(name, trusted))])
        return None

    def shown(self, problems: Iterable[Problem]) -> list[Problem]:
        """Return a problem with the pack in place of the folder that it is unpacked in."""

        def in_pack(text: str) -> str:
            return text.replace(str(self._folder), str(self.path)).replace(shown_path(self._folder), str(self.path))

        return [replace(problem, file=in_pack(problem.file), message=in_pack(problem.message)) for problem in problems]


def _read_manifest(files: Mapping[PurePosixPath, bytes], path: Path) -> Manifest:
    """Its levels are given from the top of the pack here, even if it lies in a folder."""
    found = [name for name in sorted(files) if _MANIFEST_NAME.fullmatch(name.name)]
    # One that has levels beside its folder speaks for only a part of the zip.
    place = next((name for name in found if all(name.parent in script.parents for script in _scripts(files))), None)
    if place is None:
        return Manifest()
    try:
        reader = YamlReader(decode(files[place], str(path / place)))
    except InputError as error:
        raise LevelError(error.problems) from None
    manifest = msgspec.convert(reader.fields(reader.root, Manifest), Manifest)
    if manifest.version > FORMAT_VERSION:
        raise LevelError.about(path, "this pack is from a newer version of the game; update the game to play it")
    problems = list(reader.problems)
    for key, names in (*(("worlds", world.levels) for world in manifest.worlds), ("levels", manifest.levels)):
        missing = [name for name in names if place.parent / name not in files]
        problems += [reader.problem_at((key,), f"the pack lacks {brief(name)}") for name in missing]
    if problems:
        raise LevelError(problems)
    for world in manifest.worlds:
        world.levels = tuple(str(place.parent / name) for name in world.levels)
    in_worlds = (name for world in manifest.worlds for name in world.levels)
    manifest.levels = (*in_worlds, *(str(place.parent / name) for name in manifest.levels))
    return manifest


def _refuse_long_levels(sizes: Mapping[str, int], path: Path) -> None:
    """Python needs hundreds of times a file's size to parse it."""
    for name, size in sizes.items():
        if size > MOST_LEVEL_KILOBYTES * 1024:
            raise LevelError.about(
                path / name, f"it is over {MOST_LEVEL_KILOBYTES} KB, the limit for a level in a pack"
            )
    if sum(sizes.values()) > MOST_KILOBYTES * 1024:
        raise LevelError.about(path, f"its levels' .py files are over {MOST_KILOBYTES} KB, the limit for a pack")


def _scripts(files: Iterable[PurePosixPath]) -> list[PurePosixPath]:
    return [name for name in files if name.suffix == ".py" and name.name[0] not in "_#~"]


def _find_levels(files: Iterable[PurePosixPath], folder: Path) -> list[str]:
    """List the levels in the order of their names, since a file manager zips a folder in any order."""
    return [str(name) for name in sorted(_scripts(files), key=_natural_order) if may_hold_level(folder / name)]


def _digest(files: Mapping[PurePosixPath, bytes]) -> str:
    hashes = [sha256(part).digest() for name in sorted(files) for part in (str(name).encode(), files[name])]
    return sha256(b"".join(hashes)).hexdigest()


def _natural_order(name: PurePosixPath) -> list[str]:
    """Return a key by which 2 comes before 10."""
    return [
        re.sub("[0-9]+", lambda digits: digits[0].zfill(12), part.casefold()) for part in name.with_suffix("").parts
    ]

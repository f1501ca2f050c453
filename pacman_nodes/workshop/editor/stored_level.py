"""A level's files as they are on disk, and the bytes that would put a draft into them."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.features.effects import Effect
from pacman_nodes.features.feature import Feature
from pacman_nodes.features.maze import POWER_LETTER, Maze, drawing_in, letters_in, maze_name, members_of
from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.scripts import run_script
from pacman_nodes.files.text import StoredFile, Text
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.builder import BuildResult, build_bare_maze, build_level
from pacman_nodes.loading.discovery import class_in, level_class, level_from_text
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.loading.near_misses import ATTRIBUTES
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.graph import GatedGraph, Graph
from pacman_nodes.maze.source import module_file, owner_of
from pacman_nodes.maze.text.grid import read_grid
from pacman_nodes.maze.text.layout import parse_maze, parse_pellets
from pacman_nodes.maze.values import is_int, items_of
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.place_names import PlaceNames, names_in
from pacman_nodes.workshop.editor.protection import find_protection
from pacman_nodes.workshop.editor.read_draft import StoredAttributes, read_draft, read_maze
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.editor.rewrite_class import ClassRewrite, with_imports_kept
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shift_between, shifted, shifted_draft
from pacman_nodes.workshop.editor.shift_source import doubtful_positions, levels_built_on, shifted_source
from pacman_nodes.workshop.editor.stored_features import FeatureChange, FeatureChanges, StoredFeatures, changed_features
from pacman_nodes.workshop.editor.text_files import TEXTS, new_pellet_file, own_text_path, text_files, with_grid
from pacman_nodes.workshop.writer import MAZE_HEADER, PELLET_HEADER, Drawn


class LevelChanges(NamedTuple):
    maze: Text
    pellets: Text | None
    attributes: dict[str, object]
    features: FeatureChanges
    source: str | None  # with its positions shifted, to be run in place of the script

    def load(self, script: Path) -> type[LevelNodes]:
        return self.applied_to(level_class(script) if self.source is None else level_from_source(script, self.source))

    def applied_to(self, level: type[LevelNodes]) -> type[LevelNodes]:
        return level_from_text(self.maze, self.pellets, self.attributes | changed_features(level, self.features), level)


def level_from_source(script: Path, source: str) -> type[LevelNodes]:
    return class_in(run_script(script, LevelError, source), script)


class StoredLevel:
    """Raises `LevelError` unless the files hold at least a class and a maze to show."""

    def __init__(self, path: Path, level: type[LevelNodes], shift: Tile = NO_SHIFT) -> None:
        """`shift` is that of the draft which the files were last saved from."""
        self.script = StoredFile.read(path)
        self.level = level
        self.texts = {name: StoredFile.read(file) for name, file in text_files(level).items()}
        self.maze_name = maze_name(level)
        if self.maze_name:
            drawn = zip(TEXTS, map(getattr(level, self.maze_name).arguments.get, Maze.fields), strict=True)
            self.texts = {
                name: StoredFile(path, drawing_in(text).encode()) for name, text in drawn if isinstance(text, str)
            }
        self.built = build_level(level, search_goal=False)
        board = self._board_to_show()
        layout = board.layout
        pellets = parse_pellets(self.texts["pellet_file"].text, layout) if "pellet_file" in self.texts else None
        self.source = ClassSource(self.script.exact_text, level)
        maze = read_maze(board)
        self.features = StoredFeatures(level, PlaceNames(maze))
        self.draft = read_draft(maze, level, board, pellets, self.features)
        self.draft.shift = shift
        self.attributes = StoredAttributes(self.source, board, self.draft, self.features)
        self.protection = find_protection(self.source, board, self.draft, self.features, self.attributes.computed)
        self.protection.spots_by_tile = self.attributes.spots_by_tile
        faulty = {problem.tile for problem in pellets.problems} if pellets else set()
        self.typos = {tile: symbol for tile, symbol in pellets.grid.cells() if tile in faulty} if pellets else {}
        self.has_typos = bool((layout.floor and layout.problems) or self.typos)  # in a way that drawing never causes
        self._unused_letters = {*layout.lettered}.difference(
            letters_in(members_of(level))
        )  # Only their author may drop them.
        self._is_shifted = False
        self._last_shifted: StoredLevel | None = None

    def shift_of(self, draft: Draft) -> Tile:
        """Return how far a draft lies from the maze in the files."""
        return shift_between(self.draft.shift, draft.shift)

    def shift_warnings(self, draft: Draft) -> list[str]:
        by = self.shift_of(draft)
        if by == NO_SHIFT or not self._not_shiftable:
            return []
        return [f"Not shifted: {self._not_shiftable}. Add {by} to any position there that should move with the maze."]

    def levels_left_behind(self, draft: Draft) -> list[str]:
        """Name the other levels whose positions would no longer fit the maze, if the draft were saved."""
        if self.shift_of(draft) == NO_SHIFT:
            return []
        texts = [file.path for name, file in self.texts.items() if self._path_to_write(name) == file.path]
        return levels_built_on(self.script.path, texts)

    def changes_for(self, draft: Draft) -> LevelChanges:
        """It raises `LevelError`."""
        if (aligned := self._aligned_with(draft)) is not self:
            return aligned.changes_for(draft)
        texts = {name: StoredFile(self._file(name).path, data).text for name, data in self._text_bytes(draft).items()}
        return LevelChanges(
            texts["maze_file"],
            texts.get("pellet_file"),
            self.attributes.changes(draft),
            self._feature_changes(draft),
            self.source.text if self._is_shifted else None,
        )

    def preview(self, draft: Draft, changes: LevelChanges | None = None) -> tuple[type[LevelNodes], BuildResult]:
        """`changes` are those for this draft, if the caller has them already."""
        if draft == self.draft:
            return self.level, self.built
        level = self.level
        try:
            changes = changes or self.changes_for(draft)
            level = changes.applied_to(self._aligned_with(draft).level)
            with level_time_limit(self.script.path):
                return level, build_level(level, search_goal=False)
        except LevelError as error:
            return level, BuildResult(changes and build_bare_maze(changes.maze).board, error.problems)

    def writes_for(self, draft: Draft) -> tuple[dict[Path, bytes], list[str]]:
        """Return the files to write, and what its author must change by hand. It raises `LevelError`."""
        if (aligned := self._aligned_with(draft)) is not self:
            return aligned.writes_for(draft)
        writes: dict[Path, bytes] = {}
        attributes = self.attributes.changes(draft)
        texts, features = self._text_bytes(draft), self._feature_changes(draft)
        if self.maze_name:
            old = {name: file.data for name, file in self.texts.items()}
            changed = (
                (key, texts.get(name))
                for key, name in zip(Maze.fields, TEXTS, strict=True)
                if texts.get(name) != old.get(name)
            )
            if drawn := {key: data and Drawn(data.decode()) for key, data in changed}:
                features[self.maze_name] = FeatureChange(Maze, drawn)
        for name, data in () if self.maze_name else texts.items():
            if data != self._file(name).data:
                path = self._path_to_write(name)
                writes[path] = data
                if name not in self.texts or path != self.texts[name].path:
                    attributes[name] = path.name
        if draft.fills_paths and not self.draft.fills_paths and not self.maze_name:
            attributes["pellet_file"] = None
        rewrite = ClassRewrite(self.source)
        for name, value in attributes.items():
            rewrite.set_attribute(name, value, is_computed=name in self.attributes.computed)
        for name, change in features.items():
            rewrite.set_feature(name, change, is_tied=name in self.protection.features)
        if rewrite.source.text != self.script.exact_text:
            writes[self.script.path] = self.script.encode(with_imports_kept(self.source, rewrite.source).text)
        return writes, rewrite.manual_changes

    def _board_to_show(self) -> Board:
        board = self.built.board or self._blank_board()
        lacks_pellet_file = (
            not self.maze_name and self.level.pellet_file is not None and "pellet_file" not in self.texts
        )
        if board and "maze_file" in self.texts and not lacks_pellet_file:
            return board
        message = "to be designed, a level needs a Maze, or a file's name for maze_file and for any pellet_file"
        raise LevelError(self.built.problems) if self.built.problems else LevelError.about(self.script.path, message)

    def _blank_board(self) -> Board | None:
        """Make a board for a maze with nothing drawn on it yet, of which the builder makes none."""
        layout = parse_maze(self.texts["maze_file"].text) if "maze_file" in self.texts else None
        if layout is None or layout.floor or not layout.grid.width:
            return None
        return Board(layout, Attributes(), frozenset(), frozenset(), GatedGraph(Graph({}, {})), None, None, {})

    @cached_property
    def _not_shiftable(self) -> str:
        return ", ".join(doubtful_positions(self.source))

    def _aligned_with(self, draft: Draft) -> StoredLevel:
        """This level, with its source and its draft shifted as far as `draft` is. It raises `LevelError`."""
        by = self.shift_of(draft)
        if by == NO_SHIFT:
            return self
        if self._last_shifted is None or self._last_shifted.draft.shift != draft.shift:
            other, source = copy(self), shifted_source(self.source, by)
            with level_time_limit(self.script.path):
                other.level = level_from_source(self.script.path, source.text)
            other.source, other.draft = ClassSource(source.text, other.level), shifted_draft(self.draft, by)
            other.attributes = self.attributes.shifted(other.level, by)
            other.features = self.features.shifted(other.level, by)
            other.typos = {shifted(tile, by): symbol for tile, symbol in self.typos.items()}
            other._is_shifted, other._last_shifted = True, None
            self._last_shifted = other
        return self._last_shifted

    def _feature_changes(self, draft: Draft) -> FeatureChanges:
        return self.features.changes(self.draft, draft, self.attributes.prefers_at)

    def _text_bytes(self, draft: Draft) -> dict[str, bytes]:
        """A pellet file is read in its maze's spelling, so a maze that is rewritten takes it along."""
        maze, old = self.texts["maze_file"], self.draft
        if draft.takes_letters:
            members = members_of(self.level) | self.attributes.changes(draft)
            members |= changed_features(self.level, self._feature_changes(draft))
            used = {POWER_LETTER, *letters_in(members), *self._unused_letters}
            draft = replace(draft, letters={tile: letter for tile, letter in draft.letters.items() if letter in used})
        parts = attrgetter("grid", "floor", "numbers", "letters")
        is_same = not self._is_shifted and parts(draft) == parts(old)
        pinned = not self.maze_name or self._names_numbers(members)
        contents = {"maze_file": maze.data if is_same else with_grid(maze, draft.maze_text(pinned), MAZE_HEADER)}
        if not draft.fills_paths:
            file = self._file("pellet_file")
            if is_same and file.data and (draft.pellets, draft.power_pellets) == (old.pellets, old.power_pellets):
                contents["pellet_file"] = file.data
            else:
                contents["pellet_file"] = with_grid(
                    file, draft.pellet_text(self.typos), "" if self.maze_name else PELLET_HEADER
                )
        return contents

    def _names_numbers(self, members: Mapping[str, object]) -> bool:
        """Tell whether the maze shows numbers, or must do so because the class names some."""
        places = [members.get(name) for name in ATTRIBUTES]
        for feature in (value for value in members.values() if isinstance(value, Feature)):
            places += [feature.arguments.get(key) for key in feature.place_fields]
            places += [
                effect.arguments.get("to")
                for value in feature.arguments.values()
                for effect in items_of(value)
                if isinstance(effect, Effect)
            ]
        has_numbers = any(symbol.strip("0").isdigit() for _, symbol in read_grid(self.texts["maze_file"].text).cells())
        return (
            has_numbers
            or any(map(is_int, names_in(places)))
            or not self.protection.numbers.isdisjoint(self.draft.numbers.values())
        )

    def _file(self, name: str) -> StoredFile:
        return self.texts[name] if name in self.texts else new_pellet_file(self.script.path)

    def _path_to_write(self, name: str) -> Path:
        """A file that belongs to a level which this one extends must stay as it is."""
        is_inherited = name in self.texts and module_file(owner_of(self.level, name)) != module_file(self.level)
        return own_text_path(self.script.path, name) if is_inherited else self._file(name).path

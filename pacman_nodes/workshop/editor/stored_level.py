"""A level's files as they are on disk, and the bytes that would put a draft into them."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from itertools import chain, count, islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.scripts import run_script
from pacman_nodes.files.stored import StoredFile
from pacman_nodes.files.text import Text
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.building.builder import BuildResult, build_bare_maze, build_level
from pacman_nodes.maze.discovery import class_in, level_class, level_from_text
from pacman_nodes.maze.gated_graph import GatedGraph
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.graph import Graph
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.level.source import module_file, owner_of, text_path
from pacman_nodes.maze.level.values import is_int
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.text.grid import read_grid
from pacman_nodes.maze.text.layout import parse_maze, parse_pellets
from pacman_nodes.workshop.draft import Draft, middle_of
from pacman_nodes.workshop.editor.place_names import Places, is_mostly_at, names_in
from pacman_nodes.workshop.editor.protection import find_protection
from pacman_nodes.workshop.editor.read_draft import ATTRIBUTES, LOOKS, SPOTS, nodes_named, read_draft
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.editor.rewrite_features import feature_text, with_feature
from pacman_nodes.workshop.editor.rewrite_imports import shadowed_names, with_imports_kept
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shift_between, shifted, shifted_draft
from pacman_nodes.workshop.editor.shift_source import doubtful_positions, shifted_source, shifted_value
from pacman_nodes.workshop.editor.stored_features import (
    NODE_ARGUMENTS,
    FeatureChanges,
    StoredFeatures,
    changed_features,
)
from pacman_nodes.workshop.writer import MAZE_HEADER, PELLET_HEADER, free_name, level_paths, literal

TEXTS = ("maze_file", "pellet_file")
_WITH_POSITIONS = (*ATTRIBUTES, "scatter_targets", "fruit_spot", "slow_edges")


class LevelChanges(NamedTuple):
    """What makes a stored level into a draft of it. It can be sent to another process."""

    maze: Text
    pellets: Text | None
    attributes: dict[str, object]
    features: FeatureChanges
    source: str | None  # with its positions shifted, to be run in place of the script

    def load(self, script: Path) -> type[LevelNodes]:
        return self.applied_to(level_class(script) if self.source is None else _run(script, self.source))

    def applied_to(self, level: type[LevelNodes]) -> type[LevelNodes]:
        return level_from_text(self.maze, self.pellets, self.attributes | changed_features(level, self.features), level)


class StoredLevel:
    """Raises `LevelError` unless the files hold at least a class and a maze to show."""

    def __init__(self, path: Path, level: type[LevelNodes], shift: Tile = NO_SHIFT) -> None:
        """`shift` is that of the draft which the files were last saved from."""
        self.script = StoredFile.read(path)
        self.level = level
        self.texts = {name: StoredFile.read(file) for name, file in text_files(self.level).items()}
        self.built = build_level(self.level, search_goal=False)
        board = self.built.board or self._blank_board()
        if board is None:
            raise LevelError(self.built.problems)
        if "maze_file" not in self.texts or (level.pellet_file is not None and "pellet_file" not in self.texts):
            message = "to be designed, a level must set maze_file, and pellet_file if it has one, to a file's name"
            raise LevelError(self.built.problems) if self.built.problems else LevelError.about(path, message)
        self.source = ClassSource(self.script.exact_text, self.level)
        layout = board.layout
        pellets = parse_pellets(self.texts["pellet_file"].text, layout) if "pellet_file" in self.texts else None
        self.features = StoredFeatures(level, Places({tile: number for number, tile in layout.nodes.items()}))
        self.draft = read_draft(level, board, pellets, self.features)
        self.draft.shift = shift
        faulty = {problem.tile for problem in pellets.problems} if pellets else set()
        self.typos = {tile: symbol for tile, symbol in pellets.grid.cells() if tile in faulty} if pellets else {}
        self.has_typos = bool((layout.floor and layout.problems) or self.typos)  # in a way that drawing never causes
        # A value that names a node which a hook adds cannot be written from a draft either.
        named = nodes_named(board.attributes, self.features)
        self.computed = {
            name for name in ATTRIBUTES if self.source.is_computed(name) or named[name] - layout.nodes.keys()
        }
        self._shadowed = shadowed_names(self.source)
        written = [getattr(level, name) for name in ATTRIBUTES]
        written += [self.features.given(name).get(key) for name in self.features.records for key in NODE_ARGUMENTS]
        self._prefers_at = is_mostly_at(written)
        self.protection = find_protection(self.source, board, self.draft, self.features, self.computed)
        self.protection.spots_by_tile = set(filter(self._is_by_tile, SPOTS))
        self._left_behind: dict[str, object] = {}  # attributes that shifting the source missed, as they should be
        self._is_shifted = False
        self._last_shifted: StoredLevel | None = None

    def shift_of(self, draft: Draft) -> Tile:
        """How far a draft lies from the maze in the files."""
        return shift_between(self.draft.shift, draft.shift)

    def shift_warnings(self, draft: Draft) -> list[str]:
        by = self.shift_of(draft)
        if by == NO_SHIFT or not self._not_shiftable:
            return []
        return [f"Not shifted: {self._not_shiftable}. Add {by} to any position there that should move with the maze."]

    @cached_property
    def _not_shiftable(self) -> str:
        return ", ".join(doubtful_positions(self.source))

    def changed_attributes(self, draft: Draft) -> dict[str, object]:
        old, new = self._stored_attributes, self._as_written(draft)
        changed = [name for name in ATTRIBUTES if _unordered(name, new[name]) != _unordered(name, old[name])]
        looks = {name: getattr(draft, name) for name in LOOKS if getattr(draft, name) != getattr(self.draft, name)}
        return self._left_behind | {name: new[name] for name in changed} | looks

    @cached_property
    def _stored_attributes(self) -> dict[str, object]:
        return self._as_written(self.draft)

    def _aligned_with(self, draft: Draft) -> StoredLevel:
        """This level, with its source and its draft shifted as far as `draft` is. Raises `LevelError`."""
        by = self.shift_of(draft)
        if by == NO_SHIFT:
            return self
        if self._last_shifted is None or self._last_shifted.draft.shift != draft.shift:
            other, source = copy(self), shifted_source(self.source, by)
            with level_time_limit(self.script.path):
                other.level = _run(self.script.path, source.text)
            other.source, other.draft = ClassSource(source.text, other.level), shifted_draft(self.draft, by)
            other.features = self.features.shifted(other.level, by)
            other.typos = {shifted(tile, by): symbol for tile, symbol in self.typos.items()}
            wanted = {name: shifted_value(name, getattr(self.level, name), by) for name in _WITH_POSITIONS}
            other._left_behind = {
                name: value
                for name, value in wanted.items()
                if value != shifted_value(name, getattr(other.level, name), NO_SHIFT)
            }
            other._is_shifted, other._last_shifted = True, None
            # Numbers need not be worked out from its text, which a crop may have put off the grid.
            other._stored_attributes = {
                name: shifted_value(name, value, by) for name, value in self._stored_attributes.items()
            }
            self._last_shifted = other
        return self._last_shifted

    def text_bytes(self, draft: Draft) -> dict[str, bytes]:
        """A pellet file is read in its maze's spelling, so a maze that is rewritten takes it along."""
        maze, old = self.texts["maze_file"], self.draft
        same_maze = not self._is_shifted and all(
            getattr(draft, name) == getattr(old, name) for name in ("floor", "numbers", "width", "height")
        )
        contents = {"maze_file": maze.data if same_maze else _with_grid(maze, draft.maze_text(), MAZE_HEADER)}
        if not draft.fills_paths:
            file = self._file("pellet_file")
            same = same_maze and file.data and (draft.pellets, draft.power_pellets) == (old.pellets, old.power_pellets)
            contents["pellet_file"] = (
                file.data if same else _with_grid(file, draft.pellet_text(self.typos), PELLET_HEADER)
            )
        return contents

    def changes_for(self, draft: Draft) -> LevelChanges:
        if (aligned := self._aligned_with(draft)) is not self:
            return aligned.changes_for(draft)
        texts = {name: StoredFile(self._file(name).path, data).text for name, data in self.text_bytes(draft).items()}
        features = self.features.changes(self.draft, draft, self._prefers_at)
        source = self.source.text if self._is_shifted else None
        return LevelChanges(
            texts["maze_file"], texts.get("pellet_file"), self.changed_attributes(draft), features, source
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
        """The files to write, and what its author must change by hand. Raises `LevelError`."""
        if (aligned := self._aligned_with(draft)) is not self:
            return aligned.writes_for(draft)
        writes: dict[Path, bytes] = {}
        changes = self.changed_attributes(draft)
        folder = self.script.path.parent
        spare = dict(
            zip(TEXTS, level_paths(free_name(f"{self.script.path.stem}_own", folder), folder)[1:], strict=True)
        )
        for name, data in self.text_bytes(draft).items():
            file = self._file(name)
            if data == file.data:
                continue
            if name not in self.texts:
                writes[file.path], changes[name] = data, file.path.name
            elif module_file(owner_of(self.level, name)) == module_file(self.level):
                writes[file.path] = data
            else:
                # The file belongs to a level that this one extends, and that level must stay as it is.
                writes[spare[name]], changes[name] = data, spare[name].name
        if draft.fills_paths and not self.draft.fills_paths:
            changes["pellet_file"] = None
        source, manual_changes = self._rewritten(changes, self.features.changes(self.draft, draft, self._prefers_at))
        if source.text != self.script.exact_text:
            writes[self.script.path] = self.script.encode(with_imports_kept(self.source, source).text)
        return writes, manual_changes

    def _blank_board(self) -> Board | None:
        """For a maze with nothing drawn on it yet, of which the builder makes no board."""
        layout = parse_maze(self.texts["maze_file"].text) if "maze_file" in self.texts else None
        if layout is None or layout.floor or not layout.grid.width:
            return None
        return Board(layout, Attributes(), frozenset(), frozenset(), GatedGraph(Graph({}, {})), None, None, {})

    def _rewritten(self, attributes: Mapping[str, object], features: FeatureChanges) -> tuple[ClassSource, list[str]]:
        source, manual_changes = self.source, []
        for name, value in attributes.items():
            is_shadowed = not isinstance(value, str) and self._uses_shadowed_name(literal(value))
            if name in self.computed or source.is_computed(name) or is_shadowed:
                manual_changes.append(f"Your code computes {name}. Change it to give: {name} = {literal(value)}")
            else:
                source = (
                    source.without(name)
                    if name in (*TEXTS, *LOOKS) and value is None
                    else source.with_value(name, value)
                )
        for name, change in features.items():
            text = feature_text(change, getattr(self.level, name, None)) if change else "None"
            if change is None and name in self.protection.features:  # as after undoing a change on disk
                manual_changes.append(f"{name} is tied to your code. To remove it, do so in the class.")
            elif shadowed := self._uses_shadowed_name(text):
                manual_changes.append(f"Your code has its own {shadowed}. Rename that to save: {name} = {text}")
            elif edited := with_feature(source, name, change):
                source = edited
            else:
                manual_changes.append(f"Your code computes {name}. Change it to give: {name} = {text}")
        return source, manual_changes

    def _uses_shadowed_name(self, text: str) -> str | None:
        return next((name for name in sorted(self._shadowed) if f"{name}(" in text), None)

    def _file(self, name: str) -> StoredFile:
        """A pellet file that the level does not have yet is empty, under a name that is free."""
        if name in self.texts:
            return self.texts[name]
        stems = chain([self.script.path.stem], (f"{self.script.path.stem}_{number}" for number in count(2)))
        paths = (level_paths(stem, self.script.path.parent)[-1] for stem in stems)
        return StoredFile(next(path for path in paths if not path.exists() and not path.is_symlink()), b"")

    def _is_by_tile(self, spot: str) -> bool:
        value = getattr(self.level, spot)
        names = list(names_in(value))
        return self._prefers_at if value is None else len(names) == 1 and isinstance(names[0], At)

    def _as_written(self, draft: Draft) -> dict[str, object]:
        """The attributes, with each node named as the author would name it."""
        places, attributes = Places(draft.numbers), draft.attributes()

        def renamed(value: Any, written: object) -> object:
            if isinstance(value, tuple):
                return tuple(renamed(item, written) for item in value)
            if isinstance(value, dict):
                return {key: renamed(item, written) for key, item in value.items()}
            return places.node_name(places.tiles[value], written, self._prefers_at) if is_int(value) else value

        written = {name: getattr(self.level, name) for name in ATTRIBUTES} | self._left_behind
        values = {name: renamed(attributes[name], written[name]) for name in ATTRIBUTES}
        return values | {
            name: At(*middle_of(spot)) for name in self.protection.spots_by_tile if (spot := getattr(draft, name))
        }


def text_files(level: type[LevelNodes]) -> dict[str, Path]:
    names = {attribute: getattr(level, attribute) for attribute in TEXTS}
    return {
        attribute: text_path(level, attribute, Path(name))
        for attribute, name in names.items()
        if isinstance(name, str | PathLike)
    }


def _run(script: Path, source: str) -> type[LevelNodes]:
    return class_in(run_script(script, LevelError, source), script)


def _with_grid(file: StoredFile, grid: str, header: str) -> bytes:
    """Another grid in a file's place, keeping its comments and its delimiter."""
    rows = grid.splitlines()
    if not file.data:
        return file.encode_lines([*header.splitlines(), *rows])
    old = read_grid(file.text)
    if old.spelling.kind == "delimited":
        cells = "".join(file.lines[number - 1] for number in old.line_numbers[:3])
        rows = [max(",;\t", key=cells.count).join(row.split()) for row in rows]
    lines: list[str] = []
    new_rows, row_lines = iter(rows), set(old.line_numbers)
    for number, line in enumerate(file.lines, 1):
        if number in row_lines:
            lines += islice(new_rows, None if number == old.line_numbers[-1] else 1)
        elif line.strip():
            lines.append(line if line.lstrip(' \t"').startswith("#") else f"# {line}")
    return file.encode_lines(lines)


def _unordered(name: str, value: object) -> object:
    return sorted(map(repr, value)) if name in ("portals", "ghost_one_way") and isinstance(value, tuple) else value

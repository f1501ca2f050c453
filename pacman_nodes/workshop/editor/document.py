"""A level that is open for editing: its draft, its history, and its files, which may change under it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.files.transaction import write_together
from pacman_nodes.maze.building.builder import BuildResult
from pacman_nodes.maze.discovery import level_class
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.notes import find_notes
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.background_check import BackgroundCheck, Findings
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.protection import Protection
from pacman_nodes.workshop.editor.read_draft import ATTRIBUTES
from pacman_nodes.workshop.editor.stored_level import StoredLevel, text_files

# Fields that change together; two sets of changes conflict only if they meet in one of these.
_PARTS = (
    ("floor", "numbers", "width", "height"),
    ("pellets", "power_pellets", "fills_paths"),
    *((name,) for name in (*ATTRIBUTES, "exit")),
)
_PARTS_BY_NAME = ("gates", "own_ghosts")
Stamps = dict[Path, tuple[int, int, int] | None]


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.stored: StoredLevel | None = None  # the files as they last could be shown
        self.broken: tuple[Problem, ...] = ()  # why they cannot be shown now
        self.conflict: StoredLevel | None = None  # files that wait for `resolve_conflict`
        self.manual_changes: list[str] = []  # what the last save could not write
        self.notes: tuple[Problem, ...] = ()  # those of `check`, as of the last `update_findings`
        self._goal_problems: tuple[Problem, ...] = ()
        self._check = BackgroundCheck()
        self._noted_level: type[LevelNodes] | None = None
        self.draft = Draft(1, 1)
        self.redo_stack: list[Draft] = []
        self.undo_stack: list[Draft] = []
        self._preview: tuple[Draft, StoredLevel, type[LevelNodes], BuildResult] | None = None
        self._filled: tuple[Draft, Collection[Tile]] | None = None
        self._watched = [self.path]
        self._loaded: Stamps = {}
        self._seen: Stamps = {}
        self._load()
        self.undo_stack.clear()

    @property
    def unsaved(self) -> bool:
        return self.stored is not None and self.draft != self.stored.draft

    def try_edit(self, change: Callable[[Edit], object]) -> tuple[Draft, list[str]]:
        """What a change would give, and its messages, without making it."""
        edit = Edit(self.draft, self.stored.protection if self.stored else Protection(), self._filled_pellets)
        change(edit)
        return edit.finish(), edit.messages

    def edit(self, change: Callable[[Edit], object]) -> list[str]:
        """Make a change as one step of the history. Returns what it refused or had to take away."""
        draft, messages = self.try_edit(change)
        if self.stored:
            self.set_draft(draft)
        return messages

    def undo(self) -> None:
        if self.undo_stack:
            self.redo_stack.append(self.draft)
            self.draft = self.undo_stack.pop()

    def redo(self) -> None:
        if self.redo_stack:
            self.undo_stack.append(self.draft)
            self.draft = self.redo_stack.pop()

    def preview(self, draft: Draft | None = None) -> tuple[type[LevelNodes] | None, BuildResult]:
        """The level as it stands, with its own hooks, and those of its problems that are quick to find."""
        draft = draft or self.draft
        if self.stored is None:
            return None, BuildResult(None, ())
        if not self._preview or self._preview[0] is not draft or self._preview[1] is not self.stored:
            self._preview = draft, self.stored, *self.stored.preview(draft)
        return self._preview[2:]

    def problems(self, draft: Draft | None = None) -> tuple[Problem, ...]:
        """Those of the preview, and those that `update_findings` has found in it."""
        level, found = self.preview(draft)
        return found.problems or (self._goal_problems if level is self._noted_level else ())

    def is_being_checked(self, draft: Draft | None = None) -> bool:
        """Whether the search of its features may yet find a problem."""
        level, (board, problems) = self.preview(draft)
        return bool(board and board.features.any and not problems and level is not self._noted_level)

    def update_findings(self) -> bool:
        """Bring `notes` and `problems` up to date, and return whether there is news. Call it while the user pauses."""
        level, (board, problems) = self.preview()
        if level is self._noted_level:
            return False
        findings: Findings | None = Findings()
        if self.stored and self.is_being_checked():
            findings = self._check.findings(self.stored, self.draft)
        elif level and board and not problems:
            findings = Findings(notes=tuple(find_notes(level, board)))
        if findings is None:
            return False
        news = self.is_being_checked() or findings.notes != self.notes
        self._noted_level, (self._goal_problems, self.notes) = level, findings
        return news

    def close(self) -> None:
        self._check.stop()

    def poll(self) -> bool:
        """Take up changes on disk, and return whether there were any. Call it a few times a second."""
        seen, self._seen = self._seen, self._stamps()
        # Editors save in steps, so the files must look the same twice running.
        if self._seen == self._loaded or self._seen != seen:
            return False
        self._load()
        return True

    def conflicting_files(self) -> list[str]:
        """The names of the files whose change on disk waits for `resolve_conflict`."""
        if self.stored is None or self.conflict is None:
            return []
        known = (self.stored.script, *self.stored.texts.values())
        return [file.path.name for file in (self.conflict.script, *self.conflict.texts.values()) if file not in known]

    def resolve_conflict(self, keep_drawing: bool) -> None:
        """End a conflict. Undo brings back a drawing that was given up."""
        if self.conflict:
            self.stored, self.conflict = self.conflict, None
            if not keep_drawing:
                self.set_draft(self.stored.draft)

    def save(self) -> bool:
        """False if the files have changed in a way that must be resolved or fixed first. Raises OSError."""
        if self._stamps() != self._loaded:
            self._load()
        if self.stored is None or self.broken or self.conflict:
            return False
        writes, self.manual_changes = self.stored.writes_for(self.draft)
        try:
            write_together(writes)
        finally:
            if stored := self._read():
                self.stored = stored
        if not self.manual_changes and not self.broken:
            self.draft = self.stored.draft
        return True

    def merged_with_files(self, saved: Draft, drawn: Draft) -> Draft | None:
        """The changes from `saved` to `drawn`, made to what the files hold now; None if they conflict."""
        return _merged(saved, drawn, self.stored.draft) if self.stored else None

    def set_draft(self, draft: Draft) -> None:
        """As one step of the history."""
        if draft != self.draft:
            self.undo_stack.append(self.draft)
            self.redo_stack.clear()
            self.draft = draft

    def _filled_pellets(self) -> Collection[Tile]:
        """Those of a level without a pellet file. They are kept, since a stroke asks for them at every move."""
        if not self._filled or self._filled[0] is not self.draft:
            board = self.preview()[1].board
            self._filled = self.draft, board.pellets if board and board.start else set(self.draft.floor)
        return self._filled[1]

    def _load(self) -> None:
        theirs = self._read()
        if theirs is None:
            return
        merged = _merged(self.stored.draft, self.draft, theirs.draft) if self.stored else theirs.draft
        if merged is None:
            self.conflict = theirs
        else:
            self.stored, self.conflict = theirs, None
            self.set_draft(merged)
            self.manual_changes = theirs.writes_for(merged)[1] if self.manual_changes else []

    def _read(self) -> StoredLevel | None:
        # Stamped before reading, so that a save which lands meanwhile is noticed next time.
        before = self._stamps()
        stored = None
        try:
            with level_time_limit(self.path):
                level = level_class(self.path)
                self._watched = [self.path, *text_files(level).values()]
                loaded = StoredLevel(self.path, level)
            stored, self.broken = loaded, ()
            if stored.has_typos and self.stored and not self.stored.has_typos:
                self.broken, stored = stored.built.problems, None
        except InputError as error:
            self.broken = error.problems
        self._loaded = {path: before.get(path, stamp) for path, stamp in self._stamps().items()}
        return stored

    def _stamps(self) -> Stamps:
        stamps: Stamps = dict.fromkeys(self._watched)
        for path in stamps:
            with suppress(OSError, ValueError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps


def _merged(base: Draft, mine: Draft, theirs: Draft) -> Draft | None:
    """Both sets of changes to `base`, or None if they conflict."""
    merged = theirs
    for names in _PARTS:
        old, own, other = ({name: getattr(draft, name) for name in names} for draft in (base, mine, theirs))
        if own not in (old, other):
            if other != old:
                return None
            merged = replace(merged, **own)
    for part in _PARTS_BY_NAME:
        old, own, other = (getattr(draft, part) for draft in (base, mine, theirs))
        changed = {name: own.get(name) for name in old | own if own.get(name) not in (old.get(name), other.get(name))}
        if any(other.get(name) != old.get(name) for name in changed):
            return None
        features: dict[str, Any] = {part: {name: feature for name, feature in (other | changed).items() if feature}}
        merged = replace(merged, **features)
    is_whole = merged.named_nodes() <= merged.numbers.keys() and merged.named_tiles() <= merged.floor.keys()
    return merged if is_whole else None

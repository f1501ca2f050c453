"""A level that is open for editing: its draft, its history, and its files, which may change under it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.saving import write_together
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.builder import BuildResult
from pacman_nodes.loading.discovery import level_class
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.workshop.draft import MANY_TILES, Draft
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.protection import Protection
from pacman_nodes.workshop.editor.read_draft import ATTRIBUTES, LOOKS
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shift_between, shifted, shifted_draft
from pacman_nodes.workshop.editor.stored_level import StoredLevel
from pacman_nodes.workshop.editor.text_files import text_files

Stamps = dict[Path, tuple[int, int, int] | None]
# Fields that change together; two sets of changes conflict only if they meet in one of these.
_PARTS = (
    ("floor", "numbers", "letters", "width", "height"),
    ("pellets", "power_pellets", "fills_paths"),
    *((name,) for name in (*ATTRIBUTES, *LOOKS)),
)
_MOST_TILES_IN_HISTORY = 10_000_000  # which take about half a gigabyte


class FileWatch:
    def __init__(self, path: Path) -> None:
        self.paths = [path]
        self._read: Stamps = {}
        self._seen: Stamps = {}

    @contextmanager
    def reading(self) -> Iterator[None]:
        """They are stamped before they are read, so that a save which lands meanwhile is noticed next time."""
        before = self._stamps()
        try:
            yield
        finally:
            self._read = {path: before.get(path, stamp) for path, stamp in self._stamps().items()}

    def have_changed(self) -> bool:
        return self._stamps() != self._read

    def have_settled_on_change(self) -> bool:
        """Editors save in steps, so the files must look the same at two calls running."""
        seen, self._seen = self._seen, self._stamps()
        return self._seen != self._read and self._seen == seen

    def _stamps(self) -> Stamps:
        stamps: Stamps = dict.fromkeys(self.paths)
        for path in stamps:
            with suppress(OSError, ValueError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps


def merged(base: Draft, mine: Draft, theirs: Draft) -> Draft | None:
    """Return both sets of changes to `base`, or None if they conflict."""
    by = shift_between(base.shift, mine.shift)
    base, theirs = shifted_draft(base, by), shifted_draft(theirs, by)
    fields: dict[str, Any] = {}
    for names in _PARTS:
        old, own, other = ({name: getattr(draft, name) for name in names} for draft in (base, mine, theirs))
        if own not in (old, other):
            if other != old:
                return None
            fields |= own
    old, own, other = base.features, mine.features, theirs.features
    changed = {name: own.get(name) for name in old | own if own.get(name) not in (old.get(name), other.get(name))}
    if any(other.get(name) != old.get(name) for name in changed):
        return None
    fields["features"] = {name: feature for name, feature in (other | changed).items() if feature}
    draft = replace(theirs, **fields)
    is_whole = draft.named_nodes() <= draft.numbers.keys() and draft.named_tiles() <= draft.floor.keys()
    return draft if is_whole else None


def restored(saved: Draft, drawn: Draft, now: Draft) -> tuple[Draft, bool]:
    """Return an earlier window's changes from `saved` to `drawn`, made to what the files hold `now`, and whether they
    merged.

    If they conflict, the draft is `drawn` as it was.
    """
    looks = {name: getattr(now, name) for name in LOOKS if getattr(saved, name) == getattr(drawn, name)}
    drawn = replace(drawn, shift=shifted(now.shift, shift_between(saved.shift, drawn.shift)), **looks)
    draft = merged(replace(saved, shift=now.shift, **looks), drawn, now)
    return draft or drawn, draft is not None


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.stored: StoredLevel | None = None  # the files as they last could be shown
        self.broken: tuple[Problem, ...] = ()  # why they cannot be shown now
        self.conflict: StoredLevel | None = None  # files that wait for `resolve_conflict`
        self.manual_changes: list[str] = []  # what the last save could not write
        self.draft = Draft(1, 1)
        self.redo_stack: list[Draft] = []
        self.undo_stack: list[Draft] = []
        self._preview: tuple[Draft, StoredLevel, type[LevelNodes], BuildResult] | None = None
        self._unsaved: tuple[Draft, StoredLevel, bool] | None = None
        # The pellets of a draft that has no pellet file. A window puts in what it shows, which needs no build.
        self.filled_pellets: Callable[[Draft], Collection[Tile]] = self._built_pellets
        self.before_wait: Callable[[str], object] = lambda task: None  # a window shows what it will stand still for
        self._files = FileWatch(self.path)
        self._load()
        self.undo_stack.clear()

    @property
    def unsaved(self) -> bool:
        if self.stored is None:
            return False
        if not self._unsaved or self._unsaved[0] is not self.draft or self._unsaved[1] is not self.stored:
            self._unsaved = self.draft, self.stored, self.draft != self.stored.draft
        return self._unsaved[2]

    @property
    def shift_warnings(self) -> list[str]:
        """Return what saving the draft would leave for its author to shift."""
        return self.stored.shift_warnings(self.draft) if self.stored else []

    @property
    def is_large(self) -> bool:
        """Tell whether it takes a second or more to build."""
        return len(self.draft.floor) > MANY_TILES

    def announce(self, task: str) -> None:
        """The level is about to be built."""
        if self.is_large:
            self.before_wait(task)

    def begin_edit(self, draft: Draft) -> Edit:
        protection = self.stored.protection.shifted(self.stored.shift_of(draft)) if self.stored else Protection()
        return Edit(draft, protection, cache(lambda: self.filled_pellets(draft)))

    def try_edit(self, change: Callable[[Edit], object]) -> tuple[Draft, list[str]]:
        """Return what a change would give, and its messages, without making it."""
        edit = self.begin_edit(self.draft)
        change(edit)
        return edit.finish(), edit.messages

    def edit(self, change: Callable[[Edit], object]) -> list[str]:
        """Make a change as one step of the history. It returns what it refused or had to take away."""
        draft, messages = self.try_edit(change)
        if self.stored:
            if draft.shift != self.draft.shift:
                messages += self.stored.shift_warnings(draft)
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
        """Return the level as it stands, with its own hooks, and those of its problems that are quick to find."""
        draft = draft or self.draft
        if self.stored is None:
            return None, BuildResult(None, ())
        if not self._preview or self._preview[0] is not draft or self._preview[1] is not self.stored:
            self._preview = draft, self.stored, *self.stored.preview(draft)
        return self._preview[2:]

    def poll(self) -> bool:
        """Take up changes on disk, and return whether there were any. Call it a few times a second."""
        if not self._files.have_settled_on_change():
            return False
        self.announce("Loading")
        self._load()
        return True

    def conflicting_files(self) -> list[str]:
        """Return the names of the files whose change on disk waits for `resolve_conflict`."""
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
        """Save, or return False if the files have changed in a way that must be resolved or fixed first.

        It raises OSError.
        """
        self.announce("Saving")
        if self._files.have_changed():
            self._load()
        if self.stored is None or self.broken or self.conflict:
            return False
        try:
            writes, self.manual_changes = self.stored.writes_for(self.draft)
        except InputError:  # the script fails with its positions shifted, which the preview reports
            return False
        shift = self.stored.draft.shift
        try:
            write_together(writes)
            shift = self.draft.shift
        finally:
            if stored := self._read(shift):
                self.stored = stored
        if not self.manual_changes and not self.broken:
            self.draft = self.stored.draft
        return True

    def set_draft(self, draft: Draft) -> None:
        """Replace the draft, as one step of the history."""
        if draft != self.draft:
            self.undo_stack.append(self.draft)
            del self.undo_stack[: -(_MOST_TILES_IN_HISTORY // max(1, len(draft.floor)))]
            self.redo_stack.clear()
            self.draft = draft

    def _built_pellets(self, draft: Draft) -> Collection[Tile]:
        board = self.preview(draft)[1].board
        return board.pellets if board and board.start else set(draft.floor)

    def _load(self) -> None:
        theirs = self._read(self.stored.draft.shift if self.stored else NO_SHIFT)
        if theirs is None:
            return
        draft = merged(self.stored.draft, self.draft, theirs.draft) if self.stored else theirs.draft
        if draft is None:
            self.conflict = theirs
        else:
            self.stored, self.conflict = theirs, None
            self.set_draft(draft)
            self.manual_changes = theirs.writes_for(draft)[1] if self.manual_changes else []

    def _read(self, shift: Tile) -> StoredLevel | None:
        try:
            with self._files.reading(), level_time_limit(self.path):
                level = level_class(self.path)
                self._files.paths = [self.path, *text_files(level).values()]
                stored = StoredLevel(self.path, level, shift)
        except InputError as error:
            self.broken = error.problems
            return None
        has_new_typos = stored.has_typos and self.stored is not None and not self.stored.has_typos
        self.broken = stored.built.problems if has_new_typos else ()
        return None if has_new_typos else stored

"""Building and checking the draft in other processes: on a large maze that takes seconds, and drawing must not wait."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_class
from pacman_nodes.loading.notes import find_notes
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.drawing import decoded, encoded
from pacman_nodes.workshop.editor.stored_level import LevelChanges, StoredLevel
from pacman_nodes.workshop.proof import dead_end
from pacman_nodes.workshop.worker import Job

View = TypeVar("View")
Problems = tuple[Problem, ...]
_loaded: list[StoredLevel] = []  # in the worker that builds


@dataclass
class Report(Generic[View]):
    """What is known of one draft of one state of the files."""

    stored: StoredLevel
    draft: Draft
    view: View | None  # of its board, if it has one
    problems: Problems
    changes: LevelChanges | None  # None for the level as its files have it
    is_complete: bool  # the search for the goal has ended, and the notes are found


class Checker(Generic[View]):
    """`view_of` runs beside the build, and keeps of a board the little that is quick to send and to draw."""

    def __init__(self, document: Document, view_of: Callable[[Board, Draft], View]) -> None:
        self.document, self.view_of = document, view_of
        self.report: Report[View] | None = None  # the latest, which may be of an earlier draft
        self.notes: Problems = ()
        self._builder, self._searcher = Job(), Job()
        self._building: tuple[StoredLevel, Draft] | None = None
        self._loaded_in_builder: StoredLevel | None = None
        self._last_loaded: StoredLevel | None = None  # even if that failed
        self._searching: Report[View] | None = None
        self.update(paused=False)

    @property
    def current(self) -> Report[View] | None:
        """Return the report, if it is of the draft as it stands."""
        report, document = self.report, self.document
        return report if report and report.draft is document.draft and report.stored is document.stored else None

    @property
    def view(self) -> View | None:
        return self.report.view if self.report else None

    @property
    def problems(self) -> Problems:
        """Return the problems that the draft as it stands is known to have."""
        return self.current.problems if self.current else ()

    @property
    def is_busy(self) -> bool:
        report = self.current
        return self.document.stored is not None and not self.document.broken and not (report and report.is_complete)

    def update(self, paused: bool) -> bool:
        """Return whether there is news. It never waits. The slow checks begin only once the user has `paused`."""
        news = self._take_build() | self._take_search()
        document, report = self.document, self.current
        if self._searching and self._searching is not report:
            self._searcher.stop()  # a new process is sooner ready than a long search ends
            self._searching = None
        if (stored := document.stored) is None:
            return news
        is_newly_read = not document.unsaved and (self.report is None or self.report.stored is not stored)
        if is_newly_read and not document.is_large:
            board, problems = stored.built
            view = self.view_of(board, document.draft) if board else None
            self._publish(stored, document.draft, view, problems, None)
            return True
        # The workers read the files for themselves, so these must be the ones that are drawn on.
        if not document.broken and not document.conflict:
            if report is None or (paused and stored is not self._last_loaded):  # to be ready for the first stroke
                self._start_load(stored)
            if report and paused:
                self._start_search(report)
        if report is None:
            self._start_build(stored, document.draft)
        return news

    def close(self) -> None:
        self._builder.close()
        self._searcher.close()

    def _publish(
        self, stored: StoredLevel, draft: Draft, view: View | None, problems: Problems, changes: LevelChanges | None
    ) -> None:
        self.report = Report(stored, draft, view, problems, changes, is_complete=bool(problems))

    def _start_load(self, stored: StoredLevel) -> None:
        if self._building is None and stored is not self._loaded_in_builder:
            self._loaded_in_builder = self._last_loaded = stored
            self._builder.start(_load, lambda: (stored.script.path, stored.draft.shift))

    def _start_build(self, stored: StoredLevel, draft: Draft) -> None:
        if self._building is None and stored is self._loaded_in_builder:
            self._building = stored, draft
            self._builder.start(_build, lambda: (encoded(draft), self.view_of))

    def _start_search(self, report: Report[View]) -> None:
        if self._searching is None and not report.is_complete:
            self._searching = report
            self._searcher.start(_search, lambda: (report.stored.script.path, report.changes))

    def _take_build(self) -> bool:
        reply = self._builder.reply()
        if reply and reply.error:
            self._loaded_in_builder = None
        if reply is None or self._building is None:
            return False
        (stored, draft), self._building = self._building, None
        if reply.error:
            self._publish(stored, draft, None, _problems_of(reply.error, stored), None)
        elif stored is self.document.stored:
            self._publish(stored, draft, *reply.value)
        return True

    def _take_search(self) -> bool:
        reply = self._searcher.reply()
        if reply is None or self._searching is None:
            return False
        report, self._searching = self._searching, None
        report.is_complete = True
        if isinstance(reply.error, InputError):
            report.problems = reply.error.problems
        elif reply.error:
            self.notes = _problems_of(reply.error, report.stored)
        else:
            report.problems, self.notes = reply.value
        return True


def _problems_of(error: Exception, stored: StoredLevel) -> Problems:
    if isinstance(error, InputError):
        return error.problems
    return (Problem(stored.script.path.name, 1, 1, "the check stopped early; save, and run pacman-nodes check on it"),)


def _load(script: Path, shift: Tile) -> None:
    with level_time_limit(script):
        _loaded[:] = [StoredLevel(script, level_class(script), shift)]


def _build(drawing: bytes, view_of: Callable[[Board, Draft], Any]) -> tuple[Any, Problems, LevelChanges] | None:
    if not _loaded:
        return None  # `_load` has reported why
    draft = decoded(drawing)
    changes = _loaded[0].changes_for(draft)
    board, problems = _loaded[0].preview(draft, changes)[1]
    return board and view_of(board, draft), problems, changes


def _search(script: Path, changes: LevelChanges | None) -> tuple[Problems, Problems]:
    """Return the problems and the notes."""
    with level_time_limit(script):
        level = changes.load(script) if changes else level_class(script)
    board, problems = build_level(level)  # its hooks are known to end, since the first build has run them
    if problems or board is None:
        return problems, ()
    # A level that cannot be finished still loads, so here that is a note, which does not stop a trial.
    problem = dead_end(level, board)
    return (), (problem,) if problem else tuple(find_notes(level, board))

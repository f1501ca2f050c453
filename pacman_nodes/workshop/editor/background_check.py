"""The whole check of a level with features, in another process: its search can take seconds, and drawing must not."""

from __future__ import annotations

from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from pacman_nodes.files.problems import InputError, Problem
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.maze.building.builder import build_level
from pacman_nodes.maze.discovery import level_class
from pacman_nodes.maze.notes import find_notes
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.stored_level import LevelChanges, StoredLevel
from pacman_nodes.workshop.worker import Reply, Worker


class Findings(NamedTuple):
    problems: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()


class BackgroundCheck:
    def __init__(self) -> None:
        self._replies: SimpleQueue[Reply] = SimpleQueue()
        self._worker: Worker | None = None
        self._job: tuple[StoredLevel, Draft] | None = None  # that the worker is at

    def findings(self, stored: StoredLevel, draft: Draft) -> Findings | None:
        """None until they are known. It never waits, so call it again."""
        if self._job and (self._job[0] is not stored or self._job[1] is not draft):
            if self._replies.empty():
                self.stop()  # a new process is sooner ready than a long search ends
            else:
                self._take_reply()
        if self._job is None:
            self._job, self._worker = (stored, draft), self._worker or Worker(self._replies)
            changes = None if draft == stored.draft else stored.changes_for(draft)
            self._worker.start_job(_check, stored.script.path, changes)
        return None if self._replies.empty() else self._take_reply()

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
        self._replies, self._worker, self._job = SimpleQueue(), None, None

    def _take_reply(self) -> Findings:
        assert self._job
        (_, findings, error), path = self._replies.get(), self._job[0].script.path
        self._job = None
        if error is None:
            return Findings(*findings)
        self.stop()
        if isinstance(error, InputError):
            return Findings(error.problems)
        return Findings(notes=(Problem(path.name, 1, 1, "the check stopped early; run pacman-nodes check on it"),))


def _check(script: Path, changes: LevelChanges | None) -> Findings:
    with level_time_limit(script):
        level = level_class(script)
    level = changes.applied_to(level) if changes else level
    board, problems = build_level(level)  # its hooks are known to end, since the window has run them
    return Findings(problems) if problems or board is None else Findings(notes=tuple(find_notes(level, board)))

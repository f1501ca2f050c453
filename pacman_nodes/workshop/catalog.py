"""The levels on offer, broken ones included. They are loaded in other processes, so that none can hang a list."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from queue import Empty, Queue
from typing import NamedTuple

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.text import is_file
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.discovery import NoLevelError, builtin_levels, campaign_levels, level_files, load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.workshop.level_summary import (
    LevelSummary,
    Previewer,
    stamp,
    summarise_level,
    summarise_level_in_pack,
    summarise_pack,
)
from pacman_nodes.workshop.packs import is_pack
from pacman_nodes.workshop.packs.archive import remove_abandoned_folders
from pacman_nodes.workshop.worker import Reply, Worker

_MOST_WORKERS = 3
_SLOW_SECONDS = 1.0  # after which another worker takes on the levels that are waiting
_GIVE_UP_SECONDS = 60.0  # for what a time limit cannot stop; far more than the largest maze takes


@dataclass(eq=False)
class CatalogEntry:
    path: Path
    number: int | None  # if it is built in, or of the campaign
    in_pack: str = ""  # its name in the pack at `path`
    trusted_digest: str = ""  # of that pack, if the player lets its code run
    summary: LevelSummary | None = None  # None until it is loaded
    previewer: Previewer | None = None  # the one that it was loaded with

    @property
    def is_pack(self) -> bool:
        return is_pack(self.path) and not self.in_pack


@dataclass
class _Job:
    entry: CatalogEntry
    previewer: Previewer | None
    seconds: float = 0.0


class Previews:
    """It loads its entries' summaries. Call `poll` again and again, and `stop` at the end."""

    def __init__(self, entries: Iterable[CatalogEntry], previewer: Previewer | None = None) -> None:
        self.all_entries = list(entries)
        self.previewer = previewer  # if it is changed, the levels are loaded again
        self._replies: Queue[Reply] = Queue()
        self._idle: list[Worker] = []
        self._jobs: dict[Worker, _Job] = {}
        self._polled_at = 0.0

    @property
    def loading(self) -> bool:
        return any(map(self._needs_loading, self.all_entries))

    def poll(self, first: Iterable[CatalogEntry] = (), wait: float = 0) -> bool:
        """Start loading levels, those in `first` before the others. It returns whether any has been loaded."""
        now = time.monotonic()
        passed, self._polled_at = min(now - self._polled_at, _SLOW_SECONDS), now  # the computer may have slept
        news = self._take_replies(wait)
        for worker, job in list(self._jobs.items()):
            job.seconds += passed
            if job.seconds > _GIVE_UP_SECONDS:
                self._fail(worker, f"it has not loaded after {_GIVE_UP_SECONDS:g} s; does a loop or a wait never end?")
                news = True
        self._start_jobs(first)
        return news

    def stop(self) -> None:
        """End the processes. What is known is kept, and `poll` goes on from there."""
        workers = [*self._idle, *self._jobs]
        self._idle, self._jobs = [], {}
        self._stop(workers)

    def _stop(self, workers: list[Worker]) -> None:
        for worker in workers:
            worker.stop()
        if workers and any(is_pack(entry.path) for entry in self.all_entries):
            remove_abandoned_folders()

    def _needs_loading(self, entry: CatalogEntry) -> bool:
        return entry.summary is None or (entry.summary.is_sound and entry.previewer != self.previewer)

    def _take_replies(self, wait: float) -> bool:
        """Return whether there was one."""
        try:
            worker, summary, error = self._replies.get(timeout=wait)
        except Empty:
            return False
        if worker in self._idle:  # it has died
            self._idle.remove(worker)
            worker.stop()
        elif worker in self._jobs and error:
            self._fail(worker, "loading it ended Python; does it crash, or use up the memory?")
        elif worker in self._jobs:
            job = self._jobs.pop(worker)
            if old := job.entry.summary:  # a worker that has this level as a module reads none of its files again
                summary = replace(summary, stamps=old.stamps | summary.stamps)
            job.entry.summary, job.entry.previewer = summary, job.previewer
            self._idle.append(worker)
        self._take_replies(0)
        return True

    def _fail(self, worker: Worker, message: str) -> None:
        self._stop([worker])
        entry = self._jobs.pop(worker).entry
        problem = Problem(shown_path(entry.path), 1, 1, message)
        entry.summary = LevelSummary(entry.path.name, problems=(problem,), stamps={entry.path: stamp(entry.path)})

    def _start_jobs(self, first: Iterable[CatalogEntry]) -> None:
        for entry in [*first, *self.all_entries]:
            if not self._needs_loading(entry) or any(job.entry is entry for job in self._jobs.values()):
                continue
            if self._idle:
                worker = self._idle.pop()
            elif len(self._jobs) < _MOST_WORKERS and all(job.seconds > _SLOW_SECONDS for job in self._jobs.values()):
                worker = Worker(self._replies)
            else:
                return
            self._jobs[worker] = _Job(entry, self.previewer)
            if entry.in_pack:
                worker.start_job(
                    summarise_level_in_pack, entry.path, entry.in_pack, entry.trusted_digest, self.previewer
                )
            else:
                worker.start_job(summarise_pack if entry.is_pack else summarise_level, entry.path, self.previewer)
        idle, self._idle = self._idle, []
        self._stop(idle)


class Catalog(Previews):
    """The built-in levels, a folder's levels and packs, and then, if wanted, the campaign's. Call `refresh` first."""

    def __init__(self, folder: Path, previewer: Previewer | None = None, with_campaign: bool = False) -> None:
        super().__init__((), previewer)
        self.folder = folder
        self.campaign = {path: number for number, path in campaign_levels().items()} if with_campaign else {}

    @property
    def entries(self) -> list[CatalogEntry]:
        """A file that turns out to define no level drops out."""
        return [entry for entry in self.all_entries if entry.summary is None or entry.summary.is_level]

    def refresh(self) -> None:
        """List the files, and forget what is known of each level that has changed."""
        numbers: dict[Path, int | None] = {path: number for number, path in builtin_levels().items()}
        numbers |= {path: None for path in [*level_files(self.folder), *_packs_in(self.folder)] if path not in numbers}
        numbers |= self.campaign
        known = {entry.path: entry for entry in self.all_entries}
        self.all_entries = [known.get(path) or CatalogEntry(path, number) for path, number in numbers.items()]
        for entry in self.all_entries:
            entry.number = numbers[entry.path]
            if entry.summary and entry.summary.is_outdated():
                entry.summary = None
                self.stop()  # a worker may still hold the old file as a module

    def load_all(self) -> list[CatalogEntry]:
        try:
            self.refresh()
            while self.loading:
                self.poll(wait=0.1 if self._jobs else 0)
        finally:
            self.stop()
        return self.entries


def _packs_in(folder: Path) -> list[Path]:
    try:
        packs = [path for path in folder.iterdir() if is_pack(path) and path.name[0] != "." and is_file(path)]
    except OSError:
        return []
    return sorted(packs, key=lambda path: path.name.casefold())


class BuiltinLevel(NamedTuple):
    level: type[LevelNodes] | None  # None if it is broken
    problems: tuple[Problem, ...] = ()


def builtin_catalog() -> list[BuiltinLevel]:
    levels = []
    for path in builtin_levels().values():
        try:
            with level_time_limit(path):
                levels.append(BuiltinLevel(load_level(path)))
        except NoLevelError:
            continue
        except LevelError as error:
            levels.append(BuiltinLevel(None, error.problems))
    return levels

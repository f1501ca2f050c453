"""The replays that are kept for the player: the last ten games, and the best of each leaderboard and level."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.saving import remove
from pacman_nodes.files.text import reason
from pacman_nodes.replays.file import (
    REPLAY,
    SUFFIX,
    NewerReplayError,
    encode_replay,
    read_replay,
    read_summary,
    write_replay,
)
from pacman_nodes.replays.records import Summary
from pacman_nodes.replays.replay import Replay, ReplayError
from pacman_nodes.saves.folders import keep_aside
from pacman_nodes.saves.scores import Leaderboard

RECENT = 10
_RECENT_NAME = re.compile(rf"game-([0-9]+)-[0-9a-f]{{6}}{re.escape(SUFFIX)}")


class Kept(NamedTuple):
    path: Path
    summary: Summary


class ReplayLibrary:
    """It writes in the background. A replay stays in memory until the disk has taken it."""

    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self.folder, self.report = folder, report
        self._unwritten: dict[Path, Replay] = {}
        self._writer = ThreadPoolExecutor(1)
        self._has_complained = False
        self.record_to: Path | None = None  # the player's own file for this run's first game
        self._recorded = 0

    def add(self, replay: Replay) -> None:
        """Add a game to the last ten, unless it was left before it began.

        A number tells their order: a clock can be set back.
        """
        if self.record_to and (replay.summary.ticks or not self._recorded):
            self._writer.submit(self._export, self.record_to, replay, is_first=not self._recorded)
            self._recorded += 1
        if not replay.summary.ticks:
            return
        earlier = self._recent_paths()
        number = _number_of(earlier[0]) + 1 if earlier else 1
        tag = _digest(repr(replay.summary))[:6]  # two windows may come to the same number
        self._keep(self.folder / "recent" / f"game-{number}-{tag}{SUFFIX}", replay)
        self._writer.submit(self._drop_oldest)

    def offer_as_best(self, leaderboard: Leaderboard, replay: Replay) -> None:
        self._keep_if(self._path("best", leaderboard), replay, lambda kept: replay.summary.score > kept.score)

    def offer_as_fastest(self, leaderboard: Leaderboard, replay: Replay) -> None:
        """Offer a game that has cleared the leaderboard's one level at full speed."""
        self._keep_if(self._fastest_path(leaderboard), replay, lambda kept: replay.summary.ticks < kept.ticks)

    def recent(self) -> list[Kept]:
        """List the last games, the latest first."""
        return list(filter(None, map(self._look_at, self._recent_paths()[:RECENT])))

    def best(self, leaderboard: Leaderboard) -> Kept | None:
        return self._look_at(self._path("best", leaderboard))

    def fastest(self, leaderboard: Leaderboard) -> Kept | None:
        """A level that has changed is another leaderboard, so it has none."""
        return self._look_at(self._fastest_path(leaderboard))

    def open(self, kept: Kept) -> Replay:
        """It raises `ReplayError`."""
        return self._unwritten.get(kept.path) or read_replay(kept.path)

    def wait(self) -> None:
        """Wait until all is written. What the disk refused earlier is tried once more."""
        self._writer.submit(self._write_all).result()

    def _path(self, kind: str, leaderboard: Leaderboard) -> Path:
        return self.folder / kind / f"{_digest(json.dumps(leaderboard.key))[:16]}{SUFFIX}"

    def _fastest_path(self, leaderboard: Leaderboard) -> Path:
        """A slower game races the same time."""
        return self._path("fastest", leaderboard._replace(speed=100))

    def _look_at(self, path: Path) -> Kept | None:
        with suppress(ReplayError):
            return Kept(path, self._summary_of(path))
        return None

    def _summary_of(self, path: Path) -> Summary:
        replay = self._unwritten.get(path)
        return replay.summary if replay else read_summary(path)

    def _recent_paths(self) -> list[Path]:
        folder = self.folder / "recent"
        paths = {path for path in self._unwritten.copy() if path.parent == folder}
        with suppress(OSError):
            paths.update(path for path in folder.iterdir() if _RECENT_NAME.fullmatch(path.name))
        return sorted(paths, key=lambda path: (_number_of(path), path.name), reverse=True)

    def _keep_if(self, path: Path, replay: Replay, beats: Callable[[Summary], bool]) -> None:
        try:
            if not beats(self._summary_of(path)):
                return
        except NewerReplayError:
            return  # it is a later release's to replace
        except ReplayError:
            with suppress(OSError):  # most often there is none yet
                keep_aside(path)
        self._keep(path, replay)

    def _keep(self, path: Path, replay: Replay) -> None:
        self._unwritten[path] = replay
        self._writer.submit(self._write_all)

    def _export(self, path: Path, replay: Replay, is_first: bool) -> None:
        """A later game takes a number that no file has."""
        try:
            if not is_first and path.is_file():
                names = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))
                path = next(name for name in names if not name.exists())
            REPLAY.write(path, encode_replay(replay), self.report)
        except (OSError, InputError) as cause:
            why = cause if isinstance(cause, InputError) else f"{path}: {reason(cause)}"
            self.report(f"{why}. The game is still among the last ten replays.")

    def _write_all(self) -> None:
        for path, replay in self._unwritten.copy().items():
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_replay(path, replay)
            except OSError as cause:
                if not self._has_complained:
                    self._has_complained = True
                    self.report(f"{self.folder}: {reason(cause)}. Replays can be watched until the window closes.")
            else:
                if self._unwritten.get(path) is replay:
                    del self._unwritten[path]

    def _drop_oldest(self) -> None:
        """A game that is only in memory pushes none off the disk."""
        paths = self._recent_paths()
        for path in paths[RECENT:]:
            self._unwritten.pop(path, None)
        for path in [path for path in paths if path.exists()][RECENT:]:
            with suppress(OSError):
                remove(path)


def _number_of(path: Path) -> int:
    return int(path.name.split("-")[1])


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()

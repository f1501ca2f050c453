"""A playtest of a draft in another process, so that the window stays quick."""

from __future__ import annotations

from math import dist
from pathlib import Path
from queue import Queue
from typing import NamedTuple

from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.bots.good_bot import GoodBot
from pacman_nodes.game.events import Event, PacmanDied
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.stored_level import LevelChanges, StoredLevel
from pacman_nodes.workshop.playtest.runner import Outcome, Trial
from pacman_nodes.workshop.worker import Reply, Worker

GAMES = 30
_loaded: list[LevelSequence] = []  # in the worker: the level that it plays


class Death(NamedTuple):
    """`GoodBot(seed)` dies there again in a game of this level with this difficulty and seed."""

    level: type[LevelNodes]
    difficulty: str
    seed: int
    tick: int  # `Game.tick` after the step in which he died
    position: Position


class BackgroundPlaytest:
    def __init__(
        self, stored: StoredLevel, draft: Draft, level: type[LevelNodes], difficulty: str, games: int = GAMES
    ) -> None:
        """`level` is the draft as a class."""
        self.draft = draft
        self.level = level
        self.difficulty = difficulty
        self.games = games
        self.outcomes: list[Outcome] = []
        self.deaths: list[Death] = []
        self._last_picked: Death | None = None
        self.running = True
        self.error = ""  # why it stopped early
        self._replies: Queue[Reply] = Queue()
        self._worker = Worker(self._replies)
        self._worker.start_job(_load, stored.script.path, stored.changes_for(draft))
        for seed in range(games):
            self._worker.start_job(_play, difficulty, seed)

    def collect(self) -> bool:
        """Take in the games that have ended, and return whether there is news."""
        news = False
        while self.running and not self._replies.empty():
            _, result, error = self._replies.get()
            news = True
            if error:
                self.error = str(error) or "Its process ended."
            elif result:
                outcome, ticks = result
                self.outcomes.append(outcome)
                for tick, position in zip(ticks, outcome.deaths, strict=True):
                    self.deaths.append(Death(self.level, self.difficulty, outcome.seed, tick, position))
            if error or len(self.outcomes) == self.games:
                self.stop()
        return news

    def next_death_near(self, position: Position, reach: float) -> Death | None:
        """One on the nearest tile that has any within reach. Asking again goes through that tile's deaths in turn."""
        by_tile: dict[Tile, list[Death]] = {}
        for death in self.deaths:
            by_tile.setdefault((round(death.position[0]), round(death.position[1])), []).append(death)
        tile = min(by_tile, key=lambda tile: dist(tile, position), default=None)
        if tile is None or dist(tile, position) > reach:
            return None
        there, last = by_tile[tile], self._last_picked
        self._last_picked = there[(there.index(last) + 1) % len(there) if last in there else 0]
        return self._last_picked

    def stop(self) -> None:
        self._worker.stop()
        self.running = False


def _load(script: Path, changes: LevelChanges) -> None:
    with level_time_limit(script):
        _loaded.append(LevelSequence([changes.load(script)]))


def _play(difficulty: str, seed: int) -> tuple[Outcome, list[int]] | None:
    """With the tick of each death."""
    if not _loaded:
        return None  # `_load` has reported why
    trial = Trial(_loaded[0], open_rulebook(difficulty), seed)
    ticks: list[int] = []

    def note_deaths(events: list[Event]) -> None:
        ticks.extend(trial.game.tick for event in events if isinstance(event, PacmanDied))

    return trial.play(GoodBot(seed), note_deaths), ticks

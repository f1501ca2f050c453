"""A playtest of a draft and the replays of its deaths, made in other processes so that the window stays quick."""

from __future__ import annotations

from functools import partial
from math import dist, inf
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.events import Event, PacmanDied
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.game import Game
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.loading.discovery import level_class
from pacman_nodes.maze.geometry import Position, Tile, nearest_tile
from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.drawing import decoded, encoded
from pacman_nodes.workshop.editor.stored_level import LevelChanges, StoredLevel
from pacman_nodes.workshop.playtest.recording import WatchedGame
from pacman_nodes.workshop.playtest.runner import GameResult, Trial
from pacman_nodes.workshop.worker import Job

GAMES = 30
_loaded: list[LevelSequence] = []  # in the worker: the level that it plays


class Death(NamedTuple):
    """`GoodBot(seed)` dies there again in a game with this seed."""

    seed: int
    tick: int  # `Game.tick` after the step in which he died
    position: Position


class BackgroundPlaytest:
    def __init__(self, stored: StoredLevel, draft: Draft, difficulty: str, games: int = GAMES) -> None:
        self.script = stored.script.path
        self.draft = draft
        self.difficulty = difficulty
        self.games = games
        self._changes: LevelChanges | None = None  # from the script to the draft, once the worker has them
        self.outcomes: list[GameResult] = []
        self.deaths: list[Death] = []
        self.running = True
        self.error: Exception | None = None  # why it stopped early
        self._last_picked: Death | None = None
        self._job = Job()
        self._job.start(_load, lambda: (self.script, stored.draft.shift, encoded(draft)))
        for seed in range(games):
            self._job.start(partial(_play, difficulty, seed))

    def collect(self) -> bool:
        """Take in the games that have ended, and return whether there is news."""
        news = False
        while self.running and (reply := self._job.reply()):
            news = True
            if reply.error:
                self.error = reply.error
            elif isinstance(reply.value, LevelChanges):
                self._changes = reply.value
            else:
                outcome, deaths = reply.value
                self.outcomes.append(outcome)
                self.deaths += deaths
            if self.error or len(self.outcomes) == self.games:
                self.stop()
        return news

    def next_death_near(self, position: Position, reach: float) -> Death | None:
        """Return a death on the nearest tile that has any within reach.

        Asking again goes through that tile's deaths in turn.
        """
        by_tile: dict[Tile, list[Death]] = {}
        for death in self.deaths:
            by_tile.setdefault(nearest_tile(death.position), []).append(death)
        tile = min(by_tile, key=lambda tile: dist(tile, position), default=None)
        if tile is None or dist(tile, position) > reach:
            return None
        there, last = by_tile[tile], self._last_picked
        self._last_picked = there[(there.index(last) + 1) % len(there) if last in there else 0]
        return self._last_picked

    def start_replay(self, death: Death) -> Job:
        """No game is recorded, so that one is played again. The job replies with a `Replay`."""
        job = Job()
        job.start(_play_again, lambda: (self.script, self._changes, self.difficulty, death))
        return job

    def stop(self) -> None:
        self._job.stop()
        self.running = False


def _load(script: Path, shift: Tile, drawing: bytes) -> LevelChanges:
    with level_time_limit(script):
        stored = StoredLevel(script, level_class(script), shift)
    changes = stored.changes_for(decoded(drawing))
    with level_time_limit(script):
        _loaded.append(LevelSequence([changes.load(script)]))
    return changes


def _play(difficulty: str, seed: int) -> tuple[GameResult, list[Death]] | None:
    if not _loaded:
        return None  # `_load` has reported why
    trial = Trial(_loaded[0], open_rulebook(difficulty), seed)
    ticks: list[int] = []

    def note_deaths(events: list[Event]) -> None:
        ticks.extend(trial.game.tick for event in events if isinstance(event, PacmanDied))

    outcome = trial.play(GoodBot(seed), note_deaths)
    return outcome, [Death(seed, tick, position) for tick, position in zip(ticks, outcome.deaths, strict=True)]


def _play_again(script: Path, changes: LevelChanges, difficulty: str, death: Death) -> Replay:
    with level_time_limit(script):
        game = Game(levels=[changes.load(script)], difficulty=difficulty, seed=death.seed)
    watched = WatchedGame(game, "good", death.seed)
    watched.play_to(death.tick + TICKS_PER_SECOND, inf)
    if watched.error:
        raise watched.error
    return watched.recorder.replay("quit", levels="", conditions=difficulty, seed=death.seed)

"""A playtest of a draft in another process, so that the window stays quick."""

from __future__ import annotations

from pathlib import Path
from queue import SimpleQueue

from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.bots.good_bot import GoodBot
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.maze.discovery import level_class
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.stored_level import LevelChanges, StoredLevel
from pacman_nodes.workshop.playtest.runner import Outcome, play_one
from pacman_nodes.workshop.worker import Reply, Worker

GAMES = 30
_loaded: list[LevelSequence] = []  # in the worker: the level that it plays


class BackgroundPlaytest:
    def __init__(self, stored: StoredLevel, draft: Draft, difficulty: str, games: int = GAMES) -> None:
        self.draft = draft
        self.difficulty = difficulty
        self.games = games
        self.outcomes: list[Outcome] = []
        self.running = True
        self.error = ""  # why it stopped early
        self._replies: SimpleQueue[Reply] = SimpleQueue()
        self._worker = Worker(self._replies)
        self._worker.start_job(_load, stored.script.path, stored.changes_for(draft))
        for seed in range(games):
            self._worker.start_job(_play, difficulty, seed)

    def collect(self) -> bool:
        """Take in the games that have ended, and return whether there is news."""
        news = False
        while self.running and not self._replies.empty():
            _, outcome, error = self._replies.get()
            news = True
            if error:
                self.error = str(error) or "Its process ended."
            elif outcome:
                self.outcomes.append(outcome)
            if error or len(self.outcomes) == self.games:
                self.stop()
        return news

    def stop(self) -> None:
        self._worker.stop()
        self.running = False


def _load(script: Path, changes: LevelChanges) -> None:
    with level_time_limit(script):
        _loaded.append(LevelSequence([changes.applied_to(level_class(script))]))


def _play(difficulty: str, seed: int) -> Outcome | None:
    if not _loaded:
        return None  # `_load` has reported why
    return play_one(_loaded[0], open_rulebook(difficulty), GoodBot(seed), seed)

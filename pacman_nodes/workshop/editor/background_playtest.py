"""A playtest of a draft in another process, so that the window stays quick."""

from __future__ import annotations

import signal
from multiprocessing import get_context
from pathlib import Path
from queue import Empty
from typing import Any

from pacman_nodes.files.text import Text
from pacman_nodes.game.bots.good_bot import GoodBot
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.rules.rulebook import open_rulebook
from pacman_nodes.maze.discovery import level_class, level_from_text
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.stored_level import StoredLevel
from pacman_nodes.workshop.playtest.runner import Outcome, play_one

GAMES = 30


class BackgroundPlaytest:
    def __init__(self, stored: StoredLevel, draft: Draft, difficulty: str, games: int = GAMES) -> None:
        self.draft = draft
        self.difficulty = difficulty
        self.games = games
        self.outcomes: list[Outcome] = []
        self.running = True
        context = get_context("spawn")
        self._results = context.Queue()
        arguments = stored.script.path, stored.level_arguments(draft), difficulty, games, self._results
        self._process = context.Process(target=_play, args=arguments, daemon=True)
        self._process.start()

    def collect(self) -> bool:
        """Take in the games that have ended, and return whether there is news."""
        if not self.running:
            return False
        known, self.running = len(self.outcomes), self._process.is_alive()
        try:
            while True:
                self.outcomes.append(self._results.get_nowait())
        except Empty:
            return len(self.outcomes) > known or not self.running

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self.running = False


def _play(
    script: Path, level_arguments: tuple[Text, Text, dict[str, object]], difficulty: str, games: int, results: Any
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sequence = LevelSequence([level_from_text(*level_arguments, level_class(script))])
    for seed in range(games):
        results.put(play_one(sequence, open_rulebook(difficulty), GoodBot(seed), seed))

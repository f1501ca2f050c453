"""What is to be played: enough to start the same kind of game again, and to know its leaderboard."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from pacman_nodes.files.problems import LevelError
from pacman_nodes.game.game import Game
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.rules.rulebook import Rulebook, open_rulebook
from pacman_nodes.saves.keys import levels_key, rules_key
from pacman_nodes.saves.scores import CLASSIC_LEVELS, Leaderboard
from pacman_nodes.ui.app import App
from pacman_nodes.workshop.catalog import builtin_catalog
from pacman_nodes.workshop.generated_games import EndlessSequence, todays_seed
from pacman_nodes.workshop.generator.rush import rush_sequence


class Started(NamedTuple):
    game: Game
    leaderboard: Leaderboard
    seed: int


@dataclass(frozen=True)
class Match:
    sequence: Callable[[int], LevelSequence]  # from a seed
    levels_key: str
    levels: str
    rulebook: Rulebook | None = None  # None follows the settings
    rules_name: str = ""
    seed: int | None = None
    shows_seed: bool = False  # since it makes the mazes

    @classmethod
    def of(cls, levels: Sequence[type[LevelNodes]]) -> Match:
        sequence = LevelSequence(levels)
        return cls(
            lambda seed: sequence, levels_key(sequence.boards), ", ".join(board.title for board in sequence.boards)
        )

    @classmethod
    def endless(cls) -> Match:
        return cls(EndlessSequence, "endless", "Endless", shows_seed=True)

    @classmethod
    def rush(cls) -> Match:
        return cls(cache(rush_sequence), "rush with trains", "Rush with trains", seed=todays_seed(), shows_seed=True)

    def under(self, rulebook: Rulebook, rules_name: str, seed: int | None) -> Match:
        return replace(self, rulebook=rulebook, rules_name=rules_name, seed=self.seed if seed is None else seed)

    def start(self, app: App) -> Started:
        seed = random.randrange(10**6) if self.seed is None else self.seed
        rulebook = self.rulebook or open_rulebook(app.settings.difficulty)
        changed = rules_key(rulebook)
        app.scores.migrate(rulebook)
        name = self.rules_name if changed else ""
        leaderboard = Leaderboard(
            rulebook.difficulty, self.levels_key, changed, app.settings.game_speed, self.levels, name
        )
        return Started(Game(levels=self.sequence(seed), rules=rulebook, seed=seed), leaderboard, seed)


def builtin_match(app: App) -> Match:
    """Return all the built-in levels. One that somebody has broken is reported and left out."""
    catalog = builtin_catalog()
    problems = [entry.problems[0] for entry in catalog if entry.problems]
    if len(problems) == len(catalog):
        raise LevelError(problems)
    for problem in problems:
        app.report(f"A level is left out. {problem}")
    return replace(Match.of([entry.level for entry in catalog if entry.level]), levels=CLASSIC_LEVELS)

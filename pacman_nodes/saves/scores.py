"""The leaderboards, and the player's best rushes second by second."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.rules.rulebook import Rulebook, open_rulebook
from pacman_nodes.saves.keys import changes_key, rules_key
from pacman_nodes.saves.table_file import Table, TableFile

FORMAT_VERSION = 1
TOP = 10
_TABLE = Table(
    "scores",
    "score",
    FORMAT_VERSION,
    {
        "difficulty": str,
        "levels_key": str,
        "rules_key": str,
        "speed": int,
        "levels": str,
        "rules": str,
        "name": str,
        "score": int,
        "level": int,
        "date": str,
    },
)
CLASSIC_LEVELS = "All levels"  # what the scores and replays of Classic are stored with
RUSHES_VERSION = 1
_RUSHES = Table("rushes", "rush", RUSHES_VERSION, {"difficulty": str, "rules_key": str, "speed": int, "scores": str})


def shown_levels(levels: str) -> str:
    return "Classic, all its mazes" if levels == CLASSIC_LEVELS else levels


class Leaderboard(NamedTuple):
    """What games must have in common to be compared. `levels` and `rules` only put the keys into words."""

    difficulty: str
    levels_key: str
    rules_key: str  # empty for the difficulty's own rules
    speed: int
    levels: str
    rules: str

    @property
    def key(self) -> tuple[object, ...]:
        return self[:4]

    @property
    def conditions(self) -> str:
        parts = [self.difficulty]
        if self.rules_key:
            parts.append(f"rules from {self.rules}")
        if self.speed != 100:
            parts.append(f"{self.speed}% speed")
        return ", ".join(parts)


class Score(NamedTuple):
    name: str
    score: int
    level: int  # the level reached
    date: str  # ISO 8601


class ScoreStore:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.file = TableFile(path, _TABLE, report)

    @property
    def unreadable(self) -> bool:
        return self.file.unreadable

    def add(self, leaderboard: Leaderboard, score: Score) -> None:
        self.file.add((*leaderboard, *score))

    def migrate(self, rulebook: Rulebook) -> None:
        """Move the scores that 1.0.0 stored under these rules to their present table.

        It let every value count in a key. A key is a hash, so this must wait until the rules are played again.
        """
        former = changes_key(rulebook.for_level, rulebook.table(), open_rulebook(rulebook.difficulty))
        if former != (key := rules_key(rulebook)):
            self.file.try_to_update("rules_key", key, {"difficulty": rulebook.difficulty, "rules_key": former})

    def tables(self) -> dict[Leaderboard, list[Score]]:
        """Return the top ten of every leaderboard. Of equal scores, the earlier stands higher."""
        rows = [(Leaderboard(*row[:6]), Score(*row[6:])) for row in self.file.rows()]
        latest = {leaderboard.key: leaderboard for leaderboard, _ in rows}
        tables: dict[Leaderboard, list[Score]] = {latest[key]: [] for key in sorted(latest)}
        for leaderboard, score in sorted(rows, key=lambda row: -row[1].score):
            tables[latest[leaderboard.key]].append(score)
        return {leaderboard: scores[:TOP] for leaderboard, scores in tables.items()}

    def top(self, leaderboard: Leaderboard) -> list[Score]:
        return next((scores for other, scores in self.tables().items() if other.key == leaderboard.key), [])

    def makes_the_list(self, leaderboard: Leaderboard, points: int) -> bool:
        top = self.top(leaderboard)
        return points > 0 and (len(top) < TOP or points > top[-1].score)


class RushStore:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.file = TableFile(path, _RUSHES, report)

    def best(self, leaderboard: Leaderboard) -> list[int]:
        """Return the score after each second, which is empty if there has been no rush."""
        runs = [row[3].split() for row in self.file.rows() if row[:3] == _key(leaderboard)]
        sound = [
            list(map(int, run)) for run in runs if run and all(word.isdecimal() and len(word) < 20 for word in run)
        ]
        return max(sound, key=lambda run: run[-1], default=[])

    def keep_if_best(self, leaderboard: Leaderboard, scores: Sequence[int]) -> None:
        if scores[-1] > max(self.best(leaderboard), default=0):
            self.file.add((*_key(leaderboard), " ".join(map(str, scores))))


def _key(leaderboard: Leaderboard) -> tuple[str, str, int]:
    """Each edition of the rush has graphs of its own. The first had the key "rush"."""
    return (
        leaderboard.difficulty,
        leaderboard.levels_key.removeprefix("rush") + leaderboard.rules_key,
        leaderboard.speed,
    )

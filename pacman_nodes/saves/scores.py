"""The leaderboard."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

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


def shown_levels(levels: str) -> str:
    return "Classic, all its mazes" if levels == CLASSIC_LEVELS else levels


class Contest(NamedTuple):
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
        self._new_keys: dict[tuple[str, str], str] = {}  # by difficulty and former rules key

    @property
    def unreadable(self) -> bool:
        return self.file.unreadable

    def add(self, contest: Contest, score: Score) -> None:
        self.file.add((*contest, *score))

    def rename_rules(self, difficulty: str, former_key: str, key: str) -> None:
        """Move the scores under a former rules key to the table of `key`.

        A key is a hash, so this can only be done once the rules that gave it are played again.
        """
        if former_key == key or (difficulty, former_key) in self._new_keys:
            return
        self._new_keys[difficulty, former_key] = key
        # If the file cannot be changed, they are still shown together.
        self.file.try_to_update("rules_key", key, {"difficulty": difficulty, "rules_key": former_key})

    def tables(self) -> dict[Contest, list[Score]]:
        """The top ten of every contest. Of equal scores, the earlier stands higher."""
        rows = [(self._renamed(Contest(*row[:6])), Score(*row[6:])) for row in self.file.rows()]
        latest = {contest.key: contest for contest, _ in rows}
        tables: dict[Contest, list[Score]] = {latest[key]: [] for key in sorted(latest)}
        for contest, score in sorted(rows, key=lambda row: -row[1].score):
            tables[latest[contest.key]].append(score)
        return {contest: scores[:TOP] for contest, scores in tables.items()}

    def top(self, contest: Contest) -> list[Score]:
        return next((scores for other, scores in self.tables().items() if other.key == contest.key), [])

    def makes_the_list(self, contest: Contest, points: int) -> bool:
        top = self.top(contest)
        return points > 0 and (len(top) < TOP or points > top[-1].score)

    def _renamed(self, contest: Contest) -> Contest:
        key = self._new_keys.get((contest.difficulty, contest.rules_key), contest.rules_key)
        return contest._replace(rules_key=key, rules=contest.rules if key else "")

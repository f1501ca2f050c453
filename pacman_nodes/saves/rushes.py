"""The player's best rushes, second by second, to draw a new one beside."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from pacman_nodes.saves.scores import Leaderboard
from pacman_nodes.saves.table_file import Table, TableFile

FORMAT_VERSION = 1
_TABLE = Table("rushes", "rush", FORMAT_VERSION, {"difficulty": str, "rules_key": str, "speed": int, "scores": str})


class RushStore:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.file = TableFile(path, _TABLE, report)

    def best(self, leaderboard: Leaderboard) -> list[int]:
        """The score after each second; empty if there has been no rush."""
        runs = [row[3].split() for row in self.file.rows() if row[:3] == _key(leaderboard)]
        sound = [
            list(map(int, run)) for run in runs if run and all(word.isdecimal() and len(word) < 20 for word in run)
        ]
        return max(sound, key=lambda run: run[-1], default=[])

    def keep_if_best(self, leaderboard: Leaderboard, scores: Sequence[int]) -> None:
        if scores[-1] > max(self.best(leaderboard), default=0):
            self.file.add((*_key(leaderboard), " ".join(map(str, scores))))


def _key(leaderboard: Leaderboard) -> tuple[str, str, int]:
    return leaderboard.difficulty, leaderboard.rules_key, leaderboard.speed

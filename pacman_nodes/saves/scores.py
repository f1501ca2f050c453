"""The leaderboard, in one SQLite file. Each score is one transaction, so a crash or a rival game loses none."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from pacman_nodes.files.problems import count
from pacman_nodes.files.text import reason
from pacman_nodes.saves.folders import keep_aside

FORMAT_VERSION = 1
TOP = 10
_SCHEMA = """
CREATE TABLE scores (
    id INTEGER PRIMARY KEY,
    difficulty TEXT NOT NULL,
    levels_key TEXT NOT NULL,
    rules_key TEXT NOT NULL,
    speed INTEGER NOT NULL,
    levels TEXT NOT NULL,
    rules TEXT NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    level INTEGER NOT NULL,
    date TEXT NOT NULL
)
"""
_COLUMNS = "difficulty, levels_key, rules_key, speed, levels, rules, name, score, level, date"
_TYPES = (str, str, str, int, str, str, str, int, int, str)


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
        changes = [f"rules from {self.rules}"] * bool(self.rules_key) + [f"{self.speed}% speed"] * (self.speed != 100)
        return ", ".join([self.difficulty, *changes])


class Score(NamedTuple):
    name: str
    score: int
    level: int  # the level reached
    date: str  # ISO 8601


class _DamagedError(Exception):
    pass


class _NewerError(Exception):
    pass


class ScoreStore:
    """Nothing that is wrong with the file stops the game; it is passed to `report` instead, once."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.unreadable = False  # whether the last reading failed
        self._report = report
        self._reported: set[str] = set()
        self._unsaved: list[tuple[Contest, Score]] = []

    def add(self, contest: Contest, score: Score) -> None:
        """A score that cannot be saved stays on show, and is tried again with the next."""
        self._unsaved.append((contest, score))
        # A second try follows once a damaged file is out of the way.
        for _ in range(2):
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._save()
            except (OSError, sqlite3.Error, _DamagedError, _NewerError) as error:
                if self._cope(error, "save scores to"):
                    continue
            return

    def tables(self) -> dict[Contest, list[Score]]:
        """The top ten of every contest. Of equal scores, the earlier stands higher."""
        try:
            saved = self._load() if self.path.exists() else []
            self.unreadable = False
        except (OSError, sqlite3.Error, _DamagedError, _NewerError) as error:
            self._cope(error, "read scores from")
            saved, self.unreadable = [], True
        rows = saved + self._unsaved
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

    def _connect(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.path, timeout=5, isolation_level=None))

    def _save(self) -> None:
        with self._connect() as database:
            database.execute("BEGIN IMMEDIATE")
            if _rows(database) is None:
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            insert = f"INSERT INTO scores ({_COLUMNS}) VALUES ({', '.join('?' * len(_TYPES))})"
            database.executemany(insert, [(*contest, *score) for contest, score in self._unsaved])
            database.execute("COMMIT")
        self._unsaved.clear()

    def _load(self) -> list[tuple[Contest, Score]]:
        with self._connect() as database:
            database.execute("BEGIN")
            rows = _rows(database) or []
        sound = [row for row in rows if tuple(map(type, row)) == _TYPES]
        if len(sound) < len(rows):
            edited = count(len(rows) - len(sound), "score")
            self._tell(f"{self.path} has {edited} with a value of the wrong type, kept but not shown.")
        return [(Contest(*row[:6]), Score(*row[6:])) for row in sound]

    def _cope(self, error: Exception, doing: str) -> bool:
        """Report an error. Returns whether a damaged file was moved away."""
        # A lock, a full disk or a read-only folder is an OperationalError, and no fault of the file.
        damaged = isinstance(error, _DamagedError) or type(error) is sqlite3.DatabaseError
        message = f"Cannot {doing} {self.path}: {reason(error)}."
        if damaged:
            try:
                message = f"{self.path} is damaged ({error}). It is kept as {keep_aside(self.path).name}."
            except OSError:
                damaged = False
        self._tell(message)
        return damaged

    def _tell(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            self._report(message)


def _rows(database: sqlite3.Connection) -> list[Any] | None:
    """Every score, after checking the file; None if it is new."""
    database.text_factory = lambda data: data.decode(errors="replace")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise _NewerError("it is from a newer version of the game, and is left alone")
    if version == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        return None
    columns = {column[1] for column in database.execute("PRAGMA table_info(scores)")}
    if version != FORMAT_VERSION or not columns >= set(_COLUMNS.split(", ")):
        raise _DamagedError("it holds no scores of this game")
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _DamagedError("it fails SQLite's own check")
    return database.execute(f"SELECT {_COLUMNS} FROM scores ORDER BY id").fetchall()

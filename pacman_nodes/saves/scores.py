"""The leaderboard, in one SQLite file. Each score is one transaction, so a crash or a rival game loses none."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pacman_nodes.files.problems import count
from pacman_nodes.files.stored import StoredFile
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


class _DamagedError(Exception):
    pass


class _NewerError(Exception):
    pass


# SQLite's messages quote a damaged schema, and Python fails to decode them if that is not UTF-8.
_ERRORS = (OSError, sqlite3.Error, UnicodeDecodeError, _DamagedError, _NewerError)


class ScoreStore:
    """Nothing that is wrong with the file stops the game; it is passed to `report` instead, once."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self.unreadable = False  # whether the last reading failed
        self._report = report
        self._reported: set[str] = set()
        self._unsaved: list[tuple[Contest, Score]] = []
        self._new_keys: dict[tuple[str, str], str] = {}  # by difficulty and former rules key

    def add(self, contest: Contest, score: Score) -> None:
        """A score that cannot be saved stays on show, and is tried again with the next."""
        self._unsaved.append((contest, score))
        # A second try follows once a damaged file is out of the way.
        for _ in range(2):
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._save()
            except _ERRORS as error:
                if self._cope(error, "save scores to"):
                    continue
            return

    def rename_rules(self, difficulty: str, former_key: str, key: str) -> None:
        """Move the scores under a former rules key to the table of `key`.

        A key is a hash, so this can only be done once the rules that gave it are played again.
        """
        if former_key == key or (difficulty, former_key) in self._new_keys:
            return
        self._new_keys[difficulty, former_key] = key
        # If the file cannot be changed they are still shown together, and the next reading reports any damage.
        with suppress(*_ERRORS):
            if self.path.exists():
                self._save_new_key(difficulty, former_key, key)

    def tables(self) -> dict[Contest, list[Score]]:
        """The top ten of every contest. Of equal scores, the earlier stands higher."""
        try:
            saved = self._load() if self.path.exists() else []
            self.unreadable = False
        except _ERRORS as error:
            self._cope(error, "read scores from")
            saved, self.unreadable = [], True
        rows = [(self._renamed(contest), score) for contest, score in saved + self._unsaved]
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

    def _save_new_key(self, difficulty: str, former_key: str, key: str) -> None:
        with self._connect() as database:
            database.execute("BEGIN IMMEDIATE")
            if _rows(database):
                update = "UPDATE scores SET rules_key = ? WHERE difficulty = ? AND rules_key = ?"
                database.execute(update, (key, difficulty, former_key))
                database.execute("COMMIT")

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
        damaged = _is_damage(error, self.path)
        message = f"Cannot {doing} {self.path}: {reason(error)}."
        if damaged:
            cause = "its tables cannot be read" if isinstance(error, UnicodeDecodeError) else error
            try:
                message = f"{self.path} is damaged ({cause}). It is kept as {keep_aside(self.path).name}."
            except OSError:
                damaged = False
        self._tell(message)
        return damaged

    def _tell(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            self._report(message)


def _is_damage(error: Exception, path: Path) -> bool:
    # Most OperationalErrors are no fault of the file: a lock, a full disk or a read-only folder.
    if isinstance(error, sqlite3.OperationalError):
        if "readonly" in str(error):
            # This byte of the header is the format for writing, of which SQLite knows 1 and 2.
            return StoredFile.read(path).data[18:19] > b"\x02"
        return str(error).startswith(("unsupported file format", "no such", "malformed"))
    return isinstance(error, _DamagedError | UnicodeDecodeError) or type(error) is sqlite3.DatabaseError


def _rows(database: sqlite3.Connection) -> list[Any] | None:
    """Every score, after checking the file; None if it is new."""
    database.text_factory = lambda data: data.decode(errors="replace").replace("\0", "\ufffd")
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

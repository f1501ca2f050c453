"""A table of rows in an SQLite file. Each row is one transaction, so a crash or a rival game loses none."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pacman_nodes.files.problems import count
from pacman_nodes.files.text import StoredFile, reason
from pacman_nodes.saves.folders import keep_aside

Row = tuple[Any, ...]
_BRIEF_WAIT, _LAST_WAIT = 0.1, 5.0  # seconds to wait for another program's lock: with the window open, and on quitting
_SQL_TYPES = {str: "TEXT", int: "INTEGER"}


class Table(NamedTuple):
    name: str  # a plural, which messages use too
    row_name: str
    version: int
    columns: Mapping[str, type]


class _DamagedError(Exception):
    pass


class _NewerError(Exception):
    pass


# SQLite's messages quote a damaged schema, and Python fails to decode them if that is not UTF-8.
_ERRORS = (OSError, sqlite3.Error, UnicodeDecodeError, _DamagedError, _NewerError)


class TableFile:
    """Nothing that is wrong with the file stops the game; it is passed to `report` instead, once."""

    def __init__(self, path: Path, table: Table, report: Callable[[str], None]) -> None:
        self.path = path
        self.unreadable = False  # whether the last reading failed
        self._table = table
        self._column_list = ", ".join(table.columns)
        self._tell = cache(report)  # so that each message is given once
        self._saved: list[Row] = []  # as last read; they stand in while the file is locked
        self._unsaved: list[Row] = []

    def add(self, row: Row) -> None:
        """A row that cannot be saved is still among `rows`, and is tried again whenever the file is next used."""
        self._unsaved.append(row)
        self._save(_BRIEF_WAIT)

    def rows(self) -> list[Row]:
        """Return every row, the oldest first."""
        self._save(_BRIEF_WAIT)
        try:
            self._saved = self._load() if self.path.exists() else []
            self.unreadable = False
        except _ERRORS as error:
            self._cope(error, f"read {self._table.name} from")
            self.unreadable = True
        return self._saved + self._unsaved

    def close(self) -> None:
        """Give the rows that could not be saved a last try."""
        self._save(_LAST_WAIT)

    def try_to_update(self, column: str, value: object, where: Mapping[str, object]) -> None:
        """A failure is not reported, since the next reading tells of any damage."""
        conditions = " AND ".join(f"{name} = ?" for name in where)
        with suppress(*_ERRORS):
            if self.path.exists():
                with self._connect() as database:
                    database.execute("BEGIN IMMEDIATE")
                    if self._checked_rows(database):
                        update = f"UPDATE {self._table.name} SET {column} = ? WHERE {conditions}"
                        database.execute(update, (value, *where.values()))
                        database.execute("COMMIT")

    def _connect(self, wait: float = _BRIEF_WAIT) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.path, timeout=wait, isolation_level=None))

    def _save(self, wait: float) -> None:
        for _ in range(2):  # the second try follows once a damaged file is out of the way
            try:
                if self._unsaved:
                    self._insert_unsaved(wait)
            except _ERRORS as error:
                if not self._cope(error, f"save {self._table.name} to"):
                    return

    def _insert_unsaved(self, wait: float) -> None:
        table = self._table
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect(wait) as database:
            database.execute("BEGIN IMMEDIATE")
            if self._checked_rows(database) is None:
                columns = ", ".join(f"{name} {_SQL_TYPES[kind]} NOT NULL" for name, kind in table.columns.items())
                database.execute(f"CREATE TABLE {table.name} (id INTEGER PRIMARY KEY, {columns})")
                database.execute(f"PRAGMA user_version = {table.version}")
            insert = f"INSERT INTO {table.name} ({self._column_list}) VALUES ({', '.join('?' * len(table.columns))})"
            database.executemany(insert, self._unsaved)
            database.execute("COMMIT")
        self._saved, self._unsaved = self._saved + self._unsaved, []

    def _load(self) -> list[Row]:
        with self._connect() as database:
            database.execute("BEGIN")
            rows = self._checked_rows(database) or []
        sound = [row for row in rows if tuple(map(type, row)) == tuple(self._table.columns.values())]
        if len(sound) < len(rows):
            edited = count(len(rows) - len(sound), self._table.row_name)
            self._tell(f"{self.path} has {edited} with a value of the wrong type, kept but not shown.")
        return sound

    def _checked_rows(self, database: sqlite3.Connection) -> list[Row] | None:
        """Return every row, after checking the file, or None if it is new."""
        table = self._table
        database.text_factory = lambda data: data.decode(errors="replace").replace("\0", "\ufffd")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > table.version:
            raise _NewerError("it is from a newer version of the game, and is left alone")
        if version == 0 and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            return None
        columns = {column[1] for column in database.execute(f"PRAGMA table_info({table.name})")}
        if version != table.version or not columns >= table.columns.keys():
            raise _DamagedError(f"it holds no {table.name} of this game")
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _DamagedError("it fails SQLite's own check")
        return database.execute(f"SELECT {self._column_list} FROM {table.name} ORDER BY id").fetchall()

    def _cope(self, error: Exception, doing: str) -> bool:
        """Report an error. It returns whether a damaged file was moved away."""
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


def _is_damage(error: Exception, path: Path) -> bool:
    # Most OperationalErrors are no fault of the file: a lock, a full disk or a read-only folder.
    if isinstance(error, sqlite3.OperationalError):
        if "readonly" in str(error):
            # This byte of the header is the format for writing, of which SQLite knows 1 and 2.
            return StoredFile.read(path).data[18:19] > b"\x02"
        return str(error).startswith(("unsupported file format", "no such", "malformed"))
    return isinstance(error, _DamagedError | UnicodeDecodeError) or type(error) is sqlite3.DatabaseError

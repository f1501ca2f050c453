"""The medals and best times that the player has won in the campaign and in packs."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from pacman_nodes.saves.table_file import Row, Table, TableFile

FORMAT_VERSION = 1
# So many of the campaign's medals, on one difficulty, open each of these.
HATS = {"flower": 5, "mushroom": 18, "flame": 42, "crown": 66}
BONUS_LEVELS = {21: 10, 22: 24, 23: 36, 24: 50}
_TABLE = Table(
    "clears",
    "clear",
    FORMAT_VERSION,
    {
        "campaign": str,
        "difficulty": str,
        "rules_key": str,
        "level": str,
        "maze_key": str,
        "speed": int,
        "ticks": int,
        "deaths": int,
        "par_ticks": int,
    },
)


class Medal(Enum):
    CLEARED = "Cleared"
    NO_LIFE_LOST = "No life lost"
    WITHIN_PAR = "Within par"


class ProgressKey(NamedTuple):
    """Each has medals of its own."""

    campaign: str
    difficulty: str
    rules_key: str  # empty for the difficulty's own rules


class PackIdentity(NamedTuple):
    """What tells a pack from others, and finds the medals of its earlier versions."""

    id: str
    names: tuple[str, ...]  # its title and its file's name, without a version
    former_name: str  # that of an earlier version which had no id, or empty
    is_numbered: bool  # whether its name says that it is a new version, as `-v2` does

    @property
    def campaign(self) -> str:
        """Medals from before packs had ids are under `pack:NAME`."""
        return f"pack {self.id.replace(':', ' ')}:{self.names[0]}"


class Clear(NamedTuple):
    """One run that cleared a level."""

    level: str  # an id that stays when the level is edited
    maze_key: str  # which changes when it is
    speed: int  # the slowest at which any of it was played, in per cent
    ticks: int  # in play, over all lives
    deaths: int
    par_ticks: int  # 0 if the level has no par

    @property
    def is_timed(self) -> bool:
        return self.speed == 100

    @property
    def medals(self) -> frozenset[Medal]:
        won = {Medal.CLEARED}
        if not self.deaths:
            won.add(Medal.NO_LIFE_LOST)
        if self.is_timed and self.par_ticks and self.ticks <= self.par_ticks:
            won.add(Medal.WITHIN_PAR)
        return frozenset(won)


class LevelRecord(NamedTuple):
    medals: frozenset[Medal] = frozenset()
    best_ticks: int | None = None
    maze_key: str = ""  # of the level as it was for the best time

    def after(self, clear: Clear) -> LevelRecord:
        """Medals add up over runs. A best time stands until it is beaten or a changed level is timed anew."""
        medals = self.medals | clear.medals
        if clear.is_timed and (
            self.best_ticks is None or not clear.maze_key.startswith(self.maze_key) or clear.ticks < self.best_ticks
        ):
            return LevelRecord(medals, clear.ticks, clear.maze_key)
        return self._replace(medals=medals)


class ProgressStore:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.file = TableFile(path, _TABLE, report)

    def records(self, key: ProgressKey) -> dict[str, LevelRecord]:
        """Return the records by level id, for the levels that have been cleared."""
        records: dict[str, LevelRecord] = {}
        for row in self.file.rows():
            if row[:3] == key:
                clear = Clear(*row[3:])
                records[clear.level] = records.get(clear.level, LevelRecord()).after(clear)
        return records

    def most_medals(self, campaign: str) -> int:
        """Count the medals on the difficulty that has most."""
        keys = {ProgressKey(*row[:3]) for row in self.file.rows() if row[0] == campaign}
        return max((sum(len(record.medals) for record in self.records(key).values()) for key in keys), default=0)

    def add(self, key: ProgressKey, clear: Clear) -> tuple[LevelRecord, LevelRecord]:
        """Return the level's record before and after. A run that changes nothing is not kept."""
        before = self.records(key).get(clear.level, LevelRecord())
        after = before.after(clear)
        if after != before:
            self.file.add((*key, *clear))
        return before, after

    def inherit(self, pack: PackIdentity, key_of: Callable[[str], str | None]) -> None:
        """Give a pack the medals of its earlier versions. `key_of` gives the key of its level with some id.

        An earlier version has the same id. Or it has the same name, and either this one is numbered or a level that
        was cleared there has not changed since.
        """
        rows, own_id = self.file.rows(), pack.campaign.partition(":")[0]

        def is_unchanged(row: Row) -> bool:
            return (key_of(row[3]) or "").startswith(row[4])

        def shows_kinship(row: Row) -> bool:
            its_id, _, name = row[0].partition(":")
            is_former = bool(pack.former_name) and row[0] == f"pack:{pack.former_name}"
            return its_id == own_id or is_former or (name in pack.names and (pack.is_numbered or is_unchanged(row)))

        earlier = {row[0] for row in rows if row[0] != pack.campaign and shows_kinship(row)}
        known = {row[1:] for row in rows if row[0] == pack.campaign}
        # The unchanged come last, so that their best times stand.
        for row in sorted((row for row in rows if row[0] in earlier and row[1:] not in known), key=is_unchanged):
            self.file.add((pack.campaign, *row[1:]))

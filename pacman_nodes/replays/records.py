"""What a replay is made of. The names of these fields are stored, as are those of the records that they hold."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacman_nodes.events import Event
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.rules.schema import TICKS_PER_SECOND

MOST_HOURS = 4
MOST_FRAMES = MOST_HOURS * 3600 * TICKS_PER_SECOND
CHUNK_FRAMES = 300  # the most that a seek has to unpack
LONGEST_LABEL = 300
Outcome = Literal["cleared", "lost", "finished", "timed_out", "stuck", "quit", "error"]
_Count = Annotated[int, Meta(ge=0, le=2**53)]
_Label = Annotated[str, Meta(max_length=LONGEST_LABEL)]


class Frame(Struct, frozen=True, gc=False):
    """One tick as it was seen. The first frame of a replay is the game before its first tick."""

    snapshot: Snapshot
    events: tuple[Event, ...] = ()
    marked_ghost: str | None = None  # the one whom a second player steers
    marked_way: Direction | None = None


class Mark(Struct, frozen=True, array_like=True):
    frame: _Count
    kind: Literal["death", "level"]
    level_number: _Count


class Summary(Struct, frozen=True, kw_only=True):
    """It stands first in the file, so that a list of replays need not read the rest."""

    levels: _Label
    conditions: _Label  # such as the difficulty
    bot: _Label = ""  # empty where a person played
    date: _Label = ""  # ISO 8601, in local time
    seed: int | None
    outcome: Outcome
    score: _Count
    level_number: _Count
    ticks: _Count  # in play, leaving out the freezes
    deaths: _Count
    frames: Annotated[int, Meta(ge=1, le=MOST_FRAMES)]

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def length_seconds(self) -> float:
        """Return how long it takes to watch."""
        return (self.frames - 1) / TICKS_PER_SECOND


class Chunk(Struct, frozen=True):
    """Frames in a row, all on one board, which unpack without any others."""

    board: int  # an index into the replay's boards
    frames: int
    data: bytes

"""All that can be seen and heard of one tick, as plain read-only data. It goes with a `BoardDescription`.

A snapshot is whole: it can be drawn without any of the ticks before it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from pacman_nodes.game.modes import Mode, Phase
from pacman_nodes.maze.geometry import Direction, Position

EffectKind = Literal["fright", "shield", "pacman_fast", "pacman_slow", "ghosts_fast", "ghosts_slow"]


class ActorSnapshot(Struct, frozen=True, gc=False):
    position: Position
    facing: Direction
    graph: int  # the one he is on, as an index into the board's `graphs`
    mouth: tuple[Position, Direction] | None  # inside a portal: its nearer node, and the way out of the maze there
    speed_changed: bool


class PacmanSnapshot(ActorSnapshot, frozen=True):
    at_wall: bool
    shielded: bool


class GhostSnapshot(ActorSnapshot, frozen=True):
    mode: Mode
    target: Position | None
    just_eaten: bool  # the present freeze is for him


class FruitSnapshot(Struct, frozen=True, gc=False):
    kind: str
    position: Position
    effect: EffectKind | None


class EffectTimer(Struct, frozen=True, gc=False):
    kind: EffectKind
    ticks_left: int
    length: int


class Snapshot(Struct, frozen=True, gc=False, kw_only=True):
    tick: int
    ticks_played: int  # leaving out the freezes
    phase: Phase
    phase_began: int
    phase_ends: int
    score: int
    lives: int
    level_number: int
    next_lap_is_faster: bool
    pellets: bytes  # for each of the board's `all_pellets`, 1 while it lies there and else 0
    pellets_left: int
    pacman: PacmanSnapshot
    ghosts: tuple[GhostSnapshot, ...]  # in the order of the board's `ghosts`
    fruit: FruitSnapshot | None
    timers: tuple[EffectTimer, ...]
    fright_ending: bool
    fright_flash: bool  # the white half of each flash, while the fright is ending

    @property
    def phase_progress(self) -> float:
        """How far a freeze has got, from 0 to 1."""
        return (self.tick - self.phase_began) / max(1, self.phase_ends - self.phase_began)


def changed_pellets(before: bytes, after: bytes) -> Iterator[int]:
    """The indexes at which two snapshots' `pellets` differ, without a loop over all of a large maze's."""
    difference = int.from_bytes(before, "little") ^ int.from_bytes(after, "little")
    flags = difference.to_bytes(len(after), "little")
    index = -1
    while (index := flags.find(1, index + 1)) >= 0:
        yield index

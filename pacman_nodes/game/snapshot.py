"""All that can be seen and heard of one tick, as plain read-only data. It goes with a `BoardDescription`.

A snapshot is whole: it can be drawn without any of the ticks before it.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import Literal, NewType

from msgspec import Struct

from pacman_nodes.features.effects import Cue
from pacman_nodes.features.feature import Sprite
from pacman_nodes.features.gate import GateSnapshot
from pacman_nodes.features.goal import TIME_WARNING_TICKS, GoalSnapshot
from pacman_nodes.maze.geometry import Direction, Position, manhattan
from pacman_nodes.maze.modes import Mode, Phase

CHAIN_STAGES, _PELLETS_A_STAGE = 8, 10
_NEAR_MISS_TILES, _NEAR_MISS_TICKS = 2.5, 9
EffectKind = Literal["fright", "shield", "pacman_fast", "pacman_slow", "ghosts_fast", "ghosts_slow"]
Sprites = NewType("Sprites", tuple[Sprite, ...])
SleepState = Literal["awake", "asleep", "waking"]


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
    sleep: SleepState = "awake"
    hidden: bool = False


class FruitSnapshot(Struct, frozen=True, gc=False):
    kind: str
    position: Position
    effect: EffectKind | None
    facing: Direction  # along its path, which tells the deck at a bridge


class EffectTimer(Struct, frozen=True, gc=False):
    kind: EffectKind
    ticks_left: int
    length: int


class RushSnapshot(Struct, frozen=True, gc=False):
    ticks_left: int
    length: int
    gear: int  # from 0
    top_gear: int
    speed_percent: int
    train: tuple[Position, ...] = ()
    sleepers: Sprites = Sprites(())

    @property
    def time_is_short(self) -> bool:
        return self.ticks_left <= TIME_WARNING_TICKS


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
    open_gates: int = 0  # a bit for each of the board's `gates`
    keys_taken: int = 0  # a bit for each of the board's `keys`
    gates: tuple[GateSnapshot, ...] = ()
    on_switch: Position | None = None  # the one that Pac-Man stands on
    goal: GoalSnapshot | None = None  # None where the level has no Goal
    sight: float | None = None  # the tiles around Pac-Man that are lit; None for all
    level_ticks: int = 0  # of play on this level, in all lives
    chain: int = 0  # the ghosts eaten in the present fright
    rush: RushSnapshot | None = None
    sprites: Sprites = Sprites(())  # These are what the features show of themselves, and they seldom change.
    wanderers: tuple[Sprite, ...] = ()
    cues: tuple[Cue, ...] = ()
    saying: str = ""
    pellet_chain: int | None = None  # It counts the pellets eaten without a break, where the rules are brisk.

    def has_timer(self, kind: EffectKind) -> bool:
        return bool(self.timers) and any(timer.kind == kind for timer in self.timers)

    @property
    def time_is_up(self) -> bool:
        return self.phase is Phase.DYING and self.goal is not None and self.goal.ticks_left == 0

    @property
    def phase_progress(self) -> float:
        """Return how far a freeze has got, from 0 to 1."""
        return (self.tick - self.phase_began) / max(1, self.phase_ends - self.phase_began)


def chain_stage(snapshot: Snapshot) -> int:
    return min(CHAIN_STAGES - 1, (snapshot.pellet_chain or 0) // _PELLETS_A_STAGE)


def is_near_miss(before: Snapshot, now: Snapshot) -> bool:
    """Tell whether something deadly will reach Pac-Man in a moment, if both go on as they are."""
    if now.pellet_chain is None or now.phase is not Phase.PLAY or now.pacman.shielded:
        return False
    gaps = [min([inf, *(manhattan(one.pacman.position, place) for place in _dangers(one))]) for one in (before, now)]
    return (
        gaps[1] < _NEAR_MISS_TILES
        and 0 < gaps[0] - gaps[1] < 1
        and gaps[1] - 0.6 < (gaps[0] - gaps[1]) * _NEAR_MISS_TICKS
    )


def _dangers(snapshot: Snapshot) -> Iterator[Position]:
    for ghost in snapshot.ghosts:
        if ghost.mode in (Mode.SCATTER, Mode.ATTACK) and ghost.sleep == "awake" and not ghost.hidden:
            yield ghost.position
    yield from (sprite.position for sprite in snapshot.wanderers if sprite.hint == "thing_kills")
    if snapshot.rush and not snapshot.has_timer("fright"):
        yield from snapshot.rush.train[:-1] or snapshot.rush.train  # The last may still be flying past him.


def changed_pellets(before: bytes, after: bytes) -> Iterator[int]:
    """Yield the indexes at which two snapshots' `pellets` differ, without a loop over all of a large maze's."""
    difference = int.from_bytes(before, "little") ^ int.from_bytes(after, "little")
    flags = difference.to_bytes(len(after), "little")
    index = -1
    while (index := flags.find(1, index + 1)) >= 0:
        yield index

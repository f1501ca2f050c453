"""The typed records that rule files are read into. `data/rules/medium.yaml` explains each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

TICKS_PER_SECOND = 60
UNITS_PER_PERCENT = 10
# Two actors at this speed close by less than twice their reach in a tick, so they cannot pass unnoticed.
TOP_SPEED = 300
TOP_STEP = TOP_SPEED * UNITS_PER_PERCENT

Speed = Annotated[float, Meta(ge=1, le=TOP_SPEED)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Pause = Annotated[float, Meta(ge=0, le=60)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=0, le=65536)]
Tiles = Annotated[int, Meta(ge=0, le=30)]
Stall = Annotated[int, Meta(ge=0, le=30)]
Looks = Literal["cherry", "blue_cherry", "strawberry", "orange", "apple", "melon", "galaxian", "bell", "key"]


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


class Record(Struct, frozen=True):
    pass


class Scoring(Record, frozen=True):
    pellet: Points
    power_pellet: Points
    ghosts: Annotated[tuple[Points, ...], Meta(min_length=1, max_length=4)]
    extra_life_at: Points | None


class PacmanRules(Record, frozen=True):
    speed: Speed
    fright_speed: Speed
    turn_memory: Annotated[float, Meta(ge=0, le=2)]
    shield: Seconds
    pellet_stall_ticks: Stall
    power_pellet_stall_ticks: Stall
    cornering: bool
    sight: Annotated[float, Meta(ge=1, le=256)] | None = None


class GhostRules(Record, frozen=True):
    mind: Literal["direct", "astar", "flood", "arcade"]
    error_percent: Percent
    look_ahead: Annotated[int, Meta(ge=1, le=30)]
    speed: Speed
    fright_speed: Speed
    flee_speed: Speed
    tunnel_speed: Speed
    home_speed: Speed
    stay_put: Seconds
    rest: Pause
    flee_during_freeze: bool
    same_luck_each_life: bool


class Aims(Record, frozen=True):
    pinky_lead: Tiles
    inky_lead: Tiles
    clyde_shyness: Tiles
    keep_to_paths: bool
    overflow_quirk: bool


class Modes(Record, frozen=True):
    cycle: Annotated[tuple[Seconds, ...], Meta(min_length=1, max_length=32)]
    after_fright: Literal["restart", "resume"]
    reversal: Literal["at_once", "next_tile"]


class FrightRules(Record, frozen=True):
    seconds: Seconds
    flashes: Annotated[int, Meta(ge=0, le=20)]


class Waits(Record, frozen=True):
    blinky: Seconds
    pinky: Seconds
    inky: Seconds
    clyde: Seconds


class DotLimits(Record, frozen=True):
    pinky: Count
    inky: Count
    clyde: Count


class DotCounters(Record, frozen=True):
    personal: DotLimits
    after_death: DotLimits
    idle_seconds: Annotated[float, Meta(ge=0.1, le=3600)]


class ReleaseRules(Record, frozen=True):
    waits: Waits
    dot_counters: DotCounters | None


class ElroyRules(Record, frozen=True):
    pellets_left_1: Count
    speed_1: Speed
    pellets_left_2: Count
    speed_2: Speed


class Effect(Record, frozen=True):
    affects: Literal["pacman", "ghosts"]
    speed_percent: Annotated[float, Meta(ge=10, le=300)]
    seconds: Seconds


class FruitRules(Record, frozen=True):
    looks: Looks
    points: Points
    at_percent: Annotated[tuple[Percent, ...], Meta(max_length=20)]
    seconds: Annotated[float, Meta(ge=0.1, le=3600)]
    extra_seconds: Seconds = 0
    effect: Effect | None = None


class Fruits(Record, frozen=True):
    cherry: FruitRules | None
    blue_cherry: FruitRules | None
    bonus: FruitRules | None


class Pauses(Record, frozen=True):
    first_ready: Pause
    ready: Pause
    ghost_eaten: Pause
    death: Pause
    level_clear: Pause
    win: Pause


class Laps(Record, frozen=True):
    speed_up_percent: Percent
    most: Annotated[int, Meta(ge=0, le=100)]


class RuleSet(Record, frozen=True):
    """The values for one level of one game."""

    summary: Annotated[str, Meta(max_length=200)]
    rank: Count
    lives: Annotated[int, Meta(ge=1, le=999)]
    points: Scoring
    pacman: PacmanRules
    ghosts: GhostRules
    aims: Aims
    modes: Modes
    fright: FrightRules
    release: ReleaseRules
    elroy: ElroyRules | None
    fruit: Fruits
    pauses: Pauses
    laps: Laps
    brisk: bool = False

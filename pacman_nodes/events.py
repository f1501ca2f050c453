"""What `Game.step` reports: one frozen record for each kind of thing that can happen."""

from msgspec import Struct

from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.modes import Mode

__all__ = [
    "Event",
    "ExtraLife",
    "FruitAppeared",
    "FruitEaten",
    "GameOver",
    "GameWon",
    "GateChanged",
    "GhostEaten",
    "KeyTaken",
    "LevelCleared",
    "LevelStarted",
    "ModeChanged",
    "PacmanDied",
    "PelletEaten",
    "PlayStarted",
    "PowerPelletEaten",
    "ThingTouched",
]


class Event(Struct, frozen=True, gc=False):
    """The base of them all."""


class LevelStarted(Event, frozen=True):
    """A level is set up, and READY shows."""

    level_number: int


class PlayStarted(Event, frozen=True):
    """READY is over, at the start of a level or of a life."""


class PelletEaten(Event, frozen=True):
    position: Tile
    points: int


class PowerPelletEaten(Event, frozen=True):
    position: Tile
    points: int


class ModeChanged(Event, frozen=True):
    ghost: str
    mode: Mode


class GhostEaten(Event, frozen=True):
    ghost: str
    position: Position
    points: int


class FruitAppeared(Event, frozen=True):
    kind: str
    position: Position


class FruitEaten(Event, frozen=True):
    kind: str
    position: Position
    points: int


class KeyTaken(Event, frozen=True):
    position: Position


class ThingTouched(Event, frozen=True):
    """`by` is "pacman", or a ghost's name."""

    thing: str
    position: Position
    by: str


class GateChanged(Event, frozen=True):
    gate: str
    open: bool


class ExtraLife(Event, frozen=True):
    lives: int


class PacmanDied(Event, frozen=True):
    """`ghost` is the one who caught him, and `cause` the thing or `When` that killed him. Else the time was up."""

    ghost: str | None
    position: Position
    cause: str | None = None


class LevelCleared(Event, frozen=True):
    level_number: int


class GameWon(Event, frozen=True):
    """The last level is cleared. The game goes on, with the levels coming round again."""

    laps: int


class GameOver(Event, frozen=True):
    score: int

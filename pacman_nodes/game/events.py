"""What `Game.step` reports: one frozen record for each kind of thing that can happen."""

from dataclasses import dataclass

from pacman_nodes.game.modes import Mode
from pacman_nodes.maze.geometry import Position, Tile

__all__ = [
    "Event",
    "ExtraLife",
    "FruitAppeared",
    "FruitEaten",
    "GameOver",
    "GameWon",
    "GhostEaten",
    "LevelCleared",
    "LevelStarted",
    "ModeChanged",
    "PacmanDied",
    "PelletEaten",
    "PlayStarted",
    "PowerPelletEaten",
]


@dataclass(frozen=True, slots=True)
class Event:
    """The base of them all."""


@dataclass(frozen=True, slots=True)
class LevelStarted(Event):
    """A level is set up, and READY shows."""

    level_number: int


@dataclass(frozen=True, slots=True)
class PlayStarted(Event):
    """READY is over, at the start of a level or of a life."""


@dataclass(frozen=True, slots=True)
class PelletEaten(Event):
    position: Tile
    points: int


@dataclass(frozen=True, slots=True)
class PowerPelletEaten(Event):
    position: Tile
    points: int


@dataclass(frozen=True, slots=True)
class ModeChanged(Event):
    ghost: str
    mode: Mode


@dataclass(frozen=True, slots=True)
class GhostEaten(Event):
    ghost: str
    position: Position
    points: int


@dataclass(frozen=True, slots=True)
class FruitAppeared(Event):
    kind: str
    position: Position


@dataclass(frozen=True, slots=True)
class FruitEaten(Event):
    kind: str
    position: Position
    points: int


@dataclass(frozen=True, slots=True)
class ExtraLife(Event):
    lives: int


@dataclass(frozen=True, slots=True)
class PacmanDied(Event):
    """`ghost` is the one who caught him."""

    ghost: str
    position: Position


@dataclass(frozen=True, slots=True)
class LevelCleared(Event):
    level_number: int


@dataclass(frozen=True, slots=True)
class GameWon(Event):
    """The last level is cleared. The game goes on, with the levels coming round again."""

    laps: int


@dataclass(frozen=True, slots=True)
class GameOver(Event):
    score: int

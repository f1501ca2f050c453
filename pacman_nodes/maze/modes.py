"""A ghost's modes, and the phases of a game."""

from enum import Enum, auto


class Mode(Enum):
    SCATTER = auto()  # making for his corner
    ATTACK = auto()  # hunting Pac-Man
    FREIGHT = auto()  # blue and edible
    FLEE = auto()  # eaten, and running home

    def __hash__(self) -> int:
        """Enum's own hash differs from process to process, and so would the order of a set of modes."""
        return self._value_


class Phase(Enum):
    READY = auto()
    PLAY = auto()
    GHOST_EATEN = auto()
    DYING = auto()
    CLEARED = auto()
    WON = auto()
    OVER = auto()


# Looking a member up on its class is slow in Python 3.11, and these are compared on every tick.
SCATTER, ATTACK, FREIGHT, FLEE = Mode
PLAY = Phase.PLAY
IN_ACTION = PLAY, Phase.GHOST_EATEN
ALIVE = *IN_ACTION, Phase.READY

"""The record that describes a ghost, and the classic four. No other module tells ghosts apart by name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.functions import LevelFunction

# In ATTACK he aims at Pac-Man; ahead of him; at his far side from the leader; or at him only from afar.
Targeting = Literal["direct", "ahead", "flank", "shy"]
Corner = Literal["top right", "top left", "bottom right", "bottom left"]
HomePlace = Literal["entrance", "middle", "left", "right"]
Badge = Literal["triangle", "ring", "bars", "cross"]


class GhostSpec(Struct, frozen=True):
    name: str
    color: Color
    color_blind_color: Color
    mark: Badge  # worn with the colour-blind palette
    habit: str  # completes a sentence that begins with his name
    targeting: Targeting
    corner: Corner  # his target in SCATTER
    home_place: HomePlace  # where he starts; on the left and the right he has nodes of his own to bounce between
    leader: bool = False  # he becomes Cruise Elroy, and flanking ghosts take their bearings from him
    last_out: bool = False  # after a death, the arcade's shared dot counter and Cruise Elroy wait for him
    looks: str = ""  # He has a ghost's usual shape if this is empty.


class GhostBehaviour(Struct, frozen=True):
    """What a level's `Ghost` record adds to a ghost. Unlike his `GhostSpec`, it may hold the level's code."""

    speed: float = 100  # in per cent of the difficulty's
    turn: int | None = None  # he leaves as the rules say for his name if None, at once if 0, or else after the others
    patrol: tuple[int, ...] = ()
    wakes_within: float | None = None
    aim: LevelFunction | None = None
    steer: LevelFunction | None = None
    nimble: bool = False
    hidden: bool = False  # This is how the level begins.
    delay: float = 0  # seconds by which his start and his modes come late in each life; a playtest varies it


# The colour-blind colours are from Okabe and Ito's set, which stays distinct with each common kind.
CLASSIC_GHOSTS: Mapping[str, GhostSpec] = {
    spec.name: spec
    for spec in (
        GhostSpec(
            name="blinky",
            color=(255, 70, 70),
            color_blind_color=(213, 94, 0),
            mark="triangle",
            habit="is always on your tail",
            targeting="direct",
            corner="top right",
            home_place="entrance",
            leader=True,
        ),
        GhostSpec(
            name="pinky",
            color=(255, 150, 215),
            color_blind_color=(204, 121, 167),
            mark="ring",
            habit="waits where you are going",
            targeting="ahead",
            corner="top left",
            home_place="middle",
        ),
        GhostSpec(
            name="inky",
            color=(60, 220, 240),
            color_blind_color=(86, 180, 233),
            mark="bars",
            habit="comes from Blinky's far side",
            targeting="flank",
            corner="bottom right",
            home_place="left",
        ),
        GhostSpec(
            name="clyde",
            color=(255, 166, 66),
            color_blind_color=(0, 158, 115),
            mark="cross",
            habit="loses his nerve up close",
            targeting="shy",
            corner="bottom left",
            home_place="right",
            last_out=True,
        ),
    )
}
DEFAULT_GHOST = CLASSIC_GHOSTS["blinky"]  # whom a new ghost is like

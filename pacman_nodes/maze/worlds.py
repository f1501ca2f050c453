"""The campaign's worlds, as far as a board knows of them: the name of a theme, and the colours of its walls."""

from __future__ import annotations

import re

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.source import LEVELS_PACKAGE

WORLDS = ("garden", "keep", "clockworks", "midnight")
LEVELS_A_WORLD = 5
_WALL_COLORS: dict[str, tuple[Color, ...]] = {
    "garden": ((110, 205, 85), (70, 200, 115), (145, 205, 70), (60, 190, 140), (90, 185, 70)),
    "keep": ((235, 160, 75), (225, 130, 75), (220, 170, 105), (215, 115, 80), (240, 145, 55)),
    "clockworks": ((50, 195, 195), (110, 170, 200), (60, 185, 165), (135, 175, 190), (45, 170, 205)),
    "midnight": ((160, 115, 255), (130, 120, 255), (195, 110, 245), (145, 100, 235), (210, 120, 235)),
}
_CAMPAIGN_MODULE = re.compile(re.escape(LEVELS_PACKAGE) + r"\.campaign\.level([0-9]+)_.*")


def theme_of_level(number: int) -> str:
    """The theme of `campaign:number`."""
    return WORLDS[(number - 1) // LEVELS_A_WORLD % len(WORLDS)]


def look_of(level: type) -> tuple[str, Color | None]:
    """A level's theme and, if that has any, its walls' colour. Both follow from where the level was written."""
    match = _CAMPAIGN_MODULE.fullmatch(level.__module__)
    if match is None:
        return "classic", None
    number = int(match[1])
    world = theme_of_level(number)
    return world, _WALL_COLORS[world][(number - 1) % LEVELS_A_WORLD]

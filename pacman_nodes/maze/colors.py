"""Colours as levels give them, and those of the campaign's worlds."""

from __future__ import annotations

import re
from contextlib import suppress

from pacman_nodes.maze.source import LEVELS_PACKAGE

Color = tuple[int, int, int]
WALL_COLORS = (
    (64, 110, 255),
    (0, 190, 170),
    (190, 100, 255),
    (255, 130, 70),
    (255, 100, 160),
    (110, 200, 80),
)
# For ghosts of a level's own, in turn. They keep clear of Pac-Man's yellow and of the classic four.
GHOST_COLORS = (
    (178, 120, 255),
    (110, 230, 110),
    (225, 228, 240),
    (255, 70, 190),
    (200, 235, 70),
    (0, 175, 150),
    (205, 150, 105),
    (140, 175, 255),
    (255, 200, 175),
    (160, 255, 215),
    (200, 60, 100),
    (150, 160, 175),
    (60, 160, 70),
    (225, 185, 255),
    (225, 105, 30),
    (160, 150, 60),
)
WORLDS = ("garden", "keep", "clockworks", "midnight")
LEVELS_A_WORLD = 5
_WALL_COLORS: dict[str, tuple[Color, ...]] = {
    "garden": ((110, 205, 85), (70, 200, 115), (145, 205, 70), (60, 190, 140), (90, 185, 70)),
    "keep": ((235, 160, 75), (225, 130, 75), (220, 170, 105), (215, 115, 80), (240, 145, 55)),
    "clockworks": ((50, 195, 195), (110, 170, 200), (60, 185, 165), (135, 175, 190), (45, 170, 205)),
    "midnight": ((160, 115, 255), (130, 120, 255), (195, 110, 245), (145, 100, 235), (210, 120, 235)),
}
_CAMPAIGN_MODULE = re.compile(re.escape(LEVELS_PACKAGE) + r"\.campaign\.level([0-9]+)_.*")


def parse_color(value: object) -> Color | None:
    """Read (red, green, blue), "#3366ff", or a name as CSS has it, such as "violet" or "dark orange"."""
    if isinstance(value, str):
        value = tuple(bytes.fromhex(value[1:])) if re.fullmatch("#[0-9a-fA-F]{6}", value) else _named(value)
    if isinstance(value, tuple | list) and len(value) == 3:
        red, green, blue = value
        if all(isinstance(part, int) and not isinstance(part, bool) and 0 <= part < 256 for part in value):
            return red, green, blue
    return None


def color_names() -> list[str]:
    import webcolors  # here, since most levels name no colour and it would slow every start

    return list(webcolors.names())


def _named(name: str) -> Color | None:
    import webcolors

    with suppress(ValueError):
        red, green, blue = webcolors.name_to_rgb(re.sub(r"[\s_-]", "", name))
        return red, green, blue
    return None


def theme_of_level(number: int) -> str:
    """Return the theme of `campaign:number`."""
    return WORLDS[(number - 1) // LEVELS_A_WORLD % len(WORLDS)]


def look_of(level: type) -> tuple[str, Color | None]:
    """Return a level's theme and, if that has any, its walls' colour. Both follow from where the level was written."""
    match = _CAMPAIGN_MODULE.fullmatch(level.__module__)
    if match is None:
        return "classic", None
    number = int(match[1])
    world = theme_of_level(number)
    return world, _WALL_COLORS[world][(number - 1) % LEVELS_A_WORLD]

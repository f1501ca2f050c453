"""Colours as levels give them."""

from __future__ import annotations

import re
from contextlib import suppress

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

"""The look and the tune of each world and mode. A board's description names its theme."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.worlds import theme_of_level
from pacman_nodes.ui.art import backdrops
from pacman_nodes.ui.art.backdrops import Backdrop
from pacman_nodes.ui.art.walls import WallStyle


class Theme(NamedTuple):
    name: str  # as players see it
    accent: Color
    backdrop: Backdrop
    wall_style: WallStyle
    tune: str


CLASSIC = Theme("Classic", (96, 140, 255), backdrops.arcade, "neon", "classic")
RUSH = Theme("Rush", (255, 96, 150), backdrops.highway, "stripes", "rush")
GARDEN = Theme("Garden", (120, 215, 100), backdrops.garden, "hedge", "garden")
KEEP = Theme("Keep", (245, 165, 75), backdrops.keep, "brick", "keep")
CLOCKWORKS = Theme("Clockworks", (70, 205, 205), backdrops.clockworks, "steel", "clockworks")
MIDNIGHT = Theme("Midnight", (180, 135, 255), backdrops.midnight, "stars", "midnight")
THEMES = {theme.name.lower(): theme for theme in (CLASSIC, RUSH, GARDEN, KEEP, CLOCKWORKS, MIDNIGHT)}


def theme_named(name: str) -> Theme:
    """Classic stands in for one that only a later version knows."""
    return THEMES.get(name, CLASSIC)


def campaign_theme(level_number: int) -> Theme:
    return THEMES[theme_of_level(level_number)]


def draw_backdrop(surface: Surface, theme: Theme) -> None:
    """Fill a surface of any shape, darkly enough for text. It takes milliseconds; see `kept_backdrop`."""
    theme.backdrop(surface)


@lru_cache(maxsize=1)
def kept_backdrop(size: tuple[int, int], theme: Theme) -> Surface:
    """For a screen that is drawn again and again."""
    picture = Surface(size, 0, 32)
    draw_backdrop(picture, theme)
    return picture

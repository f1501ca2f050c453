"""Points and words that spring up where something was eaten, rise and fade."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position
from pacman_nodes.ui.art.dirty_surface import DirtySurface
from pacman_nodes.ui.art.lettering import width_of, write
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.scenery import AROUND

_SPRING_TICKS, _FADE_TICKS = 9, 14


class Popup(NamedTuple):
    text: str
    position: Position
    color: Color
    born: int
    lasts: int
    scale: float = 1


def draw_popup(canvas: DirtySurface, popup: Popup, now: float, unit: float) -> None:
    camera, age, (col, row) = canvas.camera, now - popup.born, popup.position
    picture = _outlined(popup.text, round(popup.scale * max(0.62 * camera.size, 0.5 * unit)), popup.color)
    if age < _SPRING_TICKS:
        picture = pygame.transform.smoothscale_by(picture, 1 + 0.6 * (1 - age / _SPRING_TICKS) ** 2)
    picture.set_alpha(round(255 * max(0, min(1, (popup.lasts - age) / _FADE_TICKS))))
    rise = 1.3 - 0.7 * max(0, 1 - age / _SPRING_TICKS) ** 2 + 0.8 * age / popup.lasts
    if camera.pixel((col, row - 1.3))[1] < picture.height / 2:  # there is no room above
        rise = -rise
    place = picture.get_rect(center=camera.pixel((col, row - rise))).clamp(canvas.rect)
    canvas.blits([(picture, place.topleft)])


@lru_cache(maxsize=16)
def _outlined(text: str, size: int, color: Color) -> Surface:
    edge = max(1, round(size / 7))
    picture = Surface((width_of(text, size) + 4 * edge + 4, 2 * size + 4), pygame.SRCALPHA)
    x, y = picture.get_rect().center
    for dx, dy in AROUND:
        write(picture, text, (x + dx * edge, y + dy * edge), size, BACKGROUND, "centre")
    write(picture, text, (x, y), size, color, "centre")
    return picture

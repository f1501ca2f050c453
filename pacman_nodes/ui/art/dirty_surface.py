"""Drawing over the maze while noting where, so that the next frame need only repaint those parts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.surfaces import Stamp


class DirtySurface:
    """It lasts for one frame. A position is in tiles, and everything else is in pixels."""

    def __init__(self, surface: Surface, camera: Camera) -> None:
        self.camera = camera
        self._surface = surface
        self._drawn: list[Rect] = []
        self._drawn_anywhere = False

    @property
    def dirty(self) -> list[Rect] | None:
        """Where it has been drawn on; None for anywhere."""
        return None if self._drawn_anywhere else self._drawn

    @property
    def rect(self) -> Rect:
        return self._surface.get_rect()

    def whole(self) -> Surface:
        """The surface itself, for what is seldom shown. The next frame is then drawn in full."""
        self._drawn_anywhere = True
        return self._surface

    def stamp(self, picture: Surface, position: Position) -> None:
        """As `centred` at `camera.pixel`, without their calls: every sprite of every frame comes through here."""
        size, x, y = self.camera
        width, height = picture.size
        corner = round(x + (position[0] + 0.5) * size - width / 2), round(y + (position[1] + 0.5) * size - height / 2)
        self._drawn.append(self._surface.blit(picture, corner))

    def stamp_within(self, window: Rect, picture: Surface, position: Position) -> None:
        clip = self._surface.get_clip()
        self._surface.set_clip(window.clip(clip))
        self.stamp(picture, position)
        self._surface.set_clip(clip)

    def blits(self, stamps: Iterable[Stamp], blend: int = 0) -> None:
        blit = self._surface.blit
        self._drawn += [blit(picture, corner, None, blend) for picture, corner in stamps]

    def ring(self, color: Color, position: Position, radius: float, width: int) -> None:
        self._drawn.append(pygame.draw.circle(self._surface, color, self.camera.pixel(position), radius, width))

    def polygon(self, color: Color, corners: Sequence[tuple[float, float]]) -> None:
        self._drawn.append(pygame.draw.polygon(self._surface, color, corners))

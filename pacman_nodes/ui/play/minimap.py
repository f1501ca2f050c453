"""A small map of a maze that scrolls, showing where Pac-Man is and where pellets are left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from itertools import chain

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, PELLET, YELLOW, color_of, mix, readable
from pacman_nodes.ui.art.scenery import scenery_of
from pacman_nodes.ui.features.picture import FeaturePicture

_UNEATEN = mix(FAINT, BACKGROUND, 0.45)
_FEW = 60  # pellets; so few are drawn large enough to find


class Minimap:
    def __init__(self, board: BoardDescription, pellets: Collection[Tile], side: int) -> None:
        """`pellets` is a live set; call `update_tile` when it changes."""
        self.board = board
        self.pellets = pellets
        self.ghost_colors = {
            color_blind: [readable(color_of(ghost.spec, color_blind)) for ghost in board.ghosts]
            for color_blind in (False, True)
        }
        scenery = scenery_of(board)
        self.bounds = scenery.bounds
        self.scale = side / max(self.bounds.width, self.bounds.height)
        width, height = round(self.bounds.width * self.scale) + 1, round(self.bounds.height * self.scale) + 1
        self.margin = margin = max(4, height // 20)
        self.framed = Surface((width + margin, height + margin))
        self.framed.fill(BACKGROUND)
        pygame.draw.rect(self.framed, FAINT, self.framed.get_rect(), 1)
        self.picture = self.framed.subsurface(margin // 2, margin // 2, width, height)
        for tile in scenery.floor:
            self.picture.fill(PANEL, self._rect(tile))
        # In a very large maze, several tiles share a pixel.
        self.pellets_at: Counter[tuple[int, int]] = Counter()
        for tile in pellets:
            self.update_tile(tile)

    def update_tile(self, tile: Tile) -> None:
        """A pellet has come or gone here."""
        rect = self._rect(tile)
        self.pellets_at[rect.topleft] += 1 if tile in self.pellets else -1
        self.picture.fill(_UNEATEN if self.pellets_at[rect.topleft] else PANEL, rect)

    def draw(
        self, surface: Surface, snapshot: Snapshot, features: list[FeaturePicture], camera: Camera, color_blind: bool
    ) -> None:
        margin = self.margin
        frame = self.picture.get_rect(topright=(surface.width - margin, margin))
        if frame.inflate(8 * camera.size, 8 * camera.size).collidepoint(camera.pixel(snapshot.pacman.position)):
            frame.left = margin  # out of his way
        surface.blit(self.framed, frame.move(-(margin // 2), -(margin // 2)))
        radius, left, top = max(2, max(frame.size) // 45), self.bounds.left - 0.5, self.bounds.top - 0.5

        def dot(color: Color, position: Position, size: float) -> None:
            x, y = (position[0] - left) * self.scale, (position[1] - top) * self.scale
            centre = frame.left + max(0, min(frame.width, x)), frame.top + max(0, min(frame.height, y))
            pygame.draw.circle(surface, color, centre, radius * size)

        if len(self.pellets) <= _FEW:
            for tile in self.pellets:
                dot(PELLET, tile, 0.7)
        for color, position in chain(*(picture.landmarks(snapshot, color_blind) for picture in features)):
            centre = self._rect(position).move(frame.topleft).center
            square = Rect(centre, (0, 0)).inflate(2 * radius, 2 * radius)
            pygame.draw.rect(surface, BACKGROUND, square.inflate(4, 4))
            pygame.draw.rect(surface, color, square)
        for color, ghost in zip(self.ghost_colors[color_blind], snapshot.ghosts, strict=True):
            dot(color, ghost.position, 1)
        dot(YELLOW, snapshot.pacman.position, 1.4)

    def _rect(self, position: Position) -> Rect:
        x, y = (position[0] - self.bounds.left) * self.scale, (position[1] - self.bounds.top) * self.scale
        return Rect(x, y, max(1, int(x + self.scale) - int(x)), max(1, int(y + self.scale) - int(y)))

"""A small map of a maze that scrolls, showing where Pac-Man is and where pellets are left."""

from __future__ import annotations

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.game import Game, world_of
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, PELLET, YELLOW, color_of, mix
from pacman_nodes.ui.art.scenery import scenery_of

_UNEATEN = mix(FAINT, BACKGROUND, 0.45)
_FEW = 60  # pellets; so few are drawn large enough to find


class Minimap:
    def __init__(self, game: Game, side: int) -> None:
        self.world = world_of(game)
        scenery = scenery_of(self.world.board)
        self.bounds = scenery.bounds
        self.scale = side / max(self.bounds.width, self.bounds.height)
        self.picture = Surface((round(self.bounds.width * self.scale) + 1, round(self.bounds.height * self.scale) + 1))
        self.picture.fill(BACKGROUND)
        for tile in scenery.floor:
            self.picture.fill(PANEL, self._rect(tile))
        for tile in self.world.pellets | self.world.power_pellets:
            self.picture.fill(_UNEATEN, self._rect(tile))

    def clear(self, tile: Tile) -> None:
        self.picture.fill(PANEL, self._rect(tile))

    def draw(self, surface: Surface, camera: Camera, color_blind: bool) -> None:
        margin, world = max(4, self.picture.height // 20), self.world
        frame = self.picture.get_rect(topright=(surface.width - margin, margin))
        if frame.inflate(8 * camera.size, 8 * camera.size).collidepoint(camera.pixel(world.pacman.body.position)):
            frame.left = margin  # out of his way
        surface.fill(BACKGROUND, frame.inflate(margin, margin))
        surface.blit(self.picture, frame)
        pygame.draw.rect(surface, FAINT, frame.inflate(margin, margin), 1)
        radius = max(2, max(frame.size) // 45)
        for tile in (*world.pellets, *world.power_pellets) if world.pellets_left <= _FEW else ():
            pygame.draw.circle(surface, PELLET, self._rect(tile).move(frame.topleft).center, radius * 0.7)
        for actor in reversed(world.movers):
            at = self._rect(actor.body.position).move(frame.topleft).clamp(frame).center
            color = color_of(actor.name, color_blind)
            pygame.draw.circle(surface, color, at, radius * (1.4 if color == YELLOW else 1))

    def _rect(self, position: Position) -> Rect:
        x, y = (position[0] - self.bounds.left) * self.scale, (position[1] - self.bounds.top) * self.scale
        return Rect(x, y, max(1, int(x + self.scale) - int(x)), max(1, int(y + self.scale) - int(y)))

"""What lies around the maze: the theme's backdrop, with a plain ground cut out of it for the maze to stand on."""

from __future__ import annotations

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.geometry import Box
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.scenery import AROUND, Scenery


def ground_rect(bounds: Box, camera: Camera) -> Rect:
    """It holds the maze, and the badges that stand on its outer walls."""
    return camera.rect((bounds.left - 0.5, bounds.top - 0.5)).union(
        camera.rect((bounds.right + 0.5, bounds.bottom + 0.5))
    )


def draw_ground(area: Surface, scenery: Scenery, camera: Camera, dark: bool) -> None:
    """It follows the maze's outline, but for a maze in the dark, whose shape it would give away."""
    rim, radius = 2 * max(1, camera.size // 5), camera.size * 3 // 5
    if dark:
        pygame.draw.rect(area, BACKGROUND, ground_rect(scenery.bounds, camera).inflate(rim, rim), border_radius=radius)
        return
    tiles = scenery.floor | scenery.pieces.keys()
    for col, row in tiles:
        for dx, dy in AROUND[:4]:
            if (col + dx, row + dy) not in tiles:
                rect = camera.rect((col, row))
                # Stretched into its neighbours, so that the rim runs straight between the corners.
                for near in ((col + dy, row + dx), (col - dy, row - dx)):
                    if near in tiles:
                        rect.union_ip(camera.rect(near))
                pygame.draw.rect(area, BACKGROUND, rect.inflate(rim, rim), border_radius=radius)

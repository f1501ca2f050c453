"""What lies around the maze: the theme's backdrop, with a plain ground cut out of it for the maze to stand on."""

from __future__ import annotations

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.geometry import Box
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.scenery import AROUND, Scenery

_FADE_TILES = 8
_FADE_STEPS = 40
_BRIGHTEST_NEAR_DARK = 44, 32, 80


def ground_rect(bounds: Box, camera: Camera) -> Rect:
    """It holds the maze, and the badges that stand on its outer walls."""
    return camera.rect((bounds.left - 0.5, bounds.top - 0.5)).union(
        camera.rect((bounds.right + 0.5, bounds.bottom + 0.5))
    )


def draw_dark_ground(backdrop: Surface, ground: Rect, tile: int) -> None:
    """A maze's outline would give its shape away in the dark, so the backdrop only fades toward it."""
    if ground.left < _FADE_TILES * tile:  # a bright thing such as the moon would show as a sliver
        backdrop.fill(_BRIGHTEST_NEAR_DARK, special_flags=pygame.BLEND_RGB_MIN)
    shade, steps = Surface(backdrop.size, pygame.SRCALPHA), _FADE_STEPS
    for step in reversed(range(steps)):
        share, reach = 1 - step / steps, round(_FADE_TILES * tile * step / steps)
        alpha = round(255 * share * share * (3 - 2 * share))
        pygame.draw.rect(shade, (*BACKGROUND, alpha), ground.inflate(2 * reach, 2 * reach), border_radius=reach)
    backdrop.blit(shade, (0, 0))


def draw_ground(area: Surface, scenery: Scenery, camera: Camera) -> None:
    """It follows the maze's outline."""
    rim, radius = 2 * max(1, camera.size // 5), camera.size * 3 // 5
    tiles = scenery.floor | scenery.walls | scenery.pieces.keys()
    for col, row in tiles:
        for dx, dy in AROUND[:4]:
            if (col + dx, row + dy) not in tiles:
                rect = camera.rect((col, row))
                # Stretched into its neighbours, so that the rim runs straight between the corners.
                for near in ((col + dy, row + dx), (col - dy, row - dx)):
                    if near in tiles:
                        rect.union_ip(camera.rect(near))
                pygame.draw.rect(area, BACKGROUND, rect.inflate(rim, rim), border_radius=radius)

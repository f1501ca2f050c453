"""The wave of light that runs through the walls from a power pellet."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from math import dist

import pygame
from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.ui.art.dirty_surface import DirtySurface
from pacman_nodes.ui.art.painter import MazePainter
from pacman_nodes.ui.art.palette import BACKGROUND, mix
from pacman_nodes.ui.art.scenery import Wall
from pacman_nodes.ui.art.tiles import piece_picture
from pacman_nodes.ui.art.walls import WallStyle

_TILES_A_TICK = 0.8
_REACH = 40  # tiles
_WAVE = (2, 4, 3, 2, 1, 1)  # its brightness, tile by tile from its front
_GENTLE_WAVE = (1, 1, 1, 1, 1, 1)
_LIGHT = (225, 235, 255)


class WallPulse:
    def __init__(self, maze: MazePainter, origin: Position, born: int) -> None:
        self.born = born
        self.walls_at: dict[int, list[tuple[Tile, Wall]]] = defaultdict(list)
        col, row, scenery = round(origin[0]), round(origin[1]), maze.scenery
        seen = maze.camera.tiles_in(maze.surface.get_rect()).grown(8)
        for near_row in range(max(seen.top, row - _REACH), min(seen.bottom, row + _REACH) + 1):
            for near_col in range(max(seen.left, col - _REACH), min(seen.right, col + _REACH) + 1):
                tile = near_col, near_row
                if tile in scenery.walls and any((wall := scenery.wall_at(*tile)).exposed):
                    self.walls_at[round(dist(origin, tile))].append((tile, wall))

    def is_over(self, tick: int) -> bool:
        return (tick - self.born) * _TILES_A_TICK > _REACH + len(_WAVE)

    def draw(self, canvas: DirtySurface, maze: MazePainter, tick: int, reduced_flashing: bool) -> None:
        front, (size, x, y) = round((tick - self.born) * _TILES_A_TICK) + 1, canvas.camera
        lit = [
            (_light(wall, size, maze.color, maze.style, level), (x + col * size, y + row * size))
            for behind, level in enumerate(_GENTLE_WAVE if reduced_flashing else _WAVE)
            for (col, row), wall in self.walls_at.get(front - behind, ())
        ]
        canvas.blits(lit, pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=200)
def _light(wall: Wall, size: int, color: Color, style: WallStyle, level: int) -> Surface:
    """What is added to a wall's picture: most where it is brightest, and nothing on the floor."""
    light = piece_picture(wall, size, color, style).copy()
    light.fill(BACKGROUND, special_flags=pygame.BLEND_RGB_SUB)
    light = pygame.transform.grayscale(light)
    light.blit(light.copy(), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    light.fill(mix((0, 0, 0), _LIGHT, level / max(_WAVE)), special_flags=pygame.BLEND_RGB_MULT)
    return light

"""Painting a draft's walls, pellets, paths and nodes from its grids. Only what is in view costs time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import DIRECTIONS, Box, Tile
from pacman_nodes.ui.art.feature_sprites import stamp
from pacman_nodes.ui.art.graph import draw_node
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, PELLET, TEXT, mix
from pacman_nodes.ui.art.scenery import AROUND, Wall
from pacman_nodes.ui.art.tiles import pellet_picture, piece_picture
from pacman_nodes.ui.design.byte_grid import BOUNDS, STRIDE, index_of
from pacman_nodes.ui.design.tile_grids import NODE_BIT, POWER_PELLET, TileGrids

_MOST_DETAILED_TILES = 14_000  # in view; beyond that each tile is one flat colour
_SMALLEST_DETAILED = 6  # pixels


def shows_detail(surface: Surface, camera: Camera, grids: TileGrids) -> bool:
    seen = _overlap(camera.tiles_in(surface.get_rect()), Box(0, 0, grids.draft.width, grids.draft.height))
    return camera.size >= _SMALLEST_DETAILED and seen.width * seen.height <= _MOST_DETAILED_TILES


def paint_overview(surface: Surface, camera: Camera, grids: TileGrids, color: Color) -> None:
    seen = _overlap(camera.tiles_in(surface.get_rect()), BOUNDS)
    if seen.width and seen.height:
        whole = pygame.image.frombytes(grids.overview, (STRIDE, STRIDE), "P")
        whole.set_palette([BACKGROUND, mix(PELLET, BACKGROUND, 0.84), TEXT, mix(color, BACKGROUND, 0.3)])
        part = whole.subsurface(seen.left - BOUNDS.left, seen.top - BOUNDS.top, seen.width, seen.height)
        surface.blit(pygame.transform.scale_by(part.convert(surface), camera.size), camera.rect(seen[:2]))


def paint_walls(surface: Surface, camera: Camera, grids: TileGrids, color: Color) -> None:
    def picture(shape: int) -> Surface:
        exposed = tuple(bool(shape - 1 >> bit & 1) for bit in range(len(AROUND)))
        return piece_picture(Wall(exposed), camera.size, color)

    _paint(surface, camera, grids.walls, picture)


def paint_pellets(surface: Surface, camera: Camera, grids: TileGrids) -> None:
    _paint(surface, camera, grids.pellets, lambda kind: pellet_picture(camera.size, kind == POWER_PELLET))


def paint_paths(surface: Surface, camera: Camera, ways: bytes, color: Color) -> None:
    """Lines along the paths, and a dot on each node."""
    _paint(surface, camera, ways, partial(_path_picture, camera.size, color))


def paint_numbers(surface: Surface, camera: Camera, numbers: Mapping[Tile, int], color: Color) -> None:
    for tile, number in numbers.items():
        stamp(surface, _number_picture(camera.size, color, number), camera.pixel(tile))


def nodes_in_view(surface: Surface, camera: Camera, ways: bytes) -> list[Tile]:
    seen = _overlap(camera.tiles_in(surface.get_rect()), BOUNDS)
    return [
        (col, row) for row, codes in _rows(seen, ways) for col, code in enumerate(codes, seen.left) if code >> NODE_BIT
    ]


def _paint(surface: Surface, camera: Camera, grid: bytes, picture_of: Callable[[int], Surface]) -> None:
    seen, (size, left, top) = _overlap(camera.tiles_in(surface.get_rect()), BOUNDS), camera
    rows = list(_rows(seen, grid))
    pictures = {code: picture_of(code) for code in set().union(*(codes for _, codes in rows)) if code}
    xs = range(left + seen.left * size, left + (seen.right + 1) * size, size)
    for row, codes in rows:
        y = top + row * size
        surface.fblits([(pictures[code], (x, y)) for x, code in zip(xs, codes, strict=True) if code])


def _rows(box: Box, grid: bytes) -> Iterator[tuple[int, bytes]]:
    for row in range(box.top, box.bottom + 1):
        start = index_of((box.left, row))
        yield row, grid[start : start + box.width]


def _overlap(one: Box, other: Box) -> Box:
    """Its width or its height is 0 if they do not meet."""
    left, top = max(one.left, other.left), max(one.top, other.top)
    return Box(left, top, max(left - 1, min(one.right, other.right)), max(top - 1, min(one.bottom, other.bottom)))


@lru_cache(maxsize=512)
def _number_picture(size: int, color: Color, number: int) -> Surface:
    picture = Surface((2 * size, size + 2), pygame.SRCALPHA)
    draw_node(picture, Camera.centred(size, (0, 0), picture.size), (0, 0), number, color)
    return picture


@lru_cache(maxsize=64)
def _path_picture(size: int, color: Color, ways: int) -> Surface:
    picture, width = Surface((size, size), pygame.SRCALPHA), max(1, size // 12)
    middle = Rect(size // 2 - (width - 1) // 2, size // 2 - (width - 1) // 2, width, width)
    for bit, way in enumerate(DIRECTIONS):
        if ways >> bit & 1:
            line = middle.union(middle.move(way.dx * size, way.dy * size))
            picture.fill(mix(color, BACKGROUND, 0.45), line.clip(picture.get_rect()))
    if ways >> NODE_BIT:
        pygame.draw.circle(picture, color, (size / 2, size / 2), max(1, size // 6))
    return picture

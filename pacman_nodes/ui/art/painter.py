"""A picture of the visible part of a maze, which is patched rather than redrawn, and drawing over it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from functools import lru_cache
from math import floor
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Box, Position, Tile
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.scenery import AROUND, Scenery, scenery_of
from pacman_nodes.ui.art.themes import theme_named
from pacman_nodes.ui.art.tiles import pellet_picture, piece_picture
from pacman_nodes.ui.art.walls import TEXTURE_TILES, WallStyle, wall_texture

_MOST_PATCHES = 300  # Beyond so many tiles, it is quicker to paint everything.


def source_surface(size: tuple[int, int], like: Surface) -> Surface:
    """Its rows have an odd length in memory.

    That keeps SDL from copying past the processor's cache, which for a small rect is ten times as slow.
    """
    return Surface((size[0] | 1, size[1]), 0, like).subsurface((0, 0), size)


@lru_cache(maxsize=2)
def blank_surface(size: tuple[int, int]) -> Surface:
    """Copying it is faster than SDL's fill, for the same reason."""
    blank = source_surface(size, Surface((1, 1), 0, 32))
    blank.fill(BACKGROUND)
    return blank


Stamp = tuple[Surface, tuple[int, int]]  # a picture, and where its top left corner goes


def centred(picture: Surface, centre: tuple[float, float]) -> Stamp:
    return picture, (round(centre[0] - picture.width / 2), round(centre[1] - picture.height / 2))


def stamp(surface: Surface, picture: Surface, centre: tuple[float, float]) -> None:
    surface.blit(*centred(picture, centre))


class Camera(NamedTuple):
    """A tile is `size` pixels, and the top left corner of tile (0, 0) is at the pixel (x, y)."""

    size: int
    x: int
    y: int

    @classmethod
    def centred(cls, size: int, on: Position, view: tuple[int, int]) -> Camera:
        return cls(size, round(view[0] / 2 - (on[0] + 0.5) * size), round(view[1] / 2 - (on[1] + 0.5) * size))

    @classmethod
    def fitting(cls, box: Box, view: tuple[int, int], largest: int = 1000) -> Camera:
        size = max(1, min(view[0] // box.width, view[1] // box.height, largest))
        return cls.centred(size, box.middle, view)

    def pixel(self, position: Position) -> tuple[float, float]:
        return self.x + (position[0] + 0.5) * self.size, self.y + (position[1] + 0.5) * self.size

    def position(self, pixel: tuple[float, float]) -> Position:
        return (pixel[0] - self.x) / self.size - 0.5, (pixel[1] - self.y) / self.size - 0.5

    def tile(self, pixel: tuple[float, float]) -> Tile:
        return floor((pixel[0] - self.x) / self.size), floor((pixel[1] - self.y) / self.size)

    def rect(self, tile: Position) -> Rect:
        return Rect(self.x + tile[0] * self.size, self.y + tile[1] * self.size, self.size, self.size)

    def tiles_in(self, area: Rect) -> Box:
        return Box(*self.tile(area.topleft), *self.tile((area.right - 1, area.bottom - 1)))


class MazePainter:
    """It paints walls and pellets, for the game, the design window and every still picture.

    `pellets_left` has both kinds. It may be a live set; call `repaint_tile` when it changes.
    """

    def __init__(
        self,
        surface: Surface,
        camera: Camera,
        scenery: Scenery,
        color: Color,
        pellets_left: Collection[Tile],
        power_pellets: Collection[Tile],
        style: WallStyle = "neon",
        keep_outside: bool = False,
    ) -> None:
        """With `keep_outside`, what the surface shows around the maze is left there. Such a view must not scroll."""
        self.surface, self.camera, self.scenery = surface, camera, scenery
        self.color, self.style, self.keep_outside = color, style, keep_outside
        self.pellets_left, self.power_pellets = pellets_left, power_pellets
        self.power_shrink = 0  # By so many twelfths, as they pulse.
        self.walled_up: frozenset[Tile] = frozenset()
        self.repainted: list[Rect] | None = None  # None for everywhere
        self.repaint(surface.get_rect())

    @classmethod
    def of(
        cls,
        board: BoardDescription,
        surface: Surface,
        camera: Camera,
        pellets_left: Collection[Tile] | None = None,
        keep_outside: bool = False,
    ) -> MazePainter:
        pellets = frozenset(board.all_pellets) if pellets_left is None else pellets_left
        style, power = theme_named(board.theme).wall_style, frozenset(board.power_pellets)
        return cls(surface, camera, scenery_of(board), board.wall_color, pellets, power, style, keep_outside)

    def look_from(self, camera: Camera) -> None:
        """Scroll, and paint only what comes into view."""
        dx, dy, resized = camera.x - self.camera.x, camera.y - self.camera.y, camera.size != self.camera.size
        self.camera = camera
        width, height = self.surface.size
        if resized or abs(dx) >= width or abs(dy) >= height:
            self.repaint(self.surface.get_rect())
        elif dx or dy:
            self.surface.scroll(dx, dy)
            self.repainted = None
            self.repaint(Rect(0 if dx > 0 else width + dx, 0, abs(dx), height))
            self.repaint(Rect(0, 0 if dy > 0 else height + dy, width, abs(dy)))

    def recolor(self, color: tuple[int, int, int]) -> None:
        if color != self.color:
            self.color = color
            self.repaint(self.surface.get_rect())

    def shrink_power_pellets(self, twelfths: int) -> None:
        if twelfths != self.power_shrink:
            self.power_shrink = twelfths
            for tile in self.power_pellets:
                self.repaint_tile(tile)

    def wall_up(self, tiles: frozenset[Tile]) -> None:
        """Paint these tiles of the floor as wall, in place of any earlier ones."""
        if changed := tiles ^ self.walled_up:
            scenery, self.walled_up = copy(self.scenery), tiles
            scenery.walls = scenery.walls ^ changed
            self.show(scenery)

    def show(self, scenery: Scenery, other_changes: Iterable[Tile] = ()) -> None:
        """Go over to another scenery, and paint only what differs."""
        old, self.scenery = self.scenery, scenery
        changed = {*other_changes, *(old.walls ^ scenery.walls)}
        changed.update(tile for tile in old.pieces | scenery.pieces if old.pieces.get(tile) != scenery.pieces.get(tile))
        if len(changed) > _MOST_PATCHES:
            self.repaint(self.surface.get_rect())
            return
        for tile in {(col + dx, row + dy) for col, row in changed for dx, dy in ((0, 0), *AROUND)}:
            self.repaint_tile(tile)

    def take_repainted(self) -> list[Rect]:
        """Return the parts that have changed since the last call, for whoever keeps a copy of the picture."""
        repainted, self.repainted = self.repainted, []
        return [self.surface.get_rect()] if repainted is None else repainted

    def repaint_tile(self, tile: Tile) -> None:
        self.repaint(self.camera.rect(tile))

    def repaint(self, area: Rect) -> None:
        area = area.clip(self.surface.get_rect())
        if not area:
            return
        if self.repainted is not None:
            self.repainted.append(area)
        surface, (size, x, y), pieces = self.surface, self.camera, self.scenery.pieces
        surface.set_clip(area)
        if not self.keep_outside:
            surface.fill(BACKGROUND)
        texture = wall_texture(self.style, size, self.color)
        seen, bounds = self.camera.tiles_in(area), self.scenery.bounds
        shown = Box(*map(max, seen[:2], bounds[:2]), *map(min, seen[2:], bounds[2:]))
        walls, paths = self.scenery.walls, self.scenery.floor
        for tile in shown.tiles():
            corner, is_wall = (x + tile[0] * size, y + tile[1] * size), tile in walls
            if texture and is_wall:
                surface.blit(
                    texture, corner, (tile[0] % TEXTURE_TILES * size, tile[1] % TEXTURE_TILES * size, size, size)
                )
            elif self.keep_outside and (is_wall or tile in pieces or tile in paths):
                surface.blit(blank_surface((size, size)), corner)
            if is_wall:
                surface.blit(piece_picture(self.scenery.wall_at(*tile), size, self.color, self.style), corner)
            for piece in pieces.get(tile, ()):
                surface.blit(piece_picture(piece, size, self.color, self.style), corner)
        surface.fblits(self.pellet_stamps(shown.tiles(), self.camera))
        surface.set_clip(None)

    def pellet_stamps(self, tiles: Iterable[Tile], camera: Camera) -> list[Stamp]:
        """Return the picture of each pellet that shows on those tiles, and its corner."""
        size, x, y = camera
        plain, power = pellet_picture(size, False), pellet_picture(size, True, self.power_shrink)
        return [
            (power if tile in self.power_pellets else plain, (x + tile[0] * size, y + tile[1] * size))
            for tile in tiles
            if tile in self.pellets_left and tile not in self.walled_up
        ]


class DirtySurface:
    """It lasts for one frame. A position is in tiles, and everything else is in pixels."""

    def __init__(self, surface: Surface, camera: Camera) -> None:
        self.camera = camera
        self._surface = surface
        self._drawn: list[Rect] = []
        self._drawn_anywhere = False

    @property
    def dirty(self) -> list[Rect] | None:
        """Return where it has been drawn on, or None for anywhere."""
        return None if self._drawn_anywhere else self._drawn

    @property
    def rect(self) -> Rect:
        return self._surface.get_rect()

    def whole(self) -> Surface:
        """Return the surface itself, for what is seldom shown. The next frame is then drawn in full."""
        self._drawn_anywhere = True
        return self._surface

    def stamp(self, picture: Surface, position: Position) -> None:
        """Centre a picture on a position without further calls, since every sprite of every frame comes
        through here.
        """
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

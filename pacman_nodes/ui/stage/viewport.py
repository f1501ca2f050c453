"""Where a board lies in a window of one size, and what goes with that: camera, ground, darkness and small map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from itertools import chain
from math import ceil, hypot

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Box, Position, Tile
from pacman_nodes.ui.art import sprites, tiles
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.painter import Camera, MazePainter, blank_surface, source_surface
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, PELLET, YELLOW, color_of, mix, readable
from pacman_nodes.ui.art.scenery import AROUND, Scenery, scenery_of
from pacman_nodes.ui.art.themes import draw_backdrop, kept_backdrop, theme_named
from pacman_nodes.ui.features import gate_sprites
from pacman_nodes.ui.features.picture import FeaturePicture
from pacman_nodes.ui.stage.hud import BAND, FOOT, GOAL_BAND, GoalBand, Hud, has_goal_band, is_wide

_FADE_TILES = 8
_FADE_STEPS = 40
_BRIGHTEST_NEAR_DARK = 44, 32, 80
FADE = 0.65  # tiles on each side of the limit of his sight, over which the light dies away
_SHADES = 48
_BLANK_ROWS = 64
_UNEATEN = mix(FAINT, BACKGROUND, 0.45)
_FEW = 60  # pellets; so few are drawn large enough to find
# In units of the page. A maze whose tiles would be smaller scrolls instead.
_SMALLEST_TILE, _SCROLLING_TILE, _LARGEST_TILE = 0.42, 0.9, 2.6
_MINIMAP = 7
_SCROLL_MARGIN = 2  # tiles that are painted beyond each edge, so that most frames paint nothing


@lru_cache(maxsize=1)  # so that it does nothing while the size stays the same
def keep_pictures_only_for(tile_size: int) -> None:
    for cached in (sprites.ghost, tiles.piece_picture, gate_sprites.door, gate_sprites.badge):
        cached.cache_clear()


def following_camera(pacman: Position, maze: Box, tile: int, view: tuple[int, int]) -> Camera:
    """Centre the camera on Pac-Man, but never show more than a tile beyond the maze."""
    bounds = maze.grown(1)

    def clamp(value: float, low: int, high: int, pixels: int) -> float:
        half = pixels / tile / 2 - 0.5
        return max(low + half, min(high - half, value)) if high - low > 2 * half else (low + high) / 2

    col, row = (
        clamp(pacman[0], bounds.left, bounds.right, view[0]),
        clamp(pacman[1], bounds.top, bounds.bottom, view[1]),
    )
    return Camera.centred(tile, (col, row), view)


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


class Darkness:
    """Only the `maze` is darkened, not the backdrop around it. A frame calls `restore`, draws, and calls `shade`."""

    def __init__(self, maze: Rect, sight: float, tile: int) -> None:
        self.maze = maze
        self.sight = sight
        inner = min((sight - FADE) * tile, hypot(*maze.size))
        outer = inner + 2 * FADE * tile
        reach = ceil(outer) + 1
        # He may be in a portal, a few tiles outside the maze.
        self.picture = _shade(inner, outer, (min(reach, maze.width + 3 * tile), min(reach, maze.height + 3 * tile)))
        self.blank = blank_surface((maze.width, _BLANK_ROWS))
        self.square = self.picture.get_rect()
        self.lit = self.square  # the part of the maze that any light reaches

    def restore(self, area: Surface, picture: Surface, centre: tuple[float, float], dirty: list[Rect] | None) -> None:
        """Show the maze's picture around `centre`, and clip the area to there.

        With `dirty`, the area shows the last frame, which was drawn over in those parts.
        """
        lit_before, self.square.center = self.lit, (round(centre[0]), round(centre[1]))
        self.lit = lit = self.square.clip(self.maze)
        unlit = _around(lit, area.get_rect()) if dirty is None else [*dirty, lit_before]
        for rect in unlit:
            if not lit.contains(rect):
                if not self.maze.contains(rect):
                    area.blit(picture, rect, rect)
                self._blank_out(area, rect.clip(self.maze))
        area.set_clip(lit)
        area.blit(picture, lit, lit)

    def shade(self, area: Surface) -> None:
        """Round off the lit square, and lift the clip."""
        area.blit(self.picture, self.square)
        area.set_clip(None)

    def _blank_out(self, area: Surface, rect: Rect) -> None:
        for top in range(rect.top, rect.bottom, _BLANK_ROWS):
            area.blit(self.blank, (rect.left, top), (0, 0, rect.width, rect.bottom - top))


def _around(inner: Rect, outer: Rect) -> list[Rect]:
    return [
        Rect(outer.left, outer.top, outer.width, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]


def _shade(inner: float, outer: float, reach: tuple[int, int]) -> Surface:
    shade = Surface((2 * reach[0], 2 * reach[1]), pygame.SRCALPHA)
    shade.fill(BACKGROUND)
    for step in reversed(range(_SHADES)):
        share = step / _SHADES
        alpha = round(255 * share * share * (3 - 2 * share))
        pygame.draw.circle(shade, (*BACKGROUND, alpha), reach, inner + (outer - inner) * share)
    shade.set_alpha(255, pygame.RLEACCEL)
    return shade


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
            dot(color, ghost.position, 0 if ghost.hidden else 1)
        dot(YELLOW, snapshot.pacman.position, 1.4)

    def _rect(self, position: Position) -> Rect:
        x, y = (position[0] - self.bounds.left) * self.scale, (position[1] - self.bounds.top) * self.scale
        return Rect(x, y, max(1, int(x + self.scale) - int(x)), max(1, int(y + self.scale) - int(y)))


class Viewport:
    def __init__(
        self, surface: Surface, board: BoardDescription, snapshot: Snapshot, pellets: Collection[Tile]
    ) -> None:
        """`pellets` is a live set; call `update_tile` when it changes."""
        self.size = surface.size
        self.unit = unit = Page(surface).unit
        band = round(BAND * unit)
        top = band + (round(GOAL_BAND * unit) if has_goal_band(board) and not is_wide(surface, unit) else 0)
        self.area = Rect(0, top, surface.width, surface.height - top - round(FOOT * unit))  # between the bands
        self.bounds = scenery_of(board).bounds
        has_badges = any(edge.portal for gate in board.gates for edge in gate.edges)  # They stand beyond the walls.
        camera = Camera.fitting(self.bounds.grown(has_badges), self.area.size, round(_LARGEST_TILE * unit))
        self.scrolls = camera.size < int(_SMALLEST_TILE * unit)
        if self.scrolls:
            camera = self._camera_on(snapshot.pacman.position)
        self.camera = camera
        keep_pictures_only_for(camera.size)
        kept_backdrop.cache_clear()  # a menu's, which takes megabytes

        backdrop = source_surface(surface.size, surface)
        picture = backdrop.subsurface(self.area)
        self.maze_rect = picture.get_rect()  # in the area
        if self.scrolls:
            backdrop.fill(BACKGROUND)
            margin = 2 * _SCROLL_MARGIN * camera.size
            picture = Surface((picture.width + margin, picture.height + margin), 0, surface)
        else:
            draw_backdrop(backdrop, theme_named(board.theme))
            self.maze_rect = ground_rect(self.bounds, camera).clip(self.maze_rect)
            if snapshot.sight:
                draw_dark_ground(backdrop, self.maze_rect.move(self.area.topleft), camera.size)
            else:
                draw_ground(picture, scenery_of(board), camera)
        self.maze = MazePainter.of(board, picture, camera, pellets, keep_outside=not self.scrolls)
        self.actor_size = max(4, round(camera.size * (1.15 if self.maze.scenery.cramped else 1.5)))
        self.darkness = Darkness(self.maze_rect, snapshot.sight, camera.size) if snapshot.sight else None
        self.minimap = Minimap(board, pellets, round(_MINIMAP * unit)) if self.scrolls else None
        self.hud = Hud(board, backdrop, unit)
        self.goal_band = None
        if has_goal_band(board):
            in_top_band = Rect(surface.width / 2 - 14 * unit, 0.6 * unit, 28 * unit, GOAL_BAND * unit)
            place = in_top_band if top == band else Rect(0, band, surface.width, top - band)
            self.goal_band = GoalBand(backdrop.subsurface(place), unit)

    def follow(self, pacman: Position) -> None:
        """Move the camera, if the maze scrolls."""
        if self.scrolls:
            self.camera = camera = self._camera_on(pacman)
            if not self.maze.surface.get_rect().contains(self.view):
                margin = _SCROLL_MARGIN * camera.size
                self.maze.look_from(Camera(camera.size, camera.x + margin, camera.y + margin))

    @property
    def view(self) -> Rect:
        """Return the part of the maze's picture that is shown."""
        return Rect((self.maze.camera.x - self.camera.x, self.maze.camera.y - self.camera.y), self.area.size)

    def update_tile(self, tile: Tile) -> None:
        """A pellet has come or gone there."""
        self.maze.repaint_tile(tile)
        if self.minimap:
            self.minimap.update_tile(tile)

    def _camera_on(self, pacman: Position) -> Camera:
        return following_camera(pacman, self.bounds, round(_SCROLLING_TILE * self.unit), self.area.size)

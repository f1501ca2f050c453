"""Where a board lies in a window of one size, and the pictures that are made for that."""

from __future__ import annotations

from collections.abc import Collection

from pygame import Rect, Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.ui.art.painter import Camera, MazePainter
from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.scenery import scenery_of
from pacman_nodes.ui.art.surfaces import source_surface
from pacman_nodes.ui.art.themes import draw_backdrop, kept_backdrop, theme_named
from pacman_nodes.ui.play.darkness import Darkness
from pacman_nodes.ui.play.following_camera import following_camera
from pacman_nodes.ui.play.goal_band import GOAL_BAND, GoalBand, has_goal_band
from pacman_nodes.ui.play.hud import BAND, Hud
from pacman_nodes.ui.play.minimap import Minimap
from pacman_nodes.ui.play.picture_caches import keep_pictures_only_for
from pacman_nodes.ui.play.surround import draw_dark_ground, draw_ground, ground_rect
from pacman_nodes.ui.scene import Page

# In units of the page. A maze whose tiles would be smaller scrolls instead.
_SMALLEST_TILE, _SCROLLING_TILE, _LARGEST_TILE = 0.42, 0.9, 2.6
_MINIMAP = 7
_SCROLL_MARGIN = 2  # tiles that are painted beyond each edge, so that most frames paint nothing


class Viewport:
    def __init__(
        self, surface: Surface, board: BoardDescription, snapshot: Snapshot, pellets: Collection[Tile]
    ) -> None:
        """`pellets` is a live set; call `update_tile` when it changes."""
        self.size = surface.size
        self.unit = unit = Page(surface).unit
        band = round(BAND * unit)
        top = band + (round(GOAL_BAND * unit) if has_goal_band(board) else 0)
        self.area = Rect(0, top, surface.width, surface.height - top - band)  # between the bands
        self.bounds = scenery_of(board).bounds
        camera = Camera.fitting(self.bounds, self.area.size, round(_LARGEST_TILE * unit))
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
            self.goal_band = GoalBand(backdrop.subsurface(0, band, surface.width, top - band), band, unit)

    def follow(self, pacman: Position) -> None:
        """Move the camera, if the maze scrolls."""
        if self.scrolls:
            self.camera = camera = self._camera_on(pacman)
            if not self.maze.surface.get_rect().contains(self.view):
                margin = _SCROLL_MARGIN * camera.size
                self.maze.look_from(Camera(camera.size, camera.x + margin, camera.y + margin))

    @property
    def view(self) -> Rect:
        """The part of the maze's picture that is shown."""
        return Rect((self.maze.camera.x - self.camera.x, self.maze.camera.y - self.camera.y), self.area.size)

    def update_tile(self, tile: Tile) -> None:
        """A pellet has come or gone there."""
        self.maze.repaint_tile(tile)
        if self.minimap:
            self.minimap.update_tile(tile)

    def _camera_on(self, pacman: Position) -> Camera:
        return following_camera(pacman, self.bounds, round(_SCROLLING_TILE * self.unit), self.area.size)

"""Drawing a game: the maze, the actors, what pops up over them, and the bands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pygame import Rect, Surface

from pacman_nodes.game import events
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.modes import Phase
from pacman_nodes.game.rules.schema import ticks
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Box, Position
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.fruit import ICE, fruit
from pacman_nodes.ui.art.maze_view import Camera, MazeView
from pacman_nodes.ui.art.palette import DOOR, GOOD, TEXT, mix
from pacman_nodes.ui.art.scenery import scenery_of
from pacman_nodes.ui.play.actor_sprites import ActorSprites
from pacman_nodes.ui.play.banners import draw_banner, draw_plate
from pacman_nodes.ui.play.graph_overlay import GraphOverlay
from pacman_nodes.ui.play.hud import BAND, Hud
from pacman_nodes.ui.play.minimap import Minimap
from pacman_nodes.ui.scene import Page

# In units of the page. A maze whose tiles would be smaller scrolls instead.
_SMALLEST_TILE, _SCROLLING_TILE, _LARGEST_TILE = 0.42, 0.9, 2.6
_MINIMAP = 7
_BLINK_TICKS = 16
_WALL_FLASH_TICKS = 12


class Popup(NamedTuple):
    text: str
    position: Position
    color: Color
    born: int
    lasts: int


class Stage:
    def __init__(self, game: Game, caption: str, best: int = 0) -> None:
        self.game = game
        self.world = world_of(game)
        self.caption = caption
        self.best = best
        self.played = 0
        self.actor_sprites = ActorSprites(game)
        self.graph_overlay = GraphOverlay(game)
        self.popups: list[Popup] = []
        self.size: tuple[int, int] | None = None  # what the pictures below were made for
        self.minimap: Minimap | None = None
        self.maze: MazeView
        self.hud: Hud

    def follow(self, happened: Iterable[events.Event]) -> None:
        """Call it after every tick of the game, with that tick's events."""
        self.played += self.game.playing
        self.actor_sprites.update()
        now = self.world.tick
        for event in happened:
            match event:
                case events.PelletEaten(tile) | events.PowerPelletEaten(tile) if self.size:
                    self.maze.repaint_tile(tile)
                    if self.minimap:
                        self.minimap.clear(tile)
                case events.LevelStarted() if now > 1:
                    self.size, self.popups = None, []
                case events.GhostEaten(_, position, points):
                    lasts = max(40, ticks(self.world.rules.pauses.ghost_eaten))
                    self.popups.append(Popup(str(points), position, ICE, now, lasts))
                case events.FruitEaten(_, position, points):
                    self.popups.append(Popup(str(points or "SLOW"), position, DOOR if points else ICE, now, 120))
                case events.ExtraLife():
                    col, row = self.game.pacman.position
                    self.popups.append(Popup("EXTRA LIFE", (col, row - 1.3), GOOD, now, 70))
        if self.popups:
            self.popups = [popup for popup in self.popups if now < popup.born + popup.lasts]

    def draw(self, surface: Surface, settings: Settings, share: float = 1) -> None:
        """`share` is how far this frame lies between the last two ticks."""
        if surface.size != self.size:
            self._lay_out(surface)
        area = surface.subsurface(self.area)
        camera = self._camera(share) if self.scrolls else self.maze.camera
        self._animate_maze(camera, settings)
        area.blit(self.maze.surface, (0, 0))
        size = max(4, round(camera.size * (1.15 if self.maze.scenery.cramped else 1.5)))
        if (bonus := self.game.fruit) and self.world.phase in (Phase.PLAY, Phase.GHOST_EATEN):
            picture = fruit(size, bonus.kind)
            area.blit(picture, picture.get_rect(center=camera.pixel(bonus.position)))
        self.graph_overlay.draw_under(area, camera, settings.color_blind)
        self._draw_popups(area, camera)  # under the actors, who matter more
        self.actor_sprites.choose_pictures(size, settings)
        self.actor_sprites.draw(area, camera, share)
        self.graph_overlay.draw_over(area, camera, settings.color_blind)
        if self.minimap:
            self.minimap.draw(area, camera, settings.color_blind)
        if self.world.phase is not Phase.PLAY:
            draw_banner(area, self.world, camera, self.unit, self.scrolls)
        self.hud.draw(surface, self.best, self.graph_overlay.caption or self.caption, self.played)

    def _lay_out(self, surface: Surface) -> None:
        self.size = surface.size
        self.unit = unit = Page(surface).unit
        band = round(BAND * unit)
        self.area = Rect(0, band, surface.width, surface.height - 2 * band)
        self.bounds: Box = scenery_of(self.world.board).bounds
        camera = Camera.fitting(self.bounds, self.area.size, round(_LARGEST_TILE * unit))
        self.scrolls = camera.size < int(_SMALLEST_TILE * unit)
        if self.scrolls:
            camera = self._camera(1)
        picture = Surface(self.area.size, 0, surface)
        self.maze = MazeView(self.world.board, picture, camera, self.world.pellets, self.world.power_pellets)
        self.minimap = Minimap(self.game, round(_MINIMAP * unit)) if self.scrolls else None
        self.hud = Hud(self.game, surface, unit)

    def _camera(self, share: float) -> Camera:
        """Centred on Pac-Man, but never showing more than a tile beyond the maze."""
        size, bounds = round(_SCROLLING_TILE * self.unit), self.bounds.grown(1)
        col, row = self.actor_sprites.actor_sprites[PACMAN].motion.at(share)

        def clamp(value: float, low: int, high: int, pixels: int) -> float:
            half = pixels / size / 2 - 0.5
            return max(low + half, min(high - half, value)) if high - low > 2 * half else (low + high) / 2

        on = (
            clamp(col, bounds.left, bounds.right, self.area.width),
            clamp(row, bounds.top, bounds.bottom, self.area.height),
        )
        return Camera.centred(size, on, self.area.size)

    def _animate_maze(self, camera: Camera, settings: Settings) -> None:
        world, color = self.world, self.world.board.wall_color
        self.maze.look_from(camera)
        steady = settings.reduced_flashing or world.phase is not Phase.PLAY
        self.maze.light_power_pellets(steady or world.clock % (2 * _BLINK_TICKS) < _BLINK_TICKS + 4)
        left = world.phase_ends - world.tick
        if world.phase is Phase.CLEARED and left < 8 * _WALL_FLASH_TICKS:
            if settings.reduced_flashing:
                color = mix(color, TEXT, 0.5)
            elif left // _WALL_FLASH_TICKS % 2:
                color = TEXT
        self.maze.recolor(color)

    def _draw_popups(self, area: Surface, camera: Camera) -> None:
        for text, (col, row), color, born, lasts in self.popups:
            rise = 0.6 * (self.world.tick - born) / lasts
            draw_plate(area, text, camera.pixel((col, row - rise)), max(0.62 * camera.size, 0.45 * self.unit), color)

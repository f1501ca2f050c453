"""Drawing a game: the maze, the actors, what pops up over them, and the bands."""

from __future__ import annotations

from collections.abc import Iterable

from pygame import Rect, Surface

from pacman_nodes.game import events
from pacman_nodes.game.modes import Phase
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Box, Direction, Position
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.feature_sprites import Stamp
from pacman_nodes.ui.art.maze_view import Camera, MazeView
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, mix
from pacman_nodes.ui.art.scenery import scenery_of
from pacman_nodes.ui.art.themes import draw_backdrop, theme_named
from pacman_nodes.ui.play.actor_layer import ActorLayer
from pacman_nodes.ui.play.actor_sprites import (
    Figure,
    draw_figure,
    position_between,
)
from pacman_nodes.ui.play.banners import draw_banner
from pacman_nodes.ui.play.bridges import bridges_over, draw_decks
from pacman_nodes.ui.play.crowd import Crowd
from pacman_nodes.ui.play.darkness import aligned, draw_dark_maze, draw_shade, lit_square
from pacman_nodes.ui.play.feature_layer import FeatureLayer
from pacman_nodes.ui.play.following_camera import following_camera
from pacman_nodes.ui.play.ghost_hints import GhostHints
from pacman_nodes.ui.play.goal_band import GOAL_BAND, GoalBand, has_goal_band
from pacman_nodes.ui.play.graph_overlay import GraphOverlay
from pacman_nodes.ui.play.hints import Hints
from pacman_nodes.ui.play.hud import BAND, Hud
from pacman_nodes.ui.play.introduction import draw_introduction
from pacman_nodes.ui.play.markers import draw_countdown, draw_rival
from pacman_nodes.ui.play.minimap import Minimap
from pacman_nodes.ui.play.picture_caches import keep_pictures_only_for
from pacman_nodes.ui.play.popups import draw_popup
from pacman_nodes.ui.play.reactions import Reactions
from pacman_nodes.ui.play.shown_pellets import ShownPellets
from pacman_nodes.ui.play.stamped_maze import StampedMaze
from pacman_nodes.ui.play.surround import draw_dark_ground, draw_ground, ground_rect
from pacman_nodes.ui.play.wall_pulse import WallPulse
from pacman_nodes.ui.scene import Page

# In units of the page. A maze whose tiles would be smaller scrolls instead.
_SMALLEST_TILE, _SCROLLING_TILE, _LARGEST_TILE = 0.42, 0.9, 2.6
_MINIMAP = 7
_LAST_PELLETS = 8  # these are drawn over a switch or the exit, or he would never find one that lies there
_BLINK_TICKS = 16
_WALL_FLASH_TICKS = 12


class Stage:
    """It is given descriptions and snapshots, and does not know whether a game or a file supplies them."""

    def __init__(self, board: BoardDescription, snapshot: Snapshot, caption: str = "") -> None:
        self.caption = caption
        self.best: int | None = None  # the high score, if this game's score counts
        self.best_label = "HIGH SCORE"
        self.levels_before = 0  # in a pack, each of whose levels is a game of its own
        self.minimap: Minimap | None = None
        self.introducing = False
        self.held_for_introduction = False  # whether the game waits for it to be read
        self.marked_ghost: str | None = None  # the one whom a second player steers
        self.marked_way: Direction | None = None  # the way that this player has chosen; else the arrow is ahead
        self.countdown: int | None = None  # shown over the game as it stands
        self.rival: tuple[Position, Direction] | None = None  # a faint Pac-Man, and the way he faces
        self.hints: Hints | None = None  # only a game that a person plays is given any
        self.dirty: list[Rect] | None = None  # where the last frame drew over the maze; None for anywhere
        self.goal_band: GoalBand | None = None
        self.pulse: WallPulse | None
        self.maze: MazeView
        self.hud: Hud
        self._set_board(board, snapshot, None)

    def follow(self, board: BoardDescription, snapshot: Snapshot, happened: Iterable[events.Event]) -> None:
        """Go on to the next tick, in which these events happened."""
        happened = list(happened)
        if any(isinstance(event, events.LevelStarted) for event in happened):
            self.jump(board, snapshot)
        else:
            self._show(board, snapshot, at_once=False)
        if self.features:
            self.features.follow(self.previous, snapshot)
        self.reactions.follow(self.previous, snapshot, happened)
        if self.hints:
            self.hints.follow(board, snapshot)

    def jump(self, board: BoardDescription, snapshot: Snapshot) -> None:
        """Go to any tick, earlier or later."""
        self._show(board, snapshot, at_once=True)
        self.previous, self.reactions, self.pulse = snapshot, Reactions(), None
        if self.features:
            self.features.forget()

    def _set_board(self, board: BoardDescription, snapshot: Snapshot, overlay_entity: str | None) -> None:
        self.board = board
        self.previous = self.snapshot = snapshot
        self.pellets = ShownPellets(board, snapshot)
        self.graph_overlay = GraphOverlay(board, overlay_entity)
        self.features = FeatureLayer(board) if board.gates or board.goal else None
        self.ghost_hints = (
            GhostHints(board) if any(ghost.patrol or ghost.wakes_within for ghost in board.ghosts) else None
        )
        self.bridges = frozenset(board.bridges)
        self.shows_decks = False
        self.crowd = Crowd(board)
        self.reactions = Reactions()
        self.pulse = None
        self.size: tuple[int, int] | None = None  # what the maze, the minimap and the HUD are laid out for

    def _show(self, board: BoardDescription, snapshot: Snapshot, at_once: bool) -> None:
        if board is not self.board:
            self._set_board(board, snapshot, self.graph_overlay.entity)
            return
        self.previous, self.snapshot = self.snapshot, snapshot
        for tile in self.pellets.update(snapshot, at_once):
            if self.size:
                self.maze.repaint_tile(tile)
                if self.minimap:
                    self.minimap.update_tile(tile)

    def draw(self, surface: Surface, settings: Settings, share: float = 1, untouched: bool = False) -> None:
        """`share` is how far this frame lies between the last two ticks.

        An `untouched` surface shows the last frame and nothing else, so only what has changed need be drawn again.
        """
        if surface.size != self.size:
            self._lay_out(surface)
        area, snapshot = surface.subsurface(self.area), self.snapshot
        camera = self._camera(share) if self.scrolls else self.maze.camera
        self._animate_maze(camera, settings)
        size = max(4, round(camera.size * (1.15 if self.maze.scenery.cramped else 1.5)))
        actors = ActorLayer(self.board, self.crowd, self.previous, snapshot, share, size, settings)
        lit = snapshot.phase in (Phase.CLEARED, Phase.WON) or self.graph_overlay.entity is not None
        sight = None if lit else snapshot.sight
        picture, changed = self._picture(camera, settings)
        dirty = self.dirty + changed if untouched and self.dirty is not None and not lit else None
        if sight:
            lit_rect = lit_square(self.maze_rect, camera.pixel(actors.pacman), sight, camera.size)
            draw_dark_maze(area, picture, self.maze_rect, lit_rect, dirty)
            self._draw_in_the_dark(area, camera, actors, sight, lit_rect)
        else:
            area.blits([(picture, rect, rect) for rect in dirty or [picture.get_rect()]], doreturn=False)
            self._draw_in_the_light(area, camera, actors)
        self._draw_over_actors(area, camera, actors, dark=bool(sight))
        self.dirty = None
        if untouched and self._shows_only_actors():
            self.dirty = self._rects_of_actors(camera, actors) + ([lit_rect] if sight else [])
        hint = self.hints.text if self.hints and snapshot.phase in (Phase.PLAY, Phase.GHOST_EATEN) else ""
        self.hud.draw(surface, snapshot, self.best, self.graph_overlay.caption or self.caption, hint, dirty is not None)
        if self.goal_band:
            self.goal_band.draw(surface, self.hud.top.height, snapshot, settings.reduced_flashing, dirty is not None)

    def _picture(self, camera: Camera, settings: Settings) -> tuple[Surface, list[Rect]]:
        """With the parts of it that have changed since the last frame."""
        if self.stamped:
            return self.stamped.picture, self.stamped.update(self._stamps(camera, settings))
        return self.maze.surface, self.maze.take_repainted()

    def _shows_only_actors(self) -> bool:
        """Whether nothing lies over the maze's picture but what `_rects_of_actors` covers."""
        snapshot, pulse = self.snapshot, self.pulse
        has_overlay = self.graph_overlay.entity or self.introducing or self.countdown or self.marked_ghost
        has_effects = (self.features and self.features.shows_effects) or (pulse and not pulse.is_over(snapshot.tick))
        is_plain = snapshot.phase is Phase.PLAY and not (self.scrolls or self.shows_decks or has_overlay or has_effects)
        return is_plain and self.reactions.is_quiet(snapshot.tick)

    def _rects_of_actors(self, camera: Camera, actors: ActorLayer) -> list[Rect]:
        """Also of the keys and the last pellets. Each has room for a sleeper's Zs."""
        positions = actors.positions()
        if self.rival:
            positions.append(self.rival[0])
        if self.features:
            positions += self.board.keys
            if self.snapshot.pellets_left <= _LAST_PELLETS:
                positions += self.pellets.tiles
        reach = actors.size + 1
        return [aligned(Rect(x - reach, y - reach, 2 * reach, 2 * reach)) for x, y in map(camera.pixel, positions)]

    def _stamps(self, camera: Camera, settings: Settings) -> list[list[Stamp]]:
        groups = [self.ghost_hints.stamps(self.snapshot, camera, settings.color_blind)] if self.ghost_hints else []
        if self.features:
            groups += self.features.gate_stamps(self.maze.surface.get_rect(), self.snapshot, camera, settings)
            groups.append(self.features.fixture_stamps(self.snapshot, camera, settings.color_blind))
        return groups

    def _draw_in_the_dark(self, area: Surface, camera: Camera, actors: ActorLayer, sight: float, lit: Rect) -> None:
        area.set_clip(lit)
        self._draw_in_the_light(area, camera, actors, camera.tiles_in(lit).grown(2))
        draw_shade(area, camera.pixel(actors.pacman), sight, camera.size)
        area.set_clip(None)
        actors.draw_eyes_in_the_dark(area, camera, sight)

    def _draw_in_the_light(self, area: Surface, camera: Camera, actors: ActorLayer, seen: Box | None = None) -> None:
        """All that the dark can hide."""
        snapshot, settings, share = self.snapshot, actors.settings, actors.share
        color_blind, effects = settings.color_blind, self.reactions.effects
        if self.reactions.power_pellet:
            self._draw_pulse(area, *self.reactions.power_pellet, settings)
        if self.scrolls:
            for stamps in self._stamps(camera, settings):
                area.fblits(stamps)
        if effects.trail:
            effects.draw_trail(area, camera, actors.size)
        figures = actors.figures(seen, self.reactions.fruit_came_at)
        if self.bridges:
            figures = self._draw_lower_decks(area, camera, figures)
        if self.features:
            self.features.draw_keys(area, snapshot, camera, color_blind)
            if snapshot.pellets_left <= _LAST_PELLETS:
                for tile in self.pellets.tiles:
                    self.maze.draw_pellet(area, tile)
        self.graph_overlay.draw_under(area, snapshot, camera, color_blind)
        for figure in figures:
            if figure.is_fruit:
                draw_figure(area, camera, figure)
        if self.rival:
            draw_rival(area, camera, *self.rival, actors.size)
        if snapshot.phase is Phase.PLAY:
            # Under the actors, who matter more.
            effects.draw(area, camera, snapshot.tick + share)
            self._draw_popups(area, camera, share)
        for figure in figures:
            if not figure.is_fruit:
                draw_figure(area, camera, figure)

    def _draw_over_actors(self, area: Surface, camera: Camera, actors: ActorLayer, dark: bool) -> None:
        snapshot, settings, share = self.snapshot, actors.settings, actors.share
        if self.marked_ghost:
            actors.draw_marked_ghost(area, camera, self.marked_ghost, self.marked_way, dark)
        if self.features:
            self.features.draw_effects(area, snapshot, camera, settings)
        if dark or snapshot.phase is not Phase.PLAY:
            self.reactions.effects.draw(area, camera, snapshot.tick + share)
        if snapshot.phase is not Phase.PLAY:
            self._draw_popups(area, camera, share)
        self.graph_overlay.draw_over(area, snapshot, camera, settings.color_blind)
        jolt = self.reactions.effects.offset(snapshot.tick, camera.size)
        if any(jolt) and not settings.reduced_flashing:
            area.subsurface(self.maze_rect).scroll(*jolt)
        if self.minimap and not dark:
            self.minimap.draw(area, snapshot, camera, settings.color_blind)
        if snapshot.phase is not Phase.PLAY and not self.held_for_introduction:
            draw_banner(area, self.board, snapshot, camera, self.unit, self.scrolls)
        if self.introducing:
            draw_introduction(area, self.board, camera, self.unit, self.held_for_introduction)
        if self.countdown:
            draw_countdown(area, self.countdown, self.unit, camera.pixel(snapshot.pacman.position))

    def _lay_out(self, surface: Surface) -> None:
        self.size, self.dirty = surface.size, None
        self.unit = unit = Page(surface).unit
        band = round(BAND * unit)
        top = band + (round(GOAL_BAND * unit) if has_goal_band(self.board) else 0)
        self.area = Rect(0, top, surface.width, surface.height - top - band)
        self.bounds: Box = scenery_of(self.board).bounds
        camera = Camera.fitting(self.bounds, self.area.size, round(_LARGEST_TILE * unit))
        self.scrolls = camera.size < int(_SMALLEST_TILE * unit)
        if self.scrolls:
            camera = self._camera(1)
        keep_pictures_only_for(camera.size)
        backdrop = Surface(surface.size, 0, surface)
        picture = backdrop.subsurface(self.area)
        if self.scrolls:
            backdrop.fill(BACKGROUND)
            self.maze_rect = picture.get_rect()
        else:
            draw_backdrop(backdrop, theme_named(self.board.theme))
            self.maze_rect = ground_rect(self.bounds, camera).clip(picture.get_rect())
            if self.snapshot.sight:
                self.maze_rect = aligned(self.maze_rect).clip(picture.get_rect())
                draw_dark_ground(backdrop, self.maze_rect.move(self.area.topleft), camera.size)
            else:
                draw_ground(picture, scenery_of(self.board), camera)
        self.maze = MazeView(self.board, picture, camera, self.pellets.tiles, keep_outside=not self.scrolls)
        self.stamped = StampedMaze(self.maze) if not self.scrolls and (self.features or self.ghost_hints) else None
        self.goal_band = None
        if has_goal_band(self.board):
            self.goal_band = GoalBand(self.board, backdrop.subsurface(0, band, surface.width, top - band), unit)
        self.minimap = Minimap(self.board, self.pellets.tiles, round(_MINIMAP * unit)) if self.scrolls else None
        self.hud = Hud(self.board, backdrop, unit, self.levels_before, self.best_label)

    def _camera(self, share: float) -> Camera:
        pacman = position_between(self.previous.pacman, self.snapshot.pacman, share)
        return following_camera(pacman, self.bounds, round(_SCROLLING_TILE * self.unit), self.area.size)

    def _animate_maze(self, camera: Camera, settings: Settings) -> None:
        snapshot, color = self.snapshot, self.board.wall_color
        self.maze.look_from(camera)
        steady = settings.reduced_flashing or snapshot.phase is not Phase.PLAY
        self.maze.light_power_pellets(steady or snapshot.ticks_played % (2 * _BLINK_TICKS) < _BLINK_TICKS + 4)
        left = snapshot.phase_ends - snapshot.tick
        if snapshot.phase is Phase.CLEARED and left < 8 * _WALL_FLASH_TICKS:
            if settings.reduced_flashing:
                color = mix(color, TEXT, 0.5)
            elif left // _WALL_FLASH_TICKS % 2:
                color = TEXT
        self.maze.recolor(color)

    def _draw_lower_decks(self, area: Surface, camera: Camera, figures: list[Figure]) -> list[Figure]:
        """Draw those who are under a bridge, and its deck over them. Returns the others."""
        others, decks = [], set()
        for figure in figures:
            if over := bridges_over(figure.position, figure.facing, self.bridges):
                draw_figure(area, camera, figure)
                decks.update(over)
            else:
                others.append(figure)
        draw_decks(area, self.maze, sorted(decks))
        self.shows_decks = bool(decks)
        return others

    def _draw_popups(self, area: Surface, camera: Camera, share: float) -> None:
        for popup in self.reactions.popups:
            draw_popup(area, camera, popup, self.snapshot.tick + share, self.unit)

    def _draw_pulse(self, area: Surface, origin: Position, born: int, settings: Settings) -> None:
        if self.pulse is None or self.pulse.born != born:
            self.pulse = WallPulse(self.maze, origin, born)
        if not self.pulse.is_over(self.snapshot.tick):
            self.pulse.draw(area, self.maze, self.snapshot.tick, settings.reduced_flashing)

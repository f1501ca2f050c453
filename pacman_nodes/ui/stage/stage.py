"""Drawing a game: the maze, the actors, what pops up over them, and the bands."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from math import dist

from pygame import Rect, Surface

from pacman_nodes import events
from pacman_nodes.game.snapshot import Snapshot, changed_pellets
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.geometry import Box, Direction, Position, Tile
from pacman_nodes.maze.modes import IN_ACTION, PLAY, Phase
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.fruit import ICE
from pacman_nodes.ui.art.painter import DirtySurface
from pacman_nodes.ui.art.palette import TEXT, mix
from pacman_nodes.ui.art.themes import theme_named
from pacman_nodes.ui.features import pictures_of
from pacman_nodes.ui.features.gate import walled_up
from pacman_nodes.ui.features.picture import Gauge
from pacman_nodes.ui.stage.actors import ActorLayer, Crowd, draw_countdown, draw_figures, draw_lower_decks, draw_rival
from pacman_nodes.ui.stage.graph_overlay import GraphOverlay
from pacman_nodes.ui.stage.hud import HIGH_SCORE, HudLabels
from pacman_nodes.ui.stage.messages import Hints, draw_banner, draw_introduction
from pacman_nodes.ui.stage.motes import draw_motes
from pacman_nodes.ui.stage.reactions import Reactions, WallPulse, draw_popup
from pacman_nodes.ui.stage.viewport import Viewport

_SWEEP_TICKS_A_TILE = 1.3
_LAST_PELLETS = 8  # these are drawn over a switch or the exit, or he would never find one that lies there
_PULSE = 0, 0, 1, 3, 5, 3, 1
_WALL_FLASH_TICKS = 12
_ALL_LIT = (Phase.CLEARED, Phase.WON)


class ShownPellets:
    def __init__(self, board: BoardDescription, snapshot: Snapshot) -> None:
        self._all = board.all_pellets
        self._flags = snapshot.pellets
        self._sweep: dict[int, list[int]] = {}  # pellets that are back, by the tick on which they are to show
        self.tiles = set(compress(self._all, snapshot.pellets))

    def update(self, snapshot: Snapshot, at_once: bool) -> list[Tile]:
        """Return the tiles that have changed."""
        due: list[int] = []
        if snapshot.pellets != self._flags:
            for index in changed_pellets(self._flags, snapshot.pellets):
                if snapshot.pellets[index]:
                    # They come back in a wave from Pac-Man, far faster than he could reach one.
                    delay = dist(self._all[index], snapshot.pacman.position) * _SWEEP_TICKS_A_TILE
                    self._sweep.setdefault(snapshot.tick + int(delay), []).append(index)
                else:
                    due.append(index)
            self._flags = snapshot.pellets
        for tick in [tick for tick in self._sweep if at_once or tick <= snapshot.tick]:
            due += self._sweep.pop(tick)
        return self._show(due) if due else []

    def _show(self, indexes: Iterable[int]) -> list[Tile]:
        changed = {
            self._all[index] for index in indexes if bool(self._flags[index]) != (self._all[index] in self.tiles)
        }
        self.tiles ^= changed
        return list(changed)


class Stage:
    """It is given descriptions and snapshots, and does not know whether a game or a file supplies them."""

    def __init__(self, board: BoardDescription, snapshot: Snapshot, caption: str = "") -> None:
        self.caption = caption
        self.best: int | None = None  # the high score, if this game's score counts
        self.best_label = HIGH_SCORE
        self.levels_before = 0  # in a pack, each of whose levels is a game of its own
        self.introducing = False
        self.is_slowed = False  # So it is during a near miss.
        self.held_for_introduction = False  # whether the game waits for it to be read
        self.marked_ghost: str | None = None  # the one whom a second player steers
        self.marked_way: Direction | None = None  # the way that this player has chosen; else the arrow is ahead
        self.countdown: int | None = None  # shown over the game as it stands
        self.rival: tuple[Position, Direction] | None = None  # a faint Pac-Man, and the way he faces
        self.hints: Hints | None = None  # only a game that a person plays is given any
        self.graph_lifts_dark = True  # not in a game that counts
        self.dirty: list[Rect] | None = None  # where the last frame drew over the maze; None for anywhere
        self.drew_action = False  # in the last frame; between levels, a scene may draw over the stage
        self.pulse: WallPulse | None
        self.viewport: Viewport
        self.is_laid_out = False
        self._set_board(board, snapshot, None)

    def follow(self, board: BoardDescription, snapshot: Snapshot, happened: Iterable[events.Event]) -> None:
        """Go on to the next tick, in which these events happened."""
        happened = list(happened)
        if any(isinstance(event, events.LevelStarted) for event in happened):
            self.jump(board, snapshot)
        else:
            self._show(board, snapshot, at_once=False)
        for picture in self.features:
            picture.follow(self.previous, snapshot)
        self.reactions.follow(self.previous, snapshot, happened)
        if self.hints:
            self.hints.follow(board, snapshot, self.features)

    def jump(self, board: BoardDescription, snapshot: Snapshot) -> None:
        """Go to any tick, earlier or later."""
        self._show(board, snapshot, at_once=True)
        self.previous, self.reactions, self.pulse = snapshot, Reactions(), None
        for picture in self.features:
            picture.forget()

    def free_pictures(self) -> None:
        """They take megabytes, and a closed scene may wait long for the garbage collector."""
        if self.is_laid_out:
            del self.viewport
        self.is_laid_out, self.pulse = False, None

    def _set_board(self, board: BoardDescription, snapshot: Snapshot, overlay_entity: str | None) -> None:
        self.board = board
        self.previous = self.snapshot = snapshot
        self.pellets = ShownPellets(board, snapshot)
        self.graph_overlay = GraphOverlay(board, overlay_entity)
        self.features = pictures_of(board)
        self.bridges = frozenset(board.bridges)
        self.crowd = Crowd(board)
        self.reactions = Reactions()
        self.free_pictures()

    def _show(self, board: BoardDescription, snapshot: Snapshot, at_once: bool) -> None:
        if board is not self.board:
            self._set_board(board, snapshot, self.graph_overlay.entity)
            return
        self.previous, self.snapshot = self.snapshot, snapshot
        for tile in self.pellets.update(snapshot, at_once):
            if self.is_laid_out:
                self.viewport.update_tile(tile)

    def draw(self, surface: Surface, settings: Settings, share: float = 1, untouched: bool = False) -> None:
        """`share` is how far this frame lies between the last two ticks.

        An `untouched` surface shows the last frame and nothing else, so only what has changed need be drawn again.
        """
        if not self.is_laid_out or surface.size != self.viewport.size:
            self._lay_out(surface)
        viewport, snapshot = self.viewport, self.snapshot
        actors = ActorLayer(self.board, self.crowd, self.previous, snapshot, share, viewport.actor_size, settings)
        viewport.follow(actors.pacman)
        untouched = untouched and self.drew_action
        canvas = self._draw_area(surface.subsurface(viewport.area), actors, self.dirty if untouched else None)
        self._draw_bands(surface, settings, untouched)
        self.dirty = None if viewport.scrolls else canvas.dirty
        self.drew_action = snapshot.phase in IN_ACTION

    def _draw_area(self, area: Surface, actors: ActorLayer, dirty: list[Rect] | None) -> DirtySurface:
        """Draw the maze, and all that is in it or over it."""
        viewport, camera = self.viewport, self.viewport.camera
        picture, changed = self._maze_picture(actors.settings)
        dirty = None if dirty is None else dirty + changed
        if viewport.scrolls:
            picture = picture.subsurface(viewport.view)
        canvas = DirtySurface(area, camera)
        is_lit = self.snapshot.phase in _ALL_LIT or (self.graph_overlay.entity and self.graph_lifts_dark)
        darkness = None if is_lit else viewport.darkness
        if darkness:
            darkness.restore(area, picture, camera.pixel(actors.pacman), dirty)
            self._draw_in_the_light(canvas, actors, camera.tiles_in(darkness.lit).grown(2))
            darkness.shade(area)
            actors.draw_eyes_in_the_dark(canvas, darkness.sight)
        else:
            if dirty is None or viewport.darkness:
                area.blit(picture)
            else:
                area.blits([(picture, rect, rect) for rect in dirty], doreturn=False)
            self._draw_in_the_light(canvas, actors, camera.tiles_in(canvas.rect).grown(2) if viewport.scrolls else None)
        self._draw_over_actors(canvas, actors, dark=darkness is not None)
        return canvas

    def _lay_out(self, surface: Surface) -> None:
        self.viewport = Viewport(surface, self.board, self.snapshot, self.pellets.tiles)
        self.is_laid_out, self.drew_action = True, False

    def _maze_picture(self, settings: Settings) -> tuple[Surface, list[Rect]]:
        """Return the maze's picture, with the parts of it that have changed since the last frame."""
        maze, snapshot, color = self.viewport.maze, self.snapshot, self.board.wall_color
        steady = settings.reduced_flashing or snapshot.phase is not PLAY
        maze.shrink_power_pellets(0 if steady else _PULSE[snapshot.ticks_played // 5 % len(_PULSE)])
        maze.wall_up(walled_up(self.board, snapshot.open_gates))
        left = snapshot.phase_ends - snapshot.tick
        if snapshot.phase is Phase.CLEARED and left < 8 * _WALL_FLASH_TICKS:
            if settings.reduced_flashing:
                color = mix(color, TEXT, 0.5)
            elif left // _WALL_FLASH_TICKS % 2:
                color = TEXT
        maze.recolor(color)
        return maze.surface, maze.take_repainted()

    def _draw_in_the_light(self, canvas: DirtySurface, actors: ActorLayer, seen: Box | None = None) -> None:
        """Draw all that the dark can hide. Ghosts outside `seen` are left out."""
        snapshot, settings, reactions, maze = self.snapshot, actors.settings, self.reactions, self.viewport.maze
        for picture in self.features:
            picture.draw_floor(canvas, snapshot, settings)
        if reactions.power_pellet:
            self._draw_pulse(canvas, *reactions.power_pellet, settings)
        if reactions.effects.trail:
            reactions.effects.draw_trail(canvas, actors.size)
        fruit, figures = actors.fruit(reactions.fruit_came_at), actors.figures(seen)
        if self.bridges:
            fruit, figures = draw_lower_decks(canvas, maze, self.bridges, fruit, figures)
        for picture in self.features:
            picture.draw_items(canvas, snapshot, settings)
        if snapshot.pellets_left <= _LAST_PELLETS and (self.board.gates or self.board.goal or self.board.sprites):
            canvas.blits(maze.pellet_stamps(self.pellets.tiles, canvas.camera))
        if self.graph_overlay.entity:
            self.graph_overlay.draw_under(canvas.whole(), snapshot, canvas.camera, settings.color_blind)
        if fruit:
            draw_figures(canvas, fruit)
        if self.rival:
            draw_rival(canvas, *self.rival, actors.size)
        if snapshot.phase is PLAY and reactions.is_showing:
            # Under the actors, who matter more.
            reactions.effects.draw(canvas, snapshot.tick + actors.share)
            self._draw_popups(canvas, actors.share)
        draw_figures(canvas, figures)

    def _draw_over_actors(self, canvas: DirtySurface, actors: ActorLayer, dark: bool) -> None:
        snapshot, settings, viewport, camera = self.snapshot, actors.settings, self.viewport, canvas.camera
        if not settings.reduced_flashing:
            draw_motes(canvas, viewport.maze_rect, theme_named(self.board.theme), snapshot.tick + actors.share)
        if self.is_slowed:
            canvas.ring(ICE, actors.pacman, 2.4 * camera.size, max(1, camera.size // 10))
        if self.marked_ghost:
            actors.draw_marked_ghost(canvas, self.marked_ghost, self.marked_way, dark)
        for picture in self.features:
            picture.draw_effects(canvas, snapshot, settings)
        if dark or snapshot.phase is not PLAY:
            self.reactions.effects.draw(canvas, snapshot.tick + actors.share)
        if snapshot.phase is not PLAY:
            self._draw_popups(canvas, actors.share)
        if self.graph_overlay.entity and not dark:
            self.graph_overlay.draw_over(canvas.whole(), snapshot, camera, settings.color_blind)
        jolt = self.reactions.effects.offset(snapshot.tick, camera.size)
        if any(jolt) and not settings.reduced_flashing:
            canvas.whole().subsurface(viewport.maze_rect).scroll(*jolt)
        if viewport.minimap and not dark:
            viewport.minimap.draw(canvas.whole(), snapshot, self.features, camera, settings.color_blind)
        if snapshot.phase not in IN_ACTION and not self.held_for_introduction:
            draw_banner(canvas.whole(), self.board, snapshot, camera, viewport.unit, viewport.scrolls)
        if self.introducing:
            draw_introduction(
                canvas.whole(), self.board, self.features, camera, viewport.unit, self.held_for_introduction
            )
        if self.countdown:
            draw_countdown(canvas.whole(), self.countdown, viewport.unit, camera.pixel(snapshot.pacman.position))

    def _draw_bands(self, surface: Surface, settings: Settings, untouched: bool) -> None:
        snapshot, viewport = self.snapshot, self.viewport
        hint = self.hints.text if self.hints and snapshot.phase in IN_ACTION else ""
        labels = HudLabels(self.graph_overlay.caption or self.caption, self.best, self.best_label, self.levels_before)
        about = self.hints.sprite if self.hints else None
        untouched = viewport.hud.draw(surface, snapshot, labels, hint, about, untouched)
        if viewport.goal_band:
            viewport.goal_band.draw(surface, self.gauges(settings.reduced_flashing), untouched)

    def gauges(self, reduced_flashing: bool = False) -> list[Gauge]:
        gauges: list[Gauge] = []
        for picture in self.features:
            gauges = picture.gauges(self.snapshot, gauges, reduced_flashing)
        return gauges

    def _draw_popups(self, canvas: DirtySurface, share: float) -> None:
        for popup in self.reactions.popups:
            draw_popup(canvas, popup, self.snapshot.tick + share, self.viewport.unit)

    def _draw_pulse(self, canvas: DirtySurface, origin: Position, born: int, settings: Settings) -> None:
        if self.pulse is None or self.pulse.born != born:
            self.pulse = WallPulse(self.viewport.maze, origin, born)
        if not self.pulse.is_over(self.snapshot.tick):
            self.pulse.draw(canvas, self.viewport.maze, self.snapshot.tick, settings.reduced_flashing)

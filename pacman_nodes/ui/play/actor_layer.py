"""Everyone in one frame of a game: where each stands, and who is drawn over whom."""

from __future__ import annotations

from math import dist

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Box, Direction
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.dirty_surface import DirtySurface
from pacman_nodes.ui.play.actor_sprites import (
    Figure,
    GhostLayers,
    draw_figures,
    fruit_figure,
    ghost_layers,
    layers_in_the_dark,
    pacman_layers,
    position_between,
)
from pacman_nodes.ui.play.crowd import Crowd
from pacman_nodes.ui.play.darkness import FADE
from pacman_nodes.ui.play.markers import draw_ghost_marker


class ActorLayer:
    def __init__(
        self,
        board: BoardDescription,
        crowd: Crowd,
        before: Snapshot,
        now: Snapshot,
        share: float,
        size: int,
        settings: Settings,
    ) -> None:
        self.board, self.crowd, self.settings = board, crowd, settings
        self.before, self.now = before, now
        self.share = share  # how far the frame lies between those two
        self.size = size  # of an actor, in pixels
        self.pacman = position_between(before.pacman, now.pacman, share)

    def fruit(self, came_at: int | None) -> list[Figure]:
        now = self.now
        if now.fruit and now.phase in (PLAY, Phase.GHOST_EATEN):
            return [fruit_figure(now.fruit, self.size, now.tick, came_at)]
        return []

    def figures(self, seen: Box | None) -> list[Figure]:
        """From the bottom up: Pac-Man, and the ghosts with the first on top. `seen` leaves ghosts out."""
        now = self.now
        layers = pacman_layers(now, self.size, self.settings)
        figures = [Figure(self.pacman, now.pacman.facing, now.pacman.mouth, layers)]
        for index in reversed(range(len(now.ghosts))):
            if seen is None or seen.holds(now.ghosts[index].position):
                figures.append(self._ghost(index, ghost_layers))
        return figures

    def draw_eyes_in_the_dark(self, canvas: DirtySurface, sight: float) -> None:
        for index, ghost in enumerate(self.now.ghosts):
            if dist(ghost.position, self.pacman) > sight - FADE / 2:
                draw_figures(canvas, [self._ghost(index, layers_in_the_dark)])

    def draw_marked_ghost(self, canvas: DirtySurface, name: str, way: Direction | None, dark: bool) -> None:
        for index, ghost in enumerate(self.board.ghosts):
            if ghost.spec.name == name:
                figure = self._ghost(index, ghost_layers)
                if dark:
                    draw_figures(canvas, [figure])
                if figure.layers:
                    place = figure.mouth[0] if figure.mouth else figure.position  # in a portal, he is out of sight
                    draw_ghost_marker(canvas, place, self.size, way or figure.facing)

    def _ghost(self, index: int, layers: GhostLayers) -> Figure:
        ghost, size = self.now.ghosts[index], self.size
        at = position_between(self.before.ghosts[index], ghost, self.share)
        if index in self.crowd.seats:
            at, scale = self.crowd.place(index, at)
            size = max(4, round(size * scale))
        spec = self.board.ghosts[index].spec
        return Figure(at, ghost.facing, ghost.mouth, layers(self.now, ghost, spec, size, self.settings))

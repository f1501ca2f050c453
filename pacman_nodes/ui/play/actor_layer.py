"""Everyone in one frame of a game: where each stands, and who is drawn over whom."""

from __future__ import annotations

from math import dist
from typing import NamedTuple

from pygame import Surface

from pacman_nodes.game.modes import PLAY, Phase
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Box, Direction, Position
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.play.actor_sprites import (
    Figure,
    GhostLayers,
    draw_figure,
    fruit_figure,
    ghost_layers,
    layers_in_the_dark,
    pacman_layers,
    position_between,
)
from pacman_nodes.ui.play.crowd import Crowd
from pacman_nodes.ui.play.darkness import FADE
from pacman_nodes.ui.play.markers import draw_ghost_marker


class ActorLayer(NamedTuple):
    board: BoardDescription
    crowd: Crowd
    before: Snapshot
    now: Snapshot
    share: float  # how far the frame lies between those two
    size: int  # of an actor, in pixels
    settings: Settings

    @property
    def pacman(self) -> Position:
        return position_between(self.before.pacman, self.now.pacman, self.share)

    def figures(self, seen: Box | None, fruit_came_at: int | None) -> list[Figure]:
        """From the bottom up: the fruit, Pac-Man, and the ghosts with the first on top. `seen` leaves ghosts out."""
        now, figures = self.now, []
        if now.fruit and now.phase in (PLAY, Phase.GHOST_EATEN):
            figures.append(fruit_figure(now.fruit, self.size, now.tick, fruit_came_at))
        layers = pacman_layers(now, self.size, self.settings)
        figures.append(Figure(self.pacman, now.pacman.facing, now.pacman.mouth, layers))
        for index in reversed(range(len(now.ghosts))):
            if seen is None or seen.holds(now.ghosts[index].position):
                figures.append(self._ghost(index, ghost_layers))
        return figures

    def positions(self) -> list[Position]:
        """Of all who may be drawn."""
        now = self.now
        ghosts = [self._place(index)[0] for index in range(len(now.ghosts))]
        return [self.pacman, *ghosts, now.fruit.position] if now.fruit else [self.pacman, *ghosts]

    def draw_eyes_in_the_dark(self, area: Surface, camera: Camera, sight: float) -> None:
        pacman = self.pacman
        for index, ghost in enumerate(self.now.ghosts):
            if dist(ghost.position, pacman) > sight - FADE / 2:
                draw_figure(area, camera, self._ghost(index, layers_in_the_dark))

    def draw_marked_ghost(self, area: Surface, camera: Camera, name: str, way: Direction | None, dark: bool) -> None:
        for index, ghost in enumerate(self.board.ghosts):
            if ghost.spec.name == name:
                figure = self._ghost(index, ghost_layers)
                if dark:
                    draw_figure(area, camera, figure)
                if figure.layers:
                    draw_ghost_marker(area, camera.pixel(figure.position), self.size, way or figure.facing)

    def _place(self, index: int) -> tuple[Position, int]:
        """Where a ghost is drawn, and how large."""
        at = position_between(self.before.ghosts[index], self.now.ghosts[index], self.share)
        if not self.crowd.seats:
            return at, self.size
        at, scale = self.crowd.place(index, at)
        return at, max(4, round(self.size * scale))

    def _ghost(self, index: int, layers: GhostLayers) -> Figure:
        ghost, spec = self.now.ghosts[index], self.board.ghosts[index].spec
        at, size = self._place(index)
        return Figure(at, ghost.facing, ghost.mouth, layers(self.now, ghost, spec, size, self.settings))

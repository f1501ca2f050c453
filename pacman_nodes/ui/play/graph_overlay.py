"""Showing one entity's graph, and every ghost's mode and target, over the running game."""

from __future__ import annotations

import pygame
from pygame import Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art.graph import cross, draw_graph, numbers_fit
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, YELLOW, color_of
from pacman_nodes.ui.play.labels import mode_label


class GraphOverlay:
    def __init__(self, board: BoardDescription, entity: str | None = None) -> None:
        """It is off if `entity` does not play on this board."""
        self.board = board
        self.choices = [None, PACMAN, *(ghost.spec.name for ghost in board.ghosts)]
        self.entity = entity if entity in self.choices else None
        self._sheet: tuple[object, Surface] | None = None

    @property
    def caption(self) -> str:
        return f"nodes of {self.entity}" if self.entity else ""

    def show_next(self) -> None:
        """Pac-Man's graph, each ghost's, and then none."""
        self.entity = self.choices[(self.choices.index(self.entity) + 1) % len(self.choices)]
        self._sheet = None

    def draw_under(self, surface: Surface, snapshot: Snapshot, camera: Camera, color_blind: bool) -> None:
        if self.entity is None:
            return
        index, color = snapshot.pacman.graph, YELLOW
        for described, ghost in zip(self.board.ghosts, snapshot.ghosts, strict=True):
            if described.spec.name == self.entity:
                index, color = ghost.graph, color_of(described.spec, color_blind)
        key = index, camera, surface.size, color
        if self._sheet is None or self._sheet[0] != key:
            sheet = Surface(surface.size, pygame.SRCALPHA)
            sheet.fill((*BACKGROUND, 110))
            graph = self.board.graphs[index].to_graph()
            draw_graph(sheet, graph, camera, color, numbers_fit(graph, camera))
            self._sheet = key, sheet
        surface.blit(self._sheet[1], (0, 0))

    def draw_over(self, surface: Surface, snapshot: Snapshot, camera: Camera, color_blind: bool) -> None:
        if self.entity is None:
            return
        for described, ghost in zip(self.board.ghosts, snapshot.ghosts, strict=True):
            color, (x, y) = color_of(described.spec, color_blind), camera.pixel(ghost.position)
            if ghost.target:
                # A corner lies off the maze, and is shown at the edge of the window.
                mark = cross(camera.size, color)
                place = mark.get_rect(center=camera.pixel(ghost.target)).clamp(surface.get_rect())
                pygame.draw.aaline(surface, color, (x, y), place.center)
                surface.blit(mark, place)
            write(surface, mode_label(ghost.mode), (x, y - 1.1 * camera.size), 0.34 * camera.size, color, "centre")

"""Showing one entity's graph, and every ghost's mode and target, over the running game."""

from __future__ import annotations

import pygame
from pygame import Surface

from pacman_nodes.game.game import Game, world_of
from pacman_nodes.ui.art.graph import cross, draw_graph, numbers_fit
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, color_of


class GraphOverlay:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.entity: str | None = None
        self._sheet: tuple[object, Surface] | None = None

    @property
    def caption(self) -> str:
        return f"nodes of {self.entity}" if self.entity else ""

    def show_next(self) -> None:
        """Pac-Man's graph, each ghost's, and then none."""
        order = [None, *(actor.name for actor in world_of(self.game).movers)]
        self.entity = order[(order.index(self.entity) + 1) % len(order)] if self.entity in order else None
        self._sheet = None

    def draw_under(self, surface: Surface, camera: Camera, color_blind: bool) -> None:
        actor = world_of(self.game).manager.entities.get(self.entity) if self.entity else None
        if actor is None:
            return
        key = actor.body.graph, camera, surface.size, color_blind
        if self._sheet is None or self._sheet[0] != key:
            sheet = Surface(surface.size, pygame.SRCALPHA)
            sheet.fill((*BACKGROUND, 110))
            graph = actor.body.graph
            draw_graph(sheet, graph, camera, color_of(actor.name, color_blind), numbers_fit(graph, camera))
            self._sheet = key, sheet
        surface.blit(self._sheet[1], (0, 0))

    def draw_over(self, surface: Surface, camera: Camera, color_blind: bool) -> None:
        for name, ghost in self.game.ghosts.items() if self.entity else ():
            color, (x, y) = color_of(name, color_blind), camera.pixel(ghost.position)
            if ghost.target:
                # A corner lies off the maze, and is shown at the edge of the window.
                mark = cross(camera.size, color)
                place = mark.get_rect(center=camera.pixel(ghost.target)).clamp(surface.get_rect())
                pygame.draw.aaline(surface, color, (x, y), place.center)
                surface.blit(mark, place)
            write(surface, ghost.mode.name, (x, y - 1.1 * camera.size), 0.34 * camera.size, color, "centre")

"""Showing one entity's graph, and every ghost's mode and target, over the running game."""

from __future__ import annotations

import pygame
from pygame import Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.graph import GatedGraph, Graph
from pacman_nodes.maze.modes import Mode
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art.graph import cross, draw_graph, draw_rounds, numbers_fit
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, color_of
from pacman_nodes.ui.features.gate import GatePicture, edges_under
from pacman_nodes.ui.stage.hud import mode_label


class GraphOverlay:
    def __init__(self, board: BoardDescription, entity: str | None = None) -> None:
        """It is off if `entity` does not play on this board."""
        self.board = board
        self.choices = [None, PACMAN, *(ghost.spec.name for ghost in board.ghosts)]
        self.entity = entity if entity in self.choices else None
        self._specs = {ghost.spec.name: ghost.spec for ghost in board.ghosts}
        self._gated: dict[tuple[str, int], GatedGraph] = {}
        self._sheet: tuple[object, Surface] | None = None

    @property
    def caption(self) -> str:
        return f"nodes of {self.entity}" if self.entity else ""

    def show_next(self) -> None:
        """Show Pac-Man's graph, then each ghost's, and then none."""
        self.entity = self.choices[(self.choices.index(self.entity) + 1) % len(self.choices)]
        self._sheet = None

    def graph_at(self, snapshot: Snapshot, entity: str) -> Graph:
        """Return what he knows on that tick. A gate that is shut to him is a hidden way, unless he has been eaten."""
        ghost = dict(zip(self._specs, snapshot.ghosts, strict=True)).get(entity)
        index = (ghost or snapshot.pacman).graph
        if (entity, index) not in self._gated:
            graph = self.board.graphs[index].to_graph()
            edges = [edges_under(gate, graph) if entity in gate.stops else [] for gate in self.board.gates]
            self._gated[entity, index] = GatedGraph(graph, edges)
        gated = self._gated[entity, index]
        return gated.all_open if ghost and ghost.mode is Mode.FLEE else gated.graph(snapshot.open_gates)

    def draw_under(self, surface: Surface, snapshot: Snapshot, camera: Camera, color_blind: bool) -> None:
        assert self.entity
        color = color_of(self._specs.get(self.entity), color_blind)
        graph = self.graph_at(snapshot, self.entity)
        key = graph, camera, surface.size, color_blind
        if self._sheet is None or self._sheet[0] != key:
            sheet = Surface(surface.size, pygame.SRCALPHA)
            sheet.fill((*BACKGROUND, 110))
            draw_rounds(sheet, self.board, camera, color_blind)
            draw_graph(sheet, graph, camera, color, numbers_fit(graph, camera))
            GatePicture(self.board).draw_names(sheet, camera)
            self._sheet = key, sheet
        surface.blit(self._sheet[1], (0, 0))

    def draw_over(self, surface: Surface, snapshot: Snapshot, camera: Camera, color_blind: bool) -> None:
        for described, ghost in zip(self.board.ghosts, snapshot.ghosts, strict=True):
            color, (x, y) = color_of(described.spec, color_blind), camera.pixel(ghost.position)
            if ghost.target and ghost.sleep == "awake":
                # A corner lies off the maze, and is shown at the edge of the window.
                mark = cross(camera.size, color)
                place = mark.get_rect(center=camera.pixel(ghost.target)).clamp(surface.get_rect())
                pygame.draw.aaline(surface, color, (x, y), place.center)
                surface.blit(mark, place)
            label = mode_label(ghost.mode) if ghost.sleep == "awake" else ghost.sleep.upper()
            write(surface, label, (x, y - 1.1 * camera.size), 0.34 * camera.size, color, "centre")

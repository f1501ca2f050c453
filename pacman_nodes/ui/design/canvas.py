"""The middle of the design window: the maze, with everything that is laid over it."""

from __future__ import annotations

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import describe
from pacman_nodes.maze.geometry import UP, Box, Position, Tile, direction_between, midway
from pacman_nodes.maze.graph import Graph
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art.features import draw_features
from pacman_nodes.ui.art.graph import (
    ONE_WAY,
    arrow,
    draw_gate_names,
    draw_graph,
    draw_name,
    draw_rounds,
    draw_starts,
    numbers_fit,
)
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.maze_view import Camera, MazeView
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, GOOD, PORTALS, RAISED, TEXT, YELLOW, color_of, mix
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.pictures import draw_deaths
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.draft_features import TileEdge
from pacman_nodes.workshop.editor.edit import has_room, home_at
from pacman_nodes.workshop.editor.feature_edit import edge_at
from pacman_nodes.workshop.editor.tools import OPENERS, Tool, Toolbox

_ZOOM = 1.25
_SMALLEST, _LARGEST = 2, 96


class Canvas:
    def __init__(self) -> None:
        self.area = Rect(0, 0, 1, 1)
        self.camera = Camera(16, 0, 0)
        self.fitted = True  # until the user zooms or pans, the whole maze is kept in view
        self.entity = PACMAN
        self.homeward = False
        self.numbers = True
        self.flipped_gates: frozenset[str] = frozenset()  # shown the other way than as the level begins
        self._maze: tuple[Board, MazeView] | None = None
        self._picture: tuple[object, Surface] | None = None

    def graph(self, board: Board) -> Graph:
        return board.graph(
            self.entity if self.entity in board.ghosts else PACMAN, self.homeward, self.open_gates(board)
        )

    def open_gates(self, board: Board) -> int:
        flipped = sum(1 << index for index, gate in enumerate(board.features.gates) if gate.name in self.flipped_gates)
        return board.features.open_at_first ^ flipped

    def flip_gate(self, name: str) -> None:
        self.flipped_gates ^= {name}

    def position(self, pixel: tuple[int, int]) -> Position:
        return self.camera.position((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def tile(self, pixel: tuple[int, int]) -> Tile:
        return self.camera.tile((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def fit(self, width: int, height: int) -> None:
        self.camera = Camera.fitting(Box(0, 0, width - 1, height - 1).grown(2), self.area.size, _LARGEST // 2)
        self.fitted = True

    def pan(self, dx: int, dy: int) -> None:
        self.camera = self.camera._replace(x=self.camera.x + dx, y=self.camera.y + dy)
        self.fitted = False

    def zoom(self, steps: int, about: tuple[int, int]) -> None:
        """The point under `about` stays there."""
        old, (col, row) = self.camera.size, self.position(about)
        size = round(old * _ZOOM**steps)
        size = max(_SMALLEST, min(_LARGEST, size if size != old else old + steps))
        x, y = about[0] - self.area.x - (col + 0.5) * size, about[1] - self.area.y - (row + 0.5) * size
        self.camera, self.fitted = Camera(size, round(x), round(y)), False

    def centre_on(self, position: Position) -> None:
        self.camera, self.fitted = Camera.centred(max(self.camera.size, 16), position, self.area.size), False

    def draw(
        self,
        surface: Surface,
        board: Board | None,
        problems: Sequence[Problem],
        notes: Sequence[Problem],
        deaths: Sequence[Position],
        color_blind: bool,
    ) -> None:
        """The picture is kept, so that moving the mouse over a large maze costs one blit."""
        view = self.entity, self.homeward, self.numbers, self.flipped_gates, color_blind
        key = board, self.camera, self.area.size, view, problems, notes, len(deaths)
        if self._picture is None or self._picture[0] != key:
            picture = Surface(self.area.size, 0, surface)
            picture.fill(BACKGROUND)
            if board:
                picture.blit(self._maze_view(board, surface).surface, (0, 0))
                draw_starts(picture, board, self.camera, color_blind)
                draw_rounds(picture, board, self.camera, color_blind)
                if self.numbers:
                    self._draw_nodes(picture, board, color_blind)
                self._draw_features(picture, board, color_blind)
                draw_deaths(picture, deaths, self.camera)
            self._mark(picture, notes, YELLOW)
            self._mark(picture, problems, BAD)
            self._picture = key, picture
        surface.blit(self._picture[1], self.area)

    def draw_guides(self, surface: Surface, toolbox: Toolbox, pointer: tuple[int, int] | None) -> None:
        """The grid's outline, the mirror, and what the tool is about to do."""
        view, camera, draft = surface.subsurface(self.area), self.camera, toolbox.document.draft
        outline = camera.rect((0, 0)).union(camera.rect((draft.width - 1, draft.height - 1)))
        pygame.draw.rect(view, RAISED, outline, 1)
        if toolbox.mirror_sum is not None:
            x = camera.pixel((toolbox.mirror_sum / 2, 0))[0]
            for y in range(0, view.height, 14):
                pygame.draw.line(view, FAINT, (x, y), (x, y + 6))
        erasing = toolbox.removing or toolbox.tool is Tool.ERASE
        for tile in toolbox.with_mirror(toolbox.stroke):
            self._frame(view, camera.rect(tile), BAD if erasing else GOOD)
        if toolbox.first_mouth:
            self._frame(view, camera.rect(toolbox.first_mouth), PORTALS[0])
        for edge in toolbox.gate_tool.edges:
            self._frame_edge(view, draft, edge, PORTALS[0])
        if pointer is None or not self.area.collidepoint(pointer):
            return
        position = self.position(pointer)
        if toolbox.first_mouth:
            pygame.draw.aaline(view, PORTALS[0], camera.pixel(toolbox.first_mouth), camera.pixel(position))
        if toolbox.gate_tool.edges:
            pygame.draw.aaline(view, PORTALS[0], camera.pixel(toolbox.gate_tool.first_click[0]), camera.pixel(position))
        elif toolbox.tool in OPENERS and (pointed := edge_at(draft, position)):
            self._frame_edge(view, draft, pointed, TEXT)
            return
        if toolbox.tool is Tool.HOME and (home := home_at(draft, position)):
            block = camera.rect(home.block[:2]).union(camera.rect(home.block[2:]))
            self._frame(view, block, GOOD if has_room(draft, home) else BAD)
        if toolbox.tool in (Tool.PACMAN, Tool.HOME):
            self._frame(view, camera.rect(draft.floor.snap(position) or self.tile(pointer)), YELLOW)
        elif toolbox.tool in (*OPENERS, Tool.NEW_GHOST, Tool.EXIT):
            self._frame(view, camera.rect(self.tile(pointer)), TEXT)
        else:
            for tile in toolbox.with_mirror([self.tile(pointer)]):
                self._frame(view, camera.rect(tile), TEXT)

    def _maze_view(self, board: Board, like: Surface) -> MazeView:
        if self._maze is None or self._maze[0] is not board or self._maze[1].surface.size != self.area.size:
            self._maze = board, MazeView(describe(board), Surface(self.area.size, 0, like), self.camera)
        self._maze[1].look_from(self.camera)
        return self._maze[1]

    def _draw_nodes(self, picture: Surface, board: Board, color_blind: bool) -> None:
        graph, camera = self.graph(board), self.camera
        numbered = numbers_fit(graph, camera)
        ghost = board.ghosts.get(self.entity)
        draw_graph(picture, graph, camera, color_of(ghost.spec if ghost else None, color_blind), numbered)
        # A pellet under a node's number is shown on the number's corner.
        aside = 0.46 if numbered else 0
        for tile in filter(camera.tiles_in(picture.get_rect()).holds, board.layout.nodes.values()):
            if (power := tile in board.power_pellets) or tile in board.pellets:
                pellet = pellet_picture(max(2, camera.size * 3 // 4) if power else camera.size, power)
                picture.blit(pellet, pellet.get_rect(center=camera.pixel((tile[0] + aside, tile[1] - aside))))
        # Pac-Man's graph has no one-way edges, but whoever draws in his view needs to see the ghosts'.
        if ghost:
            return
        for pair in board.attributes.ghost_one_way:
            start, end = (graph.positions.get(number, (0, 0)) for number in pair)
            if way := direction_between(start, end):
                sign = arrow(camera.size, way, mix(ONE_WAY, BACKGROUND, 0.35))
                picture.blit(sign, sign.get_rect(center=camera.pixel(midway(start, end))))

    def _draw_features(self, picture: Surface, board: Board, color_blind: bool) -> None:
        draw_features(picture, describe(board), self.camera, self.open_gates(board), color_blind)
        if not self.numbers:
            return
        draw_gate_names(picture, board, self.camera)
        for name, ghost in board.ghosts.items():
            if name in board.features.ghosts and name in board.attributes.ghost_starts:
                draw_name(picture, name, ghost.start.position, UP, self.camera, color_of(ghost.spec, color_blind))

    def _frame_edge(self, view: Surface, draft: Draft, edge: TileEdge, color: Color) -> None:
        first, second = map(self.camera.rect, edge)
        for rect in [first.union(second)] if draft.floor.edges_between(*edge) else [first, second]:
            self._frame(view, rect, color)

    def _mark(self, picture: Surface, problems: Sequence[Problem], color: Color) -> None:
        radius = max(9, self.camera.size * 0.85)
        for number, problem in enumerate(problems[:99], 1):
            if problem.tile:
                x, y = self.camera.pixel(problem.tile)
                pygame.draw.aacircle(picture, color, (x, y), radius, max(2, self.camera.size // 9))
                pygame.draw.aacircle(picture, color, (x + radius, y - radius), radius * 0.62)
                write(picture, str(number), (x + radius, y - radius), radius * 0.62, BACKGROUND, "centre")

    def _frame(self, view: Surface, rect: Rect, color: Color) -> None:
        pygame.draw.rect(view, color, rect, max(1, self.camera.size // 12), self.camera.size // 5)

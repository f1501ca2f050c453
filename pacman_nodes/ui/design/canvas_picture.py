"""The picture on the design window's canvas: the draft, and over it what its last build has to tell."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Sequence
from typing import Any, NamedTuple

import pygame
from pygame import Surface

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import UP, Position, Tile, direction_between, midway
from pacman_nodes.maze.graph import Graph
from pacman_nodes.ui.art.feature_sprites import stamp
from pacman_nodes.ui.art.features import draw_features
from pacman_nodes.ui.art.graph import (
    ONE_WAY,
    arrow,
    draw_gate_names,
    draw_graph,
    draw_name,
    draw_node,
    draw_rounds,
    draw_starts,
    numbers_fit,
)
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, YELLOW, color_of, mix
from pacman_nodes.ui.art.tiles import pellet_picture, piece_picture
from pacman_nodes.ui.design import maze_picture
from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.ui.design.byte_grid import index_of
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.design.guides import draw_grid, frame
from pacman_nodes.ui.design.tile_grids import POWER_PELLET, TileGrids
from pacman_nodes.ui.pictures import draw_deaths
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.checker import Report
from pacman_nodes.workshop.editor.shift import shift_between, shifted

_ASIDE = 0.8  # tiles down and to the left: where a node's number goes when something stands on the node
_MOST_NUMBERS = 300  # in view; more take too long to write, and to read
_SMALLEST_ACTOR = 10  # pixels


class Marks(NamedTuple):
    problems: Sequence[Problem]
    notes: Sequence[Problem]
    deaths: Sequence[Position]


class CanvasPicture:
    """It is kept, so that moving the mouse costs one blit."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._grids: TileGrids | None = None
        self._picture = Surface((0, 0))
        self._shown: object = None

    def grids_of(self, draft: Draft, view: BoardView | None) -> TileGrids:
        if self._grids is None or self._grids.draft is not draft or self._grids.view is not view:
            self._grids = TileGrids(draft, view, self._grids)
        return self._grids

    def draw(
        self, surface: Surface, draft: Draft, report: Report[BoardView] | None, marks: Marks, color_blind: bool
    ) -> None:
        """`report` may be of an earlier draft."""
        canvas, grids = self.canvas, self.grids_of(draft, report.view if report else None)
        wanted = grids, canvas.options, marks, color_blind
        if wanted != self._shown:
            if self._picture.size != canvas.area.size:
                self._picture = Surface(canvas.area.size, 0, surface)
            _Painter(self._picture, canvas, grids, report.draft if report else draft, color_blind).paint(marks)
            self._shown = wanted
        surface.blit(self._picture, canvas.area)


class _Painter:
    def __init__(self, picture: Surface, canvas: Canvas, grids: TileGrids, built: Draft, color_blind: bool) -> None:
        """`built` is the draft that the view and the marks are of."""
        self.picture, self.canvas, self.grids, self.built, self.color_blind = picture, canvas, grids, built, color_blind
        self.draft, self.view = grids.draft, grids.view
        self.camera, self.built_camera = canvas.camera, canvas.camera_for(built)
        self.shift = shift_between(built.shift, self.draft.shift)
        self.is_detailed = maze_picture.shows_detail(picture, self.camera, grids)
        ghost = self.view.ghosts.get(canvas.entity) if self.view else None
        self.node_color = color_of(ghost.spec if ghost else None, color_blind)

    def paint(self, marks: Marks) -> None:
        picture, view, camera = self.picture, self.view, self.built_camera
        picture.fill(BACKGROUND)
        self._maze()
        if view:
            draw_rounds(picture, view.outline, camera, self.color_blind)
        covered = self._graph() if self.canvas.numbers and self.is_detailed else {}
        if view:
            draw_starts(picture, view.outline, camera, self.color_blind, _SMALLEST_ACTOR)
            self._features(view)
        for (col, row), number in covered.items():
            draw_node(picture, self.camera, (col - _ASIDE, row + _ASIDE), number, self.node_color)
        self._unbuilt()
        draw_deaths(picture, marks.deaths, camera)
        _mark(picture, camera, marks.notes, YELLOW)
        _mark(picture, camera, marks.problems, BAD)

    def _maze(self) -> None:
        picture, view, camera = self.picture, self.view, self.camera
        usual_color = view.outline.wall_color if view else WALL_COLORS[0]
        color = self.canvas.tried_color or self.draft.wall_color or usual_color
        paint = maze_picture.paint_walls if self.is_detailed else maze_picture.paint_overview
        paint(picture, camera, self.grids, color)
        if self.canvas.grid:
            draw_grid(picture, camera, self.draft)
        if self.is_detailed and view:
            for tile in filter(self.built_camera.tiles_in(picture.get_rect()).holds, view.pieces):
                for piece in view.pieces[tile]:
                    picture.blit(piece_picture(piece, camera.size, color), self.built_camera.rect(tile))
        if self.is_detailed:
            maze_picture.paint_pellets(picture, camera, self.grids)

    def _graph(self) -> dict[Position, int]:
        """Returns the numbers that it has left out, since something stands on their nodes."""
        picture, view, camera, numbers = self.picture, self.view, self.camera, self.draft.numbers
        special = self.canvas.special_graph(view) if view else Graph({}, {})  # which is drawn with its own numbers
        replaced = self.canvas.graph_view(view).replaced if view else []
        ways = self.grids.ways((shifted(start, self.shift), shifted(end, self.shift)) for start, end in replaced)
        maze_picture.paint_paths(picture, camera, ways, self.node_color)
        highest = Graph({}, {max(numbers.values(), default=0): ()})
        nodes = maze_picture.nodes_in_view(picture, camera, ways) if numbers_fit(highest, camera) else []
        nodes = nodes if len(nodes) <= _MOST_NUMBERS else []
        covered = self._covered_nodes(view, special) if nodes and view else {}
        rects = [camera.rect(place).inflate(4, 4).clip(picture.get_rect()) for place in covered]
        unnumbered = [(picture.subsurface(rect).copy(), rect) for rect in rects if rect]
        plain = {tile: numbers[tile] for tile in nodes if numbers[tile] not in special.exits}
        maze_picture.paint_numbers(picture, camera, plain, self.node_color)
        draw_graph(picture, special, self.built_camera, self.node_color, numbered=bool(nodes))
        picture.blits(unnumbered)
        self._pellets_on_corners(nodes)
        if view and self.canvas.entity not in view.ghosts:
            self._ghosts_one_way_edges(view)
        return covered

    def _covered_nodes(self, view: BoardView, special: Graph) -> dict[Position, int]:
        starts = [view.outline.pacman_start, *(ghost.start for ghost in view.outline.ghosts)]
        taken = {shifted(start.position, self.shift) for start in starts if start} | self.draft.feature_spots()
        added = {shifted(special.positions[number], self.shift): number for number in special.exits}
        numbers = ChainMap[Any, int](self.draft.numbers, added)
        return {place: numbers[place] for place in sorted(taken) if place in numbers}

    def _pellets_on_corners(self, nodes: list[Tile]) -> None:
        """Those that the nodes' numbers hide."""
        size = self.camera.size
        for col, row in nodes:
            if kind := self.grids.pellets[index_of((col, row))]:
                pellet = pellet_picture(size * 3 // 4, True) if kind == POWER_PELLET else pellet_picture(size, False)
                stamp(self.picture, pellet, self.camera.pixel((col + 0.46, row - 0.46)))

    def _ghosts_one_way_edges(self, view: BoardView) -> None:
        """Pac-Man's graph has none, but whoever draws in his view needs to see them."""
        for start, end in view.one_way:
            if way := direction_between(start, end):
                sign = arrow(self.camera.size, way, mix(ONE_WAY, BACKGROUND, 0.35))
                stamp(self.picture, sign, self.built_camera.pixel(midway(start, end)))

    def _features(self, view: BoardView) -> None:
        picture, camera = self.picture, self.built_camera
        draw_features(picture, view.features, camera, self.canvas.open_gates(view), self.color_blind)
        if self.canvas.numbers:
            draw_gate_names(picture, view.features, camera)
            for name, ghost in view.ghosts.items():
                if name in view.named_ghosts:
                    draw_name(picture, name, ghost.start.position, UP, camera, color_of(ghost.spec, self.color_blind))

    def _unbuilt(self) -> None:
        """Frames stand in for the starts, portals and features that the build has not caught up with."""
        known = {shifted(place, self.shift) for place in self.built.named_tiles() | self.built.feature_spots()}
        for place in (self.draft.named_tiles() | self.draft.feature_spots()) - known:
            frame(self.picture, self.camera, self.camera.rect(place), YELLOW)


def _mark(picture: Surface, camera: Camera, problems: Sequence[Problem], color: Color) -> None:
    radius, seen = max(9, camera.size * 0.85), camera.tiles_in(picture.get_rect()).grown(2)
    for number, problem in enumerate(problems[:99], 1):
        if problem.tile and seen.holds(problem.tile):
            x, y = camera.pixel(problem.tile)
            pygame.draw.aacircle(picture, color, (x, y), radius, max(2, camera.size // 9))
            pygame.draw.aacircle(picture, color, (x + radius, y - radius), radius * 0.62)
            write(picture, str(number), (x + radius, y - radius), radius * 0.62, BACKGROUND, "centre")

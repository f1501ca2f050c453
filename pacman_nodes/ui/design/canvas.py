"""The middle of the design window: the maze, with everything that is laid over it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import UP, Box, Position, Tile, direction_between, midway
from pacman_nodes.maze.graph import Graph
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art import sprites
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
    numbers_fit,
)
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, YELLOW, color_of, mix
from pacman_nodes.ui.art.tiles import pellet_picture, piece_picture
from pacman_nodes.ui.design import maze_picture
from pacman_nodes.ui.design.board_view import BoardView, GraphView
from pacman_nodes.ui.design.byte_grid import index_of
from pacman_nodes.ui.design.guides import draw_grid, frame
from pacman_nodes.ui.design.tile_grids import POWER_PELLET, TileGrids
from pacman_nodes.ui.pictures import draw_deaths
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.checker import Report
from pacman_nodes.workshop.editor.shift import NO_SHIFT, shift_between, shifted

_ZOOM = 1.25
_SMALLEST, _LARGEST_FITTED, _LARGEST = 2, 48, 64  # pixels to a tile; larger sprites take over a frame to make
_ASIDE = 0.8  # tiles down and to the left: where a node's number goes when something stands on the node
_MOST_NUMBERS = 300  # in view; more take too long to write, and to read


class Marks(NamedTuple):
    problems: Sequence[Problem]
    notes: Sequence[Problem]
    deaths: Sequence[Position]


class Canvas:
    def __init__(self) -> None:
        self.area = Rect(0, 0, 1, 1)
        self.camera = Camera(16, 0, 0)
        self.fitted = True  # until the user zooms or pans, the whole maze is kept in view
        self.entity = PACMAN
        self.homeward = False
        self.numbers = True
        self.flipped_gates: frozenset[str] = frozenset()  # shown the other way than as the level begins
        self.grid = True
        self.tried_color: Color | None = None  # shown on the walls while it is being chosen
        self._shift = NO_SHIFT  # of the draft that the camera is set for
        self._grids: TileGrids | None = None
        self._picture: tuple[object, Surface] | None = None

    def show_next_entity(self, view: BoardView | None) -> None:
        order = [PACMAN, *(view.ghosts if view else ())]
        self.entity = order[(order.index(self.entity) + 1) % len(order)] if self.entity in order else PACMAN

    def toggle_homeward(self, view: BoardView | None) -> None:
        self.homeward = not self.homeward
        if self.entity == PACMAN:
            self.show_next_entity(view)

    def graph_view(self, view: BoardView) -> GraphView:
        return view.graphs[self.entity if self.entity in view.ghosts else PACMAN, self.homeward]

    def open_gates(self, view: BoardView) -> int:
        flipped = sum(1 << index for index, gate in enumerate(view.outline.gates) if gate.name in self.flipped_gates)
        return view.outline.open_at_first ^ flipped

    def special_graph(self, view: BoardView) -> Graph:
        return self.graph_view(view).special.graph(self.open_gates(view))

    def flip_gate(self, name: str) -> None:
        self.flipped_gates ^= {name}

    def position(self, pixel: tuple[int, int]) -> Position:
        return self.camera.position((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def tile(self, pixel: tuple[int, int]) -> Tile:
        return self.camera.tile((pixel[0] - self.area.x, pixel[1] - self.area.y))

    def follow(self, draft: Draft) -> None:
        """Keep the maze still on the screen when its grid has grown or shrunk at the left or the top."""
        self.camera, self._shift = _shifted_camera(self.camera, shift_between(draft.shift, self._shift)), draft.shift

    def fit(self, width: int, height: int, margin: int = 2) -> None:
        self.camera = Camera.fitting(Box(0, 0, width - 1, height - 1).grown(margin), self.area.size, _LARGEST_FITTED)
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

    def grids_of(self, draft: Draft, view: BoardView | None) -> TileGrids:
        if self._grids is None or self._grids.draft is not draft or self._grids.view is not view:
            self._grids = TileGrids(draft, view, self._grids)
        return self._grids

    def draw(
        self, surface: Surface, draft: Draft, report: Report[BoardView] | None, marks: Marks, color_blind: bool
    ) -> None:
        """The picture is kept, so that moving the mouse costs one blit. `report` may be of an earlier draft."""
        view = report.view if report else None
        grids = self.grids_of(draft, view)
        options = self.entity, self.homeward, self.numbers, self.flipped_gates, self.grid, self.tried_color
        key = grids, self.camera, self.area.size, options, marks, color_blind
        if self._picture is None or self._picture[0] != key:
            is_same_size = self._picture and self._picture[1].size == self.area.size
            picture = self._picture[1] if self._picture and is_same_size else Surface(self.area.size, 0, surface)
            picture.fill(BACKGROUND)
            # What the report tells of lies where it did before any resizing since.
            camera = _shifted_camera(
                self.camera, shift_between(report.draft.shift, draft.shift) if report else NO_SHIFT
            )
            self._draw_maze(picture, grids, camera, color_blind)
            if report and report.draft is not draft:
                self._mark_unbuilt(picture, draft, report.draft)
            draw_deaths(picture, marks.deaths, camera)
            _mark(picture, camera, marks.notes, YELLOW)
            _mark(picture, camera, marks.problems, BAD)
            self._picture = key, picture
        surface.blit(self._picture[1], self.area)

    def _draw_maze(self, picture: Surface, grids: TileGrids, view_camera: Camera, color_blind: bool) -> None:
        draft, view, camera = grids.draft, grids.view, self.camera
        color = self.tried_color or draft.wall_color or (view.outline.wall_color if view else WALL_COLORS[0])
        is_detailed = maze_picture.shows_detail(picture, camera, grids)
        if is_detailed:
            maze_picture.paint_walls(picture, camera, grids, color)
        else:
            maze_picture.paint_overview(picture, camera, grids, color)
        if self.grid:
            draw_grid(picture, camera, draft)
        if is_detailed and view:
            seen = view_camera.tiles_in(picture.get_rect())
            for tile in filter(seen.holds, view.pieces):
                for piece in view.pieces[tile]:
                    picture.blit(piece_picture(piece, camera.size, color), view_camera.rect(tile))
        if is_detailed:
            maze_picture.paint_pellets(picture, camera, grids)
        if view:
            draw_rounds(picture, view.outline, view_camera, color_blind)
        ghost = view.ghosts.get(self.entity) if view else None
        node_color = color_of(ghost.spec if ghost else None, color_blind)
        covered = self._draw_nodes(picture, grids, view_camera, node_color) if self.numbers and is_detailed else {}
        if view:
            _draw_starts(picture, view, view_camera, color_blind)
            self._draw_features(picture, view, view_camera, color_blind)
        for (col, row), number in covered.items():
            draw_node(picture, camera, (col - _ASIDE, row + _ASIDE), number, node_color)

    def _draw_nodes(self, picture: Surface, grids: TileGrids, view_camera: Camera, color: Color) -> dict[Position, int]:
        """Returns the numbers that it has left out, since something stands on their nodes."""
        draft, view, camera = grids.draft, grids.view, self.camera
        ways = grids.ways(view.edges_on(draft, self.graph_view(view).replaced) if view else ())
        maze_picture.paint_paths(picture, camera, ways, color)
        highest = Graph({}, {max(draft.numbers.values(), default=0): ()})
        nodes = maze_picture.nodes_in_view(picture, camera, ways) if numbers_fit(highest, camera) else []
        numbered = 0 < len(nodes) <= _MOST_NUMBERS
        covered = self._covered_nodes(draft, view) if numbered and view else {}
        rects = [camera.rect(place).inflate(4, 4).clip(picture.get_rect()) for place in covered]
        unnumbered = [(picture.subsurface(rect).copy(), rect) for rect in rects if rect]
        if numbered:
            special = self.special_graph(view).exits if view else {}  # which is drawn with its own numbers
            plain = {tile: draft.numbers[tile] for tile in nodes if draft.numbers[tile] not in special}
            maze_picture.paint_numbers(picture, camera, plain, color)
        if view:
            draw_graph(picture, self.special_graph(view), view_camera, color, numbered)
        picture.blits(unnumbered)
        if numbered:
            # A pellet under a node's number is shown on the number's corner.
            for col, row in nodes:
                if kind := grids.pellets[index_of((col, row))]:
                    power = kind == POWER_PELLET
                    pellet = pellet_picture(camera.size * 3 // 4 if power else camera.size, power)
                    stamp(picture, pellet, camera.pixel((col + 0.46, row - 0.46)))
        # Pac-Man's graph has no one-way edges, but whoever draws in his view needs to see the ghosts'.
        if view and self.entity not in view.ghosts:
            for start, end in view.one_way:
                if way := direction_between(start, end):
                    sign = arrow(camera.size, way, mix(ONE_WAY, BACKGROUND, 0.35))
                    stamp(picture, sign, view_camera.pixel(midway(start, end)))
        return covered

    def _covered_nodes(self, draft: Draft, view: BoardView) -> dict[Position, int]:
        by = shift_between(view.shift, draft.shift)
        starts = [view.outline.pacman_start, *(ghost.start for ghost in view.outline.ghosts)]
        taken = {shifted(start.position, by) for start in starts if start} | draft.feature_spots()
        special = self.special_graph(view)
        numbers = {shifted(special.positions[number], by): number for number in special.exits} | draft.numbers
        return {place: numbers[place] for place in sorted(taken) if place in numbers}

    def _draw_features(self, picture: Surface, view: BoardView, camera: Camera, color_blind: bool) -> None:
        draw_features(picture, view.features, camera, self.open_gates(view), color_blind)
        if self.numbers:
            draw_gate_names(picture, view.features, camera)
            for name, ghost in view.ghosts.items():
                if name in view.named_ghosts:
                    draw_name(picture, name, ghost.start.position, UP, camera, color_of(ghost.spec, color_blind))

    def _mark_unbuilt(self, picture: Surface, draft: Draft, built: Draft) -> None:
        """Frames stand in for the starts, portals and features that the build has not caught up with."""
        by = shift_between(built.shift, draft.shift)
        known = {shifted(place, by) for place in built.named_tiles() | built.feature_spots()}
        for place in (draft.named_tiles() | draft.feature_spots()) - known:
            frame(picture, self.camera, self.camera.rect(place), YELLOW)


def _shifted_camera(camera: Camera, by: Tile) -> Camera:
    return Camera(camera.size, camera.x + by[0] * camera.size, camera.y + by[1] * camera.size)


def _draw_starts(picture: Surface, view: BoardView, camera: Camera, color_blind: bool) -> None:
    """Only those in view, since each zoom has every sprite drawn anew."""
    size, seen = max(10, round(camera.size * 1.4)), camera.tiles_in(picture.get_rect()).grown(1)
    for ghost in view.outline.ghosts:
        if seen.holds(ghost.start.position):
            sprite = sprites.ghost(size, ghost.spec, ghost.start.facing, 0, "normal", color_blind)
            stamp(picture, sprite, camera.pixel(ghost.start.position))
    if start := view.outline.pacman_start:
        stamp(picture, sprites.pacman(size, start.facing, 3), camera.pixel(start.position))


def _mark(picture: Surface, camera: Camera, problems: Sequence[Problem], color: Color) -> None:
    radius, seen = max(9, camera.size * 0.85), camera.tiles_in(picture.get_rect()).grown(2)
    for number, problem in enumerate(problems[:99], 1):
        if problem.tile and seen.holds(problem.tile):
            x, y = camera.pixel(problem.tile)
            pygame.draw.aacircle(picture, color, (x, y), radius, max(2, camera.size // 9))
            pygame.draw.aacircle(picture, color, (x + radius, y - radius), radius * 0.62)
            write(picture, str(number), (x + radius, y - radius), radius * 0.62, BACKGROUND, "centre")

"""The picture on the design window's canvas: the draft, and over it what its last build has to tell."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Surface

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import UP, Position, direction_between, midway
from pacman_nodes.ui.art.graph import (
    ONE_WAY,
    arrow,
    draw_graph,
    draw_name,
    draw_node,
    draw_rounds,
    draw_starts,
    numbers_fit,
)
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.painter import Camera, MazePainter, stamp
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, YELLOW, color_of, mix
from pacman_nodes.ui.art.tiles import pellet_picture
from pacman_nodes.ui.design.board_view import BoardView, DraftScenery
from pacman_nodes.ui.design.canvas import Canvas, draw_grid, frame
from pacman_nodes.ui.features import draw_features
from pacman_nodes.ui.features.picture import Still
from pacman_nodes.ui.pictures import draw_deaths
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.checker import Report
from pacman_nodes.workshop.editor.shift import shift_between, shifted

_ASIDE = 0.8  # tiles down and to the left: where a node's number goes when something stands on the node
_MOST_NUMBERS = 300  # in view; more take too long to write, and to read
_MOST_DOTS = 1500  # With more nodes in view, the graph is left out.
_SMALLEST_ACTOR, _SMALLEST_GRAPH = 10, 6  # These are in pixels.


class Marks(NamedTuple):
    problems: Sequence[Problem]
    notes: Sequence[Problem]
    deaths: Sequence[Position]


class CanvasPicture:
    """It is kept, so that moving the mouse costs one blit."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._scenery: DraftScenery | None = None
        self._picture = Surface((0, 0))
        self._shown: object = None
        self._maze: MazePainter | None = None

    def scenery_for(self, draft: Draft, view: BoardView | None) -> DraftScenery:
        if self._scenery is None or self._scenery.draft is not draft or self._scenery.view is not view:
            self._scenery = DraftScenery(draft, view)
        return self._scenery

    def draw(
        self, surface: Surface, draft: Draft, report: Report[BoardView] | None, marks: Marks, color_blind: bool
    ) -> None:
        """`report` may be of an earlier draft."""
        canvas, scenery = self.canvas, self.scenery_for(draft, report.view if report else None)
        wanted = scenery, canvas.options, marks, color_blind
        if wanted != self._shown:
            if self._picture.size != canvas.area.size:
                self._picture = Surface(canvas.area.size, 0, surface)
            self._picture.blit(self._maze_picture(scenery))
            _Painter(self._picture, canvas, scenery, report.draft if report else draft, color_blind).paint(marks)
            self._shown = wanted
        surface.blit(self._picture, canvas.area)

    def _maze_picture(self, scenery: DraftScenery) -> Surface:
        """It is kept too, so that a stroke or a pan paints only what is new."""
        canvas, maze, power = self.canvas, self._maze, scenery.power_pellets
        usual_color = scenery.view.board.wall_color if scenery.view else WALL_COLORS[0]
        color, pellets = canvas.tried_color or scenery.draft.wall_color or usual_color, scenery.plain_pellets | power
        if maze is None or (maze.surface.size, maze.color) != (canvas.area.size, color):
            maze = self._maze = MazePainter(self._picture.copy(), canvas.camera, scenery, color, pellets, power)
        elif maze.scenery is not scenery:
            changed = pellets.symmetric_difference(maze.pellets_left) | power.symmetric_difference(maze.power_pellets)
            maze.pellets_left, maze.power_pellets = pellets, power
            maze.show(scenery, changed)
        maze.look_from(canvas.camera)
        return maze.surface


class _Painter:
    def __init__(
        self, picture: Surface, canvas: Canvas, scenery: DraftScenery, built: Draft, color_blind: bool
    ) -> None:
        """`built` is the draft that the view and the marks are of."""
        self.picture, self.canvas, self.scenery, self.built, self.color_blind = (
            picture,
            canvas,
            scenery,
            built,
            color_blind,
        )
        self.draft, self.view = scenery.draft, scenery.view
        self.camera, self.built_camera = canvas.camera, canvas.camera_for(built)
        self.shift = shift_between(built.shift, self.draft.shift)
        ghost = self.view.ghosts.get(canvas.entity) if self.view else None
        self.node_color = color_of(ghost.spec if ghost else None, color_blind)

    def paint(self, marks: Marks) -> None:
        picture, view, camera = self.picture, self.view, self.built_camera
        if self.canvas.grid:
            draw_grid(picture, self.camera, self.draft)
        if view:
            draw_rounds(picture, view.board, camera, self.color_blind)
        covered = self._graph(view) if view and self.canvas.numbers and camera.size >= _SMALLEST_GRAPH else {}
        if view:
            draw_starts(picture, view.board, camera, self.color_blind, _SMALLEST_ACTOR)
            self._features(view)
        for (col, row), number in covered.items():
            draw_node(picture, self.camera, (col - _ASIDE, row + _ASIDE), number, self.node_color)
        self._unbuilt()
        draw_deaths(picture, marks.deaths, camera)
        _mark(picture, camera, marks.notes, YELLOW)
        _mark(picture, camera, marks.problems, BAD)

    def _graph(self, view: BoardView) -> dict[Position, int]:
        """Draw the nodes of the entity on view. Return the numbers that are left out, since something stands there."""
        picture, camera, graph = self.picture, self.built_camera, self.canvas.graph(view)
        seen = camera.tiles_in(picture.get_rect())
        nodes = {graph.positions[number]: number for number in graph.exits if seen.holds(graph.positions[number])}
        if len(nodes) > _MOST_DOTS:
            return {}
        nodes = nodes if len(nodes) <= _MOST_NUMBERS and numbers_fit(graph, camera) else {}
        starts = [view.board.pacman_start, *(ghost.start for ghost in view.board.ghosts)]
        taken = nodes.keys() & {*(start.position for start in starts if start), *self.built.feature_spots()}
        draw_graph(
            picture, graph, camera, self.node_color, numbered=bool(nodes), but_not={nodes[place] for place in taken}
        )
        self._pellets_on_corners([shifted(place, self.shift) for place in nodes])
        if self.canvas.entity not in view.ghosts:
            self._ghosts_one_way_edges(view)
        return {shifted(place, self.shift): nodes[place] for place in sorted(taken)}

    def _pellets_on_corners(self, nodes: list[Position]) -> None:
        """Draw again the pellets that the nodes' numbers hide."""
        size = self.camera.size
        for col, row in nodes:
            if (is_power := (col, row) in self.scenery.power_pellets) or (col, row) in self.scenery.plain_pellets:
                pellet = pellet_picture(size * 3 // 4 if is_power else size, is_power)
                stamp(self.picture, pellet, self.camera.pixel((col + 0.46, row - 0.46)))

    def _ghosts_one_way_edges(self, view: BoardView) -> None:
        """Pac-Man's graph has none, but whoever draws in his view needs to see them."""
        for start, end in view.one_way:
            if way := direction_between(start, end):
                sign = arrow(self.camera.size, way, mix(ONE_WAY, BACKGROUND, 0.35))
                stamp(self.picture, sign, self.built_camera.pixel(midway(start, end)))

    def _features(self, view: BoardView) -> None:
        picture, camera = self.picture, self.built_camera
        draw_features(
            picture, view.features, camera, Still(self.color_blind, self.canvas.open_gates(view), self.canvas.numbers)
        )
        if self.canvas.numbers:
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

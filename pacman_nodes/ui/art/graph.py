"""Drawing one entity's graph over a maze: numbers, one-way arrows, hidden ways, portals, starts and rounds."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from pacman_nodes.loading.description import BoardDescription, GraphDescription, describe
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import HALF_TILE, TILE, Direction, Position
from pacman_nodes.maze.graph import Edge, Graph
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.lettering import fitted, width_of, write
from pacman_nodes.ui.art.painter import Camera, stamp
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, GOOD, PORTALS, TEXT, color_of, mix
from pacman_nodes.ui.art.pen import Pen, Point

ONE_WAY = GOOD
HIDDEN = BAD
PORTAL = PORTALS[0]
_LEGIBLE = 6  # pixels high


def numbers_fit(graph: Graph, camera: Camera) -> bool:
    """Tell whether the longest number can be read within a tile."""
    return width_of(str(max(graph.exits, default=0)), _LEGIBLE) + 3 <= camera.size and camera.size >= 2 * _LEGIBLE


def draw_graph(
    surface: Surface, graph: Graph, camera: Camera, color: Color, numbered: bool = True, but_not: Collection[int] = ()
) -> None:
    """Nodes are dots unless `numbered`, and so are those in `but_not`."""
    visible = camera.tiles_in(surface.get_clip()).grown(2)
    left, top, right, bottom = (side * TILE for side in visible)

    def shows(edge: Edge) -> bool:
        across = min(edge.x, edge.end_x) <= right and max(edge.x, edge.end_x) >= left
        return across and min(edge.y, edge.end_y) <= bottom and max(edge.y, edge.end_y) >= top

    edges = [edge for edge in graph.edges() if shows(edge)]
    line = mix(color, BACKGROUND, 0.45)
    for edge in edges:
        if edge.portal and numbered:  # its badge takes the place of the pair's letter
            pygame.draw.aacircle(surface, BACKGROUND, _pixel(camera, edge, TILE), camera.size / 2 + 1)
        end = TILE if edge.portal else edge.length
        if edge.portal or edge.source < edge.target or not graph.way_back(edge):  # One line serves both ways.
            _segment(surface, camera, edge, 0, end, PORTAL if edge.portal else line)
    for edge in graph.hidden:
        for offset in range(0, min(edge.length, 2 * TILE), HALF_TILE):
            _segment(surface, camera, edge, offset, offset + TILE // 4, HIDDEN)
    nodes = [(number, graph.positions[number]) for number in graph.exits if visible.holds(graph.positions[number])]
    for number, position in nodes:
        draw_node(surface, camera, position, number if numbered and number not in but_not else None, color)
    for edge in edges:
        if edge.portal and numbered:
            _portal_sign(surface, camera, edge)
        if not graph.way_back(edge) and not any(
            way.source == edge.target for way in graph.hidden if way.target == edge.source
        ):
            middle = TILE * 3 // 4 if edge.portal else edge.length // 2
            stamp(surface, arrow(camera.size, edge.direction, ONE_WAY), _pixel(camera, edge, middle))
    for edge in graph.hidden:
        stamp(surface, cross(camera.size, HIDDEN), _pixel(camera, edge, min(TILE, edge.length // 2)))


def draw_starts(
    surface: Surface, board: Board | BoardDescription, camera: Camera, color_blind: bool = False, smallest: int = 4
) -> None:
    size, seen = max(smallest, round(camera.size * 1.4)), camera.tiles_in(surface.get_rect()).grown(1)
    described = describe(board) if isinstance(board, Board) else board
    for ghost in described.ghosts:
        if seen.holds(ghost.start.position):
            picture = sprites.ghost(size, ghost.spec, ghost.start.facing, 0, "normal", color_blind)
            stamp(surface, picture, camera.pixel(ghost.start.position))
    if start := described.pacman_start:
        stamp(surface, sprites.pacman(size, start.facing, 3), camera.pixel(start.position))


def draw_rounds(surface: Surface, board: Board | BoardDescription, camera: Camera, color_blind: bool = False) -> None:
    """Draw marks along each patrol's round, with all gates open.

    They keep to the right, so that a way back shows too.
    """
    board = describe(board) if isinstance(board, Board) else board
    aside = camera.size * 0.36
    for ghost in board.ghosts:
        for edge in _edges_along(board.graphs[ghost.graph], ghost.patrol):
            mark = chevron(round(camera.size * 0.5), edge.direction, color_of(ghost.spec, color_blind))
            for offset in range(min(TILE, edge.length // 2), 2 * TILE if edge.portal else edge.length, TILE):
                x, y = _pixel(camera, edge, offset)
                stamp(surface, mark, (x - edge.direction.dy * aside, y + edge.direction.dx * aside))


def draw_name(surface: Surface, name: str, position: Position, side: Direction, camera: Camera, color: Color) -> None:
    """Draw a tag on one side of the thing at `position`. It is left out where it would be too small to read."""
    if camera.size < 2 * _LEGIBLE or not camera.tiles_in(surface.get_rect()).grown(1).holds(position):
        return
    size = max(_LEGIBLE, camera.size * 0.3)
    text, (x, y) = fitted(name, size, camera.size * 5), camera.pixel(position)
    half_width = width_of(text, size) / 2 + size / 2
    x = max(half_width, min(x + side.dx * (camera.size * 0.75 + half_width), surface.width - half_width))
    rim = mix(color, BACKGROUND, 0.5)
    _badge(surface, text, (x, y + side.dy * camera.size * 1.1), size, camera.size * 6, color, rim)


def _edges_along(graph: GraphDescription, route: Sequence[Position]) -> list[Edge]:
    if not route:
        return []
    steps, positions = set(pairwise(route)), graph.positions
    edges = (edge for exits in graph.exits.values() for edge in exits)
    return [edge for edge in edges if (positions[edge.source], positions[edge.target]) in steps]


@lru_cache(maxsize=32)
def arrow(size: int, way: Direction, color: Color) -> Surface:
    pen = Pen.centred(max(4, size))
    corners = ((0.7, 0), (-0.5, 0.62), (-0.22, 0), (-0.5, -0.62))
    pen.polygon(color, _turned(corners, way))
    return pen.picture()


@lru_cache(maxsize=64)
def chevron(size: int, way: Direction, color: Color) -> Surface:
    """Open, so that a green ghost's round is not taken for a one-way path."""
    pen = Pen.centred(max(4, size))
    pen.stroke(color, _turned(((-0.3, 0.55), (0.3, 0), (-0.3, -0.55)), way), 0.26)
    return pen.picture()


def _turned(points: Sequence[Point], way: Direction) -> list[Point]:
    """Return a shape that points right, turned to point that way."""
    return [(way.dx * along + way.dy * across, way.dy * along + way.dx * across) for along, across in points]


@lru_cache(maxsize=16)
def cross(size: int, color: Color) -> Surface:
    pen = Pen.centred(max(4, size))
    for ink, width in ((BACKGROUND, 0.55), (color, 0.24)):
        for side in (-0.45, 0.45):
            pen.stroke(ink, [(side, -0.45), (-side, 0.45)], width)
    return pen.picture()


def _pixel(camera: Camera, edge: Edge, offset: int) -> tuple[float, float]:
    x, y = edge.point(offset)
    return camera.pixel((x / TILE, y / TILE))


def _segment(surface: Surface, camera: Camera, edge: Edge, start: int, end: int, color: Color) -> None:
    width = max(1, camera.size // 12)
    pygame.draw.line(surface, color, _pixel(camera, edge, start), _pixel(camera, edge, end), width)


def _portal_sign(surface: Surface, camera: Camera, edge: Edge) -> None:
    at = _pixel(camera, edge, TILE * 3 // 2)
    _badge(surface, f"to {edge.target}", at, camera.size * 0.3, camera.size * 2, PORTAL, PORTAL)


def draw_node(surface: Surface, camera: Camera, position: Position, number: int | None, color: Color) -> None:
    at = camera.pixel(position)
    if number is None:
        pygame.draw.circle(surface, color, at, max(1, camera.size // 6))
    else:
        # Nodes half a tile apart, as in the home, need smaller numbers.
        size = camera.size * (0.26 if number < -2 else 0.42)
        _badge(surface, str(number), at, size, camera.size * 1.05, TEXT, color)


def _badge(
    surface: Surface, text: str, at: tuple[float, float], size: float, room: float, ink: Color, rim: Color
) -> None:
    size = min(size, size * room * 0.85 / max(1, width_of(text, size)))
    rect = Rect(0, 0, max(width_of(text, size) + size * 0.8, size * 1.9), size * 1.9)
    rect.center = round(at[0]), round(at[1])
    pygame.draw.rect(surface, BACKGROUND, rect, border_radius=round(size * 0.6))
    pygame.draw.rect(surface, rim, rect, 1, border_radius=round(size * 0.6))
    write(surface, text, rect.center, size, ink, "centre")

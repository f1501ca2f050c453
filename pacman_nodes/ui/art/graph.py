"""Drawing one entity's graph over a maze: numbers, one-way arrows, hidden ways, portals, starts and rounds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import describe
from pacman_nodes.maze.geometry import HALF_TILE, TILE, Direction, Position, direction_between, midway
from pacman_nodes.maze.graph import Edge, Graph
from pacman_nodes.maze.search import cached_routes_to
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.lettering import fitted, width_of, write
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, GOOD, PORTALS, TEXT, color_of, mix
from pacman_nodes.ui.art.pen import Pen

ONE_WAY = GOOD
HIDDEN = BAD
PORTAL = PORTALS[0]
_LEGIBLE = 6  # pixels high


def numbers_fit(graph: Graph, camera: Camera) -> bool:
    """Whether the longest number can be read within a tile."""
    return width_of(str(max(graph.exits, default=0)), _LEGIBLE) + 3 <= camera.size and camera.size >= 2 * _LEGIBLE


def draw_graph(surface: Surface, graph: Graph, camera: Camera, color: Color, numbered: bool = True) -> None:
    """Unless `numbered`, nodes are dots."""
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
        _segment(surface, camera, edge, 0, end, PORTAL if edge.portal else line)
    for edge in graph.hidden:
        for offset in range(0, min(edge.length, 2 * TILE), HALF_TILE):
            _segment(surface, camera, edge, offset, offset + TILE // 4, HIDDEN)
    nodes = [(number, graph.positions[number]) for number in graph.exits if visible.holds(graph.positions[number])]
    for number, position in nodes:
        _label(surface, camera, position, number if numbered else None, color)
    for edge in edges:
        if edge.portal and numbered:
            _portal_sign(surface, camera, edge)
        if not graph.way_back(edge) and not any(
            way.source == edge.target for way in graph.hidden if way.target == edge.source
        ):
            middle = TILE * 3 // 4 if edge.portal else edge.length // 2
            _stamp(surface, arrow(camera.size, edge.direction, ONE_WAY), _pixel(camera, edge, middle))
    for edge in graph.hidden:
        _stamp(surface, cross(camera.size, HIDDEN), _pixel(camera, edge, min(TILE, edge.length // 2)))


def draw_starts(surface: Surface, board: Board, camera: Camera, color_blind: bool = False) -> None:
    size = max(4, round(camera.size * 1.4))
    described = describe(board)
    for ghost in described.ghosts:
        picture = sprites.ghost(size, ghost.spec, ghost.start.facing, 0, "normal", color_blind)
        _stamp(surface, picture, camera.pixel(ghost.start.position))
    if start := described.pacman_start:
        _stamp(surface, sprites.pacman(size, start.facing, 3), camera.pixel(start.position))


def draw_rounds(surface: Surface, board: Board, camera: Camera, color_blind: bool = False) -> None:
    """The round of every ghost on patrol, with all gates open."""
    for ghost in board.ghosts.values():
        draw_round(surface, ghost.roaming, ghost.behaviour.patrol, camera, color_of(ghost.spec, color_blind))


def draw_round(surface: Surface, graph: Graph, stops: Sequence[int], camera: Camera, color: Color) -> None:
    """A ring on each stop, and arrows along the way. They keep to the right, so that the way back shows too."""
    stops = [stop for stop in stops if stop in graph.exits]
    for edge in dict.fromkeys(_round_edges(graph, stops)):
        for offset in range(TILE, TILE + 1 if edge.portal else max(edge.length, TILE + 1), TILE):
            x, y = _pixel(camera, edge, min(offset, edge.length - HALF_TILE))
            aside = camera.size * 0.32
            mark = arrow(round(camera.size * 0.5), edge.direction, color)
            _stamp(surface, mark, (x - edge.direction.dy * aside, y + edge.direction.dx * aside))
    for stop in stops:
        centre = camera.pixel(graph.positions[stop])
        pygame.draw.aacircle(surface, color, centre, camera.size * 0.7, max(1, camera.size // 12))


def draw_gate_names(surface: Surface, board: Board, camera: Camera) -> None:
    for gate in board.features.gates:
        draw_gate_name(surface, gate.name, gate.edges, board.pacman, camera)


def draw_gate_name(
    surface: Surface, name: str, edges: Iterable[tuple[Position, Position]], graph: Graph, camera: Camera
) -> None:
    """Beside each of its edges, or by both mouths of a portal. `graph` tells which edges are portals."""
    portals = [edge for edge in (*graph.portals, *graph.hidden) if edge.portal]
    for ends in edges:
        mouths = [edge for edge in portals if {graph.positions[edge.source], graph.positions[edge.target]} == {*ends}]
        way = direction_between(*ends)
        for edge in mouths:
            draw_name(surface, name, graph.positions[edge.source], camera, TEXT, beside=not edge.direction.dx)
        if way and not mouths:
            draw_name(surface, name, midway(*ends), camera, TEXT, beside=not way.dx)


def draw_name(
    surface: Surface, name: str, position: Position, camera: Camera, color: Color, beside: bool = False
) -> None:
    """A tag above the thing at `position`, or to its right. It is left out where it would be too small to read."""
    size = max(_LEGIBLE, camera.size * 0.3)
    if camera.size < 2 * _LEGIBLE:
        return
    text, (x, y) = fitted(name, size, camera.size * 5), camera.pixel(position)
    at = (x + camera.size * 1.1 + width_of(text, size) / 2, y) if beside else (x, y - camera.size * 1.2)
    _badge(surface, text, at, size, camera.size * 6, color, mix(color, BACKGROUND, 0.5))


def _round_edges(graph: Graph, stops: Sequence[int]) -> Iterator[Edge]:
    """Like the ghost, it passes over a stop that a gate cuts off."""
    if not stops:
        return
    node = stops[0]
    for stop in (*stops[1:], stops[0]):
        next_edge = cached_routes_to(graph, stop).next_edge
        while node in next_edge:
            yield next_edge[node]
            node = next_edge[node].target


@lru_cache(maxsize=32)
def arrow(size: int, way: Direction, color: Color) -> Surface:
    pen = Pen.centred(max(4, size))
    corners = ((0.7, 0), (-0.5, 0.62), (-0.22, 0), (-0.5, -0.62))
    pen.polygon(
        color, [(way.dx * along + way.dy * across, way.dy * along + way.dx * across) for along, across in corners]
    )
    return pen.picture()


@lru_cache(maxsize=16)
def cross(size: int, color: Color) -> Surface:
    pen = Pen.centred(max(4, size))
    for ink, width in ((BACKGROUND, 0.55), (color, 0.24)):
        for side in (-0.45, 0.45):
            pen.stroke(ink, [(side, -0.45), (-side, 0.45)], width)
    return pen.picture()


def _stamp(surface: Surface, picture: Surface, centre: tuple[float, float]) -> None:
    surface.blit(picture, picture.get_rect(center=(round(centre[0]), round(centre[1]))))


def _pixel(camera: Camera, edge: Edge, offset: int) -> tuple[float, float]:
    x, y = edge.point(offset)
    return camera.pixel((x / TILE, y / TILE))


def _segment(surface: Surface, camera: Camera, edge: Edge, start: int, end: int, color: Color) -> None:
    width = max(1, camera.size // 12)
    pygame.draw.line(surface, color, _pixel(camera, edge, start), _pixel(camera, edge, end), width)


def _portal_sign(surface: Surface, camera: Camera, edge: Edge) -> None:
    at = _pixel(camera, edge, TILE * 3 // 2)
    _badge(surface, f"to {edge.target}", at, camera.size * 0.3, camera.size * 2, PORTAL, PORTAL)


def _label(surface: Surface, camera: Camera, position: Position, number: int | None, color: Color) -> None:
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

"""Faint marks that tell what a level's own ghosts will do: a patrol's round, and how near wakes a sleeper."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from math import cos, pi, sin

import pygame
from pygame import Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Direction, Position, direction_between, manhattan
from pacman_nodes.ui.art.feature_sprites import stamp
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, color_of, mix, readable
from pacman_nodes.ui.art.pen import Pen

_DASHES_A_TILE = 1.2
_MOST_DASHES = 120


class GhostHints:
    def __init__(self, board: BoardDescription) -> None:
        self.ghosts = board.ghosts
        portals = {
            (graph.positions[edge.source], graph.positions[edge.target])
            for graph in {ghost.graph: board.graphs[ghost.graph] for ghost in board.ghosts if ghost.patrol}.values()
            for edges in graph.exits.values()
            for edge in edges
            if edge.portal
        }
        self.footprints = [_footprints(ghost.patrol, portals) for ghost in board.ghosts]

    def draw(self, area: Surface, snapshot: Snapshot, camera: Camera, color_blind: bool) -> None:
        for described, ghost, footprints in zip(self.ghosts, snapshot.ghosts, self.footprints, strict=True):
            if not footprints and ghost.sleep == "awake":
                continue
            color = readable(color_of(described.spec, color_blind))
            for place, way in footprints:
                stamp(area, _footprint(camera.size, color, bool(way.dy)), camera.pixel(place))
            if described.wakes_within and ghost.sleep != "awake":
                ink = mix(color, BACKGROUND, 0.25) if ghost.sleep == "asleep" else color
                _draw_range(area, camera, ghost.position, described.wakes_within, ink, snapshot.tick)


def _footprints(
    nodes: tuple[Position, ...], portals: set[tuple[Position, Position]]
) -> list[tuple[Position, Direction]]:
    """One between each two tiles of a round, where no pellet lies."""
    found = {}
    for start, end in pairwise(nodes):
        way = direction_between(start, end)
        if way and (start, end) not in portals:
            for step in range(round(manhattan(start, end))):
                found[start[0] + way.dx * (step + 0.5), start[1] + way.dy * (step + 0.5)] = way
    return list(found.items())


@lru_cache(maxsize=64)
def _footprint(size: int, color: Color, upright: bool) -> Surface:
    pen = Pen.centred(max(2, size // 2))
    pen.stroke((*color, 120), [(0, -0.55), (0, 0.55)] if upright else [(-0.55, 0), (0.55, 0)], 0.4)
    return pen.picture()


def _draw_range(area: Surface, camera: Camera, centre: Position, tiles: float, color: Color, tick: int) -> None:
    """A dashed ring that turns slowly."""
    (x, y), radius = camera.pixel(centre), tiles * camera.size
    dashes = min(_MOST_DASHES, max(8, round(2 * pi * tiles * _DASHES_A_TILE)))
    for dash in range(dashes):
        start = 2 * pi * (dash + tick / 90) / dashes
        for reach in (radius, radius + 0.7):  # twice, for a line that is both smooth and bold
            ends = [(x + reach * cos(angle), y + reach * sin(angle)) for angle in (start, start + pi / dashes)]
            pygame.draw.aaline(area, color, ends[0], ends[1])

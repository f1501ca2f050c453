"""Faint marks that tell what a level's own ghosts will do: a patrol's round, and how near wakes a sleeper."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, pi, sin

from pygame import Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Direction, Position, direction_between, manhattan
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.painter import Camera, DirtySurface, Stamp, centred
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, color_of, mix, readable
from pacman_nodes.ui.art.pen import Pen, arc
from pacman_nodes.ui.features.picture import FeaturePicture

_DASHES_A_TILE = 1.2
_MOST_DASHES = 120
_DASH_ANGLES = 16  # in half a turn


class GhostPicture(FeaturePicture):
    def __init__(self, board: BoardDescription) -> None:
        super().__init__(board)
        self.ghosts = board.ghosts
        portals = {
            (graph.positions[edge.source], graph.positions[edge.target])
            for graph in {ghost.graph: board.graphs[ghost.graph] for ghost in board.ghosts if ghost.patrol}.values()
            for edges in graph.exits.values()
            for edge in edges
            if edge.portal
        }
        self.footprints = [_footprints(ghost.patrol, portals) for ghost in board.ghosts]

    def draw_floor(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        canvas.blits(self._stamps(snapshot, canvas.camera, settings.color_blind))

    def hints(self, snapshot: Snapshot) -> Iterator[str]:
        if any(ghost.sleep == "asleep" for ghost in snapshot.ghosts):
            yield "sleeper"
        if any(ghost.patrol for ghost in self.ghosts):
            yield "patrol"

    def _stamps(self, snapshot: Snapshot, camera: Camera, color_blind: bool) -> Iterator[Stamp]:
        for described, ghost, footprints in zip(self.ghosts, snapshot.ghosts, self.footprints, strict=True):
            if ghost.hidden:
                continue
            color = readable(color_of(described.spec, color_blind))
            for place, way in footprints:
                yield centred(_footprint(camera.size, color, bool(way.dy)), camera.pixel(place))
            if (reach := described.wakes_within) and ghost.sleep != "awake":
                ink = mix(color, BACKGROUND, 0.15) if ghost.sleep == "asleep" else TEXT
                (col, row), dashes = ghost.position, min(_MOST_DASHES, max(12, round(2 * pi * reach * _DASHES_A_TILE)))
                for x, y in arc(0, 2 * pi, reach, (col, row), dashes)[1:]:
                    angle = round(atan2(y - row, x - col) / pi * _DASH_ANGLES) % _DASH_ANGLES
                    yield centred(_dash(camera.size, ink, angle), camera.pixel((x, y)))


def _footprints(
    nodes: tuple[Position, ...], portals: set[tuple[Position, Position]]
) -> list[tuple[Position, Direction]]:
    """Place a footprint between each two tiles of a round, where no pellet lies."""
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


@lru_cache(maxsize=256)
def _dash(size: int, color: Color, angle: int) -> Surface:
    """Return a piece of a ring, at that angle from its centre."""
    pen = Pen.centred(max(4, size * 2 // 3))
    dx, dy = 0.6 * sin(pi * angle / _DASH_ANGLES), -0.6 * cos(pi * angle / _DASH_ANGLES)
    for ink, width in ((BACKGROUND, 0.5), (color, 0.24)):
        pen.stroke(ink, [(-dx, -dy), (dx, dy)], width)
    return pen.picture()

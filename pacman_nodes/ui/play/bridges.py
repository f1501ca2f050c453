"""Drawing a bridge's deck again, over whoever passes beneath it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache

from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Direction, Position, Tile
from pacman_nodes.ui.art.maze_view import MazeView
from pacman_nodes.ui.art.tiles import bridge_picture

_OPACITY = 165  # he must stay easy to find


def bridges_over(position: Position, facing: Direction, bridges: Collection[Tile]) -> list[Tile]:
    """Those that cover any of somebody who is on the lower path."""
    if not bridges or facing.dx:
        return []
    col, row = round(position[0]), round(position[1])
    return [(col, near) for near in (row - 1, row, row + 1) if (col, near) in bridges]


def draw_decks(area: Surface, maze: MazeView, bridges: Iterable[Tile]) -> None:
    camera = maze.camera
    for col, row in bridges:
        area.blit(_deck(camera.size, maze.color), camera.rect((col - 1, row - 1)))
        for tile in ((col - 1, row), (col, row), (col + 1, row)):
            if tile in maze.pellets_left:
                maze.draw_pellet(area, tile)


@lru_cache(maxsize=4)
def _deck(size: int, color: Color) -> Surface:
    deck = bridge_picture(size, color).copy()
    deck.set_alpha(_OPACITY)
    return deck

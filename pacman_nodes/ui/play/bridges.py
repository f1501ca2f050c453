"""Drawing a bridge's deck again, over whoever passes beneath it."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.ui.art.dirty_surface import DirtySurface
from pacman_nodes.ui.art.painter import MazePainter
from pacman_nodes.ui.art.tiles import bridge_picture
from pacman_nodes.ui.play.actor_sprites import Figure, draw_figures

_OPACITY = 165  # he must stay easy to find


def draw_lower_decks(
    canvas: DirtySurface, maze: MazePainter, bridges: Collection[Tile], *groups: list[Figure]
) -> list[list[Figure]]:
    """Draw those who are under a bridge, and its deck over them. Returns the others of each group."""
    others: list[list[Figure]] = []
    decks = set()
    for figures in groups:
        others.append([])
        for figure in figures:
            if over := _bridges_over(figure, bridges):
                draw_figures(canvas, [figure])
                decks.update(over)
            else:
                others[-1].append(figure)
    for col, row in sorted(decks):
        canvas.blits([(_deck(maze.camera.size, maze.color), canvas.camera.rect((col - 1, row - 1)).topleft)])
        canvas.blits(maze.pellet_stamps([(col - 1, row), (col, row), (col + 1, row)], canvas.camera))
    return others


def _bridges_over(figure: Figure, bridges: Collection[Tile]) -> list[Tile]:
    """Those that cover any of somebody who is on the lower path."""
    if figure.facing.dx:
        return []
    col, row = round(figure.position[0]), round(figure.position[1])
    return [tile for tile in ((col, row - 1), (col, row), (col, row + 1)) if tile in bridges]


@lru_cache(maxsize=4)
def _deck(size: int, color: Color) -> Surface:
    deck = bridge_picture(size, color).copy()
    deck.set_alpha(_OPACITY)
    return deck

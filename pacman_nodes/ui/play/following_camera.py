"""The camera of a maze that is too large for the window."""

from __future__ import annotations

from pacman_nodes.maze.geometry import Box, Position
from pacman_nodes.ui.art.painter import Camera


def following_camera(pacman: Position, maze: Box, tile: int, view: tuple[int, int]) -> Camera:
    """Centred on Pac-Man, but never showing more than a tile beyond the maze."""
    bounds = maze.grown(1)

    def clamp(value: float, low: int, high: int, pixels: int) -> float:
        half = pixels / tile / 2 - 0.5
        return max(low + half, min(high - half, value)) if high - low > 2 * half else (low + high) / 2

    col, row = (
        clamp(pacman[0], bounds.left, bounds.right, view[0]),
        clamp(pacman[1], bounds.top, bounds.bottom, view[1]),
    )
    return Camera.centred(tile, (col, row), view)

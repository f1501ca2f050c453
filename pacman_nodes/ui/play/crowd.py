"""Spreading out the ghosts in a crowded home, where the game itself keeps several on one spot."""

from __future__ import annotations

from math import ceil

from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Position

_ROOM_FOR = 3  # ghosts at their full size
_SCALES = (1, 0.85, 0.7)  # from the door inward


class Crowd:
    def __init__(self, board: BoardDescription) -> None:
        self.home = home = board.home
        self.seats: dict[int, Position] = {}
        if home is None:
            return
        self.inside = home.block
        waiting = [index for index, ghost in enumerate(board.ghosts) if self.inside.holds(ghost.start.position)]
        if len(waiting) <= _ROOM_FOR:
            return
        rows = 2 if len(waiting) <= 10 else 3
        cols = ceil(len(waiting) / rows)
        across, down = min(1.4, (home.block.width - 2.7) / (cols - 1)), 1.3 if rows == 2 else 1.05
        for number, index in enumerate(waiting):
            row, col = divmod(number, cols)
            in_row = min(cols, len(waiting) - row * cols)
            offset = (col - (in_row - 1) / 2) * across, (row - (rows - 1) / 2) * down
            self.seats[index] = home.centre[0] + offset[0], home.centre[1] + offset[1]

    def place(self, ghost: int, position: Position) -> tuple[Position, float]:
        """Where to draw a ghost who has a seat, and at what scale. He grows as he rises to the door."""
        if self.home is None or not self.inside.holds(position):
            return position, 1
        (col, row), (seat_col, seat_row) = position, self.seats[ghost]
        seated = max(0, min(1, (row - self.inside.top) / 1.5))
        seat_row += (row - self.home.centre[1]) * (0.2 if ghost % 2 else -0.2)
        scale = _SCALES[round(seated * (len(_SCALES) - 1))]
        return (col + (seat_col - col) * seated, row + (seat_row - row) * seated), scale

"""The ghosts' home: where it lies under its entrance, and the numbers of its nodes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from pacman_nodes.maze.geometry import Box, Position, Tile, tidy

ENTRANCE = -1
CENTRE = -2
# Each is the middle, the top and the bottom of the line on which the ghost on that side bounces.
OWN_NODES = {"left": (-3, -4, -5), "right": (-6, -7, -8)}
_QUEUE_OFFSETS = (-2, 2, -1.5, 1.5, -1, 1, -0.5, 0.5)


@dataclass(frozen=True, slots=True)
class Home:
    entrance: Position

    @property
    def block(self) -> Box:
        """The tiles it needs, walls included: 8 x 5 under the edge of a tile, 7 x 5 under its middle."""
        col, row = self.entrance
        return Box(floor(col) - 3, int(row) + 1, ceil(col) + 3, int(row) + 5)

    @property
    def door(self) -> tuple[Tile, ...]:
        col, row = self.entrance
        return tuple((door, int(row) + 1) for door in range(floor(col), ceil(col) + 1))

    @property
    def centre(self) -> Position:
        return self.entrance[0], self.entrance[1] + 3

    @property
    def side_offset(self) -> float:
        """How far the ghosts on the left and the right are from the middle."""
        return (self.block.width - 4) / 2

    def queue_offset(self, turn: int, taken: Sequence[float]) -> float:
        """How far from the middle a level's own ghost waits: as far as can be from those who are there before him."""
        offsets = [offset for offset in _QUEUE_OFFSETS if abs(offset) <= self.side_offset]
        taken = [0, *taken]
        for _ in range(turn):
            taken.append(max(offsets, key=lambda offset: sorted(abs(offset - other) for other in taken)))
        return taken[-1]

    def bounce_positions(self, offset: float) -> list[Position]:
        col, row = self.centre
        return [tidy((col + offset, row + bounce)) for bounce in (0, -0.5, 0.5)]

"""Sets of tiles as the bits of one number, so that thousands of readings of a grid can be tried."""

from __future__ import annotations

from functools import cache

from pacman_nodes.maze.geometry import Box, Tile
from pacman_nodes.maze.text.grid import Grid

_MOST_PARTS = 24
_MOST_WORK = 8_000_000_000  # a few seconds
_WORK_A_STEP = 4000  # whatever the size of the grid


class TooHardError(Exception):
    """A file's grids are too many, or too large and mixed, to try all their readings."""


class Effort:
    """The work that one file has taken, in tiles gone over. Counting it, not time, gives one answer everywhere."""

    def __init__(self) -> None:
        self._work = 0

    def spend(self, steps: int, tiles: int) -> None:
        self._work += steps * (tiles + _WORK_A_STEP)
        if self._work > _MOST_WORK:
            raise TooHardError


class Masks:
    """A row takes one bit more than its tiles, which keeps a step sideways from reaching the next row."""

    def __init__(self, grid: Grid, effort: Effort) -> None:
        self._effort = effort
        self.stride = grid.width + 1
        self.whole = Box(0, 0, grid.width - 1, grid.height - 1)
        self.places = dict(sorted(grid.places().items(), key=lambda item: -len(item[1])))
        self.of = {symbol: self.mask(tiles) for symbol, tiles in self.places.items()}
        self.boxes = {symbol: Box.around(tiles) for symbol, tiles in self.places.items()}
        self.inside = cache(self._inside)
        self.spend(len(self.of) * 50 + grid.width * grid.height // 20)

    def spend(self, steps: int) -> None:
        self._effort.spend(steps, self.stride * self.whole.height)

    def mask(self, tiles: list[Tile]) -> int:
        digits = bytearray(b"0" * (self.stride * self.whole.height + 1))
        for col, row in tiles:
            digits[-1 - row * self.stride - col] = ord("1")
        return int(digits, 2)

    def tiles(self, mask: int) -> list[Tile]:
        bits = (index for index, digit in enumerate(reversed(f"{mask:b}")) if digit == "1")
        return [(index % self.stride, index // self.stride) for index in bits]

    def union(self, symbols: frozenset[str] | set[str]) -> int:
        return sum(self.of[symbol] for symbol in symbols)

    def rim(self, box: Box) -> int:
        return self.inside(box) & ~self.inside(Box(box.left + 1, box.top + 1, box.right - 1, box.bottom - 1))

    def middle(self, box: Box) -> int:
        """Where a ghosts' house would be."""
        across, down = box.width // 4, box.height // 4
        return self.inside(Box(box.left + across, box.top + down, box.right - across, box.bottom - down))

    def shifted(self, mask: int) -> tuple[int, int, int, int]:
        """Moved right, left, down and up."""
        return mask << 1, mask >> 1, mask << self.stride, mask >> self.stride

    def beside(self, mask: int) -> int:
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def squares(self, mask: int) -> int:
        """The top left tile of every full square of 2 x 2."""
        pairs = mask & mask >> 1
        return pairs & pairs >> self.stride

    def wide(self, mask: int) -> int:
        """The tiles that lie in such a square."""
        pairs = self.squares(mask) * 3
        return pairs | pairs << self.stride

    def loops(self, mask: int) -> int:
        """How many separate walls this connected floor goes round, by Euler's formula."""
        joins = (mask & mask >> 1).bit_count() + (mask & mask >> self.stride).bit_count()
        return joins - mask.bit_count() + 1 - self.squares(mask).bit_count()

    def flood(self, start: int, floor: int, wrap: Box | None = None) -> int:
        """The floor that can be reached from `start`, also across the sides of `wrap`."""
        reached, front, steps = 0, start & floor, 0
        while front:
            while front:
                reached |= front
                front = self.beside(front) & floor & ~reached
                steps += 1
            if wrap:
                front = self.across(reached, wrap) & floor & ~reached
        self.spend(steps)
        return reached

    def largest_part(self, floor: int, wrap: Box) -> int:
        best, left = 0, floor & self.beside(floor)
        for _ in range(_MOST_PARTS):
            if left.bit_count() <= best.bit_count():
                break
            part = self.flood(left & -left, floor, wrap)
            best = max(best, part, key=int.bit_count)
            left &= ~part
        return best

    def across(self, mask: int, box: Box) -> int:
        """The tiles that face these from the opposite side of the box."""
        left, top = self.inside(box._replace(right=box.left)), self.inside(box._replace(bottom=box.top))
        across, down = box.width - 1, (box.height - 1) * self.stride
        return (mask & left) << across | (mask >> across) & left | (mask & top) << down | (mask >> down) & top

    def _inside(self, box: Box) -> int:
        row = ((1 << max(0, box.width)) - 1) << box.left
        return sum(row << (number * self.stride) for number in range(box.top, box.bottom + 1))

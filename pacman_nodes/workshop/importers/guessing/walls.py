"""Which symbols are floor: those that make the best maze of a grid. Sets of tiles are the bits of one number."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Iterator, Mapping
from functools import cache
from math import log, sqrt
from typing import NamedTuple

from pacman_nodes.maze.geometry import Box, Tile
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers.words import Hints, keys_of, number_symbol

_MOST_PARTS = 24
_MOST_WORK = 8_000_000_000  # a few seconds
_WORK_A_STEP = 4000  # whatever the size of the grid
Points = dict[str, float]  # for each legend key
_NAMED = 8.0  # a cell that is itself a word
_HINTED = 4.0  # a constant or a comment, which may be about something else
_CHARACTERS: dict[str, Points] = {
    ".": {"pellet": 6, "floor": -1, "wall": -2},
    "·•∙⋅": {"pellet": 6, "power": 1, "floor": -2, "wall": -4},
    " ": {"floor": 4, "pellet": -1, "wall": -3, "power": -6, "player": -4, "ghost": -4, "door": -4, "portal": -4},
    "_": {"floor": 2, "door": 1, "power": -3, "player": -3, "ghost": -3},
    "o": {"power": 2.5, "pellet": 2, "player": 1, "floor": -2, "ghost": -3},
    "*": {"power": 2.5, "pellet": 2, "floor": -2, "ghost": -3},
    "O": {"power": 2, "pellet": 1},
    "+●○◉": {"power": 2, "pellet": 1, "floor": -2, "ghost": -3},
    "@": {"player": 2.5, "wall": -1, "power": 1},
    "P": {"player": 2.5, "wall": -3, "floor": -0.5, "power": 0.5},
    "p": {"player": 1.5, "power": 2, "pellet": 0.5, "ghost": 0.5},
    "MSCc<>►ᗧ": {"player": 1},
    "Gg&": {"ghost": 4},
    "BbIiKkRrYycm": {"ghost": 1},
    "#": {"wall": 4},
    "%": {"wall": 2, "ghost": 1},
    "WwXx|": {"wall": 1.5},
    "X$": {"power": 0.5},
    "-=": {"door": 3, "wall": 0.5, "power": -3, "player": -3, "ghost": -3},
    "Tt": {"portal": 1},
    "Ff": {"floor": 1},
    "0": {"floor": 1, "power": -1, "player": -2, "ghost": -2},
    "1": {"wall": 1},
}
_LINES_AND_BLOCKS = re.compile("[\u2500-\u259f■]")
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")
_STARTS = 5
_RARE = 8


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
        """Return where a ghosts' house would be."""
        across, down = box.width // 4, box.height // 4
        return self.inside(Box(box.left + across, box.top + down, box.right - across, box.bottom - down))

    def shifted(self, mask: int) -> tuple[int, int, int, int]:
        """Return the tiles moved right, left, down and up."""
        return mask << 1, mask >> 1, mask << self.stride, mask >> self.stride

    def beside(self, mask: int) -> int:
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def squares(self, mask: int) -> int:
        """Return the top left tile of every full square of 2 x 2."""
        pairs = mask & mask >> 1
        return pairs & pairs >> self.stride

    def wide(self, mask: int) -> int:
        """Return the tiles that lie in such a square."""
        pairs = self.squares(mask) * 3
        return pairs | pairs << self.stride

    def loops(self, mask: int) -> int:
        """Return how many separate walls this connected floor goes round, by Euler's formula."""
        joins = (mask & mask >> 1).bit_count() + (mask & mask >> self.stride).bit_count()
        return joins - mask.bit_count() + 1 - self.squares(mask).bit_count()

    def flood(self, start: int, floor: int, wrap: Box | None = None) -> int:
        """Return the floor that can be reached from `start`, also across the sides of `wrap`."""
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
        """Return the tiles that face these from the opposite side of the box."""
        left, top = self.inside(box._replace(right=box.left)), self.inside(box._replace(bottom=box.top))
        across, down = box.width - 1, (box.height - 1) * self.stride
        return (mask & left) << across | (mask >> across) & left | (mask & top) << down | (mask >> down) & top

    def _inside(self, box: Box) -> int:
        row = ((1 << max(0, box.width)) - 1) << box.left
        return sum(row << (number * self.stride) for number in range(box.top, box.bottom + 1))


def prior_points(symbol: str, hints: Hints) -> Points:
    plain = number_symbol(symbol) if re.fullmatch(r"[0-9]{1,9}", symbol) else symbol
    points: Points = {}
    for characters, theirs in _CHARACTERS.items():
        if len(plain) == 1 and plain in characters:
            points |= theirs
    if _LINES_AND_BLOCKS.fullmatch(symbol):
        points = {"wall": 4}
    elif _COLOR.fullmatch(symbol):
        points = _color_points(symbol)
    for keys, weight in ((keys_of(symbol), _NAMED), (hints.get(plain, set()), _HINTED)):
        if keys:  # a name says more than a shape does
            points = {key: value / 2 for key, value in points.items()}
            points |= {key: max(0, points.get(key, 0)) + weight for key in keys}
    return points


def _color_points(color: str) -> Points:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in bytes.fromhex(color[1:])))
    if value < 0.15:
        return {"floor": 1, "wall": 0.5}
    if saturation < 0.5:
        return {"power": 1} if value > 0.8 else {}
    if 0.58 < hue < 0.72:
        return {"wall": 1.5}
    return {"player": 2} if 0.13 < hue < 0.19 else {"ghost": 0.5}


class FloorGuess(NamedTuple):
    """The maze that comes of taking these symbols for floor."""

    points: float
    floor: frozenset[str]
    reach: int
    box: Box  # without the blank margin outside the walls


class WallSearch:
    def __init__(self, masks: Masks, priors: Mapping[str, Points], given: Mapping[str, str]) -> None:
        self.masks = masks
        self.free = [symbol for symbol in masks.of if symbol not in given]
        self.given_floor = frozenset(symbol for symbol, key in given.items() if key not in ("wall", "door"))
        self.leaning = {symbol: _leaning(priors[symbol], len(masks.places[symbol])) for symbol in self.free}
        background = next(symbol for symbol, mask in masks.of.items() if mask & 1)
        drawn = _joined([box for symbol, box in masks.boxes.items() if symbol != background] or [masks.whole])
        self.mirrored = {
            symbol: masks.mask([(drawn.left + drawn.right - col, row) for col, row in tiles if drawn.holds((col, row))])
            for symbol, tiles in masks.places.items()
        }
        self.shape = cache(self._shape)

    def shapes(self) -> list[FloorGuess]:
        """Return the best shapes and those that differ from the very best in one symbol, best first."""
        peaks = {self._climb(self.given_floor | start) for start in self._starts()}
        best = max(peaks, key=_rank)
        return sorted(peaks | set(self._neighbours(best)), key=_rank, reverse=True)

    def _starts(self) -> Iterator[set[str]]:
        rare = {symbol for symbol in self.free if len(self.masks.places[symbol]) <= _RARE}
        yield set()
        for symbol in self.free[:_STARTS]:
            yield {symbol}
            yield {symbol} | rare

    def _climb(self, floor: frozenset[str]) -> FloorGuess:
        shape = self.shape(floor)
        while (better := max(self._neighbours(shape), key=_rank, default=shape)).points > shape.points:
            shape = better
        return shape

    def _neighbours(self, shape: FloorGuess) -> Iterator[FloorGuess]:
        return (self.shape(shape.floor ^ {symbol}) for symbol in self.free)

    def _shape(self, floor: frozenset[str]) -> FloorGuess:
        masks = self.masks
        masks.spend(50 + 3 * len(masks.of))
        walls = [symbol for symbol in masks.of if symbol not in floor]
        box = self._walled_box(floor, walls)
        reach = masks.largest_part(masks.union(floor) & masks.inside(box), box)
        if not reach or (self.free and not walls):
            return FloorGuess(-1000, floor, reach, box)
        rim = masks.rim(box)
        fronts = self._dead_end_fronts(reach, rim)
        beside = masks.beside(reach)
        touching = [tiles for symbol in walls if (tiles := masks.of[symbol] & beside)]
        main = max((masks.of[symbol] & reach for symbol in sorted(floor)), key=int.bit_count)
        squares, middle = masks.squares(reach), masks.middle(box)
        house = masks.squares(reach & ~main) | (squares & ~masks.squares(main) & middle)
        mouths = reach & rim
        tunnels = mouths & masks.across(mouths, box) & ~masks.beside(mouths)
        points = (
            0.3 * (reach & ~masks.wide(reach)).bit_count()  # the floor connects, in corridors one tile wide
            - 2.0 * sqrt(squares.bit_count() - 0.8 * house.bit_count())  # but for the ghosts' house
            - 0.5 * mouths.bit_count()  # walls enclose it
            + 1.0 * min(8, tunnels.bit_count())
            - 4.0
            * (sqrt(1 + (fronts & ~middle).bit_count() + 0.3 * (fronts & middle).bit_count()) - 1)  # dead ends are few
            - 1.5 * sqrt((reach & ~sum(self.mirrored[symbol] for symbol in floor)).bit_count())  # most are symmetrical
            - 5.0 * log(len(touching) or 1)  # one kind of wall is likelier than two
        )
        for tiles in touching:
            # Walls run along corridors. A symbol that stands only where they end is more of the corridor.
            blocking = (tiles & fronts).bit_count()
            points -= 2.5 * blocking * (blocking / tiles.bit_count()) ** 2
        for symbol in floor - self.given_floor:
            points += self.leaning[symbol] - (0 if masks.of[symbol] & reach else 0.5)
        return FloorGuess(points, floor, reach, box)

    def _walled_box(self, floor: frozenset[str], walls: list[str]) -> Box:
        """Return the box around the walls, unless the main floor goes on outside it, as in a maze with no
        outer wall.
        """
        masks = self.masks
        if not walls or not floor:
            return masks.whole
        box = _joined([masks.boxes[symbol] for symbol in walls])
        inside = masks.inside(box)
        main = max(sorted(floor), key=lambda symbol: (masks.of[symbol] & inside).bit_count())
        return masks.whole if masks.of[main] & ~inside else box

    def _dead_end_fronts(self, reach: int, rim: int) -> int:
        """Return the tiles that dead ends run into."""
        masks, fronts = self.masks, 0
        from_left, from_right, from_above, from_below = masks.shifted(reach)
        inner = reach & ~rim
        across, down = inner & ~(from_above | from_below), inner & ~(from_left | from_right)
        fronts |= (across & from_left & ~from_right) << 1 | (across & from_right & ~from_left) >> 1
        fronts |= (down & from_above & ~from_below) << masks.stride | (down & from_below & ~from_above) >> masks.stride
        return fronts


def _rank(shape: FloorGuess) -> tuple[float, list[str]]:
    return round(shape.points, 6), sorted(shape.floor)


def _joined(boxes: list[Box]) -> Box:
    return Box.around([corner for box in boxes for corner in (box[:2], box[2:])])


def _leaning(prior: Points, number: int) -> float:
    """Return how much more a symbol looks like floor than like a wall."""
    keys = ("floor", "pellet") if number > 2 * _RARE else ("floor", "pellet", "power", "player", "ghost", "portal")
    return max(prior.get(key, 0) for key in keys) - max(prior.get("wall", 0), prior.get("door", -9))

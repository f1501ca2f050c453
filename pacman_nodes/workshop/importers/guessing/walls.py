"""Which symbols are floor: those that make the best maze of a grid."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from math import log, sqrt
from typing import NamedTuple

from pacman_nodes.maze.geometry import Box
from pacman_nodes.workshop.importers.guessing.masks import Masks
from pacman_nodes.workshop.importers.guessing.priors import Points

_STARTS = 5
_RARE = 8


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
        """The best shapes and those that differ from the very best in one symbol, best first."""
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
        """The box around the walls, unless the main floor goes on outside it, as in a maze with no outer wall."""
        masks = self.masks
        if not walls or not floor:
            return masks.whole
        box = _joined([masks.boxes[symbol] for symbol in walls])
        inside = masks.inside(box)
        main = max(sorted(floor), key=lambda symbol: (masks.of[symbol] & inside).bit_count())
        return masks.whole if masks.of[main] & ~inside else box

    def _dead_end_fronts(self, reach: int, rim: int) -> int:
        """The tiles that dead ends run into."""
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
    """How much more a symbol looks like floor than like a wall."""
    keys = ("floor", "pellet") if number > 2 * _RARE else ("floor", "pellet", "power", "player", "ghost", "portal")
    return max(prior.get(key, 0) for key in keys) - max(prior.get("wall", 0), prior.get("door", -9))

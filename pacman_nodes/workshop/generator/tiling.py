"""Covering the lattice with wall pieces. The seams between the pieces are the corridors.

A seam cannot stop short, so there are no dead ends. What is left to get right is taste: each piece is given a
number of flaws, and the pieces round a flawed one are taken up and laid again for a few rounds.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from random import Random
from typing import NamedTuple

from pacman_nodes.maze.geometry import Box, reading_order
from pacman_nodes.workshop.generator.lattice import NARROW, Cell, Lattice

# Each picture, its rows set apart by slashes, has a weight that its turns and reflections share.
FAMILIES = {
    "box": {"#": 4, "##/##": 6},
    "bar": {"##": 30, "###": 20, "####": 2},
    "L": {"##/#.": 70, "###/#..": 70, "###/#../#..": 12},
    "T": {"###/.#.": 160, "###/.#./.#.": 24, "####/.#..": 40, "#####/..#..": 12},
    "plus": {".#./###/.#.": 50},
    "S": {"##./.##": 16},
    "U": {"#.#/###": 8},
}
PLAIN = ("box", "bar")
_LONGEST_BLIND_RUN = 14  # tiles of corridor without an exit
_LARGEST_PIECE = 54  # tiles, with half the corridor round it
_LARGEST_BOX = 32
_ROOMY = 36  # cells in half a board
# How many more flaws each round of fixing overlooks: the later ones are spent on the worst pieces.
_ROUNDS = (0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3)
_PIECES_TRIED = 5


class Shape(NamedTuple):
    """`cells` are offsets from the first cell in reading order."""

    family: str
    cells: tuple[Cell, ...]
    weight: float


def _orientations(picture: str) -> list[tuple[Cell, ...]]:
    cells = [(col, row) for row, line in enumerate(picture.split("/")) for col, mark in enumerate(line) if mark == "#"]
    found = set()
    for _ in range(4):
        cells = [(-row, col) for col, row in cells]
        found |= {_from_first(cells), _from_first([(-col, row) for col, row in cells])}
    return sorted(found)


def _from_first(cells: list[Cell]) -> tuple[Cell, ...]:
    ordered = sorted(cells, key=reading_order)
    first_col, first_row = ordered[0]
    return tuple((col - first_col, row - first_row) for col, row in ordered)


def _shapes() -> Iterator[Shape]:
    for family, pictures in FAMILIES.items():
        for picture, weight in pictures.items():
            orientations = _orientations(picture)
            for cells in orientations:
                yield Shape(family, cells, weight / len(orientations))


_SHAPES = tuple(_shapes())
REACH = tuple(sorted({cell for shape in _SHAPES for cell in shape.cells}))


@lru_cache(maxsize=4096)
def shapes_within(room: frozenset[Cell]) -> tuple[Shape, ...]:
    """Return the shapes that need only these offsets of `REACH`. The same few gaps come up again and again."""
    return tuple(shape for shape in _SHAPES if room.issuperset(shape.cells))


@dataclass(frozen=True, eq=False, slots=True)
class Piece:
    family: str
    cells: tuple[Cell, ...] = ()
    half: tuple[Cell, ...] = ()  # those that are not right of the middle column


OUTSIDE = Piece("outside")
HOME = Piece("home")


class Tiling:
    """The pieces of the left half and the middle column. The right half is their mirror image."""

    def __init__(self, rng: Random, lattice: Lattice, notches: Collection[Cell]) -> None:
        self._rng = rng
        self._lattice = lattice
        # Each maze has its favourite families, which gives it a character of its own.
        self._family_weights = {family: rng.choice((1, 2, 3)) for family in FAMILIES}
        half = Box(0, 0, lattice.middle, len(lattice.heights) - 1)
        framed = Box(-1, -1, half.right, half.bottom + 1)
        self._owners = {cell: OUTSIDE for cell in framed.tiles() if cell in notches or not half.holds(cell)}
        self._owners |= {cell: HOME for cell in lattice.home.tiles() if half.holds(cell)}
        self._free = set(half.tiles()) - self._owners.keys()
        self._pieces: dict[Piece, None] = {}  # in the order of laying, which a set would not keep
        # A small board has few flawless tilings, and every seed would settle on one of them.
        self._tolerated = 1 + max(0, _ROOMY - half.width * half.height) // 5
        self._fill(self._free)
        for lenience in _ROUNDS:
            for piece in list(self._pieces):
                if piece in self._pieces and self._flaws(piece) > self._tolerated + lenience:
                    self._replace(piece)

    def owner(self, cell: Cell) -> Piece:
        """Return the piece on a cell of the left half, of the middle column, or of the frame just outside them."""
        return self._owners[cell]

    def is_island(self, piece: Piece) -> bool:
        """Tell whether it has a corridor all round it that it does not share with its mirror image."""
        return piece in self._pieces and all(col < self._lattice.middle for col, _ in piece.cells)

    def is_varied(self) -> bool:
        return 4 * sum(piece.family not in PLAIN for piece in self._pieces) >= len(self._pieces)

    def _place(self, piece: Piece) -> None:
        self._pieces[piece] = None
        for cell in piece.half:
            self._owners[cell] = piece
            self._free.remove(cell)

    def _remove(self, piece: Piece) -> None:
        del self._pieces[piece]
        for cell in piece.half:
            del self._owners[cell]
            self._free.add(cell)

    def _replace(self, flawed: Piece) -> None:
        """Replace a piece and some of its neighbours, unless the new ones are worse."""
        neighbours = [piece for piece in self._seams(flawed) if piece in self._pieces]
        old = [flawed, *self._rng.sample(neighbours, min(len(neighbours), self._rng.randint(1, 3)))]
        old_flaws = 0
        for piece in old:
            old_flaws += self._flaws(piece)
            self._remove(piece)
        new, new_flaws = self._fill([cell for piece in old for cell in piece.half], give_up_above=old_flaws)
        if new_flaws > old_flaws:
            for piece in new:
                self._remove(piece)
            for piece in old:
                self._place(piece)

    def _fill(self, cells: Iterable[Cell], give_up_above: float = inf) -> tuple[list[Piece], int]:
        """Cover the free cells, and return the new pieces and the sum of their flaws."""
        pieces, total = [], 0
        for cell in sorted(cells, key=reading_order):
            if cell in self._free and total <= give_up_above:
                piece, flaws = self._choose(cell)
                self._place(piece)
                pieces.append(piece)
                total += flaws
        return pieces, total

    def _choose(self, first: Cell) -> tuple[Piece, int]:
        tried: list[tuple[Piece, int]] = []
        for piece in self._candidates(first):
            tried.append((piece, self._flaws(piece)))
            if tried[-1][1] <= self._tolerated or len(tried) == _PIECES_TRIED:
                break
        return min(tried, key=lambda entry: entry[1])

    def _candidates(self, first: Cell) -> Iterator[Piece]:
        """Yield the pieces that may begin on a cell, in weighted random order. A block or a short bar always may."""
        col, row = first
        free, middle = self._free, self._lattice.middle
        # Beyond the axis, a cell is as free as its mirror image.
        room = frozenset(at for at in REACH if (middle - abs(middle - col - at[0]), row + at[1]) in free)
        draws = [
            (self._rng.random() / (weight * self._family_weights[family]), family, offsets)
            for family, offsets, weight in shapes_within(room)
        ]
        for _, family, offsets in sorted(draws):
            cells = tuple([(col + across, row + down) for across, down in offsets])
            if self._suits_the_axis(cells) and self._keeps_walls_thick(cells):
                yield Piece(family, cells, tuple([cell for cell in cells if cell[0] <= middle]))

    def _suits_the_axis(self, cells: tuple[Cell, ...]) -> bool:
        """A piece in the middle column must be its own mirror image, and leave Pac-Man's start open."""
        middle, line = self._lattice.middle, self._lattice.start_line
        if max(cells)[0] < middle:
            return True
        covers_start = (middle, line - 1) in cells and (middle, line) in cells
        return not covers_start and all(self._lattice.mirrored(cell) in cells for cell in cells)

    def _keeps_walls_thick(self, cells: tuple[Cell, ...]) -> bool:
        """A narrow cell needs a wide one beside it, in this piece or in one that is yet to be laid."""
        widths = self._lattice.widths
        for col, row in cells:
            if widths[col] == NARROW:
                beside = [side for side in (col - 1, col + 1) if (side, row) in cells]
                thin_neck = (col, row + 1) in cells and not any((side, row + 1) in cells for side in beside)
                if not beside or thin_neck:
                    return False
                continue
            for way in (-1, 1):
                near, far = (col + way, row), (col + 2 * way, row)
                stranded = near in self._free and near not in cells and (far not in self._free or far in cells)
                if stranded and widths[col + way] == NARROW:
                    return False
        return True

    def _flaws(self, piece: Piece) -> int:
        """Return what is wrong with a piece among those that are laid."""
        widths, heights = self._lattice.widths, self._lattice.heights
        area = sum(widths[col] * heights[row] for col, row in piece.cells)
        flaws = 4 * (area > (_LARGEST_BOX if piece.family == "box" else _LARGEST_PIECE))
        if len(piece.cells) == 1:
            flaws += 6 if area < 12 else 2 if area < 15 else 0
        # Plain pieces fit anywhere, so they would take over if they cost nothing.
        flaws += piece.family in PLAIN
        for neighbour, length in self._seams(piece).items():
            if length > _LONGEST_BLIND_RUN:
                flaws += 4 * (length - _LONGEST_BLIND_RUN)
            if neighbour.family == piece.family:
                flaws += 1 + (length > _LONGEST_BLIND_RUN // 2)
        return flaws + self._crossroads(piece)

    def _seams(self, piece: Piece) -> dict[Piece, int]:
        """Return the length in tiles of the corridor between a piece and each neighbour. It has no exits on the way."""
        widths, heights, middle = self._lattice.widths, self._lattice.heights, self._lattice.middle
        seams: dict[Piece, int] = {}
        across_axis = set()
        for col, row in piece.half:
            width = widths[col] if col == middle else 2 * widths[col]
            for cell, length in (
                ((col, row - 1), width),
                ((col, row + 1), width),
                ((col - 1, row), 2 * heights[row]),
                ((col + 1, row), 2 * heights[row]),
            ):
                neighbour = self._owners.get(cell, piece)
                if neighbour is not piece:
                    seams[neighbour] = seams.get(neighbour, 0) + length
                    if cell[0] == col == middle:
                        across_axis.add(neighbour)
        # Lengths are counted for both halves, but only a seam that crosses the axis joins its mirror image.
        return {neighbour: length if neighbour in across_axis else length // 2 for neighbour, length in seams.items()}

    def _crossroads(self, piece: Piece) -> int:
        """Count the four-way junctions on a piece's corners. Many of them make a maze look like graph paper."""
        owners, cells = self._owners, piece.cells
        found = 0
        for col, row in piece.half:
            for side in (col - 1, col + 1):
                beside = owners.get((side, row), piece)
                if beside is not piece:
                    for level in (row - 1, row + 1):
                        if (col, level) not in cells:
                            over, corner = owners.get((col, level)), owners.get((side, level))
                            found += over is not None and corner not in (None, beside, over)
        return found

"""The lines on which corridors may run, the cells between them, and the outer wall with its tunnels."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from random import Random

from pacman_nodes.maze.geometry import Box

Cell = tuple[int, int]
# A corridor and the two tiles of wall beside it.
PITCH = 3
# A cell this narrow never has a corridor on both sides. It lets corridors jog, which hides the lattice.
NARROW = 2
_COLUMN_WEIGHTS = {NARROW: 30, PITCH: 100, 4: 8, 5: 1}
_HOME_ROWS = 2
# Up to this many tiles across, the plainest lattice leaves too few mazes to choose from.
_CRAMPED = 22
_ROWS_PER_TUNNEL = 9
_DEEPEST = 6  # tiles
_SHALLOW = 3  # a notch this shallow may be tall, or lie near a corner, without making a blob or a long blind bend


@dataclass(frozen=True)
class Lattice:
    """Cell (col, row) lies between the lines xs[col] and xs[col + 1], and ys[row] and ys[row + 1]."""

    xs: list[int]
    ys: list[int]
    widths: list[int]
    heights: list[int]
    home: Box  # in cells
    start_line: int  # Pac-Man starts in the middle of this line of ys

    @cached_property
    def middle(self) -> int:
        """Return the column of cells that the mirror's axis runs through."""
        return len(self.widths) // 2

    @property
    def ring(self) -> Box:
        """Return the tiles of the home and of the corridor round it."""
        left, top, right, bottom = self.home
        return Box(self.xs[left], self.ys[top], self.xs[right + 1], self.ys[bottom + 1])

    def mirrored(self, cell: Cell) -> Cell:
        return len(self.widths) - 1 - cell[0], cell[1]


def make_lattice(rng: Random, width: int, height: int) -> Lattice:
    """Return a mirrored lattice whose outermost lines lie one tile inside the grid."""
    # The ring hugs the home, which is 8 tiles wide on an even board and 7 on an odd one.
    if width % 2:
        across_home = [NARROW, 4, NARROW]
    else:
        across_home = [NARROW, 5, NARROW] if width <= _CRAMPED and rng.random() < 0.3 else [PITCH] * 3
    side = _side_widths(rng, (width - 3 - sum(across_home)) // 2, across_home[0])
    xs = list(accumulate([*reversed(side), *across_home, *side], initial=1))

    heights = _row_heights(rng, height - 3 - _HOME_ROWS * PITCH)
    above = len(heights) // 2
    if len(heights) > 6:
        above += rng.choices((-1, 0, 1), (2, 7, 1))[0]
    elif len(heights) <= 4 and rng.random() < 0.35:
        above = 1 if above == 2 else 2
    drop = 2 if len(heights) - above > 2 else 1
    ys = list(accumulate([*heights[:above], *[PITCH] * _HOME_ROWS, *heights[above:]], initial=1))

    home = Box(len(side), above, len(side) + 2, above + _HOME_ROWS - 1)
    return Lattice(xs, ys, _gaps(xs), _gaps(ys), home, home.bottom + 1 + drop)


def _side_widths(rng: Random, room: int, last: int) -> list[int]:
    """Return widths that fill `room` from the home outward, with no two narrow ones side by side."""
    widths = []
    while room:
        fitting = [
            width
            for width in _COLUMN_WEIGHTS
            if (room == width or room - width >= NARROW) and not (width == NARROW and NARROW in (last, room - width))
        ]
        (last,) = rng.choices(fitting, [_COLUMN_WEIGHTS[width] for width in fitting])
        widths.append(last)
        room -= last
    return widths


def _row_heights(rng: Random, room: int) -> list[int]:
    heights = [PITCH] * (room // PITCH)
    spare = room % PITCH
    if len(heights) == 3 and rng.random() < 0.2:
        return rng.sample([PITCH, PITCH, PITCH + spare], 3)
    # As in the arcade, a tall row looks best at the top.
    tall = [0] if spare and rng.random() < 0.5 else []
    for row in tall + rng.sample(range(1, len(heights)), spare - len(tall)):
        heights[row] += 1
    return heights


def _gaps(lines: list[int]) -> list[int]:
    return [after - before for before, after in pairwise(lines)]


@dataclass
class Border:
    """The left half's. A tunnel is given by the crossing of lattice lines at its inner end."""

    notches: set[Cell] = field(default_factory=set)
    tunnels: list[tuple[int, int]] = field(default_factory=list)


def shape_border(rng: Random, lattice: Lattice) -> Border:
    border = Border()
    rows = len(lattice.heights)
    stretches = max(1, round(rows / _ROWS_PER_TUNNEL))
    for top, bottom in pairwise(rows * index // stretches for index in range(stretches + 1)):
        _shape_side(rng, lattice, border, range(top + 1, bottom - 1))
    _add_stubs(rng, lattice, border, range(lattice.home.top - 1), chance=0.65)
    _add_stubs(rng, lattice, border, range(rows - 1, lattice.start_line, -1), chance=0.3)
    return border


def _shape_side(rng: Random, lattice: Lattice, border: Border, rows: range) -> None:
    """Give these rows of the side a tunnel or two, and perhaps a stub."""
    # A lane of wall pieces stays between a notch and the home, so that the ring is not the only way past.
    reach = min(_DEEPEST if len(rows) > 3 else _SHALLOW, lattice.ring.left - 1 - PITCH)
    depths = [depth for depth in (1, 2) if lattice.xs[depth] - 1 <= reach]
    if not depths or rng.random() < (0.04 if len(rows) > 5 else 0.3):
        border.tunnels.append((0, rng.choice(rows[1:] if len(rows) > 4 else range(rows.start, rows.stop + 1))))
        return
    depth = rng.choice(depths)
    shallow = lattice.xs[depth] - 1 <= _SHALLOW
    room = rows if shallow else rows[1:-1]
    height = 2 if len(rows) < 6 else rng.choice((2, 2, 4, 5) if shallow else (2, 2, 3, 4))
    top = rng.choice(room[: len(room) - height + 1])
    border.notches.update(Box(0, top, depth - 1, top + height - 1).tiles())
    lines = [top + 1, top + height - 1] if height > 3 and shallow else [top + (height + rng.randrange(2)) // 2]
    border.tunnels += [(depth, line) for line in lines]

    clear = [row for row in rows if not top - 2 <= row <= top + height + 1]
    if clear and lattice.widths[0] <= _SHALLOW and rng.random() < 0.7:
        border.notches.add((0, rng.choice(clear)))


def _add_stubs(rng: Random, lattice: Lattice, border: Border, rows: range, chance: float) -> None:
    """Break up the corridor along the top or the bottom. `rows` are those that a stub may take, from the edge in."""
    if not rows:
        return
    col = lattice.middle - rng.choice((0, 0, 0, 0, 2))
    while col >= 2:
        crowded = any((col + aside, rows[0] + rows.step) in border.notches for aside in (-2, -1))
        if lattice.widths[col] > NARROW and not crowded and rng.random() < chance:
            depth = 2 if col >= 4 and len(rows) > 1 and rng.random() < 0.3 else 1
            border.notches.update((col, row) for row in rows[:depth])
        col -= rng.randint(4, 7)

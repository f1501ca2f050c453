"""The outer wall: the notches that it pushes into the board, and the tunnels through it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from pacman_nodes.maze.geometry import Box
from pacman_nodes.workshop.generator.lattice import NARROW, PITCH, Cell, Lattice

_ROWS_PER_TUNNEL = 9
_DEEPEST = 6  # tiles
_SHALLOW = 3  # a notch this shallow may be tall, or lie near a corner, without making a blob or a long blind bend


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

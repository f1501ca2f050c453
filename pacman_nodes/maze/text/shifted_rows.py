"""Telling when many loose ends have one cause: a row that has lost a cell, or gained one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.text.grid import Grid

Floor = Mapping[Tile, str]
FaultFinder = Callable[[Floor], Collection[Tile]]
_MOST_ROWS_TRIED = 12


def shifted_rows(grid: Grid, floor: Floor, faults: Collection[Tile], faults_of: FaultFinder) -> Iterator[Problem]:
    """The rows that would leave no fault on them or beside them, were they a cell longer or shorter."""
    lengths = [max(cells, default=-1) + 1 for cells in grid.rows]
    usual, alike = Counter(lengths).most_common(1)[0]
    # Where blanks stand for nothing, rows have any length.
    has_usual_length = alike * 2 > len(lengths)
    suspects = {row + down for _, row in faults for down in (-1, 0, 1)}.intersection(range(grid.height))
    if has_usual_length:
        suspects = {row for row in suspects if abs(lengths[row] - usual) == 1}
    unexplained = set(faults)
    for row in sorted(suspects)[:_MOST_ROWS_TRIED]:
        near = {tile for tile in unexplained if abs(tile[1] - row) <= 1}
        for shift in [usual - lengths[row]] if has_usual_length else [1, -1]:
            if len(near) > 1 and (col := _cure(floor, row, min(near)[0], shift, faults_of)) is not None:
                unexplained -= near
                length, fix = ("short", "add") if shift > 0 else ("long", "remove")
                message = f"this row seems a cell {length}; {fix} one about here, and the paths around it will join up"
                yield grid.problem((col, row), message)
                break


def _cure(floor: Floor, row: int, first_fault: int, shift: int, faults_of: FaultFinder) -> int | None:
    """The column at which to add or remove the cell."""
    around = {tile: symbol for tile, symbol in floor.items() if 0 < abs(tile[1] - row) <= 2}
    symbols = {col: symbol for (col, its_row), symbol in floor.items() if its_row == row}
    for cut in range(max(0, first_fault - 2), first_fault + 2):
        first_moved = cut if shift > 0 else cut + 1
        kept = {(col, row): symbol for col, symbol in symbols.items() if col < cut}
        moved = {(col + shift, row): symbol for col, symbol in symbols.items() if col >= first_moved}
        added = [{}, {(cut, row): "-"}] if shift > 0 else [{}]
        for cell in added:
            if moved and all(abs(tile[1] - row) > 1 for tile in faults_of(around | kept | cell | moved)):
                return cut
    return None

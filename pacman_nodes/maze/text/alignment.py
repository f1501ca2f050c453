"""Noticing rows that are out of line: an indent that pasting has added, or a cell that is lost or gained.

An indent is empty columns, and a level that loads so has positions and stored scores that depend on it. It is dropped
only where many pellets miss the paths with it, and none without it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.text.grid import Grid

FEWEST_PELLETS = 8  # among blanks, fewer may fit somewhere by chance
Floor = Mapping[Tile, str]
FaultFinder = Callable[[Floor], Collection[Tile]]
_MOST_ROWS_TRIED = 12


def pasted_indents(
    maze: Grid, floor: Collection[Tile], pellet_grid: Grid, pellets: Collection[Tile]
) -> tuple[int, int]:
    """Return the columns to drop from the maze, and those to drop from the pellets."""
    misses = sum(tile not in floor for tile in pellets)
    if not misses or misses * 4 < len(pellets):
        return 0, 0
    choices = [(one, other) for one in _possible_indents(maze) for other in _possible_indents(pellet_grid)]
    if len(choices) > 1 and len(pellets) < FEWEST_PELLETS:
        return 0, 0
    shifts = {one - other for one, other in choices}
    fitting = [shift for shift in shifts if all((col + shift, row) in floor for col, row in pellets)]
    if len(fitting) != 1:
        return 0, 0
    return min((one, other) for one, other in choices if one - other == fitting[0])


def _possible_indents(grid: Grid) -> Sequence[int]:
    """Where blanks stand for nothing, some of those at the left may be the file's own."""
    return [grid.indent] if grid.is_dotted else range(grid.indent + 1)


def shifted_rows(grid: Grid, floor: Floor, faults: Collection[Tile], faults_of: FaultFinder) -> Iterator[Problem]:
    """Yield the rows that would leave no fault on them or beside them, were they a cell longer or shorter."""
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
    """Return the column at which to add or remove the cell."""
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

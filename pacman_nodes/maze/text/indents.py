"""Lining a maze up with its pellets, where pasting has indented one of the two.

An indent is empty columns, and a level that loads so has positions and stored scores that depend on it. It is dropped
only where many pellets miss the paths with it, and none without it.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.text.grid import Grid

FEWEST_PELLETS = 8  # among blanks, fewer may fit somewhere by chance


def pasted_indents(
    maze: Grid, floor: Collection[Tile], pellet_grid: Grid, pellets: Collection[Tile]
) -> tuple[int, int]:
    """The columns to drop from the maze, and those to drop from the pellets."""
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

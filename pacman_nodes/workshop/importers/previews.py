"""A small picture of an imported maze, in characters that any terminal has."""

from __future__ import annotations

from pacman_nodes.maze.geometry import Box, Tile
from pacman_nodes.maze.home import Home
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.floor import tiles_under
from pacman_nodes.workshop.importers.starts import position_of

_MOST_COLUMNS, _MOST_ROWS = 78, 40
_KEY = "# wall  . pellet  o power  P Pac-Man  G ghosts  T portal"


def preview(draft: Draft) -> str:
    """Two characters a tile where there is room, which makes tiles about square."""
    floor = Box.around(draft.floor)
    left, top = max(0, floor.left - 1), max(0, floor.top - 1)
    right, bottom = min(draft.width - 1, floor.right + 1), min(draft.height - 1, floor.bottom + 1)
    columns, rows = range(left, right + 1), range(top, bottom + 1)
    marks = _marks(draft)
    is_narrow = len(columns) * 2 <= _MOST_COLUMNS

    def cell(tile: Tile) -> str:
        mark = marks.get(tile, "#")
        return mark + ("#" if mark == "#" else " ") if is_narrow else mark

    lines = ["".join(cell((col, row)) for col in columns[:_MOST_COLUMNS]).rstrip() for row in rows[:_MOST_ROWS]]
    is_cut = len(columns) > _MOST_COLUMNS or len(rows) > _MOST_ROWS
    return "\n".join([*lines, _KEY + ("  (the top left only)" if is_cut else "")])


def _marks(draft: Draft) -> dict[Tile, str]:
    marks = (
        dict.fromkeys(draft.floor, " ") | dict.fromkeys(draft.pellets, ".") | dict.fromkeys(draft.power_pellets, "o")
    )
    marks |= {mouth.tile: "T" for portal in draft.portals for mouth in portal}
    marks |= dict.fromkeys(draft.ghost_starts.values(), "G")
    if draft.home_entrance:
        home = Home(position_of(draft.home_entrance))
        left, top, right, bottom = home.block
        marks |= dict.fromkeys([*Box(left + 1, top + 1, right - 1, bottom - 1).tiles(), *home.door], " ")
        marks |= dict.fromkeys(tiles_under(home.centre), "G")
    marks[tiles_under(position_of(draft.pacman_start))[0]] = "P"
    return marks

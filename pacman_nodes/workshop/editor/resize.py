"""Growing and cropping a draft's grid on any of its sides."""

from __future__ import annotations

from pacman_nodes.maze.geometry import MOST_TILES, Box, Tile
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.region import drawn_in
from pacman_nodes.workshop.starter import FEWEST_BLANK_TILES


def resize(edit: Edit, box: Box) -> None:
    """Make `box`, which may reach beyond any side, the grid. What lies outside it is erased."""
    draft, home = edit.draft, edit.draft.home
    if max(box.width, box.height) > MOST_TILES:
        edit.messages.append(f"A grid may be {MOST_TILES} tiles across.")
    elif box.width < min(draft.width, FEWEST_BLANK_TILES) or box.height < min(draft.height, FEWEST_BLANK_TILES):
        edit.messages.append(f"A grid must be {FEWEST_BLANK_TILES} tiles across.")
    elif kept := sorted(tile for tile in edit.protected if not box.holds(tile)):
        edit.messages.append(f"Nothing is cropped, because the level's code needs the path at {kept[0]}.")
    elif home and box.holds(home.entrance) and not (box.holds(home.block[:2]) and box.holds(home.block[2:])):
        edit.messages.append("Nothing is cropped, because that would cut through the home.")
    else:
        edit.erase(_drawn_outside(draft, box))
        draft.width, draft.height = box.width, box.height
        edit.shift = -box.left, -box.top


def _drawn_outside(draft: Draft, box: Box) -> set[Tile]:
    last = MOST_TILES - 1  # pellets may lie beyond the grid, by mistake
    strips = (
        Box(0, 0, box.left - 1, last),
        Box(0, 0, last, box.top - 1),
        Box(box.right + 1, 0, last, last),
        Box(0, box.bottom + 1, last, last),
    )
    is_cropped = box.left > 0 or box.top > 0 or box.right < draft.width - 1 or box.bottom < draft.height - 1
    return {tile for strip in strips for tile in drawn_in(draft, strip)} if is_cropped else set()

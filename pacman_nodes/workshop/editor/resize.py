"""Growing and cropping a draft's grid on any of its sides."""

from __future__ import annotations

from pacman_nodes.maze.geometry import MOST_TILES, Box
from pacman_nodes.workshop.editor.edit import Edit
from pacman_nodes.workshop.editor.feature_edit import home_of
from pacman_nodes.workshop.starter import FEWEST_BLANK_TILES


def resize(edit: Edit, box: Box) -> None:
    """Make `box`, which may reach beyond any side, the grid. What lies outside it is erased."""
    draft = edit.draft
    home = home_of(draft)
    if max(box.width, box.height) > MOST_TILES:
        edit.messages.append(f"A grid may be {MOST_TILES} tiles across.")
    elif box.width < min(draft.width, FEWEST_BLANK_TILES) or box.height < min(draft.height, FEWEST_BLANK_TILES):
        edit.messages.append(f"A grid must be {FEWEST_BLANK_TILES} tiles across.")
    elif kept := sorted(tile for tile in edit.protected if not box.holds(tile)):
        edit.messages.append(f"Nothing is cropped, because the level's code needs the path at {kept[0]}.")
    elif home and box.holds(home.entrance) and not (box.holds(home.block[:2]) and box.holds(home.block[2:])):
        edit.messages.append("Nothing is cropped, because that would cut through the home.")
    else:
        if box.left > 0 or box.top > 0 or box.right < draft.width - 1 or box.bottom < draft.height - 1:
            left, top, right, bottom = box
            drawn = draft.floor.keys() | draft.pellets | draft.power_pellets
            edit.erase((col, row) for col, row in drawn if not (left <= col <= right and top <= row <= bottom))
        draft.width, draft.height = box.width, box.height
        edit.shift = -box.left, -box.top

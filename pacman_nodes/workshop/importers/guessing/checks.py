"""Whether the best reading of a grid is a maze at all, and a whole one."""

from __future__ import annotations

from collections.abc import Mapping

from pacman_nodes.maze.geometry import Box
from pacman_nodes.workshop.importers.guessing.masks import Masks
from pacman_nodes.workshop.importers.guessing.walls import FloorGuess
from pacman_nodes.workshop.importers.words import keys_of

_FEWEST_TILES = 12
_LABYRINTH_TILES = 30  # fewer, with no way round any wall, are a squiggle
_RAGGED_TILES = 60  # fewer, in ragged rows of many symbols, are a scrap of text


def flaw_of(masks: Masks, shape: FloorGuess, legend: Mapping[str, str]) -> str:
    """Say why even the best reading is a sprite, a table or noise rather than a maze; return "" for a maze."""
    size, box = shape.reach.bit_count(), shape.box
    spread = Box.around(masks.tiles(shape.reach))
    corridors, open_rim = _shares(masks, shape)
    pellets = masks.union({symbol for symbol, key in legend.items() if key == "pellet"})
    holds_pellets = (pellets & shape.reach).bit_count() * 2 >= pellets.bit_count()
    fills_box = size * 7 >= box.width * box.height and min(spread.width / box.width, spread.height / box.height) > 0.5
    wall_letters = sum(key == "wall" and symbol.isalpha() for symbol, key in legend.items())
    is_text = wall_letters > 3 and _is_ragged(masks) and (legend[" "] != "floor" or size < _RAGGED_TILES)
    has_marks = len(set(legend.values())) > 3
    is_orderly = (corridors > 0.3 and open_rim < 0.25) or corridors > 0.9 or (has_marks and open_rim < 0.1)
    is_labyrinth = size >= _LABYRINTH_TILES and corridors > 0.9 and open_rim < 0.1
    flaws = {
        "its rows read like words": is_text,
        "its floor is named as a wall": any(keys_of(symbol) == {"wall"} for symbol in shape.floor),
        "it has too little floor": size < max(_FEWEST_TILES, 3 * len(shape.floor)),
        "it is a narrow strip": max(box.width, box.height) > 6 * min(box.width, box.height),
        "little of its floor is joined up": not fills_box or not holds_pellets,
        coarseness(masks, shape): not is_orderly,
        "there is no way round any wall": masks.loops(shape.reach) <= 0 and not is_labyrinth,
    }
    return next((flaw for flaw, is_so in flaws.items() if is_so), "")


def coarseness(masks: Masks, shape: FloorGuess, has_sure_walls: bool = False) -> str:
    """Say how the floor is unlike corridors inside a wall, as in a collision map; return "" if it is like them."""
    corridors, open_rim = _shares(masks, shape)
    if corridors <= 0.3:
        return "its corridors are several cells wide, as in a collision map"
    return "much of its edge is open, and would be portals" if open_rim >= 0.25 and not has_sure_walls else ""


def _shares(masks: Masks, shape: FloorGuess) -> tuple[float, float]:
    """Return the share of the floor that is one tile wide, and the share of the edge that is open."""
    reach, rim = shape.reach, masks.rim(shape.box)
    return (reach & ~masks.wide(reach)).bit_count() / reach.bit_count(), (reach & rim).bit_count() / rim.bit_count()


def open_side(masks: Masks, shape: FloorGuess) -> str:
    """Where corridors run off with nothing opposite, as if the maze were cut there."""
    box, floor = shape.box, masks.union(shape.floor)
    mouths = shape.reach & masks.rim(box)
    if mouths.bit_count() * 2 >= masks.rim(box).bit_count():
        return ""  # it has no outer wall
    lines = {
        "right": box._replace(left=box.right),
        "left": box._replace(right=box.left),
        "bottom": box._replace(top=box.bottom),
        "top": box._replace(bottom=box.top),
    }
    unmet = mouths & ~masks.across(floor, box)
    counts = {side: (unmet & masks.inside(line)).bit_count() for side, line in lines.items()}
    side = max(counts, key=counts.__getitem__)
    return side if counts[side] > 2 else ""


def _is_ragged(masks: Masks) -> bool:
    """Whether most rows end in blanks, as lines of text do."""
    return sum(col == masks.whole.right for col, _ in masks.places.get(" ", ())) * 2 > masks.whole.height

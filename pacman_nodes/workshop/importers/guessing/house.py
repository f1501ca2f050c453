"""The ghosts' house in a grid whose floor is known."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from pacman_nodes.workshop.importers.guessing.masks import Masks
from pacman_nodes.workshop.importers.guessing.priors import Points
from pacman_nodes.workshop.importers.guessing.walls import Shape

_WIDEST_DOOR = 6


class House(NamedTuple):
    door: str
    room: int


def find_house(masks: Masks, shape: Shape, priors: Mapping[str, Points], given: Mapping[str, str]) -> House | None:
    """A door is a short run of one symbol, with the maze on one side and a closed room on the other."""
    houses = []
    for symbol, tiles in masks.places.items():
        box = masks.boxes[symbol]
        is_run = len(tiles) <= _WIDEST_DOOR and len(tiles) == max(box.width, box.height) == box.width * box.height
        may_be_door = given[symbol] == "door" if symbol in given else is_run and "door" not in given.values()
        room = _room_behind(masks, shape, symbol) if may_be_door else 0
        if room or (may_be_door and is_run and _is_set_in_wall(masks, shape, symbol)):
            prior = priors[symbol]
            off_centre = abs(box.middle[0] - shape.box.middle[0]) + abs(box.middle[1] - shape.box.middle[1]) / 4
            points = (
                3 - 12 * off_centre / shape.box.width + prior.get("door", 0) + 0.1 * len(tiles) - (0 if room else 2)
            )
            points -= max(prior.get("wall", 0) - 1, prior.get("ghost", 0) / 2, prior.get("player", 0))
            if points > 0 or symbol in given:
                houses.append((points, House(symbol, room)))
    return max(houses)[1] if houses else None


def _is_set_in_wall(masks: Masks, shape: Shape, door: str) -> bool:
    """Whether the maze lies only above it, as where the house is drawn solid."""
    mask = masks.of[door]
    return mask.bit_count() > 1 and masks.beside(mask) & shape.reach & ~mask == mask >> masks.stride


def _room_behind(masks: Masks, shape: Shape, door: str) -> int:
    outside = masks.largest_part(shape.reach & ~masks.of[door], shape.box)
    beside = masks.beside(outside)
    if not masks.of[door] & beside:
        return 0
    # A symbol that never touches the maze may be a ghost, though nothing has shown it to be floor.
    passable = {symbol for symbol, mask in masks.of.items() if symbol in shape.floor or not mask & beside}
    behind = masks.union(passable - {door}) & ~outside
    room = masks.flood(masks.beside(masks.of[door]), behind)
    is_closed = not room & masks.rim(shape.box) and room.bit_count() * 2 < outside.bit_count()
    main = max(masks.of.values(), key=lambda mask: (mask & outside).bit_count())
    is_corridor = door in shape.floor and room & main and not masks.squares(room)
    return room if is_closed and not is_corridor else 0

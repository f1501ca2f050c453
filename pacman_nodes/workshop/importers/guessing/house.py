"""The ghosts and their house, in a grid whose floor is known."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from pacman_nodes.maze.geometry import manhattan
from pacman_nodes.workshop.importers.guessing.masks import Masks
from pacman_nodes.workshop.importers.guessing.priors import Points
from pacman_nodes.workshop.importers.guessing.walls import FloorGuess

_WIDEST_DOOR = 6


class House(NamedTuple):
    door: str
    room: int


def likely_ghosts(masks: Masks, given: Mapping[str, str]) -> int:
    """Where five or six marks have a symbol each, the four that lie closest together. Codes in a row count as close."""
    lone = [one for one, tiles in masks.places.items() if len(tiles) == 1 and one not in given]
    if not 4 < len(lone) <= 6:
        return 0

    def spread(four: tuple[str, ...]) -> float:
        steps = sum(manhattan(masks.places[one][0], masks.places[other][0]) for one, other in combinations(four, 2))
        in_a_row = sum(follows(one, other) for one in four for other in four) == 3
        return steps / 2 if in_a_row else steps

    return masks.union(set(min(combinations(lone, 4), key=spread)))


def follows(symbol: str, other: str) -> bool:
    return symbol.isdecimal() and other.isdecimal() and len(symbol + other) < 20 and int(symbol) == int(other) + 1


def find_house(
    masks: Masks, shape: FloorGuess, priors: Mapping[str, Points], given: Mapping[str, str], ghosts: int
) -> House | None:
    """A door is a short run of one symbol with a closed room behind it, or any symbol that shuts the ghosts in."""
    houses = []
    for symbol, tiles in masks.places.items():
        if not (given[symbol] == "door" if symbol in given else "door" not in given.values()):
            continue
        box, prior = masks.boxes[symbol], priors[symbol]
        other = max(prior.get("wall", 0) - 1, prior.get("ghost", 0) / 2, prior.get("player", 0), prior.get("spawn", 0))
        custom = prior.get("door", 0) - other
        is_run = len(tiles) <= _WIDEST_DOOR and len(tiles) == max(box.width, box.height) == box.width * box.height
        room = _room_behind(masks, shape, symbol) if is_run or symbol in given else 0
        if room or (is_run and _is_set_in_wall(masks, shape, symbol)):
            off_centre = abs(box.middle[0] - shape.box.middle[0]) + abs(box.middle[1] - shape.box.middle[1]) / 4
            points = 3 - 12 * off_centre / shape.box.width + custom + 0.1 * len(tiles) - (0 if room else 2)
            if points > 0 or symbol in given:
                houses.append((points, House(symbol, room)))
        if ghosts and custom >= 0 and (pen := _pen_behind(masks, shape, symbol, ghosts)):
            houses.append((0.0, House(symbol, pen)))
    return max(houses)[1] if houses else None


def _pen_behind(masks: Masks, shape: FloorGuess, door: str, ghosts: int) -> int:
    """The floor in which this symbol shuts the ghosts, if it stands along the maze and cuts little else off."""
    doors, floor = masks.of[door], masks.union(shape.floor) | ghosts
    if doors & ghosts or doors.bit_count() * 4 > shape.reach.bit_count():
        return 0
    outside = masks.largest_part(floor & ~doors, shape.box)
    pen = masks.flood(ghosts, floor & ~doors & ~outside)
    stands_along = (doors & masks.beside(outside)).bit_count() * 4 >= doors.bit_count() * 3
    cut_off = shape.reach & ~(outside | doors | pen)
    is_shut_in = (pen & ghosts).bit_count() > 2 and pen & masks.beside(doors)
    return pen if is_shut_in and stands_along and cut_off.bit_count() * 20 < outside.bit_count() else 0


def _is_set_in_wall(masks: Masks, shape: FloorGuess, door: str) -> bool:
    """Whether the maze lies only above it, as where the house is drawn solid."""
    mask = masks.of[door]
    return mask.bit_count() > 1 and masks.beside(mask) & shape.reach & ~mask == mask >> masks.stride


def _room_behind(masks: Masks, shape: FloorGuess, door: str) -> int:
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
    return room if is_closed and not is_corridor and _is_gap(masks, door, outside | room) else 0


def _is_gap(masks: Masks, door: str, floor: int) -> bool:
    """Tell whether a symbol has floor on only one axis, as a door in a wall has and a ghost in the house has not."""
    right, left, down, up = (side & floor for side in masks.shifted(masks.of[door]))
    return not ((right or left) and (down or up))

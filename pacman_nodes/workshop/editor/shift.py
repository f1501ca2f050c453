"""Shifting a whole draft, as when its grid grows or is cropped at the left or the top."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.workshop.draft import Draft, Mouth
from pacman_nodes.workshop.floor import Floor

Place = TypeVar("Place", Tile, Position)
NO_SHIFT = (0, 0)


def shifted(place: Place, by: Tile) -> Place:
    return place[0] + by[0], place[1] + by[1]


def shift_between(start: Tile, end: Tile) -> Tile:
    return end[0] - start[0], end[1] - start[1]


def shifted_tiles(tiles: set[Tile], by: Tile) -> set[Tile]:
    dx, dy = by
    return tiles if by == NO_SHIFT else {(col + dx, row + dy) for col, row in tiles}


def shifted_draft(draft: Draft, by: Tile) -> Draft:
    """Everything on it moves, and nodes keep their numbers. Its size stays, so tiles may come to lie off the grid."""
    if by == NO_SHIFT:
        return draft
    dx, dy = by

    def each(places: Iterable[Place]) -> tuple[Place, ...]:
        return tuple(shifted(place, by) for place in places)

    def pairs(edges: Iterable[tuple[Tile, Tile]]) -> list[tuple[Tile, Tile]]:
        return [(shifted(start, by), shifted(end, by)) for start, end in edges]

    return dataclasses.replace(
        draft,
        shift=shifted(draft.shift, by),
        floor=Floor({(col + dx, row + dy): symbol for (col, row), symbol in draft.floor.items()}),
        numbers={(col + dx, row + dy): number for (col, row), number in draft.numbers.items()},
        pellets=shifted_tiles(draft.pellets, by),
        power_pellets=shifted_tiles(draft.power_pellets, by),
        portals=[
            (Mouth(shifted(one.tile, by), one.way), Mouth(shifted(other.tile, by), other.way))
            for one, other in draft.portals
        ],
        letters={shifted(tile, by): letter for tile, letter in draft.letters.items()},
        pacman_start=each(draft.pacman_start),
        home_entrance=each(draft.home_entrance),
        fruit_spot=each(draft.fruit_spot),
        ghost_one_way=pairs(draft.ghost_one_way),
        ghost_starts={name: shifted(tile, by) for name, tile in draft.ghost_starts.items()},
        features={name: feature.moved(partial(shifted, by=by)) for name, feature in draft.features.items()},
    )

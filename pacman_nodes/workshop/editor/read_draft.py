"""Making a draft of a loaded level, and finding the changes that would give its class a draft's attributes."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from pacman_nodes.features.maze import POWER_LETTER, maze_name
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.colors import parse_color
from pacman_nodes.maze.geometry import Tile, midway
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.text.layout import Pellets
from pacman_nodes.maze.values import is_int
from pacman_nodes.workshop.draft import Draft, Mouth, middle_of
from pacman_nodes.workshop.editor.place_names import NoSuchPlaceError, PlaceNames, is_mostly_at, names_in
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.editor.shift import NO_SHIFT
from pacman_nodes.workshop.editor.shift_source import shifted_value
from pacman_nodes.workshop.editor.stored_features import StoredFeatures
from pacman_nodes.workshop.floor import NODE, SYMBOL_WAYS, Floor, SpotTiles, tiles_under

ATTRIBUTES = ("portals", "pacman_start", "home_entrance", "ghost_one_way", "ghost_starts")  # that the editor rewrites
LOOKS = ("title", "wall_color")  # likewise, but they name no place
SPOTS = ("pacman_start", "home_entrance")
_WITH_POSITIONS = (*ATTRIBUTES, "scatter_targets", "fruit_spot", "slow_edges")


def read_maze(board: Board) -> Draft:
    """Make a draft of a level's paths, nodes and letters alone."""
    layout, symbols = board.layout, dict(board.layout.grid.cells())
    numbers = {tile: number for number, tile in layout.nodes.items()}
    # A letter on a straight path is a node where the class has wanted one.
    numbers |= {
        tile: board.numbers[tile] for tile in layout.letters if tile in board.numbers and board.numbers[tile] > 0
    }
    # A wrong symbol is kept as it was typed, for its author to fix or paint over.
    floor = Floor((tile, symbol if symbol in SYMBOL_WAYS else symbols[tile]) for tile, symbol in layout.floor.items())
    floor.update(dict.fromkeys(numbers, NODE))
    return Draft(layout.grid.width, layout.grid.height, floor, numbers, letters=dict(layout.letters))


def read_draft(
    maze: Draft, level: type[LevelNodes], board: Board, pellets: Pellets | None, features: StoredFeatures
) -> Draft:
    layout, attributes = board.layout, board.attributes
    tiles, marked_power = {number: tile for tile, number in maze.numbers.items()}, layout.lettered.get(POWER_LETTER, ())

    def known(*numbers: int) -> bool:
        return all(number in tiles for number in numbers)

    def spot(name: str) -> SpotTiles:
        nodes = getattr(attributes, name)
        if not nodes or not known(*nodes):
            return ()
        position, written = attributes.spot_positions[name], list(names_in(getattr(level, name)))
        if (len(written) == 1 and not is_int(written[0])) or position != midway(tiles[nodes[0]], tiles[nodes[-1]]):
            under = tuple(dict.fromkeys(tiles_under(position)))
            return under if all(tile in layout.floor for tile in under) else ()
        return tuple(tiles[number] for number in nodes)

    starts = {name: tiles[number] for name, number in _listed_starts(attributes, features).items() if known(number)}
    return replace(
        maze,
        is_one_file=maze_name(level) is not None,
        pellets=set(pellets.plain if pellets else ()).difference(marked_power),
        power_pellets={*(pellets.power if pellets else ()), *marked_power},
        portals=[
            (Mouth(tiles[first], first_way), Mouth(tiles[second], second_way))
            for first, second, first_way, second_way in attributes.portals
            if known(first, second)
        ],
        pacman_start=spot("pacman_start"),
        home_entrance=spot("home_entrance"),
        ghost_one_way=[(tiles[start], tiles[end]) for start, end in attributes.ghost_one_way if known(start, end)],
        ghost_starts=starts | _written_starts(level, features, PlaceNames(maze)),
        fills_paths=pellets is None,
        features=dict(features.in_draft),
        title=level.title if isinstance(level.title, str) else None,
        wall_color=parse_color(level.wall_color),
    )


def nodes_named(attributes: Attributes, features: StoredFeatures) -> dict[str, set[int]]:
    """Return the nodes that each of `ATTRIBUTES` names."""
    return {
        "portals": {number for portal in attributes.portals for number in (portal.first, portal.second)},
        "pacman_start": set(attributes.pacman_start),
        "home_entrance": set(attributes.home_entrance),
        "ghost_one_way": {number for pair in attributes.ghost_one_way for number in pair},
        "ghost_starts": set(_listed_starts(attributes, features).values()),
    }


def _listed_starts(attributes: Attributes, features: StoredFeatures) -> dict[str, int]:
    """Return the starts without those of ghosts that have a `Ghost` record, which may have given them theirs."""
    return {name: number for name, number in attributes.ghost_starts.items() if name not in features.records}


def _written_starts(level: type[LevelNodes], features: StoredFeatures, places: PlaceNames) -> dict[str, Tile]:
    """Return the entries of `ghost_starts` for those ghosts."""
    starts = {}
    if isinstance(level.ghost_starts, Mapping):
        for name in filter(features.records.__contains__, level.ghost_starts):
            with suppress(NoSuchPlaceError):
                starts[name] = places.node(level.ghost_starts[name])
    return starts


class StoredAttributes:
    def __init__(self, source: ClassSource, board: Board, draft: Draft, features: StoredFeatures) -> None:
        """`draft` is the level as its files have it."""
        self._level, self._draft = source.level, draft
        # A value that names a node which a hook adds cannot be written from a draft either.
        named, nodes = nodes_named(board.attributes, features), {*draft.numbers.values()}
        self.computed = {name for name in ATTRIBUTES if source.is_computed(name) or named[name] - nodes}
        written = [getattr(source.level, name) for name in ATTRIBUTES]
        written += [
            record.arguments.get(key)
            for record in features.records.values()
            for key, field in record.place_fields.items()
            if field.on_nodes
        ]
        self.prefers_at = is_mostly_at(written, draft.takes_letters)
        self.spots_by_tile = set(filter(self._is_by_tile, SPOTS))
        self._left_behind: dict[str, object] = {}  # those that shifting the source missed, as they should be

    def changes(self, draft: Draft) -> dict[str, object]:
        old, new = self._values, self._as_written(draft)
        changed = [name for name in ATTRIBUTES if _unordered(name, new[name]) != _unordered(name, old[name])]
        looks = {name: getattr(draft, name) for name in LOOKS if getattr(draft, name) != getattr(self._draft, name)}
        return self._left_behind | {name: new[name] for name in changed} | looks

    def shifted(self, level: type, by: Tile) -> StoredAttributes:
        """Return the attributes as they should be after a shift.

        `level` is the class with the positions in its own source shifted.
        """
        other = copy(self)
        other._level, other._left_behind = level, {}
        for name in _WITH_POSITIONS:
            wanted = shifted_value(name, getattr(self._level, name), by)
            if wanted != shifted_value(name, getattr(level, name), NO_SHIFT):
                other._left_behind[name] = wanted
        # Numbers need not be worked out from the shifted text, which a crop may have put off the grid.
        other._values = {name: shifted_value(name, value, by) for name, value in self._values.items()}
        return other

    @cached_property
    def _values(self) -> dict[str, object]:
        return self._as_written(self._draft)

    def _is_by_tile(self, spot: str) -> bool:
        value = getattr(self._level, spot)
        names = list(names_in(value))
        return self.prefers_at if value is None else len(names) == 1 and not is_int(names[0])

    def _as_written(self, draft: Draft) -> dict[str, object]:
        """Return the value with each node named as the author would name it."""
        places, attributes = PlaceNames(draft), draft.attributes()

        def renamed(value: Any, written: object) -> object:
            if isinstance(value, tuple):
                return tuple(renamed(item, written) for item in value)
            if isinstance(value, dict):
                return {key: renamed(item, written) for key, item in value.items()}
            return places.node_name(places.tiles[value], written, self.prefers_at) if is_int(value) else value

        written = {name: getattr(self._level, name) for name in ATTRIBUTES} | self._left_behind
        values = {name: renamed(attributes[name], written[name]) for name in ATTRIBUTES}
        spots = {name: middle_of(spot) for name in self.spots_by_tile if (spot := getattr(draft, name))}
        return values | {name: places.letter_at(spot) or At(*spot) for name, spot in spots.items()}


def _unordered(name: str, value: object) -> object:
    return sorted(map(repr, value)) if name in ("portals", "ghost_one_way") and isinstance(value, tuple) else value

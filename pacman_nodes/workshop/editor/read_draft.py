"""Making a draft of a level that has been loaded."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.colors import parse_color
from pacman_nodes.maze.geometry import Tile, midway
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.text.layout import Pellets
from pacman_nodes.workshop.draft import Draft, Mouth
from pacman_nodes.workshop.editor.place_names import NoSuchPlaceError, PlaceNames, names_in
from pacman_nodes.workshop.editor.stored_features import StoredFeatures
from pacman_nodes.workshop.floor import SYMBOL_WAYS, Floor, SpotTiles, tiles_under

ATTRIBUTES = ("portals", "pacman_start", "home_entrance", "ghost_one_way", "ghost_starts")  # that the editor rewrites
LOOKS = ("title", "wall_color")  # likewise, but they name no place
SPOTS = ("pacman_start", "home_entrance")


def read_draft(level: type[LevelNodes], board: Board, pellets: Pellets | None, features: StoredFeatures) -> Draft:
    layout, attributes = board.layout, board.attributes
    tiles, symbols = layout.nodes, dict(layout.grid.cells())
    numbers = {tile: number for number, tile in tiles.items()}

    def known(*numbers: int) -> bool:
        return all(number in tiles for number in numbers)

    def spot(name: str) -> SpotTiles:
        nodes = getattr(attributes, name)
        if not nodes or not known(*nodes):
            return ()
        position, written = attributes.spot_positions[name], list(names_in(getattr(level, name)))
        if (len(written) == 1 and isinstance(written[0], At)) or position != midway(tiles[nodes[0]], tiles[nodes[-1]]):
            under = tuple(dict.fromkeys(tiles_under(position)))
            return under if all(tile in layout.floor for tile in under) else ()
        return tuple(tiles[number] for number in nodes)

    starts = {name: tiles[number] for name, number in _listed_starts(attributes, features).items() if known(number)}
    return Draft(
        layout.grid.width,
        layout.grid.height,
        # A wrong symbol is kept as it was typed, for its author to fix or paint over.
        floor=Floor(
            (tile, symbol if symbol in SYMBOL_WAYS else symbols[tile]) for tile, symbol in layout.floor.items()
        ),
        numbers=numbers,
        pellets=set(pellets.plain if pellets else ()),
        power_pellets=set(pellets.power if pellets else ()),
        portals=[
            (Mouth(tiles[first], first_way), Mouth(tiles[second], second_way))
            for first, second, first_way, second_way in attributes.portals
            if known(first, second)
        ],
        pacman_start=spot("pacman_start"),
        home_entrance=spot("home_entrance"),
        ghost_one_way=[(tiles[start], tiles[end]) for start, end in attributes.ghost_one_way if known(start, end)],
        ghost_starts=starts | _written_starts(level, features, PlaceNames(numbers)),
        fills_paths=pellets is None,
        features=dict(features.in_draft),
        title=level.title if isinstance(level.title, str) else None,
        wall_color=parse_color(level.wall_color),
    )


def nodes_named(attributes: Attributes, features: StoredFeatures) -> dict[str, set[int]]:
    """For each of `ATTRIBUTES`."""
    return {
        "portals": {number for portal in attributes.portals for number in (portal.first, portal.second)},
        "pacman_start": set(attributes.pacman_start),
        "home_entrance": set(attributes.home_entrance),
        "ghost_one_way": {number for pair in attributes.ghost_one_way for number in pair},
        "ghost_starts": set(_listed_starts(attributes, features).values()),
    }


def _listed_starts(attributes: Attributes, features: StoredFeatures) -> dict[str, int]:
    """Without the ghosts that have a `Ghost` record, which may have given them theirs."""
    return {name: number for name, number in attributes.ghost_starts.items() if name not in features.records}


def _written_starts(level: type[LevelNodes], features: StoredFeatures, places: PlaceNames) -> dict[str, Tile]:
    """The entries of `ghost_starts` for those ghosts."""
    starts = {}
    if isinstance(level.ghost_starts, Mapping):
        for name in filter(features.records.__contains__, level.ghost_starts):
            with suppress(NoSuchPlaceError):
                starts[name] = places.node(level.ghost_starts[name])
    return starts

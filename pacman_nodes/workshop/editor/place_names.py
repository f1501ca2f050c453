"""How a level's author names places, by number or with `At`, so that what the editor writes reads like the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pacman_nodes.maze.geometry import Position, Tile, is_position, midway, tidy
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.values import is_collection, is_int, is_list, is_node_name, items_of
from pacman_nodes.workshop.floor import Floor


class NoSuchPlaceError(Exception):
    """A value is wrong, or names a node that only a hook adds."""


class PlaceNames:
    """The nodes of a maze, by number and by tile."""

    def __init__(self, numbers: Mapping[Tile, int]) -> None:
        self.numbers = numbers
        self.tiles = {number: tile for tile, number in numbers.items()}

    def node(self, name: object) -> Tile:
        if isinstance(name, At):
            name = self.numbers.get(self.spot(name))  # type: ignore[arg-type]
        if not is_int(name) or name not in self.tiles:
            raise NoSuchPlaceError
        return self.tiles[name]

    def spot(self, name: object) -> Position:
        if isinstance(name, At):
            if not is_position((name.col, name.row)):
                raise NoSuchPlaceError
            return tidy((name.col, name.row))
        if not is_list(name):
            return self.node(name)
        if len(name) == 1:
            return self.spot(name[0])
        return tidy(midway(*self.pair(name)))

    def pair(self, names: object) -> tuple[Tile, Tile]:
        if not is_list(names) or len(names) != 2:
            raise NoSuchPlaceError
        return self.node(names[0]), self.node(names[1])

    def node_name(self, tile: Tile, written: object, prefers_at: bool) -> int | At:
        """Name this node as the value `written` does or, failing that, as it names most others."""
        known, at, number = list(names_in(written)), At(*tile), self.numbers[tile]
        if at in known or number in known:
            return at if at in known else number
        return at if is_mostly_at(written, prefers_at) else number

    def spot_name(self, position: Position, written: object, floor: Floor) -> object:
        """Name a spot as an item of `written` does, if that still names it, and else by its tile."""
        for name in items_of(written):
            try:
                is_split = is_list(name) and len(name) == 2 and len(floor.edges_between(*self.pair(name))) != 1
                if self.spot(name) == position and not is_split:
                    return name
            except NoSuchPlaceError:
                continue
        return At(*tidy(position))


def names_in(value: object) -> Iterator[int | At]:
    """Yield every number and `At` in a value, however deep."""
    if is_node_name(value):
        yield value
    elif isinstance(value, Mapping) or is_collection(value):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from names_in(item)


def is_mostly_at(value: object, otherwise: bool = False) -> bool:
    kinds = [isinstance(name, At) for name in names_in(value)]
    return 2 * sum(kinds) >= len(kinds) if kinds else otherwise

"""How a level's author names places, by number, by letter or with `At`, so that what the editor writes
reads like the rest.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from pacman_nodes.features.fields import Place
from pacman_nodes.features.maze import POWER_LETTER
from pacman_nodes.maze.geometry import Position, Tile, is_position, midway, nearest_tile, reading_order, tidy
from pacman_nodes.maze.nodes import At, NodeName, is_letter
from pacman_nodes.maze.values import is_collection, is_int, is_list, is_node_name, items_of
from pacman_nodes.workshop.draft import Draft


class NoSuchPlaceError(Exception):
    """A value is wrong, or names a node that only a hook adds."""


class PlaceNames:
    """The places of a draft, by number, by letter and by tile."""

    def __init__(self, draft: Draft) -> None:
        self.numbers, self.floor = draft.numbers, draft.floor
        self.tiles = {number: tile for tile, number in draft.numbers.items()}
        self.letters = draft.letters
        self.lettered: dict[str, list[Tile]] = {}
        for tile in sorted(draft.letters, key=reading_order):
            self.lettered.setdefault(draft.letters[tile], []).append(tile)

    def places(self, field: Place[Any, Any], written: object) -> Any:
        """Return the value of a feature's argument, with a position for each name."""
        if not field.depth:
            return self.node(written) if field.on_nodes else self.spot(written)
        find = self.pair if field.depth == 2 else self.node if field.on_nodes else self.spot
        return tuple(
            place
            for name in items_of(written)
            for place in (self._of_letter(name, field) if is_letter(name) else [find(name)])
        )

    def named(self, field: Place[Any, Any], value: Any, written: object, prefers_at: bool) -> object:
        """Do the opposite of `places`, keeping as much of `written` as still holds."""

        def name(place: Any) -> object:
            if field.on_nodes:
                return self.node_name(place, written, prefers_at)
            return self.spot_name(place, written if field.depth else [written])

        if not field.depth:
            return name(value)
        left, letters = list(value), []
        for letter in self.lettered.keys() - {POWER_LETTER}:
            places = self._of_letter(letter, field)
            is_all = places == left if field.on_nodes and field.depth == 1 else _unordered(places) == _unordered(left)
            is_part = not field.on_nodes and set(places) <= set(left)
            if (letter in items_of(written) and (is_all or is_part)) or (is_all and not field.on_nodes):
                letters.append(letter)
        covered = _unordered([place for letter in letters for place in self._of_letter(letter, field)])
        rest = [place for place in left if _unordered([place]).isdisjoint(covered)]
        return letters[0] if len(letters) == 1 and not rest else (*sorted(letters), *field.changed(rest, name))

    def _of_letter(self, letter: str, field: Place[Any, Any]) -> list[Any]:
        if letter not in self.lettered:
            raise NoSuchPlaceError
        if field.depth < 2:
            return self.lettered[letter]
        floor, edges = self.floor, []
        for tile in self.lettered[letter]:
            ends = [end for way in floor.ways_from(tile) if (end := floor.next_node(tile, way))]
            edges += [tuple(sorted((tile, end))) for end in ends] if floor.is_node(tile) else [tuple(sorted(ends))]
        return sorted({edge for edge in edges if len(edge) == 2})

    def letter_at(self, position: Position) -> str | None:
        """Return the letter that marks this place and no other."""
        letter = self.letters.get(nearest_tile(position))
        return letter if letter and letter != POWER_LETTER and self.lettered[letter] == [position] else None

    def node(self, name: object) -> Tile:
        if isinstance(name, At) or is_letter(name):
            name = self.numbers.get(self.spot(name))  # type: ignore[arg-type]
        if not is_int(name) or name not in self.tiles:
            raise NoSuchPlaceError
        return self.tiles[name]

    def spot(self, name: object) -> Position:
        if is_letter(name):
            if len(self.lettered.get(name, ())) != 1:
                raise NoSuchPlaceError
            return self.lettered[name][0]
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

    def node_name(self, tile: Tile, written: object, prefers_at: bool) -> NodeName:
        """Name this node as the value `written` does or, failing that, as it names most others."""
        if tile in self.letters:  # Its number cannot be pinned.
            return self.letter_at(tile) or At(*tile)
        known, at, number = list(names_in(written)), At(*tile), self.numbers[tile]
        if at in known or number in known:
            return at if at in known else number
        return at if is_mostly_at(written, prefers_at) else number

    def spot_name(self, position: Position, written: object) -> object:
        """Name a spot as an item of `written` does, if that still names it, and else by its tile."""
        for name in items_of(written):
            try:
                is_split = is_list(name) and len(name) == 2 and len(self.floor.edges_between(*self.pair(name))) != 1
                if self.spot(name) == position and not is_split:
                    return name
            except NoSuchPlaceError:
                continue
        return self.letter_at(position) or At(*tidy(position))


def _unordered(places: list[Any]) -> set[object]:
    """Leave out the order of some places, and that of each edge's ends."""
    return {frozenset(place) if is_list(place[0]) else place for place in places}


def names_in(value: object) -> Iterator[NodeName]:
    """Yield every number, letter and `At` in a value, however deep."""
    if is_node_name(value) or is_letter(value):
        yield value
    elif isinstance(value, Mapping) or is_collection(value):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from names_in(item)


def is_mostly_at(value: object, otherwise: bool = False) -> bool:
    kinds = [not is_int(name) for name in names_in(value)]
    return 2 * sum(kinds) >= len(kinds) if kinds else otherwise

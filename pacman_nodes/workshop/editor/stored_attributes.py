"""A level's attributes as its class has them, and the changes that would make them those of a draft."""

from __future__ import annotations

from copy import copy
from functools import cached_property
from typing import Any

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.values import is_int
from pacman_nodes.workshop.draft import Draft, middle_of
from pacman_nodes.workshop.editor.place_names import PlaceNames, is_mostly_at, names_in
from pacman_nodes.workshop.editor.read_draft import ATTRIBUTES, LOOKS, SPOTS, nodes_named
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.editor.shift import NO_SHIFT
from pacman_nodes.workshop.editor.shift_source import shifted_value
from pacman_nodes.workshop.editor.stored_features import StoredFeatures

_WITH_POSITIONS = (*ATTRIBUTES, "scatter_targets", "fruit_spot", "slow_edges")


class StoredAttributes:
    def __init__(self, source: ClassSource, board: Board, draft: Draft, features: StoredFeatures) -> None:
        """`draft` is the level as its files have it."""
        self._level, self._draft = source.level, draft
        # A value that names a node which a hook adds cannot be written from a draft either.
        named, nodes = nodes_named(board.attributes, features), board.layout.nodes.keys()
        self.computed = {name for name in ATTRIBUTES if source.is_computed(name) or named[name] - nodes}
        written = [getattr(source.level, name) for name in ATTRIBUTES]
        written += [
            record.arguments.get(key)
            for record in features.records.values()
            for key, field in record.place_fields.items()
            if field.on_nodes
        ]
        self.prefers_at = is_mostly_at(written)
        self.spots_by_tile = set(filter(self._is_by_tile, SPOTS))
        self._left_behind: dict[str, object] = {}  # those that shifting the source missed, as they should be

    def changes(self, draft: Draft) -> dict[str, object]:
        old, new = self._values, self._as_written(draft)
        changed = [name for name in ATTRIBUTES if _unordered(name, new[name]) != _unordered(name, old[name])]
        looks = {name: getattr(draft, name) for name in LOOKS if getattr(draft, name) != getattr(self._draft, name)}
        return self._left_behind | {name: new[name] for name in changed} | looks

    def shifted(self, level: type, by: Tile) -> StoredAttributes:
        """As they should be after a shift. `level` is the class with the positions in its own source shifted."""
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
        return self.prefers_at if value is None else len(names) == 1 and isinstance(names[0], At)

    def _as_written(self, draft: Draft) -> dict[str, object]:
        """With each node named as the author would name it."""
        places, attributes = PlaceNames(draft.numbers), draft.attributes()

        def renamed(value: Any, written: object) -> object:
            if isinstance(value, tuple):
                return tuple(renamed(item, written) for item in value)
            if isinstance(value, dict):
                return {key: renamed(item, written) for key, item in value.items()}
            return places.node_name(places.tiles[value], written, self.prefers_at) if is_int(value) else value

        written = {name: getattr(self._level, name) for name in ATTRIBUTES} | self._left_behind
        values = {name: renamed(attributes[name], written[name]) for name in ATTRIBUTES}
        return values | {name: At(*middle_of(spot)) for name in self.spots_by_tile if (spot := getattr(draft, name))}


def _unordered(name: str, value: object) -> object:
    return sorted(map(repr, value)) if name in ("portals", "ghost_one_way") and isinstance(value, tuple) else value

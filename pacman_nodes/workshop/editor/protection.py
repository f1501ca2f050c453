"""What a level's own code relies on, which no tool may take away."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from pacman_nodes.features.feature import Feature
from pacman_nodes.features.maze import letters_in, members_of
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Box, Position, Tile, is_position
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.values import is_int
from pacman_nodes.workshop.draft import EXIT, Draft, edge_lists
from pacman_nodes.workshop.editor.place_names import names_in
from pacman_nodes.workshop.editor.read_draft import ATTRIBUTES, SPOTS, nodes_named
from pacman_nodes.workshop.editor.rewrite import ClassSource
from pacman_nodes.workshop.editor.rewrite_class import holds_code, is_rewritable
from pacman_nodes.workshop.editor.shift import shifted_tiles
from pacman_nodes.workshop.editor.stored_features import StoredFeatures
from pacman_nodes.workshop.floor import tiles_under
from pacman_nodes.workshop.literals import is_literal


@dataclass
class Protection:
    numbers: set[int] = field(default_factory=set)  # of nodes
    tiles: set[Tile] = field(default_factory=set)
    features: set[str] = field(default_factory=set)  # that hold code, or that code makes or names
    names: set[str] = field(default_factory=set)  # that a new feature cannot have
    reusable_names: set[str] = field(default_factory=set)  # These are free again once their feature is gone.
    spots_by_tile: set[str] = field(default_factory=set)  # attributes that are written as one At, which needs no node

    def shifted(self, by: Tile) -> Protection:
        return replace(self, tiles=shifted_tiles(self.tiles, by))

    def tied_tiles(self, draft: Draft) -> list[set[Tile]]:
        """List the tiles under the edges and spots of each feature that is tied to code, wherever they lie now."""
        found = []
        for feature in (feature for name, feature in draft.features.items() if name in self.features):
            tiles = {tile for spot in feature.places(on_nodes=False) for tile in tiles_under(spot)}
            for edge in chain(*edge_lists(feature).values()):
                tiles.update(Box.around(edge).tiles() if draft.floor.edges_between(*edge) else edge)
            found.append(tiles)
        return found

    def add_place(self, name: object) -> None:
        if is_int(name):
            self.numbers.add(name)
        elif isinstance(name, At) and is_position((name.col, name.row)):
            self.add_spot((name.col, name.row))

    def add_spot(self, position: Position) -> None:
        self.tiles.update(tiles_under(position))


def find_protection(
    source: ClassSource, board: Board, draft: Draft, features: StoredFeatures, computed: Collection[str]
) -> Protection:
    """`computed` are the attributes that cannot be rewritten."""
    attributes, protection = board.attributes, Protection()
    words = {word for word in source.constants() if isinstance(word, str)}
    protection.names = {*dir(source.level), *words}
    understood = [name for name in (*ATTRIBUTES, "wall_color") if name not in computed]
    skipped = [value for name in understood for _, value in source.assignments(name)]
    skipped += [value for name in features.records for value in _literal_arguments(source, name)]
    for value in source.constants(skipped):
        protection.add_place(value)
    placed = {*understood, *features.records}
    others = [value for name, value in members_of(source.level).items() if name not in placed]
    others += [
        value
        for record in features.records.values()
        for key, value in record.arguments.items()
        if key not in record.place_fields
    ]
    protection.tiles.update(tile for letter in letters_in(others) for tile in board.layout.lettered.get(letter, ()))
    named = nodes_named(attributes, features)
    protection.numbers.update(number for name in computed for number in named[name])
    protection.numbers.update(attributes.fruit_spot, *attributes.slow_edges or ())
    for name, position in attributes.spot_positions.items():
        if name in computed or name not in SPOTS:
            protection.add_spot(position)
    for name, record in features.records.items():
        is_understood = (EXIT if name == features.goal_name else name) in draft.features
        given = features.given(name)
        fixed = [
            key
            for key in record.place_fields
            if key in given and not (is_understood and is_rewritable(source, name, key))
        ]
        for place in names_in([given[key] for key in fixed]):
            protection.add_place(place)
        if fixed or name in words or _holds_own_code(source, name, record):
            protection.features.add(name)
    protection.reusable_names = draft.features.keys() - protection.features
    return protection


def _literal_arguments(source: ClassSource, name: str) -> Iterator[ast.expr]:
    for _, call in source.assignments(name):
        if isinstance(call, ast.Call):
            yield from filter(is_literal, (*call.args, *(keyword.value for keyword in call.keywords)))


def _holds_own_code(source: ClassSource, name: str, record: Feature) -> bool:
    return not source.is_plain_assignment(name) or (bool(source.assignments(name)) and holds_code(record))

"""The places on the maze that a level's attributes and features name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pacman_nodes.features import features_of
from pacman_nodes.features.feature import written_features
from pacman_nodes.features.ghost import own_ghosts
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position, midway
from pacman_nodes.maze.graph import units
from pacman_nodes.maze.level.base import LevelNodes


class AttributeSpot(NamedTuple):
    attribute: str
    ghost: str | None  # whose it is, in an attribute that has an entry for each
    nodes: tuple[int, ...]  # one node, or the two neighbours that it lies between
    tile: Position
    part: str | None = None  # of a feature: "edge", "key", "switch", "start", "patrol" or "exit"


def named_spots(level_class: type[LevelNodes], board: Board) -> list[AttributeSpot]:
    positions = {**board.layout.nodes, **board.pacman.positions}
    features = written_features(level_class)
    own_starts = {name for name in own_ghosts(board) if "start" in features[name].arguments}
    spots = []
    for attribute, ghost, nodes in _named_nodes(level_class, board):
        is_from_feature = attribute == "ghost_starts" and (ghost in own_starts or level_class.ghost_starts is None)
        if nodes and all(node in positions for node in nodes) and not (is_from_feature and ghost in features):
            middle = midway(positions[nodes[0]], positions[nodes[-1]])
            spots.append(AttributeSpot(attribute, ghost, nodes, board.attributes.spot_positions.get(attribute, middle)))
    for feature in features_of(board):
        for keyword, field in feature.place_fields.items():
            tiles = field.each(getattr(feature, keyword))
            spots += [AttributeSpot(feature.name, None, _nodes_at(tile, board), tile, field.noun) for tile in tiles]
    return spots


def _named_nodes(level_class: type[LevelNodes], board: Board) -> Iterator[tuple[str, str | None, tuple[int, ...]]]:
    attributes = board.attributes
    yield "pacman_start", None, attributes.pacman_start
    yield "home_entrance", None, attributes.home_entrance
    yield "fruit_spot", None, attributes.fruit_spot
    pairs = {
        "portals": [(portal.first, portal.second) for portal in attributes.portals],
        "ghost_one_way": attributes.ghost_one_way,
        "slow_edges": attributes.slow_edges or [],
    }
    for attribute, listed in pairs.items():
        for first, second in listed:
            yield attribute, None, (first,)
            yield attribute, None, (second,)
    for ghost, node in attributes.ghost_starts.items():
        yield "ghost_starts", ghost, (node,)
    # The board has only the positions of these.
    if isinstance(level_class.scatter_targets, dict):
        for ghost, target in level_class.scatter_targets.items():
            if isinstance(target, int):
                yield "scatter_targets", ghost, (target,)


def _nodes_at(tile: Position, board: Board) -> tuple[int, ...]:
    """The node there, or the two that it lies between. On a bridge, they are those of the upper deck."""
    if tile in board.numbers:
        return (board.numbers[tile],)
    x, y = units(tile)
    edges = [edge for edge in board.pacman.edges() if edge.offset_of(x, y)]
    edge = min(edges, key=lambda edge: (abs(edge.direction.dy), edge.x, edge.y), default=None)
    return (edge.source, edge.target) if edge else ()

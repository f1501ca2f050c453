"""The places on the maze that a level's attributes name by node numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position, midway
from pacman_nodes.maze.level.base import LevelNodes


class NamedSpot(NamedTuple):
    attribute: str
    ghost: str | None  # whose it is, in an attribute that has an entry for each
    nodes: tuple[int, ...]  # one node, or two neighbours
    tile: Position  # of the node, or midway between the two


def named_spots(level_class: type[LevelNodes], board: Board) -> list[NamedSpot]:
    positions = {**board.layout.nodes, **board.pacman.positions}
    return [
        NamedSpot(attribute, ghost, nodes, midway(positions[nodes[0]], positions[nodes[-1]]))
        for attribute, ghost, nodes in _named_nodes(level_class, board)
        if nodes and all(node in positions for node in nodes)
    ]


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

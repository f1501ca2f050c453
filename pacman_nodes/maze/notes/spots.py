"""The places on the maze that a level's attributes and features name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.features.records import features_of
from pacman_nodes.maze.geometry import Position, midway
from pacman_nodes.maze.graph import units
from pacman_nodes.maze.level.base import LevelNodes


class NamedSpot(NamedTuple):
    attribute: str
    ghost: str | None  # whose it is, in an attribute that has an entry for each
    nodes: tuple[int, ...]  # one node, or the two neighbours that it lies between
    tile: Position
    part: str | None = None  # of a feature: "edge", "key", "switch", "start", "patrol" or "exit"


def node_numbers(board: Board) -> dict[Position, int]:
    """The number of the node at each position. Where entities differ, the maze's own counts, and then Pac-Man's."""
    tables = [*(ghost.roaming.positions for ghost in board.ghosts.values()), board.pacman.positions, board.layout.nodes]
    return {position: number for table in tables for number, position in table.items()}


def named_spots(level_class: type[LevelNodes], board: Board) -> list[NamedSpot]:
    positions = {**board.layout.nodes, **board.pacman.positions}
    features = features_of(level_class)
    own_starts = {name for name in board.features.ghosts if "start" in features[name]._arguments}
    spots = []
    for attribute, ghost, nodes in _named_nodes(level_class, board):
        is_from_feature = attribute == "ghost_starts" and (ghost in own_starts or level_class.ghost_starts is None)
        if nodes and all(node in positions for node in nodes) and not (is_from_feature and ghost in features):
            middle = midway(positions[nodes[0]], positions[nodes[-1]])
            spots.append(NamedSpot(attribute, ghost, nodes, board.attributes.spot_positions.get(attribute, middle)))
    if board.features.any:
        numbers = node_numbers(board)
        spots += [*_gate_spots(board, numbers), *_ghost_spots(board, own_starts), *_exit_spots(board, numbers)]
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


def _gate_spots(board: Board, numbers: Mapping[Position, int]) -> Iterator[NamedSpot]:
    for gate in board.features.gates:
        ends = [end for edge in gate.edges for end in edge]
        for part, tiles in (("edge", ends), ("key", gate.keys), ("switch", gate.switches)):
            for tile in tiles:
                yield NamedSpot(gate.name, None, _nodes_at(tile, board, numbers), tile, part)


def _ghost_spots(board: Board, own_starts: set[str]) -> Iterator[NamedSpot]:
    for name, ghost in board.ghosts.items():
        positions = ghost.roaming.positions
        if name in own_starts:
            yield NamedSpot(name, None, (ghost.door,), positions[ghost.door], "start")
        for stop in ghost.behaviour.patrol:
            yield NamedSpot(name, None, (stop,), positions[stop], "patrol")


def _exit_spots(board: Board, numbers: Mapping[Position, int]) -> Iterator[NamedSpot]:
    goal = board.features.goal
    if goal.exit:
        yield NamedSpot(goal.name, None, _nodes_at(goal.exit, board, numbers), goal.exit, "exit")


def _nodes_at(tile: Position, board: Board, numbers: Mapping[Position, int]) -> tuple[int, ...]:
    """The node there, or the two that it lies between. On a bridge, they are those of the upper deck."""
    if tile in numbers:
        return (numbers[tile],)
    x, y = units(tile)
    edges = [edge for edge in board.pacman.edges() if edge.offset_of(x, y)]
    edge = min(edges, key=lambda edge: (abs(edge.direction.dy), edge.x, edge.y), default=None)
    return (edge.source, edge.target) if edge else ()

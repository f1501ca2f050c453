"""Finding the ways that a gate hides in one entity's node dictionary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pacman_nodes.maze.features.specs import GateSpec
from pacman_nodes.maze.geometry import Direction, Position, direction_between, manhattan
from pacman_nodes.maze.level.node_editor import share_a_path
from pacman_nodes.maze.nodes import Node
from pacman_nodes.maze.text.layout import Layout

Way = tuple[int, Direction]
GateWays = list[list[list[Way]]]  # for each gate, for each of its edges


def find_gate_ways(gates: Sequence[GateSpec], nodes: Mapping[int, Node], layout: Layout) -> GateWays:
    """An edge that this entity does not know has none."""
    if not gates:
        return []
    at = {node.position: node for node in nodes.values()}
    drawn = {frozenset((layout.nodes[first], layout.nodes[second])) for first, second, _ in layout.links}
    return [[_ways(at, ends, frozenset(ends) in drawn) for ends in gate.edges] for gate in gates]


def _ways(at: Mapping[Position, Node], ends: tuple[Position, Position], is_drawn: bool) -> list[Way]:
    first, second = at.get(ends[0]), at.get(ends[1])
    if first is None or second is None:
        return []
    if is_drawn or share_a_path(first, second):
        return [*_path_ways(first, second), *_path_ways(second, first)]
    both = ((first, second), (second, first))
    return [(node.number, way) for node, other in both for way, partner in node.portals.items() if partner is other]


def _path_ways(start: Node, end: Node) -> list[Way]:
    """There are several where a hook has put a node on the path, as the home's entrance is."""
    way, length = direction_between(start.position, end.position), manhattan(start.position, end.position)
    ways: list[Way] = []
    node = start
    while (
        way and way in node.neighbors and manhattan(start.position, node.position) < length and len(ways) < 2 * length
    ):
        ways.append((node.number, way))
        node = node.neighbors[way]
    return ways

"""Where on Pac-Man's graph he starts, and where the fruit appears."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from heapq import nsmallest

from pacman_nodes.files.problems import brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.gated_graph import GatedGraph
from pacman_nodes.maze.geometry import LEFT, Box, Position, is_position, manhattan
from pacman_nodes.maze.graph import Graph, Spot, units
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.level.node_editor import find
from pacman_nodes.maze.nodes import Node

_NEARBY = 32


def start_spot(returned: object, attributes: Attributes, nodes: Mapping[int, Node], gated: GatedGraph) -> Spot:
    """The spot that `set_pac_node` has described."""
    graph = gated.graph(attributes.open_gates)
    match returned:
        case (position, behind) if is_position(position):
            (col, row), node = position, find(nodes, behind)
        case _:
            raise MisuseError(f"return ((col, row), node), not {brief(returned)}")
    exits = gated.all_open.exits[node.number]
    if not exits:
        raise MisuseError(f"Pac-Man cannot move from node {node.number}; start him on a path")
    if (col, row) == node.position:
        ways = [edge.direction for edge in graph.exits[node.number] or exits]
        facing = attributes.pacman_direction or (LEFT if LEFT in ways else ways[0])
        edge = graph.exit(node.number, facing)
        return Spot(edge, 0) if edge else graph.standing(node.number, facing)
    for edge in exits:
        if offset := edge.offset_of(*units((col, row))):
            return Spot(edge, offset)
    raise MisuseError(f"({col}, {row}) is not on a path that leaves node {node.number}")


def first_nodes(graph: Graph, start: Spot) -> list[int]:
    """The nodes that Pac-Man can get to first."""
    may_turn = not start.offset or graph.way_back(start.edge)
    return [start.edge.target, start.edge.source] if may_turn else [start.edge.target]


def spot_at(position: Position, graph: Graph, within_reach: Collection[int]) -> Spot | None:
    """The spot at a position, if Pac-Man can get there. On a bridge, the upper deck comes first."""
    x, y = units(position)
    spots = []
    for node in sorted(within_reach):
        col, row = graph.positions[node]
        if (col, row) == position:
            return Spot(graph.exits[node][0], 0) if graph.exits[node] else graph.standing(node, LEFT)
        if col == position[0] or row == position[1]:
            spots += [Spot(edge, offset) for edge in graph.exits[node] if (offset := edge.offset_of(x, y))]
    return min(spots, key=lambda spot: abs(spot.edge.direction.dy), default=None)


def usual_fruit_spot(home: Home | None, graph: Graph, within_reach: Collection[int]) -> Spot:
    """As near as can be to just below the home or, without one, to the middle of the maze."""
    wanted = (home.entrance[0], home.block.bottom + 1) if home else Box.around(graph.positions.values()).middle
    nearby = nsmallest(_NEARBY, ((manhattan(graph.positions[node], wanted), node) for node in within_reach))
    spots = [graph.standing(nearby[0][1], LEFT)]
    spots += [Spot(edge, edge.length // 2) for _, node in nearby for edge in graph.exits[node] if not edge.portal]
    return min(spots, key=lambda spot: manhattan(spot.position, wanted))

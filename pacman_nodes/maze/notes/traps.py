"""Notes on one-way paths after which Pac-Man cannot get back to pellets that he has left."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import islice

from pacman_nodes.files.problems import Problem, count
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.building.starts import first_nodes
from pacman_nodes.maze.building.validate import tiles_of
from pacman_nodes.maze.geometry import Tile, reading_order
from pacman_nodes.maze.graph import Edge, Graph, Spot, units
from pacman_nodes.maze.search import reachable, routes_to

_MOST_NOTES = 5  # each costs a search of the whole maze


def trap_notes(board: Board) -> Iterator[Problem]:
    for edge, left in islice(_traps(board), _MOST_NOTES):
        move = f"once Pac-Man goes {edge.direction.word} from node {edge.source} to node {edge.target}"
        first = min(left, key=reading_order)
        loss = f"he cannot get back to {count(len(left), 'pellet')}, the first at {first}, without losing a life"
        message = f"this is a trap: {move}, {loss}; give him a way back"
        yield board.layout.grid.problem(board.pacman.positions[edge.source], message)


def _traps(board: Board) -> Iterator[tuple[Edge, set[Tile]]]:
    """The first edge into each trap, with the pellets that are out of reach after it."""
    if board.start is None:
        return
    starts = first_nodes(board.pacman, board.start)
    graph = board.pacman.only(reachable(board.pacman, starts))
    pellets = tiles_of(graph, graph.exits) & (board.pellets | board.power_pellets)
    reachable_without = cache(partial(_reachable_without_eating, graph, board.start))
    waiting = list(starts)
    visited: set[int] = set()
    in_traps: set[int] = set()
    for node in waiting:
        if node in visited or node in in_traps:
            continue
        area = _round_trip_area(graph, node)
        visited |= area
        for edge in _edges_leaving(graph, area):
            if edge.target in in_traps:
                continue
            left = pellets - tiles_of(graph, reachable(graph, [edge.target])) - set(edge.tiles())
            # A pellet that he must eat on his way here is no loss.
            if any(edge.source in reachable_without(pellet) for pellet in left):
                in_traps |= _round_trip_area(graph, edge.target)
                yield edge, left
            else:
                waiting.append(edge.target)


def _round_trip_area(graph: Graph, node: int) -> set[int]:
    """The nodes that he can go to from `node`, and come back from."""
    return reachable(graph, [node]).intersection(routes_to(graph, node).distance)


def _edges_leaving(graph: Graph, area: Collection[int]) -> list[Edge]:
    return [edge for node in sorted(area) for edge in graph.exits[node] if edge.target not in area]


def _reachable_without_eating(graph: Graph, start: Spot, pellet: Tile) -> set[int]:
    def avoids_pellet(edge: Edge) -> bool:
        return graph.positions[edge.target] != pellet and pellet not in edge.tiles()

    exits = {node: tuple(filter(avoids_pellet, edges)) for node, edges in graph.exits.items()}
    return reachable(Graph(graph.positions, exits), _first_nodes_avoiding(graph, start, pellet))


def _first_nodes_avoiding(graph: Graph, start: Spot, pellet: Tile) -> set[int]:
    if start.offset == 0:
        return {start.edge.source}
    nodes = set(first_nodes(graph, start))
    pellet_offset = start.edge.offset_of(*units(pellet))
    if pellet_offset is not None:
        nodes.discard(start.edge.target if pellet_offset > start.offset else start.edge.source)
    return nodes

"""The mind that hunts in a pack, by one flood fill from Pac-Man in which other ghosts are walls."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.ghosts.guides import Aim
from pacman_nodes.game.ghosts.minds.astar import search
from pacman_nodes.game.ghosts.minds.base import Mind, target_of
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.world import Body, Entity, World
from pacman_nodes.maze.geometry import TILE
from pacman_nodes.maze.graph import Edge, Graph
from pacman_nodes.maze.modes import ATTACK, FREIGHT

# Keeps a tick short on any maze. A ghost beyond this many nodes closes in by A* until the fill reaches him.
_MOST_NODES = 400
Walls = dict[Edge | None, list[Body]]  # each with the ghosts who are on it


class FloodMind(Mind):
    hunts_in_a_pack = True

    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
        mode = ghost[ModeCycle].mode
        if mode is FREIGHT:
            field = _field_for(ghost, world, _walls(world))
            safety = [-1 if edge in field.direct else field.distance(edge.target) for edge in options]
            return world.pick([edge for edge, far in zip(options, safety, strict=True) if far == max(safety)])
        # Looked at afresh, since another ghost may have taken one of these since the fill was made.
        taken = _walls(world)
        if mode is ATTACK and Aim not in ghost.parts:
            field = _field_for(ghost, world, taken)
            costs = [field.cost(edge, taken) for edge in options]
            if min(costs) < NEVER:
                return options[costs.index(min(costs))]
        # Scattering, or cut off: make for his own target, which puts him where Pac-Man may break out.
        goal = target_of(ghost, (options[0].x, options[0].y), world)
        free = tuple([edge for edge in options if edge not in taken])
        return search(ghost.body.graph, free or tuple(options), goal, world.rules.ghosts.look_ahead * TILE)


class FloodFill:
    """Distances to Pac-Man, filled backward along the edges, and only as far as anybody asks."""

    def __init__(self, graph: Graph, world: World, walls: Walls) -> None:
        self.graph = graph
        self.tick = world.tick
        self.walls = walls
        self.settled: dict[int, int] = {}
        under = _edges_under(world.pacman.body, graph)
        # The edges that lead straight to him, with no ghost in between.
        self.direct = {edge: max(1, offset) for edge, offset in under.items() if not _is_blocked(edge, offset, walls)}
        self.heap = [(offset, edge.source) for edge, offset in self.direct.items()]
        if not under:
            # He is on a way that ghosts do not know, so they wait at its ends.
            ends = world.pacman.body.edge.source, world.pacman.body.edge.target
            self.heap = [(0, node) for node in ends if node in graph.exits]
        heapify(self.heap)

    def cost(self, edge: Edge, walls: Walls) -> int:
        """Return the distance to Pac-Man by way of an edge, with the walls as they are now."""
        if edge in self.direct and not _is_blocked(edge, self.direct[edge], walls):
            return self.direct[edge]
        return NEVER if edge in walls else edge.length + self.distance(edge.target)

    def distance(self, node: int) -> int:
        """Return a node's distance, or NEVER if it is cut off or out of range."""
        settled, heap, walls, entries = self.settled, self.heap, self.walls, self.graph.entries
        while node not in settled and heap and len(settled) < _MOST_NODES:
            so_far, reached = heappop(heap)
            if reached not in settled:
                settled[reached] = so_far
                for edge in entries[reached]:
                    if edge.source not in settled and edge not in walls:
                        heappush(heap, (so_far + edge.length, edge.source))
        return settled.get(node, NEVER)


def _field_for(ghost: Entity, world: World, walls: Walls) -> FloodFill:
    graph = world.board.ghosts[ghost.name].gated_area.graph(world.open_gates)
    fresh: list[FloodFill] = [field for field in world.fields if field.tick == world.tick]
    for field in fresh:
        if field.graph is graph:
            return field
    field = FloodFill(graph, world, walls)
    world.fields = (*fresh, field)
    return field


def _walls(world: World) -> Walls:
    """Return the edges that dangerous ghosts are moving on, in both directions."""
    walls: Walls = {}
    for ghost in world.ghosts:
        body = ghost.body
        if body.speed and ghost[ModeCycle].dangerous:
            walls.setdefault(body.edge, []).append(body)
            walls.setdefault(body.graph.way_back(body.edge), []).append(body)
    return walls


def _is_blocked(edge: Edge, offset: int, walls: Walls) -> bool:
    """Tell whether a hunter stands on the first `offset` units of the edge, and has not just arrived at its start."""
    for body in walls.get(edge, ()):
        if body.offset < offset if body.edge is edge else 0 < edge.length - body.offset < offset:
            return True
    return False


def _edges_under(pacman: Body, graph: Graph) -> dict[Edge, int]:
    """Return the ghosts' edges on which Pac-Man is, with his offset on each. Their graph may be cut up differently."""
    own = pacman.edge
    point = own.point(pacman.offset)
    found = {}
    for node in (own.source, own.target):
        for edge in (*graph.exits.get(node, ()), *graph.entries.get(node, ())):
            if not own.portal:
                offset = edge.offset_of(*point)
            elif edge.portal and {edge.source, edge.target} == {own.source, own.target}:
                offset = pacman.offset if edge.source == own.source else own.length - pacman.offset
            else:
                offset = None
            if offset is not None:
                found[edge] = offset
    return found

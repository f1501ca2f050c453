"""The mind that searches a few tiles ahead with A*."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush

from pacman_nodes.game.core.entities import NEVER, Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.minds.base import Mind
from pacman_nodes.game.ghosts.minds.targets import ahead_on_paths, target_of
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.modes import FREIGHT
from pacman_nodes.maze.geometry import TILE, Position
from pacman_nodes.maze.graph import Edge, Graph, units

_MOST_SHORTCUTS = 4


class AStarMind(Mind):
    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
        away = ghost[ModeCycle].mode is FREIGHT
        goal = ahead_on_paths(world.pacman.body, 0) if away else target_of(ghost, (options[0].x, options[0].y), world)
        # Ties go to the first option, so starting anywhere among them keeps one game from being like the last.
        first = world.roll(len(options))
        options = [*options[first:], *options[:first]]
        return search(ghost.body.graph, options, goal, world.rules.ghosts.look_ahead * TILE, away)


def search(graph: Graph, options: Sequence[Edge], goal: Position, limit: int, away: bool = False) -> Edge:
    """The first edge of the best way toward `goal`, or away from it, looking `limit` units ahead.

    A way ends at the goal or at the limit. Its cost is its length plus the estimate from its end, or, going
    away, minus it. Neither ever falls along a way, so the first finished way to leave the heap is the best.
    """
    goal_x, goal_y = units(goal)
    sign = -1 if away else 1
    shortcuts = _shortcuts(graph, options[0], goal_x, goal_y) if graph.portals else ()
    # Cost, minus the length, the option it began with, a count that settles ties, and its last edge if unfinished.
    heap: list[tuple[int, int, int, int, Edge | None]] = []
    seen: set[int] = set()
    fallback = NEVER, 0
    edges, length, origin, back, count = options, 0, -1, None, 0
    while True:
        for index, edge in enumerate(edges):
            if edge.direction is back:
                continue
            count += 1
            option = index if origin < 0 else origin
            x, y, total = edge.end_x, edge.end_y, length + edge.length
            estimate = abs(x - goal_x) + abs(y - goal_y)
            before = edge.length - estimate
            passes = not estimate if edge.portal else before == abs(edge.x - goal_x) + abs(edge.y - goal_y)
            if passes and before > 0 and length + before <= limit:
                if not away:
                    heappush(heap, (length + before, -length - before, option, count, None))
                continue
            if total > limit and not edge.portal:
                x -= edge.direction.dx * (total - limit)
                y -= edge.direction.dy * (total - limit)
                total, estimate = limit, abs(x - goal_x) + abs(y - goal_y)
            for mouth_x, mouth_y, rest in shortcuts:
                estimate = min(estimate, abs(x - mouth_x) + abs(y - mouth_y) + rest)
            heappush(heap, (total + sign * estimate, -total, option, count, edge if total < limit else None))
        while heap:
            cost, minus_length, origin, _, reached = heappop(heap)
            if reached is None:
                return options[origin]
            if reached.target not in seen:
                break
        else:
            return options[fallback[1]]  # every way ends sooner: take the one that got furthest on
        seen.add(reached.target)
        fallback = min(fallback, (cost + minus_length, origin))
        edges, length, back = graph.exits[reached.target], -minus_length, reached.arrival.opposite


def _shortcuts(graph: Graph, start: Edge, goal_x: int, goal_y: int) -> list[tuple[int, int, int]]:
    """The portals that bring the goal nearer: each mouth, with the estimate from there."""
    found = []
    for portal in graph.portals:
        rest = portal.length + abs(portal.end_x - goal_x) + abs(portal.end_y - goal_y)
        if rest < abs(portal.x - goal_x) + abs(portal.y - goal_y):
            found.append((portal.x, portal.y, rest))
    if len(found) > _MOST_SHORTCUTS:
        # A maze whose whole border wraps has hundreds, and only the best few can matter.
        found.sort(key=lambda mouth: abs(start.x - mouth[0]) + abs(start.y - mouth[1]) + mouth[2])
    return found[:_MOST_SHORTCUTS]

"""The mind that searches a few tiles ahead with A*."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.ghosts.minds.base import Mind, ahead_on_paths, target_of
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.world import Entity, World
from pacman_nodes.maze.geometry import TILE, Direction, Position
from pacman_nodes.maze.graph import Edge, Graph, units
from pacman_nodes.maze.modes import FREIGHT

_MOST_SHORTCUTS = 4
_MOST_ANSWERS = 1000  # for each graph

# A way sorts by its cost, then the longer first, then by the option that it began with and its serial number.
# Last comes the edge to go on from, or None if the way is finished.
_Way = tuple[int, int, int, int, Edge | None]


class AStarMind(Mind):
    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
        away = ghost[ModeCycle].mode is FREIGHT
        goal = ahead_on_paths(world.pacman.body, 0) if away else target_of(ghost, (options[0].x, options[0].y), world)
        # Ties go to the first option, so starting anywhere among them keeps one game from being like the last.
        first = world.roll(len(options))
        in_turn = (*options[first:], *options[:first])
        return search(ghost.body.graph, in_turn, goal, world.rules.ghosts.look_ahead * TILE, away)


def search(graph: Graph, options: tuple[Edge, ...], goal: Position, limit: int, away: bool = False) -> Edge:
    """Ghosts ask the same again and again, in SCATTER above all and in copies of a game, so answers are kept."""
    question, answers = (options, goal, limit, away), graph.searches
    if question not in answers:
        if len(answers) >= _MOST_ANSWERS:
            answers.clear()
        answers[question] = _best_edge(graph, options, goal, limit, away)
    return answers[question]


def _best_edge(graph: Graph, options: Sequence[Edge], goal: Position, limit: int, away: bool) -> Edge:
    """Return the first edge of the best way toward `goal`, or away from it, looking `limit` units ahead.

    A way ends at the goal or at the limit. Its cost is its length plus the estimate from its end, or, going
    away, minus it. Neither ever falls along a way, so the first finished way to leave the heap is the best.
    """
    goal_x, goal_y = units(goal)
    shortcuts = _shortcuts(graph, options[0], goal_x, goal_y) if graph.portals else ()
    heap: list[_Way] = []
    serial = count()

    def extend(option: int, length: int, edges: Sequence[Edge], way_back: Direction | None) -> None:
        """Push the ways that go on along each of `edges`, after `length` units."""
        for edge in edges:
            if edge.direction is way_back:
                continue
            x, y, total = edge.end_x, edge.end_y, length + edge.length
            estimate = abs(x - goal_x) + abs(y - goal_y)
            goal_offset = edge.length - estimate  # how far along the edge the goal lies, if it is on it
            if goal_offset > 0 and length + goal_offset <= limit and _passes(edge, goal_x, goal_y):
                if not away:
                    heappush(heap, (length + goal_offset, -length - goal_offset, option, next(serial), None))
                continue
            if total > limit and not edge.portal:
                x -= edge.direction.dx * (total - limit)
                y -= edge.direction.dy * (total - limit)
                total, estimate = limit, abs(x - goal_x) + abs(y - goal_y)
            for mouth_x, mouth_y, rest in shortcuts:
                by_portal = abs(x - mouth_x) + abs(y - mouth_y) + rest
                if by_portal < estimate:
                    estimate = by_portal
            cost = total - estimate if away else total + estimate
            heappush(heap, (cost, -total, option, next(serial), edge if total < limit else None))

    for option, edge in enumerate(options):
        extend(option, 0, (edge,), None)
    seen: set[int] = set()
    best_unfinished = NEVER, 0  # its cost without its length, and its option
    while heap:
        cost, minus_length, option, _, last_edge = heappop(heap)
        if last_edge is None:
            return options[option]
        if last_edge.target not in seen:
            seen.add(last_edge.target)
            if (cost + minus_length, option) < best_unfinished:
                best_unfinished = cost + minus_length, option
            extend(option, -minus_length, graph.exits[last_edge.target], last_edge.arrival.opposite)
    return options[best_unfinished[1]]  # every way came to an end short of both the goal and the limit


def _passes(edge: Edge, x: int, y: int) -> bool:
    to_end = abs(edge.end_x - x) + abs(edge.end_y - y)
    if edge.portal:
        return to_end == 0
    return abs(edge.x - x) + abs(edge.y - y) + to_end == edge.length


def _shortcuts(graph: Graph, start: Edge, goal_x: int, goal_y: int) -> list[tuple[int, int, int]]:
    """Return the portals that bring the goal nearer: each mouth, with the estimate from there."""
    found = []
    for portal in graph.portals:
        rest = portal.length + abs(portal.end_x - goal_x) + abs(portal.end_y - goal_y)
        if rest < abs(portal.x - goal_x) + abs(portal.y - goal_y):
            found.append((portal.x, portal.y, rest))
    if len(found) > _MOST_SHORTCUTS:
        # A maze whose whole border wraps has hundreds, and only the best few can matter.
        found.sort(key=lambda mouth: abs(start.x - mouth[0]) + abs(start.y - mouth[1]) + mouth[2])
    return found[:_MOST_SHORTCUTS]

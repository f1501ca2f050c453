"""Playing a level through without ghosts, always making for the nearest thing that the goal needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pacman_nodes.maze.geometry import LEFT, Position, reading_order
from pacman_nodes.maze.solver.limits import pellet_points, usual_rules
from pacman_nodes.maze.solver.reach import Reach, TooLargeError
from pacman_nodes.maze.solver.risks import Risk, risks_ahead, trap_states
from pacman_nodes.maze.solver.routes import Router, Visit

_MOST_PELLETS = 3000
_MOST_STEPS = 500_000


class Walkthrough(NamedTuple):
    seconds: float
    missed: Position | None  # a pellet, or the exit, to which no way was found


def walk_through(reach: Reach, risks: Sequence[Risk]) -> Walkthrough:
    """Unlike `reach` it counts pellets and seconds, so a walk that ends well is a proof. Raises `TooLargeError`."""
    board, router, positions = reach.board, Router(reach), reach.places.positions
    goal, rules = board.features.goal, usual_rules(board)
    if len(reach.pellets) > _MOST_PELLETS:
        raise TooLargeError
    left: set[Position] = set(reach.pellets)
    here = Visit(reach.places.start, 0, reach.first_state & ~reach.states.timed_bits, (0,) * len(router.timed), LEFT)
    most_steps = reach.steps + _MOST_STEPS
    while True:
        reach.count_steps(1, most_steps)
        left.discard(positions[here.place])
        here.parent, here.state = None, reach.states.stage(len(left)) + here.state % reach.states.stage_size
        needs_points = goal.score and pellet_points(board, rules, reach.pellets - left) < goal.score
        must_eat = bool(left and (goal.pellets or needs_points))
        if not must_eat and goal.exit in (None, positions[here.place]):
            return Walkthrough(here.time / reach.speed, None)
        traps = trap_states(risks_ahead(risks, left, reach.zones[here.place], here.state))
        route = None
        if goal.exit and not must_eat:
            route = _route(router, here, reach.places_at([goal.exit]), traps)
        if not route and (must_eat or reach.states.counts):
            route = _route(router, here, reach.places_at(left), traps)
        if not route:
            missed = (
                min(left, key=lambda pellet: reading_order((int(pellet[0]), int(pellet[1])))) if must_eat else goal.exit
            )
            return Walkthrough(here.time / reach.speed, missed)
        # A pellet on the way may change a gate, so he goes no further than that.
        here = next((visit for visit in route if reach.states.counts and positions[visit.place] in left), route[-1])


def _route(router: Router, start: Visit, targets: set[int], traps: Sequence[int]) -> list[Visit] | None:
    router.traps = traps
    route = router.route([start], targets)
    if route or not traps:
        return route
    router.traps = ()
    return router.route([start], targets)

"""The states from which Pac-Man can no longer get to something that he needs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from pacman_nodes.features.goal import goal_of
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.solver.reach import Reach

_MOST_STEPS = 500_000


class Risk(NamedTuple):
    needs: frozenset[Position]  # pellets that lie together, or the exit
    is_exit: bool
    lost: list[int]  # for each zone, the states in which they are out of reach once the timers have run out


def may_have_traps(board: Board) -> bool:
    graph = board.pacman
    return any(board.pacman_gated.gate_edges) or not all(map(graph.way_back, graph.edges()))


def needed_pellets(board: Board) -> frozenset[Position]:
    """Those that count toward the goal."""
    goal = goal_of(board)
    if goal.pellets or goal.score:
        return board.pellets | board.power_pellets
    return board.power_pellets if goal.ghosts else frozenset()


def find_risks(reach: Reach) -> list[Risk]:
    """Only what he can lose in some state that he can bring about. Raises `TooLargeError`."""
    states, exit_spot, most_steps = reach.states, goal_of(reach.board).exit, reach.steps + _MOST_STEPS
    groups = [(True, group) for group in _by_zones(reach, [exit_spot] if exit_spot else []).items()]
    groups += [(False, group) for group in _by_zones(reach, needed_pellets(reach.board)).items()]
    advancing = _advancing(reach, most_steps) if states.counts else ()
    all_eaten = states.from_era(0) if 0 in states.counts else 0
    reached = [running | states.after_timers_end(running) for running in reach.reached]
    risks = []
    for is_exit, (zones, spots) in groups:
        safe = 0 if is_exit else all_eaten
        lost = [
            states.before_timers_end(states.all & ~(leading | safe)) & possible
            for leading, possible in zip(
                reach.leading_to(dict.fromkeys(zones, states.all), advancing), reached, strict=True
            )
        ]
        if any(lost):
            risks.append(Risk(frozenset(spots), is_exit, lost))
        reach.count_steps(len(lost), most_steps)
    return risks


def _by_zones(reach: Reach, spots: Iterable[Position]) -> dict[frozenset[int], list[Position]]:
    groups = defaultdict(list)
    for spot in sorted(spots):
        groups[reach.zones_at(spot)].append(spot)
    return groups


def _advancing(reach: Reach, most_steps: int) -> list[int]:
    """For each zone, the states in which the next era would begin even if all pellets out of reach were left."""
    states = reach.states
    by_count = [{0: states.all} for _ in reach.reached]  # the states, by how many pellets are out of reach in them
    for zones, pellets in _by_zones(reach, reach.pellets).items():
        for zone, leading in enumerate(reach.leading_to(dict.fromkeys(zones, states.all))):
            counted: defaultdict[int, int] = defaultdict(int)
            for count, some in by_count[zone].items():
                counted[count] |= some & leading
                counted[count + len(pellets)] |= some & ~leading
            by_count[zone] = {count: some for count, some in counted.items() if some and count <= states.counts[0]}
            reach.count_steps(len(counted), most_steps)
    return [reduce(or_, (some & ~states.from_era(count) for count, some in counts.items()), 0) for counts in by_count]


def risks_ahead(risks: Iterable[Risk], pellets: Collection[Position], zone: int, state: int) -> list[Risk]:
    """Those that still matter to a Pac-Man who is there: the thing is neither eaten nor lost already."""
    uneaten = (risk for risk in risks if risk.is_exit or any(pellet in pellets for pellet in risk.needs))
    return [risk for risk in uneaten if not risk.lost[zone] >> state & 1]


def trap_states(risks: Iterable[Risk]) -> list[int]:
    """For each zone, the states in which any of them is lost. Empty if there are no risks."""
    return [reduce(or_, states) for states in zip(*(risk.lost for risk in risks), strict=True)]

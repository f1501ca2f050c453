"""Refusing a goal that nobody could reach: on any difficulty, with perfect turns, and with lives to spare."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from pacman_nodes.features.gate import gates_of
from pacman_nodes.features.goal import goal_of
from pacman_nodes.files.problems import Problem, count
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position, tidy
from pacman_nodes.maze.solver.limits import all_rules, fruits, most_points, top_speed
from pacman_nodes.maze.solver.reach import Reach, TooLargeError
from pacman_nodes.maze.source import Source
from pacman_nodes.rules.schema import RuleSet


def goal_problems(board: Board, source: Source) -> list[Problem]:
    """For a board that is sound otherwise, so that all is within reach while every gate is open."""
    goal = goal_of(board)
    problems: list[Problem] = []
    pellets: Collection[Position] = board.pellets | board.power_pellets
    if any(board.pacman_gated.gate_edges) or goal.within:
        timed = goal.within or any(gate.seconds for gate in gates_of(board))
        with suppress(TooLargeError):
            reach = Reach(board, top_speed(board) if timed else 1, lenient=True, clocks=False)
            pellets = [pellet for pellet in pellets if reach.can_reach(pellet)]
            problems += _out_of_reach(reach, source)
            problems = problems or list(_too_far(reach, source))
    return problems or list(_too_few(board, source, pellets))


def _out_of_reach(reach: Reach, source: Source) -> Iterator[Problem]:
    goal = goal_of(reach.board)
    if goal.exit and not reach.can_reach(goal.exit):
        yield _blame_gate(reach, source, goal.exit, f"the exit at {tidy(goal.exit)}")
    elif goal.pellets and (strays := [pellet for pellet in reach.pellets if not reach.can_reach(pellet)]):
        first = min(strays, key=lambda pellet: pellet[::-1])
        more = f" (and {len(strays) - 1} more)" if len(strays) > 1 else ""
        yield _blame_gate(reach, source, first, f"the pellet at {first}{more}")


def _blame_gate(reach: Reach, source: Source, spot: Position, what: str) -> Problem:
    """At a gate that stands between what he can reach and the spot."""
    places = reach.places
    entries: list[list[tuple[int, int]]] = [[] for _ in places.moves]
    for place, moves in enumerate(places.moves):
        for move in moves:
            entries[move.target].append((place, move.gates))
    beyond = list(places.at[spot])
    seen, barring = set(beyond), 0
    for place in beyond:
        for before, gates in entries[place]:
            if reach.reached[reach.zones[before]]:
                barring = barring or gates
            elif before not in seen:
                seen.add(before)
                beyond.append(before)
    index = barring.bit_length() - 1 if barring else next(iter(reach.states.gates))
    name = reach.states.gates[index].name
    return source.problem(name, f"{name}: Pac-Man can never get to {what}: {_why_shut(reach, index)}", tile=spot)


def _why_shut(reach: Reach, index: int) -> str:
    gate = reach.states.gates[index]
    keys = [key for key in gate.keys if not reach.can_reach(key)]
    if keys and not gate.open:
        return f"this gate stays shut, since he cannot get to its key at {tidy(keys[0])} first"
    if gate.switches and not gate.open and not any(map(reach.can_reach, gate.switches)):
        return f"this gate stays shut, since he cannot get to its switch at {tidy(gate.switches[0])} first"
    if index in reach.late_gates:
        return f"this gate shuts again after {gate.seconds:g} s, before he can get to it from a switch"
    if gate.pellets_left is not None and not gate.open:
        left = sum(not reach.can_reach(pellet) for pellet in reach.pellets)
        return (
            f"this gate opens at {count(gate.pellets_left, 'pellet')} left, but {left} are out of his reach till then"
        )
    if gate.keys and gate.open:
        return "he cannot get to this gate without picking up the keys that shut it"
    return "this gate is shut whenever he gets to it, in whatever order he takes keys and switches"


def _too_far(reach: Reach, source: Source) -> Iterator[Problem]:
    """The time starts again with each life, and keys and pellets stay taken. So only the last run must fit."""
    goal, start = goal_of(reach.board), reach.places.start
    if not goal.within:
        return
    # State 0 stands for his first step, which he takes before he picks up what lies on his start.
    states = reach.states.after_death(reach.reached[reach.zones[start]]) | 1
    ends: list[tuple[str, Position]] = [("exit", goal.exit)] if goal.exit else []
    if goal.pellets:
        distances = reach.distances_from([start])
        furthest = max(
            reach.pellets, key=lambda at: (min(distances[p] for p in reach.places.at[at] if p in distances), at)
        )
        ends.append(("pellet", furthest))
    for thing, spot in ends:
        targets = dict.fromkeys(reach.places.at[spot], reach.states.all)
        way = reach.shortest_way(start, states, lambda place, targets=targets: targets.get(place, 0))  # type: ignore[misc]
        tiles = sum(step.move.tiles for step in way or ())
        if tiles > goal.within * reach.speed:
            message = (
                f"{goal.within:g} s is too short: the shortest way to the {thing} at {tidy(spot)} is {tiles:g} tiles, "
                f"which take {tiles / reach.speed:.1f} s even at his top speed"
            )
            yield source.problem(goal.name, f"{goal.name}: {message}", "within", tile=spot)
            return


def _too_few(board: Board, source: Source, pellets: Collection[Position]) -> Iterator[Problem]:
    goal = goal_of(board)
    if goal.score and goal.score > (most := max(_most_points(board, rules, pellets) for rules in all_rules(board))):
        message = f"all the pellets, fruit and ghosts that he can eat here give {most} points at most, not {goal.score}"
        yield source.problem(goal.name, f"{goal.name}: {message}", "score")
    power = len(board.power_pellets.intersection(pellets))
    most = power * len(board.ghosts) if goal.ghosts and any(rules.fright.seconds for rules in all_rules(board)) else 0
    if goal.ghosts and goal.ghosts > most:
        means = f"{count(power, 'power pellet')} in reach and {count(len(board.ghosts), 'ghost')}"
        message = f"{goal.name}: with {means}, he can eat {most} at most, not {goal.ghosts}"
        yield source.problem(goal.name, message, "ghosts")


def _most_points(board: Board, rules: RuleSet, pellets: Collection[Position]) -> int:
    power = len(board.power_pellets.intersection(pellets))
    fruit = sum(kind.points * len(kind.at_percent) for kind in fruits(rules)) if pellets else 0
    return most_points(rules, len(pellets) - power, power, len(board.ghosts)) + fruit

"""Notes on traps: moves after which Pac-Man cannot finish the level in that life."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from pacman_nodes.features.goal import goal_of
from pacman_nodes.files.problems import Problem, count
from pacman_nodes.loading.solver.limits import most_points, usual_rules, usual_speed
from pacman_nodes.loading.solver.reach import Reach, Risk, Step, TooLargeError, find_risks, may_have_traps
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position

_MOST_NOTES = 5
_MOST_STEPS = 100_000  # of searching, after which one trap is enough
_MOST_MOVES_SHOWN = 24


def trap_notes(board: Board) -> Iterator[Problem]:
    if board.start is None or not may_have_traps(board):
        return
    try:
        reach = Reach(board, usual_speed(board))
        yield from islice(_traps(reach, find_risks(reach)), _MOST_NOTES)
    except TooLargeError:
        yield board.layout.grid.problem(board.start.position, "the maze is too large to search in full for traps")


def _traps(reach: Reach, risks: Sequence[Risk]) -> Iterator[Problem]:
    """Yield one note for each set of things that he can lose."""
    named: set[Position] = set()
    most_steps = reach.steps + _MOST_STEPS
    for risk in sorted(risks, key=lambda risk: (not risk.is_exit, -len(risk.needs))):
        if named and reach.steps > most_steps:
            return
        reach.count_steps(0, most_steps + _MOST_STEPS)
        way = None if risk.needs <= named else _way_into(reach, risk)
        if way is None:
            continue
        place, state = (way[-1].move.target, way[-1].state) if way else (reach.places.start, reach.first_state)
        lost = [other for other in risks if other.lost[reach.zones[place]] >> state & 1]
        pellets = {pellet for other in lost if not other.is_exit for pellet in other.needs} - _passed(reach, way)
        if not _spoils_goal(reach, pellets):
            pellets = set()
        if pellets or risk.is_exit:
            if named.isdisjoint(pellets):  # or else it is another way into a trap that has its note
                yield _trap_note(reach, way, pellets, any(other.is_exit for other in lost))
            named.update(*(other.needs for other in lost))


def _way_into(reach: Reach, risk: Risk) -> list[Step] | None:
    """A pellet that he must eat on his way in is no loss."""

    def search(avoid: Sequence[int] = ()) -> list[Step] | None:
        return reach.shortest_way(
            reach.places.start, 1 << reach.first_state, lambda place: risk.lost[reach.zones[place]], avoid
        )

    way = search()
    if way is None or risk.is_exit or risk.needs - _passed(reach, way):
        return way
    ways = (search(reach.places.at[pellet]) for pellet in sorted(risk.needs))
    return next((way for way in ways if way is not None), None)


def _passed(reach: Reach, way: Sequence[Step]) -> set[Position | None]:
    return {reach.places.positions[place] for place in (reach.places.start, *(step.move.target for step in way))}


def _spoils_goal(reach: Reach, lost: set[Position]) -> bool:
    board, rest = reach.board, reach.pellets - lost
    goal, rules = goal_of(board), usual_rules(board)
    power = len(board.power_pellets & rest)
    too_few_points = most_points(rules, len(rest) - power, power, ghosts=0) < (goal.score or 0)
    return (
        goal.every_pellet
        or goal.collect is not None
        or too_few_points
        or power * len(board.ghosts) < (goal.ghosts or 0)
    )


def _trap_note(reach: Reach, way: Sequence[Step], pellets: set[Position], loses_exit: bool) -> Problem:
    board = reach.board
    assert board.start
    losses = ["the exit"] if loses_exit else []
    if pellets:
        losses.append(f"{count(len(pellets), 'pellet')}, the first at {min(pellets, key=lambda at: at[::-1])},")
    loss = " or ".join(losses)
    loss = f"{loss} without losing a life" if board.ghosts or goal_of(board).within else loss.rstrip(",")
    if not way:
        message = f"from his start, Pac-Man has no sure way to {loss}; give him one"
        return board.layout.grid.problem(board.start.position, message)
    edge, state = way[-1].move.edge, way[-1].state
    spot = reach.places.positions[way[-1].move.target]
    if spot and spot in reach.states.spots:
        last = f"{'takes the key' if spot in reach.states.keys else 'passes the switch'} at {spot}"
    else:
        last, spot = f"goes {edge.direction.word} from node {edge.source} to node {edge.target}", None
    if reach.states.counts and state >= reach.states.era(len(reach.pellets)) + reach.states.era_size:
        last += f" and {reach.states.counts[state // reach.states.era_size - 1]} or fewer pellets are left"
    if state & reach.states.timed_bits:
        last += " and the time of a switch runs out"
    message = (
        f"this is a trap: once Pac-Man {last}, he cannot get back to {loss}; "
        f"give him a way back (the moves into it, in tiles from his start: {_moves(way)})"
    )
    return board.layout.grid.problem(spot or board.pacman.positions[edge.source], message)


def _moves(way: Sequence[Step]) -> str:
    runs = groupby((step.move for step in way), lambda move: (move.direction.word, move.edge.portal))
    words = [
        f"{word} through the portal" if portal else f"{word} {sum(move.tiles for move in moves):g}"
        for (word, portal), moves in runs
    ]
    more = len(words) - _MOST_MOVES_SHOWN
    return ", ".join(words[:_MOST_MOVES_SHOWN]) + (f" and {more} more" if more > 0 else "")

"""Notes on features and ghosts' settings that load, but cannot do what they were written for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import dist

from pacman_nodes.files.problems import Problem, count
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.features.records import features_of
from pacman_nodes.maze.features.specs import GoalSpec
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.level.source import PathStep, owner_of
from pacman_nodes.maze.notes.level_code import LevelCode

_Note = tuple[str, str, tuple[PathStep, ...]]  # an attribute, a message, and the path to the item that it is about
_LARGEST_FACTOR = 3  # a speed up to this was probably meant as a factor


def idle_feature_notes(code: LevelCode, board: Board) -> Iterator[Problem]:
    notes = (*_gate_notes(board), *_goal_notes(board), *_ghost_notes(board), *_unused_ghost_entries(code, board))
    for name, message, path in notes:
        yield code.source.problem(name, f"{name}: {message}", *path)


def _gate_notes(board: Board) -> Iterator[_Note]:
    pellets, goal = len(board.pellets) + len(board.power_pellets), board.features.goal
    graphs = [board.pacman_gated, *(ghost.gated for ghost in board.ghosts.values())]
    for index, gate in enumerate(board.features.gates):
        changes = "shuts" if gate.open else "opens"
        if gate.pellets_left is not None and gate.pellets_left >= pellets:
            message = f"it {changes} at once, since the level has only {count(pellets, 'pellet')}; ask for fewer"
            yield gate.name, message, ("pellets_left",)
        elif gate.pellets_left == 0 and not goal.exit and not _asks_for_a_count(goal):
            message = f"it {changes} only as the level ends; raise pellets_left, or put a Goal(exit=...) behind it"
            yield gate.name, message, ("pellets_left",)
        if not any(graph.gate_edges[index] for graph in graphs):
            message = "it stops nobody who plays and could take its edges; name others in stops, or leave that out"
            yield gate.name, message, ("stops",)


def _asks_for_a_count(goal: GoalSpec) -> bool:
    return bool(goal.score or goal.ghosts or goal.survive)


def _goal_notes(board: Board) -> Iterator[_Note]:
    goal = board.features.goal
    if board.start and goal.exit == board.start.position and not goal.pellets and not _asks_for_a_count(goal):
        yield goal.name, "Pac-Man starts on the exit; move it, or ask for more, such as pellets=True", ("exit",)
    if goal.par and goal.within and goal.par > goal.within:
        message = f"the time is up after {goal.within:g} s, before the par of {goal.par:g} s; make par the shorter"
        yield goal.name, message, ("par",)
    if goal.par and goal.survive and goal.par < goal.survive:
        yield goal.name, f"nobody can make this par, since he must survive {goal.survive:g} s; raise it", ("par",)


def _ghost_notes(board: Board) -> Iterator[_Note]:
    for name, ghost in board.ghosts.items():
        if name not in CLASSIC_GHOSTS and name.lower() in CLASSIC_GHOSTS:
            classic = name.lower()
            yield name, f"this adds a ghost, and leaves {classic} as he is; to change him, write {classic} = ...", ()
        if (speed := ghost.behaviour.speed) <= _LARGEST_FACTOR:
            message = f"he hardly moves, since speed is in per cent; for {speed:g} times as fast, write {speed * 100:g}"
            yield name, message, ("speed",)
        reach = ghost.behaviour.wakes_within
        if not reach and board.start and ghost.start.position == board.start.position:
            yield "pacman_start", f"{name} starts here too; move one of them", ()
        if reach and board.start and (distance := dist(ghost.start.position, board.start.position)) <= reach:
            advice = "move one of them, or lower wakes_within"
            message = (
                f"he is woken at once, since Pac-Man starts {distance:.3g} tiles away in a straight line; {advice}"
            )
            yield name, message, ("wakes_within",)


def _unused_ghost_entries(code: LevelCode, board: Board) -> Iterator[_Note]:
    level, features = code.level, features_of(code.level)
    for attribute in ("ghost_starts", "scatter_targets"):
        entries = getattr(level, attribute)
        if not isinstance(entries, Mapping):
            continue
        for index, ghost in enumerate(entries):
            has_own_start = ghost in features and "start" in features[ghost]._arguments
            # A subclass may well send off, or move, a ghost whom its base has placed.
            if ghost not in board.ghosts and not _is_overruled(level, attribute, by="ghosts"):
                advice = "give him a start" if level.ghosts is None else "add him to ghosts"
                yield attribute, f"{ghost} does not play on this level; {advice}, or remove this", (index,)
            elif attribute == "ghost_starts" and has_own_start and not _is_overruled(level, attribute, by=ghost):
                yield attribute, f"{ghost} starts where his Ghost(start=...) says; remove one", (index,)


def _is_overruled(level: type, attribute: str, by: str) -> bool:
    """Whether `by` is set in a subclass of the class that sets `attribute`."""
    first, later = owner_of(level, attribute), owner_of(level, by)
    return later is not first and issubclass(later, first) and by in vars(later)

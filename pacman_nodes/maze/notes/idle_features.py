"""Notes on features and ghosts' settings that load, but cannot do what they were written for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from pacman_nodes.features import features_of
from pacman_nodes.features.feature import written_features
from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.notes.level_code import LevelCode
from pacman_nodes.maze.source import PathStep, owner_of

_Note = tuple[str, str, tuple[PathStep, ...]]  # an attribute, a message, and the path to the item that it is about


def idle_feature_notes(code: LevelCode, board: Board) -> Iterator[Problem]:
    yield from (
        remark.placed(feature, code.source) for feature in features_of(board) for remark in feature.notes(board)
    )
    for name, message, path in _unused_ghost_entries(code, board):
        yield code.source.problem(name, f"{name}: {message}", *path)
    for name, ghost in board.ghosts.items():
        if not ghost.behaviour.wakes_within and board.start and ghost.start.position == board.start.position:
            yield code.source.problem("pacman_start", f"pacman_start: {name} starts here too; move one of them")


def _unused_ghost_entries(code: LevelCode, board: Board) -> Iterator[_Note]:
    level, features = code.level, written_features(code.level)
    for attribute in ("ghost_starts", "scatter_targets"):
        entries = getattr(level, attribute)
        if not isinstance(entries, Mapping):
            continue
        for index, ghost in enumerate(entries):
            has_own_start = ghost in features and "start" in features[ghost].arguments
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

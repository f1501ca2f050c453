"""Notes on settings that repeat each other, cancel out, or cannot do what they were written for."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from pacman_nodes.features import features_of
from pacman_nodes.features.feature import written_features
from pacman_nodes.files.problems import Problem, brief
from pacman_nodes.loading.notes.level_code import LevelCode, Script, names_defined_by
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.source import PathStep, owner_of

_Note = tuple[str, str, tuple[PathStep, ...]]  # an attribute, a message, and the path to the item that it is about


def repeat_notes(code: LevelCode) -> Iterator[Problem]:
    yield from _repeated_ghosts(code)
    yield from _repeated_pairs(code, "ghost_one_way", directed=True)
    yield from _repeated_pairs(code, "slow_edges", directed=False)
    for script, definition in code.definitions:
        yield from _repeated_definitions(script, definition)
        yield from _repeated_keys(script, definition)


def _items(code: LevelCode, name: str) -> list[Any]:
    value = getattr(code.level, name)
    return list(value) if isinstance(value, tuple | list | set | frozenset) else []


def _repeated_ghosts(code: LevelCode) -> Iterator[Problem]:
    ghosts = _items(code, "ghosts")
    for index, ghost in enumerate(ghosts):
        if ghost in ghosts[:index]:
            message = f"ghosts: {ghost} is named twice, but plays only once; name another ghost, or remove this"
            yield code.source.problem("ghosts", message, index)


def _repeated_pairs(code: LevelCode, name: str, directed: bool) -> Iterator[Problem]:
    seen: set[tuple[int, int]] = set()
    for index, pair in enumerate(_items(code, name)):
        match pair:
            case (int(first), int(second)):
                reversed_before = (second, first) in seen
                if (first, second) in seen or (reversed_before and not directed):
                    message = f"{name}: the pair {first} and {second} is given twice; remove one"
                    yield code.source.problem(name, message, index)
                elif reversed_before:
                    effect = "so ghosts cannot pass at all; keep only the way that they may go"
                    message = f"{name}: the pair {first} and {second} is given both ways, {effect}"
                    yield code.source.problem(name, message, index)
                seen.add((first, second))


def _repeated_definitions(script: Script, definition: ast.ClassDef) -> Iterator[Problem]:
    unread: dict[str, int] = {}  # the line of each name that nothing has read since it was defined
    for statement in definition.body:
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                unread.pop(node.id, None)
        # A decorator, such as overload, may keep a function that is then defined again.
        if isinstance(statement, ast.FunctionDef) and statement.decorator_list:
            continue
        for name in names_defined_by(statement):
            if name in unread and name != "_":
                message = f"{name} is defined twice, and this replaces the one at line {unread[name]}; make them one"
                yield script.note(statement, message)
            unread[name] = statement.lineno


def _repeated_keys(script: Script, definition: ast.ClassDef) -> Iterator[Problem]:
    """Python drops these before the class exists, so only the text shows them."""
    for node in ast.walk(definition):
        if not isinstance(node, ast.Dict | ast.Set):
            continue
        seen = set()
        for key in node.keys if isinstance(node, ast.Dict) else node.elts:
            if isinstance(key, ast.Constant):
                if key.value in seen:
                    yield script.note(key, f"{brief(key.value)} is given twice, and only the last counts; remove one")
                seen.add(key.value)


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
    """Tell whether `by` is set in a subclass of the class that sets `attribute`."""
    first, later = owner_of(level, attribute), owner_of(level, by)
    return later is not first and issubclass(later, first) and by in vars(later)

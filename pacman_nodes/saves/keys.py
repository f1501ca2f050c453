"""Telling which leaderboard a game belongs to.

The keys are stored with every score, so what goes into them must never change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from pacman_nodes.features import functions_of, leaderboard_keys
from pacman_nodes.loading.notes.level_code import function_shape
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.graph import Graph
from pacman_nodes.rules.rulebook import Rulebook, open_rulebook
from pacman_nodes.rules.schema import RuleSet


def levels_key(boards: Sequence[Board]) -> str:
    """Return a key that is the same for levels that play the same, whatever their files, titles, colours or numbers.

    What the first keys left out follows after a dash, so that they can still be told from the start of a key.
    """
    details = [_details(board) for board in boards]
    return _main_key(boards) + (f"-{_digest(details)}" if any(details) else "")


def _details(board: Board) -> dict[str, object]:
    attributes = board.attributes
    graphs = [ghost.roaming for ghost in board.ghosts.values()]
    slow = {(edge.x, edge.y, edge.end_x, edge.end_y) for graph in graphs for edge in graph.edges() if edge.slow}
    details = {
        "slow": attributes.slow_edges is not None and [sorted(slow)],
        "scatter": attributes.has_own_scatter_targets and sorted(attributes.scatter_targets.items()),
        "fruit": attributes.spot_positions.get("fruit_spot"),
        "direction": attributes.pacman_direction and attributes.pacman_direction.word,
        "nimble": [name for name, ghost in board.ghosts.items() if ghost.behaviour.nimble],
        "code": [function_shape(function) for function in functions_of(board)],
    }
    return {name: detail for name, detail in details.items() if detail}


def _main_key(boards: Sequence[Board]) -> str:
    return _digest(
        [
            [
                sorted(board.pellets),
                sorted(board.power_pellets),
                _ways(board.pacman),
                board.start and board.start.position,
            ]
            + [[name, ghost.start.position, _ways(ghost.roaming_area)] for name, ghost in board.ghosts.items()]
            + leaderboard_keys(board)
            for board in boards
        ]
    )


def rules_key(rulebook: Rulebook) -> str:
    """Return a key that is empty unless a value that affects play differs from the difficulty's own."""
    standard = open_rulebook(rulebook.difficulty)

    def played(level: int) -> RuleSet:
        usual = standard.for_level(level)
        return replace(rulebook.for_level(level), summary=usual.summary, rank=usual.rank)

    # Beside other changes a fruit's looks count, since keys that are stored already include them.
    either_changes = rulebook.table() | standard.table()
    if all(_same_but_for_looks(played(level), standard.for_level(level)) for level in either_changes):
        return ""
    levels = [level for level in rulebook.table() if level == 1 or played(level) != played(level - 1)]
    return changes_key(played, levels, standard)


def _same_but_for_looks(own: RuleSet, usual: RuleSet) -> bool:
    fruits = {}
    for name, fruit in asdict(own.fruit).items():
        if fruit and (usual_fruit := getattr(usual.fruit, name)):
            fruits[name] = replace(fruit, looks=usual_fruit.looks)
    return replace(own, fruit=replace(own.fruit, **fruits)) == usual


def changes_key(rules_at: Callable[[int], RuleSet], levels: Iterable[int], standard: Rulebook) -> str:
    changes = {}
    for level in sorted({*levels, *standard.table()}):
        own, usual = msgspec.to_builtins(rules_at(level)), msgspec.to_builtins(standard.for_level(level))
        if changed := _differences(own, usual):
            changes[level] = changed
    return _digest(changes) if changes else ""


def _differences(own: Any, usual: Any) -> Any:
    if not (isinstance(own, dict) and isinstance(usual, dict)):
        return None if own == usual else [own]
    return {key: changed for key in sorted(own) if (changed := _differences(own[key], usual.get(key)))}


def _ways(graph: Graph) -> list[tuple[int, int, int, int]]:
    return sorted((edge.x, edge.y, edge.end_x, edge.end_y) for edge in graph.edges())


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:16]

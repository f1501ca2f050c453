"""Telling which leaderboard a game belongs to.

The keys are stored with every score, so what goes into them must never change.
"""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import msgspec

from pacman_nodes.game.rules.rulebook import Rulebook, open_rulebook
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.graph import Graph


def levels_key(boards: Sequence[Board]) -> str:
    """The same for levels that play the same, whatever their files, titles, colours or node numbers."""
    return _digest(
        [
            [
                sorted(board.pellets),
                sorted(board.power_pellets),
                _ways(board.pacman),
                board.start and board.start.position,
            ]
            + [[name, ghost.start.position, _ways(ghost.roaming_area)] for name, ghost in board.ghosts.items()]
            for board in boards
        ]
    )


def rules_key(rulebook: Rulebook) -> str:
    """Empty unless a value really differs from the difficulty's own."""
    standard = open_rulebook(rulebook.difficulty)
    if rulebook is standard:
        return ""
    changes = {}
    for level in sorted(rulebook.table().keys() | standard.table().keys()):
        own, usual = (msgspec.to_builtins(book.for_level(level)) for book in (rulebook, standard))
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

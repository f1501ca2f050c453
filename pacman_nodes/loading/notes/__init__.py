"""Notes on a level: things that are legal, but probably not meant. Loading never looks for them."""

from __future__ import annotations

from pacman_nodes.files.problems import Problem
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.loading.notes.level_code import LevelCode
from pacman_nodes.loading.notes.repeats import idle_feature_notes, repeat_notes
from pacman_nodes.loading.notes.spots import margin_notes, unpinned_notes
from pacman_nodes.loading.notes.traps import trap_notes
from pacman_nodes.loading.notes.unused import late_attribute_notes, stray_feature_notes, unused_name_notes
from pacman_nodes.maze.board import Board


def find_notes(level_class: type[LevelNodes], board: Board) -> list[Problem]:
    """Return the notes on a level and the board that was built from it, in the order of their places."""
    code = LevelCode(level_class)
    notes = [
        *stray_feature_notes(code),
        *unused_name_notes(code),
        *idle_feature_notes(code, board),
        *late_attribute_notes(code, board),
        *margin_notes(code, board.layout),
        *repeat_notes(code),
        *unpinned_notes(code, board),
        *trap_notes(board),
    ]
    return sorted(dict.fromkeys(notes), key=Problem.place)

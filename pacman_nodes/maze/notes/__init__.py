"""Notes on a level: things that are legal, but probably not meant. Loading never looks for them."""

from __future__ import annotations

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.notes.idle_features import idle_feature_notes
from pacman_nodes.maze.notes.late import late_attribute_notes
from pacman_nodes.maze.notes.level_code import LevelCode
from pacman_nodes.maze.notes.margin import margin_notes
from pacman_nodes.maze.notes.repeats import repeat_notes
from pacman_nodes.maze.notes.stray_features import stray_feature_notes
from pacman_nodes.maze.notes.traps import trap_notes
from pacman_nodes.maze.notes.unpinned import unpinned_notes
from pacman_nodes.maze.notes.unused import unused_name_notes


def find_notes(level_class: type[LevelNodes], board: Board) -> list[Problem]:
    """The notes on a level and the board that was built from it, in the order of their places."""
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

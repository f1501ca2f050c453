"""Notes on attributes that a hook changes after loading has read them."""

from __future__ import annotations

from collections.abc import Iterator

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.notes.level_code import LevelCode


def late_attribute_notes(code: LevelCode, board: Board) -> Iterator[Problem]:
    for name, hook in board.late_attributes.items():
        right_place = "in the class itself" if name.endswith("_file") else "in the class itself, or in create_node_list"
        message = f"{name} is changed too late to count, since it is read before {hook} runs; set it {right_place}"
        yield _note_at_change(code, name, hook, message)


def _note_at_change(code: LevelCode, name: str, hook: str, message: str) -> Problem:
    """At the assignment in the hook; or at the hook itself, which may change it in some other way."""
    for script, method, target in code.assignments_to_self():
        if method == hook and target.attr == name:
            return script.note(target, message)
    return code.source.problem(hook, message)

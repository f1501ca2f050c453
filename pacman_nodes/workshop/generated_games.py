"""The mazes of an endless run, and the seed of the day."""

from __future__ import annotations

from datetime import date
from pathlib import Path

from pacman_nodes.files.text import is_file
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.board import Board
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.writer import free_name, level_paths, write_level

_LEVELS_A_LAP = 3
_SIZES = ((28, 31), (25, 25), (34, 28), (28, 31), (37, 31))


class EndlessSequence(LevelSequence):
    """It has no last level, and gets faster every few."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def board(self, level_number: int) -> Board:
        return board_of(_draft(self.seed, level_number).level())

    def laps_before(self, level_number: int) -> int:
        return (level_number - 1) // _LEVELS_A_LAP

    def is_last(self, level_number: int) -> bool:
        return False


def keep_maze(seed: int, level_number: int, folder: Path) -> Path:
    """Write one maze of a run as a level, unless it has been kept already."""
    name = f"endless_{seed}_{level_number}"
    script = level_paths(name, folder)[0]
    if is_file(script):
        return script
    draft = _draft(seed, level_number)
    draft.title, draft.description = f"Endless {seed}-{level_number}", f"Maze {level_number} of the endless run {seed}."
    return write_level(draft, free_name(name, folder), folder)[0]


def _draft(seed: int, level_number: int) -> Draft:
    return generate(seed * 1000 + level_number, *_SIZES[(level_number - 1) % len(_SIZES)])


def todays_seed() -> int:
    return int(date.today().strftime("%Y%m%d"))

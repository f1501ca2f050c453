"""An endless run of generated mazes."""

from __future__ import annotations

from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.workshop.generator import generate

_LEVELS_A_LAP = 3
_SIZES = ((28, 31), (25, 25), (34, 28), (28, 31), (37, 31))


class EndlessSequence(LevelSequence):
    """It has no last level, and gets faster every few."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def board(self, level_number: int) -> Board:
        size = _SIZES[(level_number - 1) % len(_SIZES)]
        return board_of(generate(self.seed * 1000 + level_number, *size).level())

    def laps_before(self, level_number: int) -> int:
        return (level_number - 1) // _LEVELS_A_LAP

    def is_last(self, level_number: int) -> bool:
        return False

"""Which maze each level number is played on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import LevelName, builtin_levels, load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS


class Trail(NamedTuple):
    """One filling of one half of a rush's maze."""

    pellets: frozenset[Tile]  # They are of both kinds.
    sleepers: frozenset[Tile]
    fruit: Tile  # It appears here, near the trail's start, when the trail before has been eaten.


class LevelSequence:
    """A row of levels that comes round again after the last."""

    boards: Sequence[Board] = ()
    rush: Sequence[Trail] = ()  # With these, which take turns, its one level is played as a rush.

    def __init__(
        self, levels: Iterable[type[LevelNodes] | LevelName] | None = None, rush: Sequence[Trail] = ()
    ) -> None:
        self.rush = rush
        chosen = builtin_levels() if levels is None else levels
        self.boards = [board_of(level if isinstance(level, type) else load_level(level)) for level in chosen]
        if not self.boards:
            raise ValueError("levels is empty; give at least one, or leave it out for the built-in ones")

    @classmethod
    def of(cls, board: Board) -> LevelSequence:
        sequence = cls.__new__(cls)
        sequence.boards = [board]
        return sequence

    def board(self, level_number: int) -> Board:
        return self.boards[(level_number - 1) % len(self.boards)]

    def ghost_names(self) -> set[str]:
        return {*CLASSIC_GHOSTS, *(name for board in self.boards for name in board.ghosts)}

    def laps_before(self, level_number: int) -> int:
        return (level_number - 1) // len(self.boards)

    def is_last(self, level_number: int) -> bool:
        return level_number % len(self.boards) == 0

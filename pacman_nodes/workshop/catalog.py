"""The levels on offer: the built-in ones and those in a folder, broken ones included."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.build.builder import board_of
from pacman_nodes.maze.discovery import NoLevelError, builtin_levels, level_files, load_level
from pacman_nodes.maze.level.base import LevelNodes


@dataclass(frozen=True)
class ShelvedLevel:
    path: Path
    number: int | None  # if it is built in
    level: type[LevelNodes] | None  # None if it is broken
    problems: tuple[Problem, ...] = ()

    @property
    def board(self) -> Board | None:
        return board_of(self.level) if self.level else None

    @property
    def title(self) -> str:
        return self.board.title if self.board else self.path.name


def builtin_shelf() -> list[ShelvedLevel]:
    return _shelve([(path, number) for number, path in builtin_levels().items()])


def folder_shelf(folder: Path) -> list[ShelvedLevel]:
    return _shelve([(path, None) for path in level_files(folder)])


def _shelve(files: list[tuple[Path, int | None]]) -> list[ShelvedLevel]:
    shelf = []
    for path, number in files:
        try:
            shelf.append(ShelvedLevel(path, number, load_level(path)))
        except NoLevelError:
            continue
        except LevelError as error:
            shelf.append(ShelvedLevel(path, number, None, error.problems))
    return shelf

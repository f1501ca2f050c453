"""The levels on offer: the built-in ones and those in a folder, broken ones included."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.discovery import NoLevelError, builtin_levels, level_files, load_level
from pacman_nodes.maze.level.base import LevelNodes


@dataclass(frozen=True)
class CatalogEntry:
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


def builtin_catalog() -> list[CatalogEntry]:
    return _catalog_of([(path, number) for number, path in builtin_levels().items()])


def folder_catalog(folder: Path) -> list[CatalogEntry]:
    return _catalog_of([(path, None) for path in level_files(folder)])


def _catalog_of(files: list[tuple[Path, int | None]]) -> list[CatalogEntry]:
    catalog = []
    for path, number in files:
        try:
            catalog.append(CatalogEntry(path, number, load_level(path)))
        except NoLevelError:
            continue
        except LevelError as error:
            catalog.append(CatalogEntry(path, number, None, error.problems))
    return catalog

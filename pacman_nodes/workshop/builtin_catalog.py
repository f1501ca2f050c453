"""The built-in levels, broken ones included, loaded in this process so that they can be played."""

from __future__ import annotations

from typing import NamedTuple

from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.maze.discovery import NoLevelError, builtin_levels, load_level
from pacman_nodes.maze.level.base import LevelNodes


class BuiltinLevel(NamedTuple):
    level: type[LevelNodes] | None  # None if it is broken
    problems: tuple[Problem, ...] = ()


def builtin_catalog() -> list[BuiltinLevel]:
    levels = []
    for path in builtin_levels().values():
        try:
            with level_time_limit(path):
                levels.append(BuiltinLevel(load_level(path)))
        except NoLevelError:
            continue
        except LevelError as error:
            levels.append(BuiltinLevel(None, error.problems))
    return levels

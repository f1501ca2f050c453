"""Building a level without the search that proves that its goal can be reached."""

from __future__ import annotations

from pacman_nodes.maze.building.builder import BuildResult, build_level
from pacman_nodes.maze.features.records import features_of
from pacman_nodes.maze.level.base import LevelNodes

_MISTAKE = "Wall__Color__"  # a near miss, which changes nothing on the board


def build_without_search(level: type[LevelNodes]) -> BuildResult:
    """The builder searches only a level without other problems, so this gives it one, and takes that out again."""
    if not features_of(level):
        return build_level(level)
    members = {"__module__": level.__module__, "__doc__": level.__doc__, _MISTAKE: None}
    board, problems = build_level(type(level.__name__, (level,), members))
    return BuildResult(board, tuple(problem for problem in problems if not problem.message.startswith(_MISTAKE)))

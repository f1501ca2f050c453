"""The difference between a level's files and a draft of it, in a form that can be sent to another process."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.scripts import run_script
from pacman_nodes.files.text import Text
from pacman_nodes.maze.discovery import class_in, level_class, level_from_text
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.workshop.editor.stored_features import FeatureChanges, changed_features


class LevelChanges(NamedTuple):
    maze: Text
    pellets: Text | None
    attributes: dict[str, object]
    features: FeatureChanges
    source: str | None  # with its positions shifted, to be run in place of the script

    def load(self, script: Path) -> type[LevelNodes]:
        return self.applied_to(level_class(script) if self.source is None else level_from_source(script, self.source))

    def applied_to(self, level: type[LevelNodes]) -> type[LevelNodes]:
        return level_from_text(self.maze, self.pellets, self.attributes | changed_features(level, self.features), level)


def level_from_source(script: Path, source: str) -> type[LevelNodes]:
    return class_in(run_script(script, LevelError, source), script)

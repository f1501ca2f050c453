"""What is known of a level as it loads for one entity."""

from __future__ import annotations

from msgspec import Struct, field

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.source import Source
from pacman_nodes.maze.text.layout import Layout, Pellets


class LoadState(Struct):
    """A level keeps all this under one private name, so that every other name is its author's to use."""

    source: Source
    problems: list[Problem]
    layout: Layout
    pellets: Pellets | None
    pellet_file: str | None
    fills_paths: bool  # with pellets, since the level names no pellet file
    attributes: Attributes = field(default_factory=Attributes)
    late_attributes: dict[str, str] = field(default_factory=dict)  # each with the hook that changed it too late
    start: object = None  # what set_pac_node returned
    own_nodes: list[int] = field(default_factory=list)  # what a ghost bounces between in the home
    hidden_at_entrance: set[Direction] = field(default_factory=set)  # by send_back_home

    def refuse(self, name: str, message: object) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}"))

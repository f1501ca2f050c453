"""Loading a level for one entity: its texts, its hooks in their order, and what goes wrong on the way."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pacman_nodes.files.problems import InputError, LevelError, Problem, brief
from pacman_nodes.files.scripts import MisuseError, shown_path
from pacman_nodes.files.text import Text, is_file, read_text
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.home import OWN_NODES
from pacman_nodes.maze.level.near_misses import ignored_names
from pacman_nodes.maze.level.read_attributes import read_attributes
from pacman_nodes.maze.level.source import Source, text_path
from pacman_nodes.maze.level.values import ValueReader
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.maze.text.layout import Layout, Pellets, parse_maze, parse_pellets

if TYPE_CHECKING:
    from pacman_nodes.maze.level.base import LevelNodes

FAILED = object()  # what a hook that raised has returned


class NoStartError(MisuseError):
    """`pacman_start` is missing or wrong."""


class Loading:
    """All that a level keeps besides its nodes. It is held apart so that a level's own names stay free."""

    def __init__(self, level: LevelNodes) -> None:
        """Read the text files. Raises `LevelError` only if there is no maze to go on with."""
        self.level = level
        self.source = Source(type(level))
        self.problems = [self.source.problem(name, message) for name, message in ignored_names(level)]
        self.attributes = Attributes()
        self.start: object = None
        self.own_nodes: list[int] = []
        self.shut: set[Direction] = set()  # the entrance's exits that send_back_home has hidden
        maze, pellets = self._text("maze_file"), self._text("pellet_file")
        self.pellet_file = pellets.name if pellets else None
        self.layout = self._layout(maze)
        self.pellets = self._pellets(pellets) if pellets else None
        if not self.layout.nodes:
            raise LevelError(self.problems)

    def refuse(self, name: str, message: object) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}"))

    def run_hooks(self) -> None:
        level = self.level
        if self.run("create_node_list") is not FAILED and not level.node_dict:
            self.refuse("create_node_list", "it left node_dict empty; call super().create_node_list(dump)")
        if not level.node_dict:
            level.node_dict = self.layout.new_nodes()  # or every number in the class would be a mistake too
        self._read_attributes()
        self.run("set_portal")
        if level.entity == PACMAN:
            self.start = self.run("set_pac_node")
            return
        self.run("adjust_ghost_nodes")
        self.run("set_home_nodes")
        if level.entity in OWN_NODES:
            shared = set(level.node_dict)
            self.run(f"set_{level.entity}_nodes")
            self.own_nodes = [number for number in level.node_dict if number not in shared]
        self.run("release_from_home")

    def run(self, hook: str) -> object:
        """Call a hook, turning whatever it raises into a problem at the level's own line."""
        try:
            return getattr(self.level, hook)()
        except NoStartError:
            if self.level.pacman_start is None:
                message = "pacman_start is not set; give one node, or two neighbours such as (43, 45)"
                self.problems.append(self.source.problem("pacman_start", message))
        except (Exception, SystemExit) as cause:
            self.problems.append(self.source.blame(cause, hook))
        return FAILED

    def _read_attributes(self) -> None:
        values = ValueReader(self.level, self.source)
        try:
            self.attributes = read_attributes(values, self.layout)
        except (Exception, SystemExit) as cause:  # an attribute may be a property
            values.problems.append(self.source.blame(cause, ""))
        self.problems += sorted(values.problems, key=Problem.place)
        for name in ("title", "wall_color", "scatter_targets", "ghosts"):
            vars(self.level)[name] = getattr(self.attributes, name)

    def _layout(self, text: Text | None) -> Layout:
        if text is None:
            raise LevelError(self.problems)
        try:
            layout = parse_maze(text)
        except InputError as error:
            raise LevelError([*self.problems, *error.problems]) from None
        self.problems += layout.problems
        return layout

    def _pellets(self, text: Text) -> Pellets | None:
        try:
            pellets = parse_pellets(text, self.layout)
        except InputError as error:
            self.problems += error.problems
            return None
        self.problems += pellets.problems
        return pellets

    def _text(self, attribute: str) -> Text | None:
        name = getattr(self.level, attribute)
        if isinstance(name, Text):
            return name
        if not name or not isinstance(name, str | PathLike):
            message = f'{attribute} must name a text file, such as "my_{attribute[:-5]}.txt", not {brief(name)}'
            self.problems.append(self.source.problem(attribute, message))
            return None
        path = Path(shown_path(text_path(type(self.level), attribute, Path(name))))
        try:
            return read_text(path)
        except InputError as error:
            if is_file(path):
                self.problems += error.problems
            else:
                self.refuse(attribute, f"there is no file {path}; it is looked for beside this class")
            return None

"""A maze-chase game on a node graph. What is exported here is the whole Python interface."""

from pathlib import Path

from pacman_nodes import do, events
from pacman_nodes.features.gate import Gate
from pacman_nodes.features.ghost import Ghost
from pacman_nodes.features.goal import Goal
from pacman_nodes.features.maze import Maze
from pacman_nodes.features.one_way import OneWay
from pacman_nodes.features.rules import Rules
from pacman_nodes.features.theme import Theme
from pacman_nodes.features.thing import Thing
from pacman_nodes.features.when import When
from pacman_nodes.files.problems import LevelError, RulesError
from pacman_nodes.game.game import Game
from pacman_nodes.loading.discovery import load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.modes import Mode
from pacman_nodes.maze.nodes import At

__version__ = "1.3.0"

# In a checkout, `levels` and `data` lie beside this package rather than in it.
if (Path(__file__).parent.parent / "setup.cfg").is_file():
    __path__.append(str(Path(__file__).parent.parent))


__all__ = [
    "At",
    "Direction",
    "Game",
    "Gate",
    "Ghost",
    "Goal",
    "LevelError",
    "LevelNodes",
    "Maze",
    "Mode",
    "OneWay",
    "Rules",
    "RulesError",
    "Theme",
    "Thing",
    "When",
    "do",
    "events",
    "load_level",
]

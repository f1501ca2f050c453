"""A maze-chase game on a node graph. What is exported here is the whole Python interface."""

from pathlib import Path

__version__ = "1.1.0"

# In a checkout, `levels` and `data` lie beside this package rather than in it.
if (Path(__file__).parent.parent / "setup.cfg").is_file():
    __path__.append(str(Path(__file__).parent.parent))

from pacman_nodes import events
from pacman_nodes.files.problems import LevelError, RulesError
from pacman_nodes.game.game import Game
from pacman_nodes.game.modes import Mode
from pacman_nodes.maze.discovery import load_level
from pacman_nodes.maze.features.records import Gate, Ghost, Goal, Rules
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.maze.nodes import At

__all__ = [
    "At",
    "Direction",
    "Game",
    "Gate",
    "Ghost",
    "Goal",
    "LevelError",
    "LevelNodes",
    "Mode",
    "Rules",
    "RulesError",
    "events",
    "load_level",
]

"""A maze-chase game on a node graph. What is exported here is the whole Python interface."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

__version__ = "1.2.0"

# In a checkout, `levels` and `data` lie beside this package rather than in it.
if (Path(__file__).parent.parent / "setup.cfg").is_file():
    __path__.append(str(Path(__file__).parent.parent))

if TYPE_CHECKING:
    from pacman_nodes import events
    from pacman_nodes.features.gate import Gate
    from pacman_nodes.features.ghost import Ghost
    from pacman_nodes.features.goal import Goal
    from pacman_nodes.features.rules import Rules
    from pacman_nodes.files.problems import LevelError, RulesError
    from pacman_nodes.game.game import Game
    from pacman_nodes.maze.discovery import load_level
    from pacman_nodes.maze.geometry import Direction
    from pacman_nodes.maze.level.base import LevelNodes
    from pacman_nodes.maze.modes import Mode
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

# Each is imported on first use, since the title screen and some commands need neither the game nor the level builder.
_MODULE_OF = {
    "At": "maze.nodes",
    "Direction": "maze.geometry",
    "Game": "game.game",
    "Gate": "features.gate",
    "Ghost": "features.ghost",
    "Goal": "features.goal",
    "LevelError": "files.problems",
    "LevelNodes": "maze.level.base",
    "Mode": "maze.modes",
    "Rules": "features.rules",
    "RulesError": "files.problems",
    "load_level": "maze.discovery",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name == "events":
            return import_module(f"{__name__}.events")
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

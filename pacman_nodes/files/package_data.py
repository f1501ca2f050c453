"""Where the mazes and rule files that ship with the game lie."""

from importlib import resources
from pathlib import Path


def data_folder() -> Path:
    return Path(str(resources.files("pacman_nodes.data")))

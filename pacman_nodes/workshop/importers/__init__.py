"""Other people's maze files as drafts.

`finding` gets the grids out of a file. `readings` scores each as a drawing of nodes and as tiles: `fitting` says how
well the tables in `formats` suit it, and `guessing` works out the symbols that no table settles. `parsed_maze` looks
the symbols up, `links` finds what Pac-Man can reach, and `reader` puts a home and starts on that floor.
"""

from pacman_nodes.workshop.importers.formats import FORMAT_NAMES
from pacman_nodes.workshop.importers.legend import LEGEND_KEYS, parse_legend
from pacman_nodes.workshop.importers.maze_file import Imported, MazeFile, import_file, import_maze, preview

__all__ = [
    "FORMAT_NAMES",
    "LEGEND_KEYS",
    "Imported",
    "MazeFile",
    "import_file",
    "import_maze",
    "parse_legend",
    "preview",
]

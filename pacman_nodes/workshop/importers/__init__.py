"""Other people's maze files as drafts.

`finding` gets the grids out of a file, and `guessing` works out what their symbols mean. `readings` chooses between
that and the `formats` that have rules of their own. `parsed_maze` looks the symbols up, `links` finds what Pac-Man can
reach, and `reader` puts a home and starts on that floor.
"""

from pacman_nodes.workshop.importers.detect import FORMAT_NAMES
from pacman_nodes.workshop.importers.legend import LEGEND_KEYS, parse_legend
from pacman_nodes.workshop.importers.maze_file import Imported, MazeFile, import_file, import_maze
from pacman_nodes.workshop.importers.previews import preview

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

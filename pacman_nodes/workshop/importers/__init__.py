"""Other people's maze files as drafts.

`detect` picks one of the `formats`, whose table gives each symbol a meaning (`parsed_maze`). `links` finds what
Pac-Man can reach under that format's rules, and `reader` puts a home and starts on that floor.
"""

from pacman_nodes.workshop.importers.detect import FORMAT_NAMES
from pacman_nodes.workshop.importers.legend import LEGEND_KEYS, parse_legend
from pacman_nodes.workshop.importers.reader import Imported, import_maze

__all__ = ["FORMAT_NAMES", "LEGEND_KEYS", "Imported", "import_maze", "parse_legend"]

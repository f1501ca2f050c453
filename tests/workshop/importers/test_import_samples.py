"""Drawing and reading small mazes, for the other tests of the import."""

import pytest

from pacman_nodes import LevelError
from pacman_nodes.files.text import Text
from pacman_nodes.loading.builder import board_of
from pacman_nodes.workshop.importers import import_maze, parse_legend


def drawn(rows, gap=""):
    """Rows between slashes, as a file."""
    return "".join(gap.join(row) + "\n" for row in rows.split("/"))


def read(maze, pellets=None, legend=None, format_name=None):
    pellets = pellets and Text("pellets.txt", pellets)
    imported = import_maze(Text("maze.txt", maze), pellets, format_name, parse_legend(*[legend] if legend else []))
    board_of(imported.draft.level())
    return imported


def refusal(*args, **options):
    with pytest.raises(LevelError) as caught:
        read(*args, **options)
    return str(caught.value)


def notes(imported):
    return "\n".join(map(str, imported.notes))

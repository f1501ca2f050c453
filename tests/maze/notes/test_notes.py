import textwrap
from pathlib import Path

import pytest

from pacman_nodes import load_level
from pacman_nodes.files.text import Text
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.discovery import level_from_text
from pacman_nodes.maze.notes import find_notes

MAZE = """\
1 - 2 - 3
| . | . |
4 - 5 - 6
"""
PELLETS = """\
. p p p p
p . p . p
p p p p p
"""
HEAD = """\
from pacman_nodes import Direction, LevelNodes
class Mine(LevelNodes):
    maze_file = "maze.txt"
    pellet_file = "pellets.txt"
    pacman_start = 1
    ghost_starts = {"blinky": 6}
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_level(body="", maze=MAZE, pellets=PELLETS, after=""):
    """A level whose `body` begins at line 7."""
    Path("maze.txt").write_text(maze)
    Path("pellets.txt").write_text(pellets)
    Path("mine.py").write_text(HEAD + textwrap.indent(textwrap.dedent(body).lstrip("\n"), "    ") + "\n" + after)
    return load_level("mine.py")


def notes_on(level):
    return [str(note) for note in find_notes(level, board_of(level))]


def notes(*args, **options):
    return notes_on(write_level(*args, **options))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_built_in_levels_have_no_notes(number):
    assert notes_on(load_level(number)) == []


@pytest.mark.parametrize(
    ("body", "name", "hint"),
    [
        ("time_limit = 60", "time_limit", "no time limit"),
        ("def on_pellet_eaten(self): pass", "on_pellet_eaten", "during a game"),
        ("ghostSpeed = 2", "ghostSpeed", "--rules"),
        ("fright_time: int = 2", "fright_time", "fright is set in a rule file"),
        ("protals = ((1, 3),)", "protals", "you may mean portals"),
        ("def adjust_ghost_nods(self): pass", "adjust_ghost_nods", "you may mean adjust_ghost_nodes"),
        ("tunnels = ((1, 3),)", "tunnels", "portals"),
        ("author = 'me'", "author", "_author"),
    ],
)
def test_a_name_that_nothing_reads(body, name, hint):
    (note,) = notes(body)
    assert note.startswith(f"mine.py:7:5: nothing uses {name}; ")
    assert hint in note


def test_an_unread_name_that_a_hook_sets():
    (note,) = notes("def set_portal(self):\n    self.lives = 5")
    assert note.startswith("mine.py:8:9: nothing uses lives; ")


def test_an_attribute_or_hook_outside_the_class():
    found = notes(after="portals = ((1, 3),)\ndef set_portal(self): pass\n")
    assert [note.split(" outside")[0] for note in found] == [
        "mine.py:8:1: nothing uses portals",
        "mine.py:9:1: nothing uses set_portal",
    ]


@pytest.mark.parametrize(
    "body",
    [
        "_limit = 60",
        "left = 1\nportals = ((left, 3),)",
        "secret = 2\ndef dig(self): return self.secret\ndef set_portal(self): self.dig()",
        "def for_blinky(self): pass\ndef adjust_ghost_nodes(self): getattr(self, f'for_{self.entity}')()",
        "def link(self, *nodes, **options): super().link(*nodes, **options)",
        "def set_portal(self): self.pellets = self.pellets - {(1, 0)}",
    ],
)
def test_private_names_and_those_that_the_author_uses_are_free(body):
    assert notes(body) == []


def test_a_name_that_a_file_beside_the_level_reads():
    Path("digging.py").write_text("def dig(level):\n    return level.secret\n")
    assert notes("secret = 2\ndef set_portal(self): dig(self)", after="from digging import dig") == []


def test_a_preview_has_the_notes_of_its_class():
    level = write_level("time_limit = 60")
    preview = level_from_text(Text("maze.txt", MAZE), Text("pellets.txt", PELLETS), {"pacman_start": 2}, level)
    assert notes_on(preview) == notes_on(level) != []

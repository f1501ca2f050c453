import shlex
import textwrap
from pathlib import Path

import pytest

from pacman_nodes import load_level
from pacman_nodes.cli import main
from pacman_nodes.files.text import Text
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import level_from_text
from pacman_nodes.loading.notes import find_notes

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
        ("time_limit = 60", "time_limit", "Goal(within=60)"),
        ("def on_pellet_eaten(self): pass", "on_pellet_eaten", "during a game"),
        ("ghostSpeed = 2", "ghostSpeed", "Rules(ghosts="),
        ("fright_time: int = 2", "fright_time", "Rules(fright="),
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


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ('ghosts = ("blinky", "blinky")', "7:25: ghosts: blinky is named twice"),
        ('ghosts = {"blinky", "blinky"}', "7:25: 'blinky' is given twice"),
        ('scatter_targets = {"blinky": 1, "blinky": 2}', "7:37: 'blinky' is given twice"),
        ("pacman_start = 2", "7:5: pacman_start is defined twice, and this replaces the one at line 5"),
        ("def set_portal(self): pass\ndef set_portal(self): pass", "8:5: set_portal is defined twice"),
        ("ghost_one_way = ((1, 2), [1, 2])", "7:30: ghost_one_way: the pair 1 and 2 is given twice"),
        ("ghost_one_way = ((2, 5), (5, 2))", "7:30: ghost_one_way: the pair 5 and 2 is given both ways"),
        ("slow_edges = ((2, 5), (5, 2))", "7:27: slow_edges: the pair 5 and 2 is given twice"),
    ],
)
def test_a_repeat(body, start):
    (note,) = notes(body)
    assert note.startswith(f"mine.py:{start}")


def test_a_definition_that_builds_on_the_last_is_no_repeat():
    assert notes("slow_edges = [(1, 2)]\nslow_edges = slow_edges + [(2, 3)]") == []


def test_the_command_in_the_note_pins_the_numbers():
    (note,) = notes(maze="+ - + - +\n| . | . |\n+ - + - +\n")
    assert note.startswith("mine.py:3:5: the class names nodes whose numbers are not pinned")
    before = board_of(load_level("mine.py")).layout.nodes
    assert main(shlex.split(note.split("pin them with: pacman-nodes ")[1])) == 0
    assert notes_on(load_level("mine.py")) == []
    assert board_of(load_level("mine.py")).layout.nodes == before


@pytest.mark.parametrize(
    ("body", "noted"),
    [
        ("", False),
        ("fruit_spot = 7", True),
        ('scatter_targets = {"blinky": 7}', True),
        ("def adjust_ghost_nodes(self): self.unlink(2, 7)", True),
        ("def set_portal(self): self.node_dict[7]", True),
    ],
)
def test_only_the_numbers_that_the_class_names_need_pinning(body, noted):
    assert ["not pinned" in note for note in notes(body, MAZE.replace("5", "+"))] == ([True] if noted else [])


def one_way_for_pacman(*pairs):
    """Takes away the way from the first of each pair to the second."""
    return f"""
        def set_pac_node(self):
            for pair in {pairs}:
                self.unlink(*pair, one_way=True)
            return super().set_pac_node()
    """


def test_a_trap_is_named_once_however_many_ways_lead_in():
    (note,) = notes(one_way_for_pacman((3, 2), (6, 5)))
    assert note.startswith("maze.txt:1:5: this is a trap: once Pac-Man goes right from node 2 to node 3, ")
    assert "cannot get back to 6 pellets, the first at (0, 1)" in note


def test_a_one_way_path_with_a_way_round_is_no_trap():
    assert notes(one_way_for_pacman((3, 2))) == []


CHUTE = "1 - 2 - 3 - 6\n. . | . . . .\n. . 4 . . . .\n"


def test_pellets_that_he_must_eat_on_his_way_in_make_no_trap():
    assert notes(one_way_for_pacman((3, 2)), CHUTE, ". p p p p p p\n") == []


def test_a_trap_behind_a_harmless_one_way_path():
    (note,) = notes(one_way_for_pacman((2, 1), (3, 2)), CHUTE, ". p p p p p p\n. . p . . . .\n")
    assert "from node 2 to node 3" in note


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("def set_portal(self):\n    self.portals = ((1, 3),)\n    super().set_portal()", "8:9: portals"),
        ("def adjust_ghost_nodes(self):\n    self.ghost_one_way += ((1, 2),)", "8:9: ghost_one_way"),
        ("def create_node_list(me):\n    me.maze_file = 'b.txt'\n    super().create_node_list()", "8:9: maze_file"),
        ("def set_portal(self):\n    setattr(self, 'fruit_spot', 2)", "7:5: fruit_spot"),
    ],
)
def test_an_attribute_that_a_hook_changes_too_late(body, start):
    (note,) = notes(body)
    assert note.startswith(f"mine.py:{start} is changed too late to count")


def test_the_place_that_the_note_advises_is_in_time():
    level = write_level("def create_node_list(self):\n    super().create_node_list()\n    self.portals = ((1, 3),)")
    assert notes_on(level) == []
    assert board_of(level).pacman.portals

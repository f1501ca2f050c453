import json
import textwrap
from pathlib import Path

import pytest

from pacman_nodes import load_level
from pacman_nodes.cli import main
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.notes import find_notes
from pacman_nodes.loading.notes.unused import _HINTS

MAZE = """\
1 - 2 - 3
| . | . |
4 - 5 - 6
"""
HEAD = """\
from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Rules
class Mine(LevelNodes):
    maze_file = "maze.txt"
    pacman_start = At(0, 0)
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(body, maze=MAZE, after=""):
    """A level of 12 pellets whose `body` begins at line 5."""
    Path("maze.txt").write_text(maze)
    Path("mine.py").write_text(HEAD + textwrap.indent(body, "    ") + "\n" + after)


def notes(*args, **options):
    write(*args, **options)
    level = load_level("mine.py")
    return [str(note).removeprefix("mine.py:") for note in find_notes(level, board_of(level))]


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("door = Gate([(2, 5)], pellets_left=12)", "5:27: door: it opens at once, since the level has only 12"),
        ("door = Gate([(2, 5)], pellets_left=0, open=True)", "5:27: door: it shuts only as the level ends"),
        ("door = Gate([(2, 5)], keys=[3], stops=['inky'])", "5:37: door: it stops nobody who plays"),
        ("goal = Goal(exit=1)", "5:17: goal: Pac-Man starts on the exit"),
        ("goal = Goal(within=30, par=31)", "5:28: goal: the time is up after 30 s"),
        ("goal = Goal(survive=30, par=29)", "5:29: goal: nobody can make this par"),
        ("dozy = Ghost(start=3, wakes_within=4)", "5:27: dozy: he is woken at once, since Pac-Man starts 4 tiles"),
        ("sue = Ghost(start=3, speed=1.5)", "5:26: sue: he hardly moves, since speed is in per cent; for 1.5 times"),
        ("sue = Ghost(start=1)", "4:5: pacman_start: sue starts here too"),
        ("Blinky = Ghost(start=3)", "5:5: Blinky: this adds a ghost, and leaves blinky as he is"),
        ("ghosts = ()\nghost_starts = {'inky': 3}", "6:29: ghost_starts: inky does not play on this level; add"),
        ("scatter_targets = {'inky': 3}", "5:32: scatter_targets: inky does not play on this level; give"),
        ("ghost_starts = {'sue': 3}\nsue = Ghost(start=6)", "5:28: ghost_starts: sue starts where his Ghost"),
        ("Goal(within=60)", "5:5: this Goal does nothing, since it is not assigned"),
        ("def set_portal(self):\n    sue = Ghost()", "6:9: sue does nothing here"),
    ],
)
def test_what_is_legal_but_not_meant(body, start):
    (note,) = notes(body)
    assert note.startswith(start)


@pytest.mark.parametrize(
    "body",
    [
        "door = Gate([(2, 5)], pellets_left=11)",
        "door = Gate([(2, 5)], pellets_left=0)\ngoal = Goal(exit=6)",
        "door = Gate([(2, 5)], keys=[3], stops=['sue'])\nsue = Ghost(start=6)",
        "goal = Goal(pellets=True, exit=1, within=30, par=30)",
        "dozy = Ghost(start=3, wakes_within=3.5)",
        "blinky = Ghost(start=3)",
        "ghost_starts = {'sue': 3}\nsue = Ghost()\nscatter_targets = {'sue': 4}",
    ],
)
def test_their_nearest_neighbours_are_meant(body):
    assert notes(body) == []


@pytest.mark.parametrize("line", ["ghosts = ()", "inky = Ghost(start=6)"])
def test_a_subclass_may_overrule_its_base(line):
    assert notes("ghost_starts = {'inky': 3}", after=f"class Other(Mine):\n    {line}\n") == []


@pytest.mark.parametrize("made", ["goal = Goal()", "import pacman_nodes as game\ngoal = game.Goal()"])
def test_a_feature_outside_the_class(made):
    (note,) = notes("", after=made)
    assert "goal does nothing here; a Goal counts only as an attribute" in note


def test_a_feature_that_is_made_outside_and_used_inside():
    assert notes("", after="TIMED = Goal(within=60)\nclass Other(Mine):\n    goal = TIMED\n") == []


@pytest.mark.parametrize(
    "template",
    [
        "door = Gate([({}, At(2, 2))], keys=[At(4, 0)])",
        "door = Gate([(At(2, 0), At(2, 2))], keys={})",
        "door = Gate([(At(2, 0), At(2, 2))], switches=[({}, At(4, 0))])",
        "sue = Ghost(start={})",
        "sue = Ghost(patrol=[At(4, 2), {}])",
        "goal = Goal(exit={})",
        "fruit_spot = {}",
        "ghost_starts = dict(inky={})",
        "def create_node_list(self):\n    super().create_node_list()\n    self.portals = [({}, At(2, 2))]",
    ],
)
def test_a_number_needs_pinning_and_a_tile_does_not(template):
    maze = "+ - + - +\n| . | . |\n+ - + - +\n"
    assert ["not pinned" in note for note in notes(template.format(2), maze)] == [True]
    assert notes(template.format("At(2, 0)"), maze) == []


@pytest.mark.parametrize("hint", [hint for _, hint in _HINTS if " = Rules(" in hint or " = Goal(" in hint])
def test_the_line_that_a_hint_gives_loads(hint):
    line = hint.partition("write ")[2].partition(")")[0] + (")" * (1 + ("At(" in hint)))
    write(line, "1 - - - - - 2\n3 - - - - - 4\n")
    assert board_of(load_level("mine.py")).attributes.has_features


def test_check_names_the_features_and_their_tiles(capsys):
    write(
        "door = Gate([(2, 5)], keys=[At(3, 0)])\nflap = Gate([(3, 6)], switches=[4], open=True)\n"
        "guard = Ghost(start=6, patrol=[5, 3])\nrules = Rules(lives=1)\ngoal = Goal(exit=6)"
    )
    assert main(["check", "mine.py"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "mine.py: ok (5x3, 6 nodes, 9 pellets, 0 power pellets, 1 ghost;"
        " 2 gates, 1 key, 1 switch, 1 own ghost, own rules, a goal), cleared in 0.8 s",
        "  pacman_start: 1 at (0, 0)",
        "  door: 2 at (2, 0); 5 at (2, 2); key between 2 and 3 at (3, 0)",
        "  flap: 3 at (4, 0); 6 at (4, 2); switch on 4 at (0, 2)",
        "  guard: start on 6 at (4, 2); patrol on 5 at (2, 2); patrol on 3 at (4, 0)",
        "  goal: exit on 6 at (4, 2)",
    ]
    main(["check", "mine.py", "--json"])
    key = {"attribute": "door", "ghost": None, "nodes": [2, 3], "tile": [3, 0], "part": "key"}
    assert key in json.loads(capsys.readouterr().out)[0]["spots"]


def test_a_start_is_shown_on_its_own_tile_and_not_midway(capsys):
    write("", "1 - - - 2\n", "class Other(Mine):\n    pacman_start = At(1, 0)\n")
    main(["check", "mine.py"])
    assert "pacman_start: between 1 and 2 at (1, 0)" in capsys.readouterr().out

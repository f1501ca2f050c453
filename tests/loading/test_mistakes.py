"""Each mistake in a level is reported with its place, and all of them at once."""

import pytest
from helpers import dedent

from pacman_nodes import LevelError, load_level
from pacman_nodes.loading.builder import build_level
from pacman_nodes.loading.discovery import level_class

MAZE = """
    1 - - - 2 - - - 3
    | . . . . . . . |
    | . . . . . . . |
    | . . . . . . . |
    | . . . . . . . |
    | . . . . . . . |
    4 - - - 5 - - - 6
"""
HEAD = """\
from pacman_nodes import Direction, LevelNodes
class Mine(LevelNodes):
    maze_file = "maze.txt"
    pellet_file = "pellets.txt"
    pacman_start = 5
"""


@pytest.fixture
def problems(tmp_path, monkeypatch):
    """The lines that loading prints for the level above with `body` added to its class, from line 6."""
    monkeypatch.chdir(tmp_path)

    def load(body="", maze=MAZE, pellets="p p p", head=HEAD):
        source = head + "".join(f"    {line}\n" for line in dedent(body).splitlines())
        for name, content in (("mine.py", source), ("maze.txt", dedent(maze)), ("pellets.txt", dedent(pellets))):
            (tmp_path / name).write_text(content, encoding="utf-8")
        try:
            load_level("mine.py")
        except LevelError as error:
            return str(error).splitlines()
        return []

    return load


def assert_starts(lines, *starts):
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=False)] == list(starts)
    assert len(lines) == len(starts), lines


def test_the_level_is_sound_as_it_stands(problems):
    assert problems("home_entrance = 2") == []


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (". * .", "maze.txt:8:3: unknown symbol '*'; use + for a node"),
        (". x .", "maze.txt:8:3: unknown symbol 'x': the class does not use it; name it there"),
        ("# counted as a line\n. p .", "maze.txt:9:3: unknown symbol 'p': the class does not use it; paths fill"),
        (". . #note", "maze.txt:8:5: unknown symbol '#note'; a comment needs a line of its own"),
        (". +- .", "maze.txt:8:3: unknown symbol '+-'; put a space between cells"),
        (". + - - .", "maze.txt:8:7: this path leads nowhere going right"),
        ("| . .", "maze.txt:8:1: this path leads nowhere going down"),
        ("| . .\n- - +", "maze.txt:9:1: paths bend or meet here without a node"),
        ("\n. + - |\n. . . +", "maze.txt:9:7: paths bend or meet here without a node"),
        (". . 2", "maze.txt:8:5: node 2 is used twice (first at line 1, column 9)"),
    ],
)
def test_maze_text(problems, rows, expected):
    assert_starts(problems(maze=dedent(MAZE) + rows), expected)


def test_a_number_in_compact_text(problems):
    assert_starts(problems("pacman_start = 2", "+--1", "pp"), "maze.txt:1:4: a number needs spaces")


def test_a_maze_without_nodes(problems):
    assert_starts(problems(maze="# only this"), "maze.txt:1:1: the maze has no nodes")


@pytest.mark.parametrize(
    ("pellets", "expected"),
    [
        ("p o", "pellets.txt:1:3: unknown symbol 'o'; use p for a pellet"),
        ("# note\np .\n. p P", "pellets.txt:3:3: the pellet at (1, 1) (with 1 more beside it) is off the paths"),
        ("p" + "\n" * 8 + ". . P", "pellets.txt:9:5: the pellet at (2, 8) is out of Pac-Man's reach"),
        (MAZE, "pellets.txt:1:1: there are no pellets"),
    ],
)
def test_pellet_text(problems, pellets, expected):
    assert_starts(problems(maze=dedent(MAZE) + "\n. + - +", pellets=pellets), expected)


def test_power_pellets_count_as_pellets(problems):
    assert problems(pellets="P") == []


@pytest.mark.parametrize("edit", ["self.unlink(1, 2)", "self.hide(1, 2); self.hide(2, 1)"])
def test_a_pellet_on_a_path_that_a_hook_takes_away(problems, edit):
    found = problems(f"def set_portal(self): {edit}", pellets="p . p")
    assert_starts(found, "pellets.txt:1:5: the pellet at (2, 0) is out of Pac-Man's reach")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("portals = ((1, 99),)", "6:20: portals: there is no node 99"),
        ("portals = (1, 3)", "6:5: portals: write pairs inside brackets"),
        ("portals = ((1, 1),)", "6:20: portals: node 1 is used twice"),
        ("portals = ((1, 3), (3, 1))", "6:24: portals: the pair 3 and 1 is used twice"),
        ("portals = ((2, 5), (2, 4))", "6:24: portals: node 2 is used twice"),
        ("portals = ((1, 3, Direction.DOWN, 'up'),)", "6:16: portals: node 1 already has a way down"),
        ("portals = ((1, 3, 'west'),)", "6:23: portals: expected Direction.UP"),
        ("pacman_start = (1, 3)", "6:5: pacman_start: nodes 1 and 3 are not neighbours; 1 is joined to 2, 4"),
        ("pacman_start = (1, 2, 3)", "6:5: pacman_start: write one node, two neighbours"),
        ("pacman_start = '5'", "6:20: pacman_start: expected a node's number, At(col, row) or a letter"),
        ("pacman_start = 10**5000", "6:20: pacman_start: there is no node (a huge number)"),
        ("pacman_start = None", "6:5: pacman_start is not set"),
        ("pacman_start = (1, 2)\npacman_direction = Direction.UP", "7:5: pacman_direction: the path that he starts"),
        ("ghost_one_way = [(1, 2),\n (1, 6)]", "7:6: ghost_one_way: nodes 1 and 6 are not neighbours"),
        ("title = 'Zoë'; slow_edges = [(1, 77)]", "6:38: slow_edges: there is no node 77"),
        ("home_entrance = 1", "6:5: home_entrance: no room for the home: it needs 7 x 5 empty tiles"),
        ("home_entrance = 5", "6:5: home_entrance: no room for the home"),
        ("home_entrance = (1, 4)", "6:5: home_entrance: the two nodes must lie side by side"),
        ("ghost_starts = {'blinky': 70}", "6:31: ghost_starts: there is no node 70"),
        ("ghost_starts = {'Blinky': 1}", "6:31: ghost_starts: 'Blinky' is no ghost (did you mean blinky?)"),
        ("ghosts = ('inky',)", "6:15: ghosts: inky has nowhere to start"),
        ("ghosts = 'inky'", "6:5: ghosts: write names inside brackets"),
        ("wall_color = (0, 0, 256)", "6:5: wall_color: write a name such as"),
        ("title = 7", "6:5: title: write it as text"),
        ("scatter_targets = {'inky': (1, float('nan'))}", "6:32: scatter_targets: expected (col, row) or a node"),
        ("maze_file = 'gone.txt'", "6:5: maze_file: there is no file gone.txt"),
        ("maze_file = 'x' * 400", "6:5: maze_file: there is no file xxx"),
        ("pellet_file = ''", "6:5: pellet_file must name a text file"),
        ("power_pellets = {(0, 0)}", "6:5: power_pellets would be ignored"),
    ],
)
def test_attributes(problems, body, expected):
    assert_starts(problems(body), f"mine.py:{expected}")


def test_a_place_that_a_ghost_cannot_get_home_from(problems):
    found = problems("home_entrance = 2\nghost_one_way = ((1, 4), (3, 6))")
    assert_starts(found, "maze.txt:7:1: blinky, pinky, inky, clyde can reach node 4 (and 2 other nodes) but not get")


def test_a_ghost_that_cannot_move_or_leave(problems):
    found = problems("ghost_starts = {'inky': 1}\nghost_one_way = ((2, 1), (4, 1))")
    assert_starts(found, "maze.txt:1:1: inky would be stuck on node 1")
    found = problems("home_entrance = 2\ndef set_clyde_nodes(self): self.add_node((5, 3), 50)")
    assert_starts(found, "maze.txt:4:11: clyde cannot leave the home from node 50")


def test_a_fruit_out_of_reach(problems):
    assert_starts(problems("fruit_spot = 7", dedent(MAZE) + "\n. 7"), "mine.py:6:5: fruit_spot: Pac-Man cannot reach")


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("portals = ((1, 3)", 6, "SyntaxError: '(' was never closed"),
        ("goal = Goal()", 6, "NameError: name 'Goal' is not defined; write: from pacman_nodes import Goal"),
        ("x = 1\nportals = nothing", 7, "NameError: name 'nothing' is not defined"),
        ("x = eval('1 +')", 6, "SyntaxError: invalid syntax"),
        ("raise SystemExit", 6, "SystemExit"),
        ("def set_portal(self):\n  pass\n  1 / 0", 8, "ZeroDivisionError: division by zero"),
        ("def set_portal(self): raise ValueError('two\\nlines')", 6, "ValueError: two lines"),
        ("def set_portal(): pass", 6, "TypeError: Mine.set_portal() takes 0 positional arguments"),
        ("def __init__(self): pass", 6, "TypeError: Mine.__init__() takes 1 positional argument"),
        ("def __init__(self, entity): pass", 6, "__init__ must call super().__init__(entity)"),
        ("@property\ndef portals(self): return [][0]", 7, "IndexError"),
        ("def create_node_list(self, dump=None): pass", 6, "create_node_list: it left node_dict empty"),
        ("def create_node_list(self): super().create_node_list('maze.txt')", 6, "the dump would replace maze.txt"),
        ("def set_pac_node(self): pass", 6, "set_pac_node: return ((col, row), node), not None"),
        ("def set_pac_node(self): return (2, 2), 1", 6, "set_pac_node: (2, 2) is not on a path that leaves node 1"),
        ("home_entrance = 2\ndef set_home_nodes(self): pass", 7, "set_home_nodes must set self.entrance"),
        ("home_entrance = 2\ndef send_back_home(self): self.unlink(4, 5)", 7, "send_back_home may only hide and show"),
        ("def set_portal(self): del self.node_dict[1]", 2, "node 2 leads left to <Node 1 at (0, 0)>, which is not in"),
        ("def set_portal(self): self.node_dict[1].neighbors['up'] = 2", 2, "node 1 has ways that are not one to a"),
        ("def set_portal(self): self.pellets.add(7)", 2, "a pellet's place is (col, row) in whole tiles, not 7"),
        ("def set_portal(self): self.pellets.clear()", 4, "pellet_file: the hooks have left no pellets"),
    ],
)
def test_the_levels_own_python(problems, body, line, message):
    (found,) = problems(body)
    assert found.startswith(f"mine.py:{line}:")
    assert found.split(": ", 1)[1].startswith(message)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("setPortal", "set_portal"),
        ("set_portals", "set_portal"),
        ("portal", "portals"),
        ("PacmanStart", "pacman_start"),
        ("pac_man_start", "pacman_start"),
        ("pellets_file", "pellet_file"),
        ("wall_colour", "wall_color"),
        ("ghost_start", "ghost_starts"),
        ("sendBlinkyBackHome", "send_back_home"),
        ("releasePinkyFromHome", "release_from_home"),
        ("setInkyNode", "set_inky_nodes"),
    ],
)
def test_near_misses(problems, name, right):
    assert problems(f"{name} = 1") == [f"mine.py:6:5: {name} would be ignored; the right spelling is {right}"]


def test_a_levels_own_names_stay_free(problems):
    names = ["portal_count", "set_traps", "start", "_portals", "_find", "_run", "_text", "_plan", "_start", "_way"]
    body = "home_entrance = 2\n" + "\n".join(f"{name} = 1" for name in names)
    assert problems(f"{body}\ndef set_portal(self): vars(self).update(dict.fromkeys({names}))") == []


def test_all_at_once(problems):
    body = """
        portal = ((1, 3),)
        portals = ((1, 99),)
        home_entrance = 5
        ghost_starts = {"blinky": 2}
        ghost_one_way = ((1, 4), (3, 6), (1, 6))
        def set_portal(self): self.link(1, 6)
    """
    found = problems(body, dedent(MAZE) + "\n7 - 2 . * . + - .", "p o\n. p" + "\n" * 7 + "p")
    assert [line.split(": ")[0].removesuffix(":27").removesuffix(":1") for line in found] == [
        *("mine.py:6:5", "maze.txt:9:5", "maze.txt:9:9", "maze.txt:9:15", "pellets.txt:1:3"),
        *("mine.py:7:20", "mine.py:8:5", "mine.py:10:38", "mine.py:11"),
        *("pellets.txt:2:3", "pellets.txt:9", "maze.txt:7"),
    ]


def test_one_ghosts_failure_hides_no_other_mistake(problems):
    body = "home_entrance = 2\ndef set_inky_nodes(self): del self.node_dict[1]"
    assert_starts(problems(body, pellets="p\n. p"), "mine.py:2:1: node 2 leads left", "pellets.txt:2:3: the pellet")
    assert list(build_level(level_class("mine.py")).board.ghosts) == ["blinky", "pinky", "clyde"]


def test_a_flood_of_mistakes_is_cut_short(problems):
    found = problems(maze=dedent(MAZE) + "\n" + ". * " * 120)
    assert (len(found), found[-1]) == (101, "... and 20 more")

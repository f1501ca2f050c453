import json
import subprocess
import sys
from pathlib import Path

import pytest

from pacman_nodes import load_level
from pacman_nodes.cli import main
from pacman_nodes.files.text import Text
from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.nodes import ENTITIES
from pacman_nodes.maze.text.layout import parse_maze

MAZE = "+ - +\n| . |\n+ - +\n"
NUMBERED = "1 - 2\n| . |\n3 - 4\n"
LEVEL = """\
from pacman_nodes import LevelNodes
class Mine(LevelNodes):
    maze_file = "maze.txt"
    pellet_file = "pellets.txt"
    pacman_start = 1
"""
PNG = b"\x89PNG"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in (("maze.txt", MAZE), ("pellets.txt", "p p p\n"), ("mine.py", LEVEL)):
        Path(name).write_bytes(content.encode())


@pytest.fixture
def nodes(capsys):
    return lambda *arguments: (main(["nodes", *arguments]), *capsys.readouterr())


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("entity", ["pacman", "inky"])
def test_a_bare_maze_needs_no_class_and_no_pellets(nodes, entity):
    assert nodes("maze.txt", "--entity", entity) == (0, NUMBERED, "")


@pytest.mark.parametrize("entity", ENTITIES)
def test_text_loads_again_with_its_numbers_pinned(nodes, entity):
    layout, again = board_of(load_level(3)).layout, parse_maze(Text("", nodes("3", "--entity", entity)[1]))
    assert (again.nodes, again.links, again.problems) == (layout.nodes, layout.links, ())
    assert (again.grid.width, again.grid.height) == (layout.grid.width, layout.grid.height)


def test_comments_tell_what_the_entity_has_besides(nodes):
    assert nodes("1")[1].splitlines()[31:] == [
        "# Besides the grid, pacman has:",
        "#   start: (13.5, 23) heading left",
        "#   portals: 31 left to 35; 35 right to 31",
    ]
    inky = nodes("1", "--entity", "inky")[1]
    for note in ("one-way: 22 down to 23;", "hidden: -1 down to -2", "-3 at (11.5, 14)", "removed paths: 23 and 25"):
        assert note in inky
    assert "6 and 33" in nodes("3", "--entity", "pinky")[1]


@pytest.mark.parametrize("entity", ENTITIES)
def test_json_lists_the_entitys_dictionary(nodes, entity):
    listed = json.loads(nodes("1", "--entity", entity, "--format", "json")[1])["nodes"]
    assert listed == [
        {
            "number": node.number,
            "position": list(node.position),
            "neighbors": {way.word: other.number for way, other in node.neighbors.items()},
            "portals": {way.word: other.number for way, other in node.portals.items()},
            "hidden": [way.word for way in node.hidden],
        }
        for node in load_level(1)(entity).node_dict.values()
    ]


def test_a_ghost_who_does_not_play(nodes):
    Path("mine.py").write_text(LEVEL + "    ghost_one_way = [(1, 2)]\n    print('chatter')\n")
    status, out, err = nodes("mine.py", "--entity", "clyde")
    assert (status, out) == (0, NUMBERED + "# Besides the grid, clyde has:\n#   one-way: 1 right to 2\n")
    assert "clyde does not play" in err
    assert nodes("mine.py", "--entity", "clyde", "-o", "clyde.png")[0] == 0


@pytest.mark.parametrize("entity", ["pacman", "inky"])
@pytest.mark.parametrize("mistake", ["pacman_start = 99", "def set_portal(self): del self.node_dict[1]"])
def test_a_level_with_mistakes_is_still_dumped(nodes, mistake, entity):
    Path("mine.py").write_text(f"{LEVEL}    {mistake}\n")
    status, out, err = nodes("mine.py", "--entity", entity)
    assert (status, out, err[:8]) == (1, NUMBERED, "mine.py:")
    assert nodes("mine.py", "--entity", entity, "-o", "mine.png")[0] == 1
    assert Path("mine.png").read_bytes().startswith(PNG)


def test_a_maze_with_mistakes_is_still_dumped(nodes):
    Path("maze.txt").write_text("+ * + - .\n")
    status, out, err = nodes("maze.txt")
    assert (status, out) == (1, "1 ? 2 - .\n")
    assert [line.split(": ")[0] for line in err.splitlines()] == ["maze.txt:1:3", "maze.txt:1:7"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.txt", "no such file"),
        ("mine", "did you mean mine.py"),
        ("99", "no such level"),
        ("campaign:99", "no such level"),
        ("pellets.txt", "no nodes"),
    ],
)
def test_nothing_to_show(nodes, name, message):
    before = folder()
    status, out, err = nodes(name, "-o", "maze.txt")
    assert (status, out, folder()) == (1, "", before)
    assert message in err


@pytest.mark.parametrize(
    ("arguments", "start"),
    [(["n.JSON"], b"{"), (["n.png"], PNG), (["n"], b"1 - 2"), (["n.png", "--format", "text"], b"1 - 2")],
)
def test_the_format_follows_the_suffix_and_an_earlier_dump_is_replaced(nodes, arguments, start):
    for entity in ("pacman", "inky", "pacman"):
        assert nodes("mine.py", "--entity", entity, "-o", *arguments)[:2] == (0, "")
    assert Path(arguments[0]).read_bytes().startswith(start)
    assert len(folder()) == 4


def test_png_goes_to_a_pipe():
    command = [sys.executable, "-m", "pacman_nodes", "nodes", "maze.txt", "--format", "png"]
    out = subprocess.run(command, capture_output=True, check=True, timeout=300).stdout
    assert (out[:4], out[-8:-4]) == (PNG, b"IEND")


def test_png_is_kept_off_a_terminal(nodes, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert nodes("1", "--format", "png") == (0, "", "Wrote level1_pacman_nodes.png.\n")
    assert Path("level1_pacman_nodes.png").read_bytes().startswith(PNG)


@pytest.mark.parametrize("source", ["maze.txt", "mine.py"])
@pytest.mark.parametrize(
    ("before", "after", "encoding"),
    [
        ("Title\r\n# Zoë\r\n+-+\r\n# mid\r\n+..\r\n", "Title\r\n# Zoë\r\n1 - 2\r\n# mid\r\n3 . .\r\n", "utf-16"),
        ("+;+;9\n+;;\n# Zoë", "10;11;9\n12;;\n# Zoë", "cp1252"),
    ],
)
def test_pinning_in_place_keeps_all_else(nodes, source, before, after, encoding):
    Path("maze.txt").write_bytes(before.encode(encoding))
    Path("pellets.txt").write_text("ppp")
    Path("mine.py").write_text(LEVEL.replace("= 1", "= 9" if "9" in before else "= 1"))
    for _ in range(2):
        assert nodes(source, "-o", str(Path("maze.txt").absolute()))[0] == 0
        assert Path("maze.txt").read_bytes() == after.encode(encoding)


@pytest.mark.parametrize(
    ("changes", "arguments"),
    [
        ({"maze.txt": "+ * +"}, ["maze.txt", "-o", "maze.txt"]),
        ({"maze.txt": "+---+", "pellets.txt": "p p"}, ["mine.py", "-o", "maze.txt"]),
        ({}, ["maze.txt", "-o", "maze.txt", "--format", "json"]),
        ({}, ["mine.py", "-o", "maze.txt", "--format", "png"]),
        ({}, ["mine.py", "-o", "pellets.txt"]),
        ({}, ["maze.txt", "-o", "mine.py"]),
        ({}, ["maze.txt", "-o", "missing/n.txt"]),
    ],
)
def test_a_write_that_would_do_harm_is_refused(nodes, changes, arguments):
    for name, content in changes.items():
        Path(name).write_text(content)
    before = folder()
    status, _, err = nodes(*arguments)
    assert (status, folder()) == (1, before)
    assert err.startswith(str(Path(arguments[2])))

import io
import json
from pathlib import Path

import pygame
import pytest

from pacman_nodes import Game, Gate, load_level
from pacman_nodes.cli import main
from pacman_nodes.files.text import Text
from pacman_nodes.game.bots.builtin import RandomBot
from pacman_nodes.game.observer import Observer
from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.text.layout import parse_maze
from pacman_nodes.ui import pictures
from pacman_nodes.ui.stage.graph_overlay import GraphOverlay

MAZE = """\
1 - 2 - 3
| . | . |
4 - = - 5
| . | . |
6 - 7 - 8
"""
PLAIN = """\
from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Rules
class Mine(LevelNodes):
    maze_file = "maze.txt"
    pacman_start = 1
    portals = [(4, 5)]
"""
FEATURES = """\
    door = Gate([(1, 2)], keys=[At(1, 4)], stops=["Sue", "pacman"])
    flap = Gate([(7, 8)], switches=[6], seconds=2.5, open=True)
    clock = Gate([(2, 7)], cycle=(1, 2))
    late = Gate([(3, 5)], pellets_left=1)
    rich = Gate([(2, 3)], open_when=lambda game: game.score > 50)
    Sue = Ghost(start=8, like="pinky", speed=110, wakes_within=2, color="red")
    zoë = Ghost(patrol=[3, 8])
    rules = Rules(fright={"seconds": 3}, summary="two\\nlines", from_level={2: {"ghosts": {"speed": 90}}})
    goal = Goal(pellets=True, exit=3, within=60)
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text(MAZE)
    Path("mine.py").write_text(PLAIN + FEATURES, encoding="utf-8")


@pytest.fixture
def nodes(capsys):
    return lambda *arguments: (main(["nodes", "mine.py", *arguments]), *capsys.readouterr())


def test_text_lists_every_feature_and_loads_again(nodes):
    text = nodes()[1]
    assert text.partition("# The level's features:\n")[2].replace("#   ", "").splitlines() == [
        "gate door: between 1 and 2; shut at first; stops Sue, pacman; key at (1, 4)",
        "gate flap: between 7 and 8; open at first; stops everybody; switch at (0, 4); shuts for 2.5 s",
        "gate clock: between 2 and 7; shut at first; stops everybody; shut for 1 s, then open for 2 s",
        "gate late: between 3 and 5; shut at first; stops everybody; opens with 1 pellet left",
        "gate rich: between 2 and 3; shut at first; stops everybody; open while its open_when is true",
        "bridges: (2, 2)",
        "ghost Sue: starts on 8; aims like pinky; speed 110%; sleeps until Pac-Man is within 2 tiles",
        "ghost zoë: starts on 3; patrols 3, 8",
        'rules: fright.seconds = 3.0; summary = "two\\nlines"; from_level.2.ghosts.speed = 90.0',
        "goal: eat every pellet; reach the exit at (4, 0); within 60 s",
    ]
    first, again = parse_maze(Text("", MAZE)), parse_maze(Text("", text))
    assert (again.nodes, again.links, again.floor, again.problems) == (first.nodes, first.links, first.floor, ())


def test_json(nodes):
    dump = json.loads(nodes("--format", "json", "--entity", "zoë")[1])
    assert (dump["entity"], dump["keys"], dump["switches"], dump["bridges"]) == ("zoë", [[1, 4]], [[0, 4]], [[2, 2]])
    assert dump["gates"][0].items() >= {"name": "door", "edges": [[1, 2]], "stops": ["Sue", "pacman"]}.items()
    assert [gate["open_when"] for gate in dump["gates"]] == [False, False, False, False, True]
    assert dump["ghosts"][0].items() >= {"name": "Sue", "like": "pinky", "color": [255, 0, 0], "start": 8}.items()
    assert dump["ghosts"][1]["patrol"] == [3, 8]
    assert (dump["goal"]["exit"], dump["goal"]["within"], dump["rules"]["fright"]) == ([4, 0], 60, {"seconds": 3})


@pytest.mark.parametrize(("asked", "name", "hidden"), [("sue", "Sue", ["right"]), ("ZOË", "zoë", [])])
def test_a_ghost_of_the_levels_own_in_any_case(nodes, asked, name, hidden):
    dump = json.loads(nodes("--format", "json", "--entity", asked)[1])
    assert (dump["entity"], dump["nodes"][0]["hidden"]) == (name, hidden)


def test_names_that_differ_only_by_case_are_told_apart(nodes, capsys):
    Path("mine.py").write_text(PLAIN + "    sue = Ghost(start=3)\n    Sue = Ghost(start=8)\n")
    assert "start: (4, 0)" in nodes("--entity", "sue")[1]
    assert "start: (4, 4)" in nodes("--entity", "Sue")[1]
    with pytest.raises(SystemExit, match="2"):
        nodes("--entity", "SUE")
    assert "choose from pacman, blinky, pinky, inky, clyde, sue, Sue" in capsys.readouterr().err


@pytest.mark.parametrize("mistake", ["sue = Ghost(start=99)", "sue = Ghost(start=3)\n    def set_portal(self): 1 / 0"])
@pytest.mark.parametrize("output", ["n.txt", "n.json", "n.png"])
def test_his_nodes_are_dumped_despite_mistakes(nodes, mistake, output):
    Path("mine.py").write_text(f"{PLAIN}    door = Gate([(1, 8)], keys=[At(9, 9)])\n    {mistake}\n")
    assert nodes("--entity", "sue", "-o", output)[0] == 1
    assert Path(output).stat().st_size


def test_an_earlier_dump_with_features_is_replaced_without_a_copy(nodes):
    for _ in range(2):
        assert nodes("--entity", "zoë", "-o", "dump.txt") == (0, "", "Wrote dump.txt.\n")


@pytest.mark.parametrize(
    "draw",
    [
        lambda board: pygame.image.load(io.BytesIO(pictures.nodes_png(board, "pacman"))).subsurface(0, 0, 500, 400),
        lambda board: pygame.image.load(io.BytesIO(pictures.heatmap_png(board, []))),
        lambda board: pictures.thumbnail(board, (200, 200)),
    ],
)
def test_pictures_show_where_a_key_lies(draw):
    drawn = set()
    for key in (3, 8):
        Path("pellets.txt").write_text("p")
        Path("mine.py").write_text(f"{PLAIN}    pellet_file = 'pellets.txt'\n    door = Gate([(1, 2)], keys=[{key}])\n")
        drawn.add(pygame.image.tobytes(draw(board_of(load_level("mine.py"))), "RGB"))
    assert len(drawn) == 2


def test_the_overlay_hides_what_each_actor_finds_hidden_on_every_tick():
    class Gated(load_level(1)):
        over_the_home = Gate([(23, 25)], cycle=(1, 1))
        tunnel = Gate([(31, 35)], cycle=(0.7, 1.2), stops=["pacman", "inky"])
        lane = Gate([(43, 45), (1, 2)], cycle=(2, 3), open=True)

    game, bot, seen = Game(levels=[Gated], rules={"pacman": {"shield": 60}}), RandomBot(1), set()
    observer = Observer(game)
    overlay = GraphOverlay(observer.board)
    for _ in range(900):
        observer.update(game.step(bot(game)))
        for actor in (game.pacman, *game.ghosts.values()):
            hidden = {(edge.source, edge.direction) for edge in overlay.graph_at(observer.snapshot, actor.name).hidden}
            assert hidden == {(number, way) for number, node in actor.node_dict.items() for way in node.hidden}
            seen.add(frozenset(hidden))
    assert len(seen) > 12

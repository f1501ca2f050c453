"""A feature that is one new file, `coins.py`, works everywhere that a level goes."""

import json
import pickle
from pathlib import Path

import pytest
from helpers import run_until

from pacman_nodes import Direction, Game, load_level
from pacman_nodes.cli import main
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.maze.geometry import Box
from pacman_nodes.replays.file import read_replay
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.selection import resize

GOLD = 255, 186, 50
LEVEL = """\
from coins import Coins
from pacman_nodes import At, LevelNodes


class Purse(LevelNodes):
    maze_file = "maze.txt"
    pacman_start = 1
    change = Coins([At(2, 0), 2], points=500)
"""


@pytest.fixture(autouse=True)
def level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text("1 - - - 2 - - - 3\n")
    Path("purse.py").write_text(LEVEL)


def test_the_manual_shows_this_very_file():
    source = Path(__file__).with_name("coins.py").read_text().split("\n\n", 1)[1]
    assert source in (Path(__file__).parents[1] / "docs" / "architecture.md").read_text()


def test_it_plays_and_copies_and_pickles():
    game = Game(levels=["purse.py"], rules={"fruit": {"cherry": None}})
    run_until(game, lambda game: game.score > 500, Direction.RIGHT)
    for twin in (game.copy(), pickle.loads(pickle.dumps(game)), game):
        assert twin.score == 510
        run_until(twin, lambda game: not game.playing, Direction.RIGHT)
        assert twin.score == 1060


def test_it_shows_in_the_window_until_it_is_taken(ui):
    game = ui.play(load_level("purse.py"))
    ui.until(lambda: game.playing)
    assert ui.where(GOLD)
    ui.until(lambda: game.score > 1000)
    ui.frame()
    assert not ui.where(GOLD)


def test_a_replay_shows_it_without_the_level():
    assert main(["check", "purse.py", "--solution", "proof.replay"]) == 0
    replay = read_replay(Path("proof.replay"))
    assert [len(replay.at(index)[1].snapshot.sprites) for index in (0, len(replay) - 1)] == [2, 0]


def test_nodes_lists_it(capsys):
    assert main(["nodes", "purse.py"]) == 0
    assert "coins change: at ((2, 0), (4, 0)); points 500" in capsys.readouterr().out
    assert main(["nodes", "purse.py", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["coins"] == [{"name": "change", "at": [[2, 0], [4, 0]], "points": 500}]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("500", "0", "purse.py:8:35: change: points must be a whole number from 1 to 10000, not 0"),
        ("points", "point", "Coins has no argument point (did you mean points?)"),
        ("At(2, 0)", "At(2, 3)", "purse.py:8:21: change: the coin at (2, 3) is out of Pac-Man's reach"),
    ],
)
def test_its_arguments_are_checked(capsys, old, new, words):
    Path("purse.py").write_text(LEVEL.replace(old, new))
    assert (main(["check", "purse.py"]), words in capsys.readouterr().err) == (1, True)


def test_it_counts_for_the_leaderboard():
    before = levels_key(LevelSequence(["purse.py"]).boards)
    Path("purse.py").write_text(LEVEL.replace("500", "600"))
    assert levels_key(LevelSequence(["purse.py"]).boards) != before


def test_it_moves_when_the_maze_is_shifted():
    document = Document(Path("purse.py"))
    document.edit(lambda edit: resize(edit, Box(-3, -1, 8, 0)))
    assert document.draft.features["change"].at == ((5, 1), (7, 1))
    assert document.save()
    assert "Coins([At(5, 1), 2], points=500)" in Path("purse.py").read_text()

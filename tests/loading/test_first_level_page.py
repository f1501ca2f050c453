import re
from pathlib import Path

import pytest
from helpers import run_until, started

from pacman_nodes import Direction, Game, events
from pacman_nodes.cli import main

PAGE = (Path(__file__).parents[2] / "docs" / "first-level.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def typed_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("courtyard.py").write_text(*blocks("python"))


def test_it_is_proved_with_no_notes(capsys):
    assert main(["check", "courtyard.py"]) == 0
    out, err = capsys.readouterr()
    assert (out.startswith("courtyard.py: ok"), err) == (True, "")


def test_the_key_opens_the_way_to_the_exit():
    game = started(Game(levels=["courtyard.py"], rules={"pacman": {"shield": 60}}))
    assert (list(game.ghosts), game.gates) == (["blinky", "sue"], {"door": False})
    for way, corner in ((Direction.RIGHT, (14, 9)), (Direction.UP, (14, 0)), (Direction.DOWN, (14, 9))):
        run_until(game, lambda game, corner=corner: game.pacman.position == corner, way)
    run_until(game, lambda game: game.pacman.position[0] < 8, Direction.LEFT)
    assert events.LevelCleared(1) in run_until(game, lambda game: not game.playing, Direction.DOWN)

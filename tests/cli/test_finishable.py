"""The three verdicts of `check`."""

import json
from pathlib import Path

import pytest

from pacman_nodes.cli import main

TEXTS = {
    "line.txt": "1 - - 2 - - 3 - - 4 - - 5",
    "two_pellets.txt": "p p . . . . . . . . . . .",
    "cage.txt": "1 - - - 2\n. . . . .\n3 - - - 4",
    "cage_pellets.txt": ". p p p P\n. . . . .\n. . . . .",
}
DEAD_ENDS = {
    "never both open": (
        "pacman_start = 1\na = Gate([(3, 4)], cycle=(2, 2))\nb = Gate([(3, 4)], cycle=(2, 2), open=True)",
        "mine.py:5:5: a: Pac-Man cannot eat every pellet: in whatever order he goes, this gate and b bar his way",
    ),
    "a caged ghost": (
        'maze_file = "cage.txt"\npellet_file = "cage_pellets.txt"\npacman_start = 1\nsue = Ghost(start=3)\n'
        "goal = Goal(ghosts=1)",
        "goal: he cannot eat enough ghosts",
    ),
    "the last pellet shuts the exit": (
        'pellet_file = "two_pellets.txt"\npacman_start = 2\ndoor = Gate([(4, 5)], pellets_left=0, open=True)\n'
        "goal = Goal(pellets=True, exit=5)",
        "door: Pac-Man cannot end on the exit",
    ),
    "two one-way ends": (
        "pacman_start = 3\ndef set_pac_node(self):\n    self.unlink(2, 3, one_way=True)\n"
        "    self.unlink(4, 3, one_way=True)\n    return super().set_pac_node()",
        "a one-way path such as the one from node 3 to node",
    ),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        Path(name).write_text(text)


def write_level(body):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    Path("mine.py").write_text(
        f'from pacman_nodes import *\nclass Mine(LevelNodes):\n    maze_file = "line.txt"\n{lines}'
    )


def check(capsys, *options):
    """The exit status, the JSON record, and all that is printed without --json."""
    status = main(["check", "mine.py", *options])
    printed = "".join(capsys.readouterr())
    assert main(["check", "mine.py", "--json"]) == status
    return status, json.loads(capsys.readouterr().out)[0], printed


@pytest.mark.parametrize("name", DEAD_ENDS)
def test_a_level_that_nobody_can_finish_is_a_problem_and_is_not_packed(name, capsys):
    body, words = DEAD_ENDS[name]
    write_level(body)
    status, record, printed = check(capsys)
    assert (status, record["finishable"], record["ok"]) == (1, False, False)
    assert words in printed
    assert main(["pack", "mine.py", "-o", "mine.zip"]) == 1
    assert words in capsys.readouterr().err
    assert not Path("mine.zip").exists()


@pytest.mark.parametrize("name", DEAD_ENDS)
def test_it_still_loads_and_the_game_says_that_it_cannot_be_finished(name, ui):
    write_level(DEAD_ENDS[name][0])
    ui.play("mine.py")
    ui.until(lambda: ui.showing == "LostGoal")


def test_a_level_is_ok_once_it_has_been_played(capsys):
    write_level("pacman_start = 1\ndoor = Gate([(3, 4)], keys=[1])")
    status, record, printed = check(capsys)
    assert (status, record["finishable"], record["seconds"]) == (0, True, pytest.approx(1.4, abs=0.1))
    assert printed.startswith("mine.py: ok (13x1, ")
    assert f"cleared in {record['seconds']:.1f} s" in printed


def test_a_function_that_never_opens_its_gate_is_not_proved(capsys, monkeypatch):
    monkeypatch.setattr("pacman_nodes.workshop.proof.SEARCH_SECONDS", 0.3)
    write_level("pacman_start = 1\ndoor = Gate([(3, 4)], open_when=lambda game: False)")
    status, record, printed = check(capsys)
    assert (status, record["finishable"]) == (0, None)
    assert printed.startswith("mine.py: not proved")
    assert "the function of door decides" in printed
    assert "ok" not in printed


def test_a_function_that_fails_in_play_is_a_problem(capsys):
    write_level("pacman_start = 1\ndoor = Gate([(3, 4)], open_when=lambda game: 1 / 0)")
    status, record, printed = check(capsys)
    assert (status, record["finishable"]) == (1, False)
    assert "mine.py:5:" in printed
    assert "ZeroDivisionError" in printed


def test_the_game_offers_a_restart_once_he_has_walked_into_a_trap(ui):
    write_level("pacman_start = 2\ndoor = Gate([(3, 4)], keys=[1], open=True)")
    game = ui.play("mine.py")
    ui.until(lambda: ui.showing == "LostGoal")
    assert game.pacman.position == (0, 0)
    ui.choose("Play on")
    ui.wait(4)
    assert ui.scene.game is game


def test_the_game_says_when_the_power_pellets_are_wasted(ui):
    Path("two_pellets.txt").write_text(". P . . . . . . . . . . .")
    write_level(
        'pellet_file = "two_pellets.txt"\npacman_start = 2\nsue = Ghost(start=5, speed=5)\ngoal = Goal(ghosts=1)\n'
        'rules = Rules(fright={"seconds": 0.5})'
    )
    game = ui.play("mine.py")
    ui.until(lambda: ui.showing == "LostGoal")
    assert (game.pellets_left, game.fright_ticks_left) == (0, 0)
    assert "power pellets" in ui.scene.text
    ui.choose("Restart")
    assert ui.scene.game.pellets_left == 1

import json
from pathlib import Path

import pytest
from helpers import run_command

from pacman_nodes.cli import main

BROKEN = """\
from pacman_nodes import load_level
print("chatter")
class Broken(load_level(1)):
    portals = ((31, 99),)
    pacman_start = (1, 66)
"""
TIMED = """\
from pacman_nodes import load_level
class Timed(load_level(1)):
    time_limit = 60
    scatter_targets = {"inky": 1, "pinky": (0, 0)}
"""


@pytest.fixture(autouse=True)
def broken(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("broken.py").write_text(BROKEN)


def test_a_sound_level(capsys):
    assert main(["check", "1"]) == 0
    printed, messages = capsys.readouterr()
    assert printed.startswith("1: ok (28x31, 66 nodes, 240 pellets, 4 power pellets, 4 ghosts), cleared in ")
    assert printed.splitlines()[1:4] == [
        "  pacman_start: between 43 and 45 at (13.5, 23)",
        "  home_entrance: between 23 and 25 at (13.5, 11)",
        "  portals: 31 at (0, 14); 35 at (27, 14)",
    ]
    assert messages == ""


def test_notes_leave_the_status_at_0(capsys):
    Path("timed.py").write_text(TIMED)
    assert main(["check", "timed.py"]) == 0
    printed, messages = capsys.readouterr()
    assert printed.startswith("timed.py: ok")
    assert "  scatter_targets: inky on 1 at (1, 1)\n" in printed
    assert messages.startswith("timed.py:3:5: note: nothing uses time_limit")

    assert main(["check", "timed.py", "--json"]) == 0
    (result,) = json.loads(capsys.readouterr().out)
    assert (result["ok"], result["problems"]) == (True, [])
    assert [(note["file"], note["line"], note["column"]) for note in result["notes"]] == [("timed.py", 3, 5)]
    start = {"attribute": "pacman_start", "ghost": None, "nodes": [43, 45], "tile": [13.5, 23], "part": None}
    assert result["spots"][0] == start


@pytest.mark.parametrize("options", [[], ["--generate", "--seed", "1"]])
def test_a_new_level_has_no_notes(capsys, options):
    assert main(["new", "fresh", *options]) == 0
    capsys.readouterr()
    assert main(["check", "fresh.py"]) == 0
    assert capsys.readouterr().err == ""


def test_every_level_is_checked_and_mistakes_go_to_stderr():
    result = run_command("check", "broken.py", "gone.py", "1")
    assert result.returncode == 1
    assert [line[:5] for line in result.stdout.splitlines() if not line.startswith(" ")] == ["1: ok"]
    places = [line.split(": ")[0] for line in result.stderr.splitlines()]
    assert places == ["chatter", "broken.py:4:21", "broken.py:5:5", "gone.py:1:1"]


def test_json(capsys):
    assert main(["check", "--json", "1", "broken.py"]) == 1
    sound, broken = json.loads(capsys.readouterr().out)
    assert sound.items() >= {"level": "1", "ok": True, "problems": [], "notes": []}.items()
    assert broken["ok"] is False
    places = [(problem["file"], problem["line"], problem["column"], problem["tile"]) for problem in broken["problems"]]
    assert places == [("broken.py", 4, 21, None), ("broken.py", 5, 5, [1, 1])]


def test_no_level_is_a_wrong_call():
    with pytest.raises(SystemExit, match="2"):
        main(["check"])

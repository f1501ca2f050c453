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


@pytest.fixture(autouse=True)
def broken(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("broken.py").write_text(BROKEN)


def test_a_sound_level(capsys):
    assert main(["check", "1"]) == 0
    assert capsys.readouterr() == ("1: ok (28x31, 66 nodes, 240 pellets, 4 power pellets, 4 ghosts)\n", "")


def test_every_level_is_checked_and_mistakes_go_to_stderr():
    result = run_command("check", "broken.py", "gone.py", "1")
    assert result.returncode == 1
    assert [line[:5] for line in result.stdout.splitlines()] == ["1: ok"]
    places = [line.split(": ")[0] for line in result.stderr.splitlines()]
    assert places == ["chatter", "broken.py:4:21", "broken.py:5:5", "gone.py:1:1"]


def test_json(capsys):
    assert main(["check", "--json", "1", "broken.py"]) == 1
    sound, broken = json.loads(capsys.readouterr().out)
    assert sound == {"level": "1", "ok": True, "problems": []}
    assert broken["ok"] is False
    places = [(problem["file"], problem["line"], problem["column"], problem["tile"]) for problem in broken["problems"]]
    assert places == [("broken.py", 4, 21, None), ("broken.py", 5, 5, [1, 1])]


def test_no_level_is_a_wrong_call():
    with pytest.raises(SystemExit, match="2"):
        main(["check"])

import json
import os
import subprocess
import sys
import zipfile

import pygame
import pytest
from helpers import run_command

from pacman_nodes import load_level
from pacman_nodes.cli import main
from pacman_nodes.loading.builder import board_of
from pacman_nodes.saves.keys import levels_key
from pacman_nodes.workshop.packs.pack import Pack

PLAIN = """\
from pacman_nodes import *
class MineNodes(LevelNodes):
    maze_file = "maze.txt"
    pacman_start = 1
    door = Gate([(2, 3)], keys=[At(1, 0)])
    sue = Ghost(start=3)
"""


@pytest.fixture
def pack(home):
    (home / "levels").mkdir()
    with zipfile.ZipFile(home / "levels" / "trip.zip", "w") as archive:
        archive.writestr("maze.txt", "1 - - - 2 - - - - - 3")
        archive.writestr("a.py", PLAIN)
        archive.writestr("b.py", f"{PLAIN}open({str(home / 'ran')!r}, 'w').close()")
    return home / "levels" / "trip.zip"


@pytest.fixture
def temp(tmp_path):
    """An environment whose temporary files go to `tmp_path`."""
    return os.environ | {"TMPDIR": str(tmp_path)}


def test_check_runs_code_only_with_trust(pack, home, capsys):
    assert main(["check", str(pack), "--json"]) == 1
    plain, code = json.loads(capsys.readouterr().out)
    (problem,) = code["problems"]
    assert (plain["ok"], problem["file"], problem["line"]) == (True, str(pack / "b.py"), 7)
    assert "--trust" in problem["message"]
    assert not (home / "ran").exists()
    assert main(["check", str(pack), "--trust"]) == 0


def test_play_runs_code_only_with_trust(pack, home, monkeypatch):
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.Event(pygame.QUIT)])
    assert [main(["play", str(pack)]), main(["play", "1", str(pack)]), main(["play", "--versus", str(pack)])] == [
        0,
        1,
        1,
    ]
    assert not (home / "ran").exists()
    assert main(["play", "--versus", str(pack), "--trust"]) == 0
    assert (home / "ran").exists()


def test_levels_lists_all_that_can_be_played_and_leaves_nothing_behind(pack, home, temp, tmp_path):
    (home / "levels" / "broken.py").write_text("1 / 0")
    result = run_command("levels", "--json", env=temp)
    records = {record["id"]: record for record in json.loads(result.stdout)}
    trip = records.pop(str(pack))
    assert (trip["width"], trip["ghosts"], trip["features"]) == (11, ["sue"], ["gates", "keys", "own_ghosts"])
    assert [level["code"] for level in trip["levels"]] == [False, True]
    assert list(records)[:4] == ["1", "2", "3", "campaign:1"]
    assert load_level("campaign:7").title == records["campaign:7"]["title"]
    assert "broken.py:1:1" in result.stderr
    assert (list(tmp_path.iterdir()), (home / "ran").exists()) == ([], False)


def test_the_folder_of_a_killed_process_is_removed_and_that_of_a_living_one_is_not(pack, temp, tmp_path):
    code = f"import pathlib, pacman_nodes.workshop.packs.pack as p; p.Pack(pathlib.Path({str(pack)!r})); input('!')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], env=temp, **pipes) as holder:
        holder.stdout.read(1)
        run_command("check", pack, env=temp)
        assert len(list(tmp_path.rglob("a.py"))) == 1
        holder.kill()
    run_command("check", pack, env=temp)
    assert not list(tmp_path.rglob("a.py"))


def test_the_whole_campaign_packs_and_needs_no_trust(tmp_path, capsys):
    names = [f"campaign:{number}" for number in range(1, 21)]
    assert main(["pack", *names, "-o", str(tmp_path / "all.zip")]) == 0
    assert "note" not in capsys.readouterr().err
    pack = Pack(tmp_path / "all.zip")
    for name, member in zip(names, pack.levels, strict=True):
        ours, packed = load_level(name), pack.load(member, trusted=False)
        assert (packed.title, packed.__doc__) == (ours.title, ours.__doc__)
        assert levels_key([board_of(packed)]) == levels_key([board_of(ours)])

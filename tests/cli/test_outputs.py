"""No option that writes a file loses what was there."""

import json
import zipfile
from pathlib import Path

import pygame
import pytest

from pacman_nodes.cli import main
from pacman_nodes.workshop.packs.pack import Pack

PLAYTEST = ["playtest", "a.py", "--games", "1", "--jobs", "1"]
OPTIONS = {
    "rows.jsonl": [*PLAYTEST, "--rows"],
    "deaths.png": [*PLAYTEST, "--heatmap"],
    "nodes.txt": ["nodes", "a.py", "-o"],
    "nodes.json": ["nodes", "a.py", "--format", "json", "-o"],
    "nodes.png": ["nodes", "a.py", "--format", "png", "-o"],
    "solution.replay": ["check", "a.py", "--solution"],
    "levels.zip": ["pack", "a.py", "-o"],
    "clip.gif": ["replay", "b.replay", "--to", "0.2", "-o"],
}
LEVEL = "from pacman_nodes import *\nclass A(LevelNodes):\n    maze_file = '{}'\n    pacman_start = 1\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        Path(f"{name}.txt").write_text("+ - - +\n")
        Path(f"{name}.py").write_text(LEVEL.format(f"{name}.txt"))
    Path("notes.txt").write_text('{"bot": "mine"}\n')
    with zipfile.ZipFile("by_hand.zip", "w") as archive:
        archive.writestr("pack.yaml", "version: 1\nlevels: [b.py]\n")
        for name in ("b.py", "b.txt", "notes.txt"):
            archive.write(name)
    assert main(["check", "b.py", "--solution", "b.replay"]) == 0


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("precious", ["b.py", "b.txt", "notes.txt", "by_hand.zip"])
@pytest.mark.parametrize(("name", "command"), [*OPTIONS.items(), ("run.replay", ["play", "a.py", "--record"])])
def test_another_kind_of_file_is_refused(name, command, precious, capsys):
    Path(name).write_bytes(Path(precious).read_bytes())
    before = files()
    capsys.readouterr()
    assert (main([*command, name]), files()) == (1, before)
    printed = capsys.readouterr()
    assert (printed.out, f"{name}:1:1: this is not " in printed.err) == ("", True)


@pytest.mark.parametrize("name", OPTIONS)
def test_its_own_earlier_output_is_replaced(name):
    assert main([*OPTIONS[name], name]) == 0
    before = files().keys()
    Path("a.py").write_text(LEVEL.format("a.txt") + "    title = 'Other'\n")
    assert (main([*OPTIONS[name], name]), files().keys()) == (0, before)


def test_a_picture_or_a_numbered_maze_that_somebody_made_is_kept(capsys):
    pygame.image.save(pygame.Surface((3, 3)), "deaths.png")
    Path("nodes.txt").write_text("7 - 9\n")
    for name, kept in (("deaths.png", "deaths-old1.png"), ("nodes.txt", "nodes-old1.txt")):
        before = Path(name).read_bytes()
        assert main([*OPTIONS[name], name]) == 0
        assert Path(kept).read_bytes() == before != Path(name).read_bytes()
        assert kept in capsys.readouterr().err


def test_a_recorded_game_moves_aside_for_the_next(ui, capsys):
    first = Path("b.replay").read_bytes()
    ui.app.replays.record_to = Path("b.replay")
    ui.play()
    ui.wait(6)
    ui.app.pop()
    ui.frame()
    ui.app.replays.wait()
    assert Path("b-old1.replay").read_bytes() == first != Path("b.replay").read_bytes()
    assert "b-old1.replay" in capsys.readouterr().err


def test_a_playtests_replays_replace_no_other_file():
    Path("seed-0.replay").write_text("notes")
    assert (main([*PLAYTEST, "--replays", "."]), Path("seed-0.replay").read_text()) == (1, "notes")


def test_a_pack_that_was_added_to_is_not_replaced():
    assert main(["pack", "a.py", "-o", "levels.zip"]) == 0
    with zipfile.ZipFile("levels.zip", "a") as archive:
        archive.writestr(zipfile.ZipInfo(".notes", (2000, 1, 1, 0, 0, 0)), "mine")
    before = files()
    assert (main(["pack", "a.py", "-o", "levels.zip"]), files()) == (1, before)


def test_a_pack_keeps_its_id_in_new_versions():
    for levels, name in ((["a.py"], "x.zip"), (["b.py"], "other/x.zip")):
        assert main(["pack", *levels, "-o", name]) == 0
    first = Pack(Path("x.zip")).identity.id
    for levels, name in ((["b.py", "a.py"], "x.zip"), (["a.py", "1"], "x-v2.zip")):
        assert main(["pack", *levels, "-o", name]) == 0
        assert Pack(Path(name)).identity.id == first != Pack(Path("other/x.zip")).identity.id


def test_the_solution_is_a_replay_of_a_cleared_level(capsys):
    capsys.readouterr()
    assert main(["replay", "b.replay", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["outcome"], facts["bot"], facts["deaths"]) == ("cleared", "check", 0)

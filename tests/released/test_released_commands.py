"""Scripts written for any release keep working. Add to these tests, but never change what they expect."""

import json
import shlex
import shutil
from pathlib import Path

import pygame
import pytest

from pacman_nodes.cli import main

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line among the samples, and returns what it printed."""
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        try:
            assert main(shlex.split(line)) == status
        except SystemExit as stop:
            assert stop.code == status
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "line",
    [
        "",
        "play",
        "play 2 every_hook.py --difficulty arcade --rules house_rules.yaml --seed 3 --mute --fullscreen",
        "design every_hook.py",
        "design 1",
        "play --rush --seed 4",
        "play --versus campaign:2",
        "play every_feature.py --bot good --record game.replay --trust",
    ],
)
def test_commands_that_open_the_window(run, monkeypatch, line):
    frames = iter([[], [], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    run(line)
    assert next(frames, "all shown") == "all shown"


@pytest.mark.parametrize("name", ["play", "levels", "nodes", "check", "playtest", "new", "import", "design", "scores"])
def test_every_command_has_help(run, name):
    assert run(f"{name} --help").startswith(f"usage: pacman-nodes {name}")


def test_levels(run):
    assert [line.split()[:2] for line in run("levels").splitlines()[:3]] == [
        ["1", "Classic"],
        ["2", "Twin"],
        ["3", "Citadel"],
    ]


def test_nodes(run):
    assert run("nodes every_hook_maze.txt").splitlines()[1].split()[:2] == [".", "1"]
    dump = json.loads(run("nodes 1 --entity inky --format json"))
    assert dump.keys() >= {"entity", "width", "height", "start", "nodes"}
    first = {"number": 1, "position": [1, 1], "neighbors": {"down": 3, "right": 2}, "portals": {}, "hidden": []}
    assert dump["nodes"][0].items() >= first.items()
    run("nodes every_hook.py --format png -o picture")
    assert Path("picture").read_bytes().startswith(b"\x89PNG")


def test_check(run):
    assert ": ok" in run("check 1 every_hook.py")
    Path("bad.py").write_text("x = (")
    good, bad = json.loads(run("check 1 bad.py --json", status=1))
    assert good.items() >= {"level": "1", "ok": True, "problems": []}.items()
    assert bad["problems"][0].keys() >= {"file", "line", "column", "message", "tile"}
    run("check", status=2)


@pytest.mark.parametrize("bot", ["good", "random", "bot.py:play"])
def test_playtest(run, bot):
    Path("bot.py").write_text("def play(game):\n    return None\n")
    options = "--games 1 --difficulty hard --rules house_rules.yaml --seed 2 --jobs 1 --heatmap deaths.png --json"
    result = json.loads(run(f"playtest 1 --bot {bot} {options}"))
    assert result["games"] == result["cleared"] + result["lost"] + result["timed_out"] + result["stuck"] == 1
    assert result.keys() >= {"deaths", "mean_score", "mean_seconds", "mean_seconds_to_clear", "faults"}
    assert Path("deaths.png").read_bytes().startswith(b"\x89PNG")


def test_new(run):
    run("new first -o mine")
    run("new first -o mine", status=1)
    written = run("new first --generate --seed 7 --size 24x25 -o mine --force").splitlines()
    assert [Path(file).name for file in written] == ["first.py", "first_maze.txt", "first_pellets.txt"]
    assert "24x25" in run("check mine/first.py")


def test_import(run):
    run("import every_hook_maze.txt --pellets every_hook_pellets.txt --format nodes --name both -o mine --force")
    assert "240 pellets" in run("check mine/both.py")
    Path("map.txt").write_text("#####\n#@.X#\n#####\n")
    run("import map.txt --legend power=X,player=@")
    assert "1 power pellet" in run("check map.py")


def test_scores(run, home):
    shutil.copy(SAMPLES.parent.parent / "saves" / "samples" / "scores-1.sqlite3", home / "scores.sqlite3")
    first, *_ = json.loads(run("scores --json"))
    assert first.keys() >= {"rank", "name", "score", "level", "date", "difficulty", "levels", "rules", "speed"}
    assert first["name"] in run("scores")


def test_levels_as_json(run):
    levels = {level["id"]: level for level in json.loads(run("levels --json"))}
    assert levels["campaign:20"].keys() >= {"id", "kind", "title", "width", "height", "ghosts", "features"}


def test_a_contest_and_its_replays(run):
    options = "--games 1 --jobs 1 --bot-seconds 5 --rows rows.jsonl --replays games --json"
    best, _ = json.loads(run(f"playtest campaign:1 --bot good --bot random {options}"))["bots"]
    assert best.keys() >= {"rank", "bot", "cleared_interval", "mean_score_interval", "errors"}
    row = json.loads(Path("rows.jsonl").read_text().splitlines()[0])
    assert row.keys() >= {"bot", "seed", "outcome", "score", "seconds", "deaths", "error"}
    replay = json.loads(run("replay games/1-good-seed-0.replay --json"))
    assert replay.keys() >= {"levels", "conditions", "bot", "date", "seed", "outcome", "level", "length", "deaths_at"}
    assert (replay["score"], replay["deaths"]) == (row["score"], row["deaths"])
    run("replay games/1-good-seed-0.replay -o clip.gif --from 0:01 --to 1.5")
    assert Path("clip.gif").read_bytes().startswith(b"GIF")


def test_pack(run):
    run("pack every_feature.py campaign:3 -o friday.zip")
    run("check friday.zip", status=1)  # it has code
    first, _ = json.loads(run("check friday.zip --trust --json"))
    assert first.items() >= {"ok": True, "problems": [], "notes": []}.items()

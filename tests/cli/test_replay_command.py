import json
import os

import pygame
import pytest
from helpers import run_command
from PIL import Image, ImageChops, ImageStat
from recordings import short_file

from pacman_nodes.cli import main
from pacman_nodes.cli import replay as command
from pacman_nodes.replays.file import read_replay
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.replay.playback import Playback

FACTS = ("bot", "seed", "score", "seconds", "deaths", "outcome")
LEVEL = """from pacman_nodes import LevelNodes
class Small(LevelNodes):
    maze_file = "maze.txt"
    pacman_start = 1
    ghost_starts = {"blinky": 4}
    ghosts = ("blinky",)
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.replay").write_bytes(short_file())
    (tmp_path / "small.py").write_text(LEVEL)
    (tmp_path / "maze.txt").write_text("1 - - - - 2\n| . . . . |\n| . . . . |\n3 - - - - 4\n")
    (tmp_path / "bots.py").write_text("def idle(game): pass\ndef raises(game): assert game.tick < 300\n")


def facts_of(path, capsys):
    capsys.readouterr()
    assert main(["replay", str(path), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_playtest_records_every_game_as_its_rows_have_it(tmp_path, capsys, jobs):
    playtest = ["playtest", "small.py", "--games", "2", "--jobs", jobs, "--bot", "good", "--bot", "bots.py:idle"]
    assert main([*playtest, "--rows", "plain.jsonl"]) == 0
    assert main([*playtest, "--rows", "rows.jsonl", "--replays", "new/games"]) == 0
    rows = (tmp_path / "rows.jsonl").read_text()
    assert rows == (tmp_path / "plain.jsonl").read_text()
    (tmp_path / "small.py").unlink()
    names = [f"new/games/{bot}-seed-{seed}.replay" for seed in (0, 1) for bot in ("1-good", "2-bots-idle")]
    for name, row in zip(names, map(json.loads, rows.splitlines()), strict=True):
        facts = facts_of(name, capsys)
        assert [facts[key] for key in FACTS] == [row[key] for key in FACTS]
    assert facts["length"] > facts["deaths_at"][-1] + 1  # the last death is shown to its end


def test_the_game_in_which_a_bot_raises_is_recorded(capsys):
    assert main(["playtest", "small.py", "--games", "1", "--bot", "bots.py:raises", "--replays", "."]) == 1
    facts = facts_of("seed-0.replay", capsys)
    assert (facts["outcome"], facts["length"]) == ("error", 5)


def test_a_clip_shows_the_stretch_asked_for_and_needs_no_display(tmp_path):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["SDL_VIDEODRIVER"] = "none"
    done = run_command("replay", "a.replay", "-o", "a.gif", "--from", "5", "--to", "0:07", env=environment)
    assert (done.returncode, done.stdout, done.stderr) == (0, "a.gif\n", "")
    assert main(["replay", "a.replay", "-o", "still.gif", "--from", "5", "--to", "5.02"]) == 0
    assert (tmp_path / "a.gif").stat().st_size < 41 / 2 * (tmp_path / "still.gif").stat().st_size
    with Image.open(tmp_path / "a.gif") as clip:
        assert (clip.n_frames, clip.info["duration"], clip.info["loop"]) == (41, 50, 0)
        clip.seek(40)
        last = clip.convert("RGB")

    def distance_from(tick):
        surface = pygame.Surface(last.size, 0, 32)
        Playback(read_replay(tmp_path / "a.replay"), "medium", tick).draw(surface, Settings())
        drawn = Image.frombytes("RGB", last.size, pygame.image.tobytes(surface, "RGB"))
        return sum(ImageStat.Stat(ImageChops.difference(last, drawn)).rms)

    assert min((300, 414, 420, 426), key=distance_from) == 420


def test_without_pillow_a_clip_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert main(["replay", "a.replay", "-o", "a.gif"]) == 1
    assert "pacman-nodes[gif]" in capsys.readouterr().err


@pytest.mark.parametrize("options", ["--from -1", "--to nan", "--from 5 --to 5", "--from 1:x", "-o a.replay"])
def test_a_wrong_call(options):
    with pytest.raises(SystemExit, match="2"):
        main(["replay", "a.replay", *options.split()])


def test_a_start_after_the_end(capsys):
    assert main(["replay", "a.replay", "--from", "1:00"]) == 1
    assert capsys.readouterr().err == "a.replay: --from 60 is too late: this replay is 11.7 s long\n"

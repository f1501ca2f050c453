"""Release 1.2.0 wrote every file in `samples/stored_by_1.2.0`, and each must open whole."""

import json
import shutil
import zipfile
from pathlib import Path

import pygame
import pytest
from driver import Driver

from pacman_nodes import load_level
from pacman_nodes.cli import main
from pacman_nodes.files.text import read_text
from pacman_nodes.saves.progress import Medal
from pacman_nodes.saves.scores import RushStore
from pacman_nodes.ui.play.match import Match

SAMPLES = Path(__file__).parent / "samples" / "stored_by_1.2.0"


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch, home):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copytree(SAMPLES / "home", home, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    zipfile.ZipFile("levels.zip").extractall("source")


def records_in(pack):
    ui = Driver()
    ui.post(pygame.DROPFILE, file=str(Path(pack).absolute()))
    ui.frame(0)
    records = [(record.medals, record.best_ticks) for record in ui.scene.campaign.records]
    ui.close()
    return records


def test_a_packs_medals_and_its_trust():
    assert records_in("levels.zip") == [(set(Medal), 38), (set(Medal), 54)]
    assert records_in("Archive.zip") == [(set(Medal), 38)]


def test_medals_survive_a_new_version_in_which_every_level_has_changed():
    Path("source/01-one/one.txt").write_text("1 - - - - - - - 2\n")
    for _ in range(2):
        assert main(["pack", "source/01-one/one.py", "-o", "levels.zip"]) == 0
    assert records_in("levels.zip") == [(set(Medal), 38)]


def test_medals_survive_a_level_added_to_a_zipped_folder():
    with zipfile.ZipFile("Archive.zip", "a") as archive:
        for name in ("two.py", "two.txt"):
            archive.writestr(f"mine/{name}", archive.read(f"mine/one{name[3:]}"))
    assert records_in("Archive.zip") == [(set(Medal), 38), (set(), None)]


@pytest.mark.parametrize("name", ["levels.zip", "levels (1).zip", "Archive.zip"])
def test_medals_do_not_go_to_another_pack_of_the_same_name(name):
    Path("source/01-one/one.txt").write_text("1 - - - - - - - 2\n")
    assert main(["pack", "source/01-one/one.py", "-o", f"other/{name}"]) == 0
    assert records_in(f"other/{name}") == [(set(), None)]


def test_scores_rushes_and_settings(ui, home, capsys):
    app = ui.app
    assert main(["scores", "--json"]) == 0
    assert sorted(row["score"] for row in json.loads(capsys.readouterr().out)) == [50, 3100, 4200]
    assert app.scores.top(Match.of([load_level(1)]).start(app).leaderboard) == [("ZOË", 4200, 1, "2026-12-20")]
    rush = Match.rush().start(app).leaderboard
    rushes = RushStore(home / "rushes.sqlite3", print)
    assert (rushes.best(rush), rushes.best(rush._replace(levels_key="rush"))) == ([], [0, 40, 90, 250])
    assert (app.settings.volume, app.settings.color_blind) == (30, True)


@pytest.mark.parametrize("name", ["two_towers", "every_feature"])
def test_replays(name, capsys):
    assert main(["replay", f"{name}.replay", "--json", "-o", "clip.gif", "--from", "3", "--to", "4"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(Path(f"{name}.json").read_text())


def test_a_save_that_was_killed_is_undone():
    assert [read_text(Path(f"killed_save/{name}.txt")).content for name in "ab"] == ["old a\n", "old b\n"]

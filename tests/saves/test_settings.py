import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from pacman_nodes.saves import folders
from pacman_nodes.saves.settings import Keys, Settings, SettingsFile

SAMPLE = Path(__file__).parent / "samples" / "settings-1.yaml"


@pytest.fixture
def path(home):
    return home / "settings.yaml"


def opened(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    reports = []
    return SettingsFile(path, reports.append), reports


def test_format_1_opens_whole(path):
    shutil.copy(SAMPLE, path)
    file, reports = opened(path)
    values = msgspec.json.decode(msgspec.json.encode(file.values))
    defaults = msgspec.json.decode(msgspec.json.encode(Settings()))  # for the keys that came later
    assert {"version": 1, **values} == defaults | yaml.safe_load(SAMPLE.read_text(encoding="utf-8"))
    assert reports == []


def test_the_folders_follow_the_variable_or_the_platform(home, monkeypatch):
    assert (folders.settings_path().parent, folders.levels_folder()) == (home, home / "levels")
    monkeypatch.delenv("PACMAN_NODES_HOME")
    assert folders.scores_path().parts[-2:] == ("pacman-nodes", "scores.sqlite3")


def test_nothing_is_written_until_something_changes(tmp_path):
    path = tmp_path / "not yet" / "settings.yaml"
    file, reports = opened(path)
    assert not path.parent.exists()
    file.change(volume=30)
    assert yaml.safe_load(path.read_text())["version"] == 1
    assert (opened(path)[0].values, reports) == (Settings(volume=30), [])


@pytest.mark.parametrize("name", ["NO", "007", "Zoë", "null", "#1", "a: b", "1:30", "'", "~", "[x]"])
def test_names_come_back_as_typed(path, name):
    opened(path, "name: AL\n")[0].change(name=name)
    assert opened(path)[0].values.name == name


def test_names_need_no_quotes_in_a_file_that_was_typed(path):
    assert [opened(path, f"name: {name}")[0].values.name for name in ("NO", "007")] == ["NO", "007"]


@pytest.mark.parametrize("bad", ["volume: 900", "volume: loud", "difficulty: brutal", "volum: 3", "keys: 4", "volume:"])
def test_one_bad_setting_costs_only_itself_and_stays_to_be_mended(path, bad):
    file, reports = opened(path, f"game_speed: 60\n{bad}\n")
    assert file.values == Settings(game_speed=60)
    assert len(reports) == 1
    assert f"{path}:2:" in reports[0]
    file.change(muted=True)
    assert path.read_text() == f"game_speed: 60\n{bad}\nmuted: true\n"


def test_a_save_keeps_comments_and_edits_made_meanwhile(path):
    file, _ = opened(path, "volume: 10\n")
    path.write_text(
        "# mine\nvolume: 10  # quiet\nkeys:\n  # left hand\n  up:\n    - i  # up\n# after\ngame_speed: 50\n"
    )
    file.change(volume=20, keys=Keys(up=("u",), mute=("0",)))
    assert path.read_text() == (
        "# mine\nvolume: 20  # quiet\nkeys:\n  # left hand\n  up: [u]  # up\n  mute: ['0']\n# after\ngame_speed: 50\n"
    )


def test_settings_are_read_as_people_type_them(path):
    file, reports = opened(path, "difficulty: Hard\nvolume: 30%\nmuted: Yes\nkeys:\n\tup: i\n")
    assert (file.values, reports) == (Settings("hard", 30, muted=True, keys=Keys(up=("i",))), [])
    file.change(keys=Keys(up=("i",), down=("k",)))
    assert opened(path)[0].values == file.values


def test_a_slip_of_syntax_costs_only_its_own_setting(path):
    file, reports = opened(path, "volume: 30\nname: [AL\nmuted: true\n")
    assert file.values == opened(path)[0].values == Settings(volume=30, muted=True)
    assert "settings.yaml.damaged" in reports[0]


@pytest.mark.parametrize(
    "content", ["", "# only a comment", "---\n", '{"muted": true}', "  muted: true\n", "volume:\n"]
)
def test_any_shape_of_file_takes_a_change(path, content):
    file, _ = opened(path, content)
    file.change(volume=20)
    assert opened(path)[0].values == Settings(volume=20, muted="muted" in content)


@pytest.mark.parametrize("damage", [b"keys:\n  up: [up, ", b"\x00\x01\xff" * 9, b"just words", b"- a list"])
def test_a_damaged_file_is_kept_aside(path, damage):
    file, reports = opened(path, damage)
    file.change(volume=20)
    assert path.with_name("settings.yaml.damaged").read_bytes() == damage
    assert len(reports) == 1
    assert opened(path)[0].values.volume == 20


def test_a_newer_format_is_left_alone(path):
    file, reports = opened(path, "version: 2\nvolume: {music: 3}\n")
    file.change(volume=20)
    assert (file.values.volume, path.read_text()) == (20, "version: 2\nvolume: {music: 3}\n")
    assert len(reports) == 1


def test_a_failed_write_leaves_the_old_file_whole(path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file, reports = opened(path, "volume: 10\n")
    monkeypatch.setattr(os, "fsync", full)
    file.change(volume=20)
    file.change(volume=30)
    assert (file.values.volume, path.read_text(), list(path.parent.iterdir())) == (30, "volume: 10\n", [path])
    assert len(reports) == 1


@given(cut=st.integers(0, SAMPLE.stat().st_size))
def test_a_file_cut_short_anywhere_opens_and_takes_a_change(tmp_path_factory, cut):
    path = tmp_path_factory.mktemp("cut") / "settings.yaml"
    opened(path, SAMPLE.read_bytes()[:cut])[0].change(volume=20)
    assert opened(path)[0].values.volume == 20


def test_two_processes_that_change_different_settings_undo_nothing(path):
    program = """
import sys
from pathlib import Path
from pacman_nodes.saves.settings import SettingsFile
path, key = Path(sys.argv[1]), sys.argv[2]
file = SettingsFile(path, sys.exit)
print(flush=True)
input()
for value in range(65, 80):
    file.change(**{key: value})
    assert getattr(SettingsFile(path, sys.exit).values, key) == value
"""
    commands = [[sys.executable, "-c", program, path, key] for key in ("volume", "game_speed")]
    games = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) for command in commands
    ]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"\n")
    for game in games:
        game.communicate()
    assert [game.returncode for game in games] == [0, 0]
    assert opened(path)[0].values == Settings(volume=79, game_speed=79)


@pytest.mark.parametrize("content", ["volume: 5\n", "volume: [5\n"])
def test_a_read_only_file_is_left_as_it_is(path, content):
    path.write_text(content)
    path.chmod(0o444)
    file, reports = opened(path)
    file.change(volume=9)
    assert file.values.volume == 9
    assert [(other.name, other.read_text()) for other in path.parent.iterdir()] == [(path.name, content)]
    assert str(path) in reports[0]
    assert "last until you quit" in reports[0]

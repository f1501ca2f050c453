"""Saves that are killed, refused or raced."""

import errno
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from pacman_nodes import LevelError, load_level
from pacman_nodes.files import saving
from pacman_nodes.files.problems import InputError
from pacman_nodes.files.saving import (
    Journal,
    backup_path,
    digest,
    journal_path,
    recover_folder,
    staged_path,
    write_atomically,
    write_together,
)
from pacman_nodes.files.text import read_text

OLD = {"a.py": "old class", "mazes/a.txt": "old maze", "same.txt": "same"}
NEW = {"a.py": "new class", "mazes/a.txt": "new maze", "same.txt": "same", "pellets.txt": "new pellets"}
WRITERS = [write_atomically, lambda path, content: write_together({path: content})]


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_text() for file in folder.rglob("*") if file.is_file()}


def save(folder, files=NEW):
    write_together({folder / name: content for name, content in files.items()})


def states_during(action, folder, monkeypatch):
    """The folder's files at each step of `action`, which is what a kill at that step would leave."""
    states = []

    def watch(owner, name):
        real = getattr(owner, name)

        def step(*arguments, **keywords):
            states.append(files_in(folder))
            result = real(*arguments, **keywords)
            states.append(files_in(folder))
            return result

        patch.setattr(owner, name, step)

    with monkeypatch.context() as patch:
        for owner, name in ((Path, "replace"), (Path, "unlink"), (os, "fsync"), (shutil, "copymode")):
            watch(owner, name)
        action()
    return [state for index, state in enumerate(states) if state not in states[:index]]


def half_saved(tmp_path, monkeypatch):
    live = fill(tmp_path / "live", OLD)
    states = states_during(lambda: save(live), live, monkeypatch)
    return fill(tmp_path / "killed", next(state for state in states if state["a.py"] == "new class"))


@pytest.mark.parametrize("first_read", OLD)
def test_a_save_killed_at_any_step_is_read_as_all_old_or_all_new(tmp_path, monkeypatch, first_read):
    live = fill(tmp_path / "live", OLD)
    outcomes = []
    for number, state in enumerate(states_during(lambda: save(live), live, monkeypatch)):
        folder = fill(tmp_path / str(number), state)
        seen = {name: read_text(folder / name).content for name in dict.fromkeys([first_read, *OLD])}
        recover_folder(folder)
        assert files_in(folder) in (OLD, NEW)
        assert seen.items() <= files_in(folder).items()
        outcomes.append(files_in(folder))
    assert OLD in outcomes
    assert outcomes[-1] == files_in(live) == NEW


def test_undoing_may_itself_be_killed(tmp_path, monkeypatch):
    killed = half_saved(tmp_path, monkeypatch)
    states = states_during(lambda: read_text(killed / "a.py"), killed, monkeypatch)
    assert len(states) > 5
    for number, state in enumerate(states):
        folder = fill(tmp_path / str(number), state)
        recover_folder(folder)
        read_text(folder / "mazes/a.txt")
        assert files_in(folder) == OLD


def test_a_level_loads_whole_after_its_saver_really_died(tmp_path):
    samples = Path(__file__).parent.parent / "released" / "samples"
    for file in samples.glob("every_hook*"):
        shutil.copy(file, tmp_path)
    before = files_in(tmp_path)
    program = """
import os, sys
from pathlib import Path
from pacman_nodes.files.saving import write_together
real = Path.replace
Path.replace = lambda *paths: (real(*paths), os._exit(9))
write_together({Path(sys.argv[1], name): "?" for name in ("every_hook_maze.txt", "every_hook.py")})
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path], check=False).returncode == 9
    assert (tmp_path / "every_hook_maze.txt").read_text() == "?"
    load_level(tmp_path / "every_hook.py")
    assert files_in(tmp_path) == before


def test_a_killed_new_level_leaves_nothing(tmp_path, monkeypatch):
    live = tmp_path / "live"
    live.mkdir()
    states = states_during(lambda: save(live, {"a.txt": "maze", "a.py": "class"}), live, monkeypatch)
    folder = fill(tmp_path / "killed", next(state for state in states if "a.txt" in state))
    with pytest.raises(LevelError, match="no such file"):
        load_level(folder / "a.py")
    assert files_in(folder) == {}


def test_an_edit_made_after_the_kill_is_kept(tmp_path, monkeypatch):
    folder = fill(half_saved(tmp_path, monkeypatch), {"a.py": "by hand"})
    read_text(folder / "a.py")
    assert files_in(folder) == OLD | {"a.py": "by hand"}


def test_a_reader_waits_for_a_save_that_is_running(tmp_path, monkeypatch):
    fill(tmp_path, OLD)
    seen, real, calls = [], Path.replace, count()
    reader = threading.Thread(target=lambda: seen.append(read_text(tmp_path / "mazes/a.txt").content))

    def replace(source, target):
        real(source, target)
        if next(calls) == 0:
            reader.start()
            reader.join(0.1)

    monkeypatch.setattr(Path, "replace", replace)
    save(tmp_path)
    reader.join()
    assert seen == ["new maze"]
    assert files_in(tmp_path) == NEW


def test_a_save_that_hangs_is_reported_and_left_alone(tmp_path, monkeypatch):
    folder = half_saved(tmp_path, monkeypatch)
    before = files_in(folder)
    monkeypatch.setattr(saving, "WAIT_SECONDS", 0.02)
    with saving.saving_alone(), ThreadPoolExecutor() as pool, pytest.raises(InputError, match="still saving"):
        pool.submit(read_text, folder / "a.py").result()
    assert files_in(folder) == before


@pytest.mark.parametrize("old_digest", [None, digest(b"theirs")])
def test_a_journal_reaches_no_file_that_was_not_in_its_save(tmp_path, old_digest):
    fill(tmp_path, {"mine.txt": "mine", "gift/a.py": "class", "gift/other.txt": "mine"})
    level = tmp_path / "gift/a.py"
    names = ("../mine.txt", str(tmp_path / "mine.txt"), "other.txt", "", "..", "/", "\0", "x" * 999)
    journal_path(level).write_bytes(Journal(1, "id", old_digest, digest(b"mine"), names).encode())
    staged_path(level).write_text("theirs")
    backup_path(level).write_text("theirs")
    read_text(level)
    assert files_in(tmp_path) == {"mine.txt": "mine", "gift/a.py": "class", "gift/other.txt": "mine"}


@pytest.mark.parametrize("content", ["", "{", "[]", '{"version": 1}', "[" * 100_000], ids=len)
def test_a_journal_that_cannot_be_read_is_cleared(tmp_path, content):
    fill(tmp_path, {"a.py": "class", ".a.py.journal.tmp": content})
    read_text(tmp_path / "a.py")
    assert files_in(tmp_path) == {"a.py": "class"}


def test_a_journal_of_version_1_is_understood(tmp_path):
    journal = (
        f'{{"version": 1, "save_id": "1", "old_digest": "{digest(b"old")}", "new_digest": "{digest(b"new")}",'
        ' "files": ["a", "b"]}'
    )
    fill(tmp_path, {"a": "new", ".a.backup.tmp": "old", "b": "old", ".b.staged.tmp": "new"})
    fill(tmp_path, {".a.journal.tmp": journal, ".b.journal.tmp": journal})
    read_text(tmp_path / "b")
    assert files_in(tmp_path) == {"a": "old", "b": "old"}


def test_one_read_only_file_stops_the_whole_save(tmp_path):
    (fill(tmp_path, OLD) / "mazes/a.txt").chmod(0o444)
    with pytest.raises(PermissionError, match="read-only") as caught:
        save(tmp_path)
    assert caught.value.filename == str(tmp_path / "mazes/a.txt")
    with pytest.raises(PermissionError, match="read-only") as caught:
        write_atomically(tmp_path / "mazes/a.txt", "new")
    assert caught.value.filename == str(tmp_path / "mazes/a.txt")
    assert files_in(tmp_path) == OLD


def hold_open(monkeypatch, name, times):
    """Refuse to replace a file, as Windows does while another program has it open."""
    real, calls = Path.replace, count()

    def replace(source, target):
        if target.name == name and next(calls) < times:
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(saving.time, "sleep", lambda seconds: None)


@pytest.mark.parametrize("write", WRITERS)
def test_a_file_that_is_briefly_held_open_is_saved(tmp_path, monkeypatch, write):
    hold_open(monkeypatch, "a", times=3)
    write(tmp_path / "a", "new")
    assert files_in(tmp_path) == {"a": "new"}


@pytest.mark.parametrize("name", NEW)
def test_a_file_that_stays_open_undoes_the_save(tmp_path, monkeypatch, name):
    hold_open(monkeypatch, Path(name).name, times=99)
    with pytest.raises(PermissionError) as caught:
        save(fill(tmp_path, OLD))
    assert caught.value.filename == str(tmp_path / name)
    assert files_in(tmp_path) == OLD


@pytest.mark.parametrize("next_use", [read_text, lambda path: write_atomically(path, "old")])
def test_litter_of_a_killed_single_write_is_cleared(tmp_path, monkeypatch, next_use):
    live = fill(tmp_path / "live", {"a": "old"})
    state = states_during(lambda: write_atomically(live / "a", "new"), live, monkeypatch)[0]
    assert len(state) == 2
    next_use(fill(tmp_path / "killed", state) / "a")
    assert files_in(tmp_path / "killed") == {"a": "old"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and permissions")
@pytest.mark.parametrize("write", WRITERS)
def test_links_and_permissions_are_kept(tmp_path, write):
    (fill(tmp_path, {"real/a": "old"}) / "real/a").chmod(0o640)
    (tmp_path / "link").symlink_to("real/a")
    write(tmp_path / "link", "new")
    assert files_in(tmp_path) == {"link": "new", "real/a": "new"}
    assert (tmp_path / "real/a").stat().st_mode & 0o777 == 0o640

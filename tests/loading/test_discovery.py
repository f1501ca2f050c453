"""Finding levels and their files, running them afresh, and writing files whole."""

import os
import sys

import pytest

from pacman_nodes import LevelError, load_level
from pacman_nodes.files.saving import write_atomically
from pacman_nodes.loading import discovery

IMPORT = "from pacman_nodes import LevelNodes\n"
CLASS = """
class {}(LevelNodes):
    maze_file = "maze.txt"
    pellet_file = "pellets.txt"
    pacman_start = 1
"""
LEVEL = IMPORT + CLASS.format("Mine")


def write(folder, files, maze="+ - +"):
    for name, content in {"maze.txt": maze, "pellets.txt": "p p p", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def test_levels_are_numbered_and_stray_files_left_out(tmp_path, monkeypatch):
    levels = dict.fromkeys(["level10.py", "level2.py", "Zoo.py", "attic.py"], LEVEL) | {"typo.py": LEVEL + "("}
    hidden = dict.fromkeys(["_base.py", ".#level2.py", "._level2.py", "level2.py~", "notes.txt", "old.py/a.py"], LEVEL)
    scripts = {
        "level3.py": "",
        "scratch.py": "raise SystemExit('a stray script was run')",
        "tools.py": "class Oops(Exception): pass",
        "junk.py": b"\x00\x01\x02binary\x03\x04",
    }
    monkeypatch.setattr(discovery, "_builtin_folder", lambda: write(tmp_path, levels | hidden | scripts))
    found = {number: path.stem for number, path in discovery.builtin_levels().items()}
    assert found == {2: "level2", 10: "level10", 11: "attic", 12: "typo", 13: "Zoo"}
    assert discovery.level_files(tmp_path / "missing") == []


def test_a_number_may_be_text():
    assert load_level("1") is load_level(1)


def test_a_path_with_spaces_and_accents_from_another_folder(tmp_path, monkeypatch):
    write(tmp_path / "Zoë's levels", {"mon café.v2.py": LEVEL})
    monkeypatch.chdir(tmp_path)
    level = load_level(os.path.join("Zoë's levels", "mon café.v2.py"))  # noqa: PTH118
    monkeypatch.chdir(tmp_path.parent)
    assert len(level().node_dict) == 2


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (0, "no such level; the built-in ones are 1, 2, 3"),
        ("gone.py", r"gone\.py:1:1: there is no such file"),
        ("mine", r"did you mean mine\.py"),
        ("maze.txt", "give a level's number or its .py file"),
        ("x" * 400, "this is not a level"),
        ("none.py", r"none\.py:1:1: there is no level here"),
        ("two.py", r"two\.py:8:1: a file holds one level, but this has Mine and Other"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_no_level(tmp_path, monkeypatch, name, message):
    monkeypatch.chdir(write(tmp_path, {"mine.py": LEVEL, "none.py": IMPORT, "two.py": LEVEL + CLASS.format("Other")}))
    with pytest.raises(LevelError, match=message):
        load_level(name)


def test_a_base_class_in_the_same_file_is_not_a_second_level(tmp_path):
    write(tmp_path, {"mine.py": LEVEL + "class Child(Mine): pass"})
    assert load_level(tmp_path / "mine.py").__name__ == "Child"


@pytest.mark.parametrize("module", ["base", "shared.base"])
def test_text_is_found_beside_the_module_that_names_it(tmp_path, module):
    search_path = list(sys.path)
    for length in (2, 3):
        folder = tmp_path / str(length)
        write(folder, {"mine.py": f"from {module} import Mine\nclass Child(Mine): pass"})
        write(folder.joinpath(*module.split(".")[:-1]), {"base.py": LEVEL}, maze="+" + " -" * length + " +")
        assert load_level(folder / "mine.py")().node_dict[2].position == (length + 1, 0)
    assert (sys.path, list(tmp_path.rglob("__pycache__"))) == (search_path, [])


def test_the_latest_save_counts(tmp_path):
    for title, maze in (("one", "+ - +"), ("two", "+ + +")):
        write(tmp_path, {"mine.py": f"{LEVEL}    title = '{title}'"}, maze)
        level = load_level(tmp_path / "mine.py")()
        assert (level.title, len(level.node_dict)) == (title, maze.count("+"))


@pytest.mark.parametrize(
    ("title", "encoding", "first_line"),
    [("Zoë", "utf-8-sig", ""), ("Zoë", "utf-16", ""), ("Zoë", "cp1252", ""), ("Зоя", "koi8-r", "# coding: koi8-r")],
)
def test_a_class_in_any_encoding(tmp_path, title, encoding, first_line):
    source = f"{first_line}\n{LEVEL}    title = '{title}'\n".replace("\n", "\r\n")
    assert load_level(write(tmp_path, {"mine.py": source.encode(encoding)}) / "mine.py").title == title


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "maze.txt"
    write_atomically(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*maze\.txt"):
        write_atomically(path, "new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")

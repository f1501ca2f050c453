from operator import attrgetter

import pytest
from helpers import run_command

from pacman_nodes.workshop import catalog as catalog_module
from pacman_nodes.workshop.catalog import Catalog

LEVEL = """\
from pacman_nodes import LevelNodes
print("running {0}")
class Small(LevelNodes):
    title, maze_file, pellet_file, pacman_start = "{0}", "{0}_maze.txt", "{0}_pellets.txt", 1
    {1}
"""


@pytest.fixture
def folder(home):
    (home / "levels").mkdir()
    return home / "levels"


def write_level(folder, name, more=""):
    (folder / f"{name}.py").write_text(LEVEL.format(name, more))
    (folder / f"{name}_maze.txt").write_text("+ - - +")
    (folder / f"{name}_pellets.txt").write_text(". p")


def own_levels(catalog):
    return {entry.path.stem: entry.summary for entry in catalog.load_all() if not entry.number}


def test_levels_names_each_file_that_hangs_or_crashes_and_lists_the_rest(folder):
    (folder / "a_loop.py").write_text("\nwhile True: pass")
    (folder / "b_question.py").write_text("input('Name?')")
    (folder / "c_crash.py").write_text("import os\nos._exit(0)")
    (folder / "d_no_level.py").write_text("import os\nos.write(1, b'noise')")
    write_level(folder, "e_sound")
    result = run_command("levels")
    loop, question, crash, sound = (line for line in result.stdout.splitlines() if line.startswith(str(folder)))
    assert f"broken: {folder / 'a_loop.py'}:2:" in loop
    assert "stopped here after 3 s" in loop
    assert "b_question.py:1:1: nobody can type" in question
    assert "c_crash.py:1:1: loading it ended Python" in crash
    assert "e_sound (4x1, 2 nodes, 1 pellet" in sound
    assert (result.returncode, "noise" in result.stdout, "Traceback" in result.stderr) == (0, False, False)


def test_what_the_time_limit_cannot_stop_is_given_up(folder, monkeypatch):
    (folder / "sum.py").write_text("sum(range(10**15))")
    catalog = Catalog(folder)
    catalog.refresh()
    monkeypatch.setattr(catalog_module, "_GIVE_UP_SECONDS", 0.5)
    entry = catalog.entries[-1]
    while entry.summary is None:
        catalog.poll(first=[entry], wait=0.1)
    catalog.stop()
    assert "sum.py:1:1: it has not loaded after 0.5 s" in str(entry.summary.problems[0])


def test_only_levels_whose_files_have_changed_are_loaded_again(folder, capfd):
    for name in ("same", "pellets", "script", "gone", "fixed"):
        write_level(folder, name)
    write_level(folder, "importer", "from _shared import title")
    (folder / "_shared.py").write_text("title = 'Old'")
    (folder / "fixed_maze.txt").unlink()
    catalog = Catalog(folder, attrgetter("pellets"))
    assert [name for name, level in own_levels(catalog).items() if level.problems] == ["fixed"]
    catalog.refresh()
    assert not catalog.loading

    capfd.readouterr()
    (folder / "pellets_pellets.txt").write_text(". p p")
    (folder / "script.py").write_text(LEVEL.format("script", "title = 'Edited'"))
    (folder / "_shared.py").write_text("title = 'Newer'")
    (folder / "fixed_maze.txt").write_text("+ - - +")
    (folder / "gone.py").unlink()
    levels = own_levels(catalog)
    assert [level.title for level in levels.values()] == ["fixed", "Newer", "pellets", "same", "Edited"]
    assert levels["pellets"].preview == {(1, 0), (2, 0)}
    assert "running same" not in capfd.readouterr().err

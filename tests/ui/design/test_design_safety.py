"""The design window loses no work: not to a kill, a failed save, or a level that never ends."""

import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from designing import CLASS, MAZE, drag, notices, open_design, write_tiny_level

from pacman_nodes import load_level
from pacman_nodes.files import time_limit
from pacman_nodes.maze.geometry import Box
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.selection import resize

HERE = Path(__file__).parent
SAMPLE = HERE / "samples" / "recovery-3.json"
DRAW = """
import os, sys
sys.path[:0] = sys.argv[2:]
from pathlib import Path
import pygame
from designing import drag, open_design
from driver import Driver
ui = Driver()
design = open_design(ui, Path(sys.argv[1]))
drag(ui, (2, 0), (2, 2))
design.document.edit(lambda edit: edit.attributes.place_pacman((2, 0)))
ui.frame()
design.recovery.flush()
"""
DIE_BETWEEN_TWO_FILES = """
replace = Path.replace
def replace_and_die(source, target):
    replace(source, target)
    os._exit(9)
Path.replace = replace_and_die
ui.tap("s", mod=pygame.KMOD_LCTRL)
"""


@pytest.fixture
def level(tmp_path):
    return write_tiny_level(tmp_path)


@pytest.fixture
def lost(ui, level):
    """The recovery file of a window that ended without an answer about its drawing."""
    design = open_design(ui, level)
    drag(ui, (2, 0), (2, 2))
    ui.app.pop()
    return design.recovery.file


def recovery_files(home):
    return list((home / "recovery").glob("*"))


@pytest.mark.parametrize("death", ["os._exit(9)", DIE_BETWEEN_TWO_FILES], ids=["drawing", "saving"])
def test_a_kill_leaves_the_old_files_and_the_drawing_is_offered_back(ui, level, home, death):
    command = [sys.executable, "-c", DRAW + death, level, HERE, HERE.parent.parent]
    assert subprocess.run(command, timeout=120).returncode == 9
    design = open_design(ui, level)
    assert (level.read_text(), level.with_name("m.txt").read_text()) == (CLASS, MAZE)
    assert {file.name for file in level.parent.iterdir()} == {"mine.py", "m.txt", "p.txt"}
    ui.choose("Restore it")
    assert design.document.draft.pacman_start == ((2, 0),)
    ui.tap("s", mod=pygame.KMOD_LCTRL)
    ui.tap("escape")
    assert (len(load_level(level)().node_dict), recovery_files(home)) == (8, [])


def test_a_restored_drawing_survives_a_second_kill(ui, level, lost):
    open_design(ui, level)
    ui.choose("Restore it")
    ui.app.pop()
    design = open_design(ui, level)
    ui.choose("Restore it")
    assert (2, 1) in design.document.draft.floor


def test_only_an_answer_discards_a_drawing(ui, level, lost, home):
    open_design(ui, level)
    ui.tap("escape")
    drag(ui, (6, 0), (6, 2))
    ui.tap("escape")
    ui.choose("Close without saving")
    assert recovery_files(home) == [lost]
    open_design(ui, level)
    ui.choose("Discard it")
    ui.tap("escape")
    assert recovery_files(home) == []


def test_undoing_everything_leaves_no_recovery_file(ui, level, home):
    open_design(ui, level)
    drag(ui, (2, 0), (2, 2))
    ui.tap("z", mod=pygame.KMOD_LCTRL)
    ui.tap("escape")
    assert recovery_files(home) == []


def test_a_later_change_elsewhere_in_the_files_is_kept(ui, level, lost):
    level.write_text(CLASS.replace("= 1", "= 6"))
    design = open_design(ui, level)
    ui.choose("Restore it")
    assert ((2, 1) in design.document.draft.floor, design.document.draft.pacman_start) == (True, ((8, 2),))


def test_a_later_change_to_the_same_part_is_warned_of_and_can_be_had_back(ui, level, lost):
    level.with_name("m.txt").write_text(MAZE.replace("6", "60"))
    design = open_design(ui, level)
    assert "would replace that change" in ui.scene.text
    ui.choose("Restore it")
    assert "60" in level.with_name("m.txt").read_text()
    ui.tap("z", mod=pygame.KMOD_LCTRL)
    assert design.document.draft.numbers[8, 2] == 60


def test_the_offer_waits_until_a_broken_level_is_fixed(ui, level, lost):
    level.write_text("def (")
    design = open_design(ui, level)
    assert ui.scene is design
    level.write_text(CLASS)
    ui.wait(0.5)
    assert ui.scene.heading == "Unsaved drawing found"


@pytest.mark.parametrize("version", [3, 4])
def test_features_in_each_format_open_whole(ui, level, lost, version):
    shutil.copy(SAMPLE.with_name(f"recovery-{version}-features.json"), lost)
    design = open_design(ui, level)
    ui.choose("Restore it")
    ui.tap("s", mod=pygame.KMOD_LCTRL)
    assert level.read_text().splitlines()[-3:] == [
        "    door = Gate([(2, 3)], switches=[At(2, 2)], open=True)",
        '    sue = Ghost(like="inky", start=6, patrol=[6, 4])',
        "    goal = Goal(exit=At(6, 2))",
    ]
    assert (design.document.draft.fills_paths, "pellet_file" in level.read_text()) == (True, False)


def test_the_third_format_opens_whole(ui, level, lost):
    shutil.copy(SAMPLE, lost)
    level.write_text(CLASS + '    scatter_targets = {"inky": (9, 9)}\n')
    open_design(ui, level)
    ui.choose("Restore it")
    ui.tap("s", mod=pygame.KMOD_LCTRL)
    saved = load_level(level)
    assert (saved.title, saved.wall_color, saved.scatter_targets) == ("迷路", (1, 200, 3), {"inky": (11, 10)})
    assert saved().node_dict[1].position == (2, 1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:200], "damaged"),
        (lambda data: data.replace(b"[2,1]", b"[2,9]"), "damaged"),
        (lambda data: data.replace(b"floor", b"fl\xffor"), "damaged"),
        (lambda data: b'{"version": 99, "pages": []}', "newer release"),
    ],
)
def test_a_damaged_or_newer_file_is_reported_and_kept(ui, level, lost, home, spoil, message):
    data = spoil(lost.read_bytes())
    lost.write_bytes(data)
    design = open_design(ui, level)
    assert (ui.scene, message in notices(ui)) == (design, True)
    drag(ui, (6, 0), (6, 2))
    ui.tap("s", mod=pygame.KMOD_LCTRL)
    ui.tap("escape")
    assert [file.read_bytes() for file in recovery_files(home)] == [data]


def test_drawing_goes_on_where_no_recovery_file_can_be_kept(ui, level, home):
    (home / "recovery").write_text("in the way")
    design = open_design(ui, level)
    drag(ui, (2, 0), (2, 2))
    design.recovery.flush()
    ui.frame()
    assert ("Save often" in notices(ui), design.document.unsaved) == (True, True)


@pytest.mark.parametrize("name", ["m.txt", "mine.py"])
def test_a_read_only_file_is_refused_by_its_name_and_nothing_is_written(ui, level, name):
    design = open_design(ui, level)
    drag(ui, (2, 0), (2, 2))
    design.document.edit(lambda edit: edit.attributes.place_pacman((2, 0)))
    level.with_name(name).chmod(0o444)
    ui.tap("s", mod=pygame.KMOD_LCTRL)
    assert notices(ui) == f"Cannot save {name}: the file is read-only. Your drawing is still here."
    assert (level.read_text(), level.with_name("m.txt").read_text()) == (CLASS, MAZE)
    assert design.document.draft.pacman_start == ((2, 0),)


@pytest.mark.parametrize("at_opening", [True, False])
@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("while True: pass\n", 7),
        ("input()\n", 7),
        ("    def set_portal(self):\n        while True: pass\n", 8),
        ("    def set_portal(self):\n        input()\n", 8),
    ],
)
def test_a_level_that_never_ends_is_shown_at_its_line(ui, level, monkeypatch, at_opening, code, line):
    monkeypatch.setattr(time_limit, "LEVEL_SECONDS", 0.15)
    level.write_text(CLASS + code if at_opening else CLASS)
    document = open_design(ui, level).document
    if not at_opening:
        level.write_text(CLASS + code)
        ui.wait(0.3)
    problem = (document.broken or document.preview()[1].problems)[0]
    assert (Path(problem.file).name, problem.line) == ("mine.py", line)
    assert "never end" in problem.message or "input()" in problem.message
    level.write_text(CLASS)
    ui.wait(0.3)
    assert (document.broken, document.preview()[1].problems) == ((), ())


def test_a_hook_that_loops_only_on_the_drawing_leaves_it_on_show(tmp_path, monkeypatch):
    monkeypatch.setattr(time_limit, "LEVEL_SECONDS", 0.15)
    document = Document(
        write_tiny_level(tmp_path, "    def set_portal(self):\n        while len(self.node_dict) > 6: pass\n")
    )
    document.edit(lambda edit: edit.carve([(2, 1)]))
    board, (problem,) = document.preview()[1]
    assert ((2, 1) in board.layout.floor, problem.line) == (True, 8)


@pytest.mark.parametrize(
    ("others", "named"),
    [
        ({"night": "from mine import Mine\nclass Night(Mine):\n    pacman_start = At(1, 0)"}, "night.py"),
        ({"twin": "class Twin(LevelNodes):\n    maze_file = 'm.txt'\n    pacman_start = At(1, 0)"}, "twin.py"),
        (
            {
                "dusk": "class Dusk(load_level('mine.py')):\n    pacman_start = 2",
                "night": "import dusk\nclass Night(dusk.Dusk):\n    pellet_file = 'night.txt'",
                "apart": "class Apart(LevelNodes):  # like mine.py\n    pacman_start = At(1, 0)",
                "broken": "class (",
            },
            "night.py",
        ),
    ],
)
def test_a_save_that_moves_the_maze_under_another_level_names_it_and_asks(ui, tmp_path, others, named):
    for name, source in others.items():
        (tmp_path / f"{name}.py").write_text(f"from pacman_nodes import At, LevelNodes, load_level\n{source}\n")
    document = open_design(ui, write_tiny_level(tmp_path)).document
    document.edit(lambda edit: resize(edit, Box(0, 0, 10, 2)))
    ui.tap("s", mod=pygame.KMOD_LCTRL)
    assert (ui.showing, document.unsaved) == ("Design", False)
    document.edit(lambda edit: resize(edit, Box(-2, 0, 10, 2)))
    for answer, unsaved in (("Go on designing", True), ("Save all the same", False)):
        ui.tap("s", mod=pygame.KMOD_LCTRL)
        assert f" in {named} will" in ui.scene.text
        assert "(2, 0)" in ui.scene.text
        ui.choose(answer)
        assert (ui.showing, document.unsaved) == ("Design", unsaved)

"""The design window on a level that is one file, with letters and things."""

from pathlib import Path

import pygame
import pytest
from designing import drag, open_design, wait_for_check

from pacman_nodes import Game
from pacman_nodes.cli import main
from pacman_nodes.maze.geometry import Box
from pacman_nodes.ui.design.canvas_picture import CanvasPicture
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.selection import resize

LEVEL = '''\
from pacman_nodes import Gate, Ghost, LevelNodes, Maze, Thing, do


class Mine(LevelNodes):
    maze = Maze("""
        S - m m - + - - - +
        | . . . . | . . . |
        + - k - - + - d - +
        | . . . . . . . . |
        P - - - - - - - - G
    """)
    pacman_start = "S"

    mud = Thing("m", looks="mud", on_touch=do.Speed(50, seconds=0.5))  # Squelch.
    door = Gate("d", keys="k")
    sue = Ghost(start="G")
'''


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.py").write_text(LEVEL)
    return tmp_path / "mine.py"


def click(ui, *tiles, button=1):
    for tile in tiles:
        drag(ui, tile, tile, button)


def saved(ui, path):
    ui.tap("s", mod=pygame.KMOD_LCTRL)
    assert main(["check", str(path)]) == 0
    assert [file.name for file in path.parent.glob("*.txt")] == []
    return path.read_text()


def test_a_shift_and_back_leaves_the_file_as_it_was(path):
    document = Document(path)
    document.edit(lambda edit: resize(edit, Box(-2, -1, 9, 4)))
    assert document.save()
    assert path.read_text().partition('pacman_start = "S"')[2] == LEVEL.partition('pacman_start = "S"')[2]
    assert Game(levels=[path]).keys == {(4, 3)}
    document.edit(lambda edit: resize(edit, Box(2, 1, 11, 5)))
    assert document.save()
    assert path.read_text() == LEVEL


def test_a_new_corridor_changes_only_the_maze(ui, path):
    open_design(ui, path)
    drag(ui, (5, 2), (5, 4))
    rows = "| . . . . . . . . |\n        P - - - - - -", "| . . . . | . . . |\n        P - - - - + -"
    assert saved(ui, path) == LEVEL.replace(*rows)


def test_dragging_a_key_moves_its_letter(ui, path):
    open_design(ui, path)
    ui.tap("k")
    drag(ui, (2, 2), (4, 4))
    assert saved(ui, path) == LEVEL.replace("+ - k", "+ - -").replace("P - - - -", "P - - - k")


def test_a_thing_is_placed_with_a_letter_of_its_own_and_changed_in_the_panel(ui, path):
    design = open_design(ui, path)
    ui.tap("o")
    click(ui, (2, 4), (6, 4))
    ui.tap("e", "down", "right")
    ui.picture()
    ui.tap("escape")
    wait_for_check(ui)
    (name,) = design.document.draft.features.keys() - {"mud", "door", "sue"}
    text = saved(ui, path)
    assert f"P - {name[0]} - - - {name[0]} - - G" in text
    assert f'{name} = Thing("{name[0]}", looks="coin"' in text
    assert [copy.position for copy in Game(levels=[path]).things[name]] == [(2, 4), (6, 4)]


def test_the_panel_gives_a_theme(ui, path):
    open_design(ui, path)
    ui.tap("e", "down", "right", "right", "escape")
    assert 'theme = Theme("garden")' in saved(ui, path)


def test_a_double_click_makes_one_ghost_and_removing_him_leaves_no_trace(ui, path):
    design = open_design(ui, path)
    ui.tap("g")
    click(ui, (4, 4), (4, 4))
    assert len(design.document.draft.features) == 4
    click(ui, (4, 4), button=3)
    assert saved(ui, path) == LEVEL


def test_removing_a_ghost_recolours_nobody(ui, path):
    design = open_design(ui, path)
    ui.tap("g")
    click(ui, (4, 4), (9, 0))
    colors = {name: ghost.spec.color for name, ghost in design.document.preview()[1].board.ghosts.items()}
    click(ui, (4, 4), button=3)
    left = {name: ghost.spec.color for name, ghost in design.document.preview()[1].board.ghosts.items()}
    assert (len(left), left.items() < colors.items()) == (2, True)


def test_the_one_way_tool_binds_pacman_with_shift(ui, path):
    open_design(ui, path)
    ui.tap("8")
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    click(ui, (7, 0))
    pygame.key.set_mods(0)
    assert "OneWay(" in saved(ui, path)


def test_new_writes_a_level_that_is_one_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "pond", "--one-file"]) == 0
    (file,) = (file for file in Path().rglob("*") if file.is_file())
    assert ("Maze(" in file.read_text(), main(["check", str(file)])) == (True, 0)


def test_the_patched_canvas_is_as_a_fresh_one(ui, path):
    design = open_design(ui, path)
    drag(ui, (5, 2), (5, 4))
    drag(ui, (6, 0), (8, 0), button=3)
    design.canvas.pan(13, -7)
    wait_for_check(ui)
    patched = ui.picture()
    (picture,) = (part for part in vars(design).values() if isinstance(part, CanvasPicture))
    picture.__init__(design.canvas)
    ui.app.stale = True
    ui.frame(0)
    assert ui.picture() == patched

import pygame
import pytest
from designing import about, drag, notices, open_design, wait_for_check, write_tiny_level

from pacman_nodes.ui.design.report import about_feature


@pytest.fixture
def design(ui, tmp_path):
    design = open_design(ui, write_tiny_level(tmp_path))
    yield design
    design.closed()


def click(ui, *tiles):
    for tile in tiles:
        drag(ui, tile, tile)


def test_a_key_and_door_level_with_a_ghost_is_made_and_played_unsaved(ui, design):
    for key, tiles in (("k", [(6, 0), (2, 2)]), ("g", [(8, 2)]), ("x", [(8, 0)])):
        ui.tap(key)
        click(ui, *tiles)
    wait_for_check(ui)
    ui.tap("p")
    game = ui.scene.game
    assert (dict(game.gates), list(game.keys)) == ({"key_gate": False}, [(2, 2)])
    assert list(game.ghosts) == ["sue"]


def test_escape_cancels_a_gate_that_has_no_key_yet(ui, design):
    ui.tap("k")
    click(ui, (6, 0))
    assert "Now click" in design.toolbox.hint
    ui.tap("escape")
    assert (ui.scene, design.toolbox.gate_tool.edges, design.document.unsaved) == (design, [], False)


def test_a_click_in_the_list_flips_a_gate_in_the_view_only(ui, design):
    ui.tap("k")
    click(ui, (6, 0), (2, 2))
    wait_for_check(ui)
    draft = design.document.draft
    assert "key at (2, 2)" in about_feature(design.view, "key_gate")
    assert "3 (hidden)" in about(design, (4, 0))
    before = pygame.image.tobytes(ui.surface.subsurface(design.canvas.area), "RGB")
    (chip,) = (rect for rect, press in design.buttons if getattr(press, "args", ()) == ("key_gate",))
    ui.post(pygame.MOUSEBUTTONDOWN, pos=chip.center, button=1)
    ui.frame()
    assert "hidden" not in about(design, (4, 0))
    assert pygame.image.tobytes(ui.surface.subsurface(design.canvas.area), "RGB") != before
    assert design.document.draft is draft


def test_sixteen_ghosts_have_a_tab_each_and_a_seventeenth_is_refused(ui, design):
    ui.tap("g")
    click(ui, *sorted(design.document.draft.floor)[1:18])
    assert "16 ghosts" in notices(ui)
    wait_for_check(ui)
    tabs = [rect for rect, press in design.buttons if "entity" in getattr(press, "args", ())]
    assert (len(tabs), all(ui.surface.get_rect().contains(tab) for tab in tabs)) == (17, True)
    ui.post(pygame.MOUSEBUTTONDOWN, pos=tabs[-1].center, button=1)
    ui.frame()
    assert design.canvas.entity == "olaf"


def test_notes_on_a_level_with_features_come_from_the_background(ui, tmp_path):
    design = open_design(ui, write_tiny_level(tmp_path, "    time_limit = 60\n"))
    ui.tap("x")
    click(ui, (8, 0))
    assert design.checker.is_busy
    wait_for_check(ui)
    design.closed()
    assert [note.line for note in design.checker.notes if "time_limit" in note.message] == [7]


def test_a_key_behind_its_own_gate_is_found_after_the_stroke_and_stops_play(ui, design):
    ui.tap("k")
    click(ui, (6, 0), (8, 1), (6, 2), (8, 1))
    ui.tap("x")
    click(ui, (8, 0))
    assert design.checker.is_busy
    ui.tap("p")
    assert (ui.scene, notices(ui)) == (design, "Fix the problems first.")
    wait_for_check(ui)
    assert "exit" in design.checker.current.problems[0].message

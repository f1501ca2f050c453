"""Making a level in the window from a blank page, with the tools that a paint program has."""

import pygame
import pytest
from designing import drag, notices, open_design, pixel, wait_for, wait_for_check, write_tiny_level

from pacman_nodes import load_level
from pacman_nodes.files.problems import InputError
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.description import describe
from pacman_nodes.loading.discovery import level_path
from pacman_nodes.ui.art.scenery import scenery_of
from pacman_nodes.ui.design.board_view import DraftScenery, view_of
from pacman_nodes.ui.design.canvas import MIRROR, mirror_handles
from pacman_nodes.workshop.editor import document as document_module
from pacman_nodes.workshop.editor import selection as selection_module
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.new_levels import start_blank_level

CTRL = pygame.KMOD_LCTRL


@pytest.fixture
def blank(ui, tmp_path):
    design = open_design(ui, start_blank_level(tmp_path, 15, 11))
    yield design
    design.closed()


def test_a_blank_page_is_drawn_on_saved_and_played(ui, blank):
    assert (blank.document.draft.width, blank.document.draft.height, blank.document.broken) == (15, 11, ())
    drag(ui, (1, 1), (9, 1))
    ui.tap("5")
    drag(ui, (1, 1), (1, 1))
    ui.tap("s", mod=CTRL)
    assert (notices(ui), len(load_level(blank.document.path)().node_dict)) == ("Saved.", 2)
    ui.tap("p")
    assert ui.scene.game.pellets_left == 8


def test_a_power_pellet_placed_before_pacman_leaves_the_paths_filled_and_says_what_changes(ui, blank):
    drag(ui, (1, 1), (4, 1))
    wait_for_check(ui)
    ui.tap("4")
    drag(ui, (1, 1), (1, 1))
    draft = blank.document.draft
    assert (draft.power_pellets, draft.pellets) == ({(1, 1)}, {(2, 1), (3, 1), (4, 1)})
    assert "new corridors stay bare" in notices(ui)


@pytest.mark.parametrize("tool", ["1", "v", "r"])
def test_escape_gives_up_a_drag(ui, blank, tool):
    ui.tap(tool)
    ui.post(pygame.MOUSEBUTTONDOWN, pos=pixel(blank, (0, 5)), button=1)
    ui.post(pygame.MOUSEMOTION, pos=pixel(blank, (3, 5)))
    ui.tap("escape")
    ui.post(pygame.MOUSEBUTTONUP, pos=pixel(blank, (3, 5)), button=1)
    ui.frame()
    assert (ui.scene, blank.document.unsaved, blank.toolbox.selection.box) == (blank, False, None)


def test_a_click_on_an_error_draws_nothing_beneath_it(ui, blank):
    blank.document.path.write_text("def (")
    ui.wait(0.5)
    ui.click((blank.canvas.area.centerx, blank.canvas.area.bottom - 5))
    assert (bool(blank.document.broken), blank.document.unsaved) == (True, False)


def test_a_page_that_is_wiped_and_saved_opens_again(ui, blank):
    for button in (1, 3):
        drag(ui, (1, 1), (9, 1), button)
        ui.tap("s", mod=CTRL)
    again = Document(blank.document.path)
    assert (again.broken, again.draft.floor, again.draft.width) == ((), {}, 15)


@pytest.mark.parametrize("size", [(4, 20), (20, 257)])
def test_a_blank_page_has_limits(tmp_path, size):
    with pytest.raises(InputError, match="5 to 256"):
        start_blank_level(tmp_path, *size)


def test_a_mirror_shows_where_it_lies_and_is_moved_by_its_handle(ui, blank):
    ui.tap("m")
    assert ui.where(MIRROR).centerx == pytest.approx(pixel(blank, (7, 0))[0], abs=1)
    handle = mirror_handles(blank.canvas, blank.toolbox.mirrors)[0].center
    ui.post(pygame.MOUSEBUTTONDOWN, pos=handle, button=1)
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
        ui.post(kind, pos=pixel(blank, (4.5, 0)), button=1)
    drag(ui, (1, 1), (2, 1))
    assert blank.document.draft.floor.keys() == {(1, 1), (2, 1), (7, 1), (8, 1)}


def test_a_block_is_selected_copied_pasted_flipped_and_nudged_by_the_usual_keys(ui, blank):
    drag(ui, (1, 1), (3, 2))
    ui.tap("v")
    drag(ui, (1, 1), (3, 2))
    ui.tap("c", mod=CTRL)
    ui.post(pygame.MOUSEMOTION, pos=pixel(blank, (9, 6)))
    ui.tap("v", mod=CTRL)
    ui.tap("h", mod=pygame.KMOD_LSHIFT)
    ui.tap("down")
    assert {tile for tile in blank.document.draft.floor if tile[0] > 3} == {(8, 6), (9, 6), (10, 6), (8, 7)}
    ui.tap("escape")
    assert (ui.scene, blank.toolbox.selection.box) == (blank, None)


def test_the_maze_stays_still_on_the_screen_as_its_grid_grows_to_the_left(ui, blank):
    drag(ui, (1, 1), (3, 1))
    ui.tap("r")
    blank.canvas.pan(1, 0)
    before = pixel(blank, (1, 1))
    drag(ui, (0, 5), (-3, 5))
    assert (min(blank.document.draft.floor), pixel(blank, (4, 1))) == ((4, 1), before)


def test_the_title_is_typed_and_the_colour_shows_as_it_is_chosen(ui, blank):
    drag(ui, (1, 1), (3, 1))
    ui.tap("f2")
    ui.post(pygame.TEXTINPUT, text="Лабиринт 7!")
    ui.tap("backspace", "p", "tab")
    ui.post(pygame.TEXTINPUT, text="#01c8")
    ui.tap("return")
    ui.post(pygame.TEXTINPUT, text="03")
    ui.frame()
    assert ui.where((1, 200, 3))
    ui.tap("return")
    ui.tap("s", mod=CTRL)
    assert 'title = "Лабиринт 7"\n    wall_color = (1, 200, 3)' in blank.document.path.read_text(encoding="utf-8")


def test_every_button_lies_inside_a_laptops_window(ui, blank):
    ui.resize((1366, 768))
    for key in ("1", "k", "v"):
        ui.tap(key)
        rects = [rect for rect, _ in blank.buttons]
        assert all(ui.surface.get_rect().contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects)


@pytest.mark.parametrize("name", [1, 2, 3, "campaign:4", "campaign:9"])
def test_the_quick_picture_has_the_walls_and_the_pellets_of_the_game(name):
    stored = Document(level_path(name)).stored
    board = board_of(stored.level)
    shown = DraftScenery(stored.draft, view_of(board, stored.draft))
    assert shown.walls == scenery_of(describe(board)).walls
    assert (shown.plain_pellets, shown.power_pellets) == (board.pellets, board.power_pellets)


def test_a_large_maze_shows_a_sign_before_each_wait_and_is_built_elsewhere(ui, tmp_path, monkeypatch):
    for module in (document_module, selection_module):
        monkeypatch.setattr(module, "MANY_TILES", 5)
    design = open_design(ui, write_tiny_level(tmp_path))
    assert design.view is None
    wait_for_check(ui)
    assert design.view.board.pacman_start.position == (0, 0)
    signs, show = [], design.document.before_wait

    def note_sign(task):
        before = ui.picture()
        show(task)
        signs.append((task, ui.picture() != before))

    design.document.before_wait = note_sign
    ui.tap("a", mod=CTRL)
    ui.tap("h", mod=pygame.KMOD_LSHIFT)
    ui.tap("s", mod=CTRL)
    ui.tap("p")
    assert (signs, ui.showing) == ([("Moving", True), ("Saving", True), ("Starting", True)], "Trial")


def test_a_stroke_is_built_and_checked_without_running_the_level_in_the_window(ui, tmp_path):
    design = open_design(
        ui, write_tiny_level(tmp_path, "    runs = []\n    def set_portal(self): self.runs.append(1)\n")
    )
    runs = design.document.stored.level.runs
    runs.clear()
    drag(ui, (1, 0), (1, 0), button=3)
    drag(ui, (3, 0), (3, 0), button=3)
    wait_for_check(ui)
    assert (runs, design.checker.current.problems[0].tile) == ([], (2, 0))


def test_a_click_on_a_death_plays_the_seconds_before_it(ui, tmp_path):
    path = write_tiny_level(
        tmp_path, '    ghost_starts = {"blinky": 2, "pinky": 4}\n    slow = Rules(pacman={"speed": 10})\n'
    )
    path.write_text(path.read_text().replace("import LevelNodes", "import LevelNodes, Rules"))
    design = open_design(ui, path)
    design.document.edit(lambda edit: edit.fill_pellets())
    ui.tap("t")
    while design.trials.playtest.running and not design.trials.playtest.deaths:
        ui.frame()
    design.trials.playtest.stop()
    death = design.trials.playtest.deaths[0]
    spot = pixel(design, [round(part) for part in death.position])
    ui.click(spot)
    ui.tap("escape")
    assert (ui.scene, design.trials.awaited) == (design, None)
    ui.click(spot)
    death = design.trials.awaited[0]
    assert ui.scene is design
    wait_for(ui, lambda: ui.showing == "Viewer")
    playback = ui.scene.playback
    assert playback.index == max(0, death.tick - 240)
    ui.until(lambda: playback.index == death.tick)
    assert (playback.stage.snapshot.phase.name, playback.stage.snapshot.pacman.position) == ("DYING", death.position)
    ui.tap("escape")
    assert ui.scene is design


@pytest.mark.parametrize("body", ["", "    portals = ((1, 3),)\n"], ids=["plain", "portal"])
def test_a_number_stands_beside_whoever_is_on_its_node(ui, tmp_path, body):
    design = open_design(ui, write_tiny_level(tmp_path, body))
    wait_for_check(ui)

    def colors_at(*places):
        ui.frame()
        return [ui.surface.get_at(pixel(design, place)) for place in places]

    body_of_pacman = [(-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)]
    beside = [(-0.8 + step / 20, 0.8) for step in range(-9, 10)]
    shown, number = colors_at(*body_of_pacman), colors_at(*beside)
    ui.tap("n")
    assert colors_at(*body_of_pacman) == shown
    assert colors_at(*beside) != number


def test_enter_starts_a_blank_sheet_at_the_size_shown(ui):
    ui.choose("Make a level")
    ui.choose("From a blank sheet")
    ui.tap("return")
    assert (ui.scene.document.draft.width, ui.scene.document.draft.height) == (28, 31)


def test_blank_sheets_that_nobody_drew_on_do_not_pile_up(tmp_path):
    (tmp_path / "my_level0.py").write_bytes(bytes(range(256)))
    first = start_blank_level(tmp_path, 15, 11)
    assert start_blank_level(tmp_path, 15, 11) == first
    assert start_blank_level(tmp_path, 15, 12) != first
    first.write_text(first.read_text() + "# mine\n")
    assert start_blank_level(tmp_path, 15, 11) != first

import pygame
import pytest
from designing import about, drag, open_design, pixel, wait_for_check, write_tiny_level

from pacman_nodes import load_level
from pacman_nodes.ui.art.palette import BAD, YELLOW
from pacman_nodes.ui.design.report import about_playtest


@pytest.fixture
def design(ui):
    """A copy of the classic board, opened from the level menu."""
    ui.choose("Levels")
    ui.tap("return")
    ui.choose("Design a copy")
    ui.app.notices.clear()
    return ui.scene


def test_a_new_level_is_started_from_the_menu_and_is_there_afterwards(ui, home):
    ui.choose("Levels")
    ui.tap("down", "right", "return")
    ui.choose("From a generated maze")
    assert ui.scene.document.path == home / "levels" / "my_level.py"
    ui.buttons("b")
    assert len(ui.scene.cards) == 6


def test_draw_undo_redo_and_save_by_their_keys(ui, design):
    drag(ui, (3, 1), (3, 5))
    ui.tap("z", mod=pygame.KMOD_LCTRL)
    assert not design.document.unsaved
    ui.tap("y", "s", mod=pygame.KMOD_LCTRL)
    assert len(load_level(design.document.path)().node_dict) == 68


def test_every_entity_and_the_homeward_view_can_be_shown(ui, design):
    pictures = set()
    for key in ("tab", "tab", "tab", "tab", "h", "tab"):
        ui.tap(key)
        pictures.add(pygame.image.tobytes(ui.surface.subsurface(design.canvas.area), "RGB"))
    assert len(pictures) == 6


def test_hovering_tells_a_nodes_number_tile_and_neighbours(design):
    assert about(design, (0.1, 14.3)) == "Node 31 at (0, 14)\nleft: 35 (portal)\nright: 21"
    assert about(design, (3, 3)) == "Tile (3, 3)"
    design.canvas.entity = "inky"
    assert "down: -2 (hidden)" in about(design, (13.5, 11))


def test_a_problem_is_marked_on_the_maze_and_keeps_the_level_from_being_played(ui, design):
    for tile in ((2, 1), (4, 1)):
        drag(ui, tile, tile, button=3)
    ui.post(pygame.WINDOWLEAVE)
    wait_for_check(ui)
    ui.tap("p")
    assert ui.scene is design
    ui.surface.fill((0, 0, 0), (design.canvas.area.right, 0, 2000, 2000))
    assert ui.where(BAD).collidepoint(pixel(design, (3, 1)))


def test_zooming_keeps_the_point_under_the_pointer(ui, design):
    at, size = pixel(design, (6, 5)), design.canvas.camera.size
    ui.post(pygame.MOUSEMOTION, pos=at)
    ui.post(pygame.MOUSEWHEEL, y=3)
    ui.frame()
    assert (design.canvas.tile(at), design.canvas.camera.size > size) == ((6, 5), True)
    ui.tap("0")
    assert design.canvas.camera.size == size


def test_a_save_in_a_text_editor_shows_within_half_a_second_even_a_broken_one(ui, design):
    path = design.document.path
    path.write_text(path.read_text().replace("(64, 110, 255)", "(1, 200, 3)"))
    ui.wait(0.3, 60)
    assert ui.where((1, 200, 3))
    path.write_text("def (")
    ui.wait(0.3, 60)
    assert ui.where((1, 200, 3))
    assert ui.where(BAD)


@pytest.mark.parametrize(("answer", "nodes"), [("Save and close", 68), ("Close without saving", 66)])
def test_closing_with_unsaved_work_asks_first(ui, design, answer, nodes):
    drag(ui, (3, 1), (3, 5))
    ui.tap("escape")
    ui.choose("Go on designing")
    for _ in range(2):
        ui.post(pygame.QUIT)
        ui.frame()
    ui.choose(answer)
    assert (ui.app.scenes, len(load_level(design.document.path)().node_dict)) == ([], nodes)


def test_a_conflict_on_disk_asks_first(ui, design):
    drag(ui, (3, 1), (3, 5))
    maze = design.document.stored.texts["maze_file"].path
    maze.write_text(maze.read_text().replace("66", "99"))
    ui.wait(0.3, 60)
    ui.choose("Load the files")
    assert (99 in design.document.draft.numbers.values(), design.document.unsaved) == (True, False)


def test_one_key_plays_the_unsaved_level_and_one_comes_back(ui, design):
    ui.tap("f", "p")
    assert ui.scene.game.pellets_left == len(design.document.draft.floor)
    ui.tap("escape")
    assert ui.scene is design


def test_a_playtest_runs_beside_the_window_until_the_maze_changes(ui, design):
    ui.tap("t")
    while not design.trials.playtest.outcomes and design.trials.playtest.running:
        ui.frame()
    assert about_playtest(design.trials.playtest).startswith("Cleared ")
    drag(ui, (3, 1), (3, 5))
    ui.wait(0.2)
    assert design.trials.playtest is None


@pytest.mark.parametrize(
    ("undo", "redo", "save"),
    [
        pytest.param((pygame.KSCAN_Z, "я"), (pygame.KSCAN_Y, "н"), (pygame.KSCAN_S, "ы"), id="Russian"),
        pytest.param((pygame.KSCAN_Z, "ζ"), (pygame.KSCAN_Y, "υ"), (pygame.KSCAN_S, "σ"), id="Greek"),  # noqa: RUF001
        pytest.param((pygame.KSCAN_W, "z"), (pygame.KSCAN_Y, "y"), (pygame.KSCAN_S, "s"), id="AZERTY"),
        pytest.param((pygame.KSCAN_SLASH, "z"), (pygame.KSCAN_T, "y"), (pygame.KSCAN_SEMICOLON, "s"), id="Dvorak"),
    ],
)
def test_shortcuts_work_on_other_layouts(ui, tmp_path, undo, redo, save):
    design = open_design(ui, write_tiny_level(tmp_path))
    drag(ui, (2, 0), (2, 2))
    states = []
    for place, letter in (undo, redo, save):
        ui.post(pygame.KEYDOWN, scancode=place, key=ord(letter), mod=pygame.KMOD_LCTRL)
        ui.frame()
        states.append(((2, 1) in design.document.draft.floor, design.document.unsaved))
    assert states == [(False, False), (True, True), (True, False)]


@pytest.mark.parametrize("letter", [";", "à"])
def test_a_latin_layout_has_no_second_undo_where_qwerty_has_z(ui, tmp_path, letter):
    design = open_design(ui, write_tiny_level(tmp_path))
    drag(ui, (2, 0), (2, 2))
    ui.key("z", key=ord(letter), mod=pygame.KMOD_LCTRL)
    ui.frame()
    assert design.document.unsaved


@pytest.mark.parametrize(("second", "on_panel"), [(2, False), (3, False), (3, True)])
def test_a_second_button_during_a_stroke_is_ignored(ui, tmp_path, second, on_panel):
    design = open_design(ui, write_tiny_level(tmp_path))
    ui.post(pygame.MOUSEBUTTONDOWN, pos=pixel(design, (1, 1)), button=1)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        ui.post(kind, pos=(5, 5) if on_panel else pixel(design, (1, 1)), button=second)
    ui.post(pygame.MOUSEMOTION, pos=pixel(design, (3, 1)))
    ui.post(pygame.MOUSEBUTTONUP, pos=pixel(design, (3, 1)), button=1)
    ui.frame()
    assert {(1, 1), (2, 1), (3, 1)} <= design.document.draft.floor.keys()
    assert len(design.document.undo_stack) == 1


def test_notes_on_the_class_stay_while_drawing_and_do_not_stop_play(ui, tmp_path):
    design = open_design(ui, write_tiny_level(tmp_path, "    time_limit = 60\n"))
    wait_for_check(ui)
    (note,) = design.checker.notes
    assert (note.line, "time_limit" in note.message) == (7, True)
    drag(ui, (2, 0), (2, 2))
    wait_for_check(ui)
    assert design.checker.notes == (note,)
    ui.tap("p")
    assert ui.showing == "Trial"


def test_a_note_on_the_drawing_is_marked_after_the_stroke_and_not_during_it(ui, tmp_path):
    hook = "    def set_pac_node(self):\n        self.hide(3, 2)\n        return super().set_pac_node()\n"
    design = open_design(ui, write_tiny_level(tmp_path, hook))
    ui.post(pygame.MOUSEBUTTONDOWN, pos=pixel(design, (8, 1)), button=3)
    ui.wait(1)
    assert not design.checker.notes
    ui.post(pygame.MOUSEBUTTONUP, pos=pixel(design, (8, 1)), button=3)
    ui.frame()
    wait_for_check(ui)
    (note,) = design.checker.notes
    assert ui.surface.subsurface(design.canvas.area).get_at(ring_of(design, note.tile))[:3] == YELLOW


def ring_of(design, tile):
    """A pixel, within the canvas, on the ring that marks a tile."""
    x, y = design.canvas.camera.pixel(tile)
    return round(x), round(y - design.canvas.camera.size * 0.8)

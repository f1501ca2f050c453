import pygame
import pytest

from pacman_nodes import load_level
from pacman_nodes.ui.art.palette import BAD
from pacman_nodes.ui.design.report import about_place, about_playtest


@pytest.fixture
def design(ui):
    """A copy of the classic board, opened from the level menu."""
    ui.choose("Levels")
    ui.tap("return")
    ui.choose("Design a copy")
    ui.app.notices.clear()
    return ui.scene


def pixel(design, tile):
    x, y = design.canvas.camera.pixel(tile)
    return round(x + design.canvas.area.x), round(y + design.canvas.area.y)


def drag(ui, start, end, button=1):
    ui.post(pygame.MOUSEBUTTONDOWN, pos=pixel(ui.scene, start), button=button)
    ui.post(pygame.MOUSEMOTION, pos=pixel(ui.scene, end))
    ui.frame()
    ui.post(pygame.MOUSEBUTTONUP, pos=pixel(ui.scene, end), button=button)
    ui.frame()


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
    board = design.document.preview()[1].board
    assert about_place(board.pacman, (0.1, 14.3)) == "Node 31 at (0, 14)\nleft: 35 (portal)\nright: 21"
    assert about_place(board.graph("inky"), (13.5, 11)).endswith("down: -2 (hidden)")
    assert about_place(board.pacman, (3, 3)) == "Tile (3, 3)"


def test_a_problem_is_marked_on_the_maze_and_keeps_the_level_from_being_played(ui, design):
    for tile in ((2, 1), (4, 1)):
        drag(ui, tile, tile, button=3)
    ui.post(pygame.WINDOWLEAVE)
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
    while not design.playtest.outcomes and design.playtest.running:
        ui.frame()
    assert about_playtest(design.playtest).startswith("Cleared ")
    drag(ui, (3, 1), (3, 5))
    ui.wait(0.2)
    assert design.playtest is None

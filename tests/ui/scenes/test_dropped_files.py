import pygame
import pytest
from menus import drop, write_plain_level

MAZE = "%%%%%%%%%\n%P..o...%\n%.%%%%%.%\n%.%%%%%.%\n%...G...%\n%%%%%%%%%\n"


def test_a_level_is_played_and_the_running_game_waits_paused(ui, tmp_path):
    game = ui.play()
    ui.until(lambda: game.score, rate=10)
    tick = game.tick
    drop(ui, write_plain_level(tmp_path, "short"))
    assert (ui.showing, len(ui.scene.game.pellets) < 6) == ("Play", True)
    ui.tap("p")
    ui.choose("Leave")
    ui.wait(1)
    assert (ui.showing, ui.scene.mode.play.game, game.tick) == ("Pause", game, tick)


def test_a_maze_is_imported_for_design_and_overwrites_nothing(ui, home, tmp_path):
    (tmp_path / "my maze!.lay").write_text(MAZE)
    for name in ("my_maze.py", "my_maze_2.py"):
        drop(ui, tmp_path / "my maze!.lay")
        assert ui.scene.document.path == home / "levels" / name


def test_a_picture_of_a_maze_is_imported(ui, tmp_path):
    picture = pygame.Surface((9, 6))
    for row, line in enumerate(MAZE.split()):
        for col, symbol in enumerate(line):
            picture.set_at((col, row), "blue" if symbol == "%" else "black")
    pygame.image.save(picture, tmp_path / "ring.png")
    drop(ui, tmp_path / "ring.png")
    assert len(ui.scene.document.draft.floor) == 18


def test_a_drawing_is_not_lost_under_a_dropped_level(ui, tmp_path):
    ui.choose("Make a level")
    ui.choose("From a small maze")
    design = ui.scene
    design.document.edit(lambda edit: edit.clear_pellets([min(edit.draft.pellets)]))
    drop(ui, write_plain_level(tmp_path, "short"))
    ui.post(pygame.QUIT)
    ui.frame()
    assert (ui.app.scenes[-2], ui.showing, design.document.unsaved) == (design, "Dialog", True)


@pytest.mark.parametrize("name", ["letter.txt", "script.py", "folder", "gone.txt", "photo.png"])
def test_what_holds_no_maze_is_refused_with_the_reason(ui, home, tmp_path, name):
    (tmp_path / "letter.txt").write_text("Dear all,\nno maze today.")
    (tmp_path / "script.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "photo.png").write_bytes(bytes(range(256)))
    (tmp_path / "folder").mkdir()
    drop(ui, tmp_path / name)
    assert ui.scene.text.startswith(name)
    assert not list(home.glob("levels/*"))
    assert not (tmp_path / "ran").exists()


def test_a_zip_that_is_no_pack_is_reported(ui, tmp_path, capsys):
    (tmp_path / "cut.zip").write_bytes(b"PK")
    drop(ui, tmp_path / "cut.zip")
    assert (ui.showing, "cut.zip:1:1: this is not a zip file" in capsys.readouterr().err) == ("Title", True)

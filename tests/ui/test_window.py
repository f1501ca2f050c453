import os
import signal
import sys
import time

import pygame
import pytest
from driver import Driver

from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.open_file import open_dropped_file


def size_at_opening():
    driver = Driver()
    size = driver.surface.size
    driver.close()
    return size


def test_the_size_is_remembered(ui):
    ui.resize((640, 480))
    ui.close()
    assert size_at_opening() == (640, 480)


def test_full_screen_and_side_panels_are_not_remembered_as_a_size(ui):
    ui.resize((400, 400))
    assert ui.app.window.widen()
    ui.tap("f11")
    ui.close()
    assert App(open_dropped_file).settings.window_size == (400, 400)


def test_the_design_window_has_a_size_of_its_own():
    app = App(open_dropped_file, designing=True)
    app.open(Stubborn(app))
    app.window.window.size = 900, 500
    app.close()
    assert (App(open_dropped_file).settings.window_size, App(open_dropped_file).settings.design_window_size) == (
        None,
        (900, 500),
    )


def test_a_window_left_as_it_opened_writes_nothing(home):
    size_at_opening()
    assert not (home / "settings.yaml").exists()


def test_a_size_from_a_larger_display_is_fitted_and_kept(home):
    (home / "settings.yaml").write_text("window_size: [5000, 3000]\n")
    width, height = size_at_opening()
    assert width <= 1024 and height < 768  # SDL's dummy display
    assert App(open_dropped_file).settings.window_size == (5000, 3000)


@pytest.mark.parametrize("size", ["[800]", "[800, 600, 1]", "[0, 600]", "800x600", "[]"])
def test_a_bad_size_is_reported_and_ignored(size, home, capsys):
    usual = size_at_opening()
    (home / "settings.yaml").write_text(f"window_size: {size}\n")
    assert size_at_opening() == usual
    assert "settings.yaml:1:" in capsys.readouterr().err


@pytest.mark.parametrize(("left", "after"), [(-900, -1000), (-1000, -1024), (20, 0), (300, 200)])
def test_a_window_that_grows_stays_on_its_display(ui, monkeypatch, left, after):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1024, 768), (1024, 768)])
    ui.resize((400, 400))
    ui.app.window.window.position = left, 50
    ui.app.window.widen()
    assert ui.app.window.window.position == (after, 50)


def test_cmd_m_does_not_mute(ui):
    ui.tap("m", mod=pygame.KMOD_LGUI)
    assert not ui.app.muted
    ui.tap("m")
    assert ui.app.muted


class Stubborn(Scene):
    """It would ask before quitting. In its first frame, the process is told to end."""

    def __init__(self, app, busy_seconds=0):
        super().__init__(app)
        self.busy_seconds = busy_seconds
        self.log = []

    def may_quit(self):
        return False

    def advance(self, seconds):
        assert not self.log, "the loop went on"
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(self.busy_seconds)
        self.log.append("finished the frame")

    def closed(self):
        self.log.append("closed")

    def draw(self, surface):
        surface.fill("black")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
@pytest.mark.parametrize(("busy_seconds", "log"), [(0, ["finished the frame", "closed"]), (60, ["closed"])])
def test_sigterm_closes_every_scene_even_one_that_asks_or_hangs(busy_seconds, log, monkeypatch):
    if busy_seconds:
        monkeypatch.setattr("pacman_nodes.ui.app._GRACE_SECONDS", 0.05)
    app = App(open_dropped_file)
    scene = Stubborn(app, busy_seconds)
    app.run(scene)
    assert scene.log == log
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL

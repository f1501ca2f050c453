"""What happens before the first frame, and what is left until after it."""

import gc
import os
import subprocess
import sys
import weakref

import pygame
import pytest
from helpers import run_command

import pacman_nodes
from pacman_nodes.maze import discovery
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.description import describe
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.ui import launch
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.scenery import scenery_of
from pacman_nodes.ui.scenes.playing.first_maze import show_first_maze
from pacman_nodes.ui.window import Window

AT_FIRST_FRAME = """
import os, sys
from pacman_nodes.ui.window import Window
Window.flip = lambda window: (print(*sys.modules, flush=True), os._exit(0))
from pacman_nodes.cli import main
main(sys.argv[1:])
"""


@pytest.mark.parametrize(
    ("arguments", "needed", "later"),
    [
        ([], ["ui.scenes.title"], ["game.game", "maze.building.builder"]),
        (["play"], ["levels.level1"], ["levels.level2", "saves.scores", "replays.recorder", "workshop.packs.pack"]),
    ],
)
def test_the_first_frame_waits_only_for_what_it_shows(arguments, needed, later):
    output = subprocess.check_output([sys.executable, "-c", AT_FIRST_FRAME, *arguments], text=True)
    imported = {name.removeprefix("pacman_nodes.") for name in output.split()}
    assert imported & {*needed, *later} == set(needed)


def test_every_export_is_found_and_listed_and_no_other_name():
    for name in pacman_nodes.__all__:
        assert getattr(pacman_nodes, name).__name__.endswith(name)
        assert name in dir(pacman_nodes)
    assert not hasattr(pacman_nodes, "Gaem")


def test_the_game_goes_on_in_the_window_that_showed_its_first_maze(monkeypatch):
    shown = []
    monkeypatch.setattr(Window, "flip", lambda window: shown.append((window, window.surface.copy())))
    monkeypatch.setattr(App, "_loop", lambda app, termination: None)
    launch.open_game([], launch.PlayOptions(None, None, 0, mute=True, fullscreen=False))
    (first_window, early), (second_window, real) = shown
    assert first_window is second_window
    alike = pygame.mask.from_threshold(early, (0, 0, 0), (1, 1, 1), real).count()
    assert 0.8 < alike / (real.width * real.height) < 1


def test_a_broken_first_level_is_not_shown_early(monkeypatch, tmp_path):
    (tmp_path / "level1.py").write_text("1 / 0")
    monkeypatch.setattr(discovery, "builtin_levels", lambda: {1: tmp_path / "level1.py"})
    app = App()
    show_first_maze(app, open_rulebook())
    assert not hasattr(app, "window")


def test_the_scenery_of_earlier_levels_is_freed():
    boards = [describe(board_of(discovery.load_level(number))) for number in (1, 2, 3, "campaign:1")]
    sceneries = [weakref.ref(scenery_of(board)) for board in boards]
    gc.collect()
    assert sceneries[0]() is None
    assert sceneries[2]() is scenery_of(boards[2])


def test_plain_pygame_gets_one_line_on_how_to_mend_it(tmp_path):
    (tmp_path / "pygame.py").write_text("")
    result = run_command("play", env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])})
    assert (result.returncode, result.stderr.count("\n"), "pip install pygame-ce" in result.stderr) == (1, 1, True)

"""Showing the first built-in maze at start-up, while the other levels, the scores and the recorder still load."""

from __future__ import annotations

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.game import Game
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.discovery import level_path
from pacman_nodes.rules.rulebook import Rulebook
from pacman_nodes.ui.app import App
from pacman_nodes.ui.play.stage import Stage


def show_first_maze(app: App, rulebook: Rulebook) -> None:
    """Opens the window. The game's own first frame only adds words to this picture."""
    try:
        path = level_path(1)
        with level_time_limit(path):
            observer = Observer(Game(levels=[path], rules=rulebook))
    except LevelError:
        return  # it is reported when all the levels are loaded
    stage = Stage(observer.board, observer.snapshot)
    stage.held_for_introduction = True  # so that there is no READY yet
    window = app.open_window()
    stage.draw(window.surface, app.settings)
    window.flip()

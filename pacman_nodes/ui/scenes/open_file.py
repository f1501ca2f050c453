"""Opening a file that was chosen from a list, or dropped on the window."""

from __future__ import annotations

import re
from pathlib import Path

from pacman_nodes.files.problems import InputError, LevelError
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.maze.discovery import load_level, may_hold_level
from pacman_nodes.maze.level.base import LevelNodes
from pacman_nodes.replays.file import is_replay
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.pixels import read_pixels
from pacman_nodes.ui.replay.viewer import watch_file
from pacman_nodes.ui.scenes.campaign.campaign import Campaign
from pacman_nodes.ui.scenes.campaign.map import MapScene
from pacman_nodes.ui.scenes.make_level import open_in_designer
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.play import ScoreMode
from pacman_nodes.ui.scenes.playing.game_scene import PlayScene
from pacman_nodes.ui.widgets.menu import Dialog
from pacman_nodes.ui.widgets.notices import short
from pacman_nodes.workshop.importers import import_file
from pacman_nodes.workshop.packs import is_pack
from pacman_nodes.workshop.packs.pack import Pack
from pacman_nodes.workshop.writer import checked_name, free_name, write_level


def open_dropped_file(app: App, path: Path) -> None:
    """It opens on top of whatever is showing, which is there again afterwards. A game is paused first."""
    if isinstance(scene := app.scenes[-1], PlayScene):
        scene.pause()
    if is_replay(path):
        watch_file(app, path)
    elif is_pack(path):
        open_pack(app, path)
    elif path.suffix.lower() == ".py" and may_hold_level(path):  # any other Python file may hold a maze, and is not run
        play_level(app, path)
    else:
        _import_maze(app, path)


def open_pack(app: App, path: Path) -> None:
    try:
        campaign = Campaign(app, Pack(path))
    except LevelError as error:
        app.report(f"Cannot open the pack. {short(error.problems[0])}")
    else:
        app.push(MapScene(app, campaign))


def play_level(app: App, path: Path) -> None:
    if level := load_or_report(app, path):
        app.push(PlayScene(ScoreMode(app, Match.of([level]))))


def load_or_report(app: App, path: Path) -> type[LevelNodes] | None:
    try:
        with level_time_limit(path):
            return load_level(path)
    except LevelError as error:
        app.report(f"Cannot play it. {short(error.problems[0])}")
        return None


def _import_maze(app: App, path: Path) -> None:
    try:
        imported = import_file(path, read_pixels)
    except InputError as error:
        app.push(Dialog(app, "Cannot import it", short(error.problems[0]), {"Back": None}))
        return
    folder = levels_folder()
    open_in_designer(app, lambda: write_level(imported.draft, free_name(_name_for(path), folder), folder)[0])
    for note in imported.notes:
        app.report(short(note))


def _name_for(path: Path) -> str:
    try:
        return checked_name(re.sub(r"[^\w-]+", "_", path.stem)[:50].strip("_-"))
    except InputError:
        return "imported"

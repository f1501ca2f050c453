"""Opening a file that was chosen or dropped on the window, and making a new level to design."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pacman_nodes.files.problems import InputError, LevelError
from pacman_nodes.files.text import reason
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.loading.discovery import load_level, may_hold_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.replays.file import is_replay
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.campaign.campaign import Campaign
from pacman_nodes.ui.campaign.map import MapScene
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.design.scene import design_scene
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.pictures import read_pixels
from pacman_nodes.ui.play.for_score import ScoreMode
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.replay.viewer import watch_file
from pacman_nodes.ui.widgets.menu import Button, Dial, Dialog, Item, Menu, MenuScene, draw_box
from pacman_nodes.workshop.draft import FEWEST_BLANK_TILES
from pacman_nodes.workshop.importers import import_file
from pacman_nodes.workshop.new_levels import start_blank_level, start_level
from pacman_nodes.workshop.packs import is_pack
from pacman_nodes.workshop.packs.pack import Pack
from pacman_nodes.workshop.writer import checked_name, free_name, write_level

_SIDES = (*range(FEWEST_BLANK_TILES, 41), *range(44, 65, 4), 80, 96, 128, 192, 256)  # in tiles


def open_in_designer(app: App, path: Callable[[], Path]) -> None:
    """`path` may make the level, and fail in that."""
    try:
        scene = design_scene(app, path())
    except (InputError, OSError) as error:
        app.report(f"Cannot open the level in {levels_folder()}: {reason(error)}")
    else:
        app.speaker.stop_all()
        app.push(scene)


def ask_about_new_level(app: App) -> None:
    answers: dict[str, Callable[[], object] | None] = {
        "From a small maze": partial(open_in_designer, app, partial(start_level, levels_folder(), generated=False)),
        "From a generated maze": partial(open_in_designer, app, partial(start_level, levels_folder(), generated=True)),
        "From a blank sheet": lambda: app.push(BlankSizeScene(app)),
        "Back": None,
    }
    text = "It opens in the design window. To start from a maze file of your own, drop it on this window."
    app.push(Dialog(app, "Make a level", text, answers))


class BlankSizeScene(MenuScene):
    def __init__(self, app: App) -> None:
        super().__init__(app, over=app.scenes[-1])
        self.size = {"Width": 28, "Height": 31}
        items: list[Item] = [*map(self._dial, self.size), Button("Start", self._start), Button("Back", app.pop)]
        self.menu = Menu(app, items, top=16, width=18)

    def act(self, action: Action) -> None:
        if action is Action.CONFIRM and isinstance(self.menu.items[self.menu.selected], Dial):
            self.app.speaker.click("choose")
            self._start()
        else:
            super().act(action)

    def draw_page(self, page: Page) -> None:
        draw_box(page, "A blank sheet", "In tiles. You can grow or crop it later.", self.menu)

    def _dial(self, side: str) -> Dial:
        def turn(change: int) -> None:
            self.size[side] = _SIDES[max(0, min(len(_SIDES) - 1, _SIDES.index(self.size[side]) + change))]

        return Dial(side, lambda: str(self.size[side]), turn)

    def _start(self) -> None:
        self.app.pop()
        open_in_designer(self.app, partial(start_blank_level, levels_folder(), self.size["Width"], self.size["Height"]))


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

"""The ways into the design window."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.text import reason
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.design.scene import design_scene
from pacman_nodes.ui.scene import Page
from pacman_nodes.ui.widgets.menu import Button, Dial, Dialog, Item, Menu, MenuScene, draw_box
from pacman_nodes.workshop.copies import start_blank_level, start_level
from pacman_nodes.workshop.starter import FEWEST_BLANK_TILES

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

"""The menus that lie over a game which has stopped."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pacman_nodes.files.problems import LevelError
from pacman_nodes.game.outlook import Lack
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.scene import Page
from pacman_nodes.ui.scenes.settings import SettingsScene
from pacman_nodes.ui.widgets.menu import Button, Dialog, Menu, MenuScene, draw_box
from pacman_nodes.ui.widgets.notices import short

if TYPE_CHECKING:
    from pacman_nodes.ui.scenes.playing.game_scene import GameScene


_LACKS: dict[Lack, str] = {
    "pellets": "Some pellets are out of reach for good.",
    "exit": "The exit is out of reach for good.",
    "score": "Too few points are left to reach the score.",
    "ghosts": "Too few power pellets are left to eat enough ghosts.",
}


class PauseScene(MenuScene):
    def __init__(self, app: App, play: GameScene) -> None:
        super().__init__(app, over=play)
        self.play = play
        items = [
            Button("Resume", app.pop),
            Button("Restart", lambda: self._give_up("Restart", play.again)),
            *play.extra_buttons(),
            Button("Settings", lambda: app.push(SettingsScene(app))),
            Button("Leave", lambda: self._give_up("Leave", play.leave)),
        ]
        self.menu = Menu(app, items, top=17, width=14)

    def act(self, action: Action) -> None:
        super().act(Action.BACK if action is Action.PAUSE else action)

    def draw_page(self, page: Page) -> None:
        draw_box(page, "PAUSED", "", self.menu)

    def _give_up(self, label: str, then: Callable[[], None]) -> None:
        """End the game, but ask first if anything would be lost."""
        if not self.play.has_progress_to_lose():
            then()
            return
        game = self.play.game
        where = f" on level {game.level_number}" if game.level_number > 1 else ""
        text = f"This game ends here, with {game.score} points{where}."
        self.app.push(Dialog(self.app, f"{label}?", text, {"Go on playing": None, label: then}, over=self.play))


class LostGoalScene(MenuScene):
    """Nothing that the player does from here can finish the level."""

    def __init__(self, app: App, play: GameScene, lack: Lack) -> None:
        super().__init__(app, over=play)
        self.text = _LACKS[lack]
        items = [Button("Restart", play.again), Button("Play on", app.pop), Button("Leave", play.leave)]
        self.menu = Menu(app, items, top=19, width=14)

    def draw_page(self, page: Page) -> None:
        draw_box(page, "NO WAY TO FINISH", self.text, self.menu)


class BrokenLevelScene(MenuScene):
    """A function of the level has failed in the middle of a tick, so the game cannot go on."""

    def __init__(self, app: App, play: GameScene, error: LevelError) -> None:
        super().__init__(app, over=play)
        self.play = play
        self.text = short(error.problems[0])
        self.menu = Menu(app, [Button("Leave", play.leave)], top=21, width=14)

    def go_back(self) -> None:
        self.play.leave()

    def draw_page(self, page: Page) -> None:
        draw_box(page, "THE LEVEL HAS A MISTAKE", self.text, self.menu)

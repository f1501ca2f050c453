"""The endless run, whose mazes can be kept as levels."""

from __future__ import annotations

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.text import reason
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import FAINT, GOOD
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.play import PlayScene
from pacman_nodes.ui.scenes.playing.summary import SummaryScene
from pacman_nodes.ui.widgets.menu import Button
from pacman_nodes.workshop.endless import keep_maze


class EndlessScene(PlayScene):
    def __init__(self, app: App, match: Match | None = None) -> None:
        super().__init__(app, match or Match.endless())

    def extra_buttons(self) -> list[Button]:
        return [*super().extra_buttons(), Button("Keep this maze", self._keep_maze)]

    def summary(self, rank: int | None) -> Scene:
        return EndlessSummaryScene(self.app, self, rank)

    def _keep_maze(self) -> None:
        try:
            path = keep_maze(self.seed, self.game.level_number, levels_folder())
        except (InputError, OSError) as error:
            self.app.report(f"Cannot keep the maze in {levels_folder()}: {reason(error)}")
        else:
            self.app.notices.replace(f"Kept as {path.name}. You will find it under Levels.", GOOD)


class EndlessSummaryScene(SummaryScene):
    def __init__(self, app: App, play: EndlessScene, rank: int | None) -> None:
        super().__init__(app, play, play.contest, rank)
        self.seed = play.seed

    def draw_details(self, page: Page) -> None:
        super().draw_details(page)
        page.write(f"The same mazes for a friend: play --endless --seed {self.seed}", 0, 19, 0.56, FAINT)

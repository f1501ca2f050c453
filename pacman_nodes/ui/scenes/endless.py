"""The endless run, whose mazes can be kept as levels."""

from __future__ import annotations

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.text import reason
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.art.palette import FAINT, GOOD
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.play import ScoreMode
from pacman_nodes.ui.scenes.playing.summary import SummaryScene
from pacman_nodes.ui.widgets.menu import Button
from pacman_nodes.workshop.endless import keep_maze


class EndlessMode(ScoreMode):
    def extra_buttons(self) -> list[Button]:
        return [Button("Keep this maze", self._keep_maze)]

    def summary(self, rank: int | None) -> Scene:
        return EndlessSummaryScene(self, rank)

    def _keep_maze(self) -> None:
        try:
            path = keep_maze(self.seed, self.play.game.level_number, levels_folder())
        except (InputError, OSError) as error:
            self.app.report(f"Cannot keep the maze in {levels_folder()}: {reason(error)}")
        else:
            self.app.notices.replace(f"Kept as {path.name}. You will find it under Levels.", GOOD)


class EndlessSummaryScene(SummaryScene):
    def draw_details(self, page: Page) -> None:
        super().draw_details(page)
        page.write(f"The same mazes for a friend: play --endless --seed {self.mode.seed}", 0, 19, 0.56, FAINT)

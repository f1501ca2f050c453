"""The screen after a game for the leaderboard."""

from __future__ import annotations

from pacman_nodes.saves.scores import TOP, shown_levels
from pacman_nodes.ui.art.palette import FAINT, GOOD
from pacman_nodes.ui.scene import Page
from pacman_nodes.ui.scenes.leaderboard import LeaderboardScene, draw_score_row
from pacman_nodes.ui.scenes.playing.game_scene import PlayMode
from pacman_nodes.ui.scenes.playing.tally import draw_eaten, time_and_deaths
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene

_ROWS_SHOWN = 3


class SummaryScene(MenuScene):
    heading = "GAME OVER"

    def __init__(self, mode: PlayMode, rank: int | None) -> None:
        app, play, leaderboard = mode.app, mode.play, mode.leaderboard
        super().__init__(app)
        self.mode, self.play, self.leaderboard, self.rank = mode, play, leaderboard, rank
        self.scores = app.scores.top(leaderboard)
        buttons = [
            Button("Play again", mode.again),
            Button("Watch the replay", play.watch_replay),
            Button("Leaderboard", lambda: app.push(LeaderboardScene(app, leaderboard, rank))),
            *mode.extra_buttons(),
            Button("Leave", mode.leave),
        ]
        self.menu = Menu(app, buttons, top=28.8, width=16, pitch=min(1.9, 8.4 / len(buttons)))

    def go_back(self) -> None:
        self.mode.leave()

    def draw_page(self, page: Page) -> None:
        page.write(str(self.play.game.score), 0, 6.4, 2.2)
        page.write(self.verdict(), 0, 9, 0.7, FAINT if self.rank is None else GOOD)
        self.draw_details(page)

    def verdict(self) -> str:
        if self.rank == 0:
            return "A new high score!"
        if self.rank is not None:
            return f"Number {self.rank + 1} on the leaderboard"
        if len(self.scores) == TOP:
            return f"The top ten begins at {self.scores[-1].score + 1}"
        return ""

    def draw_details(self, page: Page) -> None:
        statistics = self.play.statistics
        draw_eaten(page, statistics, 12, 8)
        facts = [f"Level {self.play.game.level_number}", time_and_deaths(statistics)]
        if statistics.best_catch:
            facts.append(f"best ghost {statistics.best_catch}")
        page.write(" · ".join(facts), 0, 17.8, 0.6, FAINT)
        if self.scores:
            page.write(f"{shown_levels(self.leaderboard.levels)} · {self.leaderboard.conditions}", 0, 20.4, 0.5, FAINT)
            first = max(0, min((self.rank or 0) - 1, len(self.scores) - _ROWS_SHOWN))
            for index, rank in enumerate(range(first, first + _ROWS_SHOWN)):
                draw_score_row(page, 22.1 + 1.9 * index, rank, self.scores, marked=rank == self.rank)

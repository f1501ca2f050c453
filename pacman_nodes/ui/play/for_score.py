"""Playing for the leaderboard, on given mazes or endlessly, and the screen after such a game."""

from __future__ import annotations

from collections.abc import Callable

from pacman_nodes import events
from pacman_nodes.files.problems import InputError
from pacman_nodes.files.text import reason
from pacman_nodes.replays.replay import Replay
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.saves.scores import TOP, shown_levels
from pacman_nodes.ui.app import Scene
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import FAINT, GOOD
from pacman_nodes.ui.menus.leaderboard import LeaderboardScene, draw_score_row
from pacman_nodes.ui.menus.name_entry import NameEntryScene, keep_score
from pacman_nodes.ui.play.scene import PlayMode
from pacman_nodes.ui.play.tally import draw_eaten, time_and_deaths
from pacman_nodes.ui.widgets.menu import Button, Menu, MenuScene
from pacman_nodes.workshop.generated_games import keep_maze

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


class ScoreMode(PlayMode):
    """A game whose score may go on the leaderboard."""

    def started(self) -> None:
        self.worth_keeping = False  # It is once a level is cleared or the game is over, even if it is then cut short.

    def label_stage(self) -> None:
        super().label_stage()
        self.play.stage.best = max((score.score for score in self.app.scores.top(self.leaderboard)), default=0)

    def has_progress_to_lose(self) -> bool:
        return self.play.game.score > 0 or self.play.game.level_number > 1

    def closed(self) -> None:
        if self._has_score_to_keep():
            keep_score(self.app, self.leaderboard, self.play.game, self.app.settings.name)

    def after_tick(self, happened: list[events.Event]) -> None:
        if happened and self._counts():
            self.worth_keeping = True

    def offer_replay(self, replay: Replay) -> None:
        if self._counts() and self.play.game.score:
            self.app.replays.offer_as_best(self.leaderboard, replay)

    def finish(self) -> None:
        self.app.push(self._name_entry(self._show_summary) or self.summary(None))

    def again(self) -> None:
        if entry := self._name_entry(lambda rank: self.again()):
            self.app.pop(then=entry)
        else:
            super().again()

    def leave(self) -> None:
        if entry := self._name_entry(self._show_summary):
            self.app.pop(then=entry)
        else:
            super().leave()

    def summary(self, rank: int | None) -> Scene:
        """Return the screen after the game. `rank` is its place on the leaderboard, from 0, if it has one."""
        return SummaryScene(self, rank)

    def _show_summary(self, rank: int | None) -> None:
        self.play.end_recording()
        self.app.pop(then=self.summary(rank))

    def _counts(self) -> bool:
        return bool(self.play.statistics.levels_cleared or self.play.game.over or not self.play.game.lives)

    def _has_score_to_keep(self) -> bool:
        return self.worth_keeping and self.app.scores.makes_the_list(self.leaderboard, self.play.game.score)

    def _name_entry(self, then: Callable[[int | None], None]) -> NameEntryScene | None:
        """Return the scene that takes over this game's score, if it is one for the leaderboard."""
        entry = NameEntryScene(self.app, self.leaderboard, self.play.game, then) if self._has_score_to_keep() else None
        self.worth_keeping = False
        return entry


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

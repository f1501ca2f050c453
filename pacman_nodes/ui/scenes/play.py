"""A game for the leaderboard, and a trial of a level that is being designed."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame.event import Event

from pacman_nodes import events
from pacman_nodes.replays.replay import Replay
from pacman_nodes.ui.scene import Scene
from pacman_nodes.ui.scenes.name_entry import NameEntryScene, keep_score
from pacman_nodes.ui.scenes.playing.match_scene import MatchScene
from pacman_nodes.ui.scenes.playing.summary import SummaryScene


class PlayScene(MatchScene):
    def restart(self) -> None:
        super().restart()
        self.worth_keeping = False  # even if it is cut short now: a level is cleared, or the game is over
        self._introduce_contest()

    def shown(self) -> None:
        super().shown()
        # A game counts at the slowest speed at which any of it was played.
        if self.app.settings.game_speed < self.contest.speed:
            self.contest = self.contest._replace(speed=self.app.settings.game_speed)
            self._introduce_contest()

    def closed(self) -> None:
        super().closed()
        if self._has_score_to_keep():
            keep_score(self.app, self.contest, self.game, self.app.settings.name)

    def after_tick(self, happened: list[events.Event]) -> None:
        if happened and self._counts():
            self.worth_keeping = True

    def replay_labels(self) -> tuple[str, str, int | None]:
        return self.contest.levels, self.contest.conditions, self.seed

    def keep_replay(self, replay: Replay) -> None:
        super().keep_replay(replay)
        if self._counts() and self.game.score:
            self.app.replays.offer_as_best(self.contest, replay)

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
        """The screen after the game. `rank` is its place on the leaderboard, from 0, if it has one."""
        return SummaryScene(self.app, self, self.contest, rank)

    def _show_summary(self, rank: int | None) -> None:
        self.end_recording()
        self.app.pop(then=self.summary(rank))

    def _counts(self) -> bool:
        return bool(self.statistics.levels_cleared or self.game.over or not self.game.lives)

    def _has_score_to_keep(self) -> bool:
        return self.worth_keeping and self.app.scores.makes_the_list(self.contest, self.game.score)

    def _name_entry(self, then: Callable[[int | None], None]) -> NameEntryScene | None:
        """The scene that takes over this game's score, if it is one for the leaderboard."""
        entry = NameEntryScene(self.app, self.contest, self.game, then) if self._has_score_to_keep() else None
        self.worth_keeping = False
        return entry

    def _introduce_contest(self) -> None:
        self.show_conditions(self.contest)
        self.stage.best = max((score.score for score in self.app.scores.top(self.contest)), default=0)


class TrialScene(MatchScene):
    """A go at a level that is being designed. It keeps no score, and ends with the level."""

    def replay_labels(self) -> tuple[str, str, int | None]:
        return self.contest.levels, f"{self.contest.conditions}, a trial", self.seed

    def restart(self) -> None:
        super().restart()
        self.stage.caption, self.stage.graph_lifts_dark = "Esc goes back", True

    def take(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.pop()
            return True
        return super().take(event)

    def is_finished(self) -> bool:
        return self.game.over or self.game.level_number > 1

    def has_progress_to_lose(self) -> bool:
        return False

    def finish(self) -> None:
        self.app.pop()

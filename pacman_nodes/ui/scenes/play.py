"""A game for the leaderboard, and a trial of a level that is being designed."""

from __future__ import annotations

from collections.abc import Callable

import pygame
from pygame.event import Event

from pacman_nodes import events
from pacman_nodes.replays.replay import Replay
from pacman_nodes.ui.scene import Scene
from pacman_nodes.ui.scenes.name_entry import NameEntryScene, keep_score
from pacman_nodes.ui.scenes.playing.game_scene import PlayMode
from pacman_nodes.ui.scenes.playing.summary import SummaryScene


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
        """The screen after the game. `rank` is its place on the leaderboard, from 0, if it has one."""
        return SummaryScene(self, rank)

    def _show_summary(self, rank: int | None) -> None:
        self.play.end_recording()
        self.app.pop(then=self.summary(rank))

    def _counts(self) -> bool:
        return bool(self.play.statistics.levels_cleared or self.play.game.over or not self.play.game.lives)

    def _has_score_to_keep(self) -> bool:
        return self.worth_keeping and self.app.scores.makes_the_list(self.leaderboard, self.play.game.score)

    def _name_entry(self, then: Callable[[int | None], None]) -> NameEntryScene | None:
        """The scene that takes over this game's score, if it is one for the leaderboard."""
        entry = NameEntryScene(self.app, self.leaderboard, self.play.game, then) if self._has_score_to_keep() else None
        self.worth_keeping = False
        return entry


class TrialMode(PlayMode):
    """A go at a level that is being designed. It keeps no score, and ends with the level."""

    def conditions(self) -> str:
        return f"{super().conditions()}, a trial"

    def label_stage(self) -> None:
        self.play.stage.caption, self.play.stage.graph_lifts_dark = "Esc goes back", True

    def take(self, event: Event) -> bool:
        if is_escape := event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.pop()
        return bool(is_escape)

    def is_finished(self) -> bool:
        return self.play.game.over or self.play.game.level_number > 1

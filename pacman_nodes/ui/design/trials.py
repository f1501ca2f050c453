"""Trying a drawing from the design window: playing it, having the bot play it, and watching where he died."""

from __future__ import annotations

import pygame
from pygame.event import Event

from pacman_nodes.files.problems import LevelError
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import BAD
from pacman_nodes.ui.design.board_view import BoardView
from pacman_nodes.ui.design.report import about_failure, is_only_begun
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.scene import PlayMode, PlayScene
from pacman_nodes.ui.replay.viewer import LEAD_TICKS, ViewerScene
from pacman_nodes.workshop.editor.background_playtest import BackgroundPlaytest, Death
from pacman_nodes.workshop.editor.checker import Checker
from pacman_nodes.workshop.worker import Job, Reply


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


class Trials:
    def __init__(self, app: App, checker: Checker[BoardView]) -> None:
        self.app, self.checker, self.document = app, checker, checker.document
        self.playtest: BackgroundPlaytest | None = None
        self.awaited: tuple[Death, Job] | None = None  # the death whose game is being played again

    def play(self) -> None:
        if match := self._match():
            self.app.push(PlayScene(TrialMode(self.app, match)))
        else:
            self._refuse()

    def toggle_playtest(self) -> None:
        document = self.document
        if self.playtest:
            self.stop()
        elif document.stored is None or self._has_known_problems():
            self._refuse()
        else:
            self.playtest = BackgroundPlaytest(document.stored, document.draft, self.app.settings.difficulty)

    def watch(self, death: Death) -> None:
        assert self.playtest
        self.cancel_watching()
        self.awaited = death, self.playtest.start_replay(death)

    def cancel_watching(self) -> bool:
        """Return whether a death was waited for."""
        awaited, self.awaited = self.awaited, None
        if awaited:
            awaited[1].stop()
        return awaited is not None

    def update(self) -> None:
        if self.playtest and self.playtest.draft != self.document.draft:
            self.stop()  # its numbers are for a maze that is gone
        if self.playtest and self.playtest.collect():
            self.app.stale = True
        if self.awaited and (reply := self.awaited[1].reply()):
            death = self.awaited[0]
            self.cancel_watching()
            self._show(death, reply)

    def stop(self) -> None:
        self.cancel_watching()
        if self.playtest:
            self.playtest.stop()
            self.playtest, self.app.stale = None, True

    def _match(self) -> Match | None:
        if self._has_known_problems():
            return None
        self.document.announce("Starting")
        level, built = self.document.preview()
        try:
            return Match.of([level]) if level and not built.problems else None
        except LevelError:  # the search of its features had not ended yet
            return None

    def _show(self, death: Death, reply: Reply) -> None:
        notices = self.app.notices
        if reply.error:
            notices.replace(f"That game cannot be played again. {about_failure(reply.error)}", BAD)
        elif not any(mark.frame == death.tick for mark in reply.value.marks):
            notices.replace("That game went another way this time. Does the level leave something to chance?", BAD)
        else:
            notices.clear()
            self.document.announce("Starting")
            start = max(0, death.tick - LEAD_TICKS)
            self.app.push(ViewerScene(self.app, reply.value, f"Playtest · seed {death.seed}", start))

    def _has_known_problems(self) -> bool:
        return bool(self.document.broken or self.checker.problems)

    def _refuse(self) -> None:
        lacks_start = is_only_begun(self.document, self.checker.view)
        self.app.notices.replace("Give Pac-Man a start first." if lacks_start else "Fix the problems first.")

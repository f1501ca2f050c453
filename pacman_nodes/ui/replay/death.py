"""Showing the seconds before a death that a playtest has found."""

from __future__ import annotations

from pacman_nodes.game.game import Game
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import BAD
from pacman_nodes.ui.replay.viewer import LEAD_TICKS, ViewerScene
from pacman_nodes.ui.widgets.notices import short
from pacman_nodes.workshop.editor.background_playtest import Death
from pacman_nodes.workshop.playtest.recording import WatchedGame

_AFTER_TICKS = TICKS_PER_SECOND
_MOST_SECONDS = 10  # for playing the game again, during which the window stands still


def watch_death(app: App, death: Death) -> None:
    """A playtest keeps no replays, so the game is played again up to there."""
    game = Game(levels=[death.level], difficulty=death.difficulty, seed=death.seed)
    watched = WatchedGame(game, "good", death.seed)
    watched.play_to(death.tick + _AFTER_TICKS, _MOST_SECONDS)
    if watched.error:
        app.notices.replace(short(watched.error.problems[0]), BAD)
    elif game.tick < death.tick and not game.over:
        app.notices.replace(f"That game is too long to play again here. Its seed is {death.seed}.", BAD)
    elif not any(mark.frame == death.tick for mark in watched.recorder.marks):
        app.notices.replace("That game went another way this time. Does the level leave something to chance?", BAD)
    else:
        app.notices.clear()
        app.push(ViewerScene(app, watched.recorder, f"Playtest · seed {death.seed}", max(0, death.tick - LEAD_TICKS)))

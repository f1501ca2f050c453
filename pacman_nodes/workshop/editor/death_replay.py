"""The replay of a death that a playtest has found. A playtest keeps none, so another process plays that game again."""

from __future__ import annotations

from math import inf
from pathlib import Path

from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.game import Game
from pacman_nodes.replays.replay import Replay
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.workshop.editor.background_playtest import BackgroundPlaytest, Death
from pacman_nodes.workshop.editor.job import Job
from pacman_nodes.workshop.editor.level_changes import LevelChanges
from pacman_nodes.workshop.playtest.recording import WatchedGame

_AFTER_TICKS = TICKS_PER_SECOND


def start_replay(playtest: BackgroundPlaytest, death: Death) -> Job:
    """It replies with a `Replay` that ends just after the death."""
    job = Job()
    job.start(_play_again, lambda: (playtest.script, playtest.changes, playtest.difficulty, death))
    return job


def _play_again(script: Path, changes: LevelChanges, difficulty: str, death: Death) -> Replay:
    with level_time_limit(script):
        game = Game(levels=[changes.load(script)], difficulty=difficulty, seed=death.seed)
    watched = WatchedGame(game, "good", death.seed)
    watched.play_to(death.tick + _AFTER_TICKS, inf)
    if watched.error:
        raise watched.error
    return watched.recorder.replay("quit", levels="", conditions=difficulty, seed=death.seed)

"""Playing a tune. Each bar is made while the one before it sounds, so the music can follow the game."""

from __future__ import annotations

from collections.abc import Iterator

from pygame.mixer import Channel, Sound

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.rules.schema import ticks

_FADE_OUT, _FADE_IN = 0.15, 0.5  # seconds
_TENSE_AT = (0.3, 0.6, 0.85)  # of the way through a level
_LOUDNESS = {PLAY: 1.0, Phase.READY: 0.45, Phase.GHOST_EATEN: 0.12}
_LOUDNESS_IN_FRIGHT = 0.35


class Music:
    """Set `tune`, `tension` and `loudness` at any time; `advance` brings the sound into line with them."""

    def __init__(self) -> None:
        self.channel: Channel | None = None
        self.tune: str | None = None
        self.tension = 0
        self.loudness = 1.0  # less while it makes way for other sounds
        self.volume = 0.0
        self.held = False
        self._playing: str | None = None
        self._fade = 0.0
        self._next_bar = 0
        self._work: Iterator[bytes | None] | None = None

    def advance(self, seconds: float) -> None:
        if self.channel is None:
            return
        wanted = self.tune if self.volume else None
        target = self.loudness if wanted == self._playing and not self.held else 0
        self._fade = max(self._fade - seconds / _FADE_OUT, min(self._fade + seconds / _FADE_IN, target))
        if wanted != self._playing and not (self._playing and self._fade):
            self.stop()
            self._playing, self._fade = wanted, self.loudness
        self.channel.set_volume(self.volume * self._fade)
        if self._playing and not self.held and self.channel.get_queue() is None:
            self._work_on_next_bar(self._playing, self.channel)

    def stop(self) -> None:
        self._playing, self._work, self._next_bar = None, None, 0
        if self.channel:
            self.channel.set_volume(0)
            self.channel.stop()
            self.channel.stop()  # the first has started the bar that was queued

    def _work_on_next_bar(self, tune: str, channel: Channel) -> None:
        if self._work is None:
            # Here, so that they do not hold up the first frame.
            from pacman_nodes.ui.audio.instruments import arrange, render_bar
            from pacman_nodes.ui.audio.tunes import TUNES

            self._work = render_bar(arrange(TUNES[tune], self._next_bar, self.tension))
        if samples := next(self._work):
            channel.queue(Sound(buffer=samples))
            self._work, self._next_bar = None, self._next_bar + 1


def loudness_of(snapshot: Snapshot) -> float:
    if snapshot.phase is PLAY and snapshot.has_timer("fright"):
        return _LOUDNESS_IN_FRIGHT
    return _LOUDNESS.get(snapshot.phase, 0)


def tension_of(board: BoardDescription, snapshot: Snapshot) -> int:
    progress = _progress(board, snapshot)
    return sum(progress >= mark for mark in _TENSE_AT)


def _progress(board: BoardDescription, snapshot: Snapshot) -> float:
    """Return how near the goal is from 0 to 1, or the end of the time if that is nearer."""
    if rush := snapshot.rush:
        return max(1 - rush.ticks_left / rush.length, 0.8 * rush.gear / rush.top_gear)
    eaten = 1 - snapshot.pellets_left / max(1, len(snapshot.pellets))
    goal, reached = board.goal, snapshot.goal
    if goal is None or reached is None:
        return eaten
    tasks = []
    if goal.pellets:
        tasks.append(eaten)
    if goal.score:
        tasks.append(reached.score / goal.score)
    if goal.ghosts:
        tasks.append(reached.ghosts_eaten / goal.ghosts)
    if goal.survive:
        tasks.append(1 - reached.survive_ticks_left / max(1, ticks(goal.survive)))
    if board.keys and not tasks:
        tasks.append(snapshot.keys_taken.bit_count() / len(board.keys))
    time_used = 1 - (reached.ticks_left or 0) / max(1, ticks(goal.within)) if goal.within else 0
    return max(min(tasks, default=0), time_used)

"""Keeping a stage at one frame of a recording."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from pygame import Surface

from pacman_nodes.replays.records import Frame
from pacman_nodes.replays.replay import ReplayError, Timeline
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.stage.stage import Stage

_LINGER_TICKS = 120  # for which a popup or a burst may outlast its event


class Playback:
    """Whatever it does may raise `ReplayError`."""

    def __init__(self, timeline: Timeline, caption: str, index: int = 0) -> None:
        self.timeline, self.index = timeline, index
        board, frame = timeline.at(index)
        with self._blaming_the_file():
            self.stage = Stage(board, frame.snapshot, caption)
        self._mark_ghost(frame)

    @property
    def last(self) -> int:
        return len(self.timeline) - 1

    def step(self) -> Frame:
        board, frame = self.timeline.at(self.index + 1)
        self.index += 1
        with self._blaming_the_file():
            self.stage.follow(board, frame.snapshot, frame.events)
        self._mark_ghost(frame)
        return frame

    def seek(self, index: int) -> None:
        index = max(0, min(self.last, index))
        board, frame = self.timeline.at(index)
        self.index = index
        with self._blaming_the_file():
            self.stage.jump(board, frame.snapshot)
        self._mark_ghost(frame)

    def seek_with_effects(self, index: int) -> None:
        """Seek more slowly than `seek`, but with the popups and bursts that playing up to there would show."""
        index = max(0, min(self.last, index))
        first, board = index, self.timeline.at(index)[0]
        while first > max(0, index - _LINGER_TICKS) and self.timeline.at(first - 1)[0] is board:
            first -= 1
        self.seek(first)
        while self.index < index:
            self.step()

    def draw(self, surface: Surface, settings: Settings, share: float = 1) -> None:
        with self._blaming_the_file():
            self.stage.draw(surface, settings, share)

    def _mark_ghost(self, frame: Frame) -> None:
        self.stage.marked_ghost, self.stage.marked_way = frame.marked_ghost, frame.marked_way

    @contextmanager
    def _blaming_the_file(self) -> Iterator[None]:
        """Values that each pass the reader's checks can still make no sense together."""
        try:
            yield
        except (ArithmeticError, LookupError, StopIteration, TypeError, ValueError) as cause:
            message = f"this replay is damaged (tick {self.index} cannot be shown: {type(cause).__name__}: {cause})"
            raise ReplayError.of(self.timeline.name, message) from cause

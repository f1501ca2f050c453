"""Turning the time between frames into whole ticks."""

from __future__ import annotations

from pacman_nodes.rules.schema import TICKS_PER_SECOND

_LONGEST_FRAME = 0.25


class Stepper:
    """`share` is how far the next tick has come, for drawing between two."""

    def __init__(self) -> None:
        self.share = 0.0

    def ticks(self, seconds: float, speed_percent: int = 100) -> int:
        if seconds > _LONGEST_FRAME:
            return 1  # a stall is time that never happened, not time to catch up on
        whole, self.share = divmod(self.share + seconds * TICKS_PER_SECOND * speed_percent / 100, 1)
        return int(whole)

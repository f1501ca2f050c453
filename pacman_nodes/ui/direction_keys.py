"""The one direction that a player's keys, buttons and stick add up to."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable

from pacman_nodes.maze.geometry import Direction

Control = tuple[Hashable, ...]  # a device, and a key, button or axis of it
_TAP_TICKS = 18


class DirectionKeys:
    def __init__(self) -> None:
        self.held: dict[Control, Direction] = {}  # oldest first
        self.taps: deque[Direction] = deque(maxlen=2)
        self._ignore_held_for = 0  # ticks

    @property
    def newest_held(self) -> Direction | None:
        return next(reversed(self.held.values()), None)

    def steering(self) -> Direction | None:
        """The direction for one tick: each press in its turn, however short, and then the newest that is held."""
        self._ignore_held_for = max(0, self._ignore_held_for - 1)
        if self.taps:
            return self.taps.popleft()
        return None if self._ignore_held_for else self.newest_held

    def press(self, control: Control, direction: Direction) -> None:
        self.held.pop(control, None)
        self.held[control] = direction
        self.taps.append(direction)
        self._ignore_held_for = 0

    def release(self, control: Control) -> None:
        was_newest = next(reversed(self.held), None) == control
        released, older = self.held.pop(control, None), self.newest_held
        if released and was_newest and older:
            # A turn tapped while another key stays down must not be wiped out by that key on the next tick.
            self._ignore_held_for = _TAP_TICKS if abs(released.dx) != abs(older.dx) else 0

    def release_device(self, device: Hashable) -> None:
        self.held = {control: direction for control, direction in self.held.items() if control[0] != device}

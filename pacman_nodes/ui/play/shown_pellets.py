"""The pellets that are on screen, which lag behind the game's only while a refill sweeps in."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from math import dist

from pacman_nodes.game.snapshot import Snapshot, changed_pellets
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Tile

_SWEEP_TICKS_A_TILE = 1.3


class ShownPellets:
    def __init__(self, board: BoardDescription, snapshot: Snapshot) -> None:
        self._all = board.all_pellets
        self._flags = snapshot.pellets
        self._sweep: dict[int, list[int]] = {}  # pellets that are back, by the tick on which they are to show
        self.tiles = set(compress(self._all, snapshot.pellets))

    def update(self, snapshot: Snapshot, at_once: bool) -> list[Tile]:
        """Returns the tiles that have changed."""
        due: list[int] = []
        if snapshot.pellets != self._flags:
            for index in changed_pellets(self._flags, snapshot.pellets):
                if snapshot.pellets[index]:
                    # They come back in a wave from Pac-Man, far faster than he could reach one.
                    delay = dist(self._all[index], snapshot.pacman.position) * _SWEEP_TICKS_A_TILE
                    self._sweep.setdefault(snapshot.tick + int(delay), []).append(index)
                else:
                    due.append(index)
            self._flags = snapshot.pellets
        for tick in [tick for tick in self._sweep if at_once or tick <= snapshot.tick]:
            due += self._sweep.pop(tick)
        return self._show(due) if due else []

    def _show(self, indexes: Iterable[int]) -> list[Tile]:
        changed = {
            self._all[index] for index in indexes if bool(self._flags[index]) != (self._all[index] in self.tiles)
        }
        self.tiles ^= changed
        return list(changed)

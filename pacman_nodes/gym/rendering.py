"""The environment's pictures and its window, both drawn by the game's own stage."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pacman_nodes.events import Event
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.observer import Observer
from pacman_nodes.ui.viewers import PictureViewer, WindowViewer


class Renderer:
    def __init__(self) -> None:
        self._pictures: dict[tuple[int, int], PictureViewer] = {}
        self._window: WindowViewer | None = None
        self._seen: tuple[Game, Observer] | None = None
        self._shown: tuple[Game, Observer] | None = None

    def picture(self, game: Game, size: tuple[int, int]) -> NDArray[np.uint8]:
        """It depends on the game's state alone, so that a copy of the environment sees the same."""
        if size not in self._pictures:
            self._pictures[size] = PictureViewer(size)
        if self._seen and self._seen[0] is game:
            self._seen[1].update(())
        else:
            self._seen = game, Observer(game)
        observer = self._seen[1]
        snapshot = replace(observer.snapshot, ticks_played=world_of(game).level_ticks)
        pixels = self._pictures[size].rgb_bytes(observer.board, snapshot)
        return np.ndarray((size[1], size[0], 3), np.uint8, pixels).copy()

    def show(self, game: Game, happened: Sequence[Event]) -> None:
        """Call it after every tick."""
        self._window = self._window or WindowViewer()
        if self._shown and self._shown[0] is game:
            self._shown[1].update(happened)
        else:
            self._shown = game, Observer(game)
            self._window.clear()
        observer = self._shown[1]
        self._window.show(observer.board, observer.snapshot, happened)

    def close(self) -> None:
        if self._window:
            self._window.close()

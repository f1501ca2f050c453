"""The stage without the app around it, for a program that runs a game itself."""

from __future__ import annotations

from collections.abc import Iterable

import pygame

from pacman_nodes.events import Event
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.stage.stage import Stage
from pacman_nodes.ui.window import Window


class PictureViewer:
    """Pictures of single ticks. It needs no display."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._pixels = bytearray(3 * size[0] * size[1])
        self._surface = pygame.image.frombuffer(self._pixels, size, "RGB")  # Nothing need be converted afterwards.
        self._settings = Settings(reduced_flashing=True)  # or power pellets would be missing from some pictures
        self._stage: Stage | None = None

    def rgb_bytes(self, board: BoardDescription, snapshot: Snapshot) -> bytearray:
        """Return the picture, which the next call draws over."""
        self._stage = self._stage or Stage(board, snapshot)
        self._stage.jump(board, snapshot)
        self._stage.draw(self._surface, self._settings, untouched=True)
        return self._pixels


class WindowViewer:
    """A window that shows ticks at the game's own pace. Once it is closed, `show` takes no time."""

    def __init__(self) -> None:
        self._settings = Settings()
        self._open()

    def _open(self) -> None:
        self._window: Window | None = Window(fullscreen=False, remembered_size=None)
        self._clock = pygame.Clock()
        self._stage: Stage | None = None

    def clear(self) -> None:
        """Forget the last game, before the first tick of another."""
        self._stage = None

    def show(self, board: BoardDescription, snapshot: Snapshot, happened: Iterable[Event]) -> None:
        if self._window and not self._window.exists:  # Another library has called pygame.quit().
            self._open()
        if self._window and any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in pygame.event.get()):
            self.close()
        if self._window is None:
            return
        self._stage = self._stage or Stage(board, snapshot)
        self._stage.follow(board, snapshot, happened)
        self._stage.draw(self._window.surface, self._settings)
        self._window.flip()
        self._clock.tick(TICKS_PER_SECOND)

    def close(self) -> None:
        if self._window and self._window.exists:
            self._window.window.destroy()
        self._window = None

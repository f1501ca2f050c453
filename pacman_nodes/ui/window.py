"""The window, at its true resolution: everything is drawn for the size that it has."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame
from pygame import Surface

from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.ui.art import sprites

TITLE = "Pac-Man Nodes"
_UNSEEN_DRIVERS = ("offscreen", "dummy")
_LARGEST_SIDE = 1110
_SMALLEST_SIDE = 280
# SDL reads its hints from the environment, where a player can overrule them.
_HINTS = {
    # Or Windows stretches a small picture, and blurs it. SDL_WINDOWS_DPI_SCALING would measure the window in points but
    # the desktop in pixels, and so open a window larger than the screen.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_RENDER_VSYNC": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Or SIGTERM would only close the window of a program that embeds the game.
}


class NoDisplayError(OSError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"there is no display to open a window on ({cause}); check, nodes and playtest need none")


class Window:
    def __init__(self, fullscreen: bool, remembered_size: Sequence[int] | None) -> None:
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        try:
            with quiet_stderr():
                pygame.display.init()
            # SDL falls back on an unseen driver without complaint. Only one that was asked for will do.
            driver = pygame.display.get_driver()
            if driver in _UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
                raise NoDisplayError("is DISPLAY set?")
            desktop = pygame.display.get_desktop_sizes()[0]
            size = _fitted_size(remembered_size, desktop) if remembered_size else first_size(desktop)
            self.window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
            self.window.get_surface()
        except pygame.error as error:
            raise NoDisplayError(str(error)) from None
        self.window.minimum_size = _SMALLEST_SIDE, _SMALLEST_SIDE
        self.window.set_icon(sprites.pacman(64, RIGHT, 3))
        self.exists = True
        pygame.register_quit(self._forget)
        self.fullscreen = False
        self._opening_size = self._size_before_fullscreen = size
        self._size_before_widening: tuple[int, int] | None = None
        self.set_fullscreen(fullscreen)

    def _forget(self) -> None:
        self.exists = False
        self.window.destroy()

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def refresh_rate(self) -> int:
        """Return the rate of the fastest display, since the window may be dragged onto any."""
        return max(60, min(240, max(pygame.display.get_desktop_refresh_rates(), default=0)))

    @property
    def chosen_size(self) -> tuple[int, int] | None:
        """Return the size that the player has dragged it to, or None if it is as it opened."""
        size = self._size_before_widening or (self._size_before_fullscreen if self.fullscreen else self.window.size)
        return None if size == self._opening_size else size

    def flip(self) -> None:
        """Show what has been drawn, in step with the display where the system allows."""
        self.window.flip()
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.dwmapi.DwmFlush()  # SDL copies the surface with GDI there, which has no vsync

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen != self.fullscreen:
            self.fullscreen = fullscreen
            if fullscreen:
                self._size_before_fullscreen = self.window.size
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()

    def widen(self) -> tuple[int, int] | None:
        """Make room for side panels. It returns the size to go back to, if it has changed."""
        size = self.window.size
        width = min(first_size(pygame.display.get_desktop_sizes()[0])[0], size[1] * 3 // 2)
        if self.fullscreen or width <= size[0]:
            return None
        self.resize((width, size[1]))
        self._size_before_widening = size
        return size

    def resize(self, size: tuple[int, int]) -> None:
        """It grows or shrinks about its middle."""
        left, top = self.window.position
        other_displays = pygame.display.get_desktop_sizes()[1:]
        middle = left + self.window.size[0] // 2
        # The main display begins at 0, so one to its left has negative positions.
        leftmost = -sum(width for width, _ in other_displays) if middle < 0 else 0
        self.window.position = max(leftmost, middle - size[0] // 2), top
        self.window.size = self._size_before_fullscreen = size
        self._size_before_widening = None

    def to_pixels(self, point: tuple[int, int]) -> tuple[int, int]:
        """The mouse is measured in points, which on a high-density display are several pixels."""
        scale = self.surface.width / self.window.size[0]
        return round(point[0] * scale), round(point[1] * scale)


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Return the largest size that fits beside a title bar and a task bar."""
    largest = max(_LARGEST_SIDE, int(desktop[1] * 0.7))  # a 4K display may be measured in its tiny pixels
    height = min(int(desktop[1] * 0.87), largest)
    return min(int(desktop[0] * 0.95), height * 16 // 9), height


def _fitted_size(size: Sequence[int], desktop: tuple[int, int]) -> tuple[int, int]:
    """The display may be smaller than the one on which the size was chosen, and the title bar must stay in reach."""
    width, height = min(size[0], desktop[0]), min(size[1], int(desktop[1] * 0.93))
    return max(_SMALLEST_SIDE, width), max(_SMALLEST_SIDE, height)


@contextmanager
def quiet_stderr() -> Iterator[None]:
    """System libraries write pages to stderr when a device is missing; we say it in one line instead."""
    if sys.__stderr__ is None:
        yield
        return
    saved, silence = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(silence)

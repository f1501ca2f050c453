"""Short messages that lie over whatever screen is showing, one after another."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Rect, Surface

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.lettering import width_of, wrapped, write
from pacman_nodes.ui.art.palette import PANEL, TEXT, YELLOW

_MOST_LINES = 12


def short(problem: Problem) -> str:
    """Return a problem without its file's folder, which a window has no room for."""
    return str(replace(problem, file=Path(problem.file).name))


class Notices:
    def __init__(self) -> None:
        self.waiting: deque[tuple[str, Color, float]] = deque()
        self.shown_for = 0.0

    def add(self, message: str, rim: Color = YELLOW) -> None:
        """It stays for as long as it takes to read."""
        self.waiting.append((message, rim, min(12, 1 + len(message) / 22)))

    def replace(self, message: str, rim: Color = YELLOW) -> None:
        """Answer something that the player has just done, ahead of older news."""
        self.clear()
        self.add(message, rim)

    def clear(self) -> None:
        self.waiting.clear()
        self.shown_for = 0

    def advance(self, seconds: float) -> bool:
        """Return whether what is on show has changed."""
        if not self.waiting:
            return False
        new = not self.shown_for
        self.shown_for += min(seconds, 0.25)
        if self.shown_for < self.waiting[0][2]:
            return new
        self.waiting.popleft()
        self.shown_for = 0
        return True

    def draw(self, surface: Surface) -> None:
        if not self.waiting:
            return
        message, rim, _ = self.waiting[0]
        size = max(8, min(surface.size) // 68)
        lines = wrapped(message, size, min(surface.width - 4 * size, 70 * size))[:_MOST_LINES]
        box = Rect(0, 0, max(width_of(line, size) for line in lines) + 2 * size, size * (2 * len(lines) + 1))
        box.midtop = surface.width // 2, size // 2  # over a heading or the score, and not over a menu or the timers
        pygame.draw.rect(surface, PANEL, box, border_radius=size // 2)
        pygame.draw.rect(surface, rim, box, 1, border_radius=size // 2)
        for index, line in enumerate(lines):
            write(surface, line, (box.centerx, box.top + size * (2 * index + 1.5)), size, TEXT, "centre")

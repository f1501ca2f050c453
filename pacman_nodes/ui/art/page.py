"""The grid on which screens are laid out."""

from __future__ import annotations

from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.lettering import Align, fitted, wrapped, write
from pacman_nodes.ui.art.palette import TEXT

PAGE_WIDTH, PAGE_HEIGHT = 28, 37


class Page:
    """28 x 37 units, centred in a surface of any shape. x counts from the middle, y from the top."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.unit = min(surface.width / PAGE_WIDTH, surface.height / PAGE_HEIGHT)
        self.top = (surface.height - PAGE_HEIGHT * self.unit) / 2

    def at(self, x: float, y: float) -> tuple[int, int]:
        return round(self.surface.width / 2 + x * self.unit), round(self.top + y * self.unit)

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        """Return a rectangle around a point."""
        return Rect(self.at(x - width / 2, y - height / 2), (round(width * self.unit), round(height * self.unit)))

    def write(
        self, text: str, x: float, y: float, size: float, color: Color = TEXT, align: Align = "centre", room: float = 27
    ) -> Rect:
        shown = fitted(text, size * self.unit, room * self.unit)
        return write(self.surface, shown, self.at(x, y), size * self.unit, color, align)

    def paragraph(self, text: str, y: float, size: float, color: Color, most: int = 3, room: float = 25) -> float:
        """Write centred lines from `y` down. It returns where the next line would go."""
        lines = wrapped(text, size * self.unit, room * self.unit)
        for line in [*lines[: most - 1], " ".join(lines[most - 1 :])][: len(lines)]:
            self.write(line, 0, y, size, color, room=room + 0.5)
            y += size * 1.9
        return y

    def lines_in(self, text: str, size: float, room: float) -> int:
        return len(wrapped(text, size * self.unit, room * self.unit))

    def stamp(self, picture: Surface, x: float, y: float) -> None:
        self.surface.blit(picture, picture.get_rect(center=self.at(x, y)))

"""What the app asks of a screen, and the grid on which screens are laid out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.lettering import Align, fitted, wrapped, write
from pacman_nodes.ui.art.palette import TEXT
from pacman_nodes.ui.controls import Action

if TYPE_CHECKING:
    from pacman_nodes.ui.app import App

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
        """A rectangle around a point."""
        return Rect(self.at(x - width / 2, y - height / 2), (round(width * self.unit), round(height * self.unit)))

    def write(
        self, text: str, x: float, y: float, size: float, color: Color = TEXT, align: Align = "centre", room: float = 27
    ) -> Rect:
        shown = fitted(text, size * self.unit, room * self.unit)
        return write(self.surface, shown, self.at(x, y), size * self.unit, color, align)

    def paragraph(self, text: str, y: float, size: float, color: Color, most: int = 3, room: float = 25) -> float:
        """Centred lines from `y` down. Returns where the next line would go."""
        lines = wrapped(text, size * self.unit, room * self.unit)
        for line in [*lines[: most - 1], " ".join(lines[most - 1 :])][: len(lines)]:
            self.write(line, 0, y, size, color, room=room + 0.5)
            y += size * 1.9
        return y

    def lines_in(self, text: str, size: float, room: float) -> int:
        return len(wrapped(text, size * self.unit, room * self.unit))

    def stamp(self, picture: Surface, x: float, y: float) -> None:
        self.surface.blit(picture, picture.get_rect(center=self.at(x, y)))


class Scene:
    # None follows the display. 0 draws only after an event, so that an idle screen costs nothing.
    frame_rate: int | None = 0
    repeats_directions = True
    shows_pointer = True

    def __init__(self, app: App) -> None:
        self.app = app

    def reads_text(self) -> bool:
        """Tell whether typed text is wanted. If so, a held letter may call up the system's accents or input method."""
        return False

    def shown(self) -> None:
        """It has come to the top, for the first time or again."""

    def covered(self) -> None:
        """Another scene has been put on it."""

    def closed(self) -> None:
        """It is gone for good."""

    def may_quit(self) -> bool:
        """The player wants to close the window."""
        return True

    def take(self, event: Event) -> bool:
        """See an event first. Return True to keep it from becoming an action."""
        return False

    def act(self, action: Action) -> None:
        """Respond to a key or a button."""

    def advance(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError

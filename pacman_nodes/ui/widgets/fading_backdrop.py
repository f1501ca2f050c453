"""A backdrop that fades from one theme to the next."""

from __future__ import annotations

from pygame import Surface

from pacman_nodes.ui.art.palette import BACKGROUND
from pacman_nodes.ui.art.themes import Theme, draw_backdrop

_FADE_SECONDS = 0.3


class FadingBackdrop:
    """It begins blank, so that it does not hold up the first frame."""

    def __init__(self) -> None:
        self.theme: Theme | None = None
        self._seconds_left = 0.0
        self._step = 1.0  # how much of the rest of the fade the next frame makes up
        self._shown: Surface | None = None
        self._wanted: Surface | None = None  # during a fade

    def advance(self, seconds: float, theme: Theme) -> bool:
        """Returns whether it must be drawn again."""
        if theme is not self.theme:
            self.theme, self._wanted, self._seconds_left = theme, None, _FADE_SECONDS
        if not self._seconds_left:
            return False
        self._step = min(1, seconds / self._seconds_left)
        self._seconds_left = max(0, self._seconds_left - seconds)
        return True

    def draw(self, surface: Surface) -> None:
        if self._shown is None or self._shown.size != surface.size:
            self._shown, self._wanted = self._picture(surface), None
        elif self._step:
            self._wanted = self._wanted or self._picture(surface)
            self._wanted.set_alpha(round(255 * self._step))
            self._shown.blit(self._wanted)
        if not self._seconds_left:
            self._wanted = None
        self._step = 0
        surface.blit(self._shown)

    def free_pictures(self) -> None:
        self._shown = self._wanted = None

    def _picture(self, like: Surface) -> Surface:
        picture = Surface(like.size, 0, like)
        if self.theme:
            draw_backdrop(picture, self.theme)
        else:
            picture.fill(BACKGROUND)
        return picture

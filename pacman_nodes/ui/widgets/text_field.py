"""A line of text that is being typed."""

from __future__ import annotations

import unicodedata

import pygame
from pygame import Rect
from pygame.event import Event

from pacman_nodes.maze.colors import WALL_COLORS
from pacman_nodes.ui.art.lettering import fitted, width_of, write
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import PANEL, YELLOW
from pacman_nodes.ui.controls import key_of

_SELECTED = WALL_COLORS[0]


class TextField:
    def __init__(self, text: str, longest: int) -> None:
        self.text, self.longest = text, longest
        self.is_selected = True  # The first letter typed then takes the place of the whole text.
        self.composing = ""  # An input method has yet to settle this.
        self.after = 0  # So many letters lie behind the cursor.

    def take(self, event: Event) -> str:
        """Edit the text, and return the name of any key that is not for editing."""
        if event.type == pygame.TEXTINPUT:
            self._type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type == pygame.KEYDOWN and not self.composing:
            key, length = key_of(event), len(self.text)
            moves = {"Left": self.after + 1, "Right": self.after - 1, "Home": length, "End": 0}
            if key in ("Backspace", "Delete"):
                gone = length - self.after - (key == "Backspace" or not self.after)
                self.text = "" if self.is_selected else self.text[: max(0, gone)] + self.text[gone + 1 :]
                self.after, self.is_selected = min(len(self.text), self.after - (gone == length - self.after)), False
            elif key == "Ctrl+V":
                self._type(pygame.scrap.get_text())
            elif key == "Ctrl+A" or key in moves:
                self.is_selected, self.after = key == "Ctrl+A", max(0, min(length, moves.get(key, 0)))
            else:
                return key
        return ""

    def draw(self, page: Page, rect: Rect, size: float, is_active: bool) -> None:
        unit, cursor = page.unit, len(self.text) - self.after
        before, room = self.text[:cursor] + (self.composing if is_active else ""), rect.width - 1.5 * unit
        while width_of(before, size * unit) > room:
            before = "\N{HORIZONTAL ELLIPSIS}" + before[2:]  # Its end is what is being typed.
        pygame.draw.rect(page.surface, PANEL, rect, border_radius=round(unit / 3))
        end = rect.left + 0.5 * unit + width_of(before, size * unit)
        if is_active:
            pygame.draw.rect(page.surface, YELLOW, rect, 1, round(unit / 3))
            left = rect.left + 0.4 * unit if self.is_selected and before else end
            mark = Rect(left, rect.top + 0.35 * unit, end - left + 2, rect.height - 0.7 * unit)
            page.surface.fill(YELLOW if left == end else _SELECTED, mark)
            pygame.key.set_text_input_rect(rect)
        shown = fitted(before + self.text[cursor:], size * unit, room + 0.6 * unit)
        write(page.surface, shown, (rect.left + 0.5 * unit, rect.centery), size * unit)

    def _type(self, typed: str) -> None:
        # Joiners are kept, since Persian and other scripts are spelt with them.
        typed = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in typed)
        text = "" if self.is_selected else self.text
        cursor = len(text) - self.after
        self.text = unicodedata.normalize("NFC", text[:cursor] + typed + text[cursor:])[: self.longest]
        self.is_selected, self.composing = False, ""

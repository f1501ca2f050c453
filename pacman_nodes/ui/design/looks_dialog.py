"""The box in which a level's title is typed and its wall colour chosen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.maze.colors import WALL_COLORS, Color, parse_color
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, RAISED, TEXT, YELLOW, is_dark
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.design.canvas import Canvas
from pacman_nodes.ui.widgets.focus import Clickable, is_click, press_at
from pacman_nodes.ui.widgets.text_field import TextField
from pacman_nodes.workshop.draft import Draft

SWATCHES = (*WALL_COLORS, (70, 200, 255), (240, 210, 70), (240, 70, 70), (200, 205, 225))
_TITLE, _COLOR = 0, 1
_LONGEST = 60
_WIDTH = 21
_TOP = 21.5  # low in the window, so that the walls above show the colour


class LooksDialog(Scene):
    """`keep` gets the title and the colour, each None if it is left empty."""

    def __init__(
        self, app: App, draft: Draft, canvas: Canvas, keep: Callable[[str | None, Color | None], object]
    ) -> None:
        super().__init__(app)
        self.over, self.canvas, self.keep = app.scenes[-1], canvas, keep
        self.fields = [
            TextField(text, _LONGEST)
            for text in (draft.title or "", _hex(draft.wall_color) if draft.wall_color else "")
        ]
        self.field = _TITLE
        self.buttons: list[Clickable] = []

    @property
    def color(self) -> Color | None:
        return parse_color(self.fields[_COLOR].text.strip().lower())

    def reads_text(self) -> bool:
        return True

    def shown(self) -> None:
        self.app.controls.forget_held()

    def closed(self) -> None:
        self.canvas.tried_color = None

    def take(self, event: Event) -> bool:
        key = self.fields[self.field].take(event)
        if key in ("Return", "Enter"):
            self._finish()
        elif key == "Escape":
            self.app.pop()
        elif key in ("Tab", "Up", "Down"):
            self._focus(_TITLE if self.field == _COLOR else _COLOR)
        elif is_click(event) and (press := press_at(self.buttons, event.pos)):
            press()
        return bool(event.type == pygame.KEYDOWN)  # Letters are for typing here, whatever they are bound to.

    def act(self, action: Action) -> None:
        if action is Action.CONFIRM:
            self._finish()
        elif action is Action.BACK:
            self.app.pop()

    def draw(self, surface: Surface) -> None:
        self.canvas.tried_color = self.color
        self.over.draw(surface)
        page, self.buttons = Page(surface), []
        box, radius = page.rect(0, _TOP + 7, _WIDTH + 2.4, 14.4), round(page.unit)
        pygame.draw.rect(surface, BACKGROUND, box, border_radius=radius)
        pygame.draw.rect(surface, FAINT, box, max(1, round(page.unit / 14)), radius)
        page.write("Title", -_WIDTH / 2, _TOP + 1.1, 0.55, FAINT, "left")
        self._draw_field(page, _TITLE, _TOP + 2.8)
        page.write("Walls: click a colour, or type a name or #rrggbb", -_WIDTH / 2, _TOP + 5, 0.55, FAINT, "left")
        pitch = _WIDTH / len(SWATCHES)
        for index, color in enumerate(SWATCHES):
            rect = page.rect((index + 0.5) * pitch - _WIDTH / 2, _TOP + 6.6, pitch - 0.4, 1.5)
            pygame.draw.rect(surface, color, rect, border_radius=radius // 3)
            if color == self.color:
                pygame.draw.rect(surface, TEXT, rect.inflate(6, 6), 2, radius // 2)
            self.buttons.append((rect, partial(self._choose, color)))
        self._draw_field(page, _COLOR, _TOP + 8.8)
        if self._is_unknown_color():
            page.write("That is no colour yet. Try teal, or #3366ff.", 0, _TOP + 10.6, 0.5, BAD)
        elif self.color and is_dark(self.color):
            page.write("Walls this dark are hard to see.", 0, _TOP + 10.6, 0.5, YELLOW)
        for x, label, press in ((-5, "Keep (Enter)", self._finish), (5, "Cancel (Esc)", self.app.pop)):
            rect = page.rect(x, _TOP + 12.4, 9, 1.7)
            pygame.draw.rect(surface, RAISED, rect, border_radius=radius // 3)
            page.write(label, x, _TOP + 12.4, 0.6)
            self.buttons.append((rect, press))

    def _draw_field(self, page: Page, field: int, y: float) -> None:
        rect = page.rect(0, y, _WIDTH, 2)
        self.fields[field].draw(page, rect, 0.75, field == self.field)
        self.buttons.append((rect, partial(self._focus, field)))

    def _focus(self, field: int) -> None:
        self.fields[field].is_selected, self.fields[field].after = field != self.field, 0
        self.field = field

    def _choose(self, color: Color) -> None:
        self.fields[_COLOR].text = _hex(color)

    def _is_unknown_color(self) -> bool:
        return bool(self.fields[_COLOR].text.strip()) and self.color is None

    def _finish(self) -> None:
        if self._is_unknown_color():
            self._focus(_COLOR)
        else:
            self.app.pop()
            self.keep(self.fields[_TITLE].text, self.color)


def _hex(color: Color) -> str:
    return f"#{bytes(color).hex()}"

"""A list of things to choose or change, worked by mouse, keyboard or pad alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.maze.geometry import LEFT, RIGHT
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.graph import arrow
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, TEXT, YELLOW
from pacman_nodes.ui.art.themes import CLASSIC, kept_backdrop
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.widgets.focus import FocusGrid


@dataclass
class Button:
    label: str
    press: Callable[[], object]
    value: Callable[[], str] | None = None


@dataclass
class Dial:
    """`turn` is called with -1 or 1."""

    label: str
    value: Callable[[], str]
    turn: Callable[[int], object]


Item = Button | Dial


class Menu(FocusGrid):
    def __init__(self, app: App, items: Sequence[Item], top: float, width: float = 20, pitch: float = 1.9) -> None:
        super().__init__(app, self._use, [1] * len(items))
        self.items = items
        self.top, self.width, self.pitch = top, width, pitch

    def act(self, action: Action) -> None:
        if isinstance(self.items[self.selected], Dial) and action.direction and action.direction.dx:
            self._use(self.selected, action.direction.dx)
        else:
            super().act(action)

    def draw(self, page: Page) -> None:
        size, edge = min(0.8, self.pitch * 0.42), self.width / 2
        self.clickables = []
        for index, item in enumerate(self.items):
            y, chosen = self.top + index * self.pitch, index == self.selected
            row = self.cells[index] = page.rect(0, y, self.width, self.pitch * 0.92)
            if chosen:
                pygame.draw.rect(page.surface, PANEL, row, border_radius=row.height // 2)
                page.stamp(sprites.pacman(max(4, round(page.unit * size * 1.4)), RIGHT, 3), 1 - edge, y)
            color = YELLOW if chosen else TEXT
            page.write(item.label, 2.2 - edge, y, size, color, "left", self.width - 3)
            if isinstance(item, Dial):
                self._draw_dial(page, index, item, y, size)
            elif item.value:
                page.write(item.value(), edge - 1, y, size, color if chosen else FAINT, "right", edge + 2)

    def _draw_dial(self, page: Page, index: int, dial: Dial, y: float, size: float) -> None:
        chosen = index == self.selected
        room = self.width * (0.3 if dial.label else 0.76)
        middle = self.width / 2 - 1.6 - room / 2
        page.write(dial.value(), middle, y, size, YELLOW if chosen else TEXT, room=room)
        for way in (LEFT, RIGHT):
            picture = arrow(round(page.unit * size * 1.3), way, YELLOW if chosen else FAINT)
            page.stamp(picture, middle + way.dx * (room / 2 + 0.6), y)
        less = page.rect(middle - room / 2 - 0.3, y, 2.6, self.pitch).clip(self.cells[index])
        self.clickables.append((less, partial(self._use, index, -1)))

    def _use(self, index: int, change: int = 1) -> None:
        item = self.items[index]
        if isinstance(item, Dial):
            item.turn(change)
        else:
            item.press()
        self.app.speaker.click("move" if isinstance(item, Dial) else "choose")


class MenuScene(Scene):
    """A heading and a menu, on a page of its own or over a dimmed scene."""

    heading = ""
    menu: Menu

    def __init__(self, app: App, over: Scene | None = None) -> None:
        super().__init__(app)
        self.over = over

    def take(self, event: Event) -> bool:
        return self.menu.take(event)

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self.go_back()
        else:
            self.menu.act(action)

    def go_back(self) -> None:
        self.app.pop()

    def draw(self, surface: Surface) -> None:
        page = Page(surface)
        if self.over:
            self.over.draw(surface)
            surface.fill((70, 70, 80), special_flags=pygame.BLEND_RGB_MULT)
        else:
            self.draw_background(surface)
            page.write(self.heading, 0, 2.8, 1.5, YELLOW)
        self.draw_page(page)
        self.menu.draw(page)

    def draw_background(self, surface: Surface) -> None:
        surface.blit(kept_backdrop(surface.size, CLASSIC))

    def draw_page(self, page: Page) -> None:
        """Draw what goes with the menu."""


class Dialog(MenuScene):
    """A question in a box. Each answer closes it before it acts; Back only closes it."""

    def __init__(
        self,
        app: App,
        heading: str,
        text: str,
        answers: dict[str, Callable[[], object] | None],
        over: Scene | None = None,
    ) -> None:
        super().__init__(app, over=over or app.scenes[-1])
        self.heading, self.text = heading, text
        buttons = [Button(label, self._closing(answer)) for label, answer in answers.items()]
        self.menu = Menu(app, buttons, top=20 - len(buttons), width=18)

    def _closing(self, answer: Callable[[], object] | None) -> Callable[[], None]:
        def press() -> None:
            self.app.pop()
            if answer:
                answer()

        return press

    def draw_page(self, page: Page) -> None:
        draw_box(page, self.heading, self.text, self.menu)


def draw_box(page: Page, heading: str, text: str, menu: Menu) -> None:
    """Draw a box around a menu, with a heading and some lines above it."""
    lines = min(9, page.lines_in(text, 0.55, 22)) if text else 0
    top, bottom = menu.top - 4.6 - 1.05 * lines, menu.top + menu.pitch * len(menu.items)
    box = page.rect(0, (top + bottom) / 2, 24 if text else menu.width + 3, bottom - top)
    pygame.draw.rect(page.surface, BACKGROUND, box, border_radius=round(page.unit))
    pygame.draw.rect(page.surface, FAINT, box, max(1, round(page.unit / 14)), border_radius=round(page.unit))
    page.write(heading, 0, top + 1.9, 1.15, YELLOW, room=22)
    page.paragraph(text, top + 3.7, 0.55, TEXT, most=9, room=22)


def next_of(options: Sequence[str], current: str, change: int) -> str:
    return options[(options.index(current) + change) % len(options)]

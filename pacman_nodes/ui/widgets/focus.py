"""Which part of a screen has the keys, and what a click on each part does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect
from pygame.event import Event

from pacman_nodes.maze.geometry import Direction
from pacman_nodes.ui.app import App
from pacman_nodes.ui.controls import Action

Press = Callable[[], object]
Clickable = tuple[Rect, Press]


class FocusGrid:
    """Rows of cells, numbered in reading order, that are worked by mouse, keyboard and pad alike.

    A screen puts each cell's place into `cells` as it draws, and what only a click works into `clickables`.
    """

    def __init__(self, app: App, choose: Callable[[int], object], row_lengths: Sequence[int] = ()) -> None:
        self.app, self.choose, self.row_lengths = app, choose, row_lengths
        self.selected = 0
        self.cells: dict[int, Rect] = {}
        self.clickables: list[Clickable] = []

    def act(self, action: Action) -> None:
        if action.direction:
            self.select(self.neighbour(action.direction))
        elif action is Action.CONFIRM:
            self.choose(self.selected)

    def take(self, event: Event) -> bool:
        """Follow the pointer, and return whether a click has done something."""
        if not is_click(event) and not is_movement(event):
            return False
        press = press_at(self.clickables, event.pos)
        for index, cell in self.cells.items():
            if cell.collidepoint(event.pos):
                self.select(index)
                press = press or partial(self.choose, index)
                break
        if press and is_click(event):
            press()
            return True
        return False

    def select(self, index: int) -> None:
        if index != self.selected:
            self.selected = index
            self.app.speaker.click("move")

    def neighbour(self, way: Direction) -> int:
        """Return the cell that lies that way. Each edge of the grid leads round to the other."""
        lengths, row, col = self.row_lengths, 0, self.selected
        while col >= lengths[row]:
            row, col = row + 1, col - lengths[row]
        share = (col + 0.5) / lengths[row] if lengths[row] > 1 else 0
        row = (row + way.dy) % len(lengths)
        return sum(lengths[:row]) + (int(share * lengths[row]) + way.dx) % lengths[row]


def press_at(clickables: Sequence[Clickable], pixel: tuple[int, int]) -> Press | None:
    return next((press for rect, press in clickables if rect.collidepoint(pixel)), None)


def is_click(event: Event) -> bool:
    return bool(event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT)


def is_first_click(event: Event) -> bool:
    """Tell whether this is a click, and not the second or a later one of a double click."""
    return is_click(event) and getattr(event, "clicks", 1) <= 1


def is_movement(event: Event) -> bool:
    """A pointer that merely rests where a window opens is reported too, as moving by nothing."""
    return event.type == pygame.MOUSEMOTION and getattr(event, "rel", None) != (0, 0)

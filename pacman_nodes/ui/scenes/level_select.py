"""Choosing a level from its picture, to play or to design."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.files.problems import InputError
from pacman_nodes.files.text import reason
from pacman_nodes.maze.board import Board
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, PANEL, RAISED, TEXT, YELLOW
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.pictures import thumbnail
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.play import PlayScene
from pacman_nodes.ui.widgets.menu import Dialog, is_click, is_movement
from pacman_nodes.ui.widgets.notices import short
from pacman_nodes.workshop.catalog import CatalogEntry, builtin_catalog, folder_catalog

_ROWS = 3
_MOST_COLUMNS = 6
_CARD = 8.8


@dataclass
class Card:
    title: str
    about: str
    choose: Callable[[], object]
    board: Board | None = None
    sign: str = ""  # shown where there is no maze to show
    broken: bool = False
    picture: Surface | None = None


class LevelSelectScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cards: list[Card] = []
        self.selected = 0
        self.columns = 3
        self.back = Rect(0, 0, 0, 0)
        self.places: dict[int, Rect] = {}  # where a click chooses a card
        self.turns: dict[int, Rect] = {}  # where a click turns the page

    def shown(self) -> None:
        if not self.cards:
            app = self.app
            self.cards = [
                *map(self._card, builtin_catalog()),
                Card(
                    "Endless",
                    "A new maze for every level.",
                    lambda: app.push(PlayScene(app, Match.endless())),
                    sign="?",
                ),
                Card("New level", f"Your levels are kept in {levels_folder()}", self._ask_about_new, sign="+"),
                *map(self._card, folder_catalog(levels_folder())),
            ]
            self.selected = min(self.selected, len(self.cards) - 1)

    def take(self, event: Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self._turn(-1 if event.y > 0 else 1)
        elif is_click(event) and self.back.collidepoint(event.pos):
            self.app.pop()
        elif is_movement(event) or is_click(event):
            for index, rect in self.places.items():
                if rect.collidepoint(event.pos):
                    self.selected = index
                    if is_click(event):
                        self.act(Action.CONFIRM)
            for change, rect in self.turns.items():
                if is_click(event) and rect.collidepoint(event.pos):
                    self._turn(change)
        return False

    def act(self, action: Action) -> None:
        if way := action.direction:
            self.selected = max(0, min(len(self.cards) - 1, self.selected + way.dx + self.columns * way.dy))
            self.app.speaker.click("move")
        elif action is Action.CONFIRM:
            self.app.speaker.click("choose")
            self.cards[self.selected].choose()
        elif action is Action.BACK:
            self.app.pop()

    def draw(self, surface: Surface) -> None:
        surface.fill(BACKGROUND)
        page = Page(surface)
        room = int(surface.width / page.unit / _CARD)
        self.columns = max(3, min(_MOST_COLUMNS, room, -(-len(self.cards) // _ROWS)))
        per_page = self.columns * _ROWS
        self.back = page.write("< Back", -13, 2.4, 0.7, FAINT, "left").inflate(page.unit, page.unit)
        page.write("LEVELS", 0, 2.4, 1.5, YELLOW)
        first = self.selected // per_page * per_page
        self.places = {}
        for index, card in enumerate(self.cards[first : first + per_page], first):
            row, col = divmod(index - first, self.columns)
            self.places[index] = self._draw_card(
                page, card, (col - (self.columns - 1) / 2) * _CARD, 9 + row * (_CARD + 0.3), index == self.selected
            )
        chosen = self.cards[self.selected]
        page.paragraph(chosen.about, 33, 0.52, BAD if chosen.broken else FAINT, most=4)
        if len(self.cards) > per_page:
            page.write(f"{first // per_page + 1} of {(len(self.cards) - 1) // per_page + 1}", 10, 2.4, 0.6, FAINT)
            self.turns = {change: page.rect(10 + 2.4 * change, 2.4, 2, 2.4) for change in (-1, 1)}
            page.write("<", 7.6, 2.4, 1)
            page.write(">", 12.4, 2.4, 1)

    def _draw_card(self, page: Page, card: Card, x: float, y: float, chosen: bool) -> Rect:
        rect, radius = page.rect(x, y, _CARD - 0.4, _CARD - 0.1), round(page.unit / 2)
        pygame.draw.rect(page.surface, YELLOW if chosen else RAISED, rect, max(1, round(page.unit / 10)), radius)
        room = page.rect(x, y - 0.65, _CARD - 1.4, _CARD - 2.4)
        if card.board:
            if card.picture is None or card.picture.get_rect().fit(room).size != card.picture.size:
                card.picture = thumbnail(card.board, room.size)
            page.surface.blit(card.picture, card.picture.get_rect(center=room.center))
        else:
            pygame.draw.rect(page.surface, PANEL, room, border_radius=radius)
            page.write(card.sign, x, y - 0.65, 0.9 if card.broken else 2.6, BAD if card.broken else FAINT)
        page.write(card.title, x, y + _CARD / 2 - 1, 0.62, YELLOW if chosen else TEXT, room=_CARD - 1)
        return rect

    def _turn(self, change: int) -> None:
        per_page = self.columns * _ROWS
        pages = (len(self.cards) - 1) // per_page + 1
        if pages > 1:
            self.selected = (self.selected // per_page + change) % pages * per_page

    def _card(self, entry: CatalogEntry) -> Card:
        answers: dict[str, Callable[[], object] | None] = {}
        if entry.level:
            about = (entry.level.__doc__ or "").strip().split("\n")[0]
            answers["Play"] = partial(self._play, entry)
        else:
            about = short(entry.problems[0])
        answers["Design a copy" if entry.number else "Design"] = partial(self._design, lambda: entry.path)
        answers["Back"] = None
        return Card(
            entry.title,
            about,
            lambda: self.app.push(Dialog(self.app, entry.title, about, answers)),
            entry.board,
            "BROKEN",
            broken=entry.level is None,
        )

    def _play(self, entry: CatalogEntry) -> None:
        assert entry.level
        self.app.push(PlayScene(self.app, Match.of([entry.level])))

    def _ask_about_new(self) -> None:
        from pacman_nodes.workshop.copies import start_level

        answers: dict[str, Callable[[], object] | None] = {
            "From a small maze": partial(self._design, partial(start_level, levels_folder(), generated=False)),
            "From a generated maze": partial(self._design, partial(start_level, levels_folder(), generated=True)),
            "Back": None,
        }
        self.app.push(Dialog(self.app, "New level", "It opens in the design window.", answers))

    def _design(self, path: Callable[[], Path]) -> None:
        from pacman_nodes.ui.design.scene import design_scene

        try:
            scene = design_scene(self.app, path())
        except (InputError, OSError) as error:
            self.app.report(f"Cannot open the level in {levels_folder()}: {reason(error)}")
        else:
            self.cards = []  # the folder is read again on coming back
            self.app.push(scene)

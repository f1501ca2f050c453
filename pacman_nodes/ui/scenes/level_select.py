"""Choosing a level from its picture, to play or to design."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.files.problems import InputError, LevelError
from pacman_nodes.files.text import reason
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.maze.discovery import load_level
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, PANEL, RAISED, TEXT, YELLOW
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.packed_thumbnails import PackedThumbnail, Thumbnailer
from pacman_nodes.ui.scene import Page, Scene
from pacman_nodes.ui.scenes.match import Match
from pacman_nodes.ui.scenes.play import PlayScene
from pacman_nodes.ui.widgets.menu import Dialog, is_click, is_movement
from pacman_nodes.ui.widgets.notices import short
from pacman_nodes.workshop.catalog import Catalog, CatalogEntry

_ROWS = 3
_MOST_COLUMNS = 6
_CARD = 8.8
_PICTURE = _CARD - 1.4, _CARD - 2.4


@dataclass
class Card:
    title: str
    about: str
    choose: Callable[[], object]
    sign: str = ""  # shown where there is no maze to show
    broken: bool = False
    entry: CatalogEntry | None = None
    thumbnail: PackedThumbnail | None = None


@lru_cache(maxsize=1)
def _catalog_of(folder: Path) -> Catalog:
    """It outlives the screen, so that the next visit loads only what has changed."""
    return Catalog(folder)


class LevelSelectScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.catalog = _catalog_of(levels_folder())
        self.endless = Card(
            "Endless", "A new maze for every level.", lambda: app.push(PlayScene(app, Match.endless())), "?"
        )
        self.new_level = Card("New level", f"Your levels are kept in {levels_folder()}", self._ask_about_new, "+")
        self.cards: list[Card] = []
        self.selected = 0
        self.columns = 3
        self.back = Rect(0, 0, 0, 0)
        self.places: dict[int, Rect] = {}  # where a click chooses a card
        self.turns: dict[int, Rect] = {}  # where a click turns the page
        self.pictures: dict[PackedThumbnail, Surface] = {}  # of this page, unpacked

    def shown(self) -> None:
        self.catalog.refresh()
        self._make_cards()

    def closed(self) -> None:
        self.catalog.stop()

    def advance(self, seconds: float) -> None:
        if not self.places:
            return  # the first frame settles the size of the pictures
        visible = [self.cards[index] for index in (self.selected, *self.places) if index < len(self.cards)]
        if self.catalog.poll(first=[card.entry for card in visible if card.entry]):
            before = self._page_contents()
            self._make_cards()
            if self._page_contents() != before:
                self.app.stale = True

    def take(self, event: Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self._turn(-1 if event.y > 0 else 1)
        elif is_click(event) and self.back.collidepoint(event.pos):
            self.app.pop()
        elif is_movement(event) or is_click(event):
            for index, rect in self.places.items():
                if rect.collidepoint(event.pos) and index < len(self.cards):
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
        self.catalog.previewer = Thumbnailer(page.rect(0, 0, *_PICTURE).size)
        on_page = {card.thumbnail for card in self.cards[first : first + per_page]}
        self.pictures = {packed: picture for packed, picture in self.pictures.items() if packed in on_page}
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
        room = page.rect(x, y - 0.65, *_PICTURE)
        if card.thumbnail:
            if card.thumbnail not in self.pictures:
                self.pictures[card.thumbnail] = card.thumbnail.unpack()
            picture = self.pictures[card.thumbnail]
            if card.thumbnail.made_for != room.size:  # until one of the new size has been drawn
                picture = pygame.transform.smoothscale(picture, picture.get_rect().fit(room).size)
            page.surface.blit(picture, picture.get_rect(center=room.center))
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

    def _page_contents(self) -> object:
        on_page = [self.cards[index] for index in self.places if index < len(self.cards)]
        return len(self.cards), [(card.title, card.about, card.thumbnail) for card in on_page]

    def _make_cards(self) -> None:
        """The same level stays selected when others come and go."""
        selected = self.cards[self.selected].entry if self.cards else None
        entries = self.catalog.entries
        self.cards = [
            *(self._card(entry) for entry in entries if entry.number),
            self.endless,
            self.new_level,
            *(self._card(entry) for entry in entries if not entry.number),
        ]
        if selected in entries:
            self.selected = [card.entry for card in self.cards].index(selected)
        self.selected = min(self.selected, len(self.cards) - 1)

    def _card(self, entry: CatalogEntry) -> Card:
        choose, summary = partial(self._ask_about, entry), entry.summary
        if summary is None:
            return Card(entry.path.name, "Loading...", choose, "...", entry=entry)
        if summary.problems:
            return Card(summary.title, short(summary.problems[0]), choose, "BROKEN", broken=True, entry=entry)
        return Card(summary.title, summary.about, choose, entry=entry, thumbnail=summary.preview)

    def _ask_about(self, entry: CatalogEntry) -> None:
        card = self._card(entry)
        answers: dict[str, Callable[[], object] | None] = {}
        if not card.broken:
            answers["Play"] = partial(self._play, entry.path)
        answers["Design a copy" if entry.number else "Design"] = partial(self._design, lambda: entry.path)
        answers["Back"] = None
        self.app.push(Dialog(self.app, card.title, card.about if entry.summary else "", answers))

    def _play(self, path: Path) -> None:
        self.catalog.stop()
        try:
            with level_time_limit(path):
                level = load_level(path)
        except LevelError as error:
            self.app.report(f"Cannot play it. {short(error.problems[0])}")
        else:
            self.app.push(PlayScene(self.app, Match.of([level])))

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

        self.catalog.stop()
        try:
            scene = design_scene(self.app, path())
        except (InputError, OSError) as error:
            self.app.report(f"Cannot open the level in {levels_folder()}: {reason(error)}")
        else:
            self.app.push(scene)

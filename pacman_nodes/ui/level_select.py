"""Choosing a level from its picture, to play alone, to play with two or to design."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.files.problems import count
from pacman_nodes.loading.builder import board_of
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.saves.progress import ProgressKey
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BAD, FAINT, PANEL, RAISED, TEXT, YELLOW
from pacman_nodes.ui.art.themes import CLASSIC, kept_backdrop
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.notices import short
from pacman_nodes.ui.open_file import ask_about_new_level, load_or_report, open_in_designer, open_pack, play_level
from pacman_nodes.ui.play.for_score import EndlessMode
from pacman_nodes.ui.play.match import Match
from pacman_nodes.ui.play.scene import PlayScene
from pacman_nodes.ui.play.versus import start_versus
from pacman_nodes.ui.thumbnails import PackedThumbnail, ThumbnailCache, Thumbnailer
from pacman_nodes.ui.widgets.focus import FocusGrid
from pacman_nodes.ui.widgets.menu import Dialog
from pacman_nodes.workshop.catalog import Catalog, CatalogEntry
from pacman_nodes.workshop.level_summary import LevelSummary

_ROWS = 3
_MOST_COLUMNS = 6
_CARD = 8.8
_PICTURE = _CARD - 1.4, _CARD - 2.9


@dataclass
class Card:
    title: str
    about: str
    choose: Callable[[], object]
    sign: str = ""  # shown where there is no maze to show
    broken: bool = False
    entry: CatalogEntry | None = None
    thumbnail: PackedThumbnail | None = None
    best: str = ""


@lru_cache(maxsize=2)
def _catalog_of(folder: Path, with_campaign: bool) -> Catalog:
    """It outlives the screen, so that the next visit loads only what has changed."""
    return Catalog(folder, with_campaign=with_campaign)


class _CardGrid(FocusGrid):
    """The cards run on from row to row, and stop at the first and the last."""

    columns, last = 3, 0

    def neighbour(self, way: Direction) -> int:
        return max(0, min(self.last, self.selected + way.dx + self.columns * way.dy))


class LevelSelectScene(Scene):
    def __init__(self, app: App, for_two: bool = False) -> None:
        """With `for_two`, it offers the levels that have a ghost, the campaign's too."""
        super().__init__(app)
        self.for_two = for_two
        self.catalog = _catalog_of(levels_folder(), for_two)
        self.cards: list[Card] = []
        self.focus = _CardGrid(app, self._choose_card)
        self.thumbnails = ThumbnailCache()
        self.best_scores: dict[str, int] = {}  # by levels key, on the chosen difficulty
        self.medals: dict[str, int] = {}  # won in each pack that is listed

    def shown(self) -> None:
        self.app.speaker.play_menu_music()
        usual = self.app.settings.difficulty, "", self.app.settings.game_speed
        self.best_scores = {
            leaderboard.levels_key: scores[0].score
            for leaderboard, scores in self.app.scores.tables().items()
            if (leaderboard.difficulty, leaderboard.rules_key, leaderboard.speed) == usual
        }
        self.medals.clear()
        self.catalog.refresh()
        self._make_cards()

    def closed(self) -> None:
        self.catalog.stop()

    def advance(self, seconds: float) -> None:
        if not self.focus.cells:
            return  # the first frame settles the size of the pictures
        visible = [self.cards[index] for index in (self.focus.selected, *self.focus.cells)]
        if self.catalog.poll(first=[card.entry for card in visible if card.entry]):
            before = self._page_contents()
            self._make_cards()
            if self._page_contents() != before:
                self.app.stale = True

    def take(self, event: Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self._turn(-1 if event.y > 0 else 1)
        return self.focus.take(event)

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self.app.pop()
        else:
            self.focus.act(action)

    def _choose_card(self, index: int) -> None:
        self.app.speaker.click("choose")
        self.cards[index].choose()

    def draw(self, surface: Surface) -> None:
        surface.blit(kept_backdrop(surface.size, CLASSIC))
        page = Page(surface)
        room = int(surface.width / page.unit / _CARD)
        self.focus.columns = max(3, min(_MOST_COLUMNS, room, -(-len(self.cards) // _ROWS)))
        per_page = self.focus.columns * _ROWS
        back = page.write("< Back", -13, 2.4, 0.7, FAINT, "left").inflate(page.unit, page.unit)
        self.focus.clickables = [(back, self.app.pop)]
        page.write("TWO PLAYERS" if self.for_two else "LEVELS", 0, 2.4, 1.2, YELLOW)
        first = self.focus.selected // per_page * per_page
        self.focus.cells = {}
        self.catalog.previewer = Thumbnailer(page.rect(0, 0, *_PICTURE).size)
        for index, card in enumerate(self.cards[first : first + per_page], first):
            row, col = divmod(index - first, self.focus.columns)
            self.focus.cells[index] = self._draw_card(
                page,
                card,
                (col - (self.focus.columns - 1) / 2) * _CARD,
                9 + row * (_CARD + 0.3),
                index == self.focus.selected,
            )
        self.thumbnails.forget_unused()
        chosen = self.cards[self.focus.selected]
        page.paragraph(chosen.about, 33, 0.52, BAD if chosen.broken else FAINT, most=4)
        if len(self.cards) > per_page:
            page.write(f"{first // per_page + 1} of {(len(self.cards) - 1) // per_page + 1}", 10, 2.4, 0.6, FAINT)
            self.focus.clickables += [
                (page.rect(10 + 2.4 * by, 2.4, 2, 2.4), partial(self._turn, by)) for by in (-1, 1)
            ]
            page.write("<", 7.6, 2.4, 1)
            page.write(">", 12.4, 2.4, 1)

    def _draw_card(self, page: Page, card: Card, x: float, y: float, chosen: bool) -> Rect:
        rect, radius = page.rect(x, y, _CARD - 0.4, _CARD - 0.1), round(page.unit / 2)
        pygame.draw.rect(page.surface, YELLOW if chosen else RAISED, rect, max(1, round(page.unit / 10)), radius)
        room = page.rect(x, y - 0.95, *_PICTURE)
        if card.thumbnail:
            self.thumbnails.draw(page.surface, card.thumbnail, room)
        else:
            pygame.draw.rect(page.surface, PANEL, room, border_radius=radius)
            page.write(card.sign, x, y - 0.95, 0.9 if card.broken else 2.6, BAD if card.broken else FAINT)
        title_y = y + _CARD / 2 - (1.75 if card.best else 1.3)
        page.write(card.title, x, title_y, 0.62, YELLOW if chosen else TEXT, room=_CARD - 1)
        page.write(card.best, x, y + _CARD / 2 - 0.7, 0.46, FAINT, room=_CARD - 1)
        return rect

    def _turn(self, change: int) -> None:
        per_page = self.focus.columns * _ROWS
        pages = (len(self.cards) - 1) // per_page + 1
        if pages > 1:
            self.focus.selected = (self.focus.selected // per_page + change) % pages * per_page

    def _page_contents(self) -> object:
        on_page = [self.cards[index] for index in self.focus.cells]
        return len(self.cards), [(card.title, card.about, card.thumbnail) for card in on_page]

    def _make_cards(self) -> None:
        """The same level stays selected when others come and go."""
        selected = self.cards[self.focus.selected].entry if self.cards else None
        entries = self.catalog.entries
        if self.for_two:
            entries = [entry for entry in entries if not entry.summary or _may_have_ghost(entry.summary)]
            self.cards = [self._card(entry) for entry in entries]
        else:
            self.cards = [
                *(self._card(entry) for entry in entries if entry.number),
                Card("Endless", "A new maze for every level.", self._play_endless, "?", best=self._best("endless")),
                Card("New level", f"Your levels are kept in {levels_folder()}", self._ask_about_new, "+"),
                *(self._card(entry) for entry in entries if not entry.number),
            ]
        if selected in entries:
            self.focus.selected = [card.entry for card in self.cards].index(selected)
        self.focus.last = len(self.cards) - 1
        self.focus.selected = min(self.focus.selected, self.focus.last)
        self.focus.cells = {index: cell for index, cell in self.focus.cells.items() if index <= self.focus.last}

    def _card(self, entry: CatalogEntry) -> Card:
        choose, summary = partial(self._choose, entry), entry.summary
        if summary is None:
            return Card("" if entry.number else entry.path.name, "Loading...", choose, "...", entry=entry)
        if summary.problems:
            return Card(summary.title, short(summary.problems[0]), choose, "BROKEN", broken=True, entry=entry)
        if entry.is_pack:
            best = self._progress_in_pack(summary)
        else:
            best = "" if self.for_two else self._best(summary.preview.levels_key)
        return Card(summary.title, summary.about, choose, "{ }", entry=entry, thumbnail=summary.preview, best=best)

    def _best(self, levels_key: str) -> str:
        return f"Best {self.best_scores[levels_key]}" if levels_key in self.best_scores else ""

    def _progress_in_pack(self, summary: LevelSummary) -> str:
        assert summary.pack
        campaign = summary.pack.campaign
        if campaign not in self.medals:
            self.app.progress.inherit(summary.pack, summary.level_keys.get)
            records = self.app.progress.records(ProgressKey(campaign, self.app.settings.difficulty, ""))
            self.medals[campaign] = sum(len(record.medals) for record in records.values())
        won = self.medals[campaign]
        return f"Pack · {count(won, 'medal') if won else count(len(summary.levels), 'level')}"

    def _choose(self, entry: CatalogEntry) -> None:
        if entry.is_pack:
            self.catalog.stop()
            open_pack(self.app, entry.path)
        elif self.for_two:
            self._play_versus(entry.path)
        else:
            self._ask_about(entry)

    def _ask_about(self, entry: CatalogEntry) -> None:
        card = self._card(entry)
        answers: dict[str, Callable[[], object] | None] = {}
        if not card.broken:
            answers["Play"] = partial(self._play, entry.path)
            if not entry.summary or _may_have_ghost(entry.summary):
                answers["Two players"] = partial(self._play_versus, entry.path)
        answers["Design a copy" if entry.number else "Design"] = partial(self._design, entry.path)
        answers["Back"] = None
        self.app.push(Dialog(self.app, card.title, card.about if entry.summary else "", answers))

    def _play(self, path: Path) -> None:
        self.catalog.stop()
        play_level(self.app, path)

    def _play_versus(self, path: Path) -> None:
        self.catalog.stop()
        level = load_or_report(self.app, path)
        if level and board_of(level).ghosts:
            self.app.push(*start_versus(self.app, [Match.of([level])]))
        elif level:
            self.app.report("This level has no ghost for a second player to steer.")

    def _play_endless(self) -> None:
        self.catalog.stop()
        self.app.push(PlayScene(EndlessMode(self.app, Match.endless())))

    def _ask_about_new(self) -> None:
        self.catalog.stop()
        ask_about_new_level(self.app)

    def _design(self, path: Path) -> None:
        self.catalog.stop()
        open_in_designer(self.app, lambda: path)


def _may_have_ghost(summary: LevelSummary) -> bool:
    """Of a level in a pack that holds code, nothing is known."""
    return (
        summary.holds_code or bool(summary.facts and summary.facts.ghosts) or any(map(_may_have_ghost, summary.levels))
    )

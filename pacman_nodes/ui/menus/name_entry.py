"""Entering a name for the leaderboard: typed, or picked letter by letter with a mouse or a pad."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from datetime import date

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes.game.game import Game
from pacman_nodes.saves.scores import Leaderboard, Score
from pacman_nodes.saves.settings import NAME_LENGTH
from pacman_nodes.ui.app import App, Scene
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, PANEL, RAISED, TEXT, YELLOW
from pacman_nodes.ui.art.themes import CLASSIC, kept_backdrop
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.widgets.focus import FocusGrid

_SPACE, _DELETE, _DONE = "Space", "Delete", "Done"
_ROWS = (tuple("ABCDEFGHIJ"), tuple("KLMNOPQRST"), tuple("UVWXYZ-.!?"), tuple("0123456789"), (_SPACE, _DELETE, _DONE))
_KEYS = tuple(key for row in _ROWS for key in row)
_WIDTH = 23
_NAMELESS = "PLAYER"
_ARROWS = (pygame.K_UP, pygame.K_LEFT, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_F11)


class NameEntryScene(Scene):
    def __init__(self, app: App, leaderboard: Leaderboard, game: Game, then: Callable[[int | None], None]) -> None:
        super().__init__(app)
        self.leaderboard, self.game, self.then = leaderboard, game, then
        self.name = app.settings.name
        self.offered = bool(self.name)  # the last name used gives way to the first letter of a new one
        self.focus = FocusGrid(app, lambda index: self._press(_KEYS[index]), [len(row) for row in _ROWS])
        self.focus.selected = _KEYS.index(_DONE)
        self.saved: Score | None = None
        self.leaning = bool(app.controls.directions.held)  # on a key from the game, whose repeats are no part of a name

    def reads_text(self) -> bool:
        return True

    def shown(self) -> None:
        self.app.controls.forget_held()

    def closed(self) -> None:
        self._save()  # closing the window must not lose the score

    def take(self, event: Event) -> bool:
        self.leaning = self.leaning and event.type not in (pygame.KEYDOWN, pygame.KEYUP)
        if event.type == pygame.TEXTINPUT and not self.leaning:
            self._type(event.text)
            self.focus.selected = _KEYS.index(_DONE)
        elif event.type == pygame.KEYDOWN and event.key not in _ARROWS:
            # Letters are for typing here, whatever they are bound to.
            if event.key == pygame.K_BACKSPACE:
                self._press(_DELETE)
            elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                self.act(Action.CONFIRM)
            elif event.key == pygame.K_ESCAPE:
                self._press(_DONE)
            return True
        return self.focus.take(event)

    def act(self, action: Action) -> None:
        if action in (Action.BACK, Action.PAUSE):
            self._press(_DELETE if action is Action.BACK else _DONE)
        else:
            self.focus.act(action)

    def draw(self, surface: Surface) -> None:
        surface.blit(kept_backdrop(surface.size, CLASSIC))
        page = Page(surface)
        page.write("YOU MADE THE TOP TEN", 0, 4, 1.2, YELLOW)
        page.write(str(self.game.score), 0, 8, 2.2)
        page.write("Type your name, or pick its letters", 0, 12, 0.6, FAINT)
        field = page.rect(0, 15, _WIDTH, 3)
        pygame.draw.rect(surface, PANEL, field, border_radius=round(page.unit / 2))
        text = page.write(self.name, 0, 15, 1.3, FAINT if self.offered else TEXT)
        surface.fill(YELLOW, (text.right, field.centery - 0.8 * page.unit, max(2, page.unit / 7), 1.6 * page.unit))
        for row, labels in enumerate(_ROWS):
            width = _WIDTH / len(labels)
            for col, label in enumerate(labels):
                x, y, chosen = (col + 0.5) * width - _WIDTH / 2, 19.5 + 2.4 * row, label == _KEYS[self.focus.selected]
                rect = self.focus.cells[_KEYS.index(label)] = page.rect(x, y, width - 0.25, 2.15)
                pygame.draw.rect(surface, YELLOW if chosen else RAISED, rect, border_radius=round(page.unit / 3))
                page.write(label, x, y, 0.8, BACKGROUND if chosen else TEXT)

    def _press(self, key: str) -> None:
        self.app.speaker.click("choose")
        if key == _DONE:
            score = self._save()
            top = self.app.scores.top(self.leaderboard)
            self.then(max((rank for rank, other in enumerate(top) if other == score), default=None))
        elif key == _DELETE:
            self.name, self.offered = self.name[:-1], False
        else:
            self._type(" " if key == _SPACE else key)

    def _type(self, text: str) -> None:
        typed = ("" if self.offered else self.name) + "".join(filter(str.isprintable, text))
        self.name, self.offered = unicodedata.normalize("NFC", typed).lstrip()[:NAME_LENGTH], False

    def _save(self) -> Score:
        if self.saved is None:
            name = self.name.strip()
            self.saved = keep_score(self.app, self.leaderboard, self.game, name)
            if name and name != self.app.settings.name:
                self.app.change(name=name)
        return self.saved


def keep_score(app: App, leaderboard: Leaderboard, game: Game, name: str) -> Score:
    score = Score(name or _NAMELESS, game.score, game.level_number, date.today().isoformat())
    app.scores.add(leaderboard, score)
    return score

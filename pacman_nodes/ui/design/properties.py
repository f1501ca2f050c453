"""The properties panel. It is made from a feature's typed fields, and so serves every kind."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Surface
from pygame.event import Event

from pacman_nodes import do
from pacman_nodes.features.feature import Feature
from pacman_nodes.features.fields import Choice, Field, Flag, Function, Place, Words
from pacman_nodes.features.goal import Goal
from pacman_nodes.features.theme import Theme
from pacman_nodes.features.when import EventClass, When
from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.colors import parse_color
from pacman_nodes.ui.app import Scene
from pacman_nodes.ui.art.looks import look_picture
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT
from pacman_nodes.ui.controls import Action
from pacman_nodes.ui.widgets.focus import is_click
from pacman_nodes.ui.widgets.menu import Button, Dial, Item, Menu, next_of
from pacman_nodes.ui.widgets.text_field import TextField
from pacman_nodes.workshop.draft import EXIT
from pacman_nodes.workshop.editor.document import Document
from pacman_nodes.workshop.editor.stored_features import is_data
from pacman_nodes.workshop.literals import value_in
from pacman_nodes.workshop.writer import literal

_WIDTH, _PITCH, _BOTTOM = 26, 1.5, 33.4
_LONGEST = 600


class PropertiesScene(Scene):
    """Each change is an edit of the drawing, which shows at once behind the panel and can be undone."""

    def __init__(
        self, over: Scene, document: Document, findings: Callable[[], Sequence[Problem]], name: str | None
    ) -> None:
        super().__init__(over.app)
        self.over, self.document, self.findings = over, document, findings
        self.typing: TextField | None = None
        self.refusal = ""
        self._show(name)

    @property
    def features(self) -> dict[str, Feature]:
        """These are the level's, and after them blank ones that it may be given."""
        draft = self.document.draft
        blank: dict[str, Feature] = {} if draft.every(Theme) else {self._free("theme"): Theme()}
        blank |= {EXIT: Goal(), self._free("trigger"): When()}
        return draft.features | {name: feature for name, feature in blank.items() if name not in draft.features}

    def reads_text(self) -> bool:
        return True

    def advance(self, seconds: float) -> None:
        self.over.advance(seconds)

    def take(self, event: Event) -> bool:
        if self.typing is None:
            return self.menu.take(event)
        key = self.typing.take(event)
        if key in ("Return", "Enter") or is_click(event):
            self._keep(self.typing.text.strip())
        elif key == "Escape":
            self.typing, self.refusal = None, ""
        return True

    def act(self, action: Action) -> None:
        if action is Action.BACK:
            self.app.pop()
        else:
            self.menu.act(action)

    def draw(self, surface: Surface) -> None:
        self.over.draw(surface)
        page, menu = Page(surface), self.menu
        box = page.rect(0, (menu.top + 35.2) / 2, _WIDTH + 1, 38 - menu.top)
        pygame.draw.rect(surface, BACKGROUND, box, border_radius=round(page.unit))
        pygame.draw.rect(surface, FAINT, box, max(1, round(page.unit / 14)), round(page.unit))
        menu.draw(page)
        if self.typing:
            self.typing.draw(page, menu.cells[menu.selected], 0.6, is_active=True)
        if looks := self.features[self.name].arguments.get("looks"):
            color = parse_color(self.features[self.name].arguments.get("color"))
            page.stamp(look_picture(round(1.5 * page.unit), looks, color), 0, menu.top)
        problems = [problem.message for problem in self.findings() if problem.message.startswith(f"{self._title()}:")]
        field = self.fields.get(menu.selected)
        advice = f"{field.keyword} is {field.allowed}" if field and field.allowed else "Esc closes this."
        mistake = self.refusal or next(iter(problems), "")
        page.paragraph(mistake or advice, _BOTTOM + 0.2, 0.48, BAD if mistake else FAINT)

    def _show(self, name: str | None) -> None:
        themes = [name for name, feature in self.features.items() if isinstance(feature, Theme)]
        self.name = name if name and name in self.features else themes[-1]
        kind = self.features[self.name].kind
        # Places are changed on the maze, and functions in the class.
        fields = [field for field in kind.fields.values() if not isinstance(field, Place | Function)]
        self.fields = dict(enumerate(fields, 1))
        items = [Dial(kind.__name__, self._title, self._turn_feature), *map(self._item, fields)]
        items += [Button("Remove it", self._remove), Button("Close", self.app.pop)]
        self.menu = Menu(self.app, items, _BOTTOM - len(items) * _PITCH, _WIDTH, _PITCH)

    def _title(self) -> str:
        return self.document.stored.features.goal_name if self.name == EXIT and self.document.stored else self.name

    def _free(self, stem: str) -> str:
        taken = {
            *self.document.draft.features,
            *(self.document.stored.protection.names if self.document.stored else ()),
        }
        return next(name for name in (stem, *(f"{stem}_{number}" for number in range(2, 999))) if name not in taken)

    def _turn_feature(self, change: int) -> None:
        self._show(next_of(list(self.features), self.name, change))

    def _item(self, field: Field[Any, Any]) -> Item:
        def value() -> Any:
            return self.features[self.name].arguments.get(field.keyword, field.default)

        def text() -> str:
            return (
                ""
                if value() in (None, ())
                else value()
                if isinstance(value(), str)
                else literal(field.written(value()))
            )

        def turn(options: list[Any], change: int) -> None:
            self._set(field, options[(options.index(value()) + change) % len(options) if value() in options else 0])

        if isinstance(field, Flag | Choice | EventClass):
            options = [False, True] if isinstance(field, Flag) else [*field.choices]
            options += [] if field.required or field.default is not None else [None]
            return Dial(field.keyword, lambda: text().removeprefix("events.") or "-", partial(turn, options))
        return Button(
            field.keyword, lambda: setattr(self, "typing", TextField(text(), _LONGEST)), lambda: text() or "-"
        )

    def _keep(self, text: str) -> None:
        field = self.fields[self.menu.selected]
        try:
            is_bare = isinstance(field, Words) or re.fullmatch(r"#\w+|(?!True|False)[a-zA-Z_ ]+", text)
            value = None if not text else text.strip("\"'") if is_bare else value_in(text)
            if not is_data(value) and value is not None:
                raise ValueError(f"{field.keyword} must be {field.allowed}")
        except ValueError as error:
            self.refusal = str(error)
        else:
            self.typing = None
            self._set(field, value)

    def _set(self, field: Field[Any, Any], value: object) -> None:
        feature, stored = self.features[self.name], self.document.stored
        if stored and not is_data(stored.features.given(self._title()).get(field.keyword, "")):
            self.refusal = f"The level's code gives {field.keyword}. Change it in the class."
            return
        if isinstance(feature, When) and not feature.arguments:
            feature = When(then=(do.Say("Hello!"),), after=None if field.keyword in ("event", "every") else 5)
        changed = feature.but(**{field.keyword: None if value == field.default else value})
        self.refusal = " ".join(self.document.edit(lambda edit: edit.features.put(self.name, changed)))

    def _remove(self) -> None:
        self.refusal = " ".join(self.document.edit(lambda edit: edit.features.remove(self.name)))
        self._show(self.name)

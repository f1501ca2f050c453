"""The settings screen, and the one on which the player chooses keys and buttons."""

from __future__ import annotations

from functools import partial
from math import ceil

import msgspec
import pygame
from pygame import Rect, Surface
from pygame.event import Event

from pacman_nodes.loading.discovery import CAMPAIGN
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.rules.rulebook import difficulties, open_rulebook
from pacman_nodes.saves.progress import HATS
from pacman_nodes.saves.settings import Buttons, Keys
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import FAINT, TEXT, YELLOW
from pacman_nodes.ui.controls import Action, Device, label_of, name_of
from pacman_nodes.ui.stage.actors import hat_picture
from pacman_nodes.ui.widgets.focus import is_click, is_first_click
from pacman_nodes.ui.widgets.menu import Button, Dial, Item, Menu, MenuScene, next_of

Bindings = dict[str, tuple[str, ...]]
_LABELS = {Action.BACK: "Back, pause", Action.GRAPH: "Show nodes", Action.FULLSCREEN: "Full screen"}
# Each column's title, device, place among that device's bindings, and middle.
_COLUMNS: tuple[tuple[str, Device, int, float], ...] = (
    ("KEY", "keys", 0, -1),
    ("OR", "keys", 1, 4.2),
    ("GAMEPAD", "buttons", 0, 9.8),
)
_PATIENCE = 5  # seconds; any button may be the one wanted, so a pad cancels by waiting
_HINT = "Choose a key or a button to change it. The left stick always steers."


class BindingsScene(MenuScene):
    heading = "CONTROLS"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.listening: Action | None = None
        self.time_left = 0.0
        self.column = 0
        self.columns: list[Rect] = []
        self.news = ""
        items = [Button(_label(action), partial(self._listen, action)) for action in Action]
        items += [Button("Restore the defaults", self._restore), Button("Back", app.pop)]
        self.menu = Menu(app, items, top=8, width=27, pitch=1.8)

    def take(self, event: Event) -> bool:
        if self.listening is None:
            if event.type == pygame.MOUSEMOTION or is_click(event):
                under = [index for index, rect in enumerate(self.columns) if rect.left <= event.pos[0] < rect.right]
                self.column = under[0] if under else self.column
            return super().take(event)
        escape = event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_ESCAPE
        if is_first_click(event) or (escape and self.listening is not Action.BACK):
            self.listening = None
        elif event.type == pygame.KEYDOWN:
            self._bind(self.listening, "keys", event.scancode)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            self._bind(self.listening, "buttons", event.button)
        return True

    def act(self, action: Action) -> None:
        if action.direction and action.direction.dx:
            self.column = (self.column + action.direction.dx) % len(_COLUMNS)
        else:
            super().act(action)

    def advance(self, seconds: float) -> None:
        if self.listening:
            self.app.stale |= ceil(self.time_left) != ceil(self.time_left - seconds)
            self.time_left -= seconds
            self.listening = self.listening if self.time_left > 0 else None

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        page = Page(surface)
        self.columns = [page.rect(x, 0, 5.2, 1) for *_, x in _COLUMNS]
        for column, (title, device, slot, x) in enumerate(_COLUMNS):
            page.write(title, x, 6.2, 0.45, FAINT)
            for row, action in enumerate(Action):
                names = getattr(getattr(self.app.settings, device), action.value)[slot : slot + 1]
                y, chosen = self.menu.top + row * self.menu.pitch, (row, column) == (self.menu.selected, self.column)
                text = "?" if chosen and self.listening else label_of(device, names[0]) if names else "-"
                page.write(text, x, y, 0.6, YELLOW if chosen else TEXT, room=4.9)
                if chosen:
                    pygame.draw.rect(surface, YELLOW, page.rect(x, y, 5.2, 1.35), 1, round(page.unit / 3))
        cancel = "A click" if self.listening is Action.BACK else "Esc"
        prompt = f"Press the new key or button. {cancel} cancels, or wait {ceil(self.time_left)} s."
        hint = prompt if self.listening else self.news or _HINT
        page.paragraph(hint, 31.5, 0.6, FAINT if hint is _HINT else YELLOW)

    def _listen(self, action: Action) -> None:
        self.listening, self.time_left, self.news = action, _PATIENCE, ""

    def _restore(self) -> None:
        self.news = ""
        self.app.change(keys=Keys(), buttons=Buttons())

    def _bind(self, action: Action, device: Device, code: int) -> None:
        name = name_of(device, code)
        if name is None:
            return
        current = getattr(self.app.settings, device)
        before = msgspec.structs.asdict(current)
        after = rebound(before, action.value, name, _COLUMNS[self.column][2] if device == "keys" else 0)
        self.listening = None
        if name not in after[action.value]:
            self.news = f"{label_of(device, name)} is all that another action has. Give that one another first."
        for other in Action:
            if other is not action and after[other.value] != before[other.value]:
                left = " or ".join(label_of(device, kept) for kept in after[other.value]) or "nothing"
                self.news = f"{label_of(device, name)} was taken from {_label(other)}, which now has {left}."
        self.app.change(**{device: type(current)(**after)})


def rebound(bindings: Bindings, action: str, name: str, slot: int) -> Bindings:
    """`name` takes a slot of the action. Another action that is left with no binding gets the one it replaced."""
    own = bindings[action]
    if name in own:
        return bindings
    replaced = own[slot : slot + 1]
    changed = {
        other: tuple(known for known in names if known != name) or (replaced if names else ())
        for other, names in bindings.items()
    }
    if not all(
        changed[needed] for needed in ("up", "left", "down", "right", "confirm", "back") if bindings.get(needed)
    ):
        return bindings  # menus could no longer be worked
    return changed | {action: (*own[:slot], name, *own[slot + 1 :])}


def _label(action: Action) -> str:
    return _LABELS.get(action, action.value.title())


class SettingsScene(MenuScene):
    heading = "SETTINGS"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        rows: list[tuple[Item, str]] = [
            (Dial("Difficulty", lambda: app.settings.difficulty.title(), self._turn_difficulty), ""),
            (
                Dial("Hat", lambda: app.settings.hat.title() or "None", self._turn_hat),
                "The campaign's medals win hats.",
            ),
            (self._percent("Volume", "volume", 0), ""),
            (self._percent("Music", "music_volume", 0), "How loud the music is beside the other sounds."),
            (Dial("Sound", lambda: _word(not app.muted), lambda _: app.change(muted=not app.muted)), ""),
            (self._percent("Game speed", "game_speed", 50), "Slower games have leaderboards of their own."),
            (self._switch("Late turns", "late_turns"), "A turn pressed a moment too late is still taken."),
            (self._switch("Race your best time", "race_best_time"), "In the campaign, a faint Pac-Man runs it again."),
            (
                Dial("Hints", lambda: _word(app.settings.hints), self._turn_hints),
                "Each shows once. Off and on brings them back.",
            ),
            (self._switch("Colour-blind palette", "color_blind"), "Safer colours, and a mark on each ghost."),
            (self._switch("Reduced flashing", "reduced_flashing"), "Nothing blinks. Ghosts turn white as fright ends."),
            (
                Dial("Full screen", lambda: _word(app.fullscreen), lambda _: app.change(fullscreen=not app.fullscreen)),
                "",
            ),
            (Button("Controls", lambda: app.push(BindingsScene(app))), "Choose your own keys and buttons."),
            (Button("Back", app.pop), ""),
        ]
        self.hints = [hint for _, hint in rows]
        self.menu = Menu(app, [item for item, _ in rows], top=5.8, width=25, pitch=1.72)

    def draw_page(self, page: Page) -> None:
        summary = open_rulebook(self.app.settings.difficulty).for_level(1).summary
        page.write(self.hints[self.menu.selected] if self.menu.selected else summary, 0, 30.2, 0.56, FAINT)
        for index, spec in enumerate(CLASSIC_GHOSTS.values()):
            picture = sprites.ghost(round(2.6 * page.unit), spec, RIGHT, 0, "normal", self.app.settings.color_blind)
            page.stamp(picture, 4 * index - 4, 33.6)
        page.stamp(sprites.pacman(round(2.6 * page.unit), RIGHT, 3), -8, 33.6)
        if self.app.settings.hat:
            page.stamp(hat_picture(round(2.6 * page.unit), self.app.settings.hat), -8, 33.6)

    def _turn_difficulty(self, change: int) -> None:
        self.app.change(difficulty=next_of(difficulties(), self.app.settings.difficulty, change))

    def _turn_hat(self, change: int) -> None:
        medals, worn = self.app.progress.most_medals(CAMPAIGN), self.app.settings.hat
        hats = ["", *(hat for hat, price in HATS.items() if medals >= price or hat == worn)]
        self.app.change(hat=next_of(hats, worn, change))

    def _turn_hints(self, change: int) -> None:
        self.app.change(hints=not self.app.settings.hints, hints_seen=())

    def _percent(self, label: str, name: str, least: int) -> Dial:
        def turn(change: int) -> None:
            value = getattr(self.app.settings, name) + 10 * change
            self.app.change(**{name: max(least, min(100, value))})

        return Dial(label, lambda: f"{getattr(self.app.settings, name)}%", turn)

    def _switch(self, label: str, name: str) -> Dial:
        def turn(change: int) -> None:
            self.app.change(**{name: not getattr(self.app.settings, name)})

        return Dial(label, lambda: _word(getattr(self.app.settings, name)), turn)


def _word(on: bool) -> str:
    return "On" if on else "Off"

"""The controls screen, which shows the keys and buttons and lets the player choose others."""

from __future__ import annotations

from functools import partial

import msgspec
import pygame
from pygame.event import Event

from pacman_nodes.saves.settings import Buttons, Keys
from pacman_nodes.ui.app import App
from pacman_nodes.ui.art.palette import FAINT, TEXT
from pacman_nodes.ui.controls import Action, Device, name_of
from pacman_nodes.ui.menu import Button, Menu, MenuScene, is_click
from pacman_nodes.ui.scene import Page

_LABELS = {Action.BACK: "Back, pause", Action.GRAPH: "Show nodes", Action.FULLSCREEN: "Full screen"}
_PATIENCE = 5  # seconds; any key may be the one wanted, so only waiting or a click cancels


class BindingsScene(MenuScene):
    heading = "CONTROLS"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.listening: Action | None = None
        self.waited = 0.0
        items = [Button(_LABELS.get(action, action.value.title()), partial(self._listen, action)) for action in Action]
        items += [
            Button("Restore the defaults", lambda: app.change(keys=Keys(), buttons=Buttons())),
            Button("Back", app.pop),
        ]
        self.menu = Menu(app, items, top=8, width=27, pitch=1.8)

    def take(self, event: Event) -> bool:
        if self.listening is None:
            return super().take(event)
        if event.type == pygame.KEYDOWN:
            self._bind(self.listening, "keys", event.scancode)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            self._bind(self.listening, "buttons", event.button)
        elif is_click(event):
            self.listening = None
        return True

    def advance(self, seconds: float) -> None:
        self.waited += seconds
        if self.listening and self.waited > _PATIENCE:
            self.listening = None
            self.app.stale = True

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        page = Page(surface)
        for title, device, x in (("KEYS", "keys", -2.5), ("GAMEPAD", "buttons", 7)):
            page.write(title, x, 6.2, 0.45, FAINT, "left")
            for index, action in enumerate(Action):
                names = getattr(getattr(self.app.settings, device), action.value)
                text = ", ".join(name.replace("dpad", "D-pad").replace("_", " ").capitalize() for name in names)
                shown = "..." if action is self.listening else text or "-"
                page.write(shown, x, self.menu.top + index * self.menu.pitch, 0.6, TEXT, "left", 9 if x < 0 else 6)
        hint = "Choose an action to give it another key or button. The left stick always steers."
        if self.listening:
            hint = "Press the new key or button, or wait to leave it as it is."
        page.paragraph(hint, 31.5, 0.6, TEXT if self.listening else FAINT)

    def _listen(self, action: Action) -> None:
        self.listening, self.waited = action, 0

    def _bind(self, action: Action, device: Device, code: int) -> None:
        name = name_of(device, code)
        if name is None:
            return
        current = getattr(self.app.settings, device)
        bound = rebound(msgspec.structs.asdict(current), action.value, name)
        self.listening = None
        self.app.change(**{device: type(current)(**bound)})


def rebound(bindings: dict[str, tuple[str, ...]], action: str, name: str) -> dict[str, tuple[str, ...]]:
    """`name` takes the place of the action's last binding. An action that is left with none gets that one."""
    own = bindings[action]
    if name in own:
        return bindings
    changed = {
        other: tuple(known for known in names if known != name) or (own[-1:] if names else ())
        for other, names in bindings.items()
    }
    return changed | {action: (*own[:-1], name)}

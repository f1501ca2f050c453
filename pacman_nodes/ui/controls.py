"""One map from keys, buttons and sticks to actions, and the direction that they add up to."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from enum import Enum
from typing import Literal

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.saves.settings import Settings
from pacman_nodes.saves.settings_file import SettingsFile

Device = Literal["keys", "buttons"]


class Action(Enum):
    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"
    CONFIRM = "confirm"
    BACK = "back"
    PAUSE = "pause"
    GRAPH = "graph"
    MUTE = "mute"
    FULLSCREEN = "fullscreen"

    @property
    def direction(self) -> Direction | None:
        return Direction.__members__.get(self.name)


def _named(prefix: str) -> dict[str, int]:
    return {name[len(prefix) :].lower(): code for name, code in vars(pygame).items() if name.startswith(prefix)}


CODES: dict[Device, dict[str, int]] = {"keys": _named("KSCAN_"), "buttons": _named("CONTROLLER_BUTTON_")}
_ALIASES = {"enter": "return", "esc": "escape", "shift": "lshift", "ctrl": "lctrl", "alt": "lalt"}
_ACROSS = (Action.LEFT, Action.RIGHT)
_STICK = {pygame.CONTROLLER_AXIS_LEFTX: _ACROSS, pygame.CONTROLLER_AXIS_LEFTY: (Action.UP, Action.DOWN)}
# Two thresholds, so that a stick that trembles on one of them does not chatter.
_STICK_ON, _STICK_OFF = 17000, 11000
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.09
_TAP_TICKS = 18


class Controls:
    def __init__(self, settings: SettingsFile) -> None:
        self.settings = settings
        self.bindings: dict[tuple[Device, int], Action] = {}
        self.pads: dict[int, controller.Controller] = {}
        self.held: dict[tuple[Hashable, ...], Action] = {}  # directions, oldest first, by device and control
        self.taps: deque[Direction] = deque(maxlen=2)
        self.hushed = 0
        self.held_for = 0.0
        self.bind()

    def bind(self) -> None:
        """An action that is left with no usable name gets its default, so that a slip cannot lock anybody out."""
        self.bindings.clear()
        lost: list[tuple[Device, Action]] = []
        for device in CODES:
            for action in Action:
                names = getattr(getattr(self.settings.values, device), action.value)
                bound = [self._bind_name(device, name, action) for name in names]
                if bound and not any(bound):
                    lost.append((device, action))
        for device, action in lost:
            for name in getattr(getattr(Settings(), device), action.value):
                self.bindings.setdefault((device, CODES[device][name]), action)
        self.bindings.setdefault(("keys", pygame.KSCAN_KP_ENTER), Action.CONFIRM)

    def _bind_name(self, device: Device, name: str, action: Action) -> bool:
        code = CODES[device].get(_ALIASES.get(name.lower(), name.lower()))
        owner = None if code is None else self.bindings.setdefault((device, code), action)
        if owner is not action:
            key = f"{device}.{action.value}"
            fault = f"is taken by {owner.value}" if owner else f"is unknown{did_you_mean(name, CODES[device])}"
            self.settings.report(f"{self.settings.place_of(key)}: {key}: {brief(name)} {fault}")
        return owner is action

    def start_pads(self) -> None:
        """Pads that are plugged in already announce themselves, as later ones do."""
        controller.init()

    def stop_pads(self) -> None:
        self.pads.clear()
        controller.quit()

    def translate(self, event: Event) -> Action | None:
        """Keep track of an event, and return the action that it begins, if any."""
        match event.type:
            case pygame.KEYDOWN if not _is_system_shortcut(event):
                return self._press(("keys", event.scancode), self.bindings.get(("keys", event.scancode)))
            case pygame.KEYUP:
                self._release(("keys", event.scancode))
            case pygame.CONTROLLERBUTTONDOWN:
                return self._press((event.instance_id, event.button), self.bindings.get(("buttons", event.button)))
            case pygame.CONTROLLERBUTTONUP:
                self._release((event.instance_id, event.button))
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                return self._tilt((event.instance_id, "stick", event.axis), event.value, _STICK[event.axis])
            case pygame.CONTROLLERDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self.pads.pop(event.instance_id, None)
                self.held = {key: action for key, action in self.held.items() if key[0] != event.instance_id}
        return None

    def steering(self) -> Direction | None:
        """The direction for one tick: each press in its turn, however short, and then the newest that is held."""
        self.hushed = max(0, self.hushed - 1)
        if self.taps:
            return self.taps.popleft()
        return next(reversed(self.held.values())).direction if self.held and not self.hushed else None

    def repeated(self, seconds: float) -> Action | None:
        """A direction that is held long enough to move on in a menu."""
        if not self.held:
            return None
        self.held_for += min(seconds, _REPEAT_EVERY)
        if self.held_for < _REPEAT_AFTER:
            return None
        self.held_for -= _REPEAT_EVERY
        return next(reversed(self.held.values()))

    def forget_taps(self) -> None:
        self.taps.clear()
        self.held_for = 0

    def _press(self, control: tuple[Hashable, ...], action: Action | None) -> Action | None:
        if action and action.direction:
            self.held.pop(control, None)
            self.held[control] = action
            self.taps.append(action.direction)
            self.hushed, self.held_for = 0, 0
        return action

    def _release(self, control: tuple[Hashable, ...]) -> None:
        newest = next(reversed(self.held), None) == control
        released = self.held.pop(control, None)
        if released and newest and self.held:
            # A turn tapped while another key stays down must not be wiped out by that key on the next tick.
            older = next(reversed(self.held.values()))
            sideways = (released in _ACROSS) != (older in _ACROSS)
            self.hushed = _TAP_TICKS if sideways else 0

    def _tilt(self, control: tuple[Hashable, ...], value: int, actions: tuple[Action, Action]) -> Action | None:
        action = actions[value > 0]
        if abs(value) >= _STICK_ON and self.held.get(control) is not action:
            return self._press(control, action)
        if abs(value) < _STICK_OFF or self.held.get(control) is not action:
            self._release(control)
        return None

    def _plug_in(self, index: int) -> None:
        try:
            pad = controller.Controller(index)
            # The reference must be kept, or the pad's events stop.
            self.pads.setdefault(pad.as_joystick().get_instance_id(), pad)
        except pygame.error:
            pass  # unplugged again already


def _is_system_shortcut(event: Event) -> bool:
    """A key pressed with Cmd or the Windows key, such as Cmd+M, which minimises. Those two can still be bound."""
    return bool(event.mod & pygame.KMOD_GUI) and event.scancode not in (pygame.KSCAN_LGUI, pygame.KSCAN_RGUI)


def name_of(device: Device, code: int) -> str | None:
    return next((name for name, known in CODES[device].items() if known == code), None)

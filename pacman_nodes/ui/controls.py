"""One map from keys, buttons and sticks to actions, and the direction that they add up to."""

from __future__ import annotations

from enum import Enum
from typing import Literal

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.saves.settings import Settings
from pacman_nodes.saves.settings_file import SettingsFile
from pacman_nodes.ui.direction_keys import Control, DirectionKeys
from pacman_nodes.ui.keyboard import printed_keys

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


class Controls:
    def __init__(self, settings: SettingsFile) -> None:
        self.settings = settings
        self.bindings: dict[tuple[Device, int], Action] = {}
        self.pads: dict[int, controller.Controller] = {}
        self.seats: dict[int, int] = {}  # each pad's place in the order of players, by its id
        self._makes: dict[int, str] = {}  # of the pad that last had each seat
        self.directions = DirectionKeys()  # everybody's together
        self.players = DirectionKeys(), DirectionKeys()
        self.last_player = 0  # of two, who began the latest action
        self._second_players_keys: set[int] = set()
        self.held_for = 0.0
        self.bind()

    def bind(self) -> None:
        """An action that is left with no usable name gets its default, so that a slip cannot lock anybody out."""
        self.bindings.clear()
        self._second_players_keys.clear()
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
        self._share_keyboard()

    def keys_of(self, player: int, action: Action) -> list[str]:
        """The names of the keys by which one of two players gives an action."""
        codes = [code for (device, code), bound in self.bindings.items() if device == "keys" and bound is action]
        return [name_of("keys", code) or "" for code in codes if (code in self._second_players_keys) == bool(player)]

    def has_pad(self, player: int) -> bool:
        return any(min(seat, 1) == player for seat in self.seats.values())

    def _share_keyboard(self) -> None:
        """Of two players, the first has each action's first key, and the second its second."""
        for action in Action:
            codes = [code for (device, code), bound in self.bindings.items() if device == "keys" and bound is action]
            self._second_players_keys.update(code for code in codes[1:2] if code != pygame.KSCAN_KP_ENTER)

    def _player_of(self, control: Control) -> int:
        if control[0] == "keys":
            return int(control[1] in self._second_players_keys)
        return int(any(seat for pad, seat in self.seats.items() if pad == control[0]))

    def _bind_name(self, device: Device, name: str, action: Action) -> bool:
        code = code_of(device, name)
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
        self.seats.clear()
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
                self.seats.pop(event.instance_id, None)
                for directions in (self.directions, *self.players):
                    directions.release_device(event.instance_id)
        return None

    def repeated(self, seconds: float) -> Action | None:
        """A direction that is held long enough to move on in a menu."""
        direction = self.directions.newest_held
        if direction is None:
            return None
        self.held_for += min(seconds, _REPEAT_EVERY)
        if self.held_for < _REPEAT_AFTER:
            return None
        self.held_for -= _REPEAT_EVERY
        return Action[direction.name]

    def forget_taps(self) -> None:
        self.held_for = 0
        for directions in (self.directions, *self.players):
            directions.taps.clear()

    def forget_held(self) -> None:
        for directions in (self.directions, *self.players):
            directions.held.clear()

    def _press(self, control: Control, action: Action | None) -> Action | None:
        self.last_player = self._player_of(control)
        if action and action.direction:
            self.held_for = 0
            for directions in (self.directions, self.players[self.last_player]):
                directions.press(control, action.direction)
        return action

    def _release(self, control: Control) -> None:
        for directions in (self.directions, *self.players):
            directions.release(control)

    def _tilt(self, control: Control, value: int, actions: tuple[Action, Action]) -> Action | None:
        action = actions[value > 0]
        is_held = self.directions.held.get(control) is action.direction
        if abs(value) >= _STICK_ON and not is_held:
            return self._press(control, action)
        if abs(value) < _STICK_OFF or not is_held:
            self._release(control)
        return None

    def _plug_in(self, index: int) -> None:
        try:
            pad = controller.Controller(index)
            pad_id, make = pad.as_joystick().get_instance_id(), pad.as_joystick().get_guid()
        except pygame.error:
            return  # It has been unplugged again already.
        if pad_id not in self.pads:
            self.pads[pad_id] = pad  # The reference must be kept, or the pad's events stop.
            free = [seat for seat in range(len(self._makes) + 1) if seat not in self.seats.values()]
            # A pad that comes back gets the seat that one of its make had.
            self.seats[pad_id] = seat = min(free, key=lambda seat: self._makes.get(seat) != make)
            self._makes[seat] = make


def _is_system_shortcut(event: Event) -> bool:
    """A key pressed with Cmd or the Windows key, such as Cmd+M, which minimises. Those two can still be bound."""
    return bool(event.mod & pygame.KMOD_GUI) and event.scancode not in (pygame.KSCAN_LGUI, pygame.KSCAN_RGUI)


def code_of(device: Device, name: str) -> int | None:
    return CODES[device].get(_ALIASES.get(name.lower(), name.lower()))


def label_of(device: Device, name: str) -> str:
    """Return what to show for a name from the settings, which call a key by its place on a US keyboard."""
    printed = printed_keys().get(code_of(device, name) or 0) if device == "keys" else None
    if printed:
        return printed if printed == "ß" else printed.upper()
    return name.replace("dpad", "D-pad").replace("_", " ").capitalize()


def name_of(device: Device, code: int) -> str | None:
    return next((name for name, known in CODES[device].items() if known == code), None)

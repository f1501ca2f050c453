"""One map from keys, buttons and sticks to actions, the direction that they add up to, and the names of keys."""

from __future__ import annotations

import sys
import unicodedata
from collections import deque
from collections.abc import Hashable
from enum import Enum
from typing import Literal

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.saves.settings import Settings, SettingsFile

_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_LATIN = range(ord("!"), 0x250)
Control = tuple[Hashable, ...]  # a device, and a key, button or axis of it
_TAP_TICKS = 18
Device = Literal["keys", "buttons"]


def printed_keys() -> dict[int, str]:
    """Return the Latin letter, digit or sign that each key bears, by scancode. The window must be open."""
    # The wrapper is indexed by keycode, so over a range it tells the scancode of each character.
    scancodes = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    places = {scancodes[code]: chr(code) for code in _LATIN}
    return {place: sign for place, sign in places.items() if 0 < place < pygame.KSCAN_CAPSLOCK or sign == "<"}


def hides_plus_or_minus() -> bool:
    """Tell whether + or - shares its key with a digit, as in France and Switzerland. Only text then reveals it."""
    signs = set(printed_keys().values())
    return "-" not in signs or not signs & {"+", "="}


def key_of(event: Event) -> str:
    """Name a key press as shortcuts are written, such as "Ctrl+S".

    Plus and minus go by what was typed. Digits go by their place, since some layouts put them behind Shift. Letters go
    by what is printed on the key, unless that is in another script: such keyboards show the QWERTY letter beside it.
    """
    if getattr(event, "typed", "") in ("+", "-"):
        name: str = event.typed
    elif pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        name = str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    elif pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and _is_not_latin(event.key):
        name = chr(ord("A") + event.scancode - pygame.KSCAN_A)
    else:
        name = pygame.key.name(event.key).strip("[]").capitalize()
    if not event.mod & _CONTROL:
        if event.mod & pygame.KMOD_SHIFT and len(name) == 1 and name.isalpha():
            return f"Shift+{name}"
        return "+" if name == "=" else name
    return "Ctrl+Y" if name == "Z" and event.mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"


def _is_not_latin(key: int) -> bool:
    if key == pygame.K_UNKNOWN:
        return True
    return 0x7F < key <= sys.maxunicode and not unicodedata.name(chr(key), "").startswith("LATIN")


class DirectionKeys:
    def __init__(self) -> None:
        self.held: dict[Control, Direction] = {}  # oldest first
        self.taps: deque[Direction] = deque(maxlen=2)
        self._ignore_held_for = 0  # ticks

    @property
    def newest_held(self) -> Direction | None:
        return next(reversed(self.held.values()), None)

    def steering(self) -> Direction | None:
        """Return the direction for one tick: each press in its turn, however short, and then the newest
        that is held.
        """
        self._ignore_held_for = max(0, self._ignore_held_for - 1)
        if self.taps:
            return self.taps.popleft()
        return None if self._ignore_held_for else self.newest_held

    def press(self, control: Control, direction: Direction) -> None:
        self.held.pop(control, None)
        self.held[control] = direction
        self.taps.append(direction)
        self._ignore_held_for = 0

    def release(self, control: Control) -> None:
        was_newest = next(reversed(self.held), None) == control
        released, older = self.held.pop(control, None), self.newest_held
        if released and was_newest and older:
            # A turn tapped while another key stays down must not be wiped out by that key on the next tick.
            self._ignore_held_for = _TAP_TICKS if abs(released.dx) != abs(older.dx) else 0

    def release_device(self, device: Hashable) -> None:
        self.held = {control: direction for control, direction in self.held.items() if control[0] != device}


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
        """Return the names of the keys by which one of two players gives an action."""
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
        """Return a direction that is held long enough to move on in a menu."""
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
    """Tell whether a key is pressed with Cmd or the Windows key, such as Cmd+M, which minimises.

    Those two can still be bound.
    """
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

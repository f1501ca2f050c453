"""The viewer's keys, as they are shown under it."""

from __future__ import annotations

from pacman_nodes.ui.controls import Action, Controls, Device, label_of, name_of
from pacman_nodes.ui.replay.panel import KeyHelp

_SHORT_NAMES = {"escape": "esc", "return": "enter", "back": "select"}


def key_help(controls: Controls, paused: bool, at_end: bool) -> tuple[KeyHelp, ...]:
    """They follow the player's bindings, and are a pad's while one is plugged in."""
    device: Device = "buttons" if controls.pads else "keys"

    def names(*actions: Action) -> tuple[str, ...]:
        return tuple(_name(controls, device, action) for action in actions)

    return (
        (names(Action.CONFIRM), "again" if at_end else "play" if paused else "pause"),
        (names(Action.LEFT, Action.RIGHT), "a tick" if paused else "5 s"),
        (names(Action.UP, Action.DOWN), "speed"),
        (("LB", "RB") if controls.pads else ("PgUp", "PgDn"), "marks"),
        (names(Action.GRAPH), "graphs"),
        (names(Action.BACK), "back"),
    )


def _name(controls: Controls, device: Device, action: Action) -> str:
    bound = [
        name_of(device, code) for (kind, code), given in controls.bindings.items() if (kind, given) == (device, action)
    ]
    name = "space" if "space" in bound else next(filter(None, bound), "?")
    return label_of(device, _SHORT_NAMES.get(name, name).removeprefix("dpad_"))

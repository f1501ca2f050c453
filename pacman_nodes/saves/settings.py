"""The player's settings, and their defaults."""

from typing import Annotated

from msgspec import Meta, Struct

from pacman_nodes.rules.rulebook import DEFAULT_DIFFICULTY

NAME_LENGTH = 12

Names = Annotated[tuple[Annotated[str, Meta(max_length=30)], ...], Meta(max_length=8)]
Size = Annotated[tuple[Annotated[int, Meta(ge=1, le=100_000)], ...], Meta(min_length=2, max_length=2)]


class Keys(Struct, frozen=True):
    """Keys are named by their place on a US keyboard, so WASD is the same four keys on every layout."""

    up: Names = ("up", "w")
    left: Names = ("left", "a")
    down: Names = ("down", "s")
    right: Names = ("right", "d")
    confirm: Names = ("return", "space")
    back: Names = ("escape", "backspace")
    pause: Names = ("p",)
    graph: Names = ("g",)
    mute: Names = ("m",)
    fullscreen: Names = ("f11",)


class Buttons(Struct, frozen=True):
    up: Names = ("dpad_up",)
    left: Names = ("dpad_left",)
    down: Names = ("dpad_down",)
    right: Names = ("dpad_right",)
    confirm: Names = ("a",)
    back: Names = ("b",)
    pause: Names = ("start",)
    graph: Names = ("back",)
    mute: Names = ()
    fullscreen: Names = ()


class Settings(Struct, frozen=True):
    difficulty: Annotated[str, Meta(max_length=60)] = DEFAULT_DIFFICULTY
    volume: Annotated[int, Meta(ge=0, le=100)] = 70
    music_volume: Annotated[int, Meta(ge=0, le=100)] = 70  # as a share of `volume`
    muted: bool = False
    game_speed: Annotated[int, Meta(ge=50, le=100)] = 100
    late_turns: bool = True
    race_best_time: bool = True
    hints: bool = True
    color_blind: bool = False
    reduced_flashing: bool = False
    fullscreen: bool = False
    window_size: Size | None = None
    design_window_size: Size | None = None
    name: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""
    hints_seen: Annotated[tuple[Annotated[str, Meta(max_length=30)], ...], Meta(max_length=100)] = ()
    keys: Keys = Keys()
    buttons: Buttons = Buttons()

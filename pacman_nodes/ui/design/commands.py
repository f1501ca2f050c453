"""The design window's commands, with their keys."""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame.event import Event

from pacman_nodes.workshop.editor.tools import Tool

# The pages of the tool panel, each with its tools and their keys.
TOOL_PAGES = {
    "Maze": {
        Tool.CORRIDOR: "1",
        Tool.ERASE: "2",
        Tool.PELLETS: "3",
        Tool.POWER: "4",
        Tool.PACMAN: "5",
        Tool.HOME: "6",
        Tool.PORTAL: "7",
        Tool.ONE_WAY: "8",
        Tool.GHOST: "9",
    },
    "Features": {Tool.KEY: "K", Tool.SWITCH: "S", Tool.BRIDGE: "B", Tool.NEW_GHOST: "G", Tool.EXIT: "X"},
}
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Command(NamedTuple):
    label: str
    key: str  # as it is shown, such as "Ctrl+S"
    run: Callable[[], object]
    on: Callable[[], bool] = lambda: False
    enabled: Callable[[], bool] = lambda: True


def key_of(event: Event) -> str:
    """A key press as commands name it.

    Digits go by their place, since some layouts put them behind Shift. Letters go by what is printed on the key,
    unless that is in another script: such keyboards show the QWERTY letter beside it.
    """
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        name = str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    elif pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and _is_not_latin(event.key):
        name = chr(ord("A") + event.scancode - pygame.KSCAN_A)
    else:
        name = pygame.key.name(event.key).strip("[]").capitalize()
    if not event.mod & _CONTROL:
        return "+" if name == "=" else name
    return "Ctrl+Y" if name == "Z" and event.mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"


def _is_not_latin(key: int) -> bool:
    if key == pygame.K_UNKNOWN:
        return True
    return 0x7F < key <= sys.maxunicode and not unicodedata.name(chr(key), "").startswith("LATIN")

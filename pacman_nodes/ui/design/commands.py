"""The design window's commands, with their keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame.event import Event

_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Command(NamedTuple):
    label: str
    key: str  # as it is shown, such as "Ctrl+S"
    run: Callable[[], object]
    on: Callable[[], bool] = lambda: False
    enabled: Callable[[], bool] = lambda: True


def key_of(event: Event) -> str:
    """A key press as commands name it. Digits go by their place, since some layouts put them behind Shift."""
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        name = str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    else:
        name = pygame.key.name(event.key).strip("[]").capitalize()
    if not event.mod & _CONTROL:
        return "+" if name == "=" else name
    return "Ctrl+Y" if name == "Z" and event.mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"

"""Naming a key press, whatever the keyboard's layout."""

from __future__ import annotations

import sys
import unicodedata

import pygame
from pygame.event import Event

_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI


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
        if event.mod & pygame.KMOD_SHIFT and len(name) == 1 and name.isalpha():
            return f"Shift+{name}"
        return "+" if name == "=" else name
    return "Ctrl+Y" if name == "Z" and event.mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"


def _is_not_latin(key: int) -> bool:
    if key == pygame.K_UNKNOWN:
        return True
    return 0x7F < key <= sys.maxunicode and not unicodedata.name(chr(key), "").startswith("LATIN")

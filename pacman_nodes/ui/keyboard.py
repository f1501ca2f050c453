"""Naming keys by what is printed on them, whatever the keyboard's layout."""

from __future__ import annotations

import sys
import unicodedata

import pygame
from pygame.event import Event

_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_LATIN = range(ord("!"), 0x250)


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

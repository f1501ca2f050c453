"""Text in scripts that our lettering lacks: the order of Arabic and Hebrew, and a system font to draw them with."""

from __future__ import annotations

import unicodedata
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from unicodedata import bidirectional

import pygame
from pygame import Surface
from pygame.font import Font

_LETTERS = {"L": False, "R": True, "AL": True}  # whether they run from right to left
_DIGITS = ("EN", "AN")
_MIRRORED = str.maketrans("()[]{}<>", ")(][}{><")
_WHITE = (255, 255, 255)
_NO_CHARACTER = "\uffff"  # every font draws its box for this
_EM = 1.35  # in heights of a capital
# Fonts with many scripts, as pygame names them: for Linux, then Windows, then macOS.
_FAMILIES = (
    *("dejavusans", "notosanscjksc", "wenquanyimicrohei", "droidsansfallback", "notosans", "freesans"),
    *("segoeui", "microsoftyahei", "microsoftjhenghei", "yugothic", "malgungothic", "simsun", "msgothic"),
    *("nirmalaui", "leelawadeeui", "ebrima", "segoeuisymbol", "tahoma", "arial"),
    *("geezapro", "pingfang", "hiraginosansgb", "stheitimedium", "applesdgothicneo", "arialunicode", "arialunicodems"),
)
# Scripts whose letters join or change places, from Unicode's name to the ISO 15924 code.
_SCRIPTS = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "MALAYALAM": "Mlym",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
}


def visual_runs(text: str) -> list[tuple[str, bool]]:
    """Return the line's runs from left to right, each in reading order and with whether it is read from the right."""
    levels = _levels(text)
    runs = [
        ("".join(text[index] for index in indexes), level)
        for level, indexes in groupby(range(len(text)), levels.__getitem__)
    ]
    ordered: list[tuple[str, bool]] = []
    for embedded, group in groupby(runs, lambda run: run[1] > 0):
        span = [(run.translate(_MIRRORED), True) if level == 1 else (run, False) for run, level in group]
        ordered += reversed(span) if embedded else span
    return ordered


def _levels(text: str) -> list[int]:
    """Return a level for each character: 0 is left to right, 1 is right to left, and 2 is left to right within that."""
    classes = [bidirectional(char) for char in text]
    line_is_rtl = next((_LETTERS[kind] for kind in classes if kind in _LETTERS), False)
    # A digit sides with the letter before it; spaces and punctuation have no side yet.
    sides: list[bool | None] = []
    last = line_is_rtl
    for kind in classes:
        last = _LETTERS.get(kind, last)
        sides.append(last if kind in _LETTERS or kind in _DIGITS or kind == "NSM" else None)
    levels = []
    for index, side in enumerate(sides):
        if side is None:
            before = next((other for other in reversed(sides[:index]) if other is not None), line_is_rtl)
            after = next((other for other in sides[index:] if other is not None), line_is_rtl)
            side = before if before == after else line_is_rtl
        if side:
            levels.append(2 if _in_number(classes, index) else 1)
        else:
            levels.append(2 if line_is_rtl else 0)
    return levels


def _in_number(classes: list[str], index: int) -> bool:
    """Tell whether a character is a digit, or the point or comma between two."""
    if classes[index] == "CS" and 0 < index < len(classes) - 1:
        return classes[index - 1] in _DIGITS and classes[index + 1] in _DIGITS
    return classes[index] in _DIGITS


def split_by_font(text: str) -> list[str]:
    """Return the parts of a text that one font each can draw."""
    return ["".join(chars) for _, chars in groupby(text, _font_for)]


@lru_cache(maxsize=256)
def render(text: str, size: int, right_to_left: bool) -> tuple[Surface, int]:
    """Return one part from `split_by_font` in white, and the height of its baseline. `size` is that of a capital."""
    try:
        font = _open(_font_for(text[0]), round(size * _EM))
        font.set_script(_SCRIPTS.get(_script_name(text[0]), "Zyyy"))
        font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
        return font.render(text, True, _WHITE), font.get_ascent()
    except (pygame.error, OSError):  # such as a mark that has no width
        return Surface((0, 0)), 0


@lru_cache(maxsize=4096)
def _font_for(char: str) -> str | None:
    """Return the file of the first font that has this character. None is pygame's own font."""
    return next((path for path in _font_files(char) if _has_glyph(path, char)), None)


def _font_files(char: str) -> Iterator[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns of a system that cannot list its fonts
        installed = pygame.font.get_fonts()
    for family in (*_FAMILIES, f"notosans{_script_name(char).lower()}"):
        if family in installed and (path := pygame.font.match_font(family)):
            yield path


def _has_glyph(path: str, char: str) -> bool:
    try:
        font = _open(path, 16)
        drawn, box = (font.render(text, True, _WHITE) for text in (char, _NO_CHARACTER))
    except (pygame.error, OSError):
        return False
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(box, "RGBA")


def _open(path: str | None, pixels: int) -> Font:
    """Fonts are not kept, since they die with `pygame.quit`."""
    pygame.font.init()
    font = Font(path)
    font.point_size = pixels  # the constructor would shrink pygame's own font
    return font


def _script_name(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]

"""What a symbol suggests before its place in the maze is looked at. Points are those of the other scores."""

from __future__ import annotations

import colorsys
import re

from pacman_nodes.workshop.importers.words import Hints, keys_of, number_symbol

Points = dict[str, float]  # for each legend key

_NAMED = 8.0  # a cell that is itself a word
_HINTED = 4.0  # a constant or a comment, which may be about something else
_CHARACTERS: dict[str, Points] = {
    ".": {"pellet": 6, "floor": -1, "wall": -2},
    "·•∙⋅": {"pellet": 6, "power": 1, "floor": -2, "wall": -4},
    " ": {"floor": 4, "pellet": -1, "wall": -3, "power": -6, "player": -4, "ghost": -4, "door": -4, "portal": -4},
    "_": {"floor": 2, "door": 1, "power": -3, "player": -3, "ghost": -3},
    "o": {"power": 2.5, "pellet": 2, "player": 1, "floor": -2, "ghost": -3},
    "*": {"power": 2.5, "pellet": 2, "floor": -2, "ghost": -3},
    "O": {"power": 2, "pellet": 1},
    "+●○◉": {"power": 2, "pellet": 1, "floor": -2, "ghost": -3},
    "@": {"player": 2.5, "wall": -1, "power": 1},
    "P": {"player": 2.5, "wall": -3, "floor": -0.5, "power": 0.5},
    "p": {"player": 1.5, "power": 2, "pellet": 0.5, "ghost": 0.5},
    "MSCc<>►ᗧ": {"player": 1},
    "Gg&": {"ghost": 4},
    "BbIiKkRrYycm": {"ghost": 1},
    "#": {"wall": 4},
    "%": {"wall": 2, "ghost": 1},
    "WwXx|": {"wall": 1.5},
    "X$": {"power": 0.5},
    "-=": {"door": 3, "wall": 0.5, "power": -3, "player": -3, "ghost": -3},
    "Tt": {"portal": 1},
    "Ff": {"floor": 1},
    "0": {"floor": 1, "power": -1, "player": -2, "ghost": -2},
    "1": {"wall": 1},
}
_LINES_AND_BLOCKS = re.compile("[\u2500-\u259f■]")
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")


def prior_points(symbol: str, hints: Hints) -> Points:
    plain = number_symbol(symbol) if re.fullmatch(r"[0-9]{1,9}", symbol) else symbol
    points: Points = {}
    for characters, theirs in _CHARACTERS.items():
        if len(plain) == 1 and plain in characters:
            points |= theirs
    if _LINES_AND_BLOCKS.fullmatch(symbol):
        points = {"wall": 4}
    elif _COLOR.fullmatch(symbol):
        points = _color_points(symbol)
    for keys, weight in ((keys_of(symbol), _NAMED), (hints.get(plain, set()), _HINTED)):
        if keys:  # a name says more than a shape does
            points = {key: value / 2 for key, value in points.items()}
            points |= {key: max(0, points.get(key, 0)) + weight for key in keys}
    return points


def _color_points(color: str) -> Points:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in bytes.fromhex(color[1:])))
    if value < 0.15:
        return {"floor": 1, "wall": 0.5}
    if saturation < 0.5:
        return {"power": 1} if value > 0.8 else {}
    if 0.58 < hue < 0.72:
        return {"wall": 1.5}
    return {"player": 2} if 0.13 < hue < 0.19 else {"ghost": 0.5}

"""The picture of each piece of scenery, one tile in size."""

from __future__ import annotations

from functools import lru_cache

from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Direction
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.palette import BACKGROUND, DOOR, PELLET, PORTALS, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Pen, Point
from pacman_nodes.ui.art.scenery import (
    BorderDoor,
    BridgePart,
    Door,
    Fence,
    OneWayArrow,
    Piece,
    PortalMark,
    PortalSign,
    PortalUse,
    Wall,
)
from pacman_nodes.ui.art.walls import WallStyle, wall_outline

_LINE = 0.11
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PACMAN_ONLY = mix(YELLOW, BACKGROUND, 0.4)


# Typed, because pieces of different kinds are equal as tuples.
@lru_cache(maxsize=400, typed=True)
def piece_picture(piece: Piece, size: int, color: Color, style: WallStyle = "neon") -> Surface:
    match piece:
        case Wall(exposed):
            return wall_outline(exposed, size, color, style)
        case BridgePart(dx, dy):
            return bridge_picture(size, color).subsurface((dx + 1) * size, (dy + 1) * size, size, size)
        case Fence(side):
            pen = Pen.centred(size)
            pen.stroke(color, [_turned(side, 1, -1), _turned(side, 1, 1)], max(2 * _LINE, 3 / size))
        case Door(side, for_pacman, jamb):
            pen = Pen.centred(size)
            ink = _PACMAN_ONLY if for_pacman else DOOR
            pen.stroke(ink, [_turned(side, 0.55 if jamb else -1.2, 0), _turned(side, 1.2, 0)], 0.26)
        case BorderDoor(side, for_pacman):
            pen = Pen.centred(size)
            pen.stroke(_PACMAN_ONLY if for_pacman else DOOR, [_turned(side, 1, -1), _turned(side, 1, 1)], 0.26)
        case OneWayArrow(way):
            pen = Pen.centred(size)
            pen.stroke(_PACMAN_ONLY, _chevron(way, 0.88), 0.2)  # near the tile's edge, between the pellets
        case PortalMark(side, pair, use):
            pen = _mouth(side, size, _portal_color(pair), use)
        case PortalSign(pair):
            return _sign(pair, size)
    return pen.picture()


@lru_cache(maxsize=16)
def pellet_picture(size: int, power: bool, shrink: int = 0) -> Surface:
    pen = Pen.centred(size)
    if power:
        pen.disc(mix(PELLET, BACKGROUND, 0.78), (0, 0), 0.98)
    pen.disc(PELLET, (0, 0), 0.74 * (1 - shrink / 12) if power else max(0.24, 2 / size))
    return pen.picture()


@lru_cache(maxsize=8)
def bridge_picture(size: int, color: Color) -> Surface:
    """Return a deck of planks between two rails, over a path that dips beneath it. It is three tiles across."""
    pen = Pen((3 * size, 3 * size), size, (1.5 * size, 1.5 * size))
    deck, rail = mix(color, BACKGROUND, 0.62), mix(color, TEXT, 0.7)
    for side in (-1, 1):  # steps lead down to the path below
        for along, half, alpha in ((1.42, 0.6, 150), (1.22, 0.52, 110), (1.02, 0.44, 70)):
            pen.stroke((*color, alpha), [(-half, side * along), (half, side * along)], 0.07)
    pen.box(deck, (-1.1, -0.72), (1.1, 0.72))
    for plank in (-0.66, -0.22, 0.22, 0.66):
        pen.stroke(mix(deck, BACKGROUND, 0.6), [(plank, -0.7), (plank, 0.7)], 0.06)
    for side in (-1, 1):
        points = [(-1.3, side * 1.0), (-1.05, side * 0.75), (1.05, side * 0.75), (1.3, side * 1.0)]
        pen.stroke(BACKGROUND, points, 0.28)
        pen.stroke(rail, points, 0.14)
    return pen.picture()


def _turned(way: Direction, along: float, across: float) -> Point:
    return way.dx * along + way.dy * across, way.dy * along + way.dx * across


def portal_letters(pair: int) -> str:
    """Name the pairs A to Z, then AA, AB and so on."""
    rounds, letter = divmod(pair, len(_LETTERS))
    return (portal_letters(rounds - 1) if rounds else "") + _LETTERS[letter]


def _portal_color(pair: int) -> Color:
    return PORTALS[pair % len(PORTALS)]


def _chevron(way: Direction, tip: float) -> list[Point]:
    return [_turned(way, tip - 0.3, -0.4), _turned(way, tip, 0), _turned(way, tip - 0.3, 0.4)]


def _mouth(side: Direction, size: int, color: Color, use: PortalUse) -> Pen:
    """Chevrons point the way that Pac-Man can go through. A mouth that only ghosts use has a door instead."""
    pen = Pen.centred(size)
    if use == "none":
        pen.stroke(DOOR, [_turned(side, 0.45, -1.2), _turned(side, 0.45, 1.2)], 0.26)
    else:
        way = side if use == "enter" else side.opposite
        for tip, dimming in ((0.05, 0.75), (0.45, 0.5)):
            pen.stroke(mix(color, BACKGROUND, dimming), _chevron(way, tip), 0.16)
    pen.stroke(color, [_turned(side, 0.86, -0.86), _turned(side, 0.86, 0.86)], 0.24)
    return pen


def _sign(pair: int, size: int) -> Surface:
    pen = Pen.centred(size)
    pen.disc(_portal_color(pair), (0, 0), 0.9)
    picture, letters = pen.picture(), portal_letters(pair)
    write(picture, letters, (size / 2, size / 2), size * 1.1 / (1 + len(letters)), BACKGROUND, "centre")
    return picture

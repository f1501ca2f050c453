"""Walls in each theme's style: an outline for each shape of tile, through which a repeating texture shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import cos, pi, sin
from random import Random
from typing import Literal, NamedTuple

from pygame import Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, mix
from pacman_nodes.ui.art.pen import Ink, Pen, Point

WallStyle = Literal["neon", "stripes", "hedge", "brick", "steel", "stars"]
TEXTURE_TILES = 4  # after which a texture repeats
# A wall stands back from its tile's edge, which makes corridors wide enough for actors larger than a tile.
_SETBACK = 0.28
_COPPER = (205, 120, 70)


class Style(NamedTuple):
    line: float  # its width, in tiles
    rounding: float
    glow: float  # how dim it is outside the line
    inside: float  # and within
    texture: Callable[[Pen, Color], None] | None = None
    bumpy: bool = False


def _stripes(pen: Pen, color: Color) -> None:
    for step in range(-2 * TEXTURE_TILES, 2 * TEXTURE_TILES + 1):
        left = step * 2 / 3
        corners = [(left, TEXTURE_TILES), (left + 0.3, TEXTURE_TILES), (left + 4.3, 0), (left + 4, 0)]
        pen.polygon(mix(color, BACKGROUND, 0.66), corners)


def _leaves(pen: Pen, color: Color) -> None:
    chance = Random(1)
    for col, row in product(range(3 * TEXTURE_TILES), repeat=2):
        ink, angle = mix(color, BACKGROUND, chance.choice((0.42, 0.52, 0.6, 0.78))), chance.uniform(0, pi)
        dx, dy = 0.2 * cos(angle), 0.2 * sin(angle)
        leaf = ((1, 0), (0.35, 0.48), (-0.45, 0.45), (-1, 0), (-0.45, -0.45), (0.35, -0.48))
        for x, y in _repeats((col + chance.random()) / 3, (row + chance.random()) / 3):
            pen.polygon(ink, [(x + dx * along - dy * aside, y + dy * along + dx * aside) for along, aside in leaf])


def _bricks(pen: Pen, color: Color) -> None:
    chance = Random(2)
    for col, row in product(range(6), range(12)):
        ink = mix(mix(color, (190, 70, 50), chance.uniform(0.1, 0.6)), BACKGROUND, chance.uniform(0.42, 0.6))
        for x, y in _repeats((col + row % 2 / 2) * 2 / 3, row / 3 + 1 / 6):
            pen.box(ink, (x - 0.3, y + 0.03), (x + 0.3, y + 0.3))


def _plates(pen: Pen, color: Color) -> None:
    chance = Random(3)
    for col, row in product(range(TEXTURE_TILES), repeat=2):
        metal = mix(mix(color, (150, 160, 175), 0.5), BACKGROUND, chance.uniform(0.62, 0.74))
        pen.box(mix(metal, TEXT, 0.14), (col + 0.03, row + 0.03), (col + 0.97, row + 0.97))
        pen.box(metal, (col + 0.08, row + 0.08), (col + 0.97, row + 0.97))
        if (col + 2 * row) % 4:
            continue
        # A slotted screw, which nobody takes for a pellet.
        pen.disc(mix(_COPPER, BACKGROUND, 0.35), (col + 0.5, row + 0.5), 0.11)
        slant = chance.choice((-0.07, 0.07))
        pen.stroke(metal, [(col + 0.43, row + 0.5 - slant), (col + 0.57, row + 0.5 + slant)], 0.04)


def _stars(pen: Pen, color: Color) -> None:
    chance = Random(4)
    for col, row in product(range(TEXTURE_TILES), repeat=2):
        x, y = col + chance.uniform(0.3, 0.7), row + chance.uniform(0.3, 0.7)
        reach = chance.choice((0.09, 0.12, 0.2))
        points = [(reach * (0.28 if step % 2 else 1), step * pi / 4) for step in range(8)]
        ink = mix(mix(color, TEXT, 0.4), BACKGROUND, chance.uniform(0.05, 0.4))
        pen.polygon(ink, [(x + radius * cos(angle), y + radius * sin(angle)) for radius, angle in points])


def _repeats(x: float, y: float) -> Iterator[Point]:
    """Yield a place, and the same beyond the texture's other edges if it is near one, so that there is no seam."""
    for dx, dy in product((-TEXTURE_TILES, 0, TEXTURE_TILES), repeat=2):
        if -0.4 < x + dx < TEXTURE_TILES + 0.4 and -0.4 < y + dy < TEXTURE_TILES + 0.4:
            yield x + dx, y + dy


_STYLES: dict[WallStyle, Style] = {
    "neon": Style(0.11, 0.62, 0.8, 0.84),
    "stripes": Style(0.1, 0.3, 0.7, 0.86, _stripes),
    "hedge": Style(0.07, 0.62, 0.88, 0.68, _leaves, bumpy=True),
    "brick": Style(0.07, 0.1, 0.86, 0.88, _bricks),
    "steel": Style(0.08, 0.24, 0.84, 0.9, _plates),
    "stars": Style(0.07, 0.62, 0.66, 0.76, _stars),
}


@lru_cache(maxsize=4)
def wall_texture(style: WallStyle, size: int, color: Color) -> Surface | None:
    look = _STYLES[style]
    if look.texture is None:
        return None
    side = TEXTURE_TILES * size
    pen = Pen((side, side), size, paper=mix(color, BACKGROUND, look.inside))
    look.texture(pen, color)
    return pen.picture()


def wall_outline(exposed: tuple[bool, ...], size: int, color: Color, style: WallStyle) -> Surface:
    """Return three nested shapes: a glow, the line, and the wall's inside, which is clear where there is a texture."""
    pen, look = Pen((size, size), size, paper=BACKGROUND), _STYLES[style]
    # On whole pixels, so that straight lines are crisp.
    setback, line = round(_SETBACK * size) / size, max(1, round(look.line * size)) / size
    inside = (*mix(color, BACKGROUND, look.inside), 0 if look.texture else 255)
    layers: list[tuple[float, Ink]] = [
        (setback - line * 0.7, mix(color, BACKGROUND, look.glow)),
        (setback, color),
        (setback + line, inside),
    ]
    up, left, down, right = exposed[:4]
    # A wall one tile thick has room only for a tighter bend.
    thin = (up and down) or (left and right)
    for inset, ink in layers:
        if thin and inset >= 0.5:
            continue
        radius = max(0, look.rounding + setback - inset)
        radius = min(radius, 0.5 - inset) if thin else radius
        corners = (up and left, up and right, down and left, down and right)
        start = inset if left else -2, inset if up else -2
        end = 1 - inset if right else 3, 1 - inset if down else 3
        pen.box(ink, start, end, [radius if rounded else 0 for rounded in corners])
        if look.bumpy:
            for centre in _bumps(exposed, setback + 0.13):
                pen.disc(ink, centre, 0.21 + setback - inset)
    # Where floor touches only a corner of the tile, the same layers go round that corner, innermost first.
    beneath = [BACKGROUND, *(ink for _, ink in layers)]
    sides = ((up, left), (up, right), (down, left), (down, right))
    for diagonal, touching, (x, y) in zip(exposed[4:], sides, ((0, 0), (1, 0), (0, 1), (1, 1)), strict=True):
        if diagonal and not any(touching):
            for index in reversed(range(len(layers))):
                reach = layers[index][0]
                radius = reach if look.rounding > setback else max(0, look.rounding + reach - setback)
                pen.box(beneath[index], (x - reach, y - reach), (x + reach, y + reach), [radius] * 4)
    return pen.picture()


def _bumps(exposed: tuple[bool, ...], depth: float) -> Iterator[Point]:
    """Add two bumps along each side that faces a path, but none where the wall bends."""
    up, left, down, right = exposed[:4]
    for along, bends_across, bends_down in ((0.25, left, up), (0.75, right, down)):
        if not bends_across:
            yield from ((along, y) for y, faces in ((depth, up), (1 - depth, down)) if faces)
        if not bends_down:
            yield from ((x, along) for x, faces in ((depth, left), (1 - depth, right)) if faces)

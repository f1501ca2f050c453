"""What the window asks of the picture of a kind of feature, and the picture of those that only have sprites."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, cos, pi, sin
from typing import NamedTuple

from pygame import Surface

from pacman_nodes.features.feature import Sprite
from pacman_nodes.features.fields import LOOK_COLORS
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position, manhattan
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art.looks import FRAMES, look_picture, looks_on
from pacman_nodes.ui.art.painter import Camera, DirtySurface
from pacman_nodes.ui.art.palette import BACKGROUND, GOOD, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Ink, Pen, Point, arc

# Neighbours differ most, since most levels use only the first few. None is Pac-Man's yellow.
_COLORS = (
    (255, 176, 48),
    (72, 226, 255),
    (255, 104, 196),
    (140, 236, 84),
    (186, 146, 255),
    (255, 100, 84),
    (236, 239, 255),
    (52, 208, 168),
    (104, 156, 255),
    (240, 240, 150),
    (208, 152, 112),
    (255, 192, 214),
)
# Okabe and Ito's set, lightened for a dark ground. When it comes round again, the shapes tell gates apart.
_COLOR_BLIND_COLORS = (
    (230, 159, 0),
    (86, 180, 233),
    (245, 245, 245),
    (0, 178, 130),
    (214, 131, 177),
    (240, 228, 66),
    (226, 100, 10),
)
RIPPLE_TICKS = 26
_NEAR = 9  # tiles
_SMALLEST_ICON = 14  # Below so many pixels to a tile, icons stop shrinking so fast.


def _star(points: int, inner: float, outer: float) -> list[Point]:
    corners = [(pi * step / points, inner if step % 2 else outer) for step in range(2 * points)]
    return [(radius * sin(angle), -radius * cos(angle)) for angle, radius in corners]


def _quarter_turns(points: list[Point]) -> list[Point]:
    return [(x * cosine - y * sine, x * sine + y * cosine) for cosine, sine in _QUARTERS for x, y in points]


_QUARTERS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SHAPES: dict[str, list[Point]] = {
    "triangle": [(0, -1.05), (1.05, 0.8), (-1.05, 0.8)],
    "square": _quarter_turns([(0.8, 0.8)]),
    "heart": [*arc(0.8 * pi, 2 * pi, 0.52, (-0.5, -0.35)), *arc(pi, 2.2 * pi, 0.52, (0.5, -0.35)), (0, 1.05)],
    "plus": _quarter_turns([(0.34, -0.34), (1, -0.34), (1, 0.34)]),
    "star": _star(5, 0.5, 1.2),
    "diamond": [(0, -1.15), (0.85, 0), (0, 1.15), (-0.85, 0)],
    "moon": [*arc(0.3 * pi, 1.7 * pi), *arc(1.5 * pi, 0.5 * pi, 0.72, (0.5, 0))],
    "circle": arc(0, 2 * pi, 0.9),
    "bolt": [(0.5, -1.2), (0.22, -0.25), (0.85, -0.25), (-0.5, 1.2), (-0.22, 0.25), (-0.85, 0.25)],
    "hourglass": [(-0.9, -0.95), (0.9, -0.95), (0.18, 0), (0.9, 0.95), (-0.9, 0.95), (-0.18, 0)],
    "crown": [(-1, -0.85), (-0.48, 0), (0, -0.95), (0.48, 0), (1, -0.85), (0.9, 0.8), (-0.9, 0.8)],
    "drop": [(0, -1.2), *arc(-0.17 * pi, 1.17 * pi, 0.72, (0, 0.32))],
}
_SHAPE_NAMES = tuple(_SHAPES)


class Emblem(NamedTuple):
    shape: str
    color: Color

    def draw(self, pen: Pen, centre: Point, radius: float, ink: Ink | None = None) -> None:
        points = [(centre[0] + x * radius, centre[1] + y * radius) for x, y in _SHAPES[self.shape]]
        pen.polygon(ink or self.color, points)


def emblem(number: int, color_blind: bool) -> Emblem:
    colors = _COLOR_BLIND_COLORS if color_blind else _COLORS
    return Emblem(_SHAPE_NAMES[number % len(_SHAPE_NAMES)], colors[number % len(colors)])


class Gauge(NamedTuple):
    """One figure in the band above the maze."""

    label: str
    value: str
    filled: float  # This is the share of its bar.
    color: Color
    alarm: bool = False

    @classmethod
    def tally(cls, label: str, done: int, wanted: int) -> Gauge:
        return cls(label, f"{min(done, wanted)}/{wanted}", min(1, done / wanted), GOOD if done >= wanted else YELLOW)


class Still(NamedTuple):
    """How to draw a level that is not being played."""

    color_blind: bool = False
    open_gates: int | None = None  # None shows them as the level begins.
    names: bool = False
    counts: bool = True  # Beside the nodes' numbers, the count on a gate would be taken for one.


class FeaturePicture:
    """It draws from a board's description and a snapshot alone, so it serves play, replays and the design window."""

    def __init__(self, board: BoardDescription) -> None:
        self.board = board

    def follow(self, before: Snapshot, now: Snapshot) -> None:
        """Note what has changed in a tick, for the effects that show it."""

    def forget(self) -> None:
        """Drop those notes, after a jump in time."""

    def draw_floor(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        """Draw what is part of the maze."""

    def draw_items(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        """Draw what lies on the maze, under the actors."""

    def draw_effects(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        """Draw over the actors, and through the dark."""

    def draw_still(self, canvas: DirtySurface, still: Still) -> None:
        """Draw it as the level begins."""

    def landmarks(self, snapshot: Snapshot | None, color_blind: bool) -> Iterable[tuple[Color, Position]]:
        """Yield what a player needs to find, for the small map. Without a snapshot, yield it as the level begins."""
        return ()

    def gauges(self, snapshot: Snapshot, earlier: list[Gauge], reduced_flashing: bool) -> list[Gauge]:
        """Return the band's gauges with its own added."""
        return earlier

    def hints(self, snapshot: Snapshot) -> Iterable[str]:
        """Yield the names of the hints that would explain it now."""
        return ()


class SpritePicture(FeaturePicture):
    """It draws whatever sprites the features give of themselves, so a new kind of feature needs no picture."""

    def draw_floor(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        self._draw(canvas, snapshot.sprites, 0 if settings.reduced_flashing else snapshot.tick // 9)

    def draw_items(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        self._draw(canvas, snapshot.wanderers, snapshot.tick // 6)

    def draw_still(self, canvas: DirtySurface, still: Still) -> None:
        self._draw(canvas, self.board.sprites, 0)

    def landmarks(self, snapshot: Snapshot | None, color_blind: bool) -> Iterable[tuple[Color, Position]]:
        sprites = (*snapshot.sprites, *snapshot.wanderers) if snapshot else self.board.sprites
        return [(sprite.color or LOOK_COLORS.get(sprite.looks, TEXT), sprite.position) for sprite in sprites]

    def hints(self, snapshot: Snapshot) -> Iterable[str]:
        return [sprite.hint for sprite in sprites_near(snapshot) if sprite.hint]

    def _draw(self, canvas: DirtySurface, sprites: Iterable[Sprite], beat: int) -> None:
        size, seen = round(1.3 * icon_size(canvas.camera)), canvas.camera.tiles_in(canvas.rect).grown(1)
        for sprite in sprites:
            if seen.holds(sprite.position):
                looks = looks_on(self.board, sprite.looks)
                frame = (beat + int(sum(sprite.position))) % FRAMES if beat else 0
                picture = (
                    _faint(size, looks, sprite.color)
                    if sprite.faint
                    else look_picture(size, looks, sprite.color, frame)
                )
                canvas.stamp(picture, sprite.position)


def sprites_near(snapshot: Snapshot) -> list[Sprite]:
    """List the sprites that Pac-Man may soon come to, the nearest first."""

    def tiles_to(sprite: Sprite) -> float:
        return manhattan(sprite.position, snapshot.pacman.position)

    return sorted((one for one in (*snapshot.sprites, *snapshot.wanderers) if tiles_to(one) < _NEAR), key=tiles_to)


@lru_cache(maxsize=32)
def _faint(size: int, looks: str | bytes, color: Color | None) -> Surface:
    picture = look_picture(size, looks, color).copy()
    picture.set_alpha(60)
    return picture


def icon_size(camera: Camera) -> int:
    return max(camera.size, min(_SMALLEST_ICON, round(1.4 * camera.size)))


def draw_ripple(canvas: DirtySurface, place: Position, age: float, color: Color) -> None:
    share, size = age / RIPPLE_TICKS, canvas.camera.size
    radius, width = size * (0.7 + 1.3 * share**0.6), max(1, round(size * 0.16 * (1 - share)))
    canvas.ring(mix(color, BACKGROUND, 0.8 * share), place, radius, width)


def icon_pen(size: float, tiles: float) -> Pen:
    """Return a square picture that many tiles across, measured in tiles from its middle."""
    side = 2 * max(1, ceil(size * tiles / 2))
    return Pen((side, side), size, (side / 2, side / 2))

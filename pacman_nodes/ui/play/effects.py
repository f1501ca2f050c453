"""What makes events felt: bursts, rings, a jolt and a trail. None of it bears on the game, and a jump drops it all."""

from __future__ import annotations

from collections import deque
from functools import lru_cache
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from pygame import Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.ui.art.dirty_surface import DirtySurface
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Pen

_BURST_TICKS, _RING_TICKS, _JOLT_TICKS, _TRAIL_TICKS = 34, 24, 10, 14


class Spark(NamedTuple):
    dx: float  # where it comes to rest, in tiles
    dy: float
    radius: float
    color: Color


class Burst(NamedTuple):
    position: Position
    born: int
    sparks: list[Spark]


class Ring(NamedTuple):
    position: Position
    born: int  # perhaps still to come
    color: Color
    start: float  # its radius, in tiles
    end: float


class Effects:
    def __init__(self) -> None:
        self.bursts: list[Burst] = []
        self.rings: list[Ring] = []
        self.trail: deque[Position] = deque(maxlen=_TRAIL_TICKS)
        self.jolted_at, self.jolt_strength = -_JOLT_TICKS, 0.0

    def follow(self, snapshot: Snapshot) -> None:
        if self.bursts or self.rings:
            self.bursts = [burst for burst in self.bursts if snapshot.tick < burst.born + _BURST_TICKS]
            self.rings = [ring for ring in self.rings if snapshot.tick < ring.born + _RING_TICKS]
        if snapshot.phase is PLAY and _is_boosted(snapshot):
            self.trail.append(snapshot.pacman.position)
        elif self.trail and snapshot.phase is not Phase.GHOST_EATEN:
            self.trail.popleft()

    def burst(self, position: Position, tick: int, color: Color, strength: float) -> None:
        """`strength` is about the tiles that it reaches."""
        chance, count, sparks = Random(tick), round(7 * strength), []
        for index in range(count):
            angle, reach = 2 * pi * (index + chance.random()) / count, strength * chance.uniform(0.55, 1.25)
            ink = color if index % 3 else TEXT
            sparks.append(Spark(reach * cos(angle), reach * sin(angle), chance.uniform(0.14, 0.3), ink))
        self.bursts.append(Burst(position, tick, sparks))
        self.rings.append(Ring(position, tick, color, 0.6, strength))

    def beckon(self, position: Position, tick: int, color: Color) -> None:
        """Rings close in on a place, and so lead the eye there from afar."""
        self.rings += [Ring(position, tick + delay, color, 4.5, 0.8) for delay in (0, 14, 28)]

    def jolt(self, tick: int, tiles: float) -> None:
        self.jolted_at, self.jolt_strength = tick, tiles

    def offset(self, tick: int, size: int) -> tuple[int, int]:
        """The pixels by which the maze is shaken."""
        age = tick - self.jolted_at
        if age >= _JOLT_TICKS:
            return 0, 0
        reach = self.jolt_strength * size * (1 - age / _JOLT_TICKS)
        return round(reach * cos(2.4 * age)), round(reach * sin(1.9 * age + 1))

    def draw_trail(self, canvas: DirtySurface, size: int) -> None:
        for step, position in enumerate(self.trail):
            canvas.stamp(_puff(size, step), position)

    def draw(self, canvas: DirtySurface, now: float) -> None:
        camera, size = canvas.camera, canvas.camera.size
        for position, born, color, start, end in self.rings:
            if 0 <= (share := (now - born) / _RING_TICKS) < 1:
                radius = size * (end + (start - end) * (1 - share) ** 2)
                # It is faint while it is wide.
                faded = share if end > start else 0.7 * (1 - share)
                width = max(1, round(size * 0.2 * (1 - faded)))
                canvas.ring(mix(color, BACKGROUND, 0.75 * faded), position, radius, width)
        for (col, row), born, sparks in self.bursts:
            share = min(1, (now - born) / _BURST_TICKS)
            flown, fallen = 1 - 0.8 * (1 - share) ** 4, 0.7 * share**2
            for dx, dy, radius, color in sparks:
                x, y = camera.pixel((col + dx * flown, row + dy * flown + fallen))
                half = size * radius * (1 - share**2)
                # Diamonds, so that none is taken for a pellet.
                canvas.polygon(color, [(x - half, y), (x, y - half), (x + half, y), (x, y + half)])


def _is_boosted(snapshot: Snapshot) -> bool:
    if snapshot.rush and 2 * snapshot.rush.gear >= snapshot.rush.top_gear:
        return True
    return snapshot.pacman.speed_changed and snapshot.has_timer("pacman_fast")


@lru_cache(maxsize=_TRAIL_TICKS)
def _puff(size: int, step: int) -> Surface:
    """Step 0 is the tip of the trail."""
    share = (step + 1) / _TRAIL_TICKS
    pen = Pen.centred(max(2, round(size * (0.2 + 0.6 * share))))
    pen.disc((*mix(BAD, YELLOW, share), round(40 + 45 * share)), (0, 0), 0.95)
    return pen.picture()

"""What makes events felt: bursts, rings, popups, a jolt and light in the walls. None of it bears on the game."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable
from functools import lru_cache
from math import cos, dist, pi, sin
from random import Random
from typing import NamedTuple

import pygame
from pygame import Surface

from pacman_nodes import events
from pacman_nodes.features.effects import Cue
from pacman_nodes.game.snapshot import CHAIN_STAGES, Snapshot, chain_stage
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art.fruit import ICE
from pacman_nodes.ui.art.lettering import width_of, write
from pacman_nodes.ui.art.painter import DirtySurface, MazePainter
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, DOOR, GOOD, PELLET, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Pen
from pacman_nodes.ui.art.scenery import AROUND, Wall
from pacman_nodes.ui.art.tiles import piece_picture
from pacman_nodes.ui.art.walls import WallStyle
from pacman_nodes.ui.stage.hud import EFFECT_LABELS

_BURST_TICKS, _RING_TICKS, _JOLT_TICKS, _TRAIL_TICKS = 34, 24, 10, 14
_SPRING_TICKS, _FADE_TICKS = 9, 14
_TILES_A_TICK = 0.8
_REACH = 40  # tiles
_WAVE = (2, 4, 3, 2, 1, 1)  # its brightness, tile by tile from its front
_GENTLE_WAVE = (1, 1, 1, 1, 1, 1)
_LIGHT = (225, 235, 255)
# Each kind of cue has a word, a colour, and the strength of its burst.
_CUES: dict[str, tuple[str, Color, float]] = {
    "score": ("", YELLOW, 0),
    "hide": ("", TEXT, 1.2),
    "show": ("", GOOD, 1.2),
    "fast": ("FAST", GOOD, 1.4),
    "slow": ("SLOW", BAD, 0.9),
    "freeze": ("FROZEN", ICE, 1.8),
    "shield": ("SHIELD", TEXT, 2),
    "frighten": ("", ICE, 3),
    "vanish": ("", DOOR, 1.5),
    "teleport": ("", DOOR, 2.6),
    "arrive": ("", BAD, 0),
}
_CHAIN_COLORS = (ICE, GOOD, YELLOW, DOOR)
_LONGEST_CHAIN = 6  # beyond which a ghost's burst grows no more
_CHAIN_MILESTONE = 50
_MOST_POPUPS = 5
_FRUIT_CALL_TICKS = 240  # a fruit calls again this often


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

    def sparkle(self, position: Position, tick: int, color: Color, count: int) -> None:
        angles = (tick + 2 * pi * index / count for index in range(count))
        reach = 0.5 + 0.1 * count
        self.bursts.append(
            Burst(position, tick, [Spark(reach * cos(at), reach * sin(at), 0.1, color) for at in angles])
        )

    def beckon(self, position: Position, tick: int, color: Color) -> None:
        """Rings close in on a place, and so lead the eye there from afar."""
        self.rings += [Ring(position, tick + delay, color, 4.5, 0.8) for delay in (0, 14, 28)]

    def jolt(self, tick: int, tiles: float) -> None:
        self.jolted_at, self.jolt_strength = tick, tiles

    def offset(self, tick: int, size: int) -> tuple[int, int]:
        """Return the pixels by which the maze is shaken."""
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


class Popup(NamedTuple):
    text: str
    position: Position
    color: Color
    born: int
    lasts: int
    scale: float = 1


def draw_popup(canvas: DirtySurface, popup: Popup, now: float, unit: float) -> None:
    camera, age, (col, row) = canvas.camera, now - popup.born, popup.position
    picture = _outlined(popup.text, round(popup.scale * max(0.62 * camera.size, 0.5 * unit)), popup.color)
    if age < _SPRING_TICKS:
        picture = pygame.transform.smoothscale_by(picture, 1 + 0.6 * (1 - age / _SPRING_TICKS) ** 2)
    picture.set_alpha(round(255 * max(0, min(1, (popup.lasts - age) / _FADE_TICKS))))
    rise = 1.3 - 0.7 * max(0, 1 - age / _SPRING_TICKS) ** 2 + 0.8 * age / popup.lasts
    if camera.pixel((col, row - 1.3))[1] < picture.height / 2:  # there is no room above
        rise = -rise
    place = picture.get_rect(center=camera.pixel((col, row - rise))).clamp(canvas.rect)
    canvas.blits([(picture, place.topleft)])


@lru_cache(maxsize=16)
def _outlined(text: str, size: int, color: Color) -> Surface:
    edge = max(1, round(size / 7))
    picture = Surface((width_of(text, size) + 4 * edge + 4, 2 * size + 4), pygame.SRCALPHA)
    x, y = picture.get_rect().center
    for dx, dy in AROUND:
        write(picture, text, (x + dx * edge, y + dy * edge), size, BACKGROUND, "centre")
    write(picture, text, (x, y), size, color, "centre")
    return picture


class WallPulse:
    def __init__(self, maze: MazePainter, origin: Position, born: int) -> None:
        self.born = born
        self.walls_at: dict[int, list[tuple[Tile, Wall]]] = defaultdict(list)
        col, row, scenery = round(origin[0]), round(origin[1]), maze.scenery
        seen = maze.camera.tiles_in(maze.surface.get_rect()).grown(8)
        for near_row in range(max(seen.top, row - _REACH), min(seen.bottom, row + _REACH) + 1):
            for near_col in range(max(seen.left, col - _REACH), min(seen.right, col + _REACH) + 1):
                tile = near_col, near_row
                if tile in scenery.walls and any((wall := scenery.wall_at(*tile)).exposed):
                    self.walls_at[round(dist(origin, tile))].append((tile, wall))

    def is_over(self, tick: int) -> bool:
        return (tick - self.born) * _TILES_A_TICK > _REACH + len(_WAVE)

    def draw(self, canvas: DirtySurface, maze: MazePainter, tick: int, reduced_flashing: bool) -> None:
        front, (size, x, y) = round((tick - self.born) * _TILES_A_TICK) + 1, canvas.camera
        lit = [
            (_light(wall, size, maze.color, maze.style, level), (x + col * size, y + row * size))
            for behind, level in enumerate(_GENTLE_WAVE if reduced_flashing else _WAVE)
            for (col, row), wall in self.walls_at.get(front - behind, ())
        ]
        canvas.blits(lit, pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=200)
def _light(wall: Wall, size: int, color: Color, style: WallStyle, level: int) -> Surface:
    """Return what is added to a wall's picture: most where it is brightest, and nothing on the floor."""
    light = piece_picture(wall, size, color, style).copy()
    light.fill(BACKGROUND, special_flags=pygame.BLEND_RGB_SUB)
    light = pygame.transform.grayscale(light)
    light.blit(light.copy(), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    light.fill(mix((0, 0, 0), _LIGHT, level / max(_WAVE)), special_flags=pygame.BLEND_RGB_MULT)
    return light


class Reactions:
    """All that lingers on screen after an event. A new one is empty."""

    def __init__(self) -> None:
        self.effects = Effects()
        self.popups: list[Popup] = []
        self.power_pellet: tuple[Position, int] | None = None  # the last one eaten, and when
        self.fruit_came_at: int | None = None

    def follow(self, before: Snapshot, now: Snapshot, happened: Iterable[events.Event]) -> None:
        self.effects.follow(now)
        if self.popups:
            self.popups = [popup for popup in self.popups if now.tick < popup.born + popup.lasts]
        for event in happened:
            self._react_to(event, before, now)
        if now.rush and before.rush and len(now.rush.train) > len(before.rush.train):
            self.effects.burst(now.rush.train[-1], now.tick, GOOD, 1)
        for cue in now.cues:
            self._show(cue, now.tick)
        if now.fruit and now.phase is PLAY:
            if now.fruit != before.fruit or before.phase is Phase.READY:
                self.fruit_came_at = now.tick
            if self.fruit_came_at is not None and (now.tick - self.fruit_came_at) % _FRUIT_CALL_TICKS == 0:
                self.effects.beckon(now.fruit.position, now.tick, DOOR)

    @property
    def is_showing(self) -> bool:
        return bool(self.popups or self.effects.bursts or self.effects.rings)

    def _add_popup(self, popup: Popup) -> None:
        """It takes the place of any that it would run into, which moves up."""
        for index, other in enumerate(self.popups):
            col, row = other.position
            if abs(col - popup.position[0]) < 3 and abs(row - popup.position[1]) < 1.3:
                self.popups[index] = other._replace(position=(col, popup.position[1] - 1.3))
        self.popups = [*self.popups, popup][-_MOST_POPUPS:]

    def _show(self, cue: Cue, tick: int) -> None:
        """Show what an effect did."""
        word, color, strength = _CUES.get(cue.kind, ("", TEXT, 0))
        if cue.kind == "score" or (word and cue.text in (PACMAN, "")):
            self._add_popup(Popup(word or cue.text, cue.position, color, tick, 50))
        if cue.kind == "arrive":
            self.effects.beckon(cue.position, tick, color)
        elif strength:
            self.effects.burst(cue.position, tick, color, strength)

    def _react_to(self, event: events.Event, before: Snapshot, now: Snapshot) -> None:
        tick, effects = now.tick, self.effects
        match event:
            case events.PelletEaten(position) if chain := now.pellet_chain:
                stage = chain_stage(now)
                color = _CHAIN_COLORS[stage * len(_CHAIN_COLORS) // CHAIN_STAGES]
                if stage:
                    effects.sparkle(position, tick, color, stage)
                if chain % _CHAIN_MILESTONE == 0:
                    self._add_popup(Popup(f"CHAIN {chain}", position, color, tick, 45))
            case events.PowerPelletEaten(position):
                self.power_pellet = position, tick
                effects.burst(position, tick, PELLET, 1.4)
            case events.GhostEaten(_, position, points):
                chain = 1 + min(3, now.chain // 8) if now.rush else max(1, min(_LONGEST_CHAIN, now.chain))
                color = _CHAIN_COLORS[min(chain, len(_CHAIN_COLORS)) - 1]
                freeze = now.phase_ends - tick if now.phase is Phase.GHOST_EATEN else 0
                if now.rush:  # A train's points count up in one place.
                    self.popups = []
                self._add_popup(Popup(str(points), position, color, tick, max(50, freeze + 15), 1.25 + 0.2 * chain))
                effects.burst(position, tick, mix(color, TEXT, 0.15), (0.6 if now.rush else 1.9) + 0.6 * chain)
                effects.jolt(tick, 0.08 + 0.04 * chain)
            case events.FruitEaten(_, position, points):
                effect = before.fruit.effect if before.fruit else None
                text, color = EFFECT_LABELS[effect] if effect and not points else (str(points), DOOR)
                self._add_popup(Popup(text, position, color, tick, 100, 1.15))
                effects.burst(position, tick, color, 2)
            case events.ExtraLife():
                col, row = now.pacman.position
                self._add_popup(Popup("EXTRA LIFE", (col, row - 1.3), GOOD, tick, 90))
            case events.PacmanDied():
                effects.jolt(tick, 0.22)
            case events.LevelCleared():
                effects.burst(now.pacman.position, tick, YELLOW, 4.5)

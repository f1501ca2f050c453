"""The look and the tune of each world and mode. Backdrops are dark and low in contrast, so that the maze stands out."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, mix
from pacman_nodes.ui.art.pen import Point
from pacman_nodes.ui.art.walls import WallStyle

Backdrop = Callable[[Surface], None]


class Painter:
    """x runs from 0 to 1 across the surface and y down it. Sizes are shares of its height."""

    def __init__(self, surface: Surface, top: Color, bottom: Color) -> None:
        self.surface, self.top, self.bottom = surface, top, bottom
        self.width, self.height = surface.size
        self.aspect = self.width / max(1, self.height)
        self.chance = Random(7)  # the same picture every time
        step = max(1, self.height // 96)
        for y in range(0, self.height, step):
            surface.fill(self.sky(y / self.height), (0, y, self.width, step))

    def sky(self, y: float) -> Color:
        return mix(self.top, self.bottom, max(0, min(1, y)) ** 1.5)

    def at(self, x: float, y: float, right: float = 0) -> Point:
        return x * self.width + right * self.height, y * self.height

    def disc(self, color: Color, centre: Point, radius: float) -> None:
        pygame.draw.aacircle(self.surface, color, centre, max(1, radius * self.height))

    def shape(self, color: Color, points: list[Point]) -> None:
        pygame.draw.polygon(self.surface, color, points)
        pygame.draw.aalines(self.surface, color, True, points)

    def box(self, color: Color, foot: Point, width: float, height: float, arch: bool = False) -> None:
        """Draw a box that stands on the middle of its lower side."""
        rect = Rect(0, 0, max(1, width * self.height), max(1, height * self.height))
        rect.midbottom = round(foot[0]), round(foot[1])
        radius = rect.width // 2 if arch else 0
        pygame.draw.rect(self.surface, color, rect, 0, 0, radius, radius)

    def glow(self, color: Color, centre: Point, radius: float) -> None:
        light = Surface((48, 48), 0, 32)
        for ring in range(23, 0, -1):
            pygame.draw.circle(light, mix((0, 0, 0), color, (1 - ring / 24) ** 2), (24, 24), ring)
        side = max(2, round(2 * radius * self.height))
        light = pygame.transform.smoothscale(light, (side, side))
        self.surface.blit(light, light.get_rect(center=centre), special_flags=pygame.BLEND_RGB_ADD)

    def stars(self, count: int, color: Color, lowest: float = 1) -> None:
        for _ in range(round(count * self.aspect)):
            x, y, light = self.chance.random(), self.chance.random() * lowest, self.chance.random() ** 2
            side = max(1, round(self.height * (0.001 + 0.0016 * light)))
            self.surface.fill(mix(self.sky(y), color, 0.15 + 0.5 * light), (self.at(x, y), (side, side)))

    def hills(self, color: Color, level: float, swell: float, phase: float) -> None:
        ridge = []
        for step in range(61):
            along = step / 60 * self.aspect
            rise = sin(3.1 * along + phase) + 0.4 * sin(7.3 * along + 2 * phase)
            ridge.append(self.at(step / 60, level + swell * rise))
        self.shape(color, [*ridge, self.at(1, 1), self.at(0, 1)])

    def gear(self, color: Color, centre: Point, radius: float) -> None:
        teeth, turn, outline = max(8, round(radius * 95)), self.chance.random(), []
        for tooth in range(teeth):
            for along, reach in ((0, -0.014), (0.14, 0.012), (0.46, 0.012), (0.6, -0.014)):
                outline.append(self._around(centre, 2 * pi * (tooth + along + turn) / teeth, radius + reach))
        self.shape(color, outline)
        hole = mix(self.sky(centre[1] / max(1, self.height)), BACKGROUND, 0.3)
        self.disc(mix(color, TEXT, 0.05), centre, radius * 0.8 - 0.006)
        for spoke in range(5):
            self.disc(hole, self._around(centre, 2 * pi * (spoke / 5 + turn), radius * 0.47), radius * 0.19)
        self.disc(color, centre, radius * 0.18)
        self.disc(hole, centre, radius * 0.08)

    def _around(self, centre: Point, angle: float, radius: float) -> Point:
        return centre[0] + radius * self.height * cos(angle), centre[1] + radius * self.height * sin(angle)


def arcade(surface: Surface) -> None:
    """Draw a faint graph of nodes and paths."""
    paint = Painter(surface, BACKGROUND, (11, 14, 42))
    pitch, line = max(8, paint.height // 14), max(1, paint.height // 400)
    across = paint.width // pitch // 2 + 1
    for col in range(-across - 1, across + 1):
        for row in range(-1, 15):
            x, y = paint.width // 2 + col * pitch + pitch // 2, row * pitch + pitch // 2
            ink = mix(paint.sky(row / 14), (64, 110, 255), min(0.2, 0.24 * (abs(col + 0.5) / 12) ** 1.5))
            if paint.chance.random() < 0.55:
                surface.fill(ink, Rect(x, y, pitch, line).clip(surface.get_rect()))
            if paint.chance.random() < 0.55:
                surface.fill(ink, Rect(x, y, line, pitch).clip(surface.get_rect()))
            pygame.draw.circle(surface, ink, (x + line // 2, y + line // 2), 3 * line)


def highway(surface: Surface) -> None:
    """Draw a grid that runs to a glowing horizon, under streaks of speed."""
    paint, horizon = Painter(surface, (10, 6, 28), (110, 20, 84)), 0.64
    for _ in range(round(26 * paint.aspect)):
        x, y = paint.chance.random(), paint.chance.random() * 0.6
        ink = mix(paint.sky(y), paint.chance.choice([(255, 96, 150), (90, 200, 255)]), 0.2)
        paint.box(ink, paint.at(x, y), paint.chance.uniform(0.04, 0.2), 0.003)
    for side in (0, 1):
        for inward, tall in ((0.3, 0.08), (0.17, 0.14), (0.02, 0.2)):
            x, y = paint.at(side, horizon, inward * (1 - 2 * side))
            half = 1.1 * tall * paint.height
            paint.shape(mix((20, 8, 40), (44, 14, 60), 3 * inward), [(x - half, y), (x, y - half / 1.1), (x + half, y)])
    surface.fill((12, 6, 28), (paint.at(0, horizon), surface.size))
    for lane in range(-30, 31):
        pygame.draw.aaline(surface, (74, 22, 84), paint.at(0.5, horizon, lane * 0.05), paint.at(0.5, 1, lane * 0.26))
    for step in range(9):
        y = horizon + (1 - horizon) * (step / 8.5) ** 2
        pygame.draw.line(surface, (84, 24, 90) if step else (150, 44, 110), paint.at(0, y), paint.at(1, y))


def garden(surface: Surface) -> None:
    """Draw hills, trees and fireflies at dusk."""
    paint = Painter(surface, (6, 17, 24), (30, 84, 58))
    paint.stars(25, (200, 255, 220), 0.45)
    paint.hills((15, 52, 40), 0.66, 0.035, 1)
    paint.hills((12, 42, 31), 0.77, 0.03, 3.4)
    for side, inward, foot, size in (
        (0, 0.3, 0.8, 0.06),
        (1, 0.27, 0.82, 0.075),
        (0, 0.1, 0.92, 0.13),
        (1, 0.07, 0.93, 0.15),
    ):
        right = inward * (1 - 2 * side)
        paint.box((22, 28, 22), paint.at(side, foot, right), size * 0.22, size * 2)
        for shade, spread, lift in (((11, 44, 30), 0.72, 2.2), ((18, 62, 37), 0.55, 2.4), ((27, 80, 43), 0.34, 2.62)):
            for leaf in range(7):
                angle = 2 * pi * leaf / 7 + paint.chance.random() * 0.5
                place = paint.at(side, foot - size * (lift + spread * sin(angle)), right + size * spread * cos(angle))
                paint.disc(shade, place, size * (0.12 + 0.55 * spread))
    paint.hills((8, 29, 22), 0.91, 0.018, 0.3)
    for _ in range(round(60 * paint.aspect)):
        x, tall, lean = paint.chance.random(), paint.chance.uniform(0.02, 0.06), paint.chance.uniform(-0.015, 0.015)
        paint.shape((14, 48, 30), [paint.at(x, 1, -0.004), paint.at(x, 1 - tall, lean), paint.at(x, 1, 0.004)])
    for firefly in range(16):
        inward = paint.chance.uniform(0.01, 0.2)
        place = paint.at(inward if firefly % 2 else 1 - inward, paint.chance.uniform(0.25, 0.9))
        paint.glow((80, 100, 24), place, 0.018)
        paint.disc((170, 205, 90), place, 0.0018)


def keep(surface: Surface) -> None:
    """Draw towers and battlements against the last of a sunset."""
    paint = Painter(surface, (16, 9, 20), (128, 58, 26))
    paint.stars(25, (255, 220, 180), 0.4)
    paint.hills((50, 24, 24), 0.72, 0.03, 2)
    for side, inward, top, width in ((0, 0.27, 0.56, 0.085), (1, 0.29, 0.6, 0.08)):
        _tower(paint, (36, 19, 21), paint.at(side, 1, inward * (1 - 2 * side)), width, 1 - top, roof=True)
    stone = (24, 14, 18)
    paint.box(stone, paint.at(0.5, 1), paint.aspect + 0.1, 0.17)
    for merlon in range(round(paint.aspect / 0.06) + 1):
        paint.box(stone, paint.at(0, 0.835, merlon * 0.06), 0.036, 0.03)
    for side, top in ((0, 0.34), (1, 0.27)):
        _tower(paint, (29, 16, 19), paint.at(side, 1, 0.11 * (1 - 2 * side)), 0.15, 1 - top, roof=False)


def _tower(paint: Painter, stone: Color, foot: Point, width: float, height: float, roof: bool) -> None:
    unit = paint.height
    x, top = foot[0], foot[1] - height * unit
    paint.box(stone, foot, width, height)
    if roof:
        half = 0.68 * width * unit
        paint.shape(stone, [(x - half, top), (x, top - 2.4 * half), (x + half, top)])
    else:
        paint.box(mix(stone, TEXT, 0.02), (x, top + 0.03 * unit), width * 1.2, 0.04)
        for merlon in (-1.5, -0.5, 0.5, 1.5):
            paint.box(mix(stone, TEXT, 0.02), (x + merlon * 0.333 * width * unit, top), width * 0.2, 0.04)
        for _ in range(40):
            course = paint.chance.randrange(4, round(height / 0.018))
            place = x + paint.chance.uniform(-0.38, 0.38) * width * unit, top + course * 0.018 * unit
            paint.box(mix(stone, (200, 120, 70), 0.09), place, 0.03, 0.013)
    for floor in range(1 if roof else 3):
        window = x + (floor % 2 - 0.5) * 0.3 * width * unit, top + (0.11 + 0.16 * floor) * unit
        paint.glow((80, 38, 6), (window[0], window[1] - 0.14 * width * unit), 0.45 * width)
        paint.box((190, 116, 44), window, 0.12 * width, 0.28 * width, arch=True)


def clockworks(surface: Surface) -> None:
    """Draw trains of gears in steel and copper."""
    paint = Painter(surface, (5, 15, 23), (10, 38, 46))
    far, steel, copper = (11, 33, 42), (22, 56, 66), (72, 45, 30)
    for side, inward, y, radius in ((0, 0.26, 0.45, 0.2), (1, 0.22, 0.2, 0.22), (1, 0.33, 0.92, 0.15)):
        paint.gear(far, paint.at(side, y, inward * (1 - 2 * side)), radius)
    for side, y in ((0, 0.1), (1, 0.94)):
        inward, way = 0.05, 1 - 2 * side
        train = ((0.17, steel, 0.55), (0.085, copper, -0.6), (0.13, steel, 0.4), (0.07, copper, -0.5), (0.16, steel, 0))
        last = heading = 0.0
        for radius, color, turn in train:
            if last:  # each meshes with the one before
                inward += (last + radius + 0.002) * sin(heading)
                y += (last + radius + 0.002) * cos(heading) * way
            paint.gear(color, paint.at(side, y, inward * way), radius)
            last, heading = radius, turn


def midnight(surface: Surface) -> None:
    """Draw a moon and stars over a wood of firs."""
    paint = Painter(surface, (9, 6, 28), (56, 28, 104))
    paint.stars(130, (225, 210, 255), 0.8)
    moon = paint.at(1, 0.22, -0.15)
    paint.glow((52, 40, 90), moon, 0.26)
    paint.disc((150, 138, 196), moon, 0.062)
    for right, down, radius in ((-0.02, -0.018, 0.014), (0.022, 0.008, 0.01), (-0.006, 0.03, 0.008)):
        paint.disc((130, 118, 180), paint.at(1, 0.22 + down, right - 0.15), radius)
    paint.hills((29, 16, 62), 0.78, 0.035, 4)
    for color, foot, tallest in (((20, 11, 46), 0.93, 0.24), ((11, 7, 29), 1.02, 0.36)):
        paint.hills(color, foot - 0.03, 0.008, foot)
        firs = round(13 * paint.aspect) + 1
        for fir in range(firs + 1):
            x = (fir + paint.chance.uniform(-0.3, 0.3)) / firs
            tall = tallest * paint.chance.uniform(0.7, 1) * (0.3 + 2.8 * (x - 0.5) ** 2)
            for tier in range(4):
                base, half = foot - tall * 0.2 * tier, tall * (0.22 - 0.04 * tier)
                paint.shape(color, [paint.at(x, base, -half), paint.at(x, base - 0.4 * tall), paint.at(x, base, half)])


class Theme(NamedTuple):
    name: str  # as players see it
    accent: Color
    backdrop: Backdrop
    wall_style: WallStyle
    tune: str
    drift: float = 0  # Motes sink at this pace beside the maze, or rise if it is below 0.


CLASSIC = Theme("Classic", (96, 140, 255), arcade, "neon", "classic")
RUSH = Theme("Rush", (255, 96, 150), highway, "stripes", "rush", -6)
GARDEN = Theme("Garden", (120, 215, 100), garden, "hedge", "garden", -0.6)
KEEP = Theme("Keep", (245, 165, 75), keep, "brick", "keep", -2.5)
CLOCKWORKS = Theme("Clockworks", (70, 205, 205), clockworks, "steel", "clockworks", 2)
MIDNIGHT = Theme("Midnight", (180, 135, 255), midnight, "stars", "midnight", 0.8)
THEMES = {theme.name.lower(): theme for theme in (CLASSIC, RUSH, GARDEN, KEEP, CLOCKWORKS, MIDNIGHT)}


def theme_named(name: str) -> Theme:
    """Classic stands in for one that only a later version knows."""
    return THEMES.get(name, CLASSIC)


def draw_backdrop(surface: Surface, theme: Theme) -> None:
    """Fill a surface of any shape, darkly enough for text. It takes milliseconds; see `kept_backdrop`."""
    theme.backdrop(surface)


@lru_cache(maxsize=1)
def kept_backdrop(size: tuple[int, int], theme: Theme) -> Surface:
    """Keep a backdrop for a screen that is drawn again and again."""
    picture = Surface(size, 0, 32)
    draw_backdrop(picture, theme)
    return picture

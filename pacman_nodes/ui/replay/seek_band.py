"""The band under a replay: the bar to seek on, the buttons, and the keys."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, sin
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import LEFT, RIGHT, Direction
from pacman_nodes.replays.records import Mark
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.graph import arrow, cross
from pacman_nodes.ui.art.lettering import clock_text, fitted, width_of, write
from pacman_nodes.ui.art.painter import stamp
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, GOOD, PANEL, PELLET, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Pen, arc
from pacman_nodes.ui.controls import Action, Controls, Device, label_of, name_of

HEIGHT = 5  # in units of the page
Control = Literal["leave", "back", "play", "forward", "slower", "faster", "graph"]
KeyHelp = tuple[tuple[str, ...], str]  # the names of some keys, and what they do
_BAR_Y, _BUTTONS_Y, _KEYS_Y = 1.35, 2.8, 4.25
_PLACES: dict[Control, float] = {
    "leave": -12.7,
    "back": -1.9,
    "play": 0,
    "forward": 1.9,
    "slower": 5.6,
    "faster": 9.4,
    "graph": 12.7,
}
_CHOMPS = (0, 1, 2, 3, 2, 1)
_SHORT_NAMES = {"escape": "esc", "return": "enter", "back": "select"}


class BandState(NamedTuple):
    frame: int
    last: int
    span: int  # the frames that the whole bar stands for
    marks: Sequence[Mark]
    speed_percent: int
    button: Literal["play", "pause", "again"]
    graph_is_on: bool
    keys: tuple[KeyHelp, ...]
    pointer: tuple[int, int] | None


class SeekBand:
    def __init__(self, area: Rect, unit: float) -> None:
        self.area, self.unit = area, unit
        self.bar = Rect(unit, area.top + 0.3 * unit, max(1, area.width - 2 * unit), 1.7 * unit)  # where a click seeks
        self.buttons = {control: Rect(0, 0, 1.8 * unit, 1.5 * unit) for control in _PLACES}
        for control, button in self.buttons.items():
            button.center = self._at(_PLACES[control], _BUTTONS_Y)
        self._background: tuple[object, Surface] | None = None

    def control_at(self, point: tuple[int, int]) -> Control | None:
        return next((control for control, button in self.buttons.items() if button.collidepoint(point)), None)

    def is_on_bar(self, point: tuple[int, int]) -> bool:
        return self.bar.inflate(2 * self.unit, 0).collidepoint(point)

    def index_at(self, x: int, span: int) -> int:
        return round(max(0, min(1, (x - self.bar.left) / self.bar.width)) * span)

    def x_of(self, index: int, span: int) -> float:
        return self.bar.left + self.bar.width * index / max(1, span)

    def mark_at(self, point: tuple[int, int], marks: Sequence[Mark], span: int) -> Mark | None:
        """Marks stand over the bar's line."""
        if not self.bar.top <= point[1] < self._at(0, _BAR_Y - 0.25)[1]:
            return None
        nearest = min(marks, key=lambda mark: abs(self.x_of(mark.frame, span) - point[0]), default=None)
        return nearest if nearest and abs(self.x_of(nearest.frame, span) - point[0]) < 0.5 * self.unit else None

    def draw(self, surface: Surface, state: BandState) -> None:
        key = state.span, len(state.marks), state.keys
        if self._background is None or self._background[0] != key:
            self._draw_background(surface, state)
            self._background = key, surface.subsurface(self.area).copy()
        surface.blit(self._background[1], self.area)
        self._draw_progress(surface, state)
        self._draw_buttons(surface, state)
        if state.pointer and self.is_on_bar(state.pointer):
            self._draw_tip(surface, state, state.pointer)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round(self.area.centerx + x * self.unit), round(self.area.top + y * self.unit)

    def _draw_background(self, surface: Surface, state: BandState) -> None:
        unit, y = self.unit, self._at(0, _BAR_Y)[1]
        surface.fill(PANEL, self.area)
        surface.fill(RAISED, (self.area.topleft, (self.area.width, 1)))
        pellets = max(1, round(self.bar.width / (0.55 * unit)))
        for pellet in range(pellets + 1):
            pygame.draw.aacircle(surface, mix(PANEL, PELLET, 0.7), (self.x_of(pellet, pellets), y), 0.085 * unit)
        # One mark a pixel is as many as can be seen.
        for (x, kind), mark in {(round(self.x_of(m.frame, state.span)), m.kind): m for m in state.marks}.items():
            place = x, y - 0.75 * unit
            if kind == "death":
                stamp(surface, cross(max(4, round(0.7 * unit)), BAD), place)
            else:
                surface.fill(GOOD, (x, y - unit, max(1, unit / 14), unit))
                write(surface, str(mark.level_number), (x + 0.2 * unit, place[1]), 0.42 * unit, GOOD)
        self._draw_keys(surface, state.keys)

    def _draw_keys(self, surface: Surface, keys: Sequence[KeyHelp]) -> None:
        """Draw a centred row of key caps, each with its words, as large as there is room for."""

        def width_at(size: int) -> float:
            caps = sum(_key_cap(name, size).width + 0.25 * size for names, _ in keys for name in names)
            return caps + sum(width_of(words, size) + 1.5 * size for _, words in keys) - 1.3 * size

        sizes = range(max(4, round(0.42 * self.unit)), 3, -1)
        size = next((size for size in sizes if width_at(size) < self.area.width - 0.6 * self.unit), 4)
        x, y = self.area.centerx - width_at(size) / 2, self._at(0, _KEYS_Y)[1]
        for names, words in keys:
            for cap in (_key_cap(name, size) for name in names):
                surface.blit(cap, cap.get_rect(midleft=(x, y)))
                x += cap.width + 0.25 * size
            write(surface, words, (x + 0.2 * size, y), size, FAINT)
            x += width_of(words, size) + 1.5 * size

    def _draw_progress(self, surface: Surface, state: BandState) -> None:
        """Pac-Man eats his way along the bar."""
        unit, x, y = self.unit, self.x_of(state.frame, state.span), self._at(0, _BAR_Y)[1]
        trail = Rect(0, 0, x - self.bar.left + 0.3 * unit, max(2, 0.26 * unit))
        trail.midleft = round(self.bar.left - 0.15 * unit), y
        pygame.draw.rect(surface, mix(PANEL, YELLOW, 0.55), trail, border_radius=trail.height // 2)
        chomp = _CHOMPS[state.frame // 4 % len(_CHOMPS)] if state.button == "pause" else 3
        stamp(surface, sprites.pacman(max(4, round(0.95 * unit)), RIGHT, chomp), (x, y))

    def _draw_buttons(self, surface: Surface, state: BandState) -> None:
        unit, under_pointer = self.unit, state.pointer and self.control_at(state.pointer)
        for control, button in self.buttons.items():
            if control == under_pointer:
                pygame.draw.rect(surface, RAISED, button, border_radius=button.height // 3)
            lit = control == "play" or (control == "graph" and state.graph_is_on)
            name = state.button if control == "play" else control
            size = max(4, round((1.25 if control == "play" else 0.9) * unit))
            stamp(surface, _icon(name, size, YELLOW if lit else TEXT), button.center)
        speed = {25: "1/4", 50: "1/2"}.get(state.speed_percent, str(state.speed_percent // 100))
        color = TEXT if state.speed_percent == 100 else YELLOW
        write(surface, f"{speed}x", self._at(7.5, _BUTTONS_Y), 0.62 * unit, color, "centre")
        if state.button == "pause":
            rest = f"/ {_clock(state.last)}"
        else:
            rest = fitted(f"tick {state.frame}", 0.48 * unit, 5 * unit)
        write(surface, _clock(state.frame), self._at(-8.4, _BUTTONS_Y), 0.62 * unit, TEXT, "right")
        write(surface, rest, self._at(-8, _BUTTONS_Y + 0.06), 0.48 * unit, FAINT)

    def _draw_tip(self, surface: Surface, state: BandState, pointer: tuple[int, int]) -> None:
        text = _clock(min(state.last, self.index_at(pointer[0], state.span)))
        if mark := self.mark_at(pointer, state.marks, state.span):
            text = f"{_clock(mark.frame)} · {'a life lost' if mark.kind == 'death' else f'level {mark.level_number}'}"
        size = 0.5 * self.unit
        box = Rect(0, 0, width_of(text, size) + 1.6 * size, 2.2 * size)
        box.midbottom = pointer[0], self.area.top - 2
        box.clamp_ip(surface.get_rect())
        pygame.draw.rect(surface, RAISED, box, border_radius=box.height // 3)
        write(surface, text, box.center, size, TEXT, "centre")


def _clock(index: int) -> str:
    return clock_text(index // TICKS_PER_SECOND)


@lru_cache(maxsize=64)
def _key_cap(name: str, size: int) -> Surface:
    way = Direction.named(name)
    cap = Surface((round(size * 1.9 if way else max(size * 1.9, width_of(name, size) + size)), round(size * 1.9)))
    cap.fill(PANEL)
    pygame.draw.rect(cap, mix(RAISED, FAINT, 0.15), cap.get_rect(), border_radius=size // 3)
    if way:
        stamp(cap, arrow(round(size * 1.4), way, TEXT), cap.get_rect().center)
    else:
        write(cap, name, cap.get_rect().center, size, TEXT, "centre")
    return cap


@lru_cache(maxsize=32)
def _icon(name: str, size: int, color: Color) -> Surface:
    pen = Pen.centred(size)
    match name:
        case "play":
            pen.polygon(color, [(-0.55, -0.8), (0.8, 0), (-0.55, 0.8)])
        case "pause":
            for left in (-0.6, 0.16):
                pen.box(color, (left, -0.75), (left + 0.44, 0.75), (0.1,) * 4)
        case "again":
            pen.stroke(color, arc(-0.55 * pi, 1.05 * pi, 0.62), 0.22)
            pen.polygon(color, [(-0.55, -0.6), (0.02, -1), (0.02, -0.2)])
        case "back" | "forward":
            dx = (LEFT if name == "back" else RIGHT).dx
            pen.polygon(color, [(-0.7 * dx, -0.7), (0.35 * dx, 0), (-0.7 * dx, 0.7)])
            pen.stroke(color, [(0.58 * dx, -0.6), (0.58 * dx, 0.6)], 0.24)
        case "slower" | "faster":
            pen.stroke(color, [(-0.55, 0), (0.55, 0)], 0.24)
            if name == "faster":
                pen.stroke(color, [(0, -0.55), (0, 0.55)], 0.24)
        case "graph":
            nodes = [(0.72 * sin(turn * 2 * pi / 3), 0.12 - 0.78 * cos(turn * 2 * pi / 3)) for turn in range(4)]
            pen.stroke(color, nodes, 0.14)
            for node in nodes:
                pen.disc(color, node, 0.32)
                pen.disc(BACKGROUND, node, 0.14)
        case "leave":
            pen.stroke(color, [(0.7, 0), (-0.7, 0), (-0.15, -0.55), (-0.7, 0), (-0.15, 0.55)], 0.22)
    return pen.picture()


def key_help(controls: Controls, paused: bool, at_end: bool) -> tuple[KeyHelp, ...]:
    """They follow the player's bindings, and are a pad's while one is plugged in."""
    device: Device = "buttons" if controls.pads else "keys"

    def names(*actions: Action) -> tuple[str, ...]:
        return tuple(_name(controls, device, action) for action in actions)

    return (
        (names(Action.CONFIRM), "again" if at_end else "play" if paused else "pause"),
        (names(Action.LEFT, Action.RIGHT), "a tick" if paused else "5 s"),
        (names(Action.UP, Action.DOWN), "speed"),
        (("LB", "RB") if controls.pads else ("PgUp", "PgDn"), "marks"),
        (names(Action.GRAPH), "graphs"),
        (names(Action.BACK), "back"),
    )


def _name(controls: Controls, device: Device, action: Action) -> str:
    bound = [
        name_of(device, code) for (kind, code), given in controls.bindings.items() if (kind, given) == (device, action)
    ]
    name = "space" if "space" in bound else next(filter(None, bound), "?")
    return label_of(device, _SHORT_NAMES.get(name, name).removeprefix("dpad_"))

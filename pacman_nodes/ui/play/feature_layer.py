"""A level's gates, keys, switches and exit in play. But for a key in flight, each follows from the snapshot alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, pi, sin

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.modes import PLAY, Phase
from pacman_nodes.game.snapshot import GateSnapshot, Snapshot
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art import feature_sprites
from pacman_nodes.ui.art.feature_sprites import EXIT_FRAMES, TIMER_FRAMES, Stamp, centred, stamp
from pacman_nodes.ui.art.features import GateLook, feature_art_of, icon_size, still_needed
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, GOOD, mix

_SLIDE_TICKS = 8
_RIPPLE_TICKS = 26
_FLIGHT_TICKS = 30
_BLINK_TICKS = 10
_AJAR = 0.3  # how far the doors move ahead of a change
_FEW_PELLETS = 3


class FeatureLayer:
    def __init__(self, board: BoardDescription) -> None:
        self.board = board
        self.art = feature_art_of(board)
        self.keys_taken_at: dict[Position, int] = {}
        self.exit_opened_at: int | None = None
        self.shows_effects = False  # in the last frame
        self.drawn_for: tuple[Rect, Camera, bool] | None = None
        self.looks: list[GateLook | None] = [None] * len(board.gates)
        self.stamps: list[list[Stamp]] = [[] for _ in board.gates]
        self.fixtures: list[Stamp] = []
        self.fixtures_drawn_for: object = None
        self.key_pictures: dict[tuple[Position, int, bool], Surface] = {}
        self.gates_at: dict[Tile, set[int]] = {}
        for index, stretches in enumerate(self.art.stretches):
            for stretch in stretches:
                for tile in stretch.box.grown(-2).tiles():
                    self.gates_at.setdefault(tile, set()).add(index)

    def follow(self, before: Snapshot, now: Snapshot) -> None:
        for index, key in enumerate(self.board.keys):
            if (now.keys_taken & ~before.keys_taken) >> index & 1:
                self.keys_taken_at[key] = now.tick
        if before.goal and now.goal and now.goal.only_exit_is_left and not before.goal.only_exit_is_left:
            self.exit_opened_at = now.tick

    def forget(self) -> None:
        self.keys_taken_at, self.exit_opened_at = {}, None

    def gate_stamps(self, view: Rect, snapshot: Snapshot, camera: Camera, settings: Settings) -> list[list[Stamp]]:
        """For each gate. One that looks as it did last time has the same list."""
        passers: dict[int, list[Position]] = {}
        for actor in (snapshot.pacman, *snapshot.ghosts):
            for index in self.gates_at.get((round(actor.position[0]), round(actor.position[1])), ()):
                if not snapshot.open_gates >> index & 1:
                    passers.setdefault(index, []).append(actor.position)
        if self.drawn_for != (view, camera, settings.color_blind):
            self.drawn_for, self.looks = (view, camera, settings.color_blind), [None] * len(self.looks)
        for index, before in enumerate(self.looks):
            look = self._look(index, snapshot, passers.get(index, ()), settings)
            if look != before:
                self.looks[index] = look
                self.stamps[index] = list(self.art.gate_stamps(view, camera, index, look, settings.color_blind))
        return self.stamps

    def fixture_stamps(self, snapshot: Snapshot, camera: Camera, color_blind: bool) -> list[Stamp]:
        """The exit and the switches, in the same list for as long as they look the same."""
        board, ready = self.board, bool(snapshot.goal and snapshot.goal.only_exit_is_left)
        frame = snapshot.tick // 7 % EXIT_FRAMES if ready else 0
        state = ready, frame, snapshot.on_switch, camera, color_blind
        if state != self.fixtures_drawn_for:
            self.fixtures_drawn_for, self.fixtures, size = state, [], icon_size(camera)
            if board.goal and board.goal.exit:
                self.fixtures.append(
                    centred(feature_sprites.exit_door(size, ready, frame), camera.pixel(board.goal.exit))
                )
            for switch in board.switches:
                picture = self.art.switch_picture(switch, size, color_blind, switch == snapshot.on_switch)
                self.fixtures.append(centred(picture, camera.pixel(switch)))
        return self.fixtures

    def draw_keys(self, area: Surface, snapshot: Snapshot, camera: Camera, color_blind: bool) -> None:
        size = icon_size(camera)
        for index, key in enumerate(self.board.keys):
            if not snapshot.keys_taken >> index & 1:
                if (key, size, color_blind) not in self.key_pictures:
                    self.key_pictures[key, size, color_blind] = self.art.key_picture(key, size, color_blind)
                bob = 0.09 * sin(snapshot.tick / 12 + index)
                stamp(area, self.key_pictures[key, size, color_blind], camera.pixel((key[0], key[1] + bob)))

    def draw_effects(self, area: Surface, snapshot: Snapshot, camera: Camera, settings: Settings) -> None:
        """What leads the eye to a change: a key flies to its gates, and a ring spreads from a gate that he worked."""
        board, color_blind = self.board, settings.color_blind
        self.shows_effects = False
        for key, taken_at in self.keys_taken_at.items():
            share = (snapshot.tick - taken_at) / _FLIGHT_TICKS
            if share < 1:
                self.shows_effects = True
                self._draw_flight(area, camera, key, share, color_blind)
        for index, (gate, state) in enumerate(zip(board.gates, snapshot.gates, strict=True)):
            if (
                gate.kind != "cycle"
                and (age := _age(state, snapshot)) < _RIPPLE_TICKS
                and snapshot.phase is not Phase.READY
            ):
                self.shows_effects = True
                for place in (*self._badges(index), *gate.switches):
                    _draw_ripple(area, camera, place, age, self.art.emblem_of(index, color_blind).color)
        if self.exit_opened_at is not None and board.goal and board.goal.exit:
            age = snapshot.tick - self.exit_opened_at
            if age < 3 * _RIPPLE_TICKS:
                self.shows_effects = True
                _draw_ripple(area, camera, board.goal.exit, age % _RIPPLE_TICKS, GOOD)

    def _draw_flight(self, area: Surface, camera: Camera, key: Position, share: float, color_blind: bool) -> None:
        picture, eased = self.art.key_picture(key, icon_size(camera), color_blind), share * share * (3 - 2 * share)
        for gate in self.art.key_gates[key]:
            for col, row in self._badges(gate):
                place = key[0] + (col - key[0]) * eased, key[1] + (row - key[1]) * eased - 1.5 * sin(pi * share)
                stamp(area, picture, camera.pixel(place))

    def _badges(self, gate: int) -> Iterator[Position]:
        return (stretch.at(along) for stretch in self.art.stretches[gate] for along in stretch.badges)

    def _look(self, index: int, snapshot: Snapshot, passers: Sequence[Position], settings: Settings) -> GateLook:
        gate, state = self.board.gates[index], snapshot.gates[index]
        needed, timer, soon = None, None, False
        if state.ticks_left and state.length:
            timer, soon = ceil(state.ticks_left / state.length * TIMER_FRAMES), state.changes_soon
        else:
            needed = still_needed(self.board, gate, snapshot.keys_taken, snapshot.pellets_left)
            soon = gate.kind == "pellets_left" and 0 < (needed or 0) <= _FEW_PELLETS
        moved = min(1 - _AJAR if soon else 1, _age(state, snapshot) / _SLIDE_TICKS)
        warning = soon and (
            settings.reduced_flashing or snapshot.phase is not PLAY or snapshot.tick // _BLINK_TICKS % 2 == 0
        )
        return GateLook(1 - moved if snapshot.open_gates >> index & 1 else moved, needed, timer, warning, passers)


def _age(state: GateSnapshot, snapshot: Snapshot) -> float:
    """Ticks since a gate last changed."""
    return float("inf") if state.changed_at is None else snapshot.tick - state.changed_at


def _draw_ripple(area: Surface, camera: Camera, place: Position, age: float, color: Color) -> None:
    share = age / _RIPPLE_TICKS
    radius, width = camera.size * (0.7 + 1.3 * share**0.6), max(1, round(camera.size * 0.16 * (1 - share)))
    pygame.draw.circle(area, mix(color, BACKGROUND, 0.8 * share), camera.pixel(place), radius, width)

"""A level's gates, keys, switches and exit in play. But for a key in flight, each follows from the snapshot alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, inf, pi, sin

from pygame import Rect, Surface

from pacman_nodes.game.modes import PLAY, Phase
from pacman_nodes.game.snapshot import GateSnapshot, Snapshot
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art import feature_sprites
from pacman_nodes.ui.art.feature_sprites import EXIT_FRAMES, TIMER_FRAMES, Stamp, centred
from pacman_nodes.ui.art.features import GateLook, feature_art_of, icon_size, still_needed
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, GOOD, mix
from pacman_nodes.ui.play.canvas import Canvas

_SLIDE_TICKS = 8
_RIPPLE_TICKS = 26
_FLIGHT_TICKS = 30
_BLINK_TICKS = 10
_TIMER_TICKS = 5  # from one look at every gate's timer to the next
_AJAR = 0.3  # how far the doors move ahead of a change
_FEW_PELLETS = 3


class FeatureLayer:
    def __init__(self, board: BoardDescription) -> None:
        self.board = board
        self.art = feature_art_of(board)
        self.keys_taken_at: dict[Position, int] = {}
        self.exit_opened_at: int | None = None
        self.counts_pellets = any(gate.kind == "pellets_left" for gate in board.gates)
        self.key_pictures: dict[tuple[Position, int, bool], Surface] = {}
        self.gates_at: dict[Tile, set[int]] = {}
        for index, stretches in enumerate(self.art.stretches):
            for stretch in stretches:
                for tile in stretch.tiles():
                    self.gates_at.setdefault(tile, set()).add(index)
        # What `stamps` last made, and for what.
        self.groups: list[list[Stamp]] = [[] for _ in range(len(board.gates) + 1)]
        self.looks: list[GateLook | None] = [None] * len(board.gates)
        self.view: object = None
        self.gates_state: object = None
        self.fixtures_state: object = None
        self.moving: list[int] = []  # the gates whose doors were in motion
        self.last_change = -inf  # the tick on which any gate did

    def follow(self, before: Snapshot, now: Snapshot) -> None:
        if taken := now.keys_taken & ~before.keys_taken:
            self.keys_taken_at |= {key: now.tick for index, key in enumerate(self.board.keys) if taken >> index & 1}
        if before.goal and now.goal and now.goal.only_exit_is_left and not before.goal.only_exit_is_left:
            self.exit_opened_at = now.tick

    def forget(self) -> None:
        self.keys_taken_at, self.exit_opened_at, self.gates_state = {}, None, None

    def stamps(
        self, view: tuple[int, int], snapshot: Snapshot, camera: Camera, settings: Settings
    ) -> list[list[Stamp]]:
        """A list for each gate, and one for the exit and the switches. What looks as it did has the very same list."""
        if self.view != (view, camera, settings.color_blind):
            self.view, self.looks = (view, camera, settings.color_blind), [None] * len(self.looks)
            self.gates_state = self.fixtures_state = None
        passers = self._passers(snapshot)
        pellets_left = snapshot.pellets_left if self.counts_pellets else 0
        state = snapshot.tick // _TIMER_TICKS, snapshot.open_gates, snapshot.keys_taken, pellets_left, snapshot.phase
        if state == self.gates_state and not snapshot.on_switch:  # which may set a timer going anew
            due: Iterable[int] = {*self.moving, *passers}
        else:
            self.gates_state, due = state, range(len(self.looks))
            self.last_change = max([-inf, *(gate.changed_at for gate in snapshot.gates if gate.changed_at is not None)])
        self.moving = []
        for index in due:
            look = self._look(index, snapshot, passers.get(index, ()), settings)
            if look.passers or _age(snapshot.gates[index], snapshot) < _SLIDE_TICKS:
                self.moving.append(index)
            if look != self.looks[index]:
                stamps = self.art.gate_stamps(Rect((0, 0), view), camera, index, look, settings.color_blind)
                self.looks[index], self.groups[index] = look, list(stamps)
        self._update_fixtures(snapshot, camera, settings.color_blind)
        return self.groups

    def draw_keys(self, canvas: Canvas, snapshot: Snapshot, color_blind: bool) -> None:
        size = icon_size(canvas.camera)
        for index, key in enumerate(self.board.keys):
            if not snapshot.keys_taken >> index & 1:
                if (key, size, color_blind) not in self.key_pictures:
                    self.key_pictures[key, size, color_blind] = self.art.key_picture(key, size, color_blind)
                bob = 0.09 * sin(snapshot.tick / 12 + index)
                canvas.stamp(self.key_pictures[key, size, color_blind], (key[0], key[1] + bob))

    def draw_effects(self, canvas: Canvas, snapshot: Snapshot, settings: Settings) -> None:
        """What leads the eye to a change: a key flies to its gates, and a ring spreads from a gate that he worked."""
        board, color_blind = self.board, settings.color_blind
        for key, taken_at in self.keys_taken_at.items():
            share = (snapshot.tick - taken_at) / _FLIGHT_TICKS
            if share < 1:
                self._draw_flight(canvas, key, share, color_blind)
        if snapshot.tick - self.last_change < _RIPPLE_TICKS and snapshot.phase is not Phase.READY:
            for index, (gate, state) in enumerate(zip(board.gates, snapshot.gates, strict=True)):
                if gate.kind != "cycle" and (age := _age(state, snapshot)) < _RIPPLE_TICKS:
                    for place in (*self._badges(index), *gate.switches):
                        _draw_ripple(canvas, place, age, self.art.emblem_of(index, color_blind).color)
        if self.exit_opened_at is not None and board.goal and board.goal.exit:
            age = snapshot.tick - self.exit_opened_at
            if age < 3 * _RIPPLE_TICKS:
                _draw_ripple(canvas, board.goal.exit, age % _RIPPLE_TICKS, GOOD)

    def _passers(self, snapshot: Snapshot) -> dict[int, list[Position]]:
        """Who is on each shut gate."""
        passers: dict[int, list[Position]] = {}
        for actor in (snapshot.pacman, *snapshot.ghosts):
            col, row = actor.position
            for index in self.gates_at.get((round(col), round(row)), ()):
                is_shut = not snapshot.open_gates >> index & 1
                if is_shut and any(part.along(actor.position) is not None for part in self.art.stretches[index]):
                    passers.setdefault(index, []).append(actor.position)
        return passers

    def _update_fixtures(self, snapshot: Snapshot, camera: Camera, color_blind: bool) -> None:
        board, ready = self.board, bool(snapshot.goal and snapshot.goal.only_exit_is_left)
        frame = snapshot.tick // 7 % EXIT_FRAMES if ready else 0
        if self.fixtures_state == (ready, frame, snapshot.on_switch):
            return
        self.fixtures_state = ready, frame, snapshot.on_switch
        fixtures, size = [], icon_size(camera)
        if board.goal and board.goal.exit:
            fixtures.append(centred(feature_sprites.exit_door(size, ready, frame), camera.pixel(board.goal.exit)))
        for switch in board.switches:
            picture = self.art.switch_picture(switch, size, color_blind, switch == snapshot.on_switch)
            fixtures.append(centred(picture, camera.pixel(switch)))
        self.groups[-1] = fixtures

    def _draw_flight(self, canvas: Canvas, key: Position, share: float, color_blind: bool) -> None:
        picture = self.art.key_picture(key, icon_size(canvas.camera), color_blind)
        eased = share * share * (3 - 2 * share)
        for gate in self.art.key_gates[key]:
            for col, row in self._badges(gate):
                place = key[0] + (col - key[0]) * eased, key[1] + (row - key[1]) * eased - 1.5 * sin(pi * share)
                canvas.stamp(picture, place)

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
    return inf if state.changed_at is None else snapshot.tick - state.changed_at


def _draw_ripple(canvas: Canvas, place: Position, age: float, color: Color) -> None:
    share, size = age / _RIPPLE_TICKS, canvas.camera.size
    radius, width = size * (0.7 + 1.3 * share**0.6), max(1, round(size * 0.16 * (1 - share)))
    canvas.ring(mix(color, BACKGROUND, 0.8 * share), place, radius, width)

"""Drawing gates, keys and switches.

A gate hides a whole edge. So it has a door just inside each end, where it stops whoever comes, and hatching between.
Its badge stands in the path while Pac-Man cannot pass, and on the wall beside it while he can.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, dist, inf, pi, sin
from typing import NamedTuple

from pygame import Rect, Surface

from pacman_nodes.features.gate import GateDescription, GateEdge, GateSnapshot
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import (
    DOWN,
    RIGHT,
    UP,
    Box,
    Direction,
    Position,
    Tile,
    direction_between,
    manhattan,
)
from pacman_nodes.maze.graph import Edge, Graph
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.graph import draw_name
from pacman_nodes.ui.art.painter import Camera, DirtySurface, Stamp, centred
from pacman_nodes.ui.art.palette import TEXT
from pacman_nodes.ui.art.scenery import Scenery, scenery_of
from pacman_nodes.ui.features import gate_sprites
from pacman_nodes.ui.features.gate_sprites import DOOR_FRAMES, TIMER_FRAMES
from pacman_nodes.ui.features.picture import (
    RIPPLE_TICKS,
    Emblem,
    FeaturePicture,
    Gauge,
    Still,
    draw_ripple,
    emblem,
    icon_size,
)

_DOOR_INSET = 0.9  # tiles from a node: just clear of whoever stands on it
_PORTAL_DOOR_INSET = 0.45
_BADGE_ASIDE, _BADGE_ASIDE_ON_THIN_WALL = 1.4, 1.0
_BADGE_BESIDE_PORTAL = 1.75  # clear of the door, and of whoever waits at the mouth
_BADGE_ROOM = 1.5  # tiles from one to the next
_MOST_GHOST_ICONS = 4
_LONG_EDGE = 9  # tiles; one badge would be too far from its doors
_SLIDE_TICKS = 8
_FLIGHT_TICKS = 30
_BLINK_TICKS = 10
_AJAR = 0.3  # how far the doors move ahead of a change
_FEW_PELLETS = 3


class Stretch(NamedTuple):
    """A straight piece of a gate: an edge, or one mouth of a portal. The numbers are tiles from `start`."""

    start: Position
    way: Direction
    length: float
    doors: tuple[float, ...]
    badges: tuple[float, ...]
    side: Direction  # on which a badge has a wall to stand on
    has_room: bool  # for a badge in the path
    box: Box
    aside: float  # how far to that side
    is_mouth: bool = False

    def at(self, along: float, aside: float = 0) -> Position:
        (col, row), way, side = self.start, self.way, self.side
        return col + way.dx * along + side.dx * aside, row + way.dy * along + side.dy * aside

    def along(self, position: Position) -> float | None:
        """Return how far in somebody is, or None if he is not between its ends."""
        dx, dy = position[0] - self.start[0], position[1] - self.start[1]
        along, across = dx * self.way.dx + dy * self.way.dy, dx * self.way.dy + dy * self.way.dx
        return along if abs(across) < 0.01 and 0 < along < self.length else None


class GateLook(NamedTuple):
    shut: float  # from 0 to 1, as its doors slide
    needed: int | None = None  # the keys or pellets still needed, for a gate that waits for them
    timer: int | None = None  # what is left of one that runs, out of TIMER_FRAMES
    warning: bool = False
    passers: Sequence[Position] = ()  # its doors part for them


class GatePicture(FeaturePicture):
    def __init__(self, board: BoardDescription) -> None:
        super().__init__(board)
        self.keys_taken_at: dict[Position, int] = {}
        self.gates, self.specs = board.gates, {ghost.spec.name: ghost.spec for ghost in board.ghosts}
        scenery = scenery_of(board)
        taken: list[Position] = []
        self.stretches = [
            [_with_badges_placed(part, scenery, taken) for edge in gate.edges for part in _stretches(edge)]
            for gate in board.gates
        ]
        # Gates that the same keys or switches work look alike. Those that need matching get the clearest emblems.
        causes = [(gate.kind, frozenset(gate.keys + gate.switches) or gate.name) for gate in board.gates]
        order = sorted(dict.fromkeys(causes), key=lambda cause: isinstance(cause[1], str))
        self.numbers = [order.index(cause) for cause in causes]
        self.key_gates = {key: [i for i, gate in enumerate(self.gates) if key in gate.keys] for key in board.keys}
        self.switch_gates = {
            switch: [i for i, gate in enumerate(self.gates) if switch in gate.switches] for switch in board.switches
        }

    def emblem_of(self, gate: int, color_blind: bool) -> Emblem:
        return emblem(self.numbers[gate], color_blind)

    def key_picture(self, key: Position, size: int, color_blind: bool) -> Surface:
        return gate_sprites.key(size, self._emblems(self.key_gates[key], color_blind))

    def switch_picture(self, switch: Position, size: int, color_blind: bool, pressed: bool = False) -> Surface:
        return gate_sprites.switch(size, self._emblems(self.switch_gates[switch], color_blind), pressed)

    def follow(self, before: Snapshot, now: Snapshot) -> None:
        if taken := now.keys_taken & ~before.keys_taken:
            self.keys_taken_at |= {key: now.tick for index, key in enumerate(self.board.keys) if taken >> index & 1}

    def forget(self) -> None:
        self.keys_taken_at = {}

    def draw_floor(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        actors = [actor.position for actor in (snapshot.pacman, *snapshot.ghosts)]
        for index, state in enumerate(snapshot.gates):
            if self.gates[index].wall and not state.changes_soon:
                continue
            look = self._look(index, snapshot, actors, settings)
            if self.gates[index].wall:  # The painter has it as wall, so stripes only warn of a change.
                look = GateLook(look.warning)
            canvas.blits(self._gate_stamps(canvas.rect, canvas.camera, index, look, settings.color_blind))
        for switch in self.board.switches:
            size, is_pressed = icon_size(canvas.camera), switch == snapshot.on_switch
            canvas.stamp(self.switch_picture(switch, size, settings.color_blind, is_pressed), switch)

    def draw_items(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        for index, key in enumerate(self.board.keys):
            if not snapshot.keys_taken >> index & 1:
                bob = 0.09 * sin(snapshot.tick / 12 + index)
                canvas.stamp(
                    self.key_picture(key, icon_size(canvas.camera), settings.color_blind), (key[0], key[1] + bob)
                )

    def draw_effects(self, canvas: DirtySurface, snapshot: Snapshot, settings: Settings) -> None:
        """Lead the eye to a change: a key flies to its gates, and a ring spreads from a gate that he has worked."""
        for key, taken_at in self.keys_taken_at.items():
            if (share := (snapshot.tick - taken_at) / _FLIGHT_TICKS) < 1:
                self._draw_flight(canvas, key, share, settings.color_blind)
        for index, (gate, state) in enumerate(zip(self.gates, snapshot.gates, strict=True)):
            if (
                gate.kind != "cycle"
                and not gate.wall
                and (age := _age(state, snapshot)) < RIPPLE_TICKS
                and snapshot.phase is not Phase.READY
            ):
                for place in (*self._badges(index), *gate.switches):
                    draw_ripple(canvas, place, age, self.emblem_of(index, settings.color_blind).color)

    def draw_still(self, canvas: DirtySurface, still: Still) -> None:
        board, camera, size = self.board, canvas.camera, icon_size(canvas.camera)
        open_gates = board.open_at_first if still.open_gates is None else still.open_gates
        for index, gate in enumerate(self.gates):
            look = GateLook(0 if open_gates >> index & 1 else 1)
            if still.counts:
                timer = ceil(0.7 * TIMER_FRAMES) if gate.cycle or gate.seconds else None
                look = GateLook(look.shut, self._still_needed(gate, 0, len(board.all_pellets)), timer)
            canvas.blits(self._gate_stamps(canvas.rect, camera, index, look, still.color_blind))
        for switch in board.switches:
            canvas.stamp(self.switch_picture(switch, size, still.color_blind), switch)
        for key in board.keys:
            canvas.stamp(self.key_picture(key, size, still.color_blind), key)
        if still.names:
            self.draw_names(canvas.whole(), camera)

    def draw_names(self, surface: Surface, camera: Camera) -> None:
        """Write each gate's name on the side of its edges that its badge leaves free."""
        for gate, stretches in zip(self.gates, self.stretches, strict=True):
            for stretch in stretches:
                draw_name(surface, gate.name, stretch.at(stretch.badges[0]), stretch.side.opposite, camera, TEXT)

    def landmarks(self, snapshot: Snapshot | None, color_blind: bool) -> Iterator[tuple[Color, Position]]:
        for switch in self.board.switches:
            yield self.emblem_of(self.switch_gates[switch][0], color_blind).color, switch
        for index, key in enumerate(self.board.keys):
            if not (snapshot and snapshot.keys_taken >> index & 1):
                yield self.emblem_of(self.key_gates[key][0], color_blind).color, key

    def gauges(self, snapshot: Snapshot, earlier: list[Gauge], reduced_flashing: bool) -> list[Gauge]:
        board, pellets, left = self.board, len(snapshot.pellets), snapshot.pellets_left
        gauges = [Gauge.tally("KEYS", snapshot.keys_taken.bit_count(), len(board.keys))] if board.keys else []
        counts = [
            gate.pellets_left for gate in self.gates if gate.pellets_left is not None and gate.pellets_left < left
        ]
        if counts and board.goal and not board.goal.pellets:
            gauges.append(Gauge.tally("PELLETS FOR GATE", pellets - left, pellets - max(counts)))
        return earlier + gauges

    def hints(self, snapshot: Snapshot) -> list[str]:
        return [
            "timed_switch" if gate.seconds else gate.kind
            for gate in self.gates
            if gate.kind not in ("open_when", "effects") and not gate.wall
        ]

    def _gate_stamps(
        self, view: Rect, camera: Camera, index: int, look: GateLook, color_blind: bool
    ) -> Iterator[Stamp]:
        gate, mark = self.gates[index], self.emblem_of(index, color_blind)
        solid, color = PACMAN in gate.stops, TEXT if look.warning else mark.color
        seen = camera.tiles_in(view)
        for stretch in self.stretches[index]:
            box = stretch.box
            if box.right < seen.left or box.left > seen.right or box.bottom < seen.top or box.top > seen.bottom:
                continue
            if solid and look.shut > 0.5:
                yield from _stripes(camera, stretch, mark)
            if gate.wall:
                continue
            inside = [along for passer in look.passers if (along := stretch.along(passer)) is not None]
            for door in stretch.doors:
                shut = min([look.shut, *(abs(along - door) - 0.9 for along in inside)])
                frame = ceil(max(0, shut) * DOOR_FRAMES)
                picture = gate_sprites.door(camera.size, color, bool(stretch.way.dx), frame, solid)
                yield centred(picture, camera.pixel(stretch.at(door)))
            for along in stretch.badges:
                in_path = max(0, min(1, 3 * look.shut - 1)) if solid and stretch.has_room else 0
                place = stretch.at(along, stretch.aside * (1 - in_path))
                yield from self._badge(view, camera, place, index, look, color_blind)

    def _badge(
        self, view: Rect, camera: Camera, place: Position, index: int, look: GateLook, color_blind: bool
    ) -> Iterator[Stamp]:
        gate, mark = self.gates[index], self.emblem_of(index, color_blind)
        size, (x, y) = icon_size(camera), camera.pixel(place)
        inward = 1 if x < view.right - 2 * size else -1  # so that the edge of the window cuts nothing off
        if look.needed == 0:  # it has changed for good
            if gate.open:
                yield centred(gate_sprites.no_entry(size, mark.color), (x, y))
            return
        yield centred(gate_sprites.badge(size, gate.kind, mark, look.timer), (x, y))
        if look.needed and (gate.kind == "pellets_left" or len(gate.keys) > 1):
            yield centred(gate_sprites.count_tag(size, look.needed), (x + 0.62 * size * inward, y + 0.6 * size))
        if gate.stops and PACMAN not in gate.stops:
            stopped = gate.stops[:_MOST_GHOST_ICONS]
            for number, name in enumerate(stopped):
                ghost = sprites.ghost(max(4, round(0.7 * size)), self.specs[name], DOWN, 0, "normal", color_blind)
                yield centred(ghost, (x + (0.5 * number - 0.25 * (len(stopped) - 1)) * size, y - 0.8 * size))

    def _emblems(self, gates: Sequence[int], color_blind: bool) -> tuple[Emblem, ...]:
        return tuple(dict.fromkeys(self.emblem_of(gate, color_blind) for gate in gates))

    def _draw_flight(self, canvas: DirtySurface, key: Position, share: float, color_blind: bool) -> None:
        picture = self.key_picture(key, icon_size(canvas.camera), color_blind)
        eased = share * share * (3 - 2 * share)
        for gate in self.key_gates[key]:
            for col, row in self._badges(gate):
                place = key[0] + (col - key[0]) * eased, key[1] + (row - key[1]) * eased - 1.5 * sin(pi * share)
                canvas.stamp(picture, place)

    def _badges(self, gate: int) -> Iterator[Position]:
        return (stretch.at(along) for stretch in self.stretches[gate] for along in stretch.badges)

    def _look(self, index: int, snapshot: Snapshot, actors: Sequence[Position], settings: Settings) -> GateLook:
        gate, state = self.board.gates[index], snapshot.gates[index]
        needed, timer, soon = None, None, False
        if state.ticks_left and state.length:
            timer, soon = ceil(state.ticks_left / state.length * TIMER_FRAMES), state.changes_soon
        else:
            needed = self._still_needed(gate, snapshot.keys_taken, snapshot.pellets_left)
            soon = gate.kind == "pellets_left" and 0 < (needed or 0) <= _FEW_PELLETS
        moved = min(1 - _AJAR if soon else 1, _age(state, snapshot) / _SLIDE_TICKS)
        warning = soon and (
            settings.reduced_flashing or snapshot.phase is not PLAY or snapshot.tick // _BLINK_TICKS % 2 == 0
        )
        is_open = snapshot.open_gates >> index & 1
        return GateLook(1 - moved if is_open else moved, needed, timer, warning, () if is_open else actors)

    def _still_needed(self, gate: GateDescription, keys_taken: int, pellets_left: int) -> int | None:
        """Count the keys or the pellets that a gate waits for, or return None if something else works it."""
        if gate.pellets_left is not None:
            return max(0, pellets_left - gate.pellets_left)
        return sum(not keys_taken >> self.board.keys.index(key) & 1 for key in gate.keys) if gate.keys else None


def _age(state: GateSnapshot, snapshot: Snapshot) -> float:
    """Return the ticks since a gate last changed."""
    return inf if state.changed_at is None else snapshot.tick - state.changed_at


def _stripes(camera: Camera, stretch: Stretch, mark: Emblem) -> Iterator[Stamp]:
    first, length = stretch.doors[0], stretch.doors[-1] - stretch.doors[0]
    x, y = camera.pixel(stretch.at(first))
    for step in range(ceil(length)):
        piece = gate_sprites.stripes(camera.size, mark.color, bool(stretch.way.dy), round(min(1, length - step), 2))
        if stretch.way.dy:
            yield piece, (round(x) - piece.width // 2, round(y) + step * camera.size)
        else:
            yield piece, (round(x) + step * camera.size, round(y) - piece.height // 2)


def _stretches(edge: GateEdge) -> list[Stretch]:
    if edge.portal:
        mouths = zip(edge.ends, edge.portal, strict=True)
        return [_stretch(node, way, 2, (_PORTAL_DOOR_INSET,), (-0.25,))._replace(is_mouth=True) for node, way in mouths]
    start, end = sorted(edge.ends)
    way, length = direction_between(start, end), manhattan(start, end)
    if way is None:
        return []
    inset = min(_DOOR_INSET, length / 3)
    doors = (inset, length - inset) if length >= 2 else (length / 2,)
    badges = (2.0, length - 2) if length >= _LONG_EDGE else (length / 2,)
    return [_stretch(start, way, length, doors, badges)]


def _stretch(
    start: Position, way: Direction, length: float, doors: tuple[float, ...], badges: tuple[float, ...]
) -> Stretch:
    box = Box.around([start, (start[0] + way.dx * length, start[1] + way.dy * length)]).grown(3)
    return Stretch(start, way, length, doors, badges, UP if way.dx else RIGHT, badges[0] >= 1, box, _BADGE_ASIDE)


def _with_badges_placed(stretch: Stretch, scenery: Scenery, taken: list[Position]) -> Stretch:
    """Place badges on the deeper wall, but clear of those in `taken`, to which they are added."""

    def wall_depth(option: Stretch) -> list[bool]:
        places = [option.at(option.badges[0], depth) for depth in (1, 2)]
        return [(round(col), round(row)) in scenery.walls for col, row in places]

    def aside(option: Stretch) -> float:
        col, row = option.at(0, 2)
        if option.is_mouth and (round(col), round(row)) not in scenery.floor:
            return _BADGE_BESIDE_PORTAL
        return _BADGE_ASIDE if all(wall_depth(option)) else _BADGE_ASIDE_ON_THIN_WALL

    def places(option: Stretch) -> list[Position]:
        return [option.at(along, option.aside) for along in option.badges]

    def merit(option: Stretch) -> tuple[float, bool, list[bool]]:
        room = min([_BADGE_ROOM, *(dist(place, other) for place in places(option) for other in taken)])
        return room, option.badges == stretch.badges, wall_depth(option)

    options = []
    shifts = (0, -0.75, 0.75) if stretch.length >= 3 else (0,)
    for side in (stretch.side, stretch.side.opposite):
        for shift in shifts:
            option = stretch._replace(side=side, badges=tuple(along + shift for along in stretch.badges))
            options.append(option._replace(aside=aside(option)))
    best = max(options, key=merit)
    taken += places(best)
    return best


@lru_cache(maxsize=2)
def walled_up(board: BoardDescription, open_gates: int) -> frozenset[Tile]:
    """Return the tiles between the nodes of the gates that are shut, and that look like wall."""
    shut = (gate for index, gate in enumerate(board.gates) if gate.wall and not open_gates >> index & 1)
    ends = [edge.ends for gate in shut for edge in gate.edges if not edge.portal]
    return frozenset(tile for pair in ends for tile in Box.around(pair).tiles() if tile not in pair)


def edges_under(gate: GateDescription, graph: Graph) -> list[Edge]:
    """Return a path of a gate is several edges where a hook has put a node on it, as the home's entrance is."""
    found = []
    for edge in graph.edges():
        ends = graph.positions[edge.source], graph.positions[edge.target]
        for part in gate.edges:
            if part.portal:
                is_gated = edge.portal and set(ends) == set(part.ends)
            else:
                is_gated = not edge.portal and all(_lies_between(end, *part.ends) for end in ends)
            if is_gated:
                found.append(edge)
    return found


def _lies_between(position: Position, start: Position, end: Position) -> bool:
    return manhattan(start, position) + manhattan(position, end) == manhattan(start, end)

"""Drawing a board's gates, keys, switches and exit.

A gate hides a whole edge. So it has a door just inside each end, where it stops whoever comes, and hatching between.
Its badge stands in the path while Pac-Man cannot pass, and on the wall beside it while he can.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, dist, floor
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pygame import Rect, Surface

from pacman_nodes.maze.description import BoardDescription, GateDescription, GateEdge
from pacman_nodes.maze.geometry import DOWN, RIGHT, UP, Box, Direction, Position, Tile, direction_between, manhattan
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.ui.art import feature_sprites, sprites
from pacman_nodes.ui.art.emblems import Emblem, emblem
from pacman_nodes.ui.art.feature_sprites import DOOR_FRAMES, TIMER_FRAMES, Stamp, centred, stamp
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import TEXT
from pacman_nodes.ui.art.scenery import Scenery, scenery_of

_DOOR_INSET = 0.9  # tiles from a node: just clear of whoever stands on it
_PORTAL_DOOR_INSET = 0.45
_BADGE_ASIDE, _BADGE_ASIDE_ON_THIN_WALL = 1.4, 1.0
_BADGE_BESIDE_PORTAL = 1.75  # clear of the door, and of whoever waits at the mouth
_BADGE_ROOM = 1.5  # tiles from one to the next
_MOST_GHOST_ICONS = 4
_LONG_EDGE = 9  # tiles; one badge would be too far from its doors
_SMALLEST_ICON = 14  # pixels to a tile, below which keys and badges stop shrinking so fast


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

    def tiles(self) -> Iterator[Tile]:
        """All to which a position on it can round."""
        (col, row), (end_col, end_row) = self.start, self.at(self.length)
        left, right = sorted((col, end_col))
        top, bottom = sorted((row, end_row))
        return Box(floor(left), floor(top), ceil(right), ceil(bottom)).tiles()

    def along(self, position: Position) -> float | None:
        """How far in somebody is, or None if he is not between its ends."""
        dx, dy = position[0] - self.start[0], position[1] - self.start[1]
        along, across = dx * self.way.dx + dy * self.way.dy, dx * self.way.dy + dy * self.way.dx
        return along if abs(across) < 0.01 and 0 < along < self.length else None


class GateLook(NamedTuple):
    shut: float  # from 0 to 1, as its doors slide
    needed: int | None = None  # the keys or pellets still needed, for a gate that waits for them
    timer: int | None = None  # what is left of one that runs, out of TIMER_FRAMES
    warning: bool = False
    passers: Sequence[Position] = ()  # its doors part for them


class FeatureArt:
    """Where each of a board's features is drawn, and with which emblem."""

    def __init__(self, board: BoardDescription) -> None:
        # Not the board itself, which would then never be freed.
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
        return feature_sprites.key(size, self._emblems(self.key_gates[key], color_blind))

    def switch_picture(self, switch: Position, size: int, color_blind: bool, pressed: bool = False) -> Surface:
        return feature_sprites.switch(size, self._emblems(self.switch_gates[switch], color_blind), pressed)

    def draw_gate(self, surface: Surface, camera: Camera, index: int, look: GateLook, color_blind: bool) -> None:
        surface.fblits(self.gate_stamps(surface.get_rect(), camera, index, look, color_blind))

    def gate_stamps(self, view: Rect, camera: Camera, index: int, look: GateLook, color_blind: bool) -> Iterator[Stamp]:
        gate, mark = self.gates[index], self.emblem_of(index, color_blind)
        solid, color = PACMAN in gate.stops, TEXT if look.warning else mark.color
        seen = camera.tiles_in(view)
        for stretch in self.stretches[index]:
            box = stretch.box
            if box.right < seen.left or box.left > seen.right or box.bottom < seen.top or box.top > seen.bottom:
                continue
            if solid and look.shut > 0.5:
                yield from _stripes(camera, stretch, mark)
            inside = [along for passer in look.passers if (along := stretch.along(passer)) is not None]
            for door in stretch.doors:
                shut = min([look.shut, *(abs(along - door) - 0.9 for along in inside)])
                frame = ceil(max(0, shut) * DOOR_FRAMES)
                picture = feature_sprites.door(camera.size, color, bool(stretch.way.dx), frame, solid)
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
                yield centred(feature_sprites.no_entry(size, mark.color), (x, y))
            return
        yield centred(feature_sprites.badge(size, gate.kind, mark, look.timer), (x, y))
        if look.needed and (gate.kind == "pellets_left" or len(gate.keys) > 1):
            yield centred(feature_sprites.count_tag(size, look.needed), (x + 0.62 * size * inward, y + 0.6 * size))
        if gate.stops and PACMAN not in gate.stops:
            stopped = gate.stops[:_MOST_GHOST_ICONS]
            for number, name in enumerate(stopped):
                ghost = sprites.ghost(max(4, round(0.7 * size)), self.specs[name], DOWN, 0, "normal", color_blind)
                yield centred(ghost, (x + (0.5 * number - 0.25 * (len(stopped) - 1)) * size, y - 0.8 * size))

    def _emblems(self, gates: Sequence[int], color_blind: bool) -> tuple[Emblem, ...]:
        return tuple(dict.fromkeys(self.emblem_of(gate, color_blind) for gate in gates))


_made: WeakKeyDictionary[BoardDescription, FeatureArt] = WeakKeyDictionary()


def feature_art_of(board: BoardDescription) -> FeatureArt:
    if board not in _made:
        _made[board] = FeatureArt(board)
    return _made[board]


def draw_features(
    surface: Surface,
    description: BoardDescription,
    camera: Camera,
    open_gates: int | None = None,
    color_blind: bool = False,
) -> None:
    """A still picture, with every key and pellet in its place. By default the gates are as the level begins."""
    art, size, goal = feature_art_of(description), icon_size(camera), description.goal
    open_gates = description.open_at_first if open_gates is None else open_gates
    for index, gate in enumerate(description.gates):
        count = still_needed(description, gate, 0, len(description.all_pellets))
        look = GateLook(
            0 if open_gates >> index & 1 else 1, count, ceil(0.7 * TIMER_FRAMES) if gate.cycle or gate.seconds else None
        )
        art.draw_gate(surface, camera, index, look, color_blind)
    if goal and goal.exit:
        stamp(surface, feature_sprites.exit_door(size, ready=True), camera.pixel(goal.exit))
    seen = camera.tiles_in(surface.get_rect()).grown(2 + size // camera.size)
    for switch in filter(seen.holds, description.switches):
        stamp(surface, art.switch_picture(switch, size, color_blind), camera.pixel(switch))
    for key in filter(seen.holds, description.keys):
        stamp(surface, art.key_picture(key, size, color_blind), camera.pixel(key))


def still_needed(board: BoardDescription, gate: GateDescription, keys_taken: int, pellets_left: int) -> int | None:
    """The keys or the pellets that a gate waits for. None if something else works it."""
    if gate.pellets_left is not None:
        return max(0, pellets_left - gate.pellets_left)
    if gate.keys:
        return sum(not keys_taken >> board.keys.index(key) & 1 for key in gate.keys)
    return None


def icon_size(camera: Camera) -> int:
    return max(camera.size, min(_SMALLEST_ICON, round(1.4 * camera.size)))


def _stripes(camera: Camera, stretch: Stretch, mark: Emblem) -> Iterator[Stamp]:
    first, length = stretch.doors[0], stretch.doors[-1] - stretch.doors[0]
    x, y = camera.pixel(stretch.at(first))
    for step in range(ceil(length)):
        piece = feature_sprites.stripes(camera.size, mark.color, bool(stretch.way.dy), round(min(1, length - step), 2))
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
    """On the deeper wall, but clear of the badges in `taken`, to which these are added."""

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

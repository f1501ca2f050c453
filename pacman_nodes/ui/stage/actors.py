"""Drawing Pac-Man and the ghosts. Each picture follows from the snapshot alone, so any tick can be shown."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from math import ceil, dist, pi, sin

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface

from pacman_nodes.game.snapshot import ActorSnapshot, FruitSnapshot, GhostSnapshot, SleepState, Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, UP, Box, Direction, Position, Tile, manhattan, part_way
from pacman_nodes.maze.ghosts import DEFAULT_GHOST, GhostSpec
from pacman_nodes.maze.modes import ATTACK, FLEE, FREIGHT, IN_ACTION, PLAY, Mode, Phase
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import ICE, RED, fruit
from pacman_nodes.ui.art.lettering import write
from pacman_nodes.ui.art.looks import frightened_look, look_picture
from pacman_nodes.ui.art.painter import Camera, DirtySurface, MazePainter, stamp
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, YELLOW, mix
from pacman_nodes.ui.art.pen import Pen, arc
from pacman_nodes.ui.art.tiles import bridge_picture
from pacman_nodes.ui.stage.viewport import FADE

_CHOMPS: tuple[int, ...] = (*range(sprites.CHOMP_FRAMES), *range(sprites.CHOMP_FRAMES - 2, 0, -1))
_HALF_OPEN = 2
_TILES_A_CHOMP = 2
_GULP = ((1.35, 4), (1.35, 4), (1.25, 0), (1.12, 0), (1, 1), (1, _HALF_OPEN))  # his size and chomp as he eats a ghost
_SPRING = (0.4, 0.9, 1.4, 1.4, 1.2)
_DIMMED = mix(YELLOW, BACKGROUND, 0.55)
# Of the pause after a death: when the ghosts go and he begins to fold, and when he is gone.
_FOLDING_BEGINS, _FOLDING_ENDS = 0.22, 0.85
GhostLayers = Callable[[Snapshot, GhostSnapshot, GhostSpec, int, Settings, bytes | None], list[Surface]]
_FOLLOWER = replace(DEFAULT_GHOST, name="train", color=(110, 235, 140), color_blind_color=(0, 178, 130))
_ROOM_FOR = 3  # ghosts at their full size
_SCALES = (1, 0.85, 0.7)  # from the door inward
_OPACITY = 165  # he must stay easy to find
_RIVAL_OPACITY = 105


class Figure(Struct, gc=False):
    """An actor or a fruit, ready to be drawn."""

    position: Position
    facing: Direction
    mouth: tuple[Position, Direction] | None
    layers: list[Surface]


def position_between(before: ActorSnapshot, now: ActorSnapshot, share: float) -> Position:
    """Return where an actor is in a frame that falls between two ticks. He does not glide to a portal's other mouth."""
    has_jumped = manhattan(before.position, now.position) >= 1
    return now.position if has_jumped else part_way(before.position, now.position, share)


def draw_figures(canvas: DirtySurface, figures: list[Figure]) -> None:
    for figure in figures:
        for layer in figure.layers:
            if figure.mouth:
                canvas.stamp_within(_inside(canvas.camera, *figure.mouth), layer, figure.position)
            else:
                canvas.stamp(layer, figure.position)


def chomp_at(position: Position) -> int:
    """His place drives the chomp, so he chews as fast as he goes."""
    return _CHOMPS[int(sum(position) / _TILES_A_CHOMP * len(_CHOMPS)) % len(_CHOMPS)]


def fruit_figure(bonus: FruitSnapshot, size: int, tick: int, came_at: int | None) -> Figure:
    """It springs up as it comes, and then bobs."""
    if came_at is not None and (step := (tick - came_at) // 3) < len(_SPRING):
        size = max(4, round(size * _SPRING[step]))
    col, row = bonus.position
    return Figure((col, row + 0.08 * sin(tick / 9)), bonus.facing, None, [fruit(size, bonus.kind)])


def pacman_layers(snapshot: Snapshot, size: int, settings: Settings) -> list[Surface]:
    phase, pacman = snapshot.phase, snapshot.pacman
    if phase is not PLAY:
        return _frozen_pacman_layers(snapshot, size)
    blinks = pacman.shielded and not settings.reduced_flashing and snapshot.tick % 20 < 10
    chomp = _HALF_OPEN if pacman.at_wall else chomp_at(pacman.position)
    layers = [sprites.pacman(size, pacman.facing, chomp, _DIMMED if blinks else YELLOW)]
    if pacman.shielded or pacman.speed_changed:
        layers.append(sprites.halo(size * 5 // 4, TEXT if pacman.shielded else RED))
    return layers


def _frozen_pacman_layers(snapshot: Snapshot, size: int) -> list[Surface]:
    phase, pacman = snapshot.phase, snapshot.pacman
    if phase is Phase.DYING and snapshot.phase_progress >= _FOLDING_BEGINS:
        folded = (snapshot.phase_progress - _FOLDING_BEGINS) / (_FOLDING_ENDS - _FOLDING_BEGINS)
        return [sprites.dying_pacman(size, int(folded * sprites.DEATH_FRAMES))] if folded < 1 else []
    if phase is Phase.OVER:
        return []
    if phase is Phase.GHOST_EATEN:
        swell, chomp = _GULP[min(len(_GULP) - 1, (snapshot.tick - snapshot.phase_began) // 3)]
        return [sprites.pacman(round(size * swell), pacman.facing, chomp)]
    chomp = _HALF_OPEN if pacman.at_wall or phase is Phase.READY else chomp_at(pacman.position)
    return [sprites.pacman(size, pacman.facing, chomp, YELLOW)]


def ghost_layers(
    snapshot: Snapshot, ghost: GhostSnapshot, spec: GhostSpec, size: int, settings: Settings, png: bytes | None
) -> list[Surface]:
    if not _is_visible(snapshot, ghost):
        return []
    if ghost.mode is FLEE:
        return [sprites.ghost(size, spec, ghost.facing, 0, "eyes", settings.color_blind)]
    feet = snapshot.tick // 5 % sprites.FEET_FRAMES
    if ghost.mode is FREIGHT:
        white = snapshot.fright_ending if settings.reduced_flashing else snapshot.fright_flash
        layers = [
            frightened_look(size, png or spec.looks, feet, white)
            if spec.looks
            else sprites.frightened_ghost(size, feet, white)
        ]
    elif ghost.sleep == "asleep":
        layers = [sprites.ghost(size, spec, ghost.facing, 0, "asleep", settings.color_blind, png)]
    elif ghost.sleep == "waking":
        feet = snapshot.tick // 2 % sprites.FEET_FRAMES
        layers = [sprites.ghost(size, spec, ghost.facing, feet, "startled", settings.color_blind, png)]
    else:
        layers = [sprites.ghost(size, spec, ghost.facing, feet, "normal", settings.color_blind, png)]
    if ghost.sleep != "awake":
        layers.append(_sleep_sign(snapshot, ghost, size))
    if ghost.speed_changed:
        layers.append(sprites.halo(size * 7 // 5, ICE))
    return layers


def layers_in_the_dark(
    snapshot: Snapshot, ghost: GhostSnapshot, spec: GhostSpec, size: int, settings: Settings, png: bytes | None
) -> list[Surface]:
    """An eaten ghost does not show, so that staring eyes always mean danger."""
    if not _is_visible(snapshot, ghost) or ghost.mode is FLEE:
        return []
    if ghost.mode is FREIGHT or ghost.sleep == "asleep":
        layers = [sprites.face_in_the_dark(size, ghost.mode is FREIGHT)]
    else:
        layers = [sprites.ghost(size, spec, ghost.facing, 0, "eyes", settings.color_blind)]
    if ghost.sleep != "awake":
        layers.append(_sleep_sign(snapshot, ghost, size))
    return layers


def _sleep_sign(snapshot: Snapshot, ghost: GhostSnapshot, size: int) -> Surface:
    if ghost.sleep == "waking":
        return sprites.exclamation(size)
    return sprites.snore(size, snapshot.tick // 6 % sprites.SNORE_FRAMES)


def _is_visible(snapshot: Snapshot, ghost: GhostSnapshot) -> bool:
    phase = snapshot.phase
    if ghost.hidden:
        return False
    if phase is PLAY or phase is Phase.READY:
        return True
    if phase is Phase.GHOST_EATEN:
        return not ghost.just_eaten
    return phase in (Phase.DYING, Phase.CLEARED) and snapshot.phase_progress < _FOLDING_BEGINS


def _inside(camera: Camera, node: Position, outward: Direction) -> Rect:
    """Return the pixels on the maze's side of a portal's mouth."""
    tile = camera.rect(node)
    return tile.inflate(2 * camera.size, 2 * camera.size).move(-outward.dx * camera.size, -outward.dy * camera.size)


class Crowd:
    def __init__(self, board: BoardDescription) -> None:
        self.home = home = board.home
        self.seats: dict[int, Position] = {}
        if home is None:
            return
        self.inside = home.block
        waiting = [index for index, ghost in enumerate(board.ghosts) if self.inside.holds(ghost.start.position)]
        if len(waiting) <= _ROOM_FOR:
            return
        rows = 2 if len(waiting) <= 10 else 3
        cols = ceil(len(waiting) / rows)
        across, down = min(1.4, (home.block.width - 2.7) / (cols - 1)), 1.3 if rows == 2 else 1.05
        for number, index in enumerate(waiting):
            row, col = divmod(number, cols)
            in_row = min(cols, len(waiting) - row * cols)
            offset = (col - (in_row - 1) / 2) * across, (row - (rows - 1) / 2) * down
            self.seats[index] = home.centre[0] + offset[0], home.centre[1] + offset[1]

    def place(self, ghost: int, position: Position) -> tuple[Position, float]:
        """Return where to draw a ghost who has a seat, and at what scale. He grows as he rises to the door."""
        if self.home is None or not self.inside.holds(position):
            return position, 1
        (col, row), (seat_col, seat_row) = position, self.seats[ghost]
        seated = max(0, min(1, (row - self.inside.top) / 1.5))
        seat_row += (row - self.home.centre[1]) * (0.2 if ghost % 2 else -0.2)
        scale = _SCALES[round(seated * (len(_SCALES) - 1))]
        return (col + (seat_col - col) * seated, row + (seat_row - row) * seated), scale


def draw_lower_decks(
    canvas: DirtySurface, maze: MazePainter, bridges: Collection[Tile], *groups: list[Figure]
) -> list[list[Figure]]:
    """Draw those who are under a bridge, and its deck over them. It returns the others of each group."""
    others: list[list[Figure]] = []
    decks = set()
    for figures in groups:
        others.append([])
        for figure in figures:
            if over := _bridges_over(figure, bridges):
                draw_figures(canvas, [figure])
                decks.update(over)
            else:
                others[-1].append(figure)
    for col, row in sorted(decks):
        canvas.blits([(_deck(maze.camera.size, maze.color), canvas.camera.rect((col - 1, row - 1)).topleft)])
        canvas.blits(maze.pellet_stamps([(col - 1, row), (col, row), (col + 1, row)], canvas.camera))
    return others


def _bridges_over(figure: Figure, bridges: Collection[Tile]) -> list[Tile]:
    """Return the bridges that cover any of somebody who is on the lower path."""
    if figure.facing.dx:
        return []
    col, row = round(figure.position[0]), round(figure.position[1])
    return [tile for tile in ((col, row - 1), (col, row), (col, row + 1)) if tile in bridges]


@lru_cache(maxsize=4)
def _deck(size: int, color: Color) -> Surface:
    deck = bridge_picture(size, color).copy()
    deck.set_alpha(_OPACITY)
    return deck


def draw_ghost_marker(canvas: DirtySurface, position: Position, size: int, way: Direction | None) -> None:
    canvas.stamp(_marker(size, way), position)


def draw_rival(canvas: DirtySurface, position: Position, facing: Direction, size: int) -> None:
    canvas.stamp(_rival(size, facing, chomp_at(position)), position)


def draw_countdown(area: Surface, number: int, unit: float, pacman: tuple[float, float]) -> None:
    """Draw the count in the middle, unless Pac-Man is there, since it is the time in which to find him."""
    x, y = area.get_rect().center
    if abs(pacman[0] - x) < 6 * unit and abs(pacman[1] - y) < 6 * unit:
        y = round(pacman[1] + 7 * unit * (1 if pacman[1] < y else -1))
    stamp(area, _dial(max(8, round(4.6 * unit)), number), (x, y))
    write(area, str(number), (x, y), 2 * unit, YELLOW, "centre")
    stamp(area, sprites.halo(max(8, round((2 + 0.7 * number) * unit)), YELLOW), pacman)


@lru_cache(maxsize=16)
def _marker(size: int, way: Direction | None) -> Surface:
    """Return a ring with an arrowhead on it. It is white on dark, so it needs no colour to be told apart."""
    pen = Pen.centred(size * 5 // 2)
    for ink, width in ((BACKGROUND, 0.13), (TEXT, 0.065)):
        pen.stroke(ink, arc(0, 2 * pi, 0.55), width)
        if way:
            corners = ((0.66, -0.19), (0.9, 0), (0.66, 0.19), (0.66, -0.19))
            head = [(way.dx * along + way.dy * aside, way.dy * along + way.dx * aside) for along, aside in corners]
            pen.polygon(ink, head)
            pen.stroke(ink, head, width)
    return pen.picture()


@lru_cache(maxsize=24)
def _rival(size: int, facing: Direction, chomp: int) -> Surface:
    picture = sprites.pacman(size, facing, chomp, TEXT).copy()
    picture.set_alpha(_RIVAL_OPACITY)
    return picture


@lru_cache(maxsize=4)
def hat_picture(size: int, looks: str) -> Surface:
    """It is centred on Pac-Man's middle, as his own picture is."""
    picture = Surface((2 * size, 2 * size), pygame.SRCALPHA)
    stamp(picture, look_picture(max(4, size * 2 // 3), looks, None), (size, size * 0.42))
    return picture


@lru_cache(maxsize=3)
def _dial(size: int, number: int) -> Surface:
    pen = Pen.centred(size)
    pen.disc((*BACKGROUND, 225), (0, 0), 0.98)
    for third in range(min(3, number)):
        start = -pi / 2 + third * 2 * pi / 3
        pen.stroke(YELLOW, arc(start + 0.12, start + 2 * pi / 3 - 0.12, 0.86), 0.08)
    return pen.picture()


class ActorLayer:
    def __init__(
        self,
        board: BoardDescription,
        crowd: Crowd,
        before: Snapshot,
        now: Snapshot,
        share: float,
        size: int,
        settings: Settings,
    ) -> None:
        self.board, self.crowd, self.settings = board, crowd, settings
        self.before, self.now = before, now
        self.share = share  # how far the frame lies between those two
        self.size = size  # of an actor, in pixels
        self.pacman = position_between(before.pacman, now.pacman, share)

    def fruit(self, came_at: int | None) -> list[Figure]:
        now = self.now
        if now.fruit and now.phase in IN_ACTION:
            return [fruit_figure(now.fruit, self.size, now.tick, came_at)]
        return []

    def figures(self, seen: Box | None) -> list[Figure]:
        """List the actors from the bottom up: Pac-Man, and the ghosts with the first on top.

        `seen` leaves ghosts out.
        """
        now = self.now
        layers = pacman_layers(now, self.size, self.settings)
        if self.settings.hat and now.phase not in (Phase.DYING, Phase.OVER):
            layers.append(hat_picture(self.size, self.settings.hat))
        figures = [*self._train(), Figure(self.pacman, now.pacman.facing, now.pacman.mouth, layers)]
        for index in reversed(range(len(now.ghosts))):
            if seen is None or seen.holds(now.ghosts[index].position):
                figures.append(self._ghost(index, ghost_layers))
        return figures

    def _train(self) -> Iterator[Figure]:
        """Yield a rush's sleepers, and then its train from the tail forward."""
        now, rush = self.now, self.now.rush
        if rush is None:
            return
        size, mode = self.size * 5 // 6, FREIGHT if now.has_timer("fright") else ATTACK
        earlier = self.before.rush.train if self.before.rush else ()
        earlier = earlier if len(earlier) == len(rush.train) else rush.train

        def figure(at: Position, facing: Direction, mode: Mode, sleep: SleepState) -> Figure:
            ghost = GhostSnapshot(at, facing, 0, None, False, mode, target=None, just_eaten=False, sleep=sleep)
            return Figure(at, facing, None, ghost_layers(now, ghost, _FOLLOWER, size, self.settings, None))

        for bed in rush.sleepers:
            yield figure(bed.position, DOWN, ATTACK, "asleep")
        for old, new in zip(reversed(earlier), reversed(rush.train), strict=True):
            across, down = new[0] - old[0], new[1] - old[1]
            facing = (RIGHT if across > 0 else LEFT) if abs(across) > abs(down) else UP if down < 0 else DOWN
            yield figure(part_way(old, new, self.share), facing, mode, "awake")

    def draw_eyes_in_the_dark(self, canvas: DirtySurface, sight: float) -> None:
        for index, ghost in enumerate(self.now.ghosts):
            if dist(ghost.position, self.pacman) > sight - FADE / 2:
                draw_figures(canvas, [self._ghost(index, layers_in_the_dark)])

    def draw_marked_ghost(self, canvas: DirtySurface, name: str, way: Direction | None, dark: bool) -> None:
        for index, ghost in enumerate(self.board.ghosts):
            if ghost.spec.name == name:
                figure = self._ghost(index, ghost_layers)
                if dark:
                    draw_figures(canvas, [figure])
                if figure.layers:
                    place = figure.mouth[0] if figure.mouth else figure.position  # in a portal, he is out of sight
                    draw_ghost_marker(canvas, place, self.size, way or figure.facing)

    def _ghost(self, index: int, layers: GhostLayers) -> Figure:
        ghost, size = self.now.ghosts[index], self.size
        at = position_between(self.before.ghosts[index], ghost, self.share)
        if index in self.crowd.seats:
            at, scale = self.crowd.place(index, at)
            size = max(4, round(size * scale))
        spec = self.board.ghosts[index].spec
        png = dict(self.board.pictures).get(spec.looks) if self.board.pictures else None
        size = round(size * 1.3) if spec.looks == "king" else size
        return Figure(at, ghost.facing, ghost.mouth, layers(self.now, ghost, spec, size, self.settings, png))

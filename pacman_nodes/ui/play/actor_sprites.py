"""Drawing Pac-Man and the ghosts. Each picture follows from the snapshot alone, so any tick can be shown."""

from __future__ import annotations

from collections.abc import Callable
from math import sin

from msgspec import Struct
from pygame import Rect, Surface

from pacman_nodes.game.snapshot import ActorSnapshot, FruitSnapshot, GhostSnapshot, Snapshot
from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.maze.ghosts import GhostSpec
from pacman_nodes.maze.modes import FLEE, FREIGHT, PLAY, Phase
from pacman_nodes.saves.settings import Settings
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.dirty_surface import DirtySurface
from pacman_nodes.ui.art.fruit import ICE, RED, fruit
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, TEXT, YELLOW, mix

_CHOMPS: tuple[int, ...] = (*range(sprites.CHOMP_FRAMES), *range(sprites.CHOMP_FRAMES - 2, 0, -1))
_HALF_OPEN = 2
_TILES_A_CHOMP = 2
_GULP = ((1.35, 4), (1.35, 4), (1.25, 0), (1.12, 0), (1, 1), (1, _HALF_OPEN))  # his size and chomp as he eats a ghost
_SPRING = (0.4, 0.9, 1.4, 1.4, 1.2)
_DIMMED = mix(YELLOW, BACKGROUND, 0.55)
# Of the pause after a death: when the ghosts go and he begins to fold, and when he is gone.
_FOLDING_BEGINS, _FOLDING_ENDS = 0.22, 0.85

GhostLayers = Callable[[Snapshot, GhostSnapshot, GhostSpec, int, Settings], list[Surface]]


class Figure(Struct, gc=False):
    """An actor or a fruit, ready to be drawn."""

    position: Position
    facing: Direction
    mouth: tuple[Position, Direction] | None
    layers: list[Surface]


def position_between(before: ActorSnapshot, now: ActorSnapshot, share: float) -> Position:
    """Where an actor is in a frame that falls between two ticks. He does not glide to a portal's other mouth."""
    (col, row), (next_col, next_row) = before.position, now.position
    across, down = next_col - col, next_row - row
    if abs(across) + abs(down) >= 1:
        return now.position
    return col + across * share, row + down * share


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
    snapshot: Snapshot, ghost: GhostSnapshot, spec: GhostSpec, size: int, settings: Settings
) -> list[Surface]:
    if not _is_visible(snapshot, ghost):
        return []
    if ghost.mode is FLEE:
        return [sprites.ghost(size, spec, ghost.facing, 0, "eyes", settings.color_blind)]
    feet = snapshot.tick // 5 % sprites.FEET_FRAMES
    if ghost.mode is FREIGHT:
        white = snapshot.fright_ending if settings.reduced_flashing else snapshot.fright_flash
        layers = [sprites.frightened_ghost(size, feet, white)]
    elif ghost.sleep == "asleep":
        layers = [sprites.ghost(size, spec, ghost.facing, 0, "asleep", settings.color_blind)]
    elif ghost.sleep == "waking":
        feet = snapshot.tick // 2 % sprites.FEET_FRAMES
        layers = [sprites.ghost(size, spec, ghost.facing, feet, "startled", settings.color_blind)]
    else:
        layers = [sprites.ghost(size, spec, ghost.facing, feet, "normal", settings.color_blind)]
    if ghost.sleep != "awake":
        layers.append(_sleep_sign(snapshot, ghost, size))
    if ghost.speed_changed:
        layers.append(sprites.halo(size * 7 // 5, ICE))
    return layers


def layers_in_the_dark(
    snapshot: Snapshot, ghost: GhostSnapshot, spec: GhostSpec, size: int, settings: Settings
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
    if phase is PLAY or phase is Phase.READY:
        return True
    if phase is Phase.GHOST_EATEN:
        return not ghost.just_eaten
    return phase in (Phase.DYING, Phase.CLEARED) and snapshot.phase_progress < _FOLDING_BEGINS


def _inside(camera: Camera, node: Position, outward: Direction) -> Rect:
    """The pixels on the maze's side of a portal's mouth."""
    tile = camera.rect(node)
    return tile.inflate(2 * camera.size, 2 * camera.size).move(-outward.dx * camera.size, -outward.dy * camera.size)

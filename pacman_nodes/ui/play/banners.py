"""The words that lie over a game: READY, time up, game over, and the win."""

from __future__ import annotations

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.modes import Phase
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.lettering import width_of, write
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, TEXT, YELLOW

_BANNERS = {Phase.READY: ("READY!", YELLOW), Phase.DYING: ("TIME UP", BAD), Phase.OVER: ("GAME OVER", BAD)}


def draw_banner(
    area: Surface, board: BoardDescription, snapshot: Snapshot, camera: Camera, unit: float, scrolls: bool
) -> None:
    phase, pacman = snapshot.phase, snapshot.pacman.position
    if phase is Phase.WON:
        _draw_win(area, snapshot, unit)
    elif phase in (Phase.READY, Phase.OVER) or snapshot.time_is_up:
        # Under the home, or else a little way from Pac-Man, so that it never hides him.
        x, y = area.width / 2, _row_clear_of_ghosts(area, snapshot, camera, unit)
        if board.home and not scrolls and abs(board.home.block.bottom + 1 - pacman[1]) > 1:
            x, y = camera.pixel((board.home.entrance[0], board.home.block.bottom + 1))
        text, color = _BANNERS[phase]
        draw_plate(area, text, (x, y), 0.85 * unit, color)


def _row_clear_of_ghosts(area: Surface, snapshot: Snapshot, camera: Camera, unit: float) -> float:
    y, step = camera.pixel(snapshot.pacman.position)[1], max(camera.size, unit)
    inward = step if y < area.height / 2 else -step
    ghosts = [camera.pixel(ghost.position) for ghost in snapshot.ghosts]

    def hides(row: float) -> bool:
        return any(abs(x - area.width / 2) < 3 * unit + step and abs(y - row) < 0.8 * (unit + step) for x, y in ghosts)

    return min((y + tiles * inward for tiles in (2.5, 3.5, 4.5, 1.5)), key=hides)


def _draw_win(area: Surface, snapshot: Snapshot, unit: float) -> None:
    """A plaque, across which Pac-Man chases the ghosts."""
    box = Rect(0, 0, 22 * unit, 11 * unit)
    box.center = area.get_rect().center
    pygame.draw.rect(area, BACKGROUND, box, border_radius=round(unit))
    pygame.draw.rect(area, YELLOW, box, max(1, round(unit / 7)), round(unit))
    write(area, "YOU WIN!", (box.centerx, box.top + 2.6 * unit), 2.2 * unit, YELLOW, "centre")
    again = "The levels come round again" + (", faster." if snapshot.next_lap_is_faster else ".")
    write(area, again, (box.centerx, box.top + 5.6 * unit), 0.7 * unit, TEXT, "centre")
    age, size = snapshot.tick - snapshot.phase_began, max(4, round(1.8 * unit))
    runners = [sprites.frightened_ghost(size, age // 5 % sprites.FEET_FRAMES, False)] * 4
    runners.append(sprites.pacman(size, RIGHT, abs(age % 8 - 4)))
    front = box.left + 34 * unit * snapshot.phase_progress
    area.set_clip(box.inflate(-unit / 2, 0))
    for index, runner in enumerate(runners):
        area.blit(runner, (front - 2.4 * unit * index, box.bottom - 3.4 * unit))
    area.set_clip(None)


def draw_plate(surface: Surface, text: str, centre: tuple[float, float], size: float, color: Color) -> None:
    """Text on a dark plate, so that it can be read over anything."""
    plate = Rect(0, 0, width_of(text, size) + 0.8 * size, 1.55 * size)
    plate.center = round(centre[0]), round(centre[1])
    plate.clamp_ip(surface.get_rect())
    pygame.draw.rect(surface, BACKGROUND, plate, border_radius=round(size / 2))
    write(surface, text, plate.center, size, color, "centre")

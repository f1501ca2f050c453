"""The card with which a level opens: its title, its author's sentence and its goal."""

from __future__ import annotations

import pygame
from pygame import Rect, Surface

from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.ui.art.lettering import fitted, width_of, wrapped, write
from pacman_nodes.ui.art.painter import Camera
from pacman_nodes.ui.art.palette import FAINT, GOOD, PANEL, TEXT, YELLOW, readable
from pacman_nodes.ui.features.goal import goal_sentence
from pacman_nodes.ui.features.picture import FeaturePicture

_LETTERS_A_SECOND = 20
_LONGEST_READ = 15  # seconds
_MOST_LINES = 7
_WIDTH, _TEXT, _PITCH = 24, 0.66, 1.25  # in units
_SKIP_HINT = "Steer to skip"


def reading_seconds(board: BoardDescription) -> float:
    """0 if the level has nothing to say."""
    letters = len(board.introduction) + len(goal_sentence(board.goal))
    return min(_LONGEST_READ, 0.8 + letters / _LETTERS_A_SECOND) if letters else 0


def draw_introduction(
    area: Surface, board: BoardDescription, features: list[FeaturePicture], camera: Camera, unit: float, waiting: bool
) -> None:
    """While the game is `waiting` for it, it says how to go on."""
    size, room = _TEXT * unit, _WIDTH * unit
    lines = [(line, TEXT) for line in _lines(board.introduction, size, room)]
    lines += [(line, GOOD) for line in _lines(goal_sentence(board.goal), size, room)]
    title = fitted(board.title, unit, room)
    widest = max(width_of(title, unit), 10 * unit, *(width_of(line, size) for line, _ in lines))
    box = Rect(0, 0, widest + 2.4 * unit, (3.2 + _PITCH * len(lines)) * unit)
    box = _clearest_place(box, area.get_rect().inflate(0, -2 * unit), board, features, camera)
    pygame.draw.rect(area, PANEL, box, border_radius=round(0.7 * unit))
    pygame.draw.rect(area, readable(board.wall_color), box, max(1, round(unit / 10)), round(0.7 * unit))
    write(area, title, (box.centerx, box.top + 1.3 * unit), unit, YELLOW, "centre")
    for index, (line, color) in enumerate(lines):
        write(area, line, (box.centerx, box.top + (2.85 + _PITCH * index) * unit), size, color, "centre")
    if waiting:
        hint = Rect(0, 0, width_of(_SKIP_HINT, 0.45 * unit) + unit, unit)
        hint.center = box.midbottom
        pygame.draw.rect(area, PANEL, hint, border_radius=hint.height // 2)
        write(area, _SKIP_HINT, hint.center, 0.45 * unit, FAINT, "centre")


def _clearest_place(
    card: Rect, room: Rect, board: BoardDescription, features: list[FeaturePicture], camera: Camera
) -> Rect:
    """Where it hides least of what it may be about; of such places, the furthest from Pac-Man."""
    pacman = board.pacman_start.position if board.pacman_start else (0, 0)
    things = [(pacman, 100), *((ghost.start.position, 1) for ghost in board.ghosts)]
    things += [(spot, 3) for picture in features for _, spot in picture.landmarks(None, False)]
    icons = [(camera.rect(position).inflate(camera.size, camera.size), worth) for position, worth in things]

    def cost(place: Rect) -> tuple[int, float]:
        hidden = sum(worth for icon, worth in icons if place.colliderect(icon))
        return hidden, -abs(place.centery - camera.pixel(pacman)[1])

    tops = (room.top + (room.height - card.height) * step // 6 for step in range(7))
    return min((card.move_to(midtop=(room.centerx, top)) for top in tops), key=cost)


def _lines(text: str, size: float, room: float) -> list[str]:
    lines = wrapped(text, size, room) if text else []
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [fitted(" ".join(lines[_MOST_LINES - 1 :]), size, room)]
    return lines

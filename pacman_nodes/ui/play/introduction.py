"""The card with which a level opens: its title, its author's sentence and its goal."""

from __future__ import annotations

import pygame
from pygame import Rect, Surface

from pacman_nodes.files.problems import count
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.features.specs import GoalSpec
from pacman_nodes.ui.art.lettering import fitted, width_of, wrapped, write
from pacman_nodes.ui.art.maze_view import Camera
from pacman_nodes.ui.art.palette import FAINT, GOOD, PANEL, TEXT, YELLOW, readable
from pacman_nodes.ui.play.labels import clock_text

_LETTERS_A_SECOND = 20
_LONGEST_READ = 15  # seconds
_MOST_LINES = 7
_WIDTH, _TEXT, _PITCH = 24, 0.66, 1.25  # in units
_SKIP_HINT = "Steer to skip"


def reading_seconds(board: BoardDescription) -> float:
    """0 if the level has nothing to say."""
    letters = len(board.introduction) + len(goal_sentence(board.goal))
    return min(_LONGEST_READ, 0.8 + letters / _LETTERS_A_SECOND) if letters else 0


def goal_sentence(goal: GoalSpec | None) -> str:
    if goal is None:
        return ""
    tasks = []
    if goal.pellets:
        tasks.append("eat every pellet")
    if goal.score:
        tasks.append(f"score {count(goal.score, 'point')}")
    if goal.ghosts:
        tasks.append(f"eat {count(goal.ghosts, 'ghost')}")
    if goal.survive:
        tasks.append(f"survive for {_duration(goal.survive)}")
    sentence = " and ".join(filter(None, [", ".join(tasks[:-1]), *tasks[-1:]]))
    if goal.exit:
        sentence += ", then reach the exit" if tasks else "reach the exit"
    limit = f" You have {_duration(goal.within)}." if goal.within else ""
    return f"{sentence.capitalize()}.{limit}"


def _duration(seconds: float) -> str:
    return clock_text(round(seconds)) if seconds >= 60 else f"{seconds:g} second{'' if seconds == 1 else 's'}"


def draw_introduction(area: Surface, board: BoardDescription, camera: Camera, unit: float, waiting: bool) -> None:
    """While the game is `waiting` for it, it says how to go on."""
    size, room = _TEXT * unit, _WIDTH * unit
    lines = [(line, TEXT) for line in _lines(board.introduction, size, room)]
    lines += [(line, GOOD) for line in _lines(goal_sentence(board.goal), size, room)]
    title = fitted(board.title, unit, room)
    widest = max(width_of(title, unit), 10 * unit, *(width_of(line, size) for line, _ in lines))
    box = Rect(0, 0, widest + 2.4 * unit, (3.2 + _PITCH * len(lines)) * unit)
    box = _clearest_place(box, area.get_rect().inflate(0, -2 * unit), board, camera)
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


def _clearest_place(card: Rect, room: Rect, board: BoardDescription, camera: Camera) -> Rect:
    """Where it hides least of what it may be about; of such places, the furthest from Pac-Man."""
    pacman = board.pacman_start.position if board.pacman_start else (0, 0)
    things = [(pacman, 100), *((ghost.start.position, 1) for ghost in board.ghosts)]
    things += [(spot, 3) for spot in (*board.keys, *board.switches, board.goal.exit if board.goal else None) if spot]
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

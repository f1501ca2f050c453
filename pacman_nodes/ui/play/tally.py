"""What was eaten and how long it took: after a level, and on the screens after a game."""

from __future__ import annotations

import pygame
from pygame import Surface

from pacman_nodes.files.problems import count
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.game.statistics import Statistics
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import fruit
from pacman_nodes.ui.art.lettering import clock_text
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, GOOD, TEXT, YELLOW
from pacman_nodes.ui.art.tiles import pellet_picture

ROW_PITCH = 1.75
_APPEARS_AT = 0.2  # of the pause after a level
_ROW_EVERY = 0.09


def draw_tally(page: Page, snapshot: Snapshot, statistics: Statistics) -> None:
    """Its rows come one by one."""
    shown = int((snapshot.phase_progress - _APPEARS_AT) / _ROW_EVERY + 1)
    if shown < 1:
        return
    box = page.rect(0, 18, 19, 13.4)
    pygame.draw.rect(page.surface, BACKGROUND, box, border_radius=round(page.unit))
    pygame.draw.rect(page.surface, YELLOW, box, max(1, round(page.unit / 10)), round(page.unit))
    page.write(f"LEVEL {snapshot.level_number} CLEAR", 0, 13.2, 1.15, YELLOW, room=17)
    draw_eaten(page, statistics, 15.8, 7.6, rows=shown - 1)
    if shown > 4:
        page.write(time_and_deaths(statistics), 0, 22.6, 0.62, FAINT if statistics.deaths else GOOD, room=17)


def draw_eaten(page: Page, statistics: Statistics, top: float, edge: float, rows: int = 3) -> None:
    """Draw a row each for pellets, ghosts and fruit, from `-edge` to `edge`."""
    size = max(4, round(1.25 * page.unit))
    lines: list[tuple[Surface, str, int]] = [
        (pellet_picture(size, False), count(statistics.pellets.number, "pellet"), statistics.pellets.points),
        (
            sprites.frightened_ghost(size, 0, False),
            count(statistics.ghosts.number, "ghost"),
            statistics.ghosts.points,
        ),
        (fruit(size, "cherry"), f"{statistics.fruit.number} fruit", statistics.fruit.points),
    ]
    for index, (picture, label, points) in enumerate(lines[:rows]):
        y = top + index * ROW_PITCH
        page.stamp(picture, 0.6 - edge, y)
        page.write(label, 2 - edge, y, 0.75, TEXT, "left")
        page.write(str(points), edge, y, 0.75, TEXT if points else FAINT, "right")


def time_and_deaths(statistics: Statistics) -> str:
    deaths = {0: "no life lost", 1: "1 life lost"}.get(statistics.deaths, f"{statistics.deaths} lives lost")
    return f"{clock_text(statistics.ticks // TICKS_PER_SECOND)} · {deaths}"

"""A rush in the window, and the graph of its score that follows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor, log10

import pygame
from pygame import Rect

from pacman_nodes import events
from pacman_nodes.game.rush import RUSH_TICKS
from pacman_nodes.maze.colors import Color
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.app import Scene
from pacman_nodes.ui.art.graph import cross
from pacman_nodes.ui.art.lettering import clock_text, write
from pacman_nodes.ui.art.page import Page
from pacman_nodes.ui.art.palette import BAD, FAINT, PANEL, RAISED, YELLOW
from pacman_nodes.ui.play.for_score import ScoreMode, SummaryScene

_SECONDS = RUSH_TICKS // TICKS_PER_SECOND


class RushMode(ScoreMode):
    def started(self) -> None:
        super().started()
        self.scores = [0]  # after each second
        self.deaths: list[int] = []  # the second of each
        self.best: list[int] = []  # the best rush before this one

    def after_tick(self, happened: list[events.Event]) -> None:
        super().after_tick(happened)
        if self.play.statistics.ticks >= len(self.scores) * TICKS_PER_SECOND:
            self.scores.append(self.play.game.score)
        for event in happened:
            if isinstance(event, events.PacmanDied):
                self.deaths.append(len(self.scores) - 1)
            elif isinstance(event, events.GameOver):
                self.scores[-1], self.best = event.score, self.app.rushes.best(self.leaderboard)
                self.app.rushes.keep_if_best(self.leaderboard, self.scores)

    def summary(self, rank: int | None) -> Scene:
        return RushSummaryScene(self, rank)


class RushSummaryScene(SummaryScene):
    heading = "TIME!"

    def __init__(self, rush: RushMode, rank: int | None) -> None:
        super().__init__(rush, rank)
        self.rush = rush

    def draw_details(self, page: Page) -> None:
        rush = self.rush
        graph = _Graph(page, page.rect(1.2, 16.6, 22, 11), max(rush.scores + rush.best))
        graph.draw_axes()
        graph.draw_line(rush.best, FAINT, 0.07)
        graph.draw_line(rush.scores, YELLOW, 0.13)
        for second in rush.deaths:
            mark = cross(round(0.7 * page.unit), BAD)
            page.surface.blit(mark, mark.get_rect(center=graph.point(second, rush.scores[second])))
        legend = [("This rush", YELLOW), (f"Your best before: {rush.best[-1]}" if rush.best else "", FAINT)]
        for index, (label, color) in enumerate(legend):
            page.write(label, -9.2, 12 + 1.1 * index, 0.52, color, "left")
        statistics = self.play.statistics
        facts = [f"{statistics.fruit.number} refills", f"{statistics.ghosts.number} ghosts"]
        if statistics.best_catch:
            facts.append(f"best ghost {statistics.best_catch}")
        page.write(" · ".join(facts), 0, 24.8, 0.6, FAINT)
        page.write(f"The same maze for a friend: play --rush --seed {rush.seed}", 0, 26.6, 0.56)


class _Graph:
    """Score over time."""

    def __init__(self, page: Page, area: Rect, highest: int) -> None:
        self.page, self.area = page, area
        magnitude = 10 ** floor(log10(max(highest, 100) / 4))
        self.grid_step = next(magnitude * size for size in (1, 2, 5, 10) if magnitude * size * 4 >= highest)
        self.top = self.grid_step * max(1, ceil(highest / self.grid_step))

    def point(self, second: float, score: float) -> tuple[float, float]:
        area = self.area
        return area.left + area.width * second / _SECONDS, area.bottom - area.height * score / self.top

    def draw_axes(self) -> None:
        surface, area, size = self.page.surface, self.area, 0.45 * self.page.unit
        surface.fill(PANEL, area)
        for score in range(0, self.top + 1, self.grid_step):
            y = self.point(0, score)[1]
            pygame.draw.line(surface, RAISED, (area.left, y), (area.right, y))
            write(surface, str(score), (area.left - size, y), size, FAINT, "right")
        for second in range(0, _SECONDS + 1, 60):
            write(
                surface, clock_text(second), (self.point(second, 0)[0], area.bottom + 1.8 * size), size, FAINT, "centre"
            )

    def draw_line(self, scores: Sequence[int], color: Color, width: float) -> None:
        points = [self.point(second, score) for second, score in enumerate(scores[: _SECONDS + 1])]
        for start, end in pairwise(points):
            pygame.draw.aaline(self.page.surface, color, start, end, max(1, round(width * self.page.unit)))

"""The bands above and below the maze: scores, lives, level, time, and what is running out."""

from __future__ import annotations

from math import ceil

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.snapshot import EffectTimer, RushSnapshot, Snapshot
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.worlds import WORLDS
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import ICE
from pacman_nodes.ui.art.lettering import fitted, width_of, write
from pacman_nodes.ui.art.palette import BAD, FAINT, GOOD, PANEL, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.play.labels import EFFECT_LABELS, clock_text

BAND = 3  # units high
_HALF_WIDTH = 13.3
_MOST_LIFE_ICONS = 5
_TIMER_BAR = 2.6  # units long


class Hud:
    """Each band is a picture that is redrawn only when its numbers change."""

    def __init__(
        self, board: BoardDescription, backdrop: Surface, unit: float, levels_before: int, best_label: str
    ) -> None:
        self.title = board.title
        self.levels_before = levels_before
        self.best_label = best_label
        self.world = board.theme.upper() if board.theme in WORLDS else None
        self.par = board.goal.par if board.goal else None
        self.unit = unit
        self.middle = backdrop.width / 2
        height = min(backdrop.height, round(BAND * unit))
        self.behind = [backdrop.subsurface(0, top, backdrop.width, height) for top in (0, backdrop.height - height)]
        self.top, self.bottom = (behind.copy() for behind in self.behind)
        self.shown: list[object] = [None, None]
        self.shows_timers = False

    def draw(
        self, surface: Surface, snapshot: Snapshot, best: int | None, caption: str, hint: str, untouched: bool
    ) -> None:
        """`best` is None in a game whose score does not count, which then shows no high score."""
        above = snapshot.score, None if best is None else max(best, snapshot.score), caption
        if rush := snapshot.rush:
            below = rush.gear, snapshot.chain, ceil(rush.ticks_left / TICKS_PER_SECOND)
        else:
            below = snapshot.lives, snapshot.level_number, self._seconds(snapshot)
        if above != self.shown[0]:
            self._draw_top(*above)
        if (below, hint) != self.shown[1]:
            self.bottom.blit(self.behind[1], (0, 0))
            if hint:
                self._draw_hint(hint)
            elif rush:
                self._draw_rush(rush, snapshot.chain)
            else:
                self._draw_bottom(snapshot)
        if not untouched or above != self.shown[0]:
            surface.blit(self.top, (0, 0))
        if not untouched or (below, hint) != self.shown[1] or self.shows_timers:
            surface.blit(self.bottom, (0, surface.height - self.bottom.height))
        self.shown, self.shows_timers = [above, (below, hint)], bool(snapshot.timers)
        if snapshot.timers:
            self._draw_timers(surface, snapshot.timers)

    def _seconds(self, snapshot: Snapshot) -> int:
        """Beside a par, the clock is the level's own."""
        return (snapshot.ticks_played if self.par is None else snapshot.level_ticks) // TICKS_PER_SECOND

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self.middle + x * self.unit, y * self.unit

    def _draw_top(self, score: int, best: int | None, caption: str) -> None:
        band, unit = self.top, self.unit
        band.blit(self.behind[0], (0, 0))
        write(band, "SCORE", self._at(-_HALF_WIDTH, 0.75), 0.45 * unit, FAINT)
        write(band, str(score), self._at(-_HALF_WIDTH, 1.9), unit)
        if best is not None:
            write(band, self.best_label, self._at(0, 0.75), 0.45 * unit, FAINT, "centre")
            write(band, str(best), self._at(0, 1.9), unit, YELLOW if score == best > 0 else TEXT, "centre")
        write(
            band,
            fitted(caption.upper(), 0.45 * unit, 10 * unit),
            self._at(_HALF_WIDTH, 0.75),
            0.45 * unit,
            FAINT,
            "right",
        )
        title = fitted(self.title, 0.7 * unit, 9.5 * unit)
        write(band, title, self._at(_HALF_WIDTH, 1.9), 0.7 * unit, TEXT, "right")

    def _draw_bottom(self, snapshot: Snapshot) -> None:
        band, unit, lives = self.bottom, self.unit, snapshot.lives
        icon = sprites.pacman(max(4, round(1.1 * unit)), RIGHT, 3)
        for index in range(lives if lives <= _MOST_LIFE_ICONS else 1):
            band.blit(icon, icon.get_rect(midleft=self._at(-_HALF_WIDTH + 1.35 * index, 0.95)))
        if lives > _MOST_LIFE_ICONS:
            write(band, f"x {lives}", self._at(-_HALF_WIDTH + 1.5, 0.95), 0.7 * unit)
        level = self.world or f"LEVEL {self.levels_before + snapshot.level_number}"
        write(band, level, self._at(0, 0.95), 0.7 * unit, TEXT, "centre")
        seconds, right = self._seconds(snapshot), _HALF_WIDTH
        if self.par is not None:
            par = f"PAR {clock_text(ceil(self.par))}"
            write(band, par, self._at(_HALF_WIDTH, 1), 0.5 * unit, GOOD if seconds < self.par else FAINT, "right")
            right = _HALF_WIDTH - width_of(par, 0.5 * unit) / unit - 0.6
        write(band, clock_text(seconds), self._at(right, 0.95), 0.7 * unit, TEXT, "right")

    def _draw_hint(self, text: str) -> None:
        """In place of the lives and the clock, so that it hides nothing of the maze."""
        band, unit = self.bottom, self.unit
        plate = Rect(self._at(-13.7, 0.1), (27.4 * unit, 1.6 * unit))
        pygame.draw.rect(band, PANEL, plate, border_radius=plate.height // 2)
        pygame.draw.rect(band, RAISED, plate, max(1, round(unit / 14)), plate.height // 2)
        write(band, "HINT", self._at(-13, 0.9), 0.45 * unit, YELLOW)
        write(band, text, self._at(1.2, 0.9), 0.6 * unit, TEXT, "centre")

    def _draw_rush(self, rush: RushSnapshot, chain: int) -> None:
        """A meter of the speed, the time that is left, and the chain."""
        band, unit = self.bottom, self.unit
        for gear in range(rush.top_gear + 1):
            share = gear / rush.top_gear
            color = mix(GOOD, YELLOW, 2 * share) if share < 0.5 else mix(YELLOW, BAD, 2 * share - 1)
            bar = Rect(0, 0, 0.36 * unit, (0.4 + 0.8 * share) * unit)
            bar.bottomleft = self._at(-_HALF_WIDTH + 0.5 * gear, 1.45)
            band.fill(color if gear <= rush.gear else RAISED, bar)
        right = -_HALF_WIDTH + 0.5 * rush.top_gear + 0.8
        write(band, "SPEED", self._at(right, 0.45), 0.38 * unit, FAINT)
        write(band, f"{rush.speed_percent}%", self._at(right, 1.17), 0.55 * unit)
        left = clock_text(ceil(rush.ticks_left / TICKS_PER_SECOND))
        write(band, left, self._at(0, 0.9), 1.1 * unit, BAD if rush.time_is_short else TEXT, "centre")
        count = write(band, f"x{chain}", self._at(_HALF_WIDTH, 0.95), unit, ICE if chain else FAINT, "right")
        write(band, "CHAIN", (count.left - 0.2 * unit, unit), 0.45 * unit, FAINT, "right")

    def _draw_timers(self, surface: Surface, timers: tuple[EffectTimer, ...]) -> None:
        """A centred row of bars, each after its label."""
        unit, y = self.unit, surface.height - 0.75 * self.unit
        size, gap, length = 0.42 * unit, 0.3 * unit, _TIMER_BAR * unit
        labels = [EFFECT_LABELS[timer.kind] for timer in timers]
        widths = [width_of(label, size) for label, _ in labels]
        x = self.middle - (sum(widths) + len(timers) * (length + 3 * gap)) / 2 + gap
        for timer, (label, color), width in zip(timers, labels, widths, strict=True):
            write(surface, label, (x, y), size, color)
            bar = Rect(x + width + gap, y - 0.18 * unit, length, max(2, 0.36 * unit))
            x = bar.right + 2 * gap
            pygame.draw.rect(surface, RAISED, bar, border_radius=bar.height // 2)
            bar.width = max(1, bar.width * timer.ticks_left // timer.length)
            pygame.draw.rect(surface, color, bar, border_radius=bar.height // 2)

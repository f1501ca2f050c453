"""The bands above and below the maze: scores, lives, time, the goal, and what is running out."""

from __future__ import annotations

from math import ceil

import pygame
from msgspec import Struct
from pygame import Rect, Surface

from pacman_nodes.features.feature import Sprite
from pacman_nodes.game.snapshot import EffectKind, RushSnapshot, Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.maze.modes import Mode
from pacman_nodes.rules.schema import TICKS_PER_SECOND
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import ICE, RED
from pacman_nodes.ui.art.lettering import clock_text, fitted, width_of, write
from pacman_nodes.ui.art.looks import look_picture, looks_on
from pacman_nodes.ui.art.painter import stamp
from pacman_nodes.ui.art.palette import BACKGROUND, BAD, FAINT, FRIGHT, GOOD, PANEL, RAISED, TEXT, YELLOW, mix
from pacman_nodes.ui.features.goal import goal_sentence
from pacman_nodes.ui.features.picture import Gauge

EFFECT_LABELS: dict[EffectKind, tuple[str, Color]] = {
    "fright": ("FRIGHT", mix(FRIGHT, TEXT, 0.5)),
    "shield": ("SHIELD", TEXT),
    "pacman_fast": ("SPEED UP", RED),
    "pacman_slow": ("SLOW DOWN", RED),
    "ghosts_fast": ("FAST GHOSTS", ICE),
    "ghosts_slow": ("SLOW GHOSTS", ICE),
}
HIGH_SCORE = "HIGH SCORE"
GOAL_BAND = 2  # units high
_WIDTH, _WIDEST_GAUGE, _GAP = 26.6, 6.6, 0.3
BAND, FOOT = 3, 3.7  # These are the heights of the top and the bottom band, in units.
_WIDE = 54  # A window of so many units has room for the gauges in its top band.
_MOST_LIFE_ICONS = 5
_TIMER_BAR = 2.6  # units long


def mode_label(mode: Mode) -> str:
    return EFFECT_LABELS["fright"][0] if mode is Mode.FREIGHT else mode.name


def has_goal_band(board: BoardDescription) -> bool:
    return bool(goal_sentence(board.goal) or board.keys)


def is_wide(surface: Surface, unit: float) -> bool:
    return surface.width >= _WIDE * unit


class GoalBand:
    """Its picture is redrawn only when a gauge changes."""

    def __init__(self, behind: Surface, unit: float) -> None:
        self.unit = unit
        self.behind = behind
        self.picture = behind.copy()
        self.gauges: list[Gauge] | None = None

    def draw(self, surface: Surface, gauges: list[Gauge], untouched: bool) -> None:
        if gauges != self.gauges:
            self.gauges, untouched = gauges, False
            self.picture.blit(self.behind, (0, 0))
            room = max(_WIDTH * self.unit, self.picture.width - self.unit)
            pitch = min(_WIDEST_GAUGE * self.unit, room / max(1, len(gauges)))
            for index, gauge in enumerate(gauges):
                left = self.picture.width / 2 + (index - len(gauges) / 2) * pitch + _GAP * self.unit / 2
                self._draw_gauge(gauge, Rect(left, 0, pitch - _GAP * self.unit, 1.85 * self.unit))
        if not untouched:
            surface.blit(self.picture, self.behind.get_offset())

    def _draw_gauge(self, gauge: Gauge, box: Rect) -> None:
        picture, unit = self.picture, self.unit
        paper = mix(BAD, BACKGROUND, 0.6) if gauge.alarm else PANEL
        pygame.draw.rect(picture, paper, box, border_radius=round(0.3 * unit))
        write(picture, gauge.label, (box.centerx, 0.4 * unit), 0.38 * unit, TEXT if gauge.alarm else FAINT, "centre")
        size = min(0.6 * unit, 1.15 * box.width / len(gauge.value))
        color = TEXT if gauge.alarm or gauge.color == YELLOW else gauge.color
        write(picture, fitted(gauge.value, size, box.width), (box.centerx, 1.07 * unit), size, color, "centre")
        bar = Rect(box.left + 0.3 * unit, 1.55 * unit, box.width - 0.6 * unit, max(2, 0.14 * unit))
        picture.fill(RAISED, bar)
        picture.fill(gauge.color, Rect(bar.topleft, (ceil(bar.width * gauge.filled), bar.height)))


class HudLabels(Struct, frozen=True, gc=False):
    """What a scene has the bands say, besides the game's own numbers."""

    caption: str
    best: int | None  # None in a game whose score does not count, which then shows no high score
    best_label: str
    levels_before: int


class Hud:
    """Each band is a picture that is redrawn only when its numbers change."""

    def __init__(self, board: BoardDescription, backdrop: Surface, unit: float) -> None:
        self.board, self.title = board, board.title
        self.world = board.theme.upper() if board.theme not in ("classic", "rush") else None
        self.par = board.goal.par if board.goal else None
        self.unit = unit
        self.middle = backdrop.width / 2
        self.edge = max(13.3, min(31, backdrop.width / unit / 2 - 1.5))  # It is how far text goes to either side.
        self.best_at = 8 - self.edge if is_wide(backdrop, unit) else 0
        top, foot = (min(backdrop.height, round(height * unit)) for height in (BAND, FOOT))
        self.behind = [
            backdrop.subsurface(0, 0, backdrop.width, top),
            backdrop.subsurface(0, backdrop.height - foot, backdrop.width, foot),
        ]
        self.top, self.bottom = (behind.copy() for behind in self.behind)
        self.top_shows: object = None
        self.bottom_shows: object = None
        self.timers_show: object = None

    def draw(
        self, surface: Surface, snapshot: Snapshot, labels: HudLabels, hint: str, about: Sprite | None, untouched: bool
    ) -> bool:
        """Return whether the top band was left as it was."""
        above = snapshot.score, labels
        is_same = untouched and above == self.top_shows
        if above != self.top_shows:
            self._draw_top(*above)
        if not is_same:
            surface.blit(self.top)

        hint = snapshot.saying or hint
        if rush := snapshot.rush:
            below = rush.gear, len(rush.train), ceil(rush.ticks_left / TICKS_PER_SECOND), hint
        else:
            below = snapshot.lives, labels.levels_before + snapshot.level_number, self._seconds(snapshot), hint
        if below != self.bottom_shows:
            self.bottom.blit(self.behind[1])
            if snapshot.saying:
                self._draw_saying(hint)
            elif hint:
                self._draw_hint(hint, about)
            if rush:
                self._draw_rush(rush)
            else:
                self._draw_bottom(snapshot, labels.levels_before)
        length = int(_TIMER_BAR * self.unit)
        timers = [(timer.kind, max(1, length * timer.ticks_left // timer.length)) for timer in snapshot.timers]
        if below != self.bottom_shows or timers != self.timers_show or not untouched:
            surface.blit(self.bottom, (0, surface.height - self.bottom.height))
            self._draw_timers(surface, timers)
        self.top_shows, self.bottom_shows, self.timers_show = above, below, timers
        return is_same

    def _seconds(self, snapshot: Snapshot) -> int:
        """Return the seconds on the clock, which beside a par are the level's own."""
        return (snapshot.ticks_played if self.par is None else snapshot.level_ticks) // TICKS_PER_SECOND

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self.middle + x * self.unit, y * self.unit

    def _draw_top(self, score: int, labels: HudLabels) -> None:
        band, unit = self.top, self.unit
        band.blit(self.behind[0], (0, 0))
        write(band, "SCORE", self._at(-self.edge, 0.75), 0.45 * unit, FAINT)
        write(band, str(score), self._at(-self.edge, 1.9), unit)
        if labels.best is not None:
            best = max(labels.best, score) if labels.best_label == HIGH_SCORE else labels.best
            write(band, labels.best_label, self._at(self.best_at, 0.75), 0.45 * unit, FAINT, "centre")
            write(band, str(best), self._at(self.best_at, 1.9), unit, YELLOW if score == best > 0 else TEXT, "centre")
        caption = fitted(labels.caption.upper(), 0.45 * unit, 10 * unit)
        write(band, caption, self._at(self.edge, 0.75), 0.45 * unit, FAINT, "right")
        title = fitted(self.title, 0.7 * unit, 9.5 * unit)
        write(band, title, self._at(self.edge, 1.9), 0.7 * unit, TEXT, "right")

    def _draw_bottom(self, snapshot: Snapshot, levels_before: int) -> None:
        band, unit, lives = self.bottom, self.unit, snapshot.lives
        icon = sprites.pacman(max(4, round(1.1 * unit)), RIGHT, 3)
        for index in range(lives if lives <= _MOST_LIFE_ICONS else 1):
            band.blit(icon, icon.get_rect(midleft=self._at(-self.edge + 1.35 * index, 0.95)))
        if lives > _MOST_LIFE_ICONS:
            write(band, f"x {lives}", self._at(-self.edge + 1.5, 0.95), 0.7 * unit)
        level = self.world or f"LEVEL {levels_before + snapshot.level_number}"
        write(band, level, self._at(0, 0.95), 0.7 * unit, TEXT, "centre")
        seconds, right = self._seconds(snapshot), self.edge
        if self.par is not None:
            par = f"PAR {clock_text(ceil(self.par))}"
            write(band, par, self._at(self.edge, 1), 0.5 * unit, GOOD if seconds < self.par else FAINT, "right")
            right = self.edge - width_of(par, 0.5 * unit) / unit - 0.6
        write(band, clock_text(seconds), self._at(right, 0.95), 0.7 * unit, TEXT, "right")

    def _draw_saying(self, text: str) -> None:
        """It takes the hints' line, and a long one is written smaller."""
        size = min(0.75 * self.unit, 1.9 * self.edge * self.unit * self.unit / max(1, width_of(text, self.unit)))
        plate = Rect(0, 0, width_of(text, size) + 2 * self.unit, 1.35 * self.unit).move_to(center=self._at(0, 3))
        pygame.draw.rect(self.bottom, YELLOW, plate, border_radius=plate.height // 2)
        write(self.bottom, text, plate.center, size, BACKGROUND, "centre")

    def _draw_hint(self, text: str, about: Sprite | None) -> None:
        """Draw a hint on a line of its own, so that it hides nothing."""
        band, unit = self.bottom, self.unit
        plate = Rect(self._at(-13.7, 2.35), (27.4 * unit, 1.3 * unit))
        pygame.draw.rect(band, PANEL, plate, border_radius=plate.height // 2)
        pygame.draw.rect(band, RAISED, plate, max(1, round(unit / 14)), plate.height // 2)
        write(band, "HINT", self._at(-13, 3), 0.45 * unit, YELLOW)
        words = write(band, text, self._at(1.2, 3), 0.58 * unit, TEXT, "centre")
        if about:
            picture = look_picture(round(1.2 * unit), looks_on(self.board, about.looks), about.color)
            stamp(band, picture, (words.left - 1.1 * unit, plate.centery))

    def _draw_rush(self, rush: RushSnapshot) -> None:
        """Draw a meter of the speed, the time that is left, and the train's length."""
        band, unit = self.bottom, self.unit
        for gear in range(rush.top_gear + 1):
            share = gear / rush.top_gear
            color = mix(GOOD, YELLOW, 2 * share) if share < 0.5 else mix(YELLOW, BAD, 2 * share - 1)
            bar = Rect(0, 0, 0.36 * unit, (0.4 + 0.8 * share) * unit)
            bar.bottomleft = self._at(-self.edge + 0.5 * gear, 1.45)
            band.fill(color if gear <= rush.gear else RAISED, bar)
        right = -self.edge + 0.5 * rush.top_gear + 0.8
        write(band, "SPEED", self._at(right, 0.45), 0.38 * unit, FAINT)
        write(band, f"{rush.speed_percent}%", self._at(right, 1.17), 0.55 * unit)
        left = clock_text(ceil(rush.ticks_left / TICKS_PER_SECOND))
        write(band, left, self._at(0, 0.8), 0.95 * unit, BAD if rush.time_is_short else TEXT, "centre")
        count = write(
            band, str(len(rush.train)), self._at(self.edge, 0.95), unit, GOOD if rush.train else FAINT, "right"
        )
        write(band, "TRAIN", (count.left - 0.2 * unit, unit), 0.45 * unit, FAINT, "right")

    def _draw_timers(self, surface: Surface, timers: list[tuple[EffectKind, int]]) -> None:
        """Draw a centred row of bars, each after its label, and filled for that many pixels."""
        unit, y = self.unit, surface.height - (FOOT - 1.95) * self.unit
        size, gap, length = 0.42 * unit, 0.3 * unit, _TIMER_BAR * unit
        labels = [EFFECT_LABELS[kind] for kind, _ in timers]
        widths = [width_of(label, size) for label, _ in labels]
        x = self.middle - (sum(widths) + len(timers) * (length + 3 * gap)) / 2 + gap
        for (_, filled), (label, color), width in zip(timers, labels, widths, strict=True):
            write(surface, label, (x, y), size, color)
            bar = Rect(x + width + gap, y - 0.18 * unit, length, max(2, 0.36 * unit))
            x = bar.right + 2 * gap
            pygame.draw.rect(surface, RAISED, bar, border_radius=bar.height // 2)
            bar.width = filled
            pygame.draw.rect(surface, color, bar, border_radius=bar.height // 2)

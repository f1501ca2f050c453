"""The bands above and below the maze: scores, lives, level, time, and what is running out."""

from __future__ import annotations

import pygame
from pygame import Rect, Surface

from pacman_nodes.game.core.effects import Shield, SpeedChange, Timed
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.fright import Fright
from pacman_nodes.game.rules.schema import TICKS_PER_SECOND
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import RIGHT
from pacman_nodes.ui.art import sprites
from pacman_nodes.ui.art.fruit import ICE, RED
from pacman_nodes.ui.art.lettering import fitted, write
from pacman_nodes.ui.art.palette import BACKGROUND, FAINT, FRIGHT, RAISED, TEXT, YELLOW, mix

BAND = 3  # units high
_HALF_WIDTH = 13.3
_MOST_LIFE_ICONS = 5
_FRIGHT_BAR = mix(FRIGHT, TEXT, 0.25)


class Hud:
    """Each band is a picture that is redrawn only when its numbers change."""

    def __init__(self, game: Game, like: Surface, unit: float) -> None:
        self.game = game
        self.world = world_of(game)
        self.unit = unit
        self.middle = like.width / 2
        self.top, self.bottom = (Surface((like.width, round(BAND * unit)), 0, like) for _ in range(2))
        self.shown: list[object] = [None, None]

    def draw(self, surface: Surface, best: int, caption: str, played: int) -> None:
        world = self.world
        above = world.score, max(best, world.score), caption, world.board.title
        below = world.lives, world.level_number, played // TICKS_PER_SECOND
        if above != self.shown[0]:
            self._draw_top(*above)
        if below != self.shown[1]:
            self._draw_bottom(*below)
        self.shown = [above, below]
        surface.blit(self.top, (0, 0))
        surface.blit(self.bottom, (0, surface.height - self.bottom.height))
        self._draw_timers(surface)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self.middle + x * self.unit, y * self.unit

    def _draw_top(self, score: int, best: int, caption: str, title: str) -> None:
        band, unit = self.top, self.unit
        band.fill(BACKGROUND)
        write(band, "SCORE", self._at(-_HALF_WIDTH, 0.75), 0.45 * unit, FAINT)
        write(band, str(score), self._at(-_HALF_WIDTH, 1.9), unit)
        write(band, "HIGH SCORE", self._at(0, 0.75), 0.45 * unit, FAINT, "centre")
        write(band, str(best), self._at(0, 1.9), unit, YELLOW if score == best > 0 else TEXT, "centre")
        write(
            band,
            fitted(caption.upper(), 0.45 * unit, 10 * unit),
            self._at(_HALF_WIDTH, 0.75),
            0.45 * unit,
            FAINT,
            "right",
        )
        title = fitted(title, 0.7 * unit, 9.5 * unit)
        write(band, title, self._at(_HALF_WIDTH, 1.9), 0.7 * unit, TEXT, "right")

    def _draw_bottom(self, lives: int, level: int, seconds: int) -> None:
        band, unit = self.bottom, self.unit
        band.fill(BACKGROUND)
        icon = sprites.pacman(max(4, round(1.1 * unit)), RIGHT, 3)
        for index in range(lives if lives <= _MOST_LIFE_ICONS else 1):
            band.blit(icon, icon.get_rect(midleft=self._at(-_HALF_WIDTH + 1.35 * index, 0.95)))
        if lives > _MOST_LIFE_ICONS:
            write(band, f"x {lives}", self._at(-_HALF_WIDTH + 1.5, 0.95), 0.7 * unit)
        write(band, f"LEVEL {level}", self._at(0, 0.95), 0.7 * unit, TEXT, "centre")
        write(band, f"{seconds // 60}:{seconds % 60:02}", self._at(_HALF_WIDTH, 0.95), 0.7 * unit, TEXT, "right")

    def _draw_timers(self, surface: Surface) -> None:
        game, world = self.game, self.world
        pacman = world.pacman
        timers: list[tuple[str, Color, int, Timed | None]] = []
        if Fright in pacman.parts:
            timers.append(("FRIGHT", _FRIGHT_BAR, game.fright_ticks_left, pacman.get(Fright)))
        if Shield in pacman.parts:
            timers.append(("SHIELD", TEXT, game.shield_ticks_left, pacman.get(Shield)))
        if SpeedChange in pacman.parts:
            timers.append(("SPEED", RED, game.boost_ticks_left, pacman.get(SpeedChange)))
        if world.ghosts and SpeedChange in world.ghosts[0].parts:
            timers.append(("SLOW", ICE, game.slow_ticks_left, world.ghosts[0].get(SpeedChange)))
        unit, y = self.unit, surface.height - 0.75 * self.unit
        for index, (label, color, left, effect) in enumerate(timers):
            if effect and left:
                x = self.middle + (index - len(timers) / 2) * 6.8 * unit
                write(surface, label, (x + 2.5 * unit, y), 0.42 * unit, color, "right")
                bar = Rect(x + 2.8 * unit, y - 0.18 * unit, 3.6 * unit, max(2, 0.36 * unit))
                pygame.draw.rect(surface, RAISED, bar, border_radius=bar.height // 2)
                bar.width = max(1, bar.width * left // effect.length)
                pygame.draw.rect(surface, color, bar, border_radius=bar.height // 2)

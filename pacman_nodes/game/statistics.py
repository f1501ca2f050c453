"""Counting what happens in a game or on one level, from its events."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct, field

from pacman_nodes import events


class Eaten(Struct):
    number: int = 0
    points: int = 0

    def add(self, points: int) -> None:
        self.number += 1
        self.points += points


class Statistics(Struct):
    pellets: Eaten = field(default_factory=Eaten)  # of both kinds
    ghosts: Eaten = field(default_factory=Eaten)
    fruit: Eaten = field(default_factory=Eaten)
    best_catch: int = 0  # the most points for one ghost
    deaths: int = 0
    levels_cleared: int = 0
    ticks: int = 0  # in play

    @property
    def points(self) -> int:
        return self.pellets.points + self.ghosts.points + self.fruit.points

    def count(self, happened: Iterable[events.Event], in_play: bool) -> None:
        """Call it after every tick."""
        self.ticks += in_play
        for event in happened:
            match event:
                case events.PelletEaten(_, points) | events.PowerPelletEaten(_, points):
                    self.pellets.add(points)
                case events.GhostEaten(_, _, points):
                    self.ghosts.add(points)
                    self.best_catch = max(self.best_catch, points)
                case events.FruitEaten(_, _, points):
                    self.fruit.add(points)
                case events.PacmanDied():
                    self.deaths += 1
                case events.LevelCleared():
                    self.levels_cleared += 1

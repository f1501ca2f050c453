"""The maze of a rush, from a seed."""

from __future__ import annotations

from datetime import date

from pacman_nodes.features.rules import Rules
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.workshop.generator import generate

_SIZE = 30, 25  # even in width, so that no pellet lies between the halves


def todays_seed() -> int:
    return int(date.today().strftime("%Y%m%d"))


def rush_sequence(seed: int) -> LevelSequence:
    class RushNodes(generate(seed, *_SIZE).level()):  # type: ignore[misc]
        """You have five minutes. Clear one half, then eat the fruit in the other to refill it."""

        # Only the clock ends a rush; a death costs speed.
        rules = Rules(lives=999, points={"extra_life_at": None}, pauses={"death": 1.5, "ready": 1, "ghost_eaten": 0.25})

    return LevelSequence([RushNodes], rush=True)

"""The bots that ship with the game."""

from __future__ import annotations

import random
from collections.abc import Callable

from pacman_nodes.game.bots.good_bot import GoodBot
from pacman_nodes.game.game import Game
from pacman_nodes.maze.geometry import DIRECTIONS, Direction

Bot = Callable[[Game], Direction | None]


class RandomBot:
    """Holds a random direction for a random while."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.held: Direction | None = None

    def __call__(self, game: Game) -> Direction | None:
        if self.held is None or self.random.random() < 0.05:
            self.held = self.random.choice(DIRECTIONS)
        return self.held


# Each makes a fresh bot for one game, from that game's seed.
BOTS: dict[str, Callable[[int], Bot]] = {"good": GoodBot, "random": RandomBot}

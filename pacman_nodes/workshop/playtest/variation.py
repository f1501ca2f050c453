"""Making the games of a bot differ by seed, even if neither it nor the ghosts leave anything to chance."""

from __future__ import annotations

from random import Random

from pacman_nodes.game.bots.builtin import Bot
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.pacman.steering import Steering
from pacman_nodes.maze.geometry import DIRECTIONS, Direction, manhattan

_OPENING_TICKS = 20, 100
_KEY_TICKS = 12  # for which the opening holds each key
_SAFE_TILES = 6
_STALL_TICKS = 1, 4
_TICKS_BETWEEN_STALLS = 30, 330


class VariedBot:
    """A bot whose every life opens with a few random keys, and whose Pac-Man now and then stands still for a moment.

    The opening varies the route, and the stalls vary the timing. Random keys later on would cost the bot lives.
    """

    def __init__(self, bot: Bot, seed: int) -> None:
        self.bot = bot
        self.random = Random(f"variation {seed}")
        self.opening_left = 0
        self.opening_key = DIRECTIONS[0]
        self._begin_opening()
        self.lives = 0
        self.ticks_to_stall = self.random.randint(1, _TICKS_BETWEEN_STALLS[0])

    def __call__(self, game: Game) -> Direction | None:
        if game.lives < self.lives:
            self._begin_opening()
        self.lives = game.lives
        if not game.playing:
            return self.bot(game)
        self.ticks_to_stall -= 1
        if self.ticks_to_stall == 0:
            self.ticks_to_stall = self.random.randint(*_TICKS_BETWEEN_STALLS)
            _stall(game, self.random.randint(*_STALL_TICKS))
        direction = self.bot(game)
        if self.opening_left and _is_ghost_near(game):
            self.opening_left = 0
        if not self.opening_left:
            return direction
        self.opening_left -= 1
        if self.opening_left % _KEY_TICKS == 0:
            self.opening_key = self.random.choice(list(game.pacman.next_node.exits) or DIRECTIONS)
        return self.opening_key if direction else None  # an idle bot stays idle

    def _begin_opening(self) -> None:
        self.opening_left = self.random.randint(*_OPENING_TICKS)
        self.opening_key = self.random.choice(DIRECTIONS)


def _is_ghost_near(game: Game) -> bool:
    position = game.pacman.position
    return any(manhattan(ghost.position, position) < _SAFE_TILES for ghost in game.ghosts.values())


def _stall(game: Game, ticks: int) -> None:
    """As a pellet does on `arcade`: the bot's keys still count."""
    world = world_of(game)
    steering = world.pacman[Steering]
    steering.stalled_until = max(steering.stalled_until, world.clock) + ticks
    steering.update_speed(world.pacman, world)

"""The bots that ship with the game. The good one goes for the best thing that it can reach before any ghost."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable

from pacman_nodes.game.bots.planner import Planner
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.world import Body, Entity, World
from pacman_nodes.maze.geometry import DIRECTIONS, TILE, Direction
from pacman_nodes.maze.graph import Edge
from pacman_nodes.maze.modes import PLAY

_REPLAN_TICKS = 12  # he also plans at every place
_REACTION_TICKS, _MISSED_TURNS = 15, 0.04
Bot = Callable[[Game], Direction | None]


class GoodBot:
    """It presses the keys that keep Pac-Man on the path that its planner chooses."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.planner: Planner | None = None
        self.held: Direction | None = None
        # The key holds while he is on this edge, short of this offset, and before this tick.
        self.edge: Edge | None = None
        self.until_offset = 0
        self.until_tick = 0

    def __call__(self, game: Game) -> Direction | None:
        world = world_of(game)
        if world.phase is not PLAY:
            self.edge = None
            return None
        body = world.movers[0].body
        if body.edge is self.edge and body.offset < self.until_offset and world.tick < self.until_tick:
            return self.held
        if self.planner is None or self.planner.level.board is not world.board:
            self.planner = Planner(world, self.seed)
        self.edge, self.until_tick = body.edge, world.tick + _REPLAN_TICKS
        self.held = self._key(self.planner, body, game)
        return self.held

    def _seen(self, game: Game) -> World:
        return world_of(game)

    def _key(self, planner: Planner, body: Body, game: Game) -> Direction | None:
        edge, offset, facing = body.edge, body.offset, body.heading
        ahead, tiles = planner.level.places.ahead(edge, offset)
        self.until_offset = offset + round(tiles * TILE)
        if not offset and edge.length and planner.expects(ahead):
            self.edge = None
            return facing  # a key meant for the next place would turn him on this node
        first, *onward = planner.plan(self._seen(game))[:2]
        if first.reverses:
            self.edge = None
            # Turning round within a step of a junction would carry him past it before he could press the next key.
            is_close = first.time * TILE <= 1.01 * planner.step and body.stop - offset > planner.step
            if is_close and (offset <= planner.step or first.place in planner.router.spots):
                return facing
            planner.turned_round(game.tick)
            return facing.opposite
        if not first.time:
            self.edge = None
            if not onward:
                self.edge, self.until_offset = edge, offset + 1
            return onward[0].direction if onward else None
        if edge.portal and offset * 2 <= edge.length:
            self.until_offset = edge.length // 2 + 1
            return None  # he may come out facing another way, so any key could turn him round
        # Held now, the way back would turn him before he gets there.
        return onward[0].direction if onward and onward[0].direction is not facing.opposite else facing


class HumanBot(GoodBot):
    """It knows where Pac-Man is, but sees everybody else as they were a moment ago. Now and then it misses a turn."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.random = random.Random(seed)
        self.past: deque[tuple[frozenset[str], list[Entity]]] = deque(maxlen=_REACTION_TICKS + 1)
        self.turn: tuple[Edge, Direction] | None = None  # This is the one that it last meant to take.
        self.fumbles_until = 0

    def __call__(self, game: Game) -> Direction | None:
        world, body = world_of(game), world_of(game).pacman.body
        if not world.clock:
            self.past.clear()
        if world.phase is PLAY:
            self.past.append((world.hidden_ghosts, [mover.copy() for mover in world.movers[1:]]))
        key = super().__call__(game)
        if key in (None, body.heading, body.heading.opposite):
            return key
        if (body.edge, key) != self.turn:
            self.turn, self.fumbles_until = (body.edge, key), 0
            if self.random.random() < _MISSED_TURNS:  # The key comes a moment after the junction.
                self.fumbles_until = (
                    world.tick + (body.edge.length - body.offset) // max(1, body.speed) + _REACTION_TICKS
                )
        return None if world.tick < self.fumbles_until else key

    def _seen(self, game: Game) -> World:
        seen = world_of(game).copy()
        seen.hidden_ghosts, movers = self.past[0]
        seen.manager.entities |= {mover.name: mover for mover in movers}
        seen.index_actors()
        return seen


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
BOTS: dict[str, Callable[[int], Bot]] = {"good": GoodBot, "human": HumanBot, "random": RandomBot}

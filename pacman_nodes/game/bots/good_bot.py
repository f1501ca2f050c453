"""A bot that plays well: it goes for the best thing that it can reach before any ghost, and get away from."""

from __future__ import annotations

from collections import defaultdict
from random import Random

from pacman_nodes.game.bots.safety_map import SafetyMap
from pacman_nodes.game.bots.tile_graph import TileGraphs, ahead_of, distances_to
from pacman_nodes.game.game import Game
from pacman_nodes.game.modes import Mode
from pacman_nodes.game.rules.schema import TICKS_PER_SECOND
from pacman_nodes.maze.geometry import Direction, Position, manhattan

# In tiles of Pac-Man's travel: the lead that he keeps, and how far out of his way he goes for each thing.
_MARGIN = 1.3
_GOING_ON = 3
_BLUE_GHOST = 25
_FRUIT = 12
_POWER_PELLET = 6  # toward it with a ghost at his heels, else away

_PATIENCE = 20 * TICKS_PER_SECOND  # without a pellet, after which he takes ever greater chances
_RESOLVE = 40  # ticks after turning round in which only danger turns him again
_RETHINK = 12  # ticks; he also thinks at every tile


class GoodBot:
    def __init__(self, seed: int = 0) -> None:
        # A liking for each tile settles ties, so games differ by seed even against ghosts who leave nothing to chance.
        self.liking: defaultdict[Position, float] = defaultdict(Random(hex(seed)).random)
        self.tile_graphs = TileGraphs()
        self.stock = (0, 0)  # the level and the number of pellets that `pellets` and `pellet_distances` are for
        self.pellets: frozenset[Position] = frozenset()
        self.pellet_distances: dict[Position, float] = {}
        self.fed_at = self.think_at = self.resolved_until = 0
        self.speed = 7.5
        self.next_tile: Position | None = None
        self.held: Direction | None = None

    def __call__(self, game: Game) -> Direction | None:
        if not game.playing:
            self.think_at = 0
            return None
        pacman = game.pacman
        next_tile, _ = ahead_of(pacman)
        if next_tile != self.next_tile or game.tick >= self.think_at:
            if pacman.position == pacman.node.position and pacman.node is not pacman.next_node:
                return pacman.direction  # a key meant for the next tile would turn him on this one
            self.next_tile, self.think_at = next_tile, game.tick + _RETHINK
            self.held = self._think(game, next_tile)
        return self.held

    def _think(self, game: Game, next_tile: Position) -> Direction:
        """The key to hold until the next tile."""
        if (game.level_number, game.pellets_left) != self.stock:
            self.stock, self.fed_at = (game.level_number, game.pellets_left), game.tick
            self.pellets, self.pellet_distances = game.pellets, {}
        self.speed = game.pacman.speed or self.speed
        hunger = (game.tick - self.fed_at) / _PATIENCE
        safety = SafetyMap(game, self.tile_graphs, self.speed, _MARGIN * min(1, 2 - hunger))
        resolved = game.tick < self.resolved_until
        costs = {
            place: cost + _GOING_ON * safety.visits[place].turned - self.liking[place]
            for place, cost in self._candidates(game, safety).items()
            if (safety.is_open(place) or hunger > 1) and not (resolved and safety.visits[place].turned)
        }
        # Once the next tile is settled, what matters is which way to leave it.
        settled = bool(costs) and min(costs, key=costs.__getitem__) == next_tile
        costs.pop(next_tile, None)
        first, second = safety.first_steps(min(costs, key=costs.__getitem__) if costs else safety.refuge())
        facing = game.pacman.direction
        if not first.turned:
            way = second.way if second else facing
            # Held now, the way back would turn him before he gets there.
            return facing if way is facing.opposite and first.time else way
        if settled:
            return facing
        self.think_at = 0
        # Turning round within a step of a junction would carry him past it before he could press the next key.
        if first.time <= 1.01 * self.speed / TICKS_PER_SECOND:
            return facing
        self.resolved_until = game.tick + _RESOLVE
        return facing.opposite

    def _candidates(self, game: Game, safety: SafetyMap) -> dict[Position, float]:
        """The tiles worth going to, each with its time less its appeal."""
        visits = safety.visits
        candidates: dict[Position, float] = {
            place: visit.time for place, visit in visits.items() if place in self.pellets
        }
        hunted = safety.lead(next(iter(visits))) < _POWER_PELLET
        for place in visits.keys() & game.power_pellets:
            candidates[place] = visits[place].time + (-_POWER_PELLET if hunted else _POWER_PELLET)
        candidates = candidates or self._toward_distant_pellets(game, safety)
        for ghost in game.ghosts.values():
            place, _ = ahead_of(ghost)
            # He gains about half a tile with each that he runs.
            if ghost.mode is Mode.FREIGHT and place in visits and 2 * visits[place].time + 4 < safety.fright:
                candidates[place] = visits[place].time - _BLUE_GHOST
        if fruit := game.fruit:
            for place, visit in visits.items():
                if manhattan(place, fruit.position) <= 0.5:
                    candidates[place] = visit.time - _FRUIT
        return candidates

    def _toward_distant_pellets(self, game: Game, safety: SafetyMap) -> dict[Position, float]:
        self.pellet_distances = self.pellet_distances or distances_to(
            self.pellets | game.power_pellets, self.tile_graphs.moves(game.pacman)
        )
        # Time counts for less than the way that is left, so he heads for the far end of what he sees.
        return {
            place: self.pellet_distances[place] + visit.time / 2
            for place, visit in safety.visits.items()
            if place in self.pellet_distances
        }

"""A bot that plays well: it goes for the best thing that it can reach before any ghost, and get away from."""

from __future__ import annotations

from collections import defaultdict
from random import Random

from pacman_nodes.game.bots.safety_map import SafetyMap, Visit
from pacman_nodes.game.bots.tile_graph import TileGraphs, distances_to, tile_ahead
from pacman_nodes.game.game import Game
from pacman_nodes.game.modes import Mode
from pacman_nodes.maze.geometry import Direction, Position, manhattan
from pacman_nodes.rules.schema import TICKS_PER_SECOND

# In tiles of Pac-Man's travel: the lead that he keeps, and how far out of his way he goes for each thing.
_SAFETY_MARGIN = 1.3
_REVERSAL_COST = 3
_BLUE_GHOST_BONUS = 25
_FRUIT_BONUS = 12
_POWER_PELLET_BONUS = 6  # while a ghost is as near as this; otherwise it is a cost, to save the pellet for later

_STALL_TICKS = 20 * TICKS_PER_SECOND  # without a pellet, after which he takes ever greater risks
_REVERSAL_COOLDOWN_TICKS = 40  # after turning round, in which only danger turns him again
_REPLAN_TICKS = 12  # he also plans at every tile


class GoodBot:
    def __init__(self, seed: int = 0) -> None:
        # Random for each tile, so games differ by seed even against ghosts who leave nothing to chance.
        self.tie_breakers: defaultdict[Position, float] = defaultdict(Random(hex(seed)).random)
        self.tile_graphs = TileGraphs()
        self.progress = (0, 0)  # the level and the number of pellets that `pellets` and `pellet_distances` are for
        self.progress_tick = 0  # when that last changed
        self.pellets: frozenset[Position] = frozenset()
        self.pellet_distances: dict[Position, float] = {}
        self.replan_tick = 0
        self.no_reversal_until = 0
        self.speed = 7.5  # tiles a second, when he last moved
        self.next_tile: Position | None = None
        self.held: Direction | None = None

    def __call__(self, game: Game) -> Direction | None:
        if not game.playing:
            self.replan_tick = 0
            return None
        pacman = game.pacman
        next_tile, _ = tile_ahead(pacman)
        if next_tile != self.next_tile or game.tick >= self.replan_tick:
            if pacman.position == pacman.node.position and pacman.node is not pacman.next_node:
                return pacman.direction  # a key meant for the next tile would turn him on this one
            self.next_tile, self.replan_tick = next_tile, game.tick + _REPLAN_TICKS
            self.held = self._plan(game, next_tile)
        return self.held

    def _plan(self, game: Game, next_tile: Position) -> Direction:
        """The key to hold until the next tile."""
        self._observe(game)
        impatience = (game.tick - self.progress_tick) / _STALL_TICKS
        # From an impatience of 1 the margin shrinks, and from 2 he even runs at ghosts.
        safety = SafetyMap(game, self.tile_graphs, self.speed, _SAFETY_MARGIN * min(1, 2 - impatience))
        costs = self._target_costs(game, safety, needs_escape=impatience <= 1)
        next_tile_is_best = _cheapest(costs) == next_tile
        # He comes to the next tile anyway, so the best of the others decides which way he leaves it.
        costs.pop(next_tile, None)
        first, second = safety.first_steps(_cheapest(costs) or safety.safest_tile())
        facing = game.pacman.direction
        if not first.reverses:
            return _key_for_next_tile(facing, first, second)
        if next_tile_is_best:
            return facing
        return self._reverse(game, first)

    def _observe(self, game: Game) -> None:
        progress = game.level_number, game.pellets_left
        if progress != self.progress:
            self.progress, self.progress_tick = progress, game.tick
            self.pellets, self.pellet_distances = game.pellets, {}
        self.speed = game.pacman.speed or self.speed

    def _reverse(self, game: Game, behind: Visit) -> Direction:
        facing = game.pacman.direction
        self.replan_tick = 0
        # Turning round within a step of a junction would carry him past it before he could press the next key.
        if behind.time <= 1.01 * self.speed / TICKS_PER_SECOND:
            return facing
        self.no_reversal_until = game.tick + _REVERSAL_COOLDOWN_TICKS
        return facing.opposite

    def _target_costs(self, game: Game, safety: SafetyMap, needs_escape: bool) -> dict[Position, float]:
        """The candidates that he may go for now, each with its whole cost."""
        may_reverse = game.tick >= self.no_reversal_until
        costs = {}
        for tile, cost in self._candidates(game, safety).items():
            if needs_escape and not safety.has_escape(tile):
                continue
            if not safety.visits[tile].reverses:
                costs[tile] = cost - self.tie_breakers[tile]
            elif may_reverse:
                costs[tile] = cost + _REVERSAL_COST - self.tie_breakers[tile]
        return costs

    def _candidates(self, game: Game, safety: SafetyMap) -> dict[Position, float]:
        """The tiles worth going to, each with its time less its bonus."""
        visits = safety.visits
        candidates: dict[Position, float] = {tile: visit.time for tile, visit in visits.items() if tile in self.pellets}
        ghost_is_near = safety.lead(next(iter(visits))) < _POWER_PELLET_BONUS
        for tile in visits.keys() & game.power_pellets:
            candidates[tile] = visits[tile].time + (-_POWER_PELLET_BONUS if ghost_is_near else _POWER_PELLET_BONUS)
        candidates = candidates or self._toward_distant_pellets(game, safety)
        for ghost in game.ghosts.values():
            tile, _ = tile_ahead(ghost)
            # He gains about half a tile with each that he runs.
            if ghost.mode is Mode.FREIGHT and tile in visits and 2 * visits[tile].time + 4 < safety.fright_time:
                candidates[tile] = visits[tile].time - _BLUE_GHOST_BONUS
        if fruit := game.fruit:
            for tile, visit in visits.items():
                if manhattan(tile, fruit.position) <= 0.5:
                    candidates[tile] = visit.time - _FRUIT_BONUS
        return candidates

    def _toward_distant_pellets(self, game: Game, safety: SafetyMap) -> dict[Position, float]:
        self.pellet_distances = self.pellet_distances or distances_to(
            self.pellets | game.power_pellets, self.tile_graphs.moves(game.pacman)
        )
        # Time counts for less than the way that is left, so he heads for the far end of what he sees.
        return {
            tile: self.pellet_distances[tile] + visit.time / 2
            for tile, visit in safety.visits.items()
            if tile in self.pellet_distances
        }


def _cheapest(costs: dict[Position, float]) -> Position | None:
    return min(costs, key=costs.__getitem__) if costs else None


def _key_for_next_tile(facing: Direction, first: Visit, second: Visit | None) -> Direction:
    if second is None:
        return facing
    # Held now, the way back would turn him before he gets there.
    if second.direction is facing.opposite and first.time > 0:
        return facing
    return second.direction

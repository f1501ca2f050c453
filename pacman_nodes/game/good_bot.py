"""A bot that plays well: it eats the nearest pellet that it can reach before any ghost, and get away from."""

from __future__ import annotations

import random
from collections.abc import Mapping
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from pacman_nodes.game.game import Game
from pacman_nodes.game.modes import Mode
from pacman_nodes.game.tilemap import TileMap, ahead_of, behind
from pacman_nodes.game.views import Actor, Ghost
from pacman_nodes.maze.geometry import Direction, Position, manhattan
from pacman_nodes.maze.nodes import Node

# Times are in tiles of Pac-Man's own travel.
_HORIZON = 22
_MARGIN = 1.4
_ESCAPE = 12  # a way that stays ahead of the ghosts for this long counts as open
_MOST_TILES = 400  # in a search, once there is something to go for
_PATIENCE = 20 * 60  # ticks without a pellet, after which it takes chances
_RETHINK = 12  # ticks; it also thinks at every tile


class _Visit(NamedTuple):
    time: float
    parent: Position | None
    way: Direction  # by which he comes


class GoodBot:
    def __init__(self, seed: int = 0) -> None:
        self.random = random.Random(seed)
        self.maps: dict[int, TileMap] = {}
        self.pellets: frozenset[Position] = frozenset()
        self.power: frozenset[Position] = frozenset()
        self.counted = (0, 0)
        self.fed_at = self.thought_at = 0
        self.speed = 7.5
        self.aim: Position | None = None
        self.held: Direction | None = None
        self.trail: dict[Position, Position] = {}  # the way to a distant pellet, so it is searched for once

    def __call__(self, game: Game) -> Direction | None:
        if not game.playing:
            self.aim = None
            return None
        aim, _ = ahead_of(game.pacman)
        if aim != self.aim or game.tick >= self.thought_at + _RETHINK:
            self._take_stock(game)
            self.thought_at = game.tick
            self.aim, self.held = self._think(game)
        return self.held

    def _take_stock(self, game: Game) -> None:
        self.speed = game.pacman.speed or self.speed
        if (game.level_number, game.pellets_left) != self.counted:
            if game.level_number != self.counted[0]:
                self.maps.clear()
            self.counted, self.fed_at = (game.level_number, game.pellets_left), game.tick
            self.pellets, self.power = game.pellets, game.power_pellets
            self.trail.clear()

    def _map(self, nodes: Mapping[int, Node]) -> TileMap:
        if id(nodes) not in self.maps:
            self.maps[id(nodes)] = TileMap(nodes)
        return self.maps[id(nodes)]

    def _think(self, game: Game) -> tuple[Position, Direction | None]:
        """The tile to make for, and the key to hold until he is there."""
        pacman = game.pacman
        danger = self._danger(game)
        visits = self._explore(pacman, danger)
        aim, _ = ahead_of(pacman)
        if not visits:
            return aim, self._last_resort(pacman, danger)
        route = [self._goal(game, visits, danger)]
        while parent := visits[route[-1]].parent:
            route.append(parent)
        route.reverse()
        if route[0] != aim:
            return route[0], pacman.direction.opposite
        turn = visits[route[1]].way if len(route) > 1 else pacman.direction
        # Held now, the way back would turn him before he gets there.
        early = turn is pacman.direction.opposite and pacman.position != aim
        return aim, pacman.direction if early else turn

    def _danger(self, game: Game) -> dict[Position, float]:
        """How soon a ghost could be on each tile."""
        danger: dict[Position, float] = {}
        fright = game.fright_ticks_left / 60 * self.speed
        for ghost in game.ghosts.values():
            if ghost.mode is Mode.FLEE or (ghost.mode is Mode.FREIGHT and fright > 6):
                continue
            for place, time in self._reach(ghost):
                if time < danger.get(place, inf):
                    danger[place] = time
        return danger

    def _reach(self, ghost: Ghost) -> list[tuple[Position, float]]:
        place, distance = ahead_of(ghost)
        last, _ = behind(ghost)
        if not ghost.speed:
            return [(place, 0)]
        # He may be slow now, but not for long.
        slowness = self.speed / max(ghost.speed, self.speed * 0.85)
        moves = self._map(ghost.node_dict).moves
        reach = [(place, distance * slowness)]
        seen = {place, last}
        for place, time in reach:
            for onward, _, tiles in moves.get(place, ()) if time < _HORIZON else ():
                if onward not in seen:
                    seen.add(onward)
                    reach.append((onward, time + tiles * slowness))
        return [*reach, (last, 1.0)]

    def _explore(self, pacman: Actor, danger: dict[Position, float]) -> dict[Position, _Visit]:
        """The tiles that he can get to ahead of every ghost, nearest first."""
        moves = self._map(pacman.node_dict).moves
        facing = pacman.direction
        starts = [(*ahead_of(pacman), facing)]
        if pacman.node is not pacman.next_node and pacman.node in pacman.next_node.exits.values():
            place, distance = behind(pacman)
            starts.append((place, distance + 0.3, facing.opposite))  # a little loath to turn, or he dithers
        heap: list[tuple[float, int, Position, Position | None, Direction]] = []
        for count, (place, time, way) in enumerate(starts):
            heappush(heap, (time, count, place, None, way))
        margin = _MARGIN if self.thought_at < self.fed_at + _PATIENCE else self.random.uniform(-0.5, _MARGIN)
        visits: dict[Position, _Visit] = {}
        found = False
        while heap and not (found and len(visits) > _MOST_TILES):
            time, _, place, parent, way = heappop(heap)
            if place in visits or time + margin >= danger.get(place, inf):
                continue
            visits[place] = _Visit(time, parent, way)
            found = found or place in self.pellets or place in self.power or place in self.trail
            if found and time > _HORIZON:
                break
            for onward, way, tiles in moves[place]:
                if onward not in visits:
                    count += 1
                    heappush(heap, (time + tiles, count, onward, place, way))
        return visits

    def _goal(self, game: Game, visits: dict[Position, _Visit], danger: dict[Position, float]) -> Position:
        # For each tile, how long he can keep running by way of it, and where that ends.
        runs: dict[Position, tuple[float, Position]] = {}
        for place, visit in reversed(visits.items()):
            safe = place in self.power or danger.get(place, inf) - visit.time > _ESCAPE
            own = (_HORIZON + _ESCAPE if safe else visit.time, place)
            runs[place] = max(runs.get(place, own), own)
            if visit.parent:
                runs[visit.parent] = max(runs.get(visit.parent, runs[place]), runs[place])
        wanted = self._wanted(game, visits, danger)
        hungry = game.tick > self.fed_at + _PATIENCE or game.pellets_left == 1
        choices = [
            (cost, place)
            for place, cost in wanted.items()
            if hungry or runs[place][0] >= visits[place].time + _ESCAPE or runs[place][0] >= _HORIZON
        ]
        if not choices:
            return max(runs.values(), key=lambda run: (run[0], min(danger.get(run[1], 99), 99) - visits[run[1]].time))[
                1
            ]
        goal = min(choices)[1]
        if visits[goal].time > _HORIZON and not self.trail:
            place = goal
            while parent := visits[place].parent:
                self.trail[parent], place = place, parent
        return goal

    def _wanted(
        self, game: Game, visits: dict[Position, _Visit], danger: dict[Position, float]
    ) -> dict[Position, float]:
        """What is worth going to, each with its time less its appeal."""
        wanted = {place: visit.time for place, visit in visits.items() if place in self.pellets}
        hunted = danger.get(next(iter(visits)), inf) < 8
        for place in self.power & visits.keys():
            wanted[place] = visits[place].time + (-4 if hunted else 6)
        if not wanted and self.trail:
            order = {place: index for index, place in enumerate(self.trail)}
            wanted = {place: float(order[place]) for place in visits if place in order}
        fright = game.fright_ticks_left / 60 * self.speed
        for ghost in game.ghosts.values():
            place, _ = ahead_of(ghost)
            if ghost.mode is Mode.FREIGHT and place in visits and visits[place].time < min(8, fright / 3 - 2):
                wanted[place] = visits[place].time - 8
        if fruit := game.fruit:
            for place, visit in visits.items():
                if visit.time < 10 and manhattan(place, fruit.position) <= 0.5:
                    wanted[place] = visit.time - 5
        return wanted

    def _last_resort(self, pacman: Actor, danger: dict[Position, float]) -> Direction:
        """Cornered: go where a ghost comes last."""
        place, distance = ahead_of(pacman)
        back, _ = behind(pacman)
        if distance and danger.get(back, inf) > danger.get(place, inf) + 0.5:
            return pacman.direction.opposite
        moves = [move for move in self._map(pacman.node_dict).moves[place] if not distance or move[0] != back]
        return max(moves, key=lambda move: danger.get(move[0], inf))[1] if moves else pacman.direction

"""Where the ghosts could be, and where Pac-Man can get before them.

Times are in tiles of Pac-Man's own travel.
"""

from __future__ import annotations

from heapq import heappop, heappush
from math import inf

from msgspec import Struct

from pacman_nodes.game.bots.tile_graph import TileGraphs, tile_ahead, tile_behind
from pacman_nodes.game.game import Game
from pacman_nodes.game.modes import Mode
from pacman_nodes.game.views import ActorView, GhostView
from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.rules.schema import TICKS_PER_SECOND

_HORIZON = 20
_MOST_TILES = 130  # in one search, since an open room has a thousand within the horizon
_ESCAPE_TIME = 12  # a way that stays ahead of the ghosts for this long counts as an escape


class Visit(Struct, gc=False):
    time: float
    parent: Position | None
    direction: Direction  # in which he arrives
    reverses: bool  # whether he must first turn round


class SafetyMap:
    def __init__(self, game: Game, tile_graphs: TileGraphs, speed: float, margin: float) -> None:
        """`speed` is Pac-Man's, in tiles a second. He keeps `margin` ahead of any ghost."""
        self.tile_graphs = tile_graphs
        self.speed = speed
        self.fright_time = game.fright_ticks_left * speed / TICKS_PER_SECOND
        shield_time = game.shield_ticks_left * speed / TICKS_PER_SECOND
        self.ghost_times: dict[Position, float] = {}  # how soon a ghost could hurt him on each tile
        for ghost in game.ghosts.values():
            harmless_for = max(shield_time, self.fright_time if ghost.mode is Mode.FREIGHT else 0)
            if harmless_for < _HORIZON and (ghost.mode is not Mode.FLEE or ghost.at_home):
                for tile, time in self._ghost_arrivals(ghost):
                    if time < harmless_for:
                        time = harmless_for
                    if time < self.ghost_times.get(tile, inf):
                        self.ghost_times[tile] = time
        self.visits = self._safe_visits(game.pacman, margin)  # nearest first
        self.safe_until = self._find_safe_until(game.power_pellets)

    def lead(self, tile: Position) -> float:
        """How long before any ghost he gets to a tile."""
        return self.ghost_times.get(tile, inf) - self.visits[tile].time

    def has_escape(self, tile: Position) -> bool:
        """Whether he can get away again from a tile."""
        return self.safe_until[tile] >= min(_HORIZON, self.visits[tile].time + _ESCAPE_TIME)

    def safest_tile(self) -> Position:
        """The end of the way on which he stays free for longest."""

        def safety(tile: Position) -> tuple[float, float]:
            visit = self.visits[tile]
            # A tile or two is no reason to turn round, or he would dither between two ghosts.
            reversal_cost = 2 if visit.reverses else 0
            return min(self.safe_until[tile], _HORIZON) - reversal_cost, visit.time + min(self.lead(tile), _ESCAPE_TIME)

        return max(self.visits, key=safety)

    def first_steps(self, goal: Position) -> tuple[Visit, Visit | None]:
        """The first two visits on the way to a tile."""
        first, second = self.visits[goal], None
        while first.parent:
            first, second = self.visits[first.parent], first
        return first, second

    def _ghost_arrivals(self, ghost: GhostView) -> list[tuple[Position, float]]:
        """Ghosts seldom turn round, so only the tile just behind one counts as his."""
        first, distance = tile_ahead(ghost)
        last, _ = tile_behind(ghost)
        # Out of the home he may be slow now, but not for long.
        time_per_tile = self.speed / max(ghost.speed, self.speed * (0.5 if ghost.at_home else 0.85))
        moves = self.tile_graphs.moves(ghost)
        horizon = _HORIZON if ghost.speed else 1
        arrivals = [(first, distance * time_per_tile)]
        seen = {first, last}
        for tile, time in arrivals:
            if time < horizon and len(arrivals) < _MOST_TILES:
                for onward, _, tiles in moves.get(tile, ()):
                    if onward not in seen:
                        seen.add(onward)
                        arrivals.append((onward, time + tiles * time_per_tile))
        return [*arrivals, (last, 1)]

    def _safe_visits(self, pacman: ActorView, margin: float) -> dict[Position, Visit]:
        moves, ghost_times = self.tile_graphs.moves(pacman), self.ghost_times
        tile, time = tile_ahead(pacman)
        heap = [(time, 0, tile, Visit(time, None, pacman.direction, False))]
        if pacman.node in pacman.next_node.exits.values():
            tile, time = tile_behind(pacman)
            heappush(heap, (time, 1, tile, Visit(time, None, pacman.direction.opposite, True)))
        visits: dict[Position, Visit] = {}
        count = 1
        while heap and len(visits) < _MOST_TILES:
            time, _, tile, visit = heappop(heap)
            if tile in visits:
                continue
            visits[tile] = visit
            if time < _HORIZON and time + margin / 2 < ghost_times.get(tile, inf):
                for onward, way, tiles in moves[tile]:
                    if onward not in visits and time + tiles + margin < ghost_times.get(onward, inf):
                        count += 1
                        heappush(heap, (time + tiles, count, onward, Visit(time + tiles, tile, way, visit.reverses)))
        return visits

    def _find_safe_until(self, power_pellets: frozenset[Position]) -> dict[Position, float]:
        """For each tile, until when he can keep running by way of it."""
        safe_until: dict[Position, float] = {}
        for tile, visit in reversed(self.visits.items()):
            safe = tile in power_pellets or self.lead(tile) > _ESCAPE_TIME
            safe_until[tile] = inf if safe else safe_until.get(tile, visit.time)
            if visit.parent:
                safe_until[visit.parent] = max(safe_until.get(visit.parent, 0), safe_until[tile])
        return safe_until

"""What the good bot makes of the moment: where the ghosts could be, and where Pac-Man can get before them.

Times are in tiles of Pac-Man's own travel.
"""

from __future__ import annotations

from heapq import heappop, heappush
from math import inf

from msgspec import Struct

from pacman_nodes.game.bots.tile_graph import TileGraphs, ahead_of, behind
from pacman_nodes.game.game import Game
from pacman_nodes.game.modes import Mode
from pacman_nodes.game.rules.schema import TICKS_PER_SECOND
from pacman_nodes.game.views import ActorView, GhostView
from pacman_nodes.maze.geometry import Direction, Position

_HORIZON = 20
_MOST_TILES = 130  # in one search, since an open room has a thousand within the horizon
_ESCAPE = 12  # a way that stays ahead of the ghosts for this long counts as open


class Visit(Struct, gc=False):
    time: float
    parent: Position | None
    way: Direction  # by which he comes
    turned: bool  # whether he must first turn round


class SafetyMap:
    def __init__(self, game: Game, tile_graphs: TileGraphs, speed: float, margin: float) -> None:
        """`speed` is Pac-Man's, in tiles a second. He keeps `margin` ahead of any ghost."""
        self.tile_graphs = tile_graphs
        self.speed = speed
        self.fright = game.fright_ticks_left * speed / TICKS_PER_SECOND
        shield = game.shield_ticks_left * speed / TICKS_PER_SECOND
        self.danger: dict[Position, float] = {}  # how soon a ghost could hurt him on each tile
        for ghost in game.ghosts.values():
            harmless_for = max(shield, self.fright if ghost.mode is Mode.FREIGHT else 0)
            if harmless_for < _HORIZON and (ghost.mode is not Mode.FLEE or ghost.at_home):
                for place, time in self._reach(ghost):
                    if time < harmless_for:
                        time = harmless_for
                    if time < self.danger.get(place, inf):
                        self.danger[place] = time
        self.visits = self._explore(game.pacman, margin)  # nearest first
        self.runs = self._runs(game.power_pellets)

    def lead(self, place: Position) -> float:
        """How long before any ghost he gets to a tile."""
        return self.danger.get(place, inf) - self.visits[place].time

    def is_open(self, place: Position) -> bool:
        """Whether he can get away again from a tile."""
        return self.runs[place] >= min(_HORIZON, self.visits[place].time + _ESCAPE)

    def refuge(self) -> Position:
        """The end of the way on which he stays free for longest."""

        def freedom(place: Position) -> tuple[float, float]:
            visit = self.visits[place]
            # A tile or two is no reason to turn round, or he would shiver between two ghosts.
            return min(self.runs[place], _HORIZON) - 2 * visit.turned, visit.time + min(self.lead(place), _ESCAPE)

        return max(self.visits, key=freedom)

    def first_steps(self, goal: Position) -> tuple[Visit, Visit | None]:
        """The first two visits on the way to a tile."""
        first, second = self.visits[goal], None
        while first.parent:
            first, second = self.visits[first.parent], first
        return first, second

    def _reach(self, ghost: GhostView) -> list[tuple[Position, float]]:
        """Ghosts seldom turn round, so only the tile just behind one counts as his."""
        first, distance = ahead_of(ghost)
        last, _ = behind(ghost)
        # Out of the home he may be slow now, but not for long.
        slowness = self.speed / max(ghost.speed, self.speed * (0.5 if ghost.at_home else 0.85))
        moves = self.tile_graphs.moves(ghost)
        horizon = _HORIZON if ghost.speed else 1
        reach = [(first, distance * slowness)]
        seen = {first, last}
        for place, time in reach:
            if time < horizon and len(reach) < _MOST_TILES:
                for onward, _, tiles in moves.get(place, ()):
                    if onward not in seen:
                        seen.add(onward)
                        reach.append((onward, time + tiles * slowness))
        return [*reach, (last, 1)]

    def _explore(self, pacman: ActorView, margin: float) -> dict[Position, Visit]:
        moves, danger = self.tile_graphs.moves(pacman), self.danger
        place, time = ahead_of(pacman)
        heap = [(time, 0, place, Visit(time, None, pacman.direction, False))]
        if pacman.node in pacman.next_node.exits.values():
            place, time = behind(pacman)
            heappush(heap, (time, 1, place, Visit(time, None, pacman.direction.opposite, True)))
        visits: dict[Position, Visit] = {}
        count = 1
        while heap and len(visits) < _MOST_TILES:
            time, _, place, visit = heappop(heap)
            if place in visits:
                continue
            visits[place] = visit
            if time < _HORIZON and time + margin / 2 < danger.get(place, inf):
                for onward, way, tiles in moves[place]:
                    if onward not in visits and time + tiles + margin < danger.get(onward, inf):
                        count += 1
                        heappush(heap, (time + tiles, count, onward, Visit(time + tiles, place, way, visit.turned)))
        return visits

    def _runs(self, power_pellets: frozenset[Position]) -> dict[Position, float]:
        """For each tile, until when he can keep running by way of it."""
        runs: dict[Position, float] = {}
        for place, visit in reversed(self.visits.items()):
            safe = place in power_pellets or self.lead(place) > _ESCAPE
            runs[place] = inf if safe else runs.get(place, visit.time)
            if visit.parent:
                runs[visit.parent] = max(runs.get(visit.parent, 0), runs[place])
        return runs

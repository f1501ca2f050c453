"""What the good bot works out once for a board, such as how far it is from any place to the nearest target."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, inf

from pacman_nodes.game.bots.danger import GhostDistances
from pacman_nodes.game.bots.things import ThingSense
from pacman_nodes.loading.solver.places import Move
from pacman_nodes.loading.solver.reach import Reach, Risk, TooLargeError, find_risks, may_have_traps
from pacman_nodes.loading.solver.routes import Router, Visit
from pacman_nodes.maze.board import Board

_MOST_STEPS = 20_000  # beyond one for each place; what is not found by then counts as just out of range


class TargetDistances:
    """One search backwards from the targets, in all states at once. It goes only as far as it is asked to.

    It knows no clock: a gate that waiting opens counts as open, and a timer that is running never ends.
    """

    def __init__(self, level: LevelMap, router: Router, targets: Collection[int]) -> None:
        """It keeps to the precautions that the router has now."""
        self.targets = targets
        self.precautions = router.precautions
        self._level, self._router = level, router
        self._steps_left = _MOST_STEPS + len(level.entries)
        self._seen: defaultdict[int, int] = defaultdict(int)  # the states of each place
        self._found: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)  # the same, by distance
        self._waiting = {0.0: dict.fromkeys(targets, level.reach.states.all)}
        self._distances = [0.0]  # a heap of the keys of `_waiting`

    def tiles_from(self, visit: Visit) -> float:
        """Return the distance, which is never more than he needs, and infinite if there is no way."""
        state = self._router.state_with_timers(visit)
        while not self._seen[visit.place] >> state & 1:
            if not self._distances:
                return inf
            if self._steps_left <= 0:
                return self._distances[0]
            self._search_further()
        return next(tiles for tiles, states in self._found[visit.place] if states >> state & 1)

    def _search_further(self) -> None:
        level, seen, waiting, spots = self._level, self._seen, self._waiting, self._router.spots
        traps, avoid, held_shut = self.precautions
        tiles = heappop(self._distances)
        due = waiting.pop(tiles)
        self._steps_left -= len(due)
        for place, states in due.items():
            states &= ~seen[place]
            if traps:
                states &= ~traps[level.reach.zones[place]]
            if not states or place in avoid:
                continue
            seen[place] |= states
            self._found[place].append((tiles, states))
            if place in spots:
                states = level.reach.states.all_before(level.places.positions[place], states)
            for source, move, passing in level.entries[place]:
                if (before := states & passing & ~seen[source]) and not move.gates & held_shut:
                    further = tiles + move.tiles
                    if further not in waiting:
                        waiting[further] = {}
                        heappush(self._distances, further)
                    waiting[further][source] = waiting[further].get(source, 0) | before


class LevelMap:
    def __init__(self, board: Board, speed: float) -> None:
        self.board = board
        self.reach = Reach(board, speed)
        self.places = self.reach.places
        self.ghost_distances = GhostDistances(self.places)
        self.things = ThingSense(board, self.places, self.ghost_distances)
        # The moves into each place: where from, and in which states.
        self.entries: list[list[tuple[int, Move, int]]] = [[] for _ in self.reach.links]
        for source, links in enumerate(self.reach.links):
            for move, passing in links:
                self.entries[move.target].append((source, move, passing))
        self.risks: list[Risk] = []
        if may_have_traps(board):
            with suppress(TooLargeError):
                self.risks = find_risks(self.reach)
        self.waking_places = {  # of each sleeper
            name: {
                place
                for place, position in enumerate(self.places.positions)
                if position and dist(position, ghost.start.position) <= ghost.behaviour.wakes_within
            }
            for name, ghost in board.ghosts.items()
            if ghost.behaviour.wakes_within
        }


@lru_cache(maxsize=2)
def level_map(board: Board, speed: float) -> LevelMap:
    """`speed` is in tiles a second."""
    return LevelMap(board, speed)

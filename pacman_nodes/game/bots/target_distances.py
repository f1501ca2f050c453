"""How far it is from any place to the nearest of some targets, by way of the keys and switches that are needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from heapq import heappop, heappush
from math import inf

from pacman_nodes.game.bots.level_map import LevelMap
from pacman_nodes.maze.solver.routes import Router, Visit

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
        """Never more than he needs, and infinite if there is no way."""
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

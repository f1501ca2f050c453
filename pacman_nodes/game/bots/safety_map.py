"""Where Pac-Man can get before any ghost, and get away from. Times are in tiles of his own travel."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from math import inf

from pacman_nodes.game.bots.ghost_times import HORIZON, GhostTimes
from pacman_nodes.game.bots.target_distances import TargetDistances
from pacman_nodes.maze.solver.routes import Router, Visit, is_in_time

REVERSAL_COST = 3
_AMPLE_LEAD = 8  # up to this, a tile more of lead is worth a tile more of way
_MOST_VISITS = 130  # in one search, since an open room has a thousand within the horizon
_ESCAPE_TIME = 16  # a way that stays ahead of the ghosts for this long counts as an escape


class SafetyMap:
    def __init__(self, router: Router, ghost_times: GhostTimes, refuges: Collection[int], margin: float) -> None:
        """He keeps `margin` ahead of any ghost. On one of `refuges` he has nothing more to fear."""
        self.router = router
        self.ghost_times = ghost_times
        self.refuges = refuges
        self.margin = margin

    def lead(self, visit: Visit) -> float:
        """How long before any ghost he gets there."""
        return self.ghost_times[visit.place] - visit.time

    def is_safe(self, visit: Visit) -> bool:
        return is_in_time(visit, self.ghost_times, self.margin)

    def visits(self, starts: Sequence[Visit]) -> Iterator[Visit]:
        """The safe ones within the horizon, soonest first."""
        return islice(self.router.explore(starts, self.ghost_times, self.margin, HORIZON), _MOST_VISITS)

    def has_escape(self, visit: Visit) -> bool:
        """Whether he can get away again from there."""
        times, moves, follow = self.ghost_times, self.router.reach.places.moves, self.router.follow
        if visit.time >= HORIZON or times[visit.place] - visit.time > _ESCAPE_TIME:
            return True
        until = min(HORIZON, visit.time + _ESCAPE_TIME)
        back, margin = visit.direction.opposite, self.margin
        seen = {visit.place, *(move.target for move in moves[visit.place] if move.direction is back)}
        waiting = [visit]
        while waiting:
            here = waiting.pop()
            if here.time >= until or times[here.place] - here.time > _ESCAPE_TIME or here.place in self.refuges:
                return True
            for move in moves[here.place]:
                if move.target not in seen and (onward := follow(here, move)) and is_in_time(onward, times, margin):
                    seen.add(move.target)
                    waiting.append(onward)
        return False

    def way_towards(self, visits: Sequence[Visit], distances: TargetDistances) -> Visit | None:
        """Of the ways that stay free for as far as he can see, the end of the one that is quickest to his targets."""
        furthest = visits[-1].time if len(visits) == _MOST_VISITS else HORIZON
        best, least = None, inf
        for visit in reversed(visits):
            if visit.time < furthest:
                break
            cost = visit.time + distances.tiles_from(visit) - min(self.lead(visit), _AMPLE_LEAD)
            if visit.reverses:
                cost += REVERSAL_COST
            if cost < least and self.has_escape(visit):
                best, least = visit, cost
        return best

    def safest(self, visits: Iterable[Visit]) -> Visit:
        """The end of the way on which he stays free for longest."""

        def safety(visit: Visit) -> tuple[float, float]:
            lead = self.lead(visit)
            free_until = inf if visit.place in self.refuges or lead > _ESCAPE_TIME else visit.time
            # A tile or two is no reason to turn round, or he would dither between two ghosts.
            return min(free_until, HORIZON) - (2 if visit.reverses else 0), visit.time + min(lead, _ESCAPE_TIME)

        return max(visits, key=safety)

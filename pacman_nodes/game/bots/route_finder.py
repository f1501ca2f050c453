"""The good bot's routes to what is out of his sight. They leave the ghosts out of account."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pacman_nodes.game.bots.aims import Wishes
from pacman_nodes.game.bots.level_map import LevelMap
from pacman_nodes.game.bots.target_distances import TargetDistances
from pacman_nodes.maze.solver.routes import Router, Visit

_RETRY_TICKS = 45  # after finding no route
_DETOUR_TICKS = 120  # after finding ghosts on his route, in which he goes by the distances alone
_FEW_TARGETS = 8


class RouteFinder:
    def __init__(self, level: LevelMap, router: Router) -> None:
        self.distances: TargetDistances | None = None  # to the targets of the last route
        self._level, self._router = level, router
        self._no_search_until = 0

    def find(self, starts: Sequence[Visit], aims: Wishes, tick: int) -> list[Visit] | None:
        """He gives up one precaution after another to find one. None too if it is not yet time to search again."""
        if self.distances and self.distances.targets not in aims.far_targets():
            self.distances, self._no_search_until = None, 0
        if tick < self._no_search_until:
            return None
        router = self._router
        traps, avoid, held_shut = router.precautions
        precautions = [router.precautions]
        if avoid and not aims.lures:
            precautions.append((traps, (), held_shut))
        if held_shut:
            precautions.append((traps, (), 0))
        if traps:
            precautions.append(((), (), 0))
        try:
            for router.traps, router.avoid, router.held_shut in precautions:
                for targets in aims.far_targets():
                    if targets and (route := self._route_to(targets, router.allowed(starts))):
                        return route
        finally:
            router.traps, router.avoid, router.held_shut = precautions[0]
        self.distances, self._no_search_until = None, tick + _RETRY_TICKS
        return None

    def found_unsafe(self, tick: int) -> None:
        """Another search so soon would only find the same route."""
        self._no_search_until = tick + _DETOUR_TICKS

    def _route_to(self, targets: Collection[int], starts: Sequence[Visit]) -> list[Visit] | None:
        router, distances = self._router, self.distances
        if not distances or (distances.targets, distances.precautions) != (targets, router.precautions):
            distances = TargetDistances(self._level, router, targets)
        # The distances repay their cost where keys and switches multiply the places, or the targets are few.
        is_guided = router.spots or len(targets) <= _FEW_TARGETS
        route = router.route(starts, targets, distances.tiles_from if is_guided else None)
        if route:
            self.distances = distances
        return route

"""Choosing the good bot's path. Times are in tiles of Pac-Man's own travel."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, tee
from math import inf
from random import Random

from pacman_nodes.features.feature import NEVER
from pacman_nodes.features.gate import keys_left
from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.bots.aims import Wishes
from pacman_nodes.game.bots.danger import HORIZON, GhostTimes, train_track
from pacman_nodes.game.bots.level_map import LevelMap, TargetDistances, level_map
from pacman_nodes.game.pacman import Steering
from pacman_nodes.game.world import World, step_size
from pacman_nodes.loading.solver.reach import risks_ahead, trap_states
from pacman_nodes.loading.solver.routes import Router, Visit, is_in_time
from pacman_nodes.maze.geometry import TILE, tile_at
from pacman_nodes.maze.graph import units
from pacman_nodes.rules.schema import TICKS_PER_SECOND

REVERSAL_COST = 3
_AMPLE_LEAD = 8  # up to this, a tile more of lead is worth a tile more of way
_MOST_VISITS = 130  # in one search, since an open room has a thousand within the horizon
_ESCAPE_TIME = 16  # a way that stays ahead of the ghosts for this long counts as an escape
_RETRY_TICKS = 45  # after finding no route
_DETOUR_TICKS = 120  # after finding ghosts on his route, in which he goes by the distances alone
_FEW_TARGETS = 8
_SAFETY_MARGIN = 0.9  # the lead that he keeps
_WHIM = 1.5  # the most by which chance makes one place seem nearer than another
_STALL_TICKS = 20 * TICKS_PER_SECOND  # without progress, after which he takes ever greater risks
_HUNTING_STALL_TICKS = 3 * _STALL_TICKS  # where he must wait for ghosts to come
_REVERSAL_COOLDOWN_TICKS = 40  # after turning round, in which only danger or his route turns him again
_STEPS_BETWEEN_LOOKS = 6  # while his path stays safe, he looks for something better only so often
_DETOUR_STEPS_BETWEEN_LOOKS = 4
_CALM_LEAD = 3  # while no ghost can be nearer than this, a path that was safe needs no new check
_LONGEST_CALM = 3.5


class SafetyMap:
    def __init__(self, router: Router, ghost_times: GhostTimes, refuges: Collection[int], margin: float) -> None:
        """He keeps `margin` ahead of any ghost. On one of `refuges` he has nothing more to fear."""
        self.router = router
        self.ghost_times = ghost_times
        self.refuges = refuges
        self.margin = margin

    def lead(self, visit: Visit) -> float:
        """Return how long before any ghost he gets there."""
        return self.ghost_times[visit.place] - visit.time

    def is_safe(self, visit: Visit) -> bool:
        return is_in_time(visit, self.ghost_times, self.margin)

    def visits(self, starts: Sequence[Visit]) -> Iterator[Visit]:
        """Yield the safe places within the horizon, soonest first."""
        return islice(self.router.explore(starts, self.ghost_times, self.margin, HORIZON), _MOST_VISITS)

    def has_escape(self, visit: Visit) -> bool:
        """Tell whether he can get away again from there."""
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
        """Return the end of the way that is quickest to his targets, of those that stay free as far as he can see."""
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
        """Return the end of the way on which he stays free for longest."""

        def safety(visit: Visit) -> tuple[float, float]:
            lead = self.lead(visit)
            free_until = inf if visit.place in self.refuges or lead > _ESCAPE_TIME else visit.time
            # A tile or two is no reason to turn round, or he would dither between two ghosts.
            return min(free_until, HORIZON) - (2 if visit.reverses else 0), visit.time + min(lead, _ESCAPE_TIME)

        return max(visits, key=safety)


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


class Planner:
    def __init__(self, world: World, seed: int) -> None:
        self.step = step_size(world.rules.pacman.speed)  # units a tick
        self.level = level_map(world.board, self.step * TICKS_PER_SECOND / TILE)
        self.router = Router(self.level.reach)
        self.route_finder = RouteFinder(self.level, self.router)
        # Random for each place, so games differ by seed even against ghosts who leave nothing to chance.
        random = Random(hex(seed))
        self.tie_breakers = [_WHIM * random.random() for _ in self.level.places.positions]
        self.path: list[Visit] = []
        self.is_route = False  # whether it leads to something that was out of sight
        self.steps_to_next_look = 0
        self.progress: tuple[int, ...] = ()
        self.progress_tick = 0
        self.blue_ghosts = 0
        self.tried: dict[int, int] = {}
        self.no_reversal_until = 0
        self.calm_until = 0.0  # the tick up to which he follows his path without minding the ghosts

    def expects(self, place: int) -> bool:
        """Tell whether his path goes on to there."""
        return any(visit.place == place for visit in self.path[:2])

    def turned_round(self, tick: int) -> None:
        self.no_reversal_until = tick + _REVERSAL_COOLDOWN_TICKS

    def plan(self, world: World) -> list[Visit]:
        """Return his path, from the place ahead of him or behind him, or the one that he stands on."""
        self.step = world.pacman[Steering].normal_speed or self.step
        starts = self._starts(world)
        if world.is_scripted:
            self.tried |= dict.fromkeys(
                self.level.places.at.get(tile_at(*units(world.pacman.body.position)), ()), world.tick
            )
        self.router.traps, self.router.avoid = (), ()
        self.path = self._rest_of_path(starts)
        self.steps_to_next_look -= 1
        if self.path and self.steps_to_next_look > 0 and world.tick < self.calm_until:
            return self.path
        ghost_times = GhostTimes(world, self.level.ghost_distances, self.step)
        for threat in self.level.things.threats(world, self.step):
            ghost_times.add_threat(*threat)
        if world.rush:
            train = dict.fromkeys(self.level.reach.places_at(train_track(world)), 0.0)
            ghost_times.add_threat(train, 1, ghost_times.fright_time)
        calm_for = min(_LONGEST_CALM, (ghost_times[starts[0].place] - _CALM_LEAD) / 2)  # Both may close in.
        calm_for = 0 if self.level.things.killers or world.rush else calm_for
        self.calm_until = world.tick + calm_for * TILE / self.step
        goal = goal_of(world.board)
        stall_ticks = _HUNTING_STALL_TICKS if goal.ghosts or goal.score or self.level.things.hunts else _STALL_TICKS
        impatience = (world.tick - self.progress_tick) / stall_ticks
        aims = Wishes(world, self.level, ghost_times, starts[0].place, impatience < 1, self.tried)
        progress = (
            world.score,
            world.deaths,
            goal.left_to_collect(world),
            starts[0].state % (1 << len(self.level.reach.states.keys)),
        )
        if progress != self.progress or aims.must_survive:
            self.progress, self.progress_tick, impatience = progress, world.tick, 0
        if len(ghost_times.blue) != self.blue_ghosts:
            self.blue_ghosts, self.steps_to_next_look = len(ghost_times.blue), 0
        # From an impatience of 1 the margin shrinks, and from 2 he even runs at ghosts.
        safety = SafetyMap(self.router, ghost_times, aims.refuges, _SAFETY_MARGIN * min(1, 2 - impatience))
        self.path = self._choose(world, starts, aims, safety, needs_escape=impatience <= 1)
        return self.path

    def _choose(
        self, world: World, starts: Sequence[Visit], aims: Wishes, safety: SafetyMap, needs_escape: bool
    ) -> list[Visit]:
        router, rest = self.router, self.path
        rest_is_safe = bool(rest) and _is_safe(rest, safety, needs_escape)
        if rest_is_safe and self.steps_to_next_look > 0:
            return rest
        aims.find_bonuses(safety.ghost_times)
        if rest_is_safe and self.is_route and not aims.best_bonus and aims.wants(rest[-1].place):
            return rest
        self.steps_to_next_look = _STEPS_BETWEEN_LOOKS // 2 if aims.bonuses else _STEPS_BETWEEN_LOOKS
        router.traps = self._traps(world, starts)
        router.avoid = aims.places_to_avoid()
        visits, same_visits = tee(safety.visits(router.allowed(starts)))
        if best := self._best_of(visits, aims, safety, needs_escape, world.tick >= self.no_reversal_until):
            self.is_route = False
            return self._along_pellets(self._with_way_on(best.path(), aims, safety), aims, safety)
        route = rest if self.is_route and rest else self.route_finder.find(starts, aims, world.tick)
        if route and self._is_safe_route(route, safety, needs_escape):
            self.is_route = True
            return route
        if route:
            self.route_finder.found_unsafe(world.tick)
        self.is_route = False
        return self._flee(starts, list(same_visits), safety)

    def _flee(self, starts: Sequence[Visit], in_sight: Sequence[Visit], safety: SafetyMap) -> list[Visit]:
        """Flee by a detour to his targets, if one is safe."""
        router, distances = self.router, self.route_finder.distances
        if distances and (detour := safety.way_towards(in_sight, distances)):
            self.steps_to_next_look = _DETOUR_STEPS_BETWEEN_LOOKS
            return detour.path()
        self.steps_to_next_look = 0  # in such danger he looks again at every place
        refuge = safety.safest(in_sight)
        if router.avoid and not safety.has_escape(refuge):
            router.avoid = ()
            refuge = safety.safest(safety.visits(router.allowed(starts)))
        return refuge.path()

    def _is_safe_route(self, route: Sequence[Visit], safety: SafetyMap, needs_escape: bool) -> bool:
        """It may lead where he would rather not go, and then so may his escape."""
        router = self.router
        kept, router.traps, router.avoid = (router.traps, router.avoid), (), ()
        is_safe = _is_safe(route, safety, needs_escape)
        router.traps, router.avoid = kept
        return is_safe

    def _along_pellets(self, path: list[Visit], aims: Wishes, safety: SafetyMap) -> list[Visit]:
        """Extend a path by the pellets that follow in the same corridor, which spares him a search at each."""
        while len(path) <= _STEPS_BETWEEN_LOOKS:
            last = path[-1]
            moves = [
                move for move in self.level.places.moves[last.place] if move.direction is not last.direction.opposite
            ]
            visit = self.router.follow(last, moves[0]) if len(moves) == 1 else None
            if not visit or aims.cost(visit.place, visit.time) != visit.time or not safety.is_safe(visit):
                break
            path.append(visit)
        return path

    def _starts(self, world: World) -> list[Visit]:
        body, level, router = world.pacman.body, self.level, self.router
        state, timers = self._read_gates(world)
        edge, offset = body.edge, body.offset
        if not offset or offset == edge.length:
            node = edge.target if offset else edge.source
            arrivals = level.places.arrivals.intersection(level.places.at.get(body.position, ()))  # It will not fire.
            return [Visit(min(arrivals, default=level.places.standing(node)), 0, state, timers, body.heading)]
        starts = [router.arrive(Visit(*level.places.ahead(edge, offset), state, timers, body.heading))]
        if back := world.board.pacman.way_back(edge):
            # The place that he is exactly on counts as behind him: he turns round only once he is past it.
            place, tiles = level.places.ahead(back, back.length - offset - 1)
            starts.append(router.arrive(Visit(place, tiles, state, timers, body.heading.opposite, reverses=True)))
        return starts

    def _read_gates(self, world: World) -> tuple[int, tuple[float, ...]]:
        router = self.router
        if not router.gates:
            return 0, ()
        router.speed, router.seconds = self.step * TICKS_PER_SECOND / TILE, world.clock / TICKS_PER_SECOND
        followed = router.reach.states.effect_bits
        unforeseen = (
            index
            for index, gate in router.gates.items()
            if gate.worked_by in ("open_when", "effects") and index not in followed
        )
        router.held_shut = sum(1 << index for index in unforeseen) & ~world.open_gates
        ends = [world.states[index].changes_at for index in router.timed]
        timers = tuple([0 if end == NEVER else (end - world.clock) * self.step / TILE for end in ends])
        return router.reach.states.state_of(keys_left(world), world.open_gates, world.pellets_left), timers

    def _traps(self, world: World, starts: Sequence[Visit]) -> Sequence[int]:
        if not self.level.risks:
            return ()
        things, zones = self.level.things, self.level.reach.zones
        pellets = {*world.pellets, *world.power_pellets, *(spot for spot, _ in things.shown(things.needed, world))}
        ahead = [risks_ahead(self.level.risks, pellets, zones[start.place], start.state) for start in starts]
        most = max(ahead, key=len)  # the place ahead may be in a trap that turning round spares him
        return trap_states(most)

    def _rest_of_path(self, starts: Sequence[Visit]) -> list[Visit]:
        """Return what is left of his path, timed from now. Empty if he has left it, or a gate has come between."""
        positions = self.level.places.positions
        for index in (1, 0, 2):
            for start in starts:
                if index + 1 >= len(self.path):
                    continue
                planned, move = self.path[index], self.path[index + 1].move
                same_spot = positions[planned.place] and positions[planned.place] == positions[start.place]
                if planned.state != start.state or not (same_spot or planned.place == start.place):
                    continue
                if start.reverses and move and move.direction is start.direction.opposite:
                    continue  # he has passed it, and is on his way to the next
                if move and move._replace(wall=0) in self.level.places.moves[start.place]:
                    return self._retrace(start, self.path[index + 1 :])
        return []

    def _retrace(self, start: Visit, onward: Sequence[Visit]) -> list[Visit]:
        path = [start]
        for planned in onward:
            if path[-1].time > HORIZON and not self.router.timed:
                path.append(planned)  # too far off for its time to matter
            elif planned.move and (visit := self.router.follow(path[-1], planned.move)):
                path.append(visit)
            else:
                return []
        return path

    def _best_of(
        self, visits: Iterable[Visit], aims: Wishes, safety: SafetyMap, needs_escape: bool, may_reverse: bool
    ) -> Visit | None:
        best, least = None, inf
        for visit in visits:
            if best and aims.least_cost(visit.time) - _WHIM >= least:
                break
            cost = aims.cost(visit.place, visit.time)
            if cost is None or (visit.reverses and not may_reverse) or not visit.time:
                continue
            cost += (REVERSAL_COST if visit.reverses else 0) - self.tie_breakers[visit.place]
            if cost < least and (not needs_escape or safety.has_escape(visit)):
                best, least = visit, cost
        return best

    def _with_way_on(self, path: list[Visit], aims: Wishes, safety: SafetyMap) -> list[Visit]:
        """He comes to the next place anyway, so the best of the others decides which way he leaves it."""
        first = path[0]
        if len(path) > 1 or len(self.level.places.moves[first.place]) < 2:
            return path
        onward = [
            visit
            for move in self.level.places.moves[first.place]
            if move.direction is not first.direction.opposite
            and (visit := self.router.follow(first, move))
            and safety.is_safe(visit)
        ]
        if len(onward) > 1:
            best = self._best_of(safety.visits(onward), aims, safety, needs_escape=True, may_reverse=True)
            return (best or safety.safest(safety.visits(onward))).path()
        return [first, *onward]


def _is_safe(path: Sequence[Visit], safety: SafetyMap, needs_escape: bool) -> bool:
    ghost_times, margin = safety.ghost_times, safety.margin
    for visit in path[1:]:
        if visit.time > HORIZON:
            return True
        if not is_in_time(visit, ghost_times, margin):
            return False
    return not needs_escape or safety.has_escape(path[-1])

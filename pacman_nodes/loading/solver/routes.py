"""Following one Pac-Man from place to place, with the clock running. Times are in tiles of his travel."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import islice
from math import inf

from msgspec import Struct

from pacman_nodes.loading.solver.places import Move
from pacman_nodes.loading.solver.reach import Reach, TooLargeError
from pacman_nodes.maze.geometry import Direction

_MOST_VISITS = 4000  # beyond one for each place; after that, the search of all states at once is the quicker
_SLACK = 0.05  # that he leaves himself at a gate that is about to shut


class Visit(Struct, gc=False):
    place: int
    time: float
    state: int  # without the bits of timed gates
    timers: tuple[float, ...]  # for each of `Router.timed`, when it changes back
    direction: Direction  # in which he sets out for it
    parent: Visit | None = None
    reverses: bool = False  # whether he must first turn round
    move: Move | None = None

    def path(self) -> list[Visit]:
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]


Estimate = Callable[[Visit], float]  # the least time that is still to go


def is_in_time(visit: Visit, deadlines: Mapping[int, float], margin: float) -> bool:
    """Tell whether he gets there `margin` before its deadline, and can stay where he comes from until he sets out."""
    parent, move = visit.parent, visit.move
    if visit.time + margin >= deadlines[visit.place]:
        return False
    return parent is None or move is None or visit.time - move.tiles + margin / 2 < deadlines[parent.place]


class Router:
    """Its owner keeps the first five attributes up to date."""

    def __init__(self, reach: Reach) -> None:
        self.speed = reach.speed  # tiles a second
        self.seconds = 0.0  # of this life, at time 0
        self.held_shut = 0  # the gates that a level's function keeps shut
        self.traps: Sequence[int] = ()  # for each zone, the states to keep out of
        self.avoid: Collection[int] = ()  # places
        self.reach = reach
        self.gates = reach.states.gates
        self.timed = [index for index, gate in self.gates.items() if gate.seconds]
        self._racing = [number for number, index in enumerate(self.timed) if not self.gates[index].open]
        timed_switches = [switch for index in self.timed for switch in self.gates[index].switches]
        self.spots = reach.places_at([*timed_switches, *filter(None, reach.states.spots)])
        self._positions = reach.places.positions

    @property
    def precautions(self) -> tuple[Sequence[int], Collection[int], int]:
        return self.traps, self.avoid, self.held_shut

    def state_with_timers(self, visit: Visit) -> int:
        """Return its state, with the bits of the timed gates that are open just then."""
        state = visit.state
        for number in self._racing:
            if visit.timers[number] > visit.time:
                state |= self.reach.states.switch_bits[self.timed[number]]
        return state

    def arrive(self, visit: Visit) -> Visit:
        """Work the key or switch that lies there."""
        if visit.place in self.spots:
            states, spot = self.reach.states, self._positions[visit.place]
            visit.state = states.after(spot, visit.state) & ~states.timed_bits
            gates = [self.gates[index] for index in self.timed]
            visit.timers = tuple(
                visit.time + (gate.seconds or 0) * self.speed if spot in gate.switches else timer
                for gate, timer in zip(gates, visit.timers, strict=True)
            )
        return visit

    def follow(self, visit: Visit, move: Move) -> Visit | None:
        """Make a move, or return None if a gate bars it however long he waits, or it leads where he must not go."""
        place, time = move.target, visit.time
        if move.gates or move.wall:
            time = self._departure(visit, move)
        if time == inf:
            return None
        onward = Visit(place, time + move.tiles, visit.state, visit.timers, move.direction, visit, visit.reverses, move)
        if place in self.spots:
            self.arrive(onward)
        return None if (self.traps or self.avoid) and not self.allows(onward) else onward

    def allows(self, visit: Visit) -> bool:
        is_trap = self.traps and self.traps[self.reach.zones[visit.place]] >> visit.state & 1
        return not is_trap and visit.place not in self.avoid

    def allowed(self, starts: Sequence[Visit]) -> Sequence[Visit]:
        """Return the visits that are allowed, or all of them if none is, since he must start somewhere."""
        return [start for start in starts if self.allows(start)] or starts

    def explore(
        self,
        starts: Iterable[Visit],
        deadlines: Mapping[int, float] | None = None,
        margin: float = 0,
        horizon: float = inf,
        estimate: Estimate | None = None,
    ) -> Iterator[Visit]:
        """Yield the earliest visit to each place in each state, soonest first, and later ones with more time on a
        timer.

        With `deadlines`, only those that are in time (see `is_in_time`). With an `estimate` it is an A* search.
        """
        moves, follow, spots, places = self.reach.places.moves, self.follow, self.spots, len(self._positions)
        heap = sorted((visit.time, number, visit) for number, visit in enumerate(starts))
        count = len(heap)
        is_free = not (self.gates or self.traps or self.avoid)
        seen: set[int] = set()
        times_left: defaultdict[int, list[list[float]]] = defaultdict(list)
        while heap:
            visit = heappop(heap)[2]
            place, time, first_key = visit.place, visit.time, visit.state * places
            is_racing = self._racing and max(visit.timers) > time
            if is_racing:
                if not self._has_more_time(visit, times_left[first_key + place]):
                    continue
            elif first_key + place in seen:
                continue
            seen.add(first_key + place)
            yield visit
            if time >= horizon or (deadlines is not None and time + margin / 2 >= deadlines[place]):
                continue
            came_from = visit.parent.place if visit.parent else None
            for move in moves[place]:
                target = move.target
                is_known = first_key + target in seen and target not in spots
                # Only a running timer makes a place worth another visit, and never the one that he has just left.
                if is_known and (not is_racing or (target == came_from and place not in spots)):
                    continue
                arrival = time + move.tiles
                if deadlines is not None and arrival + margin >= deadlines[target]:
                    continue
                onward: Visit | None
                if is_free:  # what `follow` comes to, without the cost of a call
                    onward = Visit(target, arrival, 0, (), move.direction, visit, visit.reverses, move)
                else:
                    onward = follow(visit, move)
                if onward and (deadlines is None or not move.gates or is_in_time(onward, deadlines, margin)):
                    count += 1
                    priority = onward.time + estimate(onward) if estimate else onward.time
                    if priority < inf:
                        heappush(heap, (priority, count, onward))

    def route(
        self, starts: Sequence[Visit], targets: Collection[int], estimate: Estimate | None = None
    ) -> list[Visit] | None:
        """Return the quickest way to any of the places."""
        visits = self.explore(starts, estimate=estimate)
        for visit in islice(visits, _MOST_VISITS + len(self._positions)):
            self.reach.steps += 1
            if visit.place in targets:
                return visit.path()
        return self._route_among_many_states(starts[0], targets) if next(visits, None) else None

    def _route_among_many_states(self, start: Visit, targets: Collection[int]) -> list[Visit] | None:
        reach, traps = self.reach, self.traps

        def goal(place: int) -> int:
            if place not in targets:
                return 0
            return ~traps[reach.zones[place]] if traps else reach.states.all

        try:
            way = reach.shortest_way(start.place, 1 << start.state, goal, self.avoid, eating=False)
        except TooLargeError:
            return None
        if way is None:
            return None
        # That search knows no clock, so each timed gate on its way needs a run of its own.
        visit = start
        for move, state in way:
            onward = self.follow(visit, move)
            if onward is None:
                wanted = move.target, state & ~reach.states.timed_bits
                nearby = islice(self.explore([visit]), _MOST_VISITS)
                onward = next((other for other in nearby if (other.place, other.state) == wanted), None)
            if onward is None:
                return None
            visit = onward
        return visit.path()

    def _has_more_time(self, visit: Visit, earlier: list[list[float]]) -> bool:
        left = [max(0, visit.timers[number] - visit.time) for number in self._racing]
        for other in earlier:
            if all(mine <= theirs + _SLACK for mine, theirs in zip(left, other, strict=True)):
                return False
        earlier.append(left)
        return True

    def _departure(self, visit: Visit, move: Move) -> float:
        """Return the first time at which the move's gates are all open; infinite if there is none."""
        states, time = self.reach.states, visit.time
        passing = states.passing(move.gates, move.wall)
        if move.gates & self.held_shut or not passing >> (visit.state | states.timed_bits) & 1:
            return inf
        timers = [
            (index, timer) for index, timer in zip(self.timed, visit.timers, strict=True) if move.gates >> index & 1
        ]
        time = max([time, *(timer for index, timer in timers if self.gates[index].open)])
        for index, gate in self.gates.items():
            if gate.cycle and move.gates >> index & 1:
                time += self._wait_for_cycle(gate.cycle, gate.open, time)
        return inf if any(time + _SLACK > timer for index, timer in timers if not self.gates[index].open) else time

    def _wait_for_cycle(self, cycle: tuple[float, float], open_at_first: bool, time: float) -> float:
        opens_at, open_for = (0, cycle[0]) if open_at_first else cycle
        since_opening = (self.seconds + time / self.speed - opens_at) % sum(cycle)
        return 0 if since_opening + _SLACK / self.speed < open_for else (sum(cycle) - since_opening) * self.speed

"""Searching all states at once: where Pac-Man can get in which, and in which he has lost something that he needs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from heapq import heappop, heappush
from itertools import chain, repeat
from math import inf
from operator import or_
from typing import NamedTuple

from pacman_nodes.features.effects import Shield
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import thing_named
from pacman_nodes.loading.solver.foresight import foresight_of
from pacman_nodes.loading.solver.limits import all_rules
from pacman_nodes.loading.solver.places import Move, Places, find_zones
from pacman_nodes.loading.solver.states import States
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position

_MOST_STEPS = 200_000  # of one search; a 28x31 maze at the limits needs a fraction
_STATES_A_STEP = 8192  # a larger set counts for more, which bounds the memory of a search for a way
_MOST_RISK_STEPS = 500_000


class TooLargeError(Exception):
    """The search would take too long."""


class Step(NamedTuple):
    move: Move
    state: int  # after it


class Reach:
    """It knows no clock. A timed gate is shut for good if even the shortest way from its switch is too long."""

    def __init__(self, board: Board, speed: float, lenient: bool = False, clocks: bool = True) -> None:
        """`speed` is in tiles a second. A `lenient` search lets him turn perfectly, and die to start again.

        Without `clocks`, he passes gates on a cycle even where they are never open together.
        """
        self.board, self.speed, self.lenient = board, speed, lenient
        self.places, self.states = Places(board, perfect_turns=lenient), States(board)
        self.pellets = board.pellets | board.power_pellets
        goal = goal_of(board)
        # Nothing lies beyond an exit that ends the level at once.
        self._end = None if goal.pellets or goal.asks_for_a_count else goal.exit
        self.late_gates: dict[int, float] = {}  # those too far from their switches, with the tiles to go
        self.barred = self._bar_deadly_places()
        self.links = self._find_links(clocks)  # each place's moves, with the states that allow them
        self.zones = find_zones([self._free_targets(place) for place in range(len(self.links))])
        self._join_zones()
        self.steps = 0  # that all searches have taken
        self.most_steps = _MOST_STEPS  # of one search
        start = self.places.positions[self.places.start]
        keys_left = set(self.states.keys) - {start}
        self.first_state = self.states.state_of(keys_left, board.attributes.open_gates, len(self.pellets - {start}))

    @cached_property
    def reached(self) -> list[int]:
        """Return, for each zone, the states in which he can get there from his start."""
        start = self.places.start
        # He sets off before he takes what lies on his start, so a gate that this shuts is too late to stop him.
        moves = [move for move in self.places.moves[start] if not move.gates & ~self.board.attributes.open_gates]
        first = self.setting_out(start, [move.target for move in moves] if self.lenient else (), self.first_state)
        return self.explore(first, Counter(map(self.zones_at, self.pellets)), dying=self.lenient)[0]

    def places_at(self, positions: Iterable[Position]) -> set[int]:
        return {place for position in positions for place in self.places.at.get(position, ())}

    def zones_at(self, position: Position) -> frozenset[int]:
        return frozenset([self.zones[place] for place in self.places.at.get(position, ())])

    def can_reach(self, position: Position) -> bool:
        return any(self.reached[zone] for zone in self.zones_at(position))

    def setting_out(self, here: int | None, onward: Iterable[int], state: int) -> dict[int, int]:
        """Return the states by zone of one who stays `here`, or goes `onward` to one of those places."""
        first = {} if here is None else {self.zones[here]: 1 << state}
        for place in onward:
            zone = self.zones[place]
            first[zone] = first.get(zone, 0) | 1 << self.states.after(self.places.positions[place], state)
        return first

    def explore(
        self, first: Mapping[int, int], pellets: Mapping[frozenset[int], int], dying: bool
    ) -> tuple[list[int], list[int]]:
        """Follow him era by era, for as long as enough of the `pellets`, counted by their zones, are in reach.

        For each zone, it returns the states that he can get there in, and those that he can eat his way out of there.
        """
        advancing, eras = [0] * len(self._exits), 0
        while True:
            reached = self.onward_from(first, advancing, dying)
            fewest_left = sum(count for zones, count in pellets.items() if not any(reached[zone] for zone in zones))
            before, eras = eras, self.states.all & ~self.states.from_era(fewest_left)
            if eras == before:
                return reached, advancing
            for zone in chain(*pellets):
                advancing[zone] = eras

    def onward_from(
        self, first: Mapping[int, int], advancing: Sequence[int], dying: bool, within: Sequence[int] = ()
    ) -> list[int]:
        """Return, for each zone, the states that he can get there in. `advancing` is as `explore` returns it."""
        states, start = self.states, self.zones[self.places.start]

        def onward(zone: int, new: int) -> Iterable[tuple[int, int]]:
            yield zone, (new & advancing[zone]) << states.era_size
            if dying:
                yield start, states.after_death(new)
            for target, passing in self._exits[zone].items():
                yield target, states.all_after(self._zone_spots.get(target), new & passing)

        return self._flood(first, onward, within)

    def leading_to(
        self, last: Mapping[int, int], advancing: Sequence[int] = (), dying: bool = False, within: Sequence[int] = ()
    ) -> list[int]:
        """Return, for each zone, the states from which he can get to one of the zones in `last`, in one of
        its states.
        """
        states, start = self.states, self.zones[self.places.start]

        def back(zone: int, new: int) -> Iterable[tuple[int, int]]:
            if advancing and zone in self._pellet_zones:
                yield zone, new >> states.era_size & advancing[zone]
            if dying and zone == start:
                yield from zip(range(len(self._exits)), repeat(states.before_death(new)))
            new = states.all_before(self._zone_spots.get(zone), new)
            for source, passing in self._entries[zone].items():
                yield source, new & passing

        return self._flood(last, back, within)

    def shortest_way(
        self, start: int, states: int, goal: Callable[[int], int], avoid: Collection[int] = (), eating: bool = True
    ) -> list[Step] | None:
        """Find a way from a place in any of `states` to any place in one of the states that `goal` gives for it."""
        positions, most_steps = self.places.positions, self.steps + self.most_steps
        seen: defaultdict[int, int] = defaultdict(int)
        found: dict[tuple[float, int], int] = {}
        waiting, times = {0.0: {start: states}}, [0.0]
        while times:
            time = heappop(times)
            for place, arrived in waiting.pop(time).items():
                new = arrived & ~seen[place]
                if not new or place in avoid:
                    continue
                self.count_steps(1 + new.bit_length() // _STATES_A_STEP, most_steps)
                seen[place] |= new
                found[time, place] = new
                if ends := new & goal(place):
                    return self._trace_back(found, time, place, (ends & -ends).bit_length() - 1)
                for move, passing in self.links[place]:
                    onward = self._arrive(positions[move.target], new & passing, eating) & ~seen[move.target]
                    if onward:
                        if time + move.tiles not in waiting:
                            heappush(times, time + move.tiles)
                        due = waiting.setdefault(time + move.tiles, {})
                        due[move.target] = due.get(move.target, 0) | onward
        return None

    def _arrive(self, position: Position | None, states: int, eating: bool) -> int:
        if position in self.states.spots:
            states = self.states.all_after(position, states)
        if eating and self.states.counts and position in self.pellets:
            states |= (states & self._passing_eras) << self.states.era_size
        return states

    @cached_property
    def _passing_eras(self) -> int:
        """Return the states of the eras that he can eat his way out of."""
        return self.states.all & ~self.states.from_era(sum(not self.can_reach(pellet) for pellet in self.pellets))

    def _trace_back(self, found: Mapping[tuple[float, int], int], time: float, place: int, state: int) -> list[Step]:
        entries = defaultdict(list)
        for source in {source for _, source in found}:
            for move, passing in self.links[source]:
                entries[move.target].append((source, move, passing))
        way = []
        while time:
            position = self.places.positions[place]
            before = self.states.all_before(position, 1 << state)
            if position in self.pellets:
                before |= before >> self.states.era_size
            for source, move, passing in entries[place]:
                if states := found.get((time - move.tiles, source), 0) & passing & before:
                    way.append(Step(move, state))
                    time, place, state = time - move.tiles, source, states.bit_length() - 1
                    break
            else:
                raise AssertionError("every state that was found has one before it")
        return way[::-1]

    def _bar_deadly_places(self) -> set[int]:
        """Take away the moves onto what kills him. A lenient search leaves those that a shield might carry him over."""
        foresight = foresight_of(self.board)
        barred = self.places_at(foresight.deadly) - self.places.arrivals  # To arrive is no touch.
        if barred and self.lenient:
            shield = max(rules.pacman.shield for rules in all_rules(self.board))
            tiles = self.distances_from([self.places.start])
            safe_within = inf if foresight.has(Shield) else shield and shield * self.speed + 0.5
            barred = {place for place in barred if tiles.get(place, inf) > safe_within}
        for moves in self.places.moves if barred else ():
            moves[:] = [move for move in moves if move.target not in barred]
        return barred

    def _find_links(self, clocks: bool) -> list[list[tuple[Move, int]]]:
        states, links = self.states, []
        timed = {
            index: gate
            for index, gate in states.gates.items()
            if gate.seconds and not gate.open and index not in foresight_of(self.board).free_gates
        }
        distances = {index: self.distances_from(self.places_at(gate.switches)) for index, gate in timed.items()}
        for place, moves in enumerate(self.places.moves):
            allowed = []
            for move in moves:
                late = False
                for index, gate in timed.items():
                    if move.gates >> index & 1 and distances[index].get(place, inf) > (gate.seconds or 0) * self.speed:
                        late = True
                        self.late_gates[index] = min(self.late_gates.get(index, inf), distances[index].get(place, inf))
                if not late and not (clocks and states.never_open_together(move.gates)):
                    allowed.append((move, states.passing(move.gates, move.wall)))
            links.append([] if self._is_end(place) else allowed)
        return links

    def _is_end(self, place: int) -> bool:
        return self._end is not None and self.places.positions[place] == self._end and place != self.places.start

    def distances_from(self, places: Iterable[int]) -> dict[int, float]:
        """Return the distances in tiles, with every gate open."""
        distances: dict[int, float] = {}
        heap = sorted((0.0, place) for place in places)
        while heap:
            tiles, place = heappop(heap)
            if place not in distances:
                distances[place] = tiles
                for move in self.places.moves[place]:
                    if move.target not in distances:
                        heappush(heap, (tiles + move.tiles, move.target))
        return distances

    def _free_targets(self, place: int) -> list[int]:
        if self.places.positions[place] in self.states.spots:
            return []
        return [move.target for move, passing in self.links[place] if passing == self.states.all]

    def _join_zones(self) -> None:
        count, positions = max(self.zones) + 1, self.places.positions
        self._exits: list[dict[int, int]] = [{} for _ in range(count)]  # the states in which he can go to each zone
        self._entries: list[dict[int, int]] = [{} for _ in range(count)]
        self._zone_spots = {zone: at for zone, at in zip(self.zones, positions, strict=True) if at in self.states.spots}
        self._pellet_zones = {self.zones[place] for place in self.places_at(self.pellets)}
        for zone, links in zip(self.zones, self.links, strict=True):
            for move, passing in links:
                targets = {self.zones[move.target]} - {zone}
                if self.lenient and move.edge.portal and zone in self._zone_spots:
                    targets.add(zone)  # he can step into the portal and back, to pass a switch again
                for target in targets:
                    self._exits[zone][target] = self._entries[target][zone] = self._exits[zone].get(target, 0) | passing

    def _flood(
        self, first: Mapping[int, int], spread: Callable[[int, int], Iterable[tuple[int, int]]], within: Sequence[int]
    ) -> list[int]:
        unseen = list(within) or [self.states.all] * len(self._exits)
        found = [0] * len(unseen)
        fresh: dict[int, int] = {}
        arrivals: Iterable[tuple[int, int]] = first.items()
        most_steps = self.steps + self.most_steps
        while True:
            for zone, states in arrivals:
                if new := states & unseen[zone]:
                    unseen[zone] ^= new
                    found[zone] |= new
                    fresh[zone] = fresh.get(zone, 0) | new
            if not fresh:
                return found
            self.count_steps(1, most_steps)
            zone = next(iter(fresh))
            arrivals = spread(zone, fresh.pop(zone))

    def count_steps(self, steps: int, most_steps: int) -> None:
        self.steps += steps
        if self.steps > most_steps:
            raise TooLargeError


class Risk(NamedTuple):
    needs: frozenset[Position]  # pellets that lie together, or the exit
    is_exit: bool
    lost: list[int]  # for each zone, the states in which they are out of reach once the timers have run out


def may_have_traps(board: Board) -> bool:
    graph, foresight = board.pacman, foresight_of(board)
    return (
        any(board.pacman_gated.gate_edges)
        or bool(foresight.teleports or foresight.deadly)
        or not all(map(graph.way_back, graph.edges()))
    )


def needed_pellets(board: Board) -> frozenset[Position]:
    """Return the pellets, and the things that lie still, that count toward the goal."""
    goal = goal_of(board)
    thing = thing_named(board, goal.collect)
    things = frozenset(thing.at if thing and not thing.speed else ())
    if goal.pellets or goal.score:
        return board.pellets | board.power_pellets | things
    return board.power_pellets | things if goal.ghosts else things


def find_risks(reach: Reach) -> list[Risk]:
    """Find only what he can lose in some state that he can bring about. It raises `TooLargeError`."""
    states, exit_spot, most_steps = reach.states, goal_of(reach.board).exit, reach.steps + _MOST_RISK_STEPS
    groups = [(True, group) for group in _by_zones(reach, [exit_spot] if exit_spot else []).items()]
    groups += [(False, group) for group in _by_zones(reach, needed_pellets(reach.board)).items()]
    advancing = _advancing(reach, most_steps) if states.counts else ()
    all_eaten = states.from_era(0) if 0 in states.counts else 0
    reached = [running | states.after_timers_end(running) for running in reach.reached]
    risks = []
    for is_exit, (zones, spots) in groups:
        safe = 0 if is_exit else all_eaten
        lost = [
            states.before_timers_end(states.all & ~(leading | safe)) & possible
            for leading, possible in zip(
                reach.leading_to(dict.fromkeys(zones, states.all), advancing), reached, strict=True
            )
        ]
        if any(lost):
            risks.append(Risk(frozenset(spots), is_exit, lost))
        reach.count_steps(len(lost), most_steps)
    return risks


def _by_zones(reach: Reach, spots: Iterable[Position]) -> dict[frozenset[int], list[Position]]:
    groups = defaultdict(list)
    for spot in sorted(spots):
        groups[reach.zones_at(spot)].append(spot)
    return groups


def _advancing(reach: Reach, most_steps: int) -> list[int]:
    """Return, for each zone, the states in which the next era would begin even if all pellets out of reach
    were left.
    """
    states = reach.states
    by_count = [{0: states.all} for _ in reach.reached]  # the states, by how many pellets are out of reach in them
    for zones, pellets in _by_zones(reach, reach.pellets).items():
        for zone, leading in enumerate(reach.leading_to(dict.fromkeys(zones, states.all))):
            counted: defaultdict[int, int] = defaultdict(int)
            for count, some in by_count[zone].items():
                counted[count] |= some & leading
                counted[count + len(pellets)] |= some & ~leading
            by_count[zone] = {count: some for count, some in counted.items() if some and count <= states.counts[0]}
            reach.count_steps(len(counted), most_steps)
    return [reduce(or_, (some & ~states.from_era(count) for count, some in counts.items()), 0) for counts in by_count]


def risks_ahead(risks: Iterable[Risk], pellets: Collection[Position], zone: int, state: int) -> list[Risk]:
    """Return the risks that still matter to a Pac-Man who is there: the thing is neither eaten nor lost already."""
    uneaten = (risk for risk in risks if risk.is_exit or any(pellet in pellets for pellet in risk.needs))
    return [risk for risk in uneaten if not risk.lost[zone] >> state & 1]


def trap_states(risks: Iterable[Risk]) -> list[int]:
    """Return, for each zone, the states in which any of them is lost. Empty if there are no risks."""
    return [reduce(or_, states) for states in zip(*(risk.lost for risk in risks), strict=True)]

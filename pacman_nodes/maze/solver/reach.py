"""Searching all states at once: where Pac-Man can get in which, and from which he can still get somewhere."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position
from pacman_nodes.maze.solver.places import Move, Places
from pacman_nodes.maze.solver.states import States
from pacman_nodes.maze.solver.zones import find_zones

_MOST_STEPS = 200_000  # of one search; a 28x31 maze at the limits needs a fraction
_STATES_A_STEP = 8192  # a larger set counts for more, which bounds the memory of a search for a way


class TooLargeError(Exception):
    """The search would take too long."""


class Step(NamedTuple):
    move: Move
    state: int  # after it


class Reach:
    """It knows no clock. A timed gate is shut for good if even the shortest way from its switch is too long."""

    def __init__(self, board: Board, speed: float, lenient: bool = False) -> None:
        """`speed` is in tiles a second. A `lenient` search lets him turn perfectly, and die to start again."""
        self.board, self.speed, self.lenient = board, speed, lenient
        self.places, self.states = Places(board, perfect_turns=lenient), States(board)
        self.pellets = board.pellets | board.power_pellets
        goal = board.features.goal
        # Nothing lies beyond an exit that ends the level at once.
        self._end = None if goal.pellets or goal.score or goal.ghosts or goal.survive else goal.exit
        self.late_gates: dict[int, float] = {}  # those too far from their switches, with the tiles to go
        self.links = self._find_links()  # each place's moves, with the states that allow them
        self.zones = find_zones([self._free_targets(place) for place in range(len(self.links))])
        self._join_zones()
        self.steps = 0  # that all searches have taken
        self.first_state = self.states.stage(len(self.pellets))
        if self.places.positions[self.places.start] in board.features.keys:
            self.first_state = self.states.after(self.places.positions[self.places.start], self.first_state)
        self._stages = 0  # the states of the stages that he can eat his way into
        self.reached = self._find_reached()  # the states of each zone

    def places_at(self, positions: Iterable[Position]) -> set[int]:
        return {place for position in positions for place in self.places.at.get(position, ())}

    def can_reach(self, position: Position) -> bool:
        return any(self.reached[self.zones[place]] for place in self.places.at.get(position, ()))

    def leading_to(self, zones: Iterable[int], advancing: Sequence[int] = ()) -> list[int]:
        """For each zone, the states from which he can get to one of `zones`.

        `advancing` has, for each zone, the states from which he can eat his way into the next stage.
        """

        def back(zone: int, states: int) -> Iterable[tuple[int, int]]:
            if advancing and zone in self._pellet_zones:
                yield zone, states >> self.states.stage_size & advancing[zone]
            states = self.states.all_before(self._zone_spots.get(zone), states)
            for source, passing in self._entries[zone].items():
                yield source, states & passing

        return self._flood(dict.fromkeys(zones, self.states.all), back)

    def shortest_way(
        self, start: int, states: int, goal: Callable[[int], int], avoid: Collection[int] = (), eating: bool = True
    ) -> list[Step] | None:
        """From a place in any of `states`, to any place in one of the states that `goal` gives for it."""
        positions, most_steps = self.places.positions, self.steps + _MOST_STEPS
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
        if eating and self._stages and position in self.pellets:
            states |= states << self.states.stage_size & self._stages
        return states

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
                before |= before >> self.states.stage_size
            for source, move, passing in entries[place]:
                if states := found.get((time - move.tiles, source), 0) & passing & before:
                    way.append(Step(move, state))
                    time, place, state = time - move.tiles, source, states.bit_length() - 1
                    break
            else:
                raise AssertionError("every state that was found has one before it")
        return way[::-1]

    def _find_links(self) -> list[list[tuple[Move, int]]]:
        states, links = self.states, []
        timed = {index: gate for index, gate in states.gates.items() if gate.seconds and not gate.open}
        distances = {index: self.distances_from(self.places_at(gate.switches)) for index, gate in timed.items()}
        for place, moves in enumerate(self.places.moves):
            allowed = []
            for move in moves:
                late = False
                for index, gate in timed.items():
                    if move.gates >> index & 1 and distances[index].get(place, inf) > (gate.seconds or 0) * self.speed:
                        late = True
                        self.late_gates[index] = min(self.late_gates.get(index, inf), distances[index].get(place, inf))
                if not late:
                    allowed.append((move, states.passing(move.gates, move.wall)))
            links.append([] if self._is_end(place) else allowed)
        return links

    def _is_end(self, place: int) -> bool:
        return self._end is not None and self.places.positions[place] == self._end and place != self.places.start

    def distances_from(self, places: Iterable[int]) -> dict[int, float]:
        """In tiles, with every gate open."""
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
                if (target := self.zones[move.target]) != zone:
                    self._exits[zone][target] = self._entries[target][zone] = self._exits[zone].get(target, 0) | passing

    def _find_reached(self) -> list[int]:
        """Stage by stage, for as long as enough pellets are in reach to begin the next."""
        states, start = self.states, self.zones[self.places.start]

        def onward(zone: int, new: int) -> Iterable[tuple[int, int]]:
            if zone in self._pellet_zones:
                yield zone, new << states.stage_size & self._stages
            if self.lenient:
                yield start, states.after_death(new)
                yield zone, states.all_after(self._zone_spots.get(zone), new) if new != 1 << self.first_state else 0
            for target, passing in self._exits[zone].items():
                yield target, states.all_after(self._zone_spots.get(target), new & passing)

        while True:
            self.reached = self._flood({start: 1 << self.first_state}, onward)
            if not states.counts:
                return self.reached
            fewest_left = sum(not self.can_reach(pellet) for pellet in self.pellets)
            stages = (1 << states.stage(fewest_left) + states.stage_size) - 1
            if stages == self._stages:
                return self.reached
            self._stages = stages

    def _flood(self, first: Mapping[int, int], spread: Callable[[int, int], Iterable[tuple[int, int]]]) -> list[int]:
        found = [first.get(zone, 0) for zone in range(len(self._exits))]
        fresh, waiting, most_steps = dict(first), deque(first), self.steps + _MOST_STEPS
        while waiting:
            self.count_steps(1, most_steps)
            zone = waiting.popleft()
            for other, states in spread(zone, fresh.pop(zone)):
                if new := states & ~found[other]:
                    found[other] |= new
                    if other not in fresh:
                        waiting.append(other)
                    fresh[other] = fresh.get(other, 0) | new
        return found

    def count_steps(self, steps: int, most_steps: int) -> None:
        self.steps += steps
        if self.steps > most_steps:
            raise TooLargeError

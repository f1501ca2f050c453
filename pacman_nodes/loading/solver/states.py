"""The states of the gates that stop Pac-Man, singly and in sets.

A state is a number. It has a bit for each key that he has taken and each gate that a switch or an effect has changed
and, above these, its era: how many of the `pellets_left` counts have been reached. A set of states is a long integer
with a bit for each, so one shift moves thousands of states through a switch.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from functools import reduce
from itertools import combinations
from math import gcd
from operator import and_

from pacman_nodes.features.gate import gates_of
from pacman_nodes.loading.solver.foresight import foresight_of
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position
from pacman_nodes.rules.schema import ticks

_MOST_BITS = 14  # Further gates that effects work count as open.


class States:
    """A gate that waiting may open counts as open, and so does a timed one once he has passed its switch."""

    def __init__(self, board: Board) -> None:
        gates = gates_of(board)
        self.gates = {index: gate for index, gate in enumerate(gates) if board.pacman_gated.gate_edges[index]}
        self.keys = list(dict.fromkeys(key for gate in self.gates.values() for key in gate.keys))
        switched = [index for index, gate in self.gates.items() if gate.switches and not (gate.seconds and gate.open)]
        self.switch_bits = {index: 1 << len(self.keys) + number for number, index in enumerate(switched)}
        self.timed_bits = sum(bit for index, bit in self.switch_bits.items() if gates[index].seconds)
        counts = {gate.pellets_left for gate in self.gates.values() if gate.pellets_left is not None}
        self.counts = sorted(counts, reverse=True)
        foresight, first = foresight_of(board), len(self.keys) + len(switched)
        followed = [index for index in foresight.followed_gates if index in self.gates]
        self.effect_bits = {
            index: 1 << number for index, number in zip(followed, range(first, _MOST_BITS), strict=False)
        }
        self._free = foresight.free_gates
        self.era_size = 1 << first + len(self.effect_bits)
        self.all = (1 << self.era_size * (len(self.counts) + 1)) - 1
        bits = [1 << number for number in range(first + len(self.effect_bits))]
        self._having = {bit: self.all // ((1 << bit) + 1) << bit for bit in bits}
        self.sets: defaultdict[Position | None, list[int]] = defaultdict(list)  # the bits that a spot sets
        self.flips: defaultdict[Position | None, list[int]] = defaultdict(list)
        for number, key in enumerate(self.keys):
            self.sets[key].append(1 << number)
        for index, bit in self.switch_bits.items():
            for switch in set(gates[index].switches):
                (self.sets if gates[index].seconds else self.flips)[switch].append(bit)
        self.clears: defaultdict[Position | None, list[int]] = defaultdict(list)
        for index, bit in self.effect_bits.items():
            for spots, opens in ((foresight.opening[index], True), (foresight.shutting[index], False)):
                for spot in spots:
                    (self.clears if opens == gates[index].open else self.sets)[spot].append(bit)
        self.spots = {*self.sets, *self.flips, *self.clears}
        self._open = {index: self._find_open(index) for index in self.gates}
        self._passing: dict[tuple[int, int], int] = {}

    def era(self, pellets_left: int) -> int:
        """Return the state in which nothing but eating has happened."""
        return self.era_size * sum(pellets_left <= count for count in self.counts)

    def from_era(self, pellets_left: int) -> int:
        """Return the states of the era in which so many are left, and of all later ones."""
        return self.all >> self.era(pellets_left) << self.era(pellets_left)

    def state_of(self, keys_left: Collection[Position], open_gates: int, pellets_left: int) -> int:
        """Return the state of a game, less its timers."""
        state = sum(1 << number for number, key in enumerate(self.keys) if key not in keys_left)
        state += sum(
            bit
            for i, bit in (self.switch_bits | self.effect_bits).items()
            if bool(open_gates >> i & 1) != self.gates[i].open
        )
        return self.era(pellets_left) + (state & ~self.timed_bits)

    def after(self, spot: Position | None, state: int) -> int:
        for bit in self.sets.get(spot, ()):
            state |= bit
        for bit in self.flips.get(spot, ()):
            state ^= bit
        return state & ~sum(self.clears.get(spot, ()))

    def all_after(self, spot: Position | None, states: int) -> int:
        """Return what passing a spot makes of these states."""
        for bit in self.sets.get(spot, ()):
            states = (states | states << bit) & self._having[bit]
        if spot in self.clears:
            states = self._cleared(sum(self.clears[spot]), states)
        return self._flipped(spot, states)

    def all_before(self, spot: Position | None, states: int) -> int:
        """Return the states that passing a spot turns into one of these."""
        for bit in self.sets.get(spot, ()):
            states &= self._having[bit]
            states |= states >> bit
        if spot in self.clears:
            states = self._before_clearing(sum(self.clears[spot]), states)
        return self._flipped(spot, states)

    def before_timers_end(self, states: int) -> int:
        """Return the states that waiting turns into one of these."""
        return self._before_clearing(self.timed_bits, states)

    def before_death(self, states: int) -> int:
        return self._before_clearing(sum(self.switch_bits.values()), states)

    def after_timers_end(self, states: int) -> int:
        return self._cleared(self.timed_bits, states)

    def after_death(self, states: int) -> int:
        return self._cleared(sum(self.switch_bits.values()), states)

    def passing(self, gates: int, wall: int = 0) -> int:
        """Return the states in which all of `gates` may be open and, if there is a `wall`, one of those may be shut."""
        if (gates, wall) not in self._passing:
            states = reduce(and_, (self._open[index] for index in self.gates if gates >> index & 1), self.all)
            self._passing[gates, wall] = states & ~self.passing(wall) if wall else states
        return self._passing[gates, wall]

    def never_open_together(self, gates: int) -> bool:
        """Tell whether two of these gates are on cycles that keep one of them shut at all times."""
        if gates.bit_count() < 2:
            return False
        openings = [
            _opening(gate.cycle, gate.open)
            for i, gate in self.gates.items()
            if gates >> i & 1 and gate.cycle and i not in self._free
        ]
        for (opens, length, period), (other_opens, other_length, other_period) in combinations(openings, 2):
            common = gcd(period, other_period)
            if length <= (other_opens - opens) % common <= common - other_length:
                return True
        return False

    def _before_clearing(self, bits: int, states: int) -> int:
        for bit, having in self._having.items():
            if bit & bits:
                states &= ~having
                states |= states << bit
        return states

    def _cleared(self, bits: int, states: int) -> int:
        for bit, having in self._having.items():
            if bit & bits:
                states = states & ~having | (states & having) >> bit
        return states

    def _flipped(self, spot: Position | None, states: int) -> int:
        for bit in self.flips.get(spot, ()):
            having = self._having[bit]
            states = (states & having) >> bit | (states << bit) & having
        return states

    def _find_open(self, index: int) -> int:
        gate = self.gates[index]
        if index in self._free:
            return self.all
        if index in self.effect_bits:
            changed = self._having[self.effect_bits[index]]
        elif gate.keys:
            changed = reduce(and_, (self._having[1 << self.keys.index(key)] for key in gate.keys))
        elif index in self.switch_bits:
            changed = self._having[self.switch_bits[index]]
        elif gate.pellets_left is not None:
            changed = self.from_era(gate.pellets_left)
        else:
            return self.all
        return self.all & ~changed if gate.open else changed


def _opening(cycle: tuple[float, float], open_at_first: bool) -> tuple[int, int, int]:
    """Return when a gate on this cycle first opens, how long it stays open and how often it does so, in ticks."""
    first, second = map(ticks, cycle)
    return (0, first, first + second) if open_at_first else (first, second, first + second)

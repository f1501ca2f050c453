"""Pac-Man's graph spread out into single places, and the zones within which he can come and go as he likes."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pacman_nodes.features.gate import gates_of
from pacman_nodes.features.thing import things_of
from pacman_nodes.loading.solver.foresight import foresight_of
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import TILE, Direction, Position, tidy
from pacman_nodes.maze.graph import Edge, units

_JUST_PAST = TILE // 4  # where he turns round to pass a switch again


class Move(NamedTuple):
    target: int
    direction: Direction
    tiles: float
    gates: int  # those that must be open, a bit for each
    wall: int  # gates of which one must be shut, since he can turn round here only where it stops him
    edge: Edge


class Places:
    """Places are numbered from 0. Where he cannot simply turn round, there is one for each way of arriving."""

    def __init__(self, board: Board, perfect_turns: bool = False) -> None:
        """With `perfect_turns` he may turn round on the very tick on which he arrives, as no player can count on."""
        assert board.start
        self.board = board
        self.positions: list[Position | None] = []  # None beneath a bridge, where nothing can be picked up
        self.moves: list[list[Move]] = []
        self.at: defaultdict[Position | None, list[int]] = defaultdict(list)
        self.decks: dict[tuple[Position, bool], list[int]] = {}  # on each bridge, by whether it is the lower one
        self.stops: dict[Edge, tuple[list[int], list[int]]] = {}  # the offsets along an edge, and their places
        self._numbers: dict[tuple[Hashable, Direction | None], int] = {}
        self._arrivals: defaultdict[Hashable, list[tuple[Direction | None, int]]] = defaultdict(list)
        self._gates: defaultdict[Edge, int] = defaultdict(int)
        self._switches: set[tuple[int, int]] = set()
        self._perfect_turns = perfect_turns
        for index, gate in enumerate(gates_of(board)):
            for edge in board.pacman_gated.gate_edges[index]:
                self._gates[edge] |= 1 << index
                if not gate.seconds:
                    self._switches.update(map(units, gate.switches))
        things = [spot for thing in things_of(board) for spot in thing.at]
        self._spots = set(map(units, (*board.spots, *things, *board.attributes.arrivals, board.start.position)))
        self._spots = {(x, y) for x, y in self._spots if x % TILE or y % TILE}
        for node, position in board.pacman.positions.items():
            self._number(node, None, position)
        for edge in board.pacman.edges():
            offsets = self._offsets(edge)
            self.stops[edge] = offsets, [self._place(edge, offset) for offset in offsets]
        edge, offset = board.start
        self.start = self._number(self._key(edge, offset), None, board.start.position)
        for edge in self.stops:
            self._add_moves(edge)
        self.arrivals: set[int] = set()
        self._add_teleports()

    def standing(self, node: int) -> int:
        """Return the place of one who stands on a node, and may leave it by any way."""
        return self._numbers[node, None]

    def ahead(self, edge: Edge, offset: int) -> tuple[int, float]:
        """Return the next place along an edge, and the tiles to it.

        At the edge's end, it is the node that he stands on.
        """
        if offset == edge.length:
            return self.standing(edge.target), 0
        offsets, places = self.stops[edge]
        index = bisect_right(offsets, offset)
        return places[index], (offsets[index] - offset) / TILE

    def _offsets(self, edge: Edge) -> list[int]:
        offsets = {0, edge.length}
        if not edge.portal:
            offsets.update(range(edge.next_centre(0), edge.length, TILE))
            offsets.update(offset for spot in self._spots if (offset := edge.offset_of(*spot)))
            for switch in self._switches:
                if (offset := edge.offset_of(*switch)) is not None:
                    offsets.update((max(0, offset - _JUST_PAST), min(edge.length, offset + _JUST_PAST)))
        return sorted(offsets)

    def _key(self, edge: Edge, offset: int) -> Hashable:
        if 0 < offset < edge.length:
            return *edge.point(offset), bool(edge.direction.dy)
        return edge.target if offset else edge.source

    def _place(self, edge: Edge, offset: int) -> int:
        x, y = edge.point(offset)
        position = tidy((x / TILE, y / TILE))
        beneath = edge.direction.dy and position in self.board.underpasses
        arrival = edge.heading(offset) if offset and self._carries_him_on(edge, offset) else None
        place = self._number(self._key(edge, offset), arrival, None if beneath else position)
        if position in self.board.bridges:
            self.decks.setdefault((position, bool(edge.direction.dy)), []).append(place)
        return place

    def _carries_him_on(self, edge: Edge, offset: int) -> bool:
        """To turn round he must go a little past: then a switch fires again, and a one-way path has him."""
        if self._perfect_turns:
            return False
        ahead = self.board.pacman.exit(edge.target, edge.arrival) if offset == edge.length else edge
        if ahead is None:
            return False
        return edge.point(offset) in self._switches or (ahead is not edge and not self.board.pacman.way_back(ahead))

    def _number(self, key: Hashable, arrival: Direction | None, position: Position | None) -> int:
        if (key, arrival) not in self._numbers:
            number = self._numbers[key, arrival] = len(self.moves)
            self._arrivals[key].append((arrival, number))
            self.at[position].append(number)
            self.positions.append(position)
            self.moves.append([])
        return self._numbers[key, arrival]

    def _add_teleports(self) -> None:
        """He arrives on a place of its own, from which he walks on even if a teleporter lies there too."""
        jumps = {}
        for spot, (to, is_certain) in foresight_of(self.board).teleports.items():
            if onward := [move for place in self.at.get(to, ()) for move in self.moves[place]]:
                arrival = self._number(("arrival", to), None, to)
                self.arrivals.add(arrival)
                self.moves[arrival] = list(dict.fromkeys(move for move in onward if not move.wall))
                jumps[spot] = Move(arrival, onward[0].direction, 0.5, 0, 0, onward[0].edge), is_certain
        for spot, (jump, is_certain) in jumps.items():
            for place in set(self.at[spot]) - {self.start, *self.arrivals}:
                self.moves[place] = [jump] if is_certain else [*self.moves[place], jump]

    def _add_moves(self, edge: Edge) -> None:
        offsets, places = self.stops[edge]
        for (offset, end), target in zip(pairwise(offsets), places[1:], strict=True):
            # A gate holds him only at the node: whoever is on its edge goes on to either end.
            move = Move(target, edge.direction, (end - offset) / TILE, 0 if offset else self._gates[edge], 0, edge)
            for arrival, place in self._arrivals[self._key(edge, offset)]:
                if arrival is not edge.direction.opposite:
                    self.moves[place].append(move)
                elif not offset and (ahead := self.board.pacman.exit(edge.source, arrival)) and self._gates[ahead]:
                    self.moves[place].append(move._replace(wall=self._gates[ahead]))


def find_zones(onward: Sequence[Sequence[int]]) -> list[int]:
    """Return, for each vertex, the number of its strongly connected component, by Kosaraju's method."""
    before: list[list[int]] = [[] for _ in onward]
    for vertex, targets in enumerate(onward):
        for target in targets:
            before[target].append(vertex)
    zones, count = [-1] * len(onward), 0
    for first in reversed(_finishing_order(onward)):
        if zones[first] >= 0:
            continue
        zones[first], members = count, [first]
        for member in members:
            for other in before[member]:
                if zones[other] < 0:
                    zones[other] = count
                    members.append(other)
        count += 1
    return zones


def _finishing_order(onward: Sequence[Sequence[int]]) -> list[int]:
    order, seen = [], [False] * len(onward)
    for first in range(len(onward)):
        stack = [] if seen[first] else [(first, iter(onward[first]))]
        seen[first] = True
        while stack:
            for target in stack[-1][1]:
                if not seen[target]:
                    seen[target] = True
                    stack.append((target, iter(onward[target])))
                    break
            else:
                order.append(stack.pop()[0])
    return order

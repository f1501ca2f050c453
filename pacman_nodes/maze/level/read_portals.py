"""Reading a level's `portals`, and settling the direction in which each mouth is left."""

from __future__ import annotations

from typing import NamedTuple

from pacman_nodes.maze.attributes import Portal
from pacman_nodes.maze.geometry import Box, Direction, direction_between
from pacman_nodes.maze.nodes import Node, outward
from pacman_nodes.maze.values import ValueReader

_NAME = "portals"


class _Candidate(NamedTuple):
    at: int
    ends: tuple[Node, Node]
    ways: list[Direction | None]  # empty where the level leaves them to us


def read_portals(values: ValueReader, bounds: Box) -> list[Portal]:
    mouths = _Mouths(values, bounds)
    portals = {}
    # Those with the least choice choose first, so that the order in which they are written does not matter.
    for at, (first, second), ways in sorted(_candidates(values), key=_freedom):
        first_way, second_way = ways or (None, None)
        first_way, second_way = mouths.open(first, second, first_way, at), mouths.open(second, first, second_way, at)
        if first_way and second_way:
            portals[at] = Portal(first.number, second.number, first_way, second_way)
    return [portals[at] for at in sorted(portals)]


def _candidates(values: ValueReader) -> list[_Candidate]:
    candidates = []
    joined: set[frozenset[Node]] = set()
    for at, entry in values.entries(_NAME, (2, 3, 4)):
        ends = values.two_nodes(_NAME, entry, at)
        ways = [values.direction(_NAME, entry[index], at, index) for index in range(2, len(entry))]
        if ends is None or None in ways:
            continue
        if not ways and frozenset(ends) in joined:
            message = f"the pair {entry[0]} and {entry[1]} is used twice; one entry leads both ways"
            values.refuse(_NAME, message, at, tile=ends[0].position)
            continue
        if len(ways) == 1 and ways[0]:
            ways.append(ways[0].opposite)
        joined.add(frozenset(ends))
        candidates.append(_Candidate(at, ends, ways))
    return candidates


def _freedom(candidate: _Candidate) -> tuple[bool, bool]:
    return not candidate.ways, direction_between(candidate.ends[0].position, candidate.ends[1].position) is None


class _Mouths:
    def __init__(self, values: ValueReader, bounds: Box) -> None:
        self.values = values
        self.bounds = bounds
        self.taken: dict[Node, set[Direction]] = {}

    def open(self, node: Node, partner: Node, way: Direction | None, at: int) -> Direction | None:
        taken = self.taken.setdefault(node, set(node.portals))
        chosen = way or outward(node, partner, self.bounds, taken)
        if not way and taken and (len(taken) > 1 or not self._is_corner(node)):
            fault = "is used twice; only a corner may have two portals, unless you give their directions"
        elif chosen is None:
            fault = "has paths on all four sides, which leaves no side for a portal"
        elif chosen in node.neighbors or chosen in taken:
            fault = f"already has a way {chosen.word}; give the portal a free direction"
        else:
            taken.add(chosen)
            return chosen
        self.values.refuse(_NAME, f"node {node.number} {fault}", at, tile=node.position)
        return None

    def _is_corner(self, node: Node) -> bool:
        """Whether a path bends at the node, or it lies in a corner of the whole maze."""
        bends = len(node.neighbors) == 2 and all(way.opposite not in node.neighbors for way in node.neighbors)
        left, top, right, bottom = self.bounds
        return bends or (node.position[0] in (left, right) and node.position[1] in (top, bottom))

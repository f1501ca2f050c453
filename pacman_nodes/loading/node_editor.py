"""The methods with which a level's hooks change an entity's node dictionary."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from pacman_nodes.files.problems import brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.geometry import Box, Direction, Position, direction_between, is_position, tidy
from pacman_nodes.maze.nodes import At, Node, NodeName, no_such_node, node_at, outward, share_a_path, way_to
from pacman_nodes.maze.text.layout import Layout
from pacman_nodes.maze.values import is_int

_Way = TypeVar("_Way")


class NodeEditor:
    """One entity's nodes. Wherever a method takes a node, its number, an `At` or its letter will do."""

    def __init__(self) -> None:
        self.node_dict: dict[int, Node] = {}
        self._node_wiring = Wiring()

    def add_node(self, position: Position, number: int | None = None) -> Node:
        """Add a node at (col, row), halves allowed. By default it takes the number above the highest."""
        if not is_position(position):
            raise MisuseError(f"add_node needs (col, row) in whole or half tiles, not {brief(position)}")
        if number is None:
            number = self._node_wiring.next_number(self.node_dict)
        elif not is_int(number) or number in self.node_dict:
            raise MisuseError(f"node number {brief(number)} is used twice or is no whole number; leave it out")
        node = self.node_dict[number] = Node(number, tidy(position))
        self._node_wiring.count_in(node)
        return node

    def link(
        self, first: Node | NodeName, second: Node | NodeName, *, one_way: bool = False, portal: bool = False
    ) -> None:
        """Join two nodes of one row or column by a path, or any two by a portal."""
        start, end = self._node_wiring.find(self.node_dict, first), self._node_wiring.find(self.node_dict, second)
        if portal:
            bounds = self._node_wiring.bounds(self.node_dict)
            out, back = _free_side(start, end, bounds), _free_side(end, start, bounds)
            self._node_wiring.add_portal(start, end, out, back, one_way)
            return
        way = direction_between(start.position, end.position)
        if way is None:
            raise MisuseError(f"cannot link {start} to {end}: a path runs along one row or one column")
        ways = _both_unless(one_way, (start, way, end), (end, way.opposite, start))
        for node, direction, other in ways:
            _require_free(node, direction, other, rival=node.portals)
        for node, direction, other in ways:
            node.neighbors[direction] = other

    def unlink(self, first: Node | NodeName, second: Node | NodeName, *, one_way: bool = False) -> None:
        """Take away the path between two nodes, or else their portal; with `one_way`, only from `first` to `second`."""
        start, end = self._node_wiring.find(self.node_dict, first), self._node_wiring.find(self.node_dict, second)
        if not way_to(start, end) and not way_to(end, start):
            raise MisuseError(f"cannot unlink nodes {start.number} and {end.number}: they are not neighbours")
        by_path = share_a_path(start, end)
        for node, other in _both_unless(one_way, (start, end), (end, start)):
            links = node.neighbors if by_path else node.portals
            for way in [way for way, linked in links.items() if linked is other]:
                del links[way]
                node.hidden.discard(way)

    def hide(self, node: Node | NodeName, way: Direction | Node | NodeName) -> None:
        """Close the exit of `node` that lies in a direction, or that leads to a given neighbour."""
        self._node_wiring.find(self.node_dict, node).hidden.add(_exit(self.node_dict, self._node_wiring, node, way))

    def show(self, node: Node | NodeName, way: Direction | Node | NodeName) -> None:
        """Open a hidden exit again."""
        self._node_wiring.find(self.node_dict, node).hidden.discard(_exit(self.node_dict, self._node_wiring, node, way))


class Wiring:
    """What the editor remembers about a node dictionary, so that a hook may call it in a loop."""

    def __init__(self) -> None:
        # The heading with which each portal mouth's traveller arrives at the other end.
        self.arrivals: dict[tuple[int, Direction], Direction] = {}
        self.layout: Layout | None = None
        self._size = -1  # of the dictionary as it was measured; hooks may also change it directly
        self._highest = 0
        self._bounds = Box(0, 0, 0, 0)

    def find(self, nodes: dict[int, Node], name: object) -> Node:
        return find(nodes, self.layout.as_node(nodes, name) if self.layout else name)

    def add_portal(self, start: Node, end: Node, out: Direction, back: Direction, one_way: bool = False) -> None:
        mouths = _both_unless(one_way, (start, out, end, back), (end, back, start, out))
        for node, way, other, _ in mouths:
            _require_free(node, way, other, rival=node.neighbors)
        for node, way, other, other_way in mouths:
            node.portals[way] = other
            self.arrivals[node.number, way] = other_way.opposite

    def next_number(self, nodes: Mapping[int, Node]) -> int:
        if len(nodes) != self._size or self._highest + 1 in nodes:
            self._measure(nodes)
        return self._highest + 1

    def bounds(self, nodes: Mapping[int, Node]) -> Box:
        if len(nodes) != self._size:
            self._measure(nodes)
        return self._bounds

    def count_in(self, node: Node) -> None:
        if self._size >= 0:
            self._size += 1
            self._highest = max(self._highest, node.number)
            self._bounds = Box.around([self._bounds[:2], self._bounds[2:], node.position])

    def _measure(self, nodes: Mapping[int, Node]) -> None:
        self._size = len(nodes)
        self._highest = max([0, *nodes])
        self._bounds = Box.around([node.position for node in nodes.values()] or [(0, 0)])


def find(nodes: Mapping[int, Node], node: object) -> Node:
    if isinstance(node, At) and (found := node_at(nodes, node)):
        return found
    number = node.number if isinstance(node, Node) else node
    if not is_int(number) or number not in nodes:
        raise MisuseError(no_such_node(number))
    return nodes[number]


def _both_unless(one_way: bool, there: _Way, back: _Way) -> list[_Way]:
    return [there] if one_way else [there, back]


def _require_free(node: Node, way: Direction, other: Node, rival: Mapping[Direction, Node]) -> None:
    """Making a link again is harmless; putting it over one to another node, or of the `rival` kind, is not."""
    linked = (node.neighbors | node.portals).get(way, other)
    if linked is not other or way in rival:
        raise MisuseError(f"node {node.number} leads {way.word} to {linked.number}; unlink them first")


def _exit(nodes: dict[int, Node], wiring: Wiring, node: object, way: object) -> Direction:
    start = wiring.find(nodes, node)
    direction = Direction.named(way)
    if direction is None:
        end = wiring.find(nodes, way)
        direction = way_to(start, end)
        if direction is None:
            raise MisuseError(f"nodes {start.number} and {end.number} are not neighbours")
    if direction not in start.neighbors and direction not in start.portals:
        raise MisuseError(f"node {start.number} has no way {direction.word} to hide or show")
    return direction


def _free_side(node: Node, partner: Node, bounds: Box) -> Direction:
    way = outward(node, partner, bounds, set(node.portals))
    if way is None or node is partner:
        raise MisuseError(f"node {node.number} has no free side for a portal to node {partner.number}")
    return way

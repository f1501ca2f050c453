"""The methods with which a level's hooks change an entity's node dictionary."""

from __future__ import annotations

from pacman_nodes.files.problems import brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.attributes import is_coordinate
from pacman_nodes.maze.geometry import Box, Direction, Position, direction_between, tidy
from pacman_nodes.maze.nodes import Node, outward, way_to


class NodeEditor:
    """One entity's nodes. Wherever a method takes a node, its number will do."""

    def __init__(self) -> None:
        self.node_dict: dict[int, Node] = {}
        # The heading with which each portal mouth's traveller arrives at the other end.
        self._arrivals: dict[tuple[int, Direction], Direction] = {}

    def add_node(self, position: Position, number: int | None = None) -> Node:
        """Add a node at (col, row), halves allowed. By default it takes the number above the highest."""
        if not (isinstance(position, tuple | list) and len(position) == 2 and all(map(is_coordinate, position))):
            raise MisuseError(f"add_node needs (col, row) in whole or half tiles, not {brief(position)}")
        if number is None:
            number = max(self.node_dict, default=0) + 1
        elif not isinstance(number, int) or number in self.node_dict:
            raise MisuseError(f"node number {brief(number)} is used twice or is no whole number; leave it out")
        node = self.node_dict[number] = Node(number, tidy(position))
        return node

    def link(self, first: Node | int, second: Node | int, *, one_way: bool = False, portal: bool = False) -> None:
        """Join two nodes of one row or column by a path, or any two by a portal."""
        start, end = self._find(first), self._find(second)
        if portal:
            self._link_portal(start, end, self._outward(start, end), self._outward(end, start), one_way)
            return
        way = direction_between(start.position, end.position)
        if way is None:
            raise MisuseError(f"cannot link {start} to {end}: a path runs along one row or one column")
        for node, direction, other in [(start, way, end), (end, way.opposite, start)][: 1 if one_way else 2]:
            linked = (node.neighbors | node.portals).get(direction, other)
            if linked is not other or direction in node.portals:
                raise MisuseError(f"node {node.number} leads {direction.word} to {linked.number}; unlink them first")
            node.neighbors[direction] = other

    def unlink(self, first: Node | int, second: Node | int, *, one_way: bool = False) -> None:
        """Take away the path or portal between two nodes; with `one_way`, only from `first` to `second`."""
        start, end = self._find(first), self._find(second)
        if not way_to(start, end) and not way_to(end, start):
            raise MisuseError(f"cannot unlink nodes {start.number} and {end.number}: they are not neighbours")
        for node, other in [(start, end), (end, start)][: 1 if one_way else 2]:
            if way := way_to(node, other):
                del (node.neighbors if way in node.neighbors else node.portals)[way]
                node.hidden.discard(way)

    def hide(self, node: Node | int, way: Direction | Node | int) -> None:
        """Close the exit of `node` that lies in a direction, or that leads to a given neighbour."""
        self._find(node).hidden.add(self._way(node, way))

    def show(self, node: Node | int, way: Direction | Node | int) -> None:
        """Open a hidden exit again."""
        self._find(node).hidden.discard(self._way(node, way))

    def _find(self, node: Node | int) -> Node:
        number = node.number if isinstance(node, Node) else node
        if not isinstance(number, int) or number not in self.node_dict:
            raise MisuseError(f"there is no node {brief(number)}; `pacman-nodes nodes` shows the numbers")
        return self.node_dict[number]

    def _way(self, node: Node | int, way: Direction | Node | int) -> Direction:
        start = self._find(node)
        direction = way if isinstance(way, Direction) else way_to(start, self._find(way))
        if direction is None:
            raise MisuseError(f"nodes {start.number} and {self._find(way).number} are not neighbours")  # type: ignore[arg-type]
        if direction not in start.neighbors and direction not in start.portals:
            raise MisuseError(f"node {start.number} has no way {direction.word} to hide or show")
        return direction

    def _outward(self, node: Node, partner: Node) -> Direction:
        bounds = Box.around(other.position for other in self.node_dict.values())
        way = outward(node, partner, bounds, set(node.portals))
        if way is None or node is partner:
            raise MisuseError(f"node {node.number} has no free side for a portal to node {partner.number}")
        return way

    def _link_portal(self, start: Node, end: Node, out: Direction, back: Direction, one_way: bool = False) -> None:
        start.portals[out] = end
        self._arrivals[start.number, out] = back.opposite
        if not one_way:
            self._link_portal(end, start, back, out, one_way=True)

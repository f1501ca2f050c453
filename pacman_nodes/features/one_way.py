"""Paths that Pac-Man can take in one direction only."""

from __future__ import annotations

from collections.abc import Iterator

from pacman_nodes.features.feature import Feature
from pacman_nodes.features.fields import Arguments, Edges, required
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.geometry import direction_between
from pacman_nodes.maze.nodes import PACMAN, is_letter
from pacman_nodes.maze.values import items_of


class OneWay(Feature):
    """Pac-Man may go along each edge only from its first node to its second. Ghosts have `ghost_one_way`."""

    edges: Edges = required(Edges("one-way edge"))

    positional, rank = 1, 2

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        if arguments.all_right and (not self.edges or any(map(is_letter, items_of(arguments.given["edges"])))):
            arguments.refuse('write each edge from its start to its end, such as [(12, 13)] or [("a", "b")]', "edges")
        nodes = {node.position: node for node in arguments.values.nodes.values()}
        for index, (start, end) in enumerate(self.edges if arguments.all_right else ()):
            way = direction_between(end, start)
            if way is None or nodes[end].neighbors.get(way) is not nodes[start]:
                arguments.refuse(f"no path joins nodes {nodes[start].number} and {nodes[end].number}", "edges", index)
            elif arguments.values.level.entity == PACMAN:
                del nodes[end].neighbors[way]
        return self if arguments.all_right else None

    def facts(self, board: Board) -> Iterator[str]:
        return (f"from {board.numbers[start]} to {board.numbers[end]}" for start, end in self.edges)

"""What the good bot works out once for a board, and keeps for all its games there."""

from __future__ import annotations

from bisect import bisect_right
from contextlib import suppress
from functools import lru_cache
from math import dist

from pacman_nodes.game.bots.ghost_times import GhostDistances
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import TILE
from pacman_nodes.maze.graph import Edge
from pacman_nodes.maze.solver.places import Move
from pacman_nodes.maze.solver.reach import Reach, TooLargeError
from pacman_nodes.maze.solver.risks import Risk, find_risks, may_have_traps


class LevelMap:
    def __init__(self, board: Board, speed: float) -> None:
        self.board = board
        self.reach = Reach(board, speed)
        self.places = self.reach.places
        self.ghost_distances = GhostDistances(self.places)
        # The moves into each place: where from, and in which states.
        self.entries: list[list[tuple[int, Move, int]]] = [[] for _ in self.reach.links]
        for source, links in enumerate(self.reach.links):
            for move, passing in links:
                self.entries[move.target].append((source, move, passing))
        self.risks: list[Risk] = []
        if may_have_traps(board):
            with suppress(TooLargeError):
                self.risks = find_risks(self.reach)
        self.waking_places = {  # of each sleeper
            name: {
                place
                for place, position in enumerate(self.places.positions)
                if position and dist(position, ghost.start.position) <= ghost.behaviour.wakes_within
            }
            for name, ghost in board.ghosts.items()
            if ghost.behaviour.wakes_within
        }

    def place_ahead(self, edge: Edge, offset: int) -> tuple[int, float]:
        """The next place along an edge, and the tiles to it. At the edge's end, the node that he stands on."""
        if offset == edge.length:
            return self.places.standing(edge.target), 0
        offsets, places = self.places.stops[edge]
        index = bisect_right(offsets, offset)
        return places[index], (offsets[index] - offset) / TILE


@lru_cache(maxsize=2)
def level_map(board: Board, speed: float) -> LevelMap:
    """`speed` is in tiles a second."""
    return LevelMap(board, speed)

"""What the good bot works out once for a board, and keeps for all its games there."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from math import dist

from pacman_nodes.game.bots.ghost_times import GhostDistances
from pacman_nodes.maze.board import Board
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


@lru_cache(maxsize=2)
def level_map(board: Board, speed: float) -> LevelMap:
    """`speed` is in tiles a second."""
    return LevelMap(board, speed)

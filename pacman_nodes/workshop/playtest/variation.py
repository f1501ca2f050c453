"""Making the games of a bot differ by seed, even if neither it nor the ghosts leave anything to chance."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import msgspec

from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.maze.board import Board

_MOST_CHANGE = 0.04  # of a ghost's speed
_LONGEST_DELAY = 1.0  # seconds


class VariedSequence(LevelSequence):
    """The same levels, with each ghost a little faster or slower, and a little late. Nothing about Pac-Man changes."""

    def __init__(self, sequence: LevelSequence, seed: int) -> None:
        self.boards = [_with_varied_ghosts(board, Random(f"ghosts {seed:x}")) for board in sequence.boards]


def _with_varied_ghosts(board: Board, random: Random) -> Board:
    ghosts = {}
    for name, ghost in board.ghosts.items():
        speed = ghost.behaviour.speed * (1 + random.uniform(-_MOST_CHANGE, _MOST_CHANGE))
        behaviour = msgspec.structs.replace(ghost.behaviour, speed=speed, delay=random.uniform(0, _LONGEST_DELAY))
        ghosts[name] = replace(ghost, behaviour=behaviour)
    return replace(board, ghosts=ghosts)

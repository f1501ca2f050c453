"""What every mind offers a ghost's movement."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.maze.graph import Edge


class Mind(ABC):
    """A mind remembers nothing, so one object serves every ghost of every game."""

    plans_ahead = False  # whether it chooses a tile before the junction
    hunts_in_a_pack = False  # whether ATTACK goes for Pac-Man himself instead of the ghost's own aim

    @abstractmethod
    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
        """Pick one of two or more edges that leave the same node."""

    def emerge(self, exits: Sequence[Edge], told_to_reverse: bool) -> Edge | None:
        """The edge to take on coming out of the home, if that is not a choice like any other."""
        return None

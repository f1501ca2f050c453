"""The environment's actions, and which of them are legal."""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from pacman_nodes.game.core.body import Body
from pacman_nodes.maze.geometry import DIRECTIONS, Direction

ACTIONS: tuple[Direction | None, ...] = (None, *DIRECTIONS)  # the key that each action holds


def legal_actions(body: Body) -> tuple[int, ...]:
    """No key, the ways at Pac-Man's next choice and, between two nodes, onward and back."""
    edge, offset, graph = body.edge, body.offset, body.graph
    ways = [onward.direction for onward in graph.exits[edge.target if offset else edge.source]]
    if 0 < offset < edge.length:
        heading = edge.heading(offset)
        ways.append(heading)
        if heading.opposite not in ways and (graph.all_open or graph).way_back(edge):
            ways.append(heading.opposite)
    return tuple([action for action, key in enumerate(ACTIONS) if key is None or key in ways])


def action_mask(actions: tuple[int, ...]) -> NDArray[np.int8]:
    """In the form that `action_space.sample(mask)` takes."""
    return _shared_mask(actions).copy()


@cache
def _shared_mask(actions: tuple[int, ...]) -> NDArray[np.int8]:
    return np.array([action in actions for action in range(len(ACTIONS))], np.int8)

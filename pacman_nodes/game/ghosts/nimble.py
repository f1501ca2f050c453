"""A ghost who keeps to the very spot that he aims at."""

from __future__ import annotations

from collections.abc import Sequence

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.guides import Aim, Guide
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import ROAMING, GhostMovement
from pacman_nodes.maze.distances import distance_between
from pacman_nodes.maze.graph import Edge, units
from pacman_nodes.maze.modes import ATTACK


class Nimble(Guide):
    """In ATTACK he takes the shortest way to his aim, turns round if that is shorter, and waits on it."""

    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge | None:
        best = min(options, key=lambda edge: _to_go(ghost, edge, 0), default=None)
        return best if best and _to_go(ghost, best, 0) < NEVER else None

    def polls(self, world: World) -> bool:
        return True

    def poll(self, entity: Entity, world: World) -> None:
        body, movement = entity.body, entity[GhostMovement]
        if movement.task is not ROAMING:
            return
        to_go, back = _to_go(entity, body.edge, body.offset), body.graph.way_back(body.edge)
        if back and (backward := _to_go(entity, back, back.length - body.offset)) < to_go:
            movement.turn_back(body)
            to_go = backward
        movement.update_speed(entity, world)
        body.speed = min(body.speed, to_go)


def _to_go(ghost: Entity, edge: Edge, offset: int) -> int:
    """Return the units to his aim if he goes on along this edge, or NEVER if he has no aim that he can reach."""
    graph, aim = ghost.body.graph, ghost[Aim].target
    if aim is None or ghost[ModeCycle].mode is not ATTACK:
        return NEVER
    if (on_edge := edge.offset_of(*units(aim))) is not None:
        return on_edge - offset if on_edge >= offset else 2 * edge.length - offset - on_edge
    beyond = distance_between(graph, graph.positions[edge.target], aim)
    return NEVER if beyond is None else edge.length - offset + beyond

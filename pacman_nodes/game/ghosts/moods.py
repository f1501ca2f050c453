"""What changes a ghost's temper: the last pellets of a maze, being woken, and keeping to the spot that he aims at."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.ghosts.guides import Aim, Guide
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import ROAMING, SLEEPING, GhostMovement
from pacman_nodes.game.ghosts.release import waiting_last_ghost
from pacman_nodes.game.world import Component, Entity, LevelListener, World
from pacman_nodes.maze.distances import distance_between
from pacman_nodes.maze.graph import Edge, units
from pacman_nodes.maze.modes import ATTACK
from pacman_nodes.rules.schema import ElroyRules

WAKING_TICKS = 45  # long enough to see it and turn round


class Elroy(LevelListener):
    rules: ElroyRules
    suspended: bool = False  # after a death, until the last ghost starts to leave

    def start(self, entity: Entity, world: World) -> None:
        self.suspended = world.deaths > 0
        self.pellet_eaten(world)

    def update(self, entity: Entity, world: World) -> None:
        self.pellet_eaten(world)

    def pellet_eaten(self, world: World) -> None:
        left = world.pellets_left
        gear = 2 if left <= self.rules.pellets_left_2 else 1 if left <= self.rules.pellets_left_1 else 0
        self.suspended = self.suspended and waiting_last_ghost(world) is not None
        leader = world.manager.entities.get(world.board.leader or "")
        if leader is None or leader[ModeCycle].elroy_gear == gear:
            return
        if self.suspended:
            world.wake(self, 1)
        else:
            leader[ModeCycle].elroy_gear = gear
            leader[GhostMovement].update_speed(leader, world)


class Sleep(Component):
    wakes_within: float  # tiles, in a straight line

    def polls(self, world: World) -> bool:
        return True

    def poll(self, entity: Entity, world: World) -> None:
        if self.waking or entity[GhostMovement].task is not SLEEPING:
            return
        if dist(entity.body.position, world.pacman.body.position) <= self.wakes_within:
            world.wake(self, WAKING_TICKS)

    def update(self, entity: Entity, world: World) -> None:
        movement = entity[GhostMovement]
        if movement.task is SLEEPING:  # or else he was eaten in his sleep
            entity[ModeCycle].begin_attack(entity, world)
            movement.release(entity, world)

    @property
    def waking(self) -> bool:
        return self.due != NEVER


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

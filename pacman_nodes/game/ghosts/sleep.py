"""A ghost who sleeps until Pac-Man comes near."""

from __future__ import annotations

from math import dist

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.core.entities import Component, Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import SLEEPING, GhostMovement

WAKING_TICKS = 45  # long enough to see it and turn round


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

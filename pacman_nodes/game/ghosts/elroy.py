"""Cruise Elroy: Blinky speeds up, and stops scattering, as the pellets run out."""

from __future__ import annotations

from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import WAITING, GhostMovement
from pacman_nodes.game.pacman.steering import PelletWatcher
from pacman_nodes.game.rules.schema import ElroyRules


class Elroy(PelletWatcher):
    rules: ElroyRules
    suspended: bool = False  # after a death, until Clyde starts to leave

    def start(self, entity: Entity, world: World) -> None:
        self.suspended = world.deaths > 0
        self.pellet_eaten(world)

    def update(self, entity: Entity, world: World) -> None:
        self.pellet_eaten(world)

    def pellet_eaten(self, world: World) -> None:
        left = world.pellets_left
        stage = 2 if left <= self.rules.pellets_left_2 else 1 if left <= self.rules.pellets_left_1 else 0
        blinky, clyde = map(world.manager.entities.get, ("blinky", "clyde"))
        self.suspended = self.suspended and clyde is not None and clyde[GhostMovement].task is WAITING
        if blinky is None or blinky[ModeCycle].elroy_stage == stage:
            return
        if self.suspended:
            world.wake(self, 1)
        else:
            blinky[ModeCycle].elroy_stage = stage
            blinky[GhostMovement].update_speed(blinky, world)

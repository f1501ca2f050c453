"""Cruise Elroy: the leader speeds up, and stops scattering, as the pellets run out."""

from __future__ import annotations

from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import LevelListener, World
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import GhostMovement
from pacman_nodes.game.ghosts.release import waiting_last_ghost
from pacman_nodes.rules.schema import ElroyRules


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

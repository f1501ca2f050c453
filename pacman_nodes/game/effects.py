"""Timed effects. Each is a component that takes itself off its entity when its time is up."""

from __future__ import annotations

from pacman_nodes.game.world import Component, Driver, Entity, World


class Timed(Component):
    length: int

    def start(self, entity: Entity, world: World) -> None:
        world.wake(self, self.length)
        entity[Driver].update_speed(entity, world)

    def update(self, entity: Entity, world: World) -> None:
        del entity.parts[type(self)]
        entity[Driver].update_speed(entity, world)


class Shield(Timed):
    """Ghosts cannot hurt whoever has it."""


class SpeedChange(Timed):
    percent: int


def speed_factor(entity: Entity) -> int:
    change = entity.get(SpeedChange)
    return change.percent if change else 100


def ticks_left(entity: Entity, kind: type[Timed], world: World) -> int:
    effect = entity.get(kind)
    return effect.due - world.clock if effect else 0

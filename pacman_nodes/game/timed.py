"""Timed effects. Each is a component that takes itself off its entity when its time is up."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import ceil, prod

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
    """All that changes one actor's speed. `length` is that of the change which came last."""

    percent: int
    running: tuple[tuple[Hashable, float, int], ...]  # Each has a key, its per cent, and the clock at which it ends.

    @classmethod
    def of(cls, running: Sequence[tuple[Hashable, float, int]], length: int) -> SpeedChange:
        return cls(length, ceil(100 * prod(percent / 100 for _, percent, _ in running) - 1e-9), tuple(running))

    def start(self, entity: Entity, world: World) -> None:
        world.wake(self, min(ends for _, _, ends in self.running) - world.clock)
        entity[Driver].update_speed(entity, world)

    def update(self, entity: Entity, world: World) -> None:
        if running := [change for change in self.running if change[2] > world.clock]:
            world.attach(entity, SpeedChange.of(running, max(ends for _, _, ends in running) - world.clock))
        else:
            super().update(entity, world)


def change_speed(entity: Entity, world: World, key: Hashable, percent: float, length: int) -> None:
    """Multiply an actor's speed for so many ticks. It takes the place of an earlier change that has the same key."""
    others = (
        [change for change in entity[SpeedChange].running if change[0] != key] if SpeedChange in entity.parts else []
    )
    world.attach(entity, SpeedChange.of([*others, (key, percent, world.clock + length)], length))


def speed_factor(entity: Entity) -> int:
    change = entity.get(SpeedChange)
    return change.percent if change else 100


def ticks_left(entity: Entity, kind: type[Timed], world: World) -> int:
    effect = entity.get(kind)
    return effect.due - world.clock if effect else 0

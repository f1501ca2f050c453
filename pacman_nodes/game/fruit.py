"""Fruit: when it appears, how long it stays, and what it gives."""

from __future__ import annotations

from math import ceil

from msgspec.structs import astuple

from pacman_nodes.events import FruitAppeared, FruitEaten
from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.collisions import Collider
from pacman_nodes.game.timed import change_speed
from pacman_nodes.game.world import FRUIT, LEVEL_STATE, Body, Component, Entity, LevelListener, World
from pacman_nodes.rules.schema import FruitRules, ticks

_BREAK_TICKS = 120  # so that a fruit that has waited does not land in the mouth that ate the last


class FruitTimer(Component):
    rules: FruitRules

    def start(self, entity: Entity, world: World) -> None:
        extra = ticks(self.rules.extra_seconds)
        world.wake(self, ticks(self.rules.seconds) + (world.roll(extra + 1) if extra else 0))
        world.events.append(FruitAppeared(self.rules.looks, entity.body.position))

    def update(self, entity: Entity, world: World) -> None:
        _clear_spot(world)


class FruitSpawner(LevelListener):
    """Puts out each fruit at its number of pellets left. One whose turn comes early waits for the spot."""

    coming: tuple[tuple[int, FruitRules], ...]

    @classmethod
    def of(cls, world: World) -> FruitSpawner:
        total, kinds = world.pellets_left, [kind for kind in astuple(world.rules.fruit) if kind]
        coming = [(total - ceil(total * percent / 100), kind) for kind in kinds for percent in kind.at_percent]
        return cls(tuple(sorted(coming, key=lambda entry: -entry[0])))

    def awake(self, entity: Entity, world: World) -> None:
        self.due = NEVER  # the clock starts anew with each life

    def update(self, entity: Entity, world: World) -> None:
        self.pellet_eaten(world)

    def pellet_eaten(self, world: World) -> None:
        spot_is_free = FRUIT not in world.manager.entities and self.due == NEVER  # it is due when the break ends
        if spot_is_free and self.coming and 0 < world.pellets_left <= self.coming[0][0]:
            spot = world.board.fruit_spot
            assert spot
            body = Body(world.board.pacman, spot.edge, spot.offset)
            world.manager.add(Entity.of(FRUIT, body, FruitTimer(self.coming[0][1]), Collider(_be_eaten)))
            self.coming = self.coming[1:]


def _clear_spot(world: World) -> None:
    world.manager.remove(FRUIT)
    world.wake(world.manager.entities[LEVEL_STATE][FruitSpawner], _BREAK_TICKS)


def _be_eaten(world: World, fruit: Entity, pacman: Entity) -> None:
    rules = fruit[FruitTimer].rules
    _clear_spot(world)
    world.events.append(FruitEaten(rules.looks, fruit.body.position, rules.points))
    world.award(rules.points)
    if rules.effect and (length := ticks(rules.effect.seconds)):
        for entity in (pacman,) if rules.effect.affects == "pacman" else world.ghosts:
            change_speed(entity, world, FRUIT, round(rules.effect.speed_percent), length)

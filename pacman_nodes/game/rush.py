"""Rush: five minutes for the highest score, on a maze whose halves are rebuilt in turn."""

from __future__ import annotations

from pacman_nodes.events import FruitEaten
from pacman_nodes.game.collisions import Collider
from pacman_nodes.game.fruit import FruitTimer
from pacman_nodes.game.level_sequence import Trail
from pacman_nodes.game.train import Train
from pacman_nodes.game.world import FRUIT, LEVEL_STATE, Body, Driver, Entity, LevelListener, World
from pacman_nodes.maze.distances import spots_at
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.rules.schema import FruitRules, Looks, ticks

RUSH_TICKS = ticks(5 * 60)
TOP_GEAR = 12
_PERCENT_A_GEAR = 4
_MAY_BE_LEFT = 0.25  # So much of a trail may be missed, so that nobody has to go back for crumbs.
_POINTS_A_FRUIT = 200  # more than for the one before
_FRUIT_LADDER: tuple[Looks, ...] = ("cherry", "strawberry", "orange", "apple", "melon", "galaxian", "bell")


class Rush(LevelListener):
    """It stands in for the goal and for the usual fruit. Two trails lie on the maze at a time, one in each half."""

    refills: int = 0
    gear: int = 0  # Everybody's speed rises with it.
    has_fruit: bool = False
    last_bite: Position | None = None  # A new life begins near it, so that he need not look for the trail.

    @classmethod
    def with_train(cls, world: World) -> list[LevelListener]:
        first, second = world.rush[:2]
        world.pellets &= first.pellets | second.pellets
        world.power_pellets &= first.pellets | second.pellets
        return [cls(), Train(first.sleepers | second.sleepers)]

    def start(self, entity: Entity, world: World) -> None:
        self._shift(self.gear // 2, world)
        self.has_fruit, pacman = False, world.pacman
        if self.last_bite and (spots := spots_at(pacman.body.graph, self.last_bite)):
            pacman.body.edge, pacman.body.offset = pacman.body.graph.standing(
                spots[0].edge.source, spots[0].edge.direction
            )
            pacman.body.halt()
        self._offer_fruit(world)

    def polls(self, world: World) -> bool:
        return True

    def poll(self, entity: Entity, world: World) -> None:
        if world.level_ticks >= RUSH_TICKS:
            world.end_game()

    def pellet_eaten(self, world: World) -> None:
        self.last_bite = world.pacman.body.position
        self._offer_fruit(world)

    def _offer_fruit(self, world: World) -> None:
        trail = self._trail(0, world).pellets
        if not self.has_fruit and len(trail & world.pellets) <= _MAY_BE_LEFT * len(trail):
            looks = _FRUIT_LADDER[min(self.refills // 2, len(_FRUIT_LADDER) - 1)]
            rules = FruitRules(looks, _POINTS_A_FRUIT * (self.refills + 1), (), seconds=3600)  # It waits for him.
            body = Body(world.board.pacman, *spots_at(world.board.pacman, self._trail(1, world).fruit)[0])
            world.manager.add(Entity.of(FRUIT, body, FruitTimer(rules), Collider(_be_eaten)))
            self.has_fruit = True

    def refill(self, world: World) -> None:
        """Lay the next trail in the half that is empty. The level's own `When`s build its walls."""
        old, new, train = self._trail(0, world), self._trail(2, world), world.manager.entities[LEVEL_STATE][Train]
        world.own_pellets()
        world.pellets = world.pellets - old.pellets | new.pellets & world.board.pellets
        world.power_pellets |= new.pellets & world.board.power_pellets
        train.sleepers = train.sleepers - old.sleepers | new.sleepers
        self.refills, self.has_fruit = self.refills + 1, False
        self._shift(min(TOP_GEAR, self.gear + 1), world)
        world.manager.remove(FRUIT)
        self._offer_fruit(world)

    def pellets_due(self, world: World) -> frozenset[Tile]:
        """Return the trail that leads to the next fruit, or on from it."""
        return self._trail(self.has_fruit, world).pellets | self._trail(0, world).pellets

    def _trail(self, ahead: int, world: World) -> Trail:
        return world.rush[(self.refills + ahead) % len(world.rush)]

    def _shift(self, gear: int, world: World) -> None:
        self.gear, world.speed_percent = gear, 100 + gear * _PERCENT_A_GEAR
        for actor in world.movers:
            actor[Driver].update_speed(actor, world)


def _be_eaten(world: World, fruit: Entity, pacman: Entity) -> None:
    rules = fruit[FruitTimer].rules
    world.events.append(FruitEaten(rules.looks, fruit.body.position, rules.points))
    world.award(rules.points)
    world.manager.entities[LEVEL_STATE][Rush].refill(world)

"""Rush: five minutes for the highest score, on a maze whose halves refill."""

from __future__ import annotations

from pacman_nodes.events import FruitEaten
from pacman_nodes.game.collisions import Collider
from pacman_nodes.game.fruit import FruitTimer
from pacman_nodes.game.world import FRUIT, LEVEL_STATE, Body, Driver, Entity, LevelListener, World
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import LEFT, Box, Tile, manhattan
from pacman_nodes.maze.graph import Spot
from pacman_nodes.rules.schema import FruitRules, Looks, ticks

RUSH_TICKS = ticks(5 * 60)
TOP_GEAR = 12
_POINTS_A_GEAR = 2500
_PERCENT_A_GEAR = 5
_POINTS_A_FRUIT = 500  # more than for the one before
_FRUIT_LADDER: tuple[Looks, ...] = ("cherry", "strawberry", "orange", "apple", "melon", "galaxian", "bell")


class Rush(LevelListener):
    """It stands in for the goal and for the usual fruit."""

    halves: tuple[frozenset[Tile], ...]  # the pellets of each, of both kinds
    fruit_spots: tuple[Spot, ...]  # in each half
    cleared: tuple[int, ...] = ()  # the halves that wait for a refill; the fruit is out for the first
    refills: int = 0
    gear: int = 0  # everybody's speed rises with it
    gear_began_at: int = 0  # the score at which he reached it

    @classmethod
    def on(cls, board: Board) -> Rush:
        pellets, middle = board.pellets | board.power_pellets, board.layout.bounds.middle[0]
        left = frozenset(tile for tile in pellets if tile[0] < middle)
        halves = left, pellets - left
        return cls(halves, tuple(_spot_amid(half, board) for half in halves))

    def start(self, entity: Entity, world: World) -> None:
        self._shift(self.gear // 2, world)
        self.gear_began_at = world.score
        self._put_out_fruit(world)

    def polls(self, world: World) -> bool:
        return True

    def poll(self, entity: Entity, world: World) -> None:
        if self.gear < TOP_GEAR and world.score >= self.gear_began_at + _POINTS_A_GEAR:
            self.gear_began_at += _POINTS_A_GEAR
            self._shift(self.gear + 1, world)
        if world.level_ticks >= RUSH_TICKS:
            world.end_game()

    def pellet_eaten(self, world: World) -> None:
        for index, half in enumerate(self.halves):
            if index not in self.cleared and half.isdisjoint(world.pellets) and half.isdisjoint(world.power_pellets):
                self.cleared += (index,)
                if len(self.cleared) == 1:
                    self._put_out_fruit(world)

    def refill(self, world: World) -> None:
        half, self.cleared = self.halves[self.cleared[0]], self.cleared[1:]
        world.own_pellets()
        world.pellets |= half & world.board.pellets
        world.power_pellets |= half & world.board.power_pellets
        self.refills += 1
        world.manager.remove(FRUIT)
        self._put_out_fruit(world)

    def _put_out_fruit(self, world: World) -> None:
        if self.cleared:
            looks = _FRUIT_LADDER[min(self.refills, len(_FRUIT_LADDER) - 1)]
            rules = FruitRules(looks, _POINTS_A_FRUIT * (self.refills + 1), (), seconds=3600)  # it waits for him
            body = Body(world.board.pacman, *self.fruit_spots[1 - self.cleared[0]])
            world.manager.add(Entity.of(FRUIT, body, FruitTimer(rules), Collider(_be_eaten)))

    def _shift(self, gear: int, world: World) -> None:
        self.gear, world.speed_percent = gear, 100 + gear * _PERCENT_A_GEAR
        for actor in world.movers:
            actor[Driver].update_speed(actor, world)


def _spot_amid(pellets: frozenset[Tile], board: Board) -> Spot:
    middle = Box.around(pellets).middle
    node = min(board.layout.nodes, key=lambda node: manhattan(board.layout.nodes[node], middle))
    return board.pacman.standing(node, LEFT)


def _be_eaten(world: World, fruit: Entity, pacman: Entity) -> None:
    rules = fruit[FruitTimer].rules
    world.events.append(FruitEaten(rules.looks, fruit.body.position, rules.points))
    world.award(rules.points)
    world.manager.entities[LEVEL_STATE][Rush].refill(world)

"""How Pac-Man is steered, and what he eats on the way."""

from __future__ import annotations

from pacman_nodes.game.core.body import Body, Driver, step_size
from pacman_nodes.game.core.effects import speed_factor
from pacman_nodes.game.core.entities import NEVER, Component, Entity
from pacman_nodes.game.core.world import LEVEL_STATE, World
from pacman_nodes.game.events import LevelCleared, PelletEaten, PowerPelletEaten
from pacman_nodes.game.ghosts.fright import Fright, frighten
from pacman_nodes.game.modes import Phase
from pacman_nodes.game.rules.schema import TOP_STEP, ticks
from pacman_nodes.maze.geometry import HALF_TILE, TILE, Direction
from pacman_nodes.maze.graph import Edge

_TICKS_TO_LET_GO = 20


class PelletWatcher(Component):
    """A part of the level state that is told of every pellet."""

    def pellet_eaten(self, world: World) -> None:
        raise NotImplementedError


class PelletEater(Component):
    def eat(self, body: Body, world: World) -> int:
        """Eat the pellet under the body, if there is one, and return the ticks for which that stalls it."""
        x, y = body.edge.point(body.offset)
        if x % TILE or y % TILE or (body.edge.portal and 0 < body.offset < body.edge.length):
            return 0
        tile = x // TILE, y // TILE
        rules = world.rules
        if tile in world.pellets:
            world.pellets.remove(tile)
            points, stall = rules.points.pellet, rules.pacman.pellet_stall_ticks
            world.events.append(PelletEaten(tile, points))
        elif tile in world.power_pellets:
            world.power_pellets.remove(tile)
            points, stall = rules.points.power_pellet, rules.pacman.power_pellet_stall_ticks
            world.events.append(PowerPelletEaten(tile, points))
            frighten(world)
        else:
            return 0
        world.award(points)
        for watcher in world.manager.entities[LEVEL_STATE].parts.values():
            watcher.pellet_eaten(world)  # type: ignore[attr-defined]
        if not world.pellets and not world.power_pellets:
            world.events.append(LevelCleared(world.level_number))
            world.freeze(Phase.CLEARED, rules.pauses.level_clear)
        return stall


class Steering(Driver):
    wanted: Direction | None = None
    wanted_until: int = -1  # in game ticks, so that a tap goes stale during a freeze too
    memory: int = 0
    normal_speed: int = 0
    stalled_until: int = -1
    pressed_before_node: int = 0  # how far before the next node the turn was asked for
    head_start: int = 0  # the distance that a cut corner has yet to give him
    pressed_at: int = -1
    ignored_key: Direction | None = None  # a key that counts for nothing until it is let go, or until `deaf_until`
    ignored_until: int = -1

    def awake(self, entity: Entity, world: World) -> None:
        self.memory = ticks(world.rules.pacman.turn_memory)
        if entity.body.edge.length:
            entity.body.stop = entity.body.edge.next_centre(entity.body.offset)
        self.update_speed(entity, world)

    def want(self, direction: Direction, body: Body, world: World) -> None:
        still_held, self.pressed_at = world.tick == self.pressed_at + 1, world.tick
        if direction is self.ignored_key and still_held and world.clock <= self.ignored_until:
            return
        if direction is not self.wanted or world.tick > self.wanted_until + 1:
            self.wanted = direction
            self.pressed_before_node = body.edge.length - body.offset
            self.ignored_key = None
        self.wanted_until = world.tick + self.memory

    def steer(self, body: Body, world: World) -> None:
        """Take the wanted direction now, if that needs no junction ahead."""
        wanted, edge, offset = self.wanted, body.edge, body.offset
        if wanted is None or world.tick > self.wanted_until:
            return
        if body.stop == NEVER or not offset:
            turn = body.graph.exit(edge.target if offset else edge.source, wanted)
            if turn and turn is not edge:
                self._take(turn, body, world)
                self._set_speed(body, world)
        elif wanted.opposite is (edge.heading(offset) if edge.portal else edge.direction) and body.turn_back():
            body.stop = body.edge.next_centre(body.offset)
            self.head_start = 0
        if edge.portal:
            self._ignore_key_in_hairpin_portal(body, world)

    def arrive(self, entity: Entity, world: World) -> None:
        body = entity.body
        if stall := entity[PelletEater].eat(body, world):
            self.stalled_until = world.clock + stall
            self._set_speed(body, world)
        edge = body.edge
        if body.offset < edge.length:
            body.stop = edge.next_centre(body.offset)
            return
        turn = body.graph.exit(edge.target, self.wanted) if self.wanted and world.tick <= self.wanted_until else None
        if turn and world.rules.pacman.cornering and abs(turn.direction.dx) != abs(edge.arrival.dx):
            self.head_start = min(self.pressed_before_node, HALF_TILE)
            world.wake(self, 1)
        if onward := turn or body.graph.exit(edge.target, edge.arrival):
            self._take(onward, body, world)
        else:
            body.halt()

    def update_speed(self, entity: Entity, world: World) -> None:
        rules = world.rules.pacman
        speed = rules.fright_speed if Fright in entity.parts else rules.speed
        self.normal_speed = step_size(speed, world.lap_percent, speed_factor(entity))
        self._set_speed(entity.body, world)

    def update(self, entity: Entity, world: World) -> None:
        """End a stall, and pay out a head start: cutting a corner covers two lanes at once."""
        body = entity.body
        self._set_speed(body, world)
        if self.head_start and body.speed:
            extra = min(self.head_start, body.speed, TOP_STEP - body.speed)
            self.head_start = self.head_start - extra if extra else 0
            body.speed += extra
            world.wake(self, 1)

    def _set_speed(self, body: Body, world: World) -> None:
        stalled = world.clock <= self.stalled_until
        body.speed = 0 if stalled or body.stop == NEVER else self.normal_speed
        if stalled:
            world.wake(self, self.stalled_until + 1 - world.clock)

    def _take(self, edge: Edge, body: Body, world: World) -> None:
        body.take(edge)
        body.stop = edge.next_centre(0)
        self.pressed_before_node = edge.length
        if edge.portal:
            self._ignore_key_in_hairpin_portal(body, world)

    def _ignore_key_in_hairpin_portal(self, body: Body, world: World) -> None:
        """Where both mouths face the same way, the key that leads in would turn him back from the middle on."""
        edge = body.edge
        if self.wanted is edge.direction is edge.arrival.opposite:
            self.wanted, self.ignored_key = None, edge.direction
            self.ignored_until = world.clock + (edge.length - body.offset) // self.normal_speed + _TICKS_TO_LET_GO

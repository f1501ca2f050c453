"""How Pac-Man is steered, and what he eats on the way."""

from __future__ import annotations

from pacman_nodes.events import PelletEaten, PowerPelletEaten
from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.ghosts.mode_cycle import Fright, frighten
from pacman_nodes.game.timed import speed_factor
from pacman_nodes.game.world import Body, Driver, Entity, World, step_size
from pacman_nodes.maze.geometry import HALF_TILE, TILE, Direction, Position, Tile, manhattan, tidy
from pacman_nodes.maze.graph import Edge, Spot
from pacman_nodes.maze.modes import IN_ACTION, PLAY
from pacman_nodes.rules.schema import TOP_STEP, ticks

_TICKS_TO_LET_GO = 20


def eat(body: Body, world: World) -> int:
    """Take what lies under the body, and return the ticks for which that stalls it."""
    place = world.pacman_spot()
    if place is None:
        return 0
    stall = _eat_pellet(place, world) if place in world.pellets or place in world.power_pellets else 0
    if place in world.board.spots:
        for listener in world.listeners:
            listener.spot_passed(tidy(place), world)
    return stall


def _eat_pellet(place: Position, world: World) -> int:
    rules = world.rules
    tile: Tile = int(place[0]), int(place[1])
    world.own_pellets()
    if tile in world.pellets:
        world.pellets.remove(tile)
        points, stall = rules.points.pellet, rules.pacman.pellet_stall_ticks
        world.events.append(PelletEaten(tile, points))
    else:
        world.power_pellets.remove(tile)
        points, stall = rules.points.power_pellet, rules.pacman.power_pellet_stall_ticks
        world.events.append(PowerPelletEaten(tile, points))
        frighten(world)
    world.award(points)
    for listener in world.listeners:
        listener.pellet_eaten(world)
    return stall


class Steering(Driver):
    wanted: Direction | None = None
    wanted_until: int = -1  # in game ticks, so that a tap goes stale during a freeze too
    memory: int = 0
    normal_speed: int = 0
    spacing: int = TILE  # between the places where something may lie
    stalled_until: int = -1
    pressed_before_node: int = 0  # how far before the next node the turn was asked for
    head_start: int = 0  # the distance that a cut corner has yet to give him
    pressed_at: int = -1
    last_centre: tuple[int, int] | None = None  # of a tile that he has reached, in units
    last_centre_at: int = -1
    passed_node_at: int = -NEVER  # when he left the node behind him
    ignored_key: Direction | None = None  # a key that counts for nothing until it is let go, or until `ignored_until`
    ignored_until: int = -1

    def awake(self, entity: Entity, world: World) -> None:
        self.memory = ticks(world.rules.pacman.turn_memory)
        if world.board.has_spots_between_tiles:
            self.spacing = HALF_TILE
        if entity.body.edge.length:
            entity.body.stop = entity.body.edge.next_centre(entity.body.offset, self.spacing)
        self.update_speed(entity, world)

    def press(self, direction: Direction, body: Body, world: World, late_ticks: int) -> None:
        """A key is down on this tick."""
        tick = world.tick
        if direction is not self.wanted or tick > self.wanted_until + 1:
            if direction is self.ignored_key and tick == self.pressed_at + 1 and world.clock <= self.ignored_until:
                self.pressed_at = tick
                return
            self.wanted = direction
            self.pressed_before_node = body.edge.length - body.offset
            self.ignored_key = None
            if world.clock - self.passed_node_at < late_ticks and world.phase is PLAY:
                self._turn_late(direction, body, world)
        self.pressed_at = tick
        self.wanted_until = tick + self.memory
        edge = body.edge
        between_nodes = body.offset and body.stop != NEVER and not edge.portal
        if (not between_nodes or direction.opposite is edge.direction) and world.phase is PLAY:
            self.steer(body, world)

    def steer(self, body: Body, world: World) -> None:
        """Take the wanted direction now, if that needs no junction ahead."""
        if self.wanted is None or world.tick > self.wanted_until:
            return
        in_portal = body.edge.portal
        self._turn(self.wanted, body, world)
        if in_portal:
            self._ignore_key_in_hairpin_portal(body, world)

    def put_on(self, spot: Spot, entity: Entity, world: World) -> None:
        """Have him go on from another place, the way that he is facing if he can."""
        body = entity.body
        onward = None if spot.edge.length else body.graph.exit(spot.edge.source, body.heading)
        body.edge, body.offset = (onward, 0) if onward else spot
        body.stop = body.edge.next_centre(body.offset, self.spacing) if body.edge.length else NEVER
        self.head_start, self.passed_node_at = 0, -NEVER
        self.last_centre, self.last_centre_at = body.edge.point(body.offset), world.tick
        self._set_speed(body, world)
        self.steer(body, world)
        eat(body, world)

    def turn_on_centre(self, direction: Direction, body: Body, world: World) -> None:
        """If the latest tick carried him past a tile's centre, turn as if he were on it. He keeps the ground gained."""
        if not self.last_centre or self.last_centre_at != world.tick or world.phase not in IN_ACTION:
            return
        edge, (x, y) = body.edge, self.last_centre
        past = int(manhattan(edge.point(body.offset), (x, y)))
        if not 0 < past <= body.offset or (edge.portal and past < body.offset):
            return
        on_spot = (x / TILE, y / TILE) in world.board.spots  # To pass a switch twice would undo it.
        if direction is edge.direction.opposite and body.graph.way_back(edge) and not on_spot:
            return  # the key itself turns him round, and crossing the centre again does no harm
        body.offset -= past
        self._turn(direction, body, world)
        body.offset = min(body.offset + past, body.stop - 1)
        world.next_collision_check = 0

    def arrive(self, entity: Entity, world: World) -> None:
        body = entity.body
        if stall := eat(body, world):
            self.stalled_until = world.clock + stall
            self._set_speed(body, world)
        edge = body.edge
        x, y = edge.point(body.offset)
        if not (x % TILE or y % TILE):
            self.last_centre, self.last_centre_at = (x, y), world.tick
        if body.offset < edge.length:
            body.stop = edge.next_centre(body.offset, self.spacing)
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
        self.normal_speed = step_size(speed, world.speed_percent, speed_factor(entity))
        longest_step = min(TOP_STEP, 2 * self.normal_speed) if rules.cornering else self.normal_speed
        if longest_step > world.pacmans_longest_step:
            world.pacmans_longest_step, world.next_collision_check = longest_step, 0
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

    def _turn(self, direction: Direction, body: Body, world: World) -> None:
        """Leave the node that he is on in this direction or, between nodes, turn round if it leads back."""
        edge, offset = body.edge, body.offset
        if body.stop == NEVER or not offset:
            turn = body.graph.exit(edge.target if offset else edge.source, direction)
            if turn and turn is not edge:
                self._take(turn, body, world)
                self._set_speed(body, world)
        elif direction.opposite is (edge.heading(offset) if edge.portal else edge.direction) and body.turn_back():
            body.stop = body.edge.next_centre(body.offset, self.spacing)
            self.head_start, self.passed_node_at = 0, -NEVER

    def _turn_late(self, direction: Direction, body: Body, world: World) -> None:
        """Take a turn at the node behind him, as far along it as he has come since."""
        edge, past = body.edge, body.offset
        turn = body.graph.exit(edge.source, direction)
        if turn is None or turn is edge or direction is edge.direction.opposite:
            return
        if 2 * past > edge.length and body.graph.exit(edge.target, direction):
            return  # the node ahead has that turn too, and is nearer
        passed_at = self.passed_node_at
        self._take(turn, body, world)
        self._set_speed(body, world)
        # Never so far that he would jump over a pellet or a ghost.
        body.offset = min(past, HALF_TILE, body.stop - 1)
        self.passed_node_at, world.next_collision_check = passed_at, 0

    def _set_speed(self, body: Body, world: World) -> None:
        stalled = world.clock <= self.stalled_until
        body.speed = 0 if stalled or body.stop == NEVER else self.normal_speed
        if stalled:
            world.wake(self, self.stalled_until + 1 - world.clock)

    def _take(self, edge: Edge, body: Body, world: World) -> None:
        body.take(edge)
        body.stop = edge.next_centre(0, self.spacing)
        self.pressed_before_node, self.passed_node_at = edge.length, world.clock
        if edge.portal:
            self._ignore_key_in_hairpin_portal(body, world)

    def _ignore_key_in_hairpin_portal(self, body: Body, world: World) -> None:
        """Where both mouths face the same way, the key that leads in would turn him back from the middle on."""
        edge = body.edge
        if self.wanted is edge.direction is edge.arrival.opposite:
            self.wanted, self.ignored_key = None, edge.direction
            self.ignored_until = (
                world.clock + (edge.length - body.offset) // max(1, self.normal_speed) + _TICKS_TO_LET_GO
            )


class TileWatch:
    def __init__(self, world: World) -> None:
        self._world = world
        self._pacman = world.pacman
        self._steering = world.pacman[Steering]
        self._waited = 0  # in the units that he would have covered
        # To turn round and cross the centre that he has only just passed is no move yet.
        (x, y), last = self._pacman.body.edge.point(self._pacman.body.offset), self._steering.last_centre
        self._own_centre = last if last and abs(last[0] - x) + abs(last[1] - y) < HALF_TILE else None

    def is_done(self) -> bool:
        """Call it after each step."""
        world = self._world
        if world.pacman is not self._pacman:  # a new life or level
            self._pacman, self._steering = world.pacman, world.pacman[Steering]
            self._waited, self._own_centre = 0, None
        steering = self._steering
        if steering.last_centre_at == world.tick and steering.last_centre != self._own_centre:
            return True
        if (self._pacman.body.stop == NEVER or not steering.normal_speed) and world.phase is PLAY and world.clock:
            self._waited += steering.normal_speed or step_size(world.rules.pacman.speed)
        return self._waited >= TILE

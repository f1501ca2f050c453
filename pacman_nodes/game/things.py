"""Things in play: those that wander, and noticing when somebody comes onto one."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor

from pacman_nodes.features.feature import NEVER
from pacman_nodes.features.thing import Thing, things_of
from pacman_nodes.game.collisions import on_two_decks
from pacman_nodes.game.ghosts.guides import Patrol
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.world import Body, Driver, Entity, LevelListener, World, step_size
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.distances import spots_at
from pacman_nodes.maze.geometry import HALF_TILE, TILE, Position, Tile
from pacman_nodes.maze.graph import units
from pacman_nodes.maze.modes import FLEE
from pacman_nodes.rules.schema import TICKS_PER_SECOND

_LONGEST_LOOK = 2 * TILE  # A portal brings nobody together in less.
Touch = tuple[int, int, str]  # It has the thing's index, its copy, and who is on it.
_Lying = dict[Tile, list[tuple[Thing, int, int, int]]]  # It has each copy on a tile, and its place in units.


class Wanderer(Driver):
    """It moves one copy of a thing over Pac-Man's paths."""

    thing: Thing
    copy: int
    stop: int = 0  # This is the place in its patrol that it is making for.

    def awake(self, entity: Entity, world: World) -> None:
        self.update_speed(entity, world)

    def update_speed(self, entity: Entity, world: World) -> None:
        body, is_hidden = entity.body, world.states[self.thing.index] >> self.copy & 1
        body.speed = 0 if is_hidden else step_size(world.rules.pacman.speed * (self.thing.speed or 0) / 100)
        body.stop = NEVER if is_hidden else body.edge.length

    def arrive(self, entity: Entity, world: World) -> None:
        body, board = entity.body, world.board
        graph = body.graph = board.pacman_gated.graph(world.open_gates)
        options = graph.onward[body.edge]
        edge = None
        if self.thing.patrol:
            stops = tuple([board.numbers[stop] for stop in self.thing.patrol])
            edge, self.stop = Patrol(stops).onward(graph, body.edge.target, self.stop)
        if edge or options:
            body.take(edge or world.pick(options))
            body.stop = body.edge.length
        else:
            body.halt()
            world.wake(self, TICKS_PER_SECOND // 2)  # A gate may have opened by then.

    def update(self, entity: Entity, world: World) -> None:
        self.update_speed(entity, world)


def make_wanderers(world: World) -> Iterator[Entity]:
    graph = world.board.pacman
    for thing in things_of(world.board):
        for copy, place in enumerate(thing.at if thing.speed else ()):
            body = Body(graph, *spots_at(graph, place)[0])
            yield Entity.of(_entity_name(thing, copy), body, Wanderer(thing, copy))


def _entity_name(thing: Thing, copy: int) -> str:
    return f"{thing.name} {copy}"  # With a space, it is no ghost's name.


def wanderer_of(thing: Thing, copy: int, world: World) -> Entity:
    return world.manager.entities[_entity_name(thing, copy)]


def place_of_copy(thing: Thing, copy: int, world: World) -> Position:
    return wanderer_of(thing, copy, world).body.position if thing.speed else thing.at[copy]


def wanderers_of(world: World) -> tuple[Entity, ...]:
    return world.movers[1 + len(world.board.ghosts) :]


class Touches(LevelListener):
    """It knows who is on what. Somebody is on a thing while he is less than half a tile from it."""

    for_pacman: _Lying
    for_ghosts: _Lying
    minds_ghosts: bool
    on_lying: tuple[Touch, ...] = ()
    on_wanderers: tuple[Touch, ...] = ()
    # Wanderers are looked at only when somebody could have closed the gap, at the speeds of that time.
    next_look: int = 0
    longest_steps: int = 0

    @classmethod
    def on(cls, board: Board) -> Touches:
        tables: dict[str, _Lying] = {"pacman": {}, "ghosts": {}}
        for thing in things_of(board):
            for copy, (col, row) in enumerate(() if thing.speed else thing.at):
                for who, table in tables.items():
                    for tile in (
                        {(floor(col), floor(row)), (ceil(col), ceil(row))} if thing.touched_by in (who, "all") else ()
                    ):
                        table.setdefault(tile, []).append((thing, copy, *units((col, row))))
        return cls(tables["pacman"], tables["ghosts"], any(thing.touched_by != "pacman" for thing in things_of(board)))

    def start(self, entity: Entity, world: World) -> None:
        """To start on a thing is not to come onto it."""
        self.next_look = 0
        self.new_touches(world)

    def arrived(self, who: str, world: World) -> None:
        """Somebody has been put in another place, which is no touch."""
        lying, wanderers = self.on_lying, self.on_wanderers
        self.next_look = 0
        his = {touch for touch in self.new_touches(world) if touch[2] == who}
        self.on_lying = tuple([touch for touch in self.on_lying if touch in his or touch in lying])
        self.on_wanderers = tuple([touch for touch in self.on_wanderers if touch in his or touch in wanderers])
        self.next_look = 0

    def new_touches(self, world: World) -> list[Touch]:
        pacman, before = world.movers[0], self.on_lying
        now = self._lying_under(pacman, self.for_pacman, world)
        ghosts = [ghost for ghost in world.ghosts if ghost[ModeCycle].mode is not FLEE] if self.minds_ghosts else ()
        for ghost in ghosts:
            now += self._lying_under(ghost, self.for_ghosts, world)
        self.on_lying = now
        new = [touch for touch in now if touch not in before] if now != before else []
        steps = world.pacmans_longest_step + world.ghosts_longest_step
        if world.clock >= self.next_look or steps != self.longest_steps:
            before, self.longest_steps = self.on_wanderers, steps
            self.on_wanderers = self._wanderers_under([pacman, *ghosts], world)
            new += [touch for touch in self.on_wanderers if touch not in before]
        return new

    def _lying_under(self, actor: Entity, table: _Lying, world: World) -> tuple[Touch, ...]:
        edge, offset = actor.body.edge, actor.body.offset
        if edge.portal:
            if HALF_TILE <= offset <= edge.length - HALF_TILE:
                return ()
            x, y = edge.point(offset)
        else:
            x, y = edge.x + edge.direction.dx * offset, edge.y + edge.direction.dy * offset
        tile = (x + HALF_TILE) // TILE, (y + HALF_TILE) // TILE
        found: tuple[Touch, ...] = ()
        if tile in table and not (edge.direction.dy and tile in world.board.underpasses):
            for thing, copy, its_x, its_y in table[tile]:
                if abs(x - its_x) + abs(y - its_y) < HALF_TILE and not world.states[thing.index] >> copy & 1:
                    found += ((thing.index, copy, actor.name),)
        return found

    def _wanderers_under(self, actors: list[Entity], world: World) -> tuple[Touch, ...]:
        found, nearest, fastest = [], _LONGEST_LOOK, 0
        for actor in actors:
            edge, is_pacman = actor.body.edge, actor is world.movers[0]
            x, y = edge.point(actor.body.offset)
            for entity in wanderers_of(world):
                body = entity.body
                its_x, its_y = body.edge.point(body.offset)
                gap, fastest = abs(x - its_x) + abs(y - its_y), max(fastest, body.speed)
                if gap < nearest:
                    nearest = max(gap, HALF_TILE)
                if gap < HALF_TILE and not on_two_decks(edge, body.edge, world) and _is_met(actor.body, body):
                    wanderer: Wanderer = entity.parts[Driver]  # type: ignore[assignment]
                    thing, copy = wanderer.thing, wanderer.copy
                    is_for_him = thing.touched_by in ("all", "pacman" if is_pacman else "ghosts")
                    if is_for_him and not world.states[thing.index] >> copy & 1:
                        found.append((thing.index, copy, actor.name))
        closing = fastest + max(world.pacmans_longest_step, world.ghosts_longest_step if len(actors) > 1 else 0)
        self.next_look = world.clock + (nearest - HALF_TILE) // closing + 1 if wanderers_of(world) else NEVER
        return tuple(found)


def _is_met(one: Body, other: Body) -> bool:
    """Whoever is in a portal only seems to pass over the maze."""
    return one.edge.portal == other.edge.portal or any(
        body.edge.portal and min(body.offset, body.edge.length - body.offset) < HALF_TILE for body in (one, other)
    )

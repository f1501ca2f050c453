"""Read-only views of the actors. They stay live through deaths and new levels."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from pacman_nodes.features.thing import Thing
from pacman_nodes.game.ghosts.guides import Aim, Guide, Patrol
from pacman_nodes.game.ghosts.minds.base import target_of
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import SLEEPING, GhostMovement
from pacman_nodes.game.things import place_of_copy
from pacman_nodes.game.world import Entity, World
from pacman_nodes.maze.geometry import TILE, Direction, Position, Tile, tile_at
from pacman_nodes.maze.modes import ATTACK, FLEE, FREIGHT, Mode
from pacman_nodes.maze.nodes import Node
from pacman_nodes.rules.schema import TICKS_PER_SECOND


class FruitView(NamedTuple):
    kind: str
    position: Position
    ticks_left: int


class ThingView(NamedTuple):
    name: str
    position: Position
    hidden: bool


def thing_view(thing: Thing, copy: int, world: World) -> ThingView:
    return ThingView(thing.name, place_of_copy(thing, copy, world), bool(world.states[thing.index] >> copy & 1))


class ActorView:
    __slots__ = ("_last_seen", "_world")

    def __init__(self, world: World, name: str) -> None:
        self._world = world
        self._last_seen = world.manager.entities[name]

    @property
    def _entity(self) -> Entity:
        """A ghost who sits a level out stays as he last was."""
        self._last_seen = self._world.manager.entities.get(self._last_seen.name, self._last_seen)
        return self._last_seen

    @property
    def name(self) -> str:
        return self._last_seen.name

    @property
    def position(self) -> Position:
        """This is (col, row) in tiles. In a portal's crossing it lies beyond the mouth."""
        return self._entity.body.position

    @property
    def tile(self) -> Tile:
        """This is the tile nearest his position."""
        body = self._entity.body
        return tile_at(*body.edge.point(body.offset))

    @property
    def direction(self) -> Direction:
        return self._entity.body.heading

    @property
    def speed(self) -> float:
        """This is in tiles a second."""
        return self._entity.body.speed * TICKS_PER_SECOND / TILE

    @property
    def node_dict(self) -> Mapping[int, Node]:
        """Return the nodes as this actor knows them now."""
        return self._entity.body.graph.node_dict

    @property
    def node(self) -> Node:
        """Return the node that he stands on, or last left."""
        body = self._entity.body
        return self.node_dict[body.edge.target if body.offset == body.edge.length else body.edge.source]

    @property
    def next_node(self) -> Node:
        """Return the node that he is heading for; the same as `node` while a wall holds him there."""
        return self.node_dict[self._entity.body.edge.target]

    @property
    def ways(self) -> tuple[Direction, ...]:
        """Return the directions that are open at `next_node`, or at `node` while he is exactly on it."""
        body = self._entity.body
        return tuple(
            [edge.direction for edge in body.graph.exits[body.edge.target if body.offset else body.edge.source]]
        )

    @property
    def in_portal(self) -> bool:
        body = self._entity.body
        return body.edge.portal and 0 < body.offset < body.edge.length

    def __hash__(self) -> int:
        """Hash by name, so that a set of actors has one order in every process."""
        return crc32(self.name.encode())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._world, self.name)

    def __repr__(self) -> str:
        return f"<{self.name} at {self.position} heading {self.direction.word}>"


class GhostView(ActorView):
    __slots__ = ()

    @property
    def mode(self) -> Mode:
        return self._entity[ModeCycle].mode

    @property
    def at_home(self) -> bool:
        return self._entity[GhostMovement].is_home(self._entity.body)

    @property
    def asleep(self) -> bool:
        """He is harmless until he has woken."""
        return self._entity[GhostMovement].task is SLEEPING and not self.hidden

    @property
    def hidden(self) -> bool:
        """He is out of play until an effect shows him."""
        return self.name in self._world.hidden_ghosts

    @property
    def ways(self) -> tuple[Direction, ...]:
        """Return the directions that he can choose from at `next_node` or, until he is out, at his door."""
        entity = self._entity
        if entity not in self._world.ghosts:
            return ()
        return tuple([edge.direction for edge in entity[GhostMovement].options(entity.body, self._world)])

    @property
    def target(self) -> Position | None:
        """Return where he is aiming, or None in FREIGHT."""
        return present_target(self._entity, self._world)


def present_target(ghost: Entity, world: World) -> Position | None:
    mode, movement = ghost[ModeCycle].mode, ghost[GhostMovement]
    if mode is FLEE:
        return movement.map.homeward.positions[movement.map.revive_node]
    if mode is FREIGHT or ghost not in world.ghosts:
        return None
    if isinstance(guide := ghost.parts.get(Guide), Patrol):
        return movement.map.roaming.positions[guide.stops[guide.index]]
    if mode is ATTACK and movement.mind.hunts_in_a_pack and Aim not in ghost.parts:
        return world.pacman.body.position
    return target_of(ghost, ghost.body.edge.point(ghost.body.offset), world)

"""The collision system: it finds the player layer touching the other, and calls what is bound to the overlap."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto

from pacman_nodes.game.core.body import Body
from pacman_nodes.game.core.entities import Component, Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.modes import Phase
from pacman_nodes.maze.geometry import TILE
from pacman_nodes.maze.graph import PORTAL_LENGTH, Edge
from pacman_nodes.rules.schema import TOP_STEP

# Less than a tile, so that nobody is caught through a wall, and more than the top step.
REACH = TILE * 6 // 10
Overlap = Callable[[World, Entity, Entity], None]


class Layer(Enum):
    PLAYER = auto()
    NON_PLAYER = auto()


PLAYER, NON_PLAYER = Layer


class Collider(Component):
    layer: Layer
    on_overlap: tuple[Overlap, ...] = ()  # each is called with the world, this entity and the other


def detect(world: World) -> None:
    """Call the functions of all who touch, and sleep for as long as nobody could come to."""
    players: list[Entity] = []
    others: list[Entity] = []
    for entity in world.manager.entities.values():
        if collider := entity.parts.get(Collider):
            (players if collider.layer is PLAYER else others).append(entity)  # type: ignore[attr-defined]
    # No portal can bring two actors together in less than its own length.
    nearest = PORTAL_LENGTH
    for player in players:
        body = player.body
        x, y = body.edge.point(body.offset)
        for other in others:
            edge = other.body.edge
            if edge.portal or body.edge.portal:
                gap = _gap_by_portal(body, other.body)
            else:
                other_x, other_y = edge.point(other.body.offset)
                gap = abs(x - other_x) + abs(y - other_y)
            if gap < nearest:
                nearest = gap
            if gap < REACH and world.phase is not Phase.DYING and not _on_two_decks(body.edge, edge, world):
                for one, two in ((player, other), (other, player)):
                    for function in one[Collider].on_overlap:
                        function(world, one, two)
    world.next_collision_check = world.clock + (nearest - REACH) // (2 * TOP_STEP) + 1


def _on_two_decks(one: Edge, other: Edge, world: World) -> bool:
    across, down = (one, other) if one.direction.dx else (other, one)
    if not (across.direction.dx and down.direction.dy) or (down.x / TILE, across.y / TILE) not in world.board.bridges:
        return False
    return across.offset_of(down.x, across.y) is not None and down.offset_of(down.x, across.y) is not None


def _gap_by_portal(one: Body, other: Body) -> int:
    """A crossing is a place of its own: whatever it seems to pass over, it is reached only by its mouths."""
    edge, twin = one.edge, other.edge
    if edge.portal and twin.portal:
        if (edge.x, edge.y, edge.direction) == (twin.x, twin.y, twin.direction):
            return abs(one.offset - other.offset)
        if (edge.x, edge.y, edge.direction) == (twin.end_x, twin.end_y, twin.arrival.opposite):
            return abs(one.offset + other.offset - edge.length)
    return min(
        depth + other_depth + abs(x - other_x) + abs(y - other_y)
        for x, y, depth in _distances_to_mouths(one)
        for other_x, other_y, other_depth in _distances_to_mouths(other)
    )


def _distances_to_mouths(body: Body) -> tuple[tuple[int, int, int], ...]:
    edge = body.edge
    if edge.portal:
        return (edge.x, edge.y, body.offset), (edge.end_x, edge.end_y, edge.length - body.offset)
    return ((*edge.point(body.offset), 0),)

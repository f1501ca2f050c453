"""The collision system: it finds what Pac-Man touches, and calls what is bound to the overlap."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from pacman_nodes.game.world import Body, Component, Entity, World
from pacman_nodes.maze.geometry import TILE
from pacman_nodes.maze.graph import PORTAL_LENGTH, Edge
from pacman_nodes.maze.modes import Phase

# Less than a tile, so that nobody is caught through a wall, and more than the top step.
REACH = TILE * 6 // 10
Overlap = Callable[[World, Entity, Entity], None]


class Collider(Component):
    """Pac-Man can touch whatever has one."""

    on_overlap: Overlap  # it is called with the world, this entity and Pac-Man

    changes: ClassVar[bool] = False


def detect(world: World) -> None:
    """Call the function of each whom Pac-Man touches, and sleep for as long as nobody could come to."""
    pacman = world.pacman
    body = pacman.body
    x, y = body.edge.point(body.offset)
    nearest = PORTAL_LENGTH  # no portal can bring two actors together in less than its own length
    for other in world.manager.entities.values():
        if Collider not in other.parts:
            continue
        edge = other.body.edge
        if edge.portal or body.edge.portal:
            gap = _gap_by_portal(body, other.body)
        else:
            other_x, other_y = edge.point(other.body.offset)
            gap = abs(x - other_x) + abs(y - other_y)
        if gap < nearest:
            nearest = gap
        if gap < REACH and world.phase is not Phase.DYING and not on_two_decks(body.edge, edge, world):
            other[Collider].on_overlap(world, other, pacman)
    closing_speed = world.pacmans_longest_step + world.ghosts_longest_step
    world.next_collision_check = world.clock + (nearest - REACH) // closing_speed + 1


def on_two_decks(one: Edge, other: Edge, world: World) -> bool:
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

"""Eating pellets, and passing over keys, switches and the exit."""

from __future__ import annotations

from pacman_nodes.events import PelletEaten, PowerPelletEaten
from pacman_nodes.game.core.body import Body
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.fright import frighten
from pacman_nodes.maze.geometry import Position, Tile, tidy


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

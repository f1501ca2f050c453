"""Eating pellets."""

from __future__ import annotations

from pacman_nodes.game.core.body import Body
from pacman_nodes.game.core.entities import Component
from pacman_nodes.game.core.world import LEVEL_STATE, World
from pacman_nodes.game.events import LevelCleared, PelletEaten, PowerPelletEaten
from pacman_nodes.game.ghosts.fright import frighten
from pacman_nodes.game.modes import Phase
from pacman_nodes.maze.geometry import TILE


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

"""Telling when Pac-Man has made one move, as a search counts them: from tile to tile."""

from __future__ import annotations

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.core.world import World
from pacman_nodes.game.pacman.steering import Steering
from pacman_nodes.maze.geometry import HALF_TILE, TILE
from pacman_nodes.maze.modes import PLAY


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
        if self._pacman.body.stop == NEVER and world.phase is PLAY and world.clock:
            self._waited += steering.normal_speed
        return self._waited >= TILE

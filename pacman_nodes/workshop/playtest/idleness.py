"""Counting the ticks of a game in which nothing is going on."""

from __future__ import annotations

from pacman_nodes.events import Event, KeyTaken, ThingTouched
from pacman_nodes.features.gate import gates_of, switches_of
from pacman_nodes.game.bots.danger import train_tiles
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.movement import SLEEPING, GhostMovement
from pacman_nodes.maze.distances import distance_between
from pacman_nodes.maze.geometry import TILE, manhattan
from pacman_nodes.maze.graph import PORTAL_LENGTH
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.rules.schema import ticks

_QUIET_TICKS = ticks(0.3)
_NEAR = 8  # tiles
_LOOK_EVERY = 4  # Measuring along the paths on every tick would slow a playtest down.


class IdleMeter:
    """A tick is idle if Pac-Man has scored and touched nothing for a while, and no active ghost is near him."""

    def __init__(self, game: Game) -> None:
        self.idle_ticks = 0
        self._world = world_of(game)
        self._switches = switches_of(gates_of(self._world.board))
        self._score = self._quiet_for = 0
        self._is_alone = False

    def count(self, happened: list[Event]) -> None:
        """Call it after each tick of play."""
        world = self._world
        if world.score != self._score or ((happened or self._switches) and self._has_touched(happened)):
            self._score, self._quiet_for = world.score, 0
            return
        self._quiet_for += 1
        if self._quiet_for >= _QUIET_TICKS:
            if (self._quiet_for - _QUIET_TICKS) % _LOOK_EVERY == 0:
                self._is_alone = not self._ghost_is_near()
            self.idle_ticks += self._is_alone

    def _has_touched(self, happened: list[Event]) -> bool:
        here = self._world.pacman.body.position
        return any(manhattan(here, switch) < 0.2 for switch in self._switches) or any(
            isinstance(event, KeyTaken) or (isinstance(event, ThingTouched) and event.by == PACMAN)
            for event in happened
        )

    def _ghost_is_near(self) -> bool:
        body = self._world.pacman.body
        here = body.position
        if self._world.rush and any(manhattan(here, tile) <= _NEAR for tile in train_tiles(self._world)[:1]):
            return True
        mouths = (manhattan(here, body.graph.positions[edge.source]) for edge in body.graph.portals)
        may_take_portal = any(tiles <= _NEAR - PORTAL_LENGTH / TILE for tiles in mouths)
        for ghost in self._world.ghosts:
            movement, there = ghost[GhostMovement], ghost.body.position
            is_active = movement.task is not SLEEPING and not movement.is_home(ghost.body)
            if is_active and (may_take_portal or manhattan(here, there) <= _NEAR):
                units = distance_between(body.graph, here, there)
                if units is not None and units <= _NEAR * TILE:
                    return True
        return False

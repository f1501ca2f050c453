"""Noticing a ghost who should move and does not, or who does not get home."""

from __future__ import annotations

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.core.body import step_size
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.movement import RETURNING, SLEEPING, WAITING, GhostMovement
from pacman_nodes.maze.graph import Edge

_EVERY = 30  # ticks


class Watchdog:
    def __init__(self, game: Game) -> None:
        self.world = world_of(game)
        self.places: dict[str, tuple[Edge, int]] = {}
        self.still: dict[str, int] = {}
        self.deadlines: dict[tuple[str, int], int] = {}
        self.clock = 0

    def look(self) -> str:
        """Call it after every step. Returns what is stuck, or nothing."""
        world = self.world
        # Two ticks in a row are compared: over longer spans, a ghost may well be back where he was.
        if world.clock % _EVERY > 1 or world.clock == self.clock:
            return ""
        self.clock = world.clock
        for ghost in world.ghosts:
            movement, body, name = ghost[GhostMovement], ghost.body, ghost.name
            place = body.edge, body.offset
            if world.clock % _EVERY:
                shut_in = body.graph.all_open and not movement.options(body, world)
                # Staying put and resting must have an end.
                excused = movement.task in (WAITING, SLEEPING) or movement.due != NEVER or shut_in
                stands_still = self.places.get(name) == place and not excused
                self.still[name] = self.still.get(name, 0) + 1 if stands_still else 0
                if self.still[name] > 2:
                    return f"{name} stands still at {body.position}"
            self.places[name] = place
            if movement.task is RETURNING:
                way = body.edge.length + movement.map.way_home.distance[body.edge.target]
                due = world.clock + 2 * way // step_size(world.rules.ghosts.flee_speed) + 2 * _EVERY
                if world.clock > self.deadlines.setdefault((name, movement.eaten_at), due):
                    return f"{name} does not get home from {body.position}"
        return ""

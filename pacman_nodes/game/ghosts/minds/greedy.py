"""Two minds that look no further than the next tile."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.minds.base import Mind
from pacman_nodes.game.ghosts.minds.targets import target_of
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, TILE, UP
from pacman_nodes.maze.graph import Edge, units
from pacman_nodes.maze.modes import FREIGHT

_CLOCKWISE = (RIGHT, DOWN, LEFT, UP)


class DirectMind(Mind):
    """Steers straight at its target, and sometimes errs."""

    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
        if ghost[ModeCycle].mode is FREIGHT:
            return world.pick(options)
        best = _nearest(ghost, options, world)
        if world.roll(1000) < world.rules.ghosts.error_percent * 10:
            return world.pick([option for option in options if option is not best])
        return best


class ArcadeMind(Mind):
    """Chooses as the 1980 game does."""

    plans_ahead = True

    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
        if ghost[ModeCycle].mode is not FREIGHT:
            return _nearest(ghost, options, world)
        drawn = world.roll(4)
        return min(options, key=lambda option: (_CLOCKWISE.index(option.direction) - drawn) % 4)

    def emerge(self, exits: Sequence[Edge], told_to_reverse: bool) -> Edge | None:
        return next((edge for edge in exits if edge.direction is (RIGHT if told_to_reverse else LEFT)), None)


def _nearest(ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
    """The edge whose first tile is nearest the target. Edges come in the order that breaks ties."""
    x, y = options[0].x, options[0].y
    target_x, target_y = units(target_of(ghost, (x, y), world))
    nearest, least = options[0], inf
    for edge in options:
        across, down = x + edge.direction.dx * TILE - target_x, y + edge.direction.dy * TILE - target_y
        if (distance := across * across + down * down) < least:
            nearest, least = edge, distance
    return nearest

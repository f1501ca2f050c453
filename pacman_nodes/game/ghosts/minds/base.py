"""What every mind offers a ghost, the tile that each ghost aims at, and the two minds that look no further."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import dist, inf

from pacman_nodes.game.ghosts.guides import Aim
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.world import Body, Entity, World
from pacman_nodes.maze.geometry import DOWN, LEFT, RIGHT, TILE, UP, Direction, Position, Tile, tile_at
from pacman_nodes.maze.graph import Edge, units
from pacman_nodes.maze.modes import FREIGHT, SCATTER
from pacman_nodes.rules.schema import Aims

_CLOCKWISE = (RIGHT, DOWN, LEFT, UP)


class Mind(ABC):
    """A mind remembers nothing, so one object serves every ghost of every game."""

    plans_ahead = False  # whether it chooses a tile before the junction
    hunts_in_a_pack = False  # whether ATTACK goes for Pac-Man himself instead of the ghost's own aim

    @abstractmethod
    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge:
        """Pick one of two or more edges that leave the same node."""

    def emerge(self, exits: Sequence[Edge], told_to_reverse: bool) -> Edge | None:
        """Return the edge to take on coming out of the home, if that is not a choice like any other."""
        return None


def target_of(ghost: Entity, point: tuple[int, int], world: World) -> Position:
    """Return the target of a ghost in SCATTER or ATTACK who decides at `point`, which is in units."""
    cycle, ghost_map, aims = ghost[ModeCycle], world.board.ghosts[ghost.name], world.rules.aims
    if ghost_map.behaviour.aim and cycle.mode is not SCATTER and (target := ghost[Aim].target):
        return target
    if cycle.mode is SCATTER and not cycle.elroy_gear:
        return ghost_map.corner
    pacman = world.pacman.body
    tile = ahead_on_paths(pacman, 0) if aims.keep_to_paths else tile_at(*pacman.edge.point(pacman.offset))
    match ghost_map.spec.targeting:
        case "ahead" if aims.keep_to_paths:
            return ahead_on_paths(pacman, aims.pinky_lead)
        case "ahead":
            return _ahead(tile, pacman.heading, aims.pinky_lead, aims)
        case "flank":
            col, row = _ahead(tile, pacman.heading, aims.inky_lead, aims)
            leader_col, leader_row = _leaders_next_tile(world) or tile_at(*point)
            return 2 * col - leader_col, 2 * row - leader_row
        case "shy" if dist(tile, tile_at(*point)) < aims.clyde_shyness:
            return ghost_map.corner
    return tile


def _ahead(tile: Tile, facing: Direction, tiles: int, aims: Aims) -> Tile:
    dx, dy = (-1, -1) if facing is UP and aims.overflow_quirk else (facing.dx, facing.dy)
    return tile[0] + dx * tiles, tile[1] + dy * tiles


def _leaders_next_tile(world: World) -> Tile | None:
    if world.board.leader is None:
        return None
    body = world.manager.entities[world.board.leader].body
    return tile_at(*body.edge.point(body.edge.next_centre(body.offset)))


def ahead_on_paths(body: Body, tiles: int) -> Tile:
    """Return the place up to `tiles` straight ahead, stopping at a wall.

    From inside a portal, ahead begins at its far mouth.
    """
    edge = body.edge
    offset = max(body.offset + tiles * TILE, edge.length if edge.portal else 0)
    while offset > edge.length:
        onward = body.graph.exit(edge.target, edge.arrival)
        if onward is None or onward.portal:
            return tile_at(edge.end_x, edge.end_y)
        edge, offset = onward, offset - edge.length
    return tile_at(*edge.point(offset))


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
    """Return the edge whose first tile is nearest the target. Edges come in the order that breaks ties."""
    x, y = options[0].x, options[0].y
    target_x, target_y = units(target_of(ghost, (x, y), world))
    nearest, least = options[0], inf
    for edge in options:
        across, down = x + edge.direction.dx * TILE - target_x, y + edge.direction.dy * TILE - target_y
        if (distance := across * across + down * down) < least:
            nearest, least = edge, distance
    return nearest

"""The tile that each ghost aims at."""

from __future__ import annotations

from math import dist

from pacman_nodes.game.core.body import Body
from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.guides import Aim
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.maze.geometry import TILE, UP, Direction, Position, Tile, tile_at
from pacman_nodes.maze.modes import SCATTER
from pacman_nodes.rules.schema import Aims


def target_of(ghost: Entity, point: tuple[int, int], world: World) -> Position:
    """The target of a ghost in SCATTER or ATTACK who decides at `point`, which is in units."""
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
    """Up to `tiles` straight ahead, stopping at a wall. From inside a portal, ahead begins at its far mouth."""
    edge = body.edge
    offset = max(body.offset + tiles * TILE, edge.length if edge.portal else 0)
    while offset > edge.length:
        onward = body.graph.exit(edge.target, edge.arrival)
        if onward is None or onward.portal:
            return tile_at(edge.end_x, edge.end_y)
        edge, offset = onward, offset - edge.length
    return tile_at(*edge.point(offset))

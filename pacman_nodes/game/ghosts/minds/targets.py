"""The tile that each ghost aims at."""

from __future__ import annotations

from pacman_nodes.game.core.body import Body, tile_at
from pacman_nodes.game.core.entities import Entity
from pacman_nodes.game.core.world import World
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.modes import SCATTER
from pacman_nodes.game.rules.schema import Aims
from pacman_nodes.maze.geometry import TILE, UP, Direction, Position, Tile


def target_of(ghost: Entity, point: tuple[int, int], world: World) -> Position:
    """The aim of a ghost in SCATTER or ATTACK who decides at `point`, which is in units."""
    cycle, aims, name = ghost[ModeCycle], world.rules.aims, ghost.name
    corner = world.board.ghosts[name].corner
    if cycle.mode is SCATTER and not cycle.elroy_stage:
        return corner
    pacman = world.pacman.body
    if name == "pinky" and aims.keep_to_paths:
        return ahead_on_paths(pacman, aims.pinky_lead)
    pacman_tile = ahead_on_paths(pacman, 0) if aims.keep_to_paths else tile_at(*pacman.edge.point(pacman.offset))
    own = leader = tile_at(*point)
    if name == "inky" and (blinky := world.manager.entities.get("blinky")):
        edge = blinky.body.edge
        leader = tile_at(*edge.point(edge.next_centre(blinky.body.offset)))
    return attack_target(name, pacman_tile, pacman.heading, own, leader, corner, aims)


def attack_target(
    name: str, pacman: Tile, facing: Direction, own: Tile, blinky: Tile, corner: Position, aims: Aims
) -> Position:
    col, row = pacman
    dx, dy = (-1, -1) if facing is UP and aims.overflow_quirk else (facing.dx, facing.dy)
    if name == "pinky":
        return col + dx * aims.pinky_lead, row + dy * aims.pinky_lead
    if name == "inky":
        return 2 * (col + dx * aims.inky_lead) - blinky[0], 2 * (row + dy * aims.inky_lead) - blinky[1]
    if name == "clyde" and (col - own[0]) ** 2 + (row - own[1]) ** 2 < aims.clyde_shyness**2:
        return corner
    return pacman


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

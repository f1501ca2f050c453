"""Putting a ghost together from his components, and what happens when he meets Pac-Man."""

from __future__ import annotations

from pacman_nodes.events import GhostEaten
from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.collisions import Collider
from pacman_nodes.game.ghosts.guides import Aim, Patrol, Steer
from pacman_nodes.game.ghosts.minds import MINDS
from pacman_nodes.game.ghosts.mode_cycle import Fright, ModeCycle
from pacman_nodes.game.ghosts.moods import Nimble, Sleep
from pacman_nodes.game.ghosts.movement import SLEEPING, WAITING, GhostMovement
from pacman_nodes.game.timed import Shield
from pacman_nodes.game.world import Body, Component, Entity, World
from pacman_nodes.maze.modes import FREIGHT, Phase
from pacman_nodes.rules.schema import ticks


def make_ghost(world: World, name: str) -> Entity:
    ghost_map = world.board.ghosts[name]
    behaviour = ghost_map.behaviour
    body = Body(ghost_map.gated.graph(world.open_gates), *ghost_map.start)
    if name in world.hidden_ghosts:  # He sleeps where nothing can touch or wake him.
        return Entity.of(name, body, ModeCycle(), GhostMovement(ghost_map, MINDS[world.rules.ghosts.mind], SLEEPING))
    movement = GhostMovement(ghost_map, MINDS[world.rules.ghosts.mind], SLEEPING if behaviour.wakes_within else WAITING)
    parts: list[Component] = [ModeCycle(), movement, Collider(_meet_pacman)]
    if behaviour.wakes_within:
        parts.append(Sleep(behaviour.wakes_within))
    if behaviour.patrol:
        parts.append(Patrol(behaviour.patrol))
    if behaviour.steer:
        parts.append(Steer(behaviour.steer))
    if behaviour.aim:
        parts.append(Aim(behaviour.aim))
    if behaviour.nimble:
        parts.append(Nimble())
    return Entity.of(name, body, *parts)


def _meet_pacman(world: World, ghost: Entity, pacman: Entity) -> None:
    cycle = ghost[ModeCycle]
    if cycle.mode is FREIGHT:
        eat_ghost(ghost, world)
        if ticks(world.rules.pauses.ghost_eaten):
            world.freeze(Phase.GHOST_EATEN, world.rules.pauses.ghost_eaten)
    elif cycle.dangerous and not (
        Shield in pacman.parts or world.harmless_ghosts or ghost[GhostMovement].task is SLEEPING
    ):
        world.kill_pacman(ghost.name)


def eat_ghost(ghost: Entity, world: World) -> None:
    fright = world.pacman.get(Fright)
    points = fright.next_points(world) if fright else world.rules.points.ghosts[0]
    world.events.append(GhostEaten(ghost.name, ghost.body.position, points))
    world.award(points)
    world.ghosts_eaten += goal_of(world.board).boss in (None, ghost.name)
    ghost[GhostMovement].be_eaten(ghost, world)

"""Putting the entities of a life together from their components."""

from __future__ import annotations

from math import ceil

from msgspec.structs import astuple

from pacman_nodes.game.core.body import Body
from pacman_nodes.game.core.collisions import NON_PLAYER, PLAYER, Collider
from pacman_nodes.game.core.effects import Shield
from pacman_nodes.game.core.entities import Component, Entity
from pacman_nodes.game.core.world import LEVEL_STATE, World
from pacman_nodes.game.events import GhostEaten, PacmanDied
from pacman_nodes.game.fruit import FruitSpawner
from pacman_nodes.game.ghosts.elroy import Elroy
from pacman_nodes.game.ghosts.fright import Fright
from pacman_nodes.game.ghosts.minds import MINDS
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import GhostMovement
from pacman_nodes.game.ghosts.release import DotCounterRelease, TimedRelease
from pacman_nodes.game.modes import FREIGHT, Phase
from pacman_nodes.game.pacman.eating import PelletEater
from pacman_nodes.game.pacman.steering import Steering
from pacman_nodes.game.rules.schema import ticks
from pacman_nodes.maze.nodes import PACMAN


def make_pacman(world: World) -> Entity:
    parts: list[Component] = [Steering(), PelletEater(), Collider(PLAYER)]
    if shield := ticks(world.rules.pacman.shield):
        parts.append(Shield(shield))
    return Entity.of(PACMAN, _at_start(world), *parts)


def make_ghost(world: World, name: str) -> Entity:
    ghost_map = world.board.ghosts[name]
    body = Body(ghost_map.roaming, *ghost_map.start)
    movement = GhostMovement(ghost_map, MINDS[world.rules.ghosts.mind])
    return Entity.of(name, body, ModeCycle(), movement, Collider(NON_PLAYER, (_meet_pacman,)))


def make_level_state(world: World) -> Entity:
    """The unseen entity that counts pellets. It alone lasts through all the lives spent on a level."""
    rules, total = world.rules, world.pellets_left
    fruit = [
        (total - ceil(total * percent / 100), kind)
        for kind in astuple(rules.fruit)
        if kind
        for percent in kind.at_percent
    ]
    counters = rules.release.dot_counters
    parts: list[Component] = [
        DotCounterRelease(counters) if counters else TimedRelease(),
        FruitSpawner(tuple(sorted(fruit, key=lambda entry: -entry[0]))),
    ]
    if rules.elroy:
        parts.append(Elroy(rules.elroy))
    return Entity.of(LEVEL_STATE, _at_start(world), *parts)


def _at_start(world: World) -> Body:
    assert world.board.start
    return Body(world.board.pacman, *world.board.start)


def _meet_pacman(world: World, ghost: Entity, pacman: Entity) -> None:
    cycle = ghost[ModeCycle]
    if cycle.mode is FREIGHT:
        points = pacman[Fright].next_points(world)
        world.events.append(GhostEaten(ghost.name, ghost.body.position, points))
        world.award(points)
        ghost[GhostMovement].be_eaten(ghost, world)
        if ticks(world.rules.pauses.ghost_eaten):
            world.freeze(Phase.GHOST_EATEN, world.rules.pauses.ghost_eaten)
    elif cycle.dangerous and Shield not in pacman.parts:
        world.lives -= 1
        world.deaths += 1
        world.events.append(PacmanDied(ghost.name, pacman.body.position))
        world.freeze(Phase.DYING, world.rules.pauses.death)

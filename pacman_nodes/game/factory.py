"""Putting the entities of a life together from their components."""

from __future__ import annotations

from pacman_nodes.events import GhostEaten
from pacman_nodes.game.core.body import Body
from pacman_nodes.game.core.collisions import Collider
from pacman_nodes.game.core.effects import Shield
from pacman_nodes.game.core.entities import Component, Entity
from pacman_nodes.game.core.world import LEVEL_STATE, LevelListener, World
from pacman_nodes.game.feature_runner import FeatureRunner
from pacman_nodes.game.fruit import FruitSpawner
from pacman_nodes.game.ghosts.elroy import Elroy
from pacman_nodes.game.ghosts.fright import Fright
from pacman_nodes.game.ghosts.guides import Aim, Patrol, Steer
from pacman_nodes.game.ghosts.minds import MINDS
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import SLEEPING, WAITING, GhostMovement
from pacman_nodes.game.ghosts.nimble import Nimble
from pacman_nodes.game.ghosts.release import DotCounterRelease, TimedRelease
from pacman_nodes.game.ghosts.sleep import Sleep
from pacman_nodes.game.pacman.steering import Steering
from pacman_nodes.game.rush import Rush
from pacman_nodes.maze.modes import FREIGHT, Phase
from pacman_nodes.maze.nodes import PACMAN
from pacman_nodes.rules.schema import ticks


def make_pacman(world: World) -> Entity:
    parts: list[Component] = [Steering()]
    if shield := ticks(world.rules.pacman.shield):
        parts.append(Shield(shield))
    return Entity.of(PACMAN, _at_start(world), *parts)


def make_ghost(world: World, name: str) -> Entity:
    ghost_map = world.board.ghosts[name]
    behaviour = ghost_map.behaviour
    body = Body(ghost_map.gated.graph(world.open_gates), *ghost_map.start)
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


def make_level_state(world: World) -> Entity:
    """The unseen entity whose parts listen to the level. It alone lasts through all the lives spent on a level."""
    rules = world.rules
    parts: list[LevelListener] = [
        FeatureRunner.of(world)
    ]  # It is first, so that the others find the gates as they are.
    if rules.release.dot_counters:
        parts.append(DotCounterRelease(rules.release.dot_counters))
    if (release := TimedRelease.of(world)).waits:
        parts.append(release)
    if rules.elroy:
        parts.append(Elroy(rules.elroy))
    parts.append(Rush.on(world.board) if world.rush else FruitSpawner.of(world))
    return Entity.of(LEVEL_STATE, _at_start(world), *parts)


def _at_start(world: World) -> Body:
    assert world.board.start
    graph, (edge, offset) = world.board.pacman_gated.graph(world.open_gates), world.board.start
    if not offset and edge in graph.hidden:  # a gate has shut it since his last life
        return Body(graph, *graph.standing(edge.source, edge.direction))
    return Body(graph, edge, offset)


def _meet_pacman(world: World, ghost: Entity, pacman: Entity) -> None:
    cycle = ghost[ModeCycle]
    if cycle.mode is FREIGHT:
        points = pacman[Fright].next_points(world)
        world.events.append(GhostEaten(ghost.name, ghost.body.position, points))
        world.award(points)
        world.ghosts_eaten += 1
        ghost[GhostMovement].be_eaten(ghost, world)
        if ticks(world.rules.pauses.ghost_eaten):
            world.freeze(Phase.GHOST_EATEN, world.rules.pauses.ghost_eaten)
    elif cycle.dangerous and Shield not in pacman.parts and ghost[GhostMovement].task is not SLEEPING:
        world.kill_pacman(ghost.name)

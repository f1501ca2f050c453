"""What a level can put before a ghost's mind: a round to walk, or functions that aim and steer him."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from numbers import Real
from typing import TypeGuard

from pacman_nodes.files.problems import brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.world import Component, Entity, World
from pacman_nodes.maze.functions import LevelFunction
from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.maze.graph import Edge, Graph, cached_routes_to
from pacman_nodes.maze.modes import ATTACK
from pacman_nodes.maze.nodes import At, Node

_FURTHEST_TARGET = 10_000  # tiles; the minds' sums stay below NEVER


class Guide(Component):
    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge | None:
        """Return the edge to take from the node that he is on, or None to leave it to his mind."""
        raise NotImplementedError


Guide.role = Guide


class Patrol(Guide):
    stops: tuple[int, ...]
    index: int = 0  # of the stop that he is making for

    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge | None:
        """Unlike a hunter he may turn round. He passes over a stop that a gate cuts off."""
        if not ghost[ModeCycle].dangerous:
            return None
        edge, self.index = self.onward(patrol_area(ghost, world), ghost.body.edge.target, self.index)
        return edge

    def onward(self, area: Graph, node: int, index: int) -> tuple[Edge | None, int]:
        """Return his edge from a node while he makes for the stop `index`, and the stop that he makes for then."""
        for later in range(index, index + len(self.stops)):
            next_edge = cached_routes_to(area, self.stops[later % len(self.stops)]).next_edge
            if node in next_edge:  # it lacks the stop that he is on
                return next_edge[node], later % len(self.stops)
        return None, index


def patrol_area(ghost: Entity, world: World) -> Graph:
    return world.board.ghosts[ghost.name].gated_area.graph(world.open_gates)


class Steer(Guide):
    function: LevelFunction

    def choose(self, ghost: Entity, options: Sequence[Edge], world: World) -> Edge | None:
        return (
            world.ask(self.function, partial(_edge_of, options), world.owner.ghosts[ghost.name])
            if len(options) > 1
            else None
        )


class Aim(Component):
    """It asks once a tick, so that reading a ghost's target never runs the level's code."""

    function: LevelFunction
    target: Position | None = None

    def polls(self, world: World) -> bool:
        return True

    def poll(self, entity: Entity, world: World) -> None:
        if entity[ModeCycle].mode is ATTACK:
            self.target = world.ask(self.function, _position_of, world.owner.ghosts[entity.name])


def _edge_of(options: Sequence[Edge], result: object) -> Edge:
    for edge in options:
        if edge.direction is result:
            return edge
    ways = ", ".join(repr(edge.direction) for edge in options)
    hint = "a ghost does not turn round at a junction; " if isinstance(result, Direction) else ""
    raise MisuseError(f"{hint}return one of ghost.ways ({ways}), not {brief(result)}")


def _position_of(result: object) -> Position:
    match result:
        case At(col, row) | Node(position=(col, row)) | (col, row) if _is_coordinate(col) and _is_coordinate(row):
            return col, row
    raise MisuseError(f"return a position (col, row), not {brief(result)}")


def _is_coordinate(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and abs(float(value)) <= _FURTHEST_TARGET

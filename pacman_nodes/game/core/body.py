"""Being on an edge, and moving along it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.core.entities import Component, Entity
from pacman_nodes.maze.geometry import TILE, Direction, Position
from pacman_nodes.maze.graph import Edge, Graph
from pacman_nodes.rules.schema import TOP_STEP, UNITS_PER_PERCENT

if TYPE_CHECKING:
    from pacman_nodes.game.core.world import World


class Driver(Component):
    """The part that decides where a body goes and how fast."""

    def arrive(self, entity: Entity, world: World) -> None:
        """The body has come to its stop. Give it a later one, or halt it."""
        raise NotImplementedError

    def update_speed(self, entity: Entity, world: World) -> None:
        """Something that speed depends on has changed."""
        raise NotImplementedError


Driver.role = Driver


class Body(Component):
    """An edge and a distance along it. Until `stop` there is nothing to decide, so a tick is one addition."""

    graph: Graph
    edge: Edge
    offset: int
    speed: int = 0
    stop: int = NEVER  # NEVER while it stands still

    def update(self, entity: Entity, world: World) -> None:
        driver: Driver = entity.parts[Driver]  # type: ignore[assignment]
        left = self.speed
        while self.offset + left >= self.stop:
            left -= self.stop - self.offset
            self.offset = self.stop
            driver.arrive(entity, world)
        if self.stop != NEVER:
            self.offset += left

    def take(self, edge: Edge) -> None:
        self.edge = edge
        self.offset = 0

    def turn_back(self) -> bool:
        """Reverse on the spot, if the graph has a way back. A gate that has shut holds nobody on its edge."""
        graph = self.graph
        if graph.all_open and self.offset < self.edge.length:
            graph = graph.all_open
        back = graph.way_back(self.edge)
        if back:
            self.edge = back
            self.offset = back.length - self.offset
        return back is not None

    def halt(self) -> None:
        self.speed = 0
        self.stop = NEVER

    @property
    def position(self) -> Position:
        x, y = self.edge.point(self.offset)
        return x / TILE, y / TILE

    @property
    def heading(self) -> Direction:
        return self.edge.heading(self.offset)


def step_size(percent: float, *factors: int) -> int:
    """Units a tick at a speed from the rules, scaled by each of `factors` per cent."""
    size = round(percent * UNITS_PER_PERCENT)
    for factor in factors:
        size = size * factor // 100
    return max(1, min(TOP_STEP, size))

"""How a ghost moves: waiting, leaving the home, roaming by his mind, and running back."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.ghosts.guides import Guide
from pacman_nodes.game.ghosts.minds.base import Mind
from pacman_nodes.game.ghosts.mode_cycle import GhostDriver, ModeCycle, end_fright_if_all_revived
from pacman_nodes.game.timed import speed_factor
from pacman_nodes.game.world import Body, Entity, World, step_size
from pacman_nodes.maze.board import GhostMap
from pacman_nodes.maze.geometry import LEFT, TILE
from pacman_nodes.maze.graph import Edge, Spot
from pacman_nodes.maze.modes import FLEE, FREIGHT
from pacman_nodes.rules.schema import ticks


class Task(Enum):
    WAITING = auto()
    LEAVING = auto()
    ROAMING = auto()
    RETURNING = auto()
    RESTING = auto()
    SLEEPING = auto()


WAITING, LEAVING, ROAMING, RETURNING, RESTING, SLEEPING = Task


class GhostMovement(GhostDriver):
    map: GhostMap
    mind: Mind
    task: Task = WAITING
    staying_put: bool = False
    reversing: bool = False
    next_exit: Edge | None = None  # the exit from the next node, if the mind has chosen it early
    normal_speed: int = 0
    tunnel_speed: int = 0  # on slow stretches
    eaten_at: int = -1

    def awake(self, entity: Entity, world: World) -> None:
        if stay := ticks(world.rules.ghosts.stay_put + self.map.behaviour.delay):
            self.staying_put = True
            world.wake(self, stay + 1)
        self.update_speed(entity, world)

    def update(self, entity: Entity, world: World) -> None:
        self.staying_put = False
        if self.task is RESTING:
            self._revive(entity, world)
        self.update_speed(entity, world)

    def is_home(self, body: Body) -> bool:
        if self.map.revive_node == self.map.door:
            return self.task is WAITING or self.task is RESTING
        inside = self.map.way_out
        return body.edge.source in inside or (body.edge.target in inside and body.offset > 0)

    def release(self, entity: Entity, world: World) -> None:
        body = entity.body
        self.task = LEAVING
        if body.edge.target != self.map.door and body.edge.target not in self.map.way_out:
            self.task = ROAMING  # An effect has moved him in his sleep.
        if body.edge.target == self.map.door and body.offset == body.edge.length:
            self.task, self.reversing = ROAMING, False
            # Whoever starts on the doorstep sets off the way he faces.
            on_doorstep = self.map.revive_node != self.map.door and Guide not in entity.parts
            if on_doorstep and (first := body.graph.exit(self.map.door, LEFT)):
                body.take(first)
        self.update_speed(entity, world)

    def gates_changed(self, entity: Entity, world: World) -> None:
        body = entity.body
        if self.task is not RETURNING and self.task is not RESTING:
            body.graph, self.next_exit = self.map.gated.graph(world.open_gates), None
            if body.stop == NEVER:
                self._set_speed_and_stop(body)  # he may have been shut in

    def options(self, body: Body, world: World) -> Sequence[Edge]:
        """Return the edges that he can choose from at his next node or, until he is out, at his door."""
        if self.task is not ROAMING:
            return self.map.gated.graph(world.open_gates).exits[self.map.door]
        return body.graph.onward[body.edge]

    def put_on(self, spot: Spot, entity: Entity, world: World) -> None:
        """Have him go on from another place in the maze. A sleeper sleeps on there."""
        if self.task is not RETURNING and self.task is not RESTING:
            (entity.body.edge, entity.body.offset), self.next_exit = spot, None
            self.task = SLEEPING if self.task is SLEEPING else ROAMING
            self.update_speed(entity, world)

    def be_eaten(self, entity: Entity, world: World) -> None:
        body, distance = entity.body, self.map.way_home.distance
        body.graph = self.map.homeward
        onward = body.edge.length - body.offset + distance[body.edge.target]
        if body.offset + distance.get(body.edge.source, onward) < onward:
            body.turn_back()
        self.task, self.staying_put, self.reversing, self.next_exit = RETURNING, False, False, None
        self.eaten_at, self.due = world.tick, NEVER
        entity[ModeCycle].change(entity, world, FLEE)

    def reverse(self, entity: Entity, world: World) -> None:
        if self.task is RETURNING or self.task is RESTING:
            return
        self.reversing = True
        if self.task is ROAMING and world.rules.modes.reversal == "at_once":
            self.turn_back(entity.body)
        self._set_speed_and_stop(entity.body)

    def update_speed(self, entity: Entity, world: World) -> None:
        rules, cycle, elroy = world.rules.ghosts, entity[ModeCycle], world.rules.elroy
        if cycle.mode is FLEE:
            self.normal_speed = self.tunnel_speed = step_size(rules.flee_speed)
        else:
            speed = rules.speed
            if self.task is not ROAMING:
                speed = rules.home_speed
            elif cycle.mode is FREIGHT:
                speed = rules.fright_speed
            elif cycle.elroy_gear and elroy:
                speed = elroy.speed_1 if cycle.elroy_gear == 1 else elroy.speed_2
            speed *= self.map.behaviour.speed / 100
            factors = world.speed_percent, speed_factor(entity)
            self.normal_speed = step_size(speed, *factors)
            self.tunnel_speed = step_size(min(speed, rules.tunnel_speed), *factors)
        if self.normal_speed > world.ghosts_longest_step:
            world.ghosts_longest_step, world.next_collision_check = self.normal_speed, 0
        self._set_speed_and_stop(entity.body)

    def arrive(self, entity: Entity, world: World) -> None:
        body = entity.body
        edge = body.edge
        if self.reversing and self.task is ROAMING and edge.next_centre(body.offset - 1) == body.offset:
            self.turn_back(body)
        if body.offset == body.edge.length:
            onward = self._bounce(body) if self.task is WAITING else self._next_edge(entity, world)
            if onward is None:
                body.halt()
                return
            body.take(onward)
            if self.task is WAITING and not (onward.slow or edge.slow):
                body.stop = onward.length  # most of the stops in a game are these, and nothing else changes
                return
        plans = self.task is ROAMING and self.mind.plans_ahead and self.next_exit is None
        if plans and body.edge.length - body.offset <= TILE:
            self.next_exit = self._choose(entity, world)
        self._set_speed_and_stop(body)

    def _choose(self, entity: Entity, world: World) -> Edge | None:
        options = self.options(entity.body, world)
        if len(options) > 1:
            return self.mind.choose(entity, options, world)
        return options[0] if options else None

    def _guided(self, entity: Entity, options: Sequence[Edge], world: World) -> Edge | None:
        """Return the edge that a player, or else the level, has him take."""
        ordered = world.orders.get(entity.name) if world.orders else None
        for option in options:
            if option.direction is ordered:
                return option
        guide = entity.get(Guide)
        return guide.choose(entity, options, world) if guide else None

    def _next_edge(self, entity: Entity, world: World) -> Edge | None:
        """Return the edge to take from the node that he is on, or None if he stays there."""
        node = entity.body.edge.target
        if self.task is RETURNING and node == self.map.revive_node:
            self._reach_home(entity, world)
            if self.task is ROAMING:
                return self._come_out(entity, world)
        if self.task is ROAMING:
            planned, self.next_exit = self.next_exit, None
            if world.orders or Guide in entity.parts:
                planned = self._guided(entity, self.options(entity.body, world), world) or planned
            return planned or self._choose(entity, world)
        if self.task is RETURNING:
            return self.map.way_home.next_edge[node]
        if self.task is LEAVING:
            return self._come_out(entity, world) if node == self.map.door else self.map.way_out[node]
        return self._bounce(entity.body) if self.task is WAITING else None

    def _bounce(self, body: Body) -> Edge | None:
        """Go onward between his own nodes, or else back."""
        found = None
        for edge in body.graph.exits[body.edge.target]:
            if edge.target in self.map.own_nodes and (found is None or edge.direction is body.edge.arrival):
                found = edge
        return found

    def _come_out(self, entity: Entity, world: World) -> Edge | None:
        self.task = ROAMING
        self.update_speed(entity, world)
        told_to_reverse, self.reversing = self.reversing, False
        guided = self._guided(entity, self.options(entity.body, world), world)
        exits = entity.body.graph.exits[self.map.door]
        return guided or self.mind.emerge(exits, told_to_reverse) or self._choose(entity, world)

    def _reach_home(self, entity: Entity, world: World) -> None:
        # Without a home to hide in, he would revive right under whoever ate him.
        if self.map.revive_node == self.map.door and (rest := ticks(world.rules.ghosts.rest)):
            self.task = RESTING
            world.wake(self, rest)
        else:
            self._revive(entity, world)

    def _revive(self, entity: Entity, world: World) -> None:
        entity.body.graph = self.map.gated.graph(world.open_gates)
        self.task = WAITING
        entity[ModeCycle].recover(entity, world)
        for listener in world.listeners:
            listener.ghost_revived(entity, world)
        end_fright_if_all_revived(world)

    def turn_back(self, body: Body) -> None:
        if body.turn_back():
            self.reversing, self.next_exit = False, None

    def _set_speed_and_stop(self, body: Body) -> None:
        """Set the speed, and the next place at which anything changes."""
        if self.staying_put or self.task is RESTING or self.task is SLEEPING:
            body.halt()
            return
        edge, offset = body.edge, body.offset
        speed, stop = self.normal_speed, edge.length
        if edge.slow:
            begins, ends = edge.slow
            if offset < begins:
                stop = begins
            elif offset < ends:
                speed, stop = self.tunnel_speed, ends
        if self.task is ROAMING:
            if self.reversing:
                stop = min(stop, edge.next_centre(offset))
            if self.mind.plans_ahead and offset < edge.length - TILE < stop:
                stop = edge.length - TILE
        body.speed = speed
        body.stop = stop

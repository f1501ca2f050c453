"""How a ghost moves: waiting, leaving the home, roaming by his mind, and running back."""

from __future__ import annotations

from enum import Enum, auto

from pacman_nodes.game.core.body import Body, step_size
from pacman_nodes.game.core.effects import speed_factor
from pacman_nodes.game.core.entities import NEVER, Entity
from pacman_nodes.game.core.world import KEEPER, World
from pacman_nodes.game.ghosts.fright import end_fright_if_all_revived
from pacman_nodes.game.ghosts.minds.base import Mind
from pacman_nodes.game.ghosts.mode_cycle import GhostDriver, Mood
from pacman_nodes.game.modes import FLEE, FREIGHT
from pacman_nodes.game.pacman.steering import PelletWatcher
from pacman_nodes.game.rules.schema import ticks
from pacman_nodes.maze.board import GhostMap
from pacman_nodes.maze.geometry import LEFT, TILE
from pacman_nodes.maze.graph import Edge


class Errand(Enum):
    WAITING = auto()
    LEAVING = auto()
    ROAMING = auto()
    RETURNING = auto()
    RESTING = auto()


WAITING, LEAVING, ROAMING, RETURNING, RESTING = Errand


class Gate(PelletWatcher):
    """The part of the keeper that lets ghosts out."""

    def ghost_revived(self, ghost: Entity, world: World) -> None:
        raise NotImplementedError


Gate.role = Gate


class Pilot(GhostDriver):
    map: GhostMap
    mind: Mind
    errand: Errand = WAITING
    asleep: bool = False
    reversing: bool = False
    plan: Edge | None = None  # the exit from the next node, if the mind has chosen it early
    cruise: int = 0
    crawl: int = 0  # on slow stretches
    eaten_at: int = -1

    def awake(self, entity: Entity, world: World) -> None:
        if stay := ticks(world.rules.ghosts.stay_put):
            self.asleep = True
            world.wake(self, stay + 1)
        self.retune(entity, world)

    def update(self, entity: Entity, world: World) -> None:
        self.asleep = False
        if self.errand is RESTING:
            self._revive(entity, world)
        self.retune(entity, world)

    def is_home(self, body: Body) -> bool:
        if self.map.bed == self.map.door:
            return self.errand is WAITING or self.errand is RESTING
        inside = self.map.way_out
        return body.edge.source in inside or (body.edge.target in inside and body.offset > 0)

    def release(self, entity: Entity, world: World) -> None:
        body = entity.body
        self.errand = LEAVING
        if body.edge.target == self.map.door and body.offset == body.edge.length:
            self.errand, self.reversing = ROAMING, False
            # Whoever starts on the doorstep sets off the way he faces.
            if self.map.bed != self.map.door and (first := body.graph.exit(self.map.door, LEFT)):
                body.take(first)
        self.retune(entity, world)

    def be_eaten(self, entity: Entity, world: World) -> None:
        body, distance = entity.body, self.map.way_home.distance
        body.graph = self.map.homeward
        onward = body.edge.length - body.offset + distance[body.edge.target]
        if body.offset + distance.get(body.edge.source, onward) < onward:
            body.turn_back()
        self.errand, self.asleep, self.reversing, self.plan = RETURNING, False, False, None
        self.eaten_at, self.due = world.tick, NEVER
        entity[Mood].change(entity, world, FLEE)

    def reverse(self, entity: Entity, world: World) -> None:
        if self.errand is RETURNING or self.errand is RESTING:
            return
        self.reversing = True
        if self.errand is ROAMING and world.rules.modes.reversal == "at_once":
            self._turn_back(entity.body)
        self._set_pace(entity.body)

    def retune(self, entity: Entity, world: World) -> None:
        rules, mood, elroy = world.rules.ghosts, entity[Mood], world.rules.elroy
        if mood.mode is FLEE:
            self.cruise = self.crawl = step_size(rules.flee_speed)
        else:
            speed = rules.speed
            if self.errand is not ROAMING:
                speed = rules.home_speed
            elif mood.mode is FREIGHT:
                speed = rules.fright_speed
            elif mood.fury and elroy:
                speed = elroy.speed_1 if mood.fury == 1 else elroy.speed_2
            factors = world.lap_percent, speed_factor(entity)
            self.cruise = step_size(speed, *factors)
            self.crawl = step_size(min(speed, rules.tunnel_speed), *factors)
        self._set_pace(entity.body)

    def arrive(self, entity: Entity, world: World) -> None:
        body = entity.body
        edge = body.edge
        if self.reversing and self.errand is ROAMING and edge.next_centre(body.offset - 1) == body.offset:
            self._turn_back(body)
        if body.offset == body.edge.length:
            onward = self._roam(entity, world) if self.errand is ROAMING else self._run_errand(entity, world)
            if onward is None:
                body.halt()
                return
            body.take(onward)
        if self.mind.plans_ahead and self.errand is ROAMING and body.edge.length - body.offset <= TILE:
            self.plan = self.plan or self._choose(entity, world)
        self._set_pace(body)

    def _roam(self, entity: Entity, world: World) -> Edge:
        edge, self.plan = self.plan or self._choose(entity, world), None
        return edge

    def _choose(self, entity: Entity, world: World) -> Edge:
        """Going back is an option only at a dead end."""
        edge = entity.body.edge
        exits = entity.body.graph.exits[edge.target]
        back = edge.arrival.opposite if edge.length else None
        options = [option for option in exits if option.direction is not back] or exits
        return options[0] if len(options) == 1 else self.mind.choose(entity, options, world)

    def _run_errand(self, entity: Entity, world: World) -> Edge | None:
        body = entity.body
        node = body.edge.target
        if self.errand is RETURNING:
            if node != self.map.bed:
                return self.map.way_home.next_edge[node]
            # Without a home to hide in, he would revive right under whoever ate him.
            if self.map.bed == self.map.door and (rest := ticks(world.rules.ghosts.rest)):
                self.errand = RESTING
                world.wake(self, rest)
                return None
            self._revive(entity, world)
        if self.errand is WAITING:
            bounces = [edge for edge in body.graph.exits[node] if edge.target in self.map.own_nodes]
            return next(
                (edge for edge in bounces if edge.direction is body.edge.arrival), bounces[0] if bounces else None
            )
        if self.errand is LEAVING and node != self.map.door:
            return self.map.way_out[node]
        self.errand = ROAMING
        self.retune(entity, world)
        signalled, self.reversing = self.reversing, False
        return self.mind.emerge(body.graph.exits[node], signalled) or self._choose(entity, world)

    def _revive(self, entity: Entity, world: World) -> None:
        entity.body.graph = self.map.roaming
        self.errand = WAITING
        entity[Mood].recover(entity, world)
        world.manager.entities[KEEPER][Gate].ghost_revived(entity, world)
        end_fright_if_all_revived(world)

    def _turn_back(self, body: Body) -> None:
        if body.turn_back():
            self.reversing, self.plan = False, None

    def _set_pace(self, body: Body) -> None:
        """Set the speed, and the next place at which anything changes."""
        if self.asleep or self.errand is RESTING:
            body.halt()
            return
        edge, offset = body.edge, body.offset
        speed, stop = self.cruise, edge.length
        if edge.slow:
            begins, ends = edge.slow
            if offset < begins:
                stop = begins
            elif offset < ends:
                speed, stop = self.crawl, ends
        if self.errand is ROAMING:
            if self.reversing:
                stop = min(stop, edge.next_centre(offset))
            if self.mind.plans_ahead and offset < edge.length - TILE:
                stop = min(stop, edge.length - TILE)
        body.speed, body.stop = speed, stop

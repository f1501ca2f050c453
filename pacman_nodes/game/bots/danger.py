"""How soon a ghost could hurt Pac-Man on each place. Times are in tiles of Pac-Man's own travel."""

from __future__ import annotations

from heapq import heappop, heappush
from math import dist, inf
from typing import Any

from pacman_nodes.game.ghosts.guides import Guide, Patrol, patrol_area
from pacman_nodes.game.ghosts.mode_cycle import Fright, ModeCycle
from pacman_nodes.game.ghosts.moods import WAKING_TICKS, Sleep
from pacman_nodes.game.ghosts.movement import ROAMING, SLEEPING, GhostMovement
from pacman_nodes.game.timed import Shield, ticks_left
from pacman_nodes.game.train import Train
from pacman_nodes.game.world import LEVEL_STATE, Entity, World
from pacman_nodes.loading.solver.places import Places
from pacman_nodes.maze.geometry import HALF_TILE, TILE, Position, nearest_tile
from pacman_nodes.maze.graph import Edge, Graph, units
from pacman_nodes.maze.modes import FLEE, FREIGHT

HORIZON = 20
_MOST_PLACES = 130  # for one ghost, since an open room has a thousand within the horizon
_MOST_TABLES = 4096
_CLEAR_OF_HIM = 7  # footsteps

Distances = dict[int, float]


class GhostDistances:
    """The tiles from a ghost to the places near him. Each table is worked out once, and serves many games."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._tables: dict[tuple[Graph, Edge, int], Distances] = {}
        self._beyond_edges: dict[tuple[Graph, Edge], Distances] = {}
        self._on_edges: dict[Edge, list[tuple[float, int]]] = {}
        points = (units(position) for position in places.at if position)
        self._odd_points = [(x, y) for x, y in points if x % HALF_TILE or y % HALF_TILE]  # as beside a switch

    def ahead_of(self, graph: Graph, edge: Edge, offset: int) -> Distances:
        key = graph, edge, offset
        if key not in self._tables:
            _make_room(self._tables)
            self._tables[key] = self._from_offset(graph, edge, offset)
        return self._tables[key]

    def along_round(self, patrol: Patrol, area: Graph, edge: Edge, offset: int) -> Distances | None:
        """Return only the places that a guard will pass, or None if gates have cut him off from his round."""
        table = self._on_own_edge(edge, offset)
        so_far, index = edge.length / TILE - offset / TILE, patrol.index
        while so_far <= HORIZON:
            onward, index = patrol.onward(area, edge.target, index)
            if onward is None:
                return None
            for tiles, place in self.on_edge(onward):
                table.setdefault(place, so_far + tiles)
            edge, so_far = onward, so_far + onward.length / TILE
        return table

    def on_edge(self, edge: Edge) -> list[tuple[float, int]]:
        """Return Pac-Man's places along a ghost's edge, each with the tiles from its start."""
        if edge not in self._on_edges:
            places, found = self._places, []
            for offset in self._offsets(edge):
                x, y = edge.point(offset)
                position = x / TILE, y / TILE
                on_bridge = position in places.board.bridges
                here = places.decks.get((position, bool(edge.direction.dy))) if on_bridge else places.at.get(position)
                found += [(offset / TILE, place) for place in here or ()]
            self._on_edges[edge] = found
        return self._on_edges[edge]

    def near(self, edge: Edge, offset: int) -> list[int]:
        """Return Pac-Man's places on the next tile along an edge."""
        ahead = edge.next_centre(offset) / TILE
        return [place for tiles, place in self.on_edge(edge) if abs(tiles - ahead) <= 0.5]

    def _offsets(self, edge: Edge) -> list[int]:
        if edge.portal:
            return [0, edge.length]
        odd = [offset for point in self._odd_points if (offset := edge.offset_of(*point)) is not None]
        return sorted({*range(0, edge.length + 1, HALF_TILE), *odd})

    def _on_own_edge(self, edge: Edge, offset: int) -> Distances:
        """Ghosts seldom turn round, so only the tile just behind one counts as his.

        A portal has no places but its mouths. He holds the one behind him, since whoever crosses to it meets him.
        """
        past = offset / TILE
        if edge.portal:
            return {place: max(0, tiles - past) for tiles, place in self.on_edge(edge)}
        return {place: abs(tiles - past) for tiles, place in self.on_edge(edge) if tiles >= past - 1}

    def _from_offset(self, graph: Graph, edge: Edge, offset: int) -> Distances:
        if (graph, edge) not in self._beyond_edges:
            _make_room(self._beyond_edges)
            self._beyond_edges[graph, edge] = self._search_beyond(graph, edge)
        to_go = (edge.length - offset) / TILE
        beyond = self._beyond_edges[graph, edge]
        table = {place: to_go + tiles for place, tiles in beyond.items() if to_go + tiles < HORIZON + 1}
        return table | self._on_own_edge(edge, offset)

    def _search_beyond(self, graph: Graph, first: Edge) -> Distances:
        table: Distances = {}
        heap, seen, count = [(0.0, 0, first)], set(), 0
        while heap and len(table) < _MOST_PLACES:
            so_far, _, edge = heappop(heap)
            if edge.target in seen or so_far > HORIZON:
                continue
            seen.add(edge.target)
            exits = graph.exits.get(edge.target, ())
            for onward in exits:
                if onward.direction is not edge.arrival.opposite or len(exits) == 1 or not edge.length:
                    for tiles, place in self.on_edge(onward):
                        if so_far + tiles < table.get(place, HORIZON + 1):
                            table[place] = so_far + tiles
                    count += 1
                    heappush(heap, (so_far + onward.length / TILE, count, onward))
        return table


def _make_room(tables: dict[Any, Distances]) -> None:
    if len(tables) >= _MOST_TABLES:
        del tables[next(iter(tables))]


class GhostTimes(dict[int, float]):
    """By place, for one moment of a game. Each is worked out when it is first asked for."""

    def __init__(self, world: World, distances: GhostDistances, step: int) -> None:
        """`step` is Pac-Man's, in units a tick."""
        self.fright_time = ticks_left(world.pacman, Fright, world) * step / TILE
        shield_time = ticks_left(world.pacman, Shield, world) * step / TILE
        self._shield_time = shield_time
        shield_time = inf if world.harmless_ghosts else shield_time
        self.is_untouchable = shield_time >= HORIZON
        self.blue: list[Entity] = []
        # Each ghost's distances, his time for a tile, when he sets out, and until when he is harmless.
        self._threats: list[tuple[Distances, float, float, float]] = []
        for ghost in world.ghosts:
            body, mode, movement = ghost.body, ghost[ModeCycle].mode, ghost[GhostMovement]
            at_home = movement.task is not ROAMING and movement.is_home(body)
            harmless_for = shield_time
            if mode is FREIGHT:
                self.blue.append(ghost)
                harmless_for = max(shield_time, self.fright_time)
            if harmless_for >= HORIZON or (mode is FLEE and not at_home):
                continue
            offset = body.edge.next_centre(body.offset)
            table, guide = None, ghost.get(Guide)
            if isinstance(guide, Patrol) and movement.task is ROAMING and mode is not FREIGHT:
                table = distances.along_round(guide, patrol_area(ghost, world), body.edge, offset)
            table = table or distances.ahead_of(body.graph, body.edge, offset)
            # Out of the home he may be slow now, but not for long.
            pace = step / max(body.speed, step * (0.5 if at_home else 0.85))
            delay = (offset - body.offset) / TILE * pace
            if movement.task is SLEEPING:
                delay = harmless_for = max(harmless_for, _time_to_wake(ghost, world, step))
            elif not body.speed:
                table = {place: tiles for place, tiles in table.items() if tiles <= 1}
            self._threats.append((table, pace, delay, harmless_for))

    def add_threat(self, table: Distances, pace: float, soonest: float) -> None:
        """Count a thing that kills as he does a ghost."""
        self._threats.append((table, pace, 0, max(soonest, self._shield_time)))

    def __missing__(self, place: int) -> float:
        soonest = inf
        for table, pace, delay, harmless_for in self._threats:
            if place in table:
                time = delay + table[place] * pace
                if time < soonest and harmless_for < soonest:
                    soonest = time if time > harmless_for else harmless_for
        self[place] = soonest
        return soonest


def train_tiles(world: World) -> list[Position]:
    return list(map(nearest_tile, world.manager.entities[LEVEL_STATE][Train].positions))


def train_track(world: World) -> set[Position]:
    """Return the tiles that the train is on, and those between it and Pac-Man."""
    train = world.manager.entities[LEVEL_STATE][Train]
    footsteps = train.footsteps[_CLEAR_OF_HIM : int(train.followers[-1].behind) : 3] if train.followers else ()
    return set(map(nearest_tile, footsteps))


def _time_to_wake(ghost: Entity, world: World, step: int) -> float:
    sleep = ghost[Sleep]
    if sleep.waking:
        return (sleep.due - world.clock) * step / TILE
    return dist(ghost.body.position, world.pacman.body.position) - sleep.wakes_within + WAKING_TICKS * step / TILE

"""Telling whether a game's goal can still be met.

It errs only on the hopeful side: Pac-Man turns perfectly, waits wherever he likes, and has lives to spare. So
`check` can call a level impossible by it, and the window can offer a restart.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import product
from math import ceil, floor, inf
from operator import or_
from typing import Literal

from pacman_nodes.features.effects import Kill
from pacman_nodes.features.feature import NEVER
from pacman_nodes.features.gate import keys_left
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import thing_named
from pacman_nodes.game.fruit import FruitSpawner, FruitTimer
from pacman_nodes.game.game import Game, world_of
from pacman_nodes.game.ghosts.mode_cycle import ModeCycle
from pacman_nodes.game.ghosts.movement import ROAMING, GhostMovement
from pacman_nodes.game.world import FRUIT, LEVEL_STATE, Entity, World
from pacman_nodes.loading.solver.foresight import foresight_of, spots_to_collect
from pacman_nodes.loading.solver.limits import most_points
from pacman_nodes.loading.solver.reach import Reach, TooLargeError, may_have_traps
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Position, Tile
from pacman_nodes.maze.graph import reachable
from pacman_nodes.maze.modes import FREIGHT, PLAY
from pacman_nodes.rules.schema import TICKS_PER_SECOND

Lack = Literal["pellets", "exit", "score", "ghosts", "things"]  # the part of the goal that cannot be met
_Start = tuple[tuple[int, int], ...]  # zones, each with the states that he can begin in there
_Pellets = frozenset[tuple[frozenset[int], int]]  # the zones that some lie in, and how many do

_STEPS_A_FRAME = 2000


def can_be_lost(board: Board) -> bool:
    """Tell whether any play could put the goal out of reach."""
    goal = goal_of(board)
    return not foresight_of(board).is_open_ended and (bool(goal.score or goal.ghosts) or may_have_traps(board))


class Outlook:
    """It serves every game on one board."""

    def __init__(self, board: Board, speed: float = inf, most_steps: int = 200_000) -> None:
        """`speed` is his best, in tiles a second. After `most_steps` of searching it gives up, and stays hopeful."""
        self.board = board
        self._reach = reach = Reach(board, speed, lenient=True)
        reach.most_steps = most_steps
        self._zones_at = {position: reach.zones_at(position) for position in reach.places.at if position}
        self._explore = lru_cache(256)(self._explore_anew)
        self._winning_walks = lru_cache(256)(self._find_winning_walks)

    def lack(self, world: World) -> Lack | None:
        """Return the part of the goal that nobody could meet from here, or None if there may be a way."""
        try:
            return self._lack(world)
        except TooLargeError:
            return None

    def _lack(self, world: World) -> Lack | None:
        goal, under = goal_of(self.board), world.pacman_spot()
        left = (world.pellets | world.power_pellets) - {under}  # in READY he has yet to eat the one that he is on
        start = self._start(world, len(left))
        counts = Counter(map(self._zones_at.__getitem__, left))
        # The numbers matter only to gates, and without them most questions have been asked before.
        pellets = frozenset(counts.items() if self._reach.states.counts else dict.fromkeys(counts, 1).items())
        thing = thing_named(self.board, goal.collect)
        uncollected = [
            spot
            for copy, spot in enumerate(spots_to_collect(self.board))
            if thing and not world.states[thing.index] >> copy & 1
        ]
        things = frozenset(map(self._zones_at.__getitem__, uncollected))
        walks = self._winning_walks(start, pellets, things, False)
        if not self._shortfall(world, walks, dying=False):
            return None
        dying = (
            bool(goal.within)
            or foresight_of(self.board).has(Kill)
            or any(self._ghosts_met(world, self._explore(start, pellets, False)[0], False))
        )
        return self._shortfall(world, self._winning_walks(start, pellets, things, dying), dying)

    def _start(self, world: World, pellets_left: int) -> _Start:
        places, states, body = self._reach.places, self._reach.states, world.pacman.body
        state = states.state_of(keys_left(world) - {world.pacman_spot()}, world.open_gates, pellets_left)
        state |= sum(bit for index, bit in states.switch_bits.items() if world.states[index].changes_at != NEVER)
        edge, offset = body.edge, body.offset
        here, onward = None, [(edge, offset)] if offset < edge.length else []
        if offset in (0, edge.length):
            node = edge.target if offset else edge.source
            here = places.standing(node)
            onward += [(way, 0) for way in body.graph.exits[node]]
        else:
            offsets, stops = places.stops[edge]
            here = stops[offsets.index(offset)] if offset in offsets else None
            if back := self.board.pacman.way_back(edge):
                onward.append((back, back.length - offset))
        return tuple(self._reach.setting_out(here, [places.ahead(*spot)[0] for spot in onward], state).items())

    def _explore_anew(self, start: _Start, pellets: _Pellets, dying: bool) -> tuple[list[int], list[int]]:
        return self._reach.explore(dict(start), dict(pellets), dying)

    def _find_winning_walks(
        self, start: _Start, pellets: _Pellets, things: frozenset[frozenset[int]], dying: bool
    ) -> Sequence[int] | Lack:
        """Return, for each zone, the states that may lie on a walk that takes every pellet it must, and ends where it
        must.

        Such a walk passes each group of pellets, so all of it lies before or after that group. Whatever does not is
        struck out, group by group, until nothing changes or no walk is left.
        """
        reach, goal = self._reach, goal_of(self.board)
        most_steps = reach.steps + reach.most_steps
        walks, advancing = self._explore(start, pellets, dying)
        last_states = reach.states.from_era(0) if goal.every_pellet else reach.states.all
        ends = dict.fromkeys(self._zones_at[goal.exit] if goal.exit else range(len(walks)), last_states)
        groups = [zones for zones, _ in pellets] if goal.every_pellet else []
        lack: Lack = "things" if things and not groups else "pellets"
        groups += things
        if not all(any(walks[zone] for zone in zones) for zones in groups):
            return lack
        if not any(walks := reach.leading_to(ends, advancing, dying, walks)):
            return "exit" if goal.exit else lack
        earlier = None
        while groups and walks != earlier:
            earlier = walks
            for zones in groups:
                passing = dict.fromkeys(zones, reach.states.all)
                before = reach.leading_to(passing, advancing, dying, walks)
                walks = list(map(or_, before, reach.onward_from(passing, advancing, dying, walks)))
                reach.count_steps(len(walks), most_steps)
            walks = reach.leading_to(ends, advancing, dying, reach.onward_from(dict(start), advancing, dying, walks))
            if not any(walks):
                return lack
        return walks

    def _shortfall(self, world: World, walks: Sequence[int] | Lack, dying: bool) -> Lack | None:
        """Return what the goal lacks even if he takes all that lies on any of the walks."""
        if isinstance(walks, str):
            return walks
        goal, rules = goal_of(self.board), world.rules
        points, to_eat = (goal.score or 0) - world.level_score, (goal.ghosts or 0) - world.ghosts_eaten
        if points <= 0 and to_eat <= 0 and not goal.quota:
            return None

        def is_passed(position: Position) -> bool:
            return any(walks[zone] for zone in self._zones_at.get(position, ()))

        plain, power = sum(map(is_passed, world.pellets)), sum(map(is_passed, world.power_pellets))
        if goal.quota and plain + power < goal.pellets_wanted(world):
            return "pellets"
        if foresight_of(self.board).feeds_goal:
            return None
        met = list(self._ghosts_met(world, walks, dying))
        blue = sum(ghost[ModeCycle].mode is FREIGHT for ghost in met)
        if to_eat > blue + (power * len(met) if rules.fright.seconds else 0):
            return "ghosts"
        most = most_points(rules, plain, power, len(met)) + blue * max(rules.points.ghosts)
        return "score" if points > most + self._fruit_points(world, walks, world.pellets_left - plain - power) else None

    def _fruit_points(self, world: World, walks: Sequence[int], fewest_left: int) -> int:
        assert self.board.fruit_spot
        if not self._meets(_tiles_around(self.board.fruit_spot.position), walks):
            return 0
        entities = world.manager.entities
        coming = [kind for left, kind in entities[LEVEL_STATE][FruitSpawner].coming if left >= max(1, fewest_left)]
        return sum(kind.points for kind in coming) + (
            entities[FRUIT][FruitTimer].rules.points if FRUIT in entities else 0
        )

    def _ghosts_met(self, world: World, walks: Sequence[int], dying: bool) -> Iterator[Entity]:
        """Yield the ghosts who can come to some place on the walks."""
        states, passed = self._reach.states, reduce(or_, walks)
        shut = sum(1 << index for index in states.gates if not states.passing(1 << index) & passed)
        if world.is_scripted:  # An effect may bring any ghost to any place.
            return (world.manager.entities[name] for name in self.board.ghosts)
        return (ghost for ghost in world.ghosts if self._meets(_haunts(ghost, ~shut, dying), walks))

    def _meets(self, tiles: Iterator[Tile], walks: Sequence[int]) -> bool:
        return any(walks[zone] for tile in tiles for zone in self._zones_near.get(tile, ()))

    @cached_property
    def _zones_near(self) -> Mapping[Tile, set[int]]:
        """Return, for each tile, the zones in which he can touch whoever is on it."""
        near: defaultdict[Tile, set[int]] = defaultdict(set)
        for position, zones in self._zones_at.items():
            for tile in _tiles_around(position):
                near[tile] |= zones
        return near


def _haunts(ghost: Entity, open_gates: int, restarts: bool) -> Iterator[Tile]:
    """Yield the tiles that a ghost can come to, the nearest first."""
    movement, edge = ghost[GhostMovement], ghost.body.edge
    yield from edge.tiles()
    nodes = [edge.source, edge.target]
    if restarts or movement.task is not ROAMING:
        nodes += [movement.map.revive_node, movement.map.door]
    graph = movement.map.gated.graph(open_gates)
    for node in reachable(graph, nodes):
        yield from _tiles_around(graph.positions[node])
        for way in graph.exits[node]:
            yield from way.tiles()


def _tiles_around(position: Position) -> Iterator[Tile]:
    col, row = position
    return product({floor(col), ceil(col)}, {floor(row), ceil(row)})


class GoalWatch:
    """It follows a game as it is played, and thinks again only when something has changed."""

    def __init__(self, game: Game) -> None:
        self._world = world_of(game)
        self._outlook: Outlook | None = None
        self._level_number = 0
        self._facts: object = None

    def newly_lost(self) -> Lack | None:
        """Call it after every tick. Once on a level, it returns the part of the goal that can no longer be met."""
        world = self._world
        if world.level_number != self._level_number:
            self._level_number, self._outlook = world.level_number, None
            if not world.rush and can_be_lost(world.board):
                self._outlook = Outlook(world.board, most_steps=_STEPS_A_FRAME)
        if self._outlook is None or world.phase is not PLAY:
            return None
        # The whole seconds catch what changes quietly, such as a fright that ends.
        facts = world.pacman.body.edge, world.open_gates, world.clock // TICKS_PER_SECOND
        if facts == self._facts:
            return None
        self._facts = facts
        if lack := self._outlook.lack(world):
            self._outlook = None
        return lack

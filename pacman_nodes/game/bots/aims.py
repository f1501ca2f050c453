"""What the good bot wants at one moment of a game, going by the level's goal."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.bots.danger import HORIZON, GhostTimes, train_tiles
from pacman_nodes.game.bots.level_map import LevelMap
from pacman_nodes.game.ghosts.moods import Sleep
from pacman_nodes.game.ghosts.movement import SLEEPING, GhostMovement
from pacman_nodes.game.rush import Rush
from pacman_nodes.game.world import FRUIT, LEVEL_STATE, World
from pacman_nodes.maze.geometry import Position, manhattan
from pacman_nodes.rules.schema import TICKS_PER_SECOND, ticks

# In tiles: how far out of his way he goes for each thing.
_BLUE_GHOST_BONUS = 25
_FRUIT_BONUS = 12
_POWER_PELLET_BONUS = 6  # while a ghost is as near as this; otherwise it is a cost, to save the pellet for later
_HURRIED_BONUS = 3
_TREAT_BONUS = 8
_NEEDED_BONUS = 10
_TRAIN_IN_SIGHT = 8  # ghosts


class Wishes:
    def __init__(
        self, world: World, level: LevelMap, ghost_times: GhostTimes, here: int, patient: bool, tried: Mapping[int, int]
    ) -> None:
        """While he is `patient`, he saves the power pellets that the goal needs until a ghost comes.

        `tried` has the tick on which he was last on each place.
        """
        self._world, self._level, self._tried = world, level, tried
        self._needed = level.things.places_of(level.things.needed, world)
        # In a rush he keeps to the trail whose turn it is.
        due = world.manager.entities[LEVEL_STATE][Rush].pellets_due(world) if world.rush else None
        self._pellets = world.pellets if due is None else world.pellets & due
        goal = goal_of(world.board)
        needs_points = bool(goal.score and world.level_score < goal.score)
        self.hunts = needs_points or level.things.hunts or bool(goal.ghosts and world.ghosts_eaten < goal.ghosts)
        self.must_eat = needs_points or bool(goal.pellets_wanted(world))
        self.must_survive = bool(goal.survive and world.clock < ticks(goal.survive))
        self.exit: Position | None = goal.exit if goal.only_exit_is_left(world) else None
        # A thing that frightens is as good as a power pellet.
        stars = [] if ghost_times.blue else [spot for spot, _ in level.things.shown(level.things.frighteners, world)]
        self._power = {*world.power_pellets, *stars}
        self.refuges = level.reach.places_at([self.exit] if self.exit else self._power)
        ghost_is_near = ghost_times[here] < _POWER_PELLET_BONUS
        if ghost_times.is_untouchable:  # No ghost is a threat then, but he still waits for one to eat.
            position = world.pacman.body.position
            ghost_is_near = any(manhattan(position, ghost.body.position) < 3 for ghost in world.ghosts)
        must_save = self.hunts and patient and bool(world.ghosts) and not stars
        self.lures = must_save and (bool(ghost_times.blue) or not ghost_is_near)
        self._power_cost = -_POWER_PELLET_BONUS if ghost_is_near or world.rush else _POWER_PELLET_BONUS
        self.bonuses: dict[int, float] = {}
        self._blue_places: set[int] = set()
        self._sight = 0.0  # how far he looks for a bonus
        self._chase_time = (ghost_times.fright_time - 4) / 2  # he gains about half a tile with each that he runs
        self.best_bonus = 0.0

    def find_bonuses(self, ghost_times: GhostTimes) -> None:
        """Find the bonuses, which must be done before he weighs any place.

        Most plans only check his path, and need none.
        """
        goal = goal_of(self._world.board)
        self._add_bonuses(ghost_times, hurried=bool(goal.within or self.exit or self._world.rush) and not self.hunts)
        self.best_bonus = max(self.bonuses.values(), default=0)
        if self._power_cost < 0 and not self.exit and self._is_power_pellet_near():
            self.best_bonus = max(self.best_bonus, _POWER_PELLET_BONUS)
            self._sight = max(self._sight, _POWER_PELLET_BONUS + 2)

    def least_cost(self, time: float) -> float:
        """Return the least that anything can cost which is so far off, or further."""
        return time - self.best_bonus if time <= self._sight else time

    def cost(self, place: int, time: float) -> float | None:
        """Return the time to a place less its bonus, or None if nothing there is worth going for."""
        bonus = self.bonuses.get(place)
        if bonus and (place not in self._blue_places or time < self._chase_time):
            return time - bonus
        position = self._level.places.positions[place]
        if place in self._needed:
            return time
        if self.exit:
            return time if position == self.exit else None
        if position in self._pellets:
            return time if self.must_eat else None
        is_wanted = self.must_eat or self.hunts or self._power_cost < 0
        return time + self._power_cost if is_wanted and position in self._power else None

    def wants(self, place: int) -> bool:
        return self.cost(place, 0) is not None

    def far_targets(self) -> Iterator[Collection[int]]:
        """Yield places to make for when nothing is in sight, in the order in which to try them."""
        world, reach = self._world, self._level.reach
        things = self._level.things
        if self._needed:
            yield self._needed
        if self.exit:
            yield self.refuges
        if world.rush and (fruit := world.manager.entities.get(FRUIT)):
            yield reach.places_at([fruit.body.position])
        if self.must_eat:
            yield reach.places_at(self._pellets | world.power_pellets)
        if self._blue_places and self.hunts:
            yield self._blue_places
        # These may open a way, or catch a ghost. He goes to the one that he has left alone for longest.
        levers = things.places_of([*things.levers, *(things.traps + things.treats if self.hunts else ())], world)
        for last_tried in sorted({self._tried.get(place, -1) for place in levers}):
            if last_tried < world.tick - TICKS_PER_SECOND or last_tried < 0:
                yield {place for place in levers if self._tried.get(place, -1) == last_tried}
        if self.hunts and not self.must_eat:
            yield self._blue_places or self._beside_power_pellets()
        if not (self.must_eat or self.must_survive):
            yield reach.places_at(world.pellets | world.power_pellets)  # which may also open a gate
        if self.hunts:
            yield self._beside_power_pellets()
        if fruit := world.manager.entities.get(FRUIT):
            yield self._level.ghost_distances.near(fruit.body.edge, max(0, fruit.body.offset - 1))

    def places_to_avoid(self) -> set[int]:
        """He goes there only if he has to."""
        avoid = set(self.refuges) if self.lures else set()
        things = self._level.things
        avoid |= things.places_of(
            [thing for thing in things.killers if not (thing.speed or thing.comes_and_goes)], self._world
        )
        if not goal_of(self._world.board).within:
            for name, places in self._level.waking_places.items():
                ghost = self._world.manager.entities[name]
                if ghost[GhostMovement].task is SLEEPING and not ghost[Sleep].waking:
                    avoid |= places
        return avoid

    def _is_power_pellet_near(self) -> bool:
        position = self._world.pacman.body.position
        return any(manhattan(position, pellet) < _POWER_PELLET_BONUS + 2 for pellet in self._power)

    def _beside_power_pellets(self) -> Collection[int]:
        if not self.lures:
            return self.refuges
        return {move.target for place in self.refuges for move in self._level.places.moves[place]}

    def _add_bonuses(self, ghost_times: GhostTimes, hurried: bool) -> None:
        """Add bonuses only for what is near enough, since each makes him search further."""
        world, near = self._world, self._level.ghost_distances.near
        position = world.pacman.body.position
        fruit, bonus = world.manager.entities.get(FRUIT), _HURRIED_BONUS if hurried else _FRUIT_BONUS
        if fruit and manhattan(position, fruit.body.position) < HORIZON:
            self.bonuses.update(dict.fromkeys(near(fruit.body.edge, max(0, fruit.body.offset - 1)), bonus))
            self._sight = min(HORIZON, manhattan(position, fruit.body.position) + bonus)
        things = self._level.things
        # What comes back could keep him for ever, so he takes it only in need.
        treats = [thing for thing in things.treats if not thing.comes_and_goes or self.hunts or self._power_cost < 0]
        for kinds, worth in (
            (treats, _HURRIED_BONUS if hurried else _TREAT_BONUS),
            (things.needed, _NEEDED_BONUS),
        ):
            for where, places in things.shown(kinds, world):
                if (tiles := manhattan(position, where)) < min(HORIZON, worth + 4):
                    self.bonuses.update(dict.fromkeys(places, worth))
                    self._sight = max(self._sight, min(HORIZON, tiles + worth))
        if world.rush and self._chase_time > 0:
            train = self._level.reach.places_at(train_tiles(world)[:_TRAIN_IN_SIGHT])
            self.bonuses.update(dict.fromkeys(train, _BLUE_GHOST_BONUS))
            self._sight = max(self._sight, self._chase_time if train else 0)
        for ghost in ghost_times.blue:
            body = ghost.body
            if ghost[GhostMovement].is_home(body) or goal_of(world.board).boss not in (None, ghost.name):
                continue
            places = near(body.edge, body.offset)
            self._blue_places.update(places)
            if manhattan(position, body.position) < min(HORIZON, self._chase_time) + 1:
                self.bonuses.update(dict.fromkeys(places, _HURRIED_BONUS if hurried else _BLUE_GHOST_BONUS))
                self._sight = max(self._sight, self._chase_time)

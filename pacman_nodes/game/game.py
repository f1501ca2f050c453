"""`Game`: a start, plus one input a tick."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from os import PathLike
from types import MemberDescriptorType

from pacman_nodes.events import Event
from pacman_nodes.features.gate import gates_of, keys_left
from pacman_nodes.features.thing import things_of
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.game.collisions import detect
from pacman_nodes.game.flow import Flow
from pacman_nodes.game.fruit import FruitTimer
from pacman_nodes.game.ghosts.mode_cycle import Fright
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.pacman import Steering, TileWatch
from pacman_nodes.game.script import settle_tick
from pacman_nodes.game.timed import Shield, SpeedChange, ticks_left
from pacman_nodes.game.views import ActorView, FruitView, GhostView, ThingView, thing_view
from pacman_nodes.game.world import FRUIT, Driver, GameLink, Orders, World
from pacman_nodes.loading.discovery import LevelName
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.distances import distance_between
from pacman_nodes.maze.geometry import TILE, Direction, Position, Tile
from pacman_nodes.maze.modes import ALIVE, PLAY, Phase
from pacman_nodes.maze.nodes import PACMAN, ReadOnlyDict
from pacman_nodes.rules.rulebook import DEFAULT_DIFFICULTY, Rulebook, UserRules, open_rulebook

__all__ = ["Game", "Orders", "world_of"]


class Game:
    """A whole game, without a window. It reads no clock, and its only randomness comes from `seed`."""

    __slots__ = ("__weakref__", "_flow", "_views", "_world")

    def __init__(
        self,
        *,
        levels: Iterable[type[LevelNodes] | LevelName] | LevelSequence | None = None,
        difficulty: str = DEFAULT_DIFFICULTY,
        rules: UserRules | Rulebook | None = None,
        seed: int = 0,
        start_level: int = 1,
    ) -> None:
        if not isinstance(start_level, int) or start_level < 1:
            raise ValueError(f"start_level counts from 1; {start_level!r} is no level")
        if isinstance(levels, str | int | type | PathLike):
            raise TypeError("levels must be a list; put a single level in square brackets")
        self._flow = Flow(
            levels if isinstance(levels, LevelSequence) else LevelSequence(levels),
            rules if isinstance(rules, Rulebook) else open_rulebook(difficulty, rules),
        )
        self._world = self._flow.new_world(_checked_seed(seed), start_level)
        self._world.game = GameLink(self)
        self._views: tuple[Board, ActorView, Mapping[str, GhostView]] | None = None

    def step(
        self, direction: Direction | None = None, ghosts: Orders | None = None, late_ticks: int = 0
    ) -> list[Event]:
        """Advance one tick of 1/60 s. Pass a direction for as long as it is held. It returns what happened.

        A ghost in `ghosts` who comes to a junction takes that direction, if it is one of his `ways`.
        A newly pressed direction still takes a junction that was passed up to `late_ticks` ago.
        """
        world = self._world
        if direction is not None and type(direction) is not Direction:
            raise TypeError(f"step takes a Direction or None, not {direction!r}")
        if world.in_level_code:
            raise MisuseError(
                "a level's function must not step the game, or a copy: it is called in the middle of a tick"
            )
        if ghosts is not None:
            self._check_orders(ghosts)
        playing = world.phase is PLAY
        if not playing and world.phase is Phase.OVER:
            return []
        world.tick += 1
        if direction is not None:
            pacman = world.movers[0]
            steering: Steering = pacman.parts[Driver]  # type: ignore[assignment]
            steering.press(direction, pacman.body, world, late_ticks)
        if playing:
            clock = world.clock = world.clock + 1
            if ghosts is not world.orders:
                world.orders = ghosts
            if clock >= world.manager.next_due:
                world.manager.update_due(world)
            for entity in world.movers:
                body = entity.body
                offset = body.offset + body.speed
                if offset < body.stop:
                    body.offset = offset  # what `update` would do on most ticks, without the cost of a call
                else:
                    body.update(entity, world)
            if ghosts is not None:
                world.orders = None
            if clock >= world.next_collision_check and world.phase is PLAY:
                detect(world)
            if world.polled:
                world.poll()
        else:
            self._flow.frozen_tick(world)
        if world.manager.changes:
            world.manager.commit(world)
        if world.is_scripted:
            settle_tick(world, playing)
        if not world.events:
            return []
        events, world.events = world.events, []
        return events

    def advance(self, direction: Direction | None = None, ghosts: Orders | None = None) -> list[Event]:
        """Step until Pac-Man is at, or just past, the next tile's centre, and return the events of those steps.

        The key decides the way from the tile on which the last move left him, even if he is just past its centre.
        It goes through freezes. Against a wall, it steps for as long as a tile would take.
        """
        events: list[Event] = []
        world = self._world
        if ghosts is not None:
            self._check_orders(ghosts)
        if type(direction) is Direction and not world.in_level_code:  # or else `step` refuses, and nothing has changed
            world.pacman[Steering].turn_on_centre(direction, world.pacman.body, world)
        watch = TileWatch(world)
        while not self.over:
            events += self.step(direction, ghosts=ghosts)
            if watch.is_done():
                break
        return events

    def distance(self, a: Position, b: Position, entity: str = PACMAN) -> float | None:
        """Return the tiles from `a` to `b` along the paths that are open to `entity` now, or None if there
        is no way.
        """
        if entity != PACMAN and entity not in self._world.board.ghosts:
            raise ValueError(f"there is no entity {entity!r} here; they are {', '.join([PACMAN, *self.ghosts])}")
        found = distance_between(self._world.manager.entities[entity].body.graph, a, b)
        return None if found is None else found / TILE

    def copy(self, seed: int | None = None) -> Game:
        """Return an independent game.

        Given the same inputs it goes on identically, unless `seed` gives it other chances.
        """
        twin = object.__new__(type(self))
        twin._flow, twin._world, twin._views = self._flow, self._world.copy(), None
        twin._world.game = GameLink(twin)
        if seed is not None:
            twin._world.reseed(_checked_seed(seed))
        if type(self) is not Game:
            twin._set_own_attributes(self._own_attributes())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        twin = memo[id(self)] = self.copy()
        memo[id(self._world)] = twin._world  # so that the actors which a subclass keeps are the twin's
        twin._set_own_attributes(deepcopy(self._own_attributes(), memo))
        return twin

    def __getstate__(self) -> tuple[Flow, World, dict[str, object]]:
        return self._flow, self._world, self._own_attributes()

    def __setstate__(self, state: tuple[Flow, World, dict[str, object]]) -> None:
        self._flow, self._world, own_attributes = state
        self._views = None
        self._world.game = GameLink(self)
        self._set_own_attributes(own_attributes)

    def _check_orders(self, orders: Orders) -> None:
        for name, direction in orders.items():
            if direction is not None and type(direction) is not Direction:
                raise TypeError(f"a ghost takes a Direction or None, not {direction!r}")
            if name not in self._world.board.ghosts and name not in self._flow.sequence.ghost_names():
                raise ValueError(f"there is no ghost {name!r}; this level has {', '.join(self.ghosts) or 'none'}")

    def _own_attributes(self) -> dict[str, object]:
        """Return what a subclass has added, in slots or not."""
        members = (item for base in type(self).__mro__ if base is not Game for item in vars(base).items())
        slots = [name for name, member in members if isinstance(member, MemberDescriptorType) and hasattr(self, name)]
        return {name: getattr(self, name) for name in (*slots, *getattr(self, "__dict__", ()))}

    def _set_own_attributes(self, attributes: Mapping[str, object]) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    @property
    def tick(self) -> int:
        return self._world.tick

    @property
    def score(self) -> int:
        return self._world.score

    @property
    def lives(self) -> int:
        """This counts the life that is in play."""
        return self._world.lives

    @property
    def level_number(self) -> int:
        """It goes on counting when the levels come round again."""
        return self._world.level_number

    @property
    def playing(self) -> bool:
        """This is False during READY and the other freezes."""
        return self._world.phase is PLAY

    @property
    def over(self) -> bool:
        return self._world.phase is Phase.OVER

    @property
    def pellets_left(self) -> int:
        """This counts both kinds of pellet."""
        return self._world.pellets_left

    @property
    def pellets(self) -> frozenset[Tile]:
        return frozenset(self._world.pellets)

    @property
    def power_pellets(self) -> frozenset[Tile]:
        return frozenset(self._world.power_pellets)

    @property
    def pacman(self) -> ActorView:
        return self._current_views()[1]

    @property
    def ghosts(self) -> Mapping[str, GhostView]:
        """These are the ghosts who play on this level, by name."""
        return self._current_views()[2]

    @property
    def fruit(self) -> FruitView | None:
        fruit = self._world.manager.entities.get(FRUIT)
        if fruit is None:
            return None
        return FruitView(fruit[FruitTimer].rules.looks, fruit.body.position, fruit[FruitTimer].due - self._world.clock)

    @property
    def gates(self) -> dict[str, bool]:
        """Tell whether each gate is open, by name."""
        return {gate.name: gate.is_open(self._world) for gate in gates_of(self._world.board)}

    @property
    def things(self) -> dict[str, tuple[ThingView, ...]]:
        """These are the copies of each thing, by its name."""
        world = self._world
        return {
            thing.name: tuple([thing_view(thing, copy, world) for copy in range(len(thing.at))])
            for thing in things_of(world.board)
        }

    @property
    def memory(self) -> Mapping[str, object]:
        """This is what `do.Set` has stored on this level."""
        return ReadOnlyDict(self._world.memory)

    @property
    def keys(self) -> frozenset[Position]:
        """These are the keys that are still lying there."""
        return keys_left(self._world)

    @property
    def fright_ticks_left(self) -> int:
        return ticks_left(self._world.pacman, Fright, self._world) if self._is_alive() else 0

    @property
    def shield_ticks_left(self) -> int:
        return ticks_left(self._world.pacman, Shield, self._world) if self._is_alive() else 0

    @property
    def boost_ticks_left(self) -> int:
        """This is what is left of a fruit's effect on Pac-Man's speed."""
        return ticks_left(self._world.pacman, SpeedChange, self._world) if self._is_alive() else 0

    @property
    def slow_ticks_left(self) -> int:
        """This is what is left of a fruit's effect on the ghosts' speed."""
        ghosts = self._world.ghosts
        return ticks_left(ghosts[0], SpeedChange, self._world) if ghosts and self._is_alive() else 0

    def _is_alive(self) -> bool:
        return self._world.phase in ALIVE

    def _current_views(self) -> tuple[Board, ActorView, Mapping[str, GhostView]]:
        world = self._world
        if self._views is None or self._views[0] is not world.board:
            ghosts = ReadOnlyDict({name: GhostView(world, name) for name in world.board.ghosts})
            self._views = world.board, ActorView(world, PACMAN), ghosts
        return self._views


def _checked_seed(seed: object) -> int:
    if not isinstance(seed, int):
        raise TypeError(f"seed must be a whole number, not {seed!r}")
    return seed


def world_of(game: Game) -> World:
    """Return the state behind a game, for this project's own drawing and measuring to read. Bots do without it."""
    return game._world

"""All the state of one game: entities, their components and bodies, and the world that holds them.

A component keeps no reference to its entity or to the world; both are handed to it. So the state of a game is
a tree of small records without cycles, and copying a game is copying each record.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar
from weakref import ref

from msgspec import Struct

from pacman_nodes.events import Event, ExtraLife, GameOver, LevelCleared, PacmanDied
from pacman_nodes.features.effects import Cause, Cue, Effect, Effects, checked_effects
from pacman_nodes.features.feature import NEVER
from pacman_nodes.game.level_sequence import Trail
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.functions import LevelFunction
from pacman_nodes.maze.geometry import TILE, Direction, Position, Tile
from pacman_nodes.maze.graph import Edge, Graph
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.rules.schema import TOP_STEP, UNITS_PER_PERCENT, RuleSet, ticks

if TYPE_CHECKING:
    from typing_extensions import Self

# With a space, so that no ghost can have either name.
LEVEL_STATE = "level state"
FRUIT = "bonus fruit"
_WORD = 2**64 - 1
Item = TypeVar("Item")
Orders = Mapping[str, Direction | None]  # the way that each of some ghosts is to take


class Component(Struct, eq=False, gc=False, kw_only=True):
    """A part of an entity. It sleeps until the tick in `due`, which `World.wake` sets."""

    due: int = NEVER

    # Components that do the same job in different ways share a role, by which they are looked up.
    role: ClassVar[type[Component] | None] = None
    changes: ClassVar[bool] = True  # copies of a game share a component that never does

    def awake(self, entity: Entity, world: World) -> None:
        """Set itself up. Other newcomers may not be awake yet."""

    def start(self, entity: Entity, world: World) -> None:
        """Begin. Every newcomer is awake by now."""

    def update(self, entity: Entity, world: World) -> None:
        """Do what is due."""

    def polls(self, world: World) -> bool:
        """Tell whether it needs `poll`. Only a level's features may, since most ticks must cost next to nothing."""
        return False

    def poll(self, entity: Entity, world: World) -> None:
        """Look at the world, at the end of every tick of play."""

    if TYPE_CHECKING:

        def __copy__(self) -> Self: ...


Part = TypeVar("Part", bound=Component)


class Entity(Struct, eq=False, gc=False):
    """Pac-Man, a ghost or a fruit: a name, a body on the graph, and whatever parts the factory gave it."""

    name: str
    body: Body
    parts: dict[type[Component], Component]

    @classmethod
    def of(cls, name: str, body: Body, *parts: Component) -> Entity:
        return cls(name, body, {part.role or type(part): part for part in parts})

    def __getitem__(self, kind: type[Part]) -> Part:
        return self.parts[kind.role or kind]  # type: ignore[return-value]

    def get(self, kind: type[Part]) -> Part | None:
        return self.parts.get(kind)  # type: ignore[return-value]

    def copy(self) -> Entity:
        parts = self.parts.copy()
        for kind, part in self.parts.items():
            if part.changes:
                parts[kind] = part.__copy__()
        return Entity(self.name, self.body.__copy__(), parts)


class EntityManager(Struct, eq=False, gc=False):
    """Entities come and go only between ticks, so nothing changes under a loop that is running."""

    entities: dict[str, Entity] = {}
    changes: dict[str, Entity | None] = {}
    next_due: int = NEVER

    def add(self, entity: Entity) -> None:
        self.changes[entity.name] = entity

    def remove(self, name: str) -> None:
        self.changes[name] = None

    def commit(self, world: World) -> None:
        """Carry out the additions and removals, waking every newcomer before starting any."""
        changes, self.changes = self.changes, {}
        for name, entity in changes.items():
            if entity is None:
                self.entities.pop(name, None)
            else:
                self.entities[name] = entity
        world.index_actors()
        newcomers = [(new, part) for new in changes.values() if new for part in (new.body, *new.parts.values())]
        for entity, part in newcomers:
            part.awake(entity, world)
        for entity, part in newcomers:
            part.start(entity, world)

    def copy(self) -> EntityManager:
        return EntityManager({name: entity.copy() for name, entity in self.entities.items()}, {}, self.next_due)

    def update_due(self, world: World) -> None:
        """Update the parts that are due. None is before `next_due`."""
        now, next_due, due = world.clock, NEVER, []
        for entity in self.entities.values():
            for part in entity.parts.values():
                if part.due < next_due:
                    if part.due <= now:
                        due.append((entity, part))
                    else:
                        next_due = part.due
        self.next_due = next_due
        for entity, part in due:
            if part.due <= now:  # unless an earlier one has put it off
                part.due = NEVER
                part.update(entity, world)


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
    """Return the units a tick at a speed from the rules, scaled by each of `factors` per cent."""
    size = round(percent * UNITS_PER_PERCENT)
    for factor in factors:
        size = size * factor // 100
    return max(1, min(TOP_STEP, size)) if all(factors) else 0


class LevelListener(Component):
    """A part of the level state. It is told what happens on the level."""

    def pellet_eaten(self, world: World) -> None:
        """Pac-Man has eaten a pellet of either kind."""

    def spot_passed(self, spot: Position, world: World) -> None:
        """Pac-Man is on a key, a switch or the exit."""

    def ghost_revived(self, ghost: Entity, world: World) -> None:
        """He waits to be let out."""


class GameLink(ref[Any]):
    """The game that a level's functions are given. It is weak, so that a copy of a game is freed at once."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, ...]:
        return type(None), ()


class World(Struct, eq=False, gc=False, kw_only=True):
    board: Board
    rules: RuleSet
    manager: EntityManager
    seed: int
    rng_state: int  # the whole state of the random source
    lives: int
    level_number: int
    speed_percent: int = 100  # everybody's; it rises with each lap of the levels, or in a rush with each refill
    rush: Sequence[Trail] = ()
    score: int = 0
    # On this level:
    deaths: int = 0
    ghosts_eaten: int = 0
    score_before: int = 0
    ticks_in_earlier_lives: int = 0
    open_gates: int = 0  # a bit for each gate
    states: tuple[Any, ...] = ()  # There is one for each of the board's features.

    tick: int = 0
    clock: int = 0  # ticks in play in this life; every timer runs on it, so a freeze stops them all
    phase: Phase = Phase.READY
    phase_began: int = 0
    phase_ends: int = 0
    pellets: set[Tile] = set()
    power_pellets: set[Tile] = set()
    shares_pellets: bool = False  # with a copy of the game; see `own_pellets`
    events: list[Event] = []
    next_collision_check: int = 0
    # The longest steps that have been allowed in this life, which say how soon two actors could meet.
    pacmans_longest_step: int = 1
    ghosts_longest_step: int = 0
    fields: tuple[Any, ...] = ()  # the flood fills made on the latest tick that needed one
    orders: Orders | None = None  # for the ghosts, on this tick
    game: GameLink | None = None
    in_level_code: bool = False
    harmless_ghosts: bool = False  # So they are while `check` plays.

    # These serve only a level that has things or `When`s.
    is_scripted: bool = False
    queued: tuple[tuple[Effect, Cause], ...] = ()  # They are applied at the end of this tick.
    hidden_ghosts: frozenset[str] = frozenset()
    memory: Mapping[str, object] = {}  # It is replaced and never changed, since copies share it.
    cues: tuple[Cue, ...] = ()  # They tell the window what this tick's effects did.
    saying: tuple[str, int] = ("", 0)  # This is a line, and the tick up to which it shows.
    # Who is here, as `index_actors` last found it.
    movers: tuple[Entity, ...] = ()
    ghosts: tuple[Entity, ...] = ()
    listeners: tuple[LevelListener, ...] = ()
    polled: tuple[tuple[Entity, Component], ...] = ()

    @property
    def pacman(self) -> Entity:
        return self.movers[0]

    @property
    def pellets_left(self) -> int:
        return len(self.pellets) + len(self.power_pellets)

    @property
    def level_score(self) -> int:
        return self.score - self.score_before

    @property
    def level_ticks(self) -> int:
        """Return the ticks of play on this level, in all lives."""
        return self.ticks_in_earlier_lives + self.clock

    @property
    def is_cleared(self) -> bool:
        return self.phase is Phase.CLEARED

    def pacman_spot(self) -> Position | None:
        """Return the position on which he takes things, or None inside a portal and beneath a bridge."""
        body = self.movers[0].body
        edge = body.edge
        if edge.portal and 0 < body.offset < edge.length:
            return None
        x, y = edge.point(body.offset)
        place = x / TILE, y / TILE
        return None if edge.direction.dy and place in self.board.underpasses else place

    def index_actors(self) -> None:
        entities = self.manager.entities
        self.movers = tuple(entities.values())[: 1 + len(self.board.ghosts)]  # Each life adds them first.
        self.ghosts = self.movers[1:]
        if self.is_scripted:
            self.ghosts = tuple([ghost for ghost in self.ghosts if ghost.name not in self.hidden_ghosts])
            self.movers = tuple([entity for entity in entities.values() if Driver in entity.parts])
        self.listeners = tuple(entities[LEVEL_STATE].parts.values())  # type: ignore[arg-type]
        if self.board.attributes.has_features or self.rush:
            parts = ((entity, part) for entity in entities.values() for part in entity.parts.values())
            self.polled = tuple([(entity, part) for entity, part in parts if part.polls(self)])
        else:
            self.polled = ()
        self.next_collision_check = 0

    def poll(self) -> None:
        for entity, part in self.polled:
            if self.phase is PLAY or self.phase is Phase.GHOST_EATEN:
                part.poll(entity, self)

    def own_pellets(self) -> None:
        """Call it before changing the pellets. Many copies of a game are dropped before they eat any."""
        if self.shares_pellets:
            self.pellets, self.power_pellets, self.shares_pellets = (
                self.pellets.copy(),
                self.power_pellets.copy(),
                False,
            )

    def wake(self, part: Component, delay: int) -> None:
        """Have `part` updated in `delay` ticks of play, instead of when it was due."""
        due = part.due = self.clock + delay
        if due < self.manager.next_due:
            self.manager.next_due = due

    def attach(self, entity: Entity, part: Component) -> None:
        entity.parts[type(part)] = part
        part.awake(entity, self)
        part.start(entity, self)

    def freeze(self, phase: Phase, seconds: float) -> None:
        self.phase = phase
        self.phase_began = self.tick
        self.phase_ends = self.tick + ticks(seconds)

    def ask(self, function: LevelFunction, check: Callable[[object], Item], *more: object) -> Item:
        """Call a level's function with the game and `more`, and return what `check` makes of its answer."""
        self.in_level_code = True
        try:
            return function.call(self.tick, (self.owner, *more), check)
        finally:
            self.in_level_code = False

    @property
    def owner(self) -> Any:
        """This is the `Game` whose state it is."""
        assert self.game, "only a game's own step calls a level's functions"
        return self.game()

    def queue(self, effects: Effects | LevelFunction, cause: Cause, *more: object) -> None:
        """Have some effects applied at the end of the tick. A function is asked for them now, and is given `more`."""
        if isinstance(effects, LevelFunction):
            check = partial(checked_effects, names=self.board.attributes.names, touches=cause.thing is not None)
            effects = self.ask(effects, check, *more)
        self.queued += tuple([(effect, cause) for effect in effects])

    def clear_level(self) -> None:
        self.events.append(LevelCleared(self.level_number))
        self.freeze(Phase.CLEARED, self.rules.pauses.level_clear)

    def end_game(self) -> None:
        self.events.append(GameOver(self.score))
        self.freeze(Phase.OVER, 0)

    def kill_pacman(self, ghost: str | None, cause: str | None = None) -> None:
        self.lives -= 1
        self.deaths += 1
        self.events.append(PacmanDied(ghost, self.pacman.body.position, cause))
        self.freeze(Phase.DYING, self.rules.pauses.death)

    def award(self, points: int) -> None:
        goal = self.rules.points.extra_life_at
        if goal and self.score < goal <= self.score + points:
            self.lives += 1
            self.events.append(ExtraLife(self.lives))
        self.score += points

    def roll(self, sides: int) -> int:
        """Return a random number below `sides`, from the high bits of Knuth's 64-bit congruential generator."""
        self.rng_state = (self.rng_state * 6364136223846793005 + 1442695040888963407) & _WORD
        return (self.rng_state >> 32) * sides >> 32

    def reseed(self, seed: int) -> None:
        """Mix a seed into the present state, so that the game's own seed gives other chances too."""
        self.seed = seed_rng(seed) ^ self.rng_state
        self.rng_state = seed_rng(self.seed)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.roll(len(items))]

    def copy(self) -> World:
        self.shares_pellets = True
        twin: World = self.__copy__()  # type: ignore[attr-defined]
        twin.manager = self.manager.copy()
        twin.events = self.events.copy()
        twin.fields = ()
        twin.index_actors()
        twin.next_collision_check = self.next_collision_check
        return twin


def seed_rng(seed: int) -> int:
    """Return a starting state for the random source, so that neighbouring seeds give unrelated games."""
    state = seed % (_WORD - 58)
    for _ in range(2):
        state = (state + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 & _WORD
        state ^= state >> 31
    return state

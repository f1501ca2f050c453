"""All the state of one game, as the components see it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar
from weakref import ref

from msgspec import Struct

from pacman_nodes.events import Event, ExtraLife, GameOver, LevelCleared, PacmanDied
from pacman_nodes.game.core.entities import Component, Entity, EntityManager
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.functions import LevelFunction
from pacman_nodes.maze.geometry import TILE, Direction, Position, Tile
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.rules.schema import RuleSet, ticks

# With a space, so that no ghost can have either name.
LEVEL_STATE = "level state"
FRUIT = "bonus fruit"
_WORD = 2**64 - 1
Item = TypeVar("Item")
Orders = Mapping[str, Direction | None]  # the way that each of some ghosts is to take


class LevelListener(Component):
    """A part of the level state. It is told what happens on the level."""

    def pellet_eaten(self, world: World) -> None:
        """Of either kind."""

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
    speed_percent: int = 100  # everybody's; it rises with each lap of the levels, or in a rush with the score
    rush: bool = False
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
        """Of play on this level, in all lives."""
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
        self.movers = tuple(entities.values())[: 1 + len(self.board.ghosts)]  # each life adds them first
        self.ghosts = self.movers[1:]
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

    def ask(self, function: LevelFunction, check: Callable[[object], Item], ghost: str | None = None) -> Item:
        """Call a level's function with the game and perhaps a ghost, and return what `check` makes of its answer."""
        game = self.game() if self.game else None
        assert game is not None, "only a game's own step calls a level's functions"
        arguments = (game,) if ghost is None else (game, game.ghosts[ghost])
        self.in_level_code = True
        try:
            return function.call(self.tick, arguments, check)
        finally:
            self.in_level_code = False

    def clear_level(self) -> None:
        self.events.append(LevelCleared(self.level_number))
        self.freeze(Phase.CLEARED, self.rules.pauses.level_clear)

    def end_game(self) -> None:
        self.events.append(GameOver(self.score))
        self.freeze(Phase.OVER, 0)

    def kill_pacman(self, ghost: str | None) -> None:
        self.lives -= 1
        self.deaths += 1
        self.events.append(PacmanDied(ghost, self.pacman.body.position))
        self.freeze(Phase.DYING, self.rules.pauses.death)

    def award(self, points: int) -> None:
        goal = self.rules.points.extra_life_at
        if goal and self.score < goal <= self.score + points:
            self.lives += 1
            self.events.append(ExtraLife(self.lives))
        self.score += points

    def roll(self, sides: int) -> int:
        """A random number below `sides`, from the high bits of Knuth's 64-bit congruential generator."""
        self.rng_state = (self.rng_state * 6364136223846793005 + 1442695040888963407) & _WORD
        return (self.rng_state >> 32) * sides >> 32

    def reseed(self, seed: int) -> None:
        """Mixed with the present state, so that the game's own seed gives other chances too."""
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
    """A starting state for the random source, so that neighbouring seeds give unrelated games."""
    state = seed % (_WORD - 58)
    for _ in range(2):
        state = (state + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 & _WORD
        state ^= state >> 31
    return state

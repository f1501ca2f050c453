"""All the state of one game, as the components see it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from pacman_nodes.game.core.entities import Component, Entity, EntityManager
from pacman_nodes.game.events import Event, ExtraLife
from pacman_nodes.game.modes import Phase
from pacman_nodes.game.rules.schema import RuleSet, ticks
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.nodes import PACMAN

if TYPE_CHECKING:
    from pacman_nodes.game.ghosts.minds.flood import Field

LEVEL_STATE = "level state"
FRUIT = "fruit"
_WORD = 2**64 - 1
Item = TypeVar("Item")


class World(Struct, eq=False, kw_only=True):
    board: Board
    rules: RuleSet
    manager: EntityManager
    seed: int
    rng_state: int  # the whole state of the random source
    lives: int
    level_number: int
    lap_percent: int = 100
    score: int = 0
    deaths: int = 0  # on this level
    tick: int = 0
    clock: int = 0  # ticks in play in this life; every timer runs on it, so a freeze stops them all
    phase: Phase = Phase.READY
    phase_began: int = 0
    phase_ends: int = 0
    pellets: set[Tile] = set()
    power_pellets: set[Tile] = set()
    events: list[Event] = []
    next_collision_check: int = 0
    fields: tuple[Field, ...] = ()  # the flood fills made on the latest tick that needed one
    # Who is here, as `index_actors` last found it.
    movers: tuple[Entity, ...] = ()
    ghosts: tuple[Entity, ...] = ()

    @property
    def pacman(self) -> Entity:
        return self.movers[0]

    @property
    def pellets_left(self) -> int:
        return len(self.pellets) + len(self.power_pellets)

    def index_actors(self) -> None:
        entities = self.manager.entities
        self.ghosts = tuple([entities[name] for name in self.board.ghosts])
        self.movers = (entities[PACMAN], *self.ghosts)
        self.next_collision_check = 0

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

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.roll(len(items))]

    def copy(self) -> World:
        twin: World = self.__copy__()  # type: ignore[attr-defined]
        twin.manager = self.manager.copy()
        twin.pellets = self.pellets.copy()
        twin.power_pellets = self.power_pellets.copy()
        twin.events = self.events.copy()
        twin.fields = ()
        twin.index_actors()
        return twin


def seed_rng(seed: int) -> int:
    """A starting state for the random source, so that neighbouring seeds give unrelated games."""
    state = seed % (_WORD - 58)
    for _ in range(2):
        state = (state + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 & _WORD
        state ^= state >> 31
    return state

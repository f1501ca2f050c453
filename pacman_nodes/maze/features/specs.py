"""A level's features once they are checked. Places are positions here, and times are in seconds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from pacman_nodes.maze.features.functions import LevelFunction
from pacman_nodes.maze.geometry import Position

MOST_GATES = 12
MOST_KEYS_AND_SWITCHED_GATES = 12  # each doubles the states that a search must look at
MOST_GHOSTS = 16


class GateSpec(Struct, frozen=True):
    """Exactly one of `keys`, `switches`, `cycle`, `pellets_left` and `open_when` works it."""

    name: str
    edges: tuple[tuple[Position, Position], ...]
    open: bool  # as the level begins
    stops: frozenset[str] | None  # None for everybody
    keys: tuple[Position, ...] = ()
    switches: tuple[Position, ...] = ()
    seconds: float | None = None  # after which a switched gate changes back
    cycle: tuple[float, float] | None = None
    pellets_left: int | None = None
    open_when: LevelFunction | None = None

    def stops_entity(self, entity: str) -> bool:
        return self.stops is None or entity in self.stops


class GoalSpec(Struct, frozen=True):
    name: str = ""  # of the attribute; empty where the level has no Goal
    pellets: bool = True
    exit: Position | None = None
    score: int | None = None
    ghosts: int | None = None
    survive: float | None = None
    within: float | None = None
    par: float | None = None


class Features(Struct, frozen=True, dict=True):
    """Sets of gates and of keys are bit masks, in the order of `gates` and of `keys`."""

    gates: tuple[GateSpec, ...] = ()
    goal: GoalSpec = GoalSpec()
    rules: Mapping[str, Any] = field(default_factory=dict)
    ghosts: tuple[str, ...] = ()  # the names that a Ghost record has added or changed

    @cached_property
    def any(self) -> bool:
        return bool(self.gates or self.goal.name or self.rules or self.ghosts)

    @cached_property
    def keys(self) -> tuple[Position, ...]:
        """One that several gates need is there once."""
        return tuple(dict.fromkeys(key for gate in self.gates for key in gate.keys))

    @cached_property
    def switches(self) -> tuple[Position, ...]:
        return tuple(dict.fromkeys(switch for gate in self.gates for switch in gate.switches))

    @cached_property
    def spots(self) -> frozenset[Position]:
        """Everywhere that something happens as Pac-Man passes."""
        return frozenset(spot for spot in (*self.keys, *self.switches, self.goal.exit) if spot is not None)

    @cached_property
    def has_spots_between_tiles(self) -> bool:
        return any(col % 1 or row % 1 for col, row in self.spots)

    @cached_property
    def open_at_first(self) -> int:
        return sum(1 << index for index, gate in enumerate(self.gates) if gate.open)

    def keys_of(self, gate: GateSpec) -> int:
        return sum(1 << self.keys.index(key) for key in gate.keys)

"""Opening and shutting a level's gates, and keeping its keys."""

from __future__ import annotations

from pacman_nodes.files.problems import brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.game.core.entities import NEVER, Entity
from pacman_nodes.game.core.world import LevelListener, World
from pacman_nodes.game.events import GateChanged, KeyTaken
from pacman_nodes.game.ghosts.movement import GhostMovement
from pacman_nodes.maze.geometry import Position
from pacman_nodes.rules.schema import ticks


class GateControl(LevelListener):
    """Which gates are open is `world.open_gates`."""

    keys_taken: int = 0  # a bit for each of the level's keys
    changes_at: tuple[int, ...] = ()  # for each gate, the clock at which its timer runs out, or NEVER

    def reset(self, world: World) -> None:
        """Before the actors of a life are made: switches and cycles start anew, and keys stay taken."""
        gates, open_gates = world.board.features.gates, world.open_gates
        for index, gate in enumerate(gates):
            if gate.switches or gate.cycle:
                open_gates = _with_bit(open_gates, index, gate.open)
        self.changes_at = tuple(ticks(gate.cycle[0]) if gate.cycle else NEVER for gate in gates)
        _announce(open_gates, world)

    def start(self, entity: Entity, world: World) -> None:
        self._sleep(world)
        self.pellet_eaten(world)

    def update(self, entity: Entity, world: World) -> None:
        open_gates, changes_at = world.open_gates, list(self.changes_at)
        for index, gate in enumerate(world.board.features.gates):
            if changes_at[index] <= world.clock:
                open_gates ^= 1 << index
                as_at_first = bool(open_gates >> index & 1) == gate.open
                length = gate.cycle[0 if as_at_first else 1] if gate.cycle else None
                changes_at[index] = NEVER if length is None else world.clock + ticks(length)
        self.changes_at = tuple(changes_at)
        self._sleep(world)
        _set_gates(open_gates, world)

    def pellet_eaten(self, world: World) -> None:
        open_gates, left = world.open_gates, world.pellets_left
        for index, gate in enumerate(world.board.features.gates):
            if gate.pellets_left is not None and left <= gate.pellets_left:
                open_gates = _with_bit(open_gates, index, not gate.open)
        _set_gates(open_gates, world)

    def spot_passed(self, spot: Position, world: World) -> None:
        features = world.board.features
        if spot in features.keys and not self.keys_taken >> features.keys.index(spot) & 1:
            self.keys_taken |= 1 << features.keys.index(spot)
            world.events.append(KeyTaken(spot))
        open_gates, changes_at = world.open_gates, list(self.changes_at)
        for index, gate in enumerate(features.gates):
            switched = spot in gate.switches and world.clock > 0  # to start on a switch is not to pass it
            if spot in gate.keys and not features.keys_of(gate) & ~self.keys_taken:
                open_gates = _with_bit(open_gates, index, not gate.open)
            elif switched and gate.seconds:
                open_gates = _with_bit(open_gates, index, not gate.open)
                changes_at[index] = world.clock + ticks(gate.seconds)
            elif switched:
                open_gates ^= 1 << index
        self.changes_at = tuple(changes_at)
        self._sleep(world)
        _set_gates(open_gates, world)

    def polls(self, world: World) -> bool:
        return any(gate.open_when for gate in world.board.features.gates)

    def poll(self, entity: Entity, world: World) -> None:
        open_gates = world.open_gates
        for index, gate in enumerate(world.board.features.gates):
            if gate.open_when:
                open_gates = _with_bit(open_gates, index, world.ask(gate.open_when, _truth))
        _set_gates(open_gates, world)

    def keys_left(self, world: World) -> list[Position]:
        return [key for index, key in enumerate(world.board.features.keys) if not self.keys_taken >> index & 1]

    def _sleep(self, world: World) -> None:
        world.wake(self, min(self.changes_at) - world.clock)


def _truth(result: object) -> bool:
    if result is None or isinstance(result, str) or callable(result):
        raise MisuseError(f"return True or False, not {brief(result)}")
    return bool(result)


def _with_bit(mask: int, index: int, on: bool) -> int:
    return mask | 1 << index if on else mask & ~(1 << index)


def _announce(open_gates: int, world: World) -> None:
    changed, world.open_gates = open_gates ^ world.open_gates, open_gates
    for index, gate in enumerate(world.board.features.gates):
        if changed >> index & 1:
            world.events.append(GateChanged(gate.name, bool(open_gates >> index & 1)))


def _set_gates(open_gates: int, world: World) -> None:
    if open_gates != world.open_gates:
        _announce(open_gates, world)
        world.pacman.body.graph = world.board.pacman_gated.graph(open_gates)
        for ghost in world.ghosts:
            ghost[GhostMovement].gates_changed(ghost, world)

"""Gates: edges that open and shut, and the things that can work one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import dist
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from pacman_nodes.events import KeyTaken
from pacman_nodes.features.feature import NEVER, Feature, Play, Remark
from pacman_nodes.features.fields import Actors, Arguments, Edges, Ends, Flag, Function, Seconds, Spots, TwoTimes, Whole
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import has_effect_functions
from pacman_nodes.files.problems import brief, count
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.maze.board import Attributes, Board
from pacman_nodes.maze.geometry import MOST_TILES, Direction, Position, direction_between, manhattan
from pacman_nodes.maze.graph import GatedGraph, Graph, units
from pacman_nodes.maze.nodes import PACMAN, Node, share_a_path
from pacman_nodes.maze.text.layout import Layout
from pacman_nodes.maze.values import is_list
from pacman_nodes.rules.schema import ticks

MOST_GATES = 12
MOST_KEYS_AND_SWITCHED_GATES = 12  # Each doubles the states that a search must look at.
_WARNING_TICKS = 90

GateKind = Literal["keys", "switches", "cycle", "pellets_left", "open_when", "effects"]
_Way = tuple[int, Direction]


class GateState(NamedTuple):
    """Whether the gate is open is not here, but is its bit of `open_gates`."""

    keys_left: tuple[Position, ...]
    changes_at: int = NEVER  # This is the clock at which its timer runs out.
    changed_at: int | None = None  # This is the tick on which it last opened or shut.


class Gate(Feature):
    """Edges that open and shut. Effects work it, or one of `keys`, `switches`, `cycle`, `pellets_left`, `open_when`."""

    edges: Edges = Edges("edge")
    open: Flag = Flag()
    stops: Actors = Actors()
    keys: Spots = Spots("key")
    switches: Spots = Spots("switch")
    seconds: Seconds = Seconds()
    cycle: TwoTimes = TwoTimes()
    pellets_left: Whole = Whole(0, MOST_TILES**2)
    open_when: Function = Function("game")
    wall: Flag = Flag()

    positional, rank = 1, 1  # Gates come first, so that a gate's index is its bit in a set of them.
    worked_by: ClassVar[GateKind] = "effects"

    def settle(self, arguments: Arguments, attributes: Attributes) -> Feature | None:
        given, ways = arguments.given, ", ".join(_WORKED_BY)
        if arguments.all_right and self.seconds and not self.switches:
            arguments.refuse("seconds goes only with switches; for a gate on a clock, write cycle=(4, 6)", "seconds")
        arguments.refuse_all_but_one(_WORKED_BY, f"only one of {ways} can work a gate")
        if "edges" not in self.arguments:
            edges = given.get("edges")
            example = brief(tuple(edges)) if is_list(edges) and len(edges) == 2 else "(12, 13)"
            arguments.refuse(f"a gate begins with a list of edges, such as [{example}], not {brief(edges)}", "edges")
        earlier = [gate for gate in attributes.features if isinstance(gate, Gate)]
        if arguments.all_right and (excess := beyond_limits([*earlier, self])):
            arguments.refuse(excess, *(() if len(earlier) == MOST_GATES else ["keys" if self.keys else "switches"]))
        if not arguments.all_right:
            return None
        kind = TimedGate if self.seconds else next((kind for way, kind in _WORKED_BY.items() if way in given), Gate)
        gate = kind().but(**self.arguments)
        gate.name = self.name
        attributes.open_gates |= self.open << len(earlier)
        return gate

    def stops_entity(self, entity: str) -> bool:
        return self.stops is None or entity in self.stops

    def notes(self, board: Board) -> Iterator[Remark]:
        named = (effect.arguments.get("gate") for feature in board.every(Feature) for effect in feature.effects())
        if self.worked_by == "effects" and self.name not in named and not has_effect_functions(board):
            yield Remark(f'nothing works this gate; add do.Open("{self.name}"), or one of {", ".join(_WORKED_BY)}')
        if not any(graph.gate_edges[self.index] for graph in _gated_graphs(board)):
            advice = "name others in stops, or leave that out"
            yield Remark(f"it stops nobody who plays and could take its edges; {advice}", ("stops",))

    def facts(self, board: Board) -> Iterator[str]:
        for start, end in self.edges:
            yield f"between {board.numbers.get(start, start)} and {board.numbers.get(end, end)}"
        yield f"{'open' if self.open else 'shut'} at first"
        yield f"stops {', '.join(self.stops or ['everybody'])}"
        yield from (f"key at {key}" for key in self.keys)
        yield from (f"switch at {switch}" for switch in self.switches)

    @property
    def _changes(self) -> str:
        return "shuts" if self.open else "opens"

    @classmethod
    def dump_all(cls, board: Board) -> dict[str, object]:
        return super().dump_all(board) | {"keys": keys_of(gates_of(board)), "switches": switches_of(gates_of(board))}

    @classmethod
    def tally(cls, board: Board) -> dict[str, str]:
        keys, switches = len(keys_of(gates_of(board))), len(switches_of(gates_of(board)))
        words = {"keys": keys and count(keys, "key"), "switches": switches and count(switches, "switch", "switches")}
        return super().tally(board) | {name: text for name, text in words.items() if text}

    @classmethod
    def leaderboard_key(cls, board: Board) -> tuple[str, object]:
        def key(gate: Gate) -> list[object]:
            times = [ticks(seconds or 0) for seconds in (gate.seconds, *(gate.cycle or ()))]
            lists = sorted(gate.stops or ()), sorted(gate.keys), sorted(gate.switches)
            return [sorted(map(sorted, gate.edges)), gate.open, *lists, times, gate.pellets_left, bool(gate.open_when)]

        return "gates", sorted(map(key, gates_of(board)), key=repr)

    def first_state(self) -> GateState:
        return GateState(self.keys)

    def progress(self, state: GateState, play: Play, grain: int) -> Hashable:
        return state.changes_at != NEVER and (state.changes_at - play.clock) // grain + 1

    def is_open(self, play: Play) -> bool:
        return bool(play.open_gates >> self.index & 1)

    def timer_length(self, is_open: bool) -> int:
        """Return the ticks for which its timer runs while it is open, or shut."""
        return ticks(self.cycle[is_open != self.open] if self.cycle else self.seconds or 0)

    def set_open(self, state: GateState, is_open: bool, play: Play) -> GateState:
        """Open or shut it for an effect. A timer that is running runs on."""
        return self._set(state, play, is_open)._replace(changes_at=state.changes_at)

    def _set(self, state: GateState, play: Play, is_open: bool, timed: bool = False) -> GateState:
        if is_open != self.is_open(play):
            play.open_gates ^= 1 << self.index
            state = state._replace(changed_at=play.tick)
        changes_at = play.clock + self.timer_length(is_open) if timed else NEVER
        return state if changes_at == state.changes_at else state._replace(changes_at=changes_at)


class KeyGate(Gate):
    """It changes for good once all its keys are taken. They stay taken after a death."""

    worked_by = "keys"

    def touched(self, state: GateState, spot: Position, play: Play) -> GateState:
        if spot not in state.keys_left:
            return state
        if KeyTaken(spot) not in play.events:  # Several gates may need one key.
            play.events.append(KeyTaken(spot))
        state = state._replace(keys_left=tuple(key for key in state.keys_left if key != spot))
        return state if state.keys_left else self._set(state, play, not self.open)


class SwitchGate(Gate):
    """It flips each time that Pac-Man passes one of its switches. To start on a switch is not to pass it."""

    worked_by = "switches"

    def life_began(self, state: GateState, play: Play) -> GateState:
        return self._set(state, play, self.open)

    def touched(self, state: GateState, spot: Position, play: Play) -> GateState:
        return self._set(state, play, not self.is_open(play)) if play.clock else state


class TimedGate(SwitchGate):
    """A switch changes it for some seconds."""

    def touched(self, state: GateState, spot: Position, play: Play) -> GateState:
        return self._set(state, play, not self.open, timed=True) if play.clock else state

    def alarm(self, state: GateState) -> int:
        return state.changes_at

    def alarm_rang(self, state: GateState, play: Play) -> GateState:
        return self._set(state, play, self.open)

    def facts(self, board: Board) -> Iterator[str]:
        yield from super().facts(board)
        yield f"{self._changes} for {self.seconds:g} s"


class CycleGate(Gate):
    """It opens and shuts by the clock, which starts anew with each life."""

    worked_by = "cycle"

    def life_began(self, state: GateState, play: Play) -> GateState:
        return self._set(state, play, self.open, timed=True)

    def alarm(self, state: GateState) -> int:
        return state.changes_at

    def alarm_rang(self, state: GateState, play: Play) -> GateState:
        return self._set(state, play, not self.is_open(play), timed=True)

    def facts(self, board: Board) -> Iterator[str]:
        assert self.cycle
        first, then = ("open", "shut") if self.open else ("shut", "open")
        yield from super().facts(board)
        yield f"{first} for {self.cycle[0]:g} s, then {then} for {self.cycle[1]:g} s"


class PelletGate(Gate):
    """It changes for good once few enough pellets are left."""

    worked_by = "pellets_left"

    def pellet_eaten(self, state: GateState, play: Play) -> GateState:
        return self._set(state, play, not self.open) if play.pellets_left <= (self.pellets_left or 0) else state

    life_began = pellet_eaten

    def facts(self, board: Board) -> Iterator[str]:
        yield from super().facts(board)
        yield f"{self._changes} with {count(self.pellets_left or 0, 'pellet')} left"

    def notes(self, board: Board) -> Iterator[Remark]:
        pellets, goal = len(board.pellets) + len(board.power_pellets), goal_of(board)
        if (self.pellets_left or 0) >= pellets:
            message = f"at once, since the level has only {count(pellets, 'pellet')}; ask for fewer"
            yield Remark(f"it {self._changes} {message}", ("pellets_left",))
        elif self.pellets_left == 0 and not goal.exit and not goal.asks_for_a_count:
            message = "only as the level ends; raise pellets_left, or put a Goal(exit=...) behind it"
            yield Remark(f"it {self._changes} {message}", ("pellets_left",))
        yield from super().notes(board)


class FunctionGate(Gate):
    """It is open while a function of the level's says so."""

    worked_by = "open_when"

    def polls(self) -> bool:
        return True

    def poll(self, state: GateState, play: Play) -> GateState:
        assert self.open_when
        return self._set(state, play, play.ask(self.open_when, _truth))

    def facts(self, board: Board) -> Iterator[str]:
        yield from super().facts(board)
        yield "open while its open_when is true"


_WORKED_BY = {kind.worked_by: kind for kind in (KeyGate, SwitchGate, CycleGate, PelletGate, FunctionGate)}


def _truth(result: object) -> bool:
    if result is None or isinstance(result, str) or callable(result):
        raise MisuseError(f"return True or False, not {brief(result)}")
    return bool(result)


def gates_of(board: Board) -> tuple[Gate, ...]:
    return board.every(Gate)


def keys_of(gates: Iterable[Gate]) -> tuple[Position, ...]:
    """Return the keys of some gates. One that several of them need is there once."""
    return tuple(dict.fromkeys(key for gate in gates for key in gate.keys))


def switches_of(gates: Iterable[Gate]) -> tuple[Position, ...]:
    return tuple(dict.fromkeys(switch for gate in gates for switch in gate.switches))


def keys_left(play: Play) -> frozenset[Position]:
    return frozenset([key for gate in gates_of(play.board) for key in play.states[gate.index].keys_left])


def beyond_limits(gates: Sequence[Gate]) -> str:
    """Say which limit these gates pass together, if any."""
    if len(gates) > MOST_GATES:
        return f"a level may have {MOST_GATES} gates, not {len(gates)}; one gate can have many edges"
    total = len(keys_of(gates)) + sum(bool(gate.switches) for gate in gates)
    limit = f"a level's keys and the gates that switches work may number {MOST_KEYS_AND_SWITCHED_GATES}"
    return f"{limit}, and this makes {total}" if total > MOST_KEYS_AND_SWITCHED_GATES else ""


def _gated_graphs(board: Board) -> list[GatedGraph]:
    return [board.pacman_gated, *(ghost.gated for ghost in board.ghosts.values())]


class GatedWays:
    """The ways that a level's gates can hide in one entity's node dictionary."""

    def __init__(self, attributes: Attributes, nodes: Mapping[int, Node], layout: Layout, entity: str) -> None:
        self._gates, self._entity = [gate for gate in attributes.features if isinstance(gate, Gate)], entity
        at = {node.position: node for node in nodes.values()} if self._gates else {}
        links = layout.links if self._gates else ()
        drawn = {frozenset((layout.nodes[first], layout.nodes[second])) for first, second, _ in links}
        self._ways = {ends: _ways(at, ends, frozenset(ends) in drawn) for gate in self._gates for ends in gate.edges}

    def knows(self, ends: Ends) -> bool:
        return bool(self._ways.get(ends))

    def shut_at_first(self) -> Iterator[_Way]:
        return chain.from_iterable(self._of(gate) for gate in self._gates if not gate.open)

    def gated(self, graph: Graph) -> GatedGraph:
        edges = [(graph.exit(number, way) for number, way in self._of(gate)) for gate in self._gates]
        return GatedGraph(graph, [tuple(dict.fromkeys(filter(None, of_gate))) for of_gate in edges])

    def _of(self, gate: Gate) -> list[_Way]:
        return [way for ends in gate.edges for way in self._ways[ends]] if gate.stops_entity(self._entity) else []


def unknown_edges(board: Board, entities: Sequence[GatedWays]) -> Iterator[tuple[Gate, Remark]]:
    """Yield a problem for each edge of a gate that no entity knows."""
    for gate in gates_of(board):
        for index, (start, end) in enumerate(gate.edges):
            if not any(entity.knows((start, end)) for entity in entities):
                first, second = board.numbers.get(start), board.numbers.get(end)
                around = ", ".join(str(edge.target) for edge in board.pacman.exits.get(first or 0, ())) or "nothing"
                message = (
                    f"nodes {first} and {second} are not neighbours or a portal pair; {first} is joined to {around}"
                )
                yield gate, Remark(message, ("edges", index), start)


def _ways(at: Mapping[Position, Node], ends: Ends, is_drawn: bool) -> list[_Way]:
    first, second = at.get(ends[0]), at.get(ends[1])
    if first is None or second is None:
        return []
    if is_drawn or share_a_path(first, second):
        return [*_path_ways(first, second), *_path_ways(second, first)]
    both = ((first, second), (second, first))
    return [(node.number, way) for node, other in both for way, partner in node.portals.items() if partner is other]


def _path_ways(start: Node, end: Node) -> list[_Way]:
    """There are several ways where a hook has put a node on the path, as the home's entrance is."""
    way, length = direction_between(start.position, end.position), manhattan(start.position, end.position)
    ways: list[_Way] = []
    node = start
    while (
        way and way in node.neighbors and manhattan(start.position, node.position) < length and len(ways) < 2 * length
    ):
        ways.append((node.number, way))
        node = node.neighbors[way]
    return ways


class GateEdge(Struct, frozen=True):
    ends: Ends
    portal: tuple[Direction, Direction] | None = None  # These are the ways into it at each end.


class GateDescription(Struct, frozen=True, kw_only=True):
    """A gate as the window draws it and a replay stores it, without any of the level's code."""

    name: str
    kind: GateKind
    edges: tuple[GateEdge, ...]
    open: bool  # This is how the level begins.
    stops: tuple[str, ...]  # Only those who play are named.
    keys: tuple[Position, ...] = ()
    switches: tuple[Position, ...] = ()
    seconds: float | None = None
    cycle: tuple[float, float] | None = None
    pellets_left: int | None = None
    wall: bool = False


class GateSnapshot(Struct, frozen=True, gc=False):
    changed_at: int | None = None  # This is the tick on which it last opened or shut.
    ticks_left: int | None = None  # Its timer changes it after these.
    length: int | None = None  # This is the whole time of that timer.

    @property
    def changes_soon(self) -> bool:
        """A short timer warns for its last third only, or it would always be warning."""
        return self.ticks_left is not None and self.ticks_left <= min(_WARNING_TICKS, (self.length or 0) // 3)


def describe_gates(board: Board) -> dict[str, Any]:
    """Return the fields of a `BoardDescription` that are about gates."""
    gates, described = gates_of(board), []
    for gate in gates:
        portals = {}
        for edge in chain(*(graph.gate_edges[gate.index] for graph in _gated_graphs(board) if graph.gate_edges)):
            if edge.portal:
                start, end = (edge.x, edge.y), (edge.end_x, edge.end_y)
                portals[start, end] = edge.direction, edge.arrival.opposite
                portals[end, start] = edge.arrival.opposite, edge.direction
        edges = tuple(GateEdge(ends, portals.get((units(ends[0]), units(ends[1])))) for ends in gate.edges)
        stops = tuple(filter(gate.stops_entity, (PACMAN, *board.ghosts)))
        keys = "name", "open", "keys", "switches", "seconds", "cycle", "pellets_left", "wall"
        same = {key: getattr(gate, key) for key in keys}
        described.append(GateDescription(kind=gate.worked_by, edges=edges, stops=stops, **same))
    return {"gates": tuple(described), "keys": keys_of(gates), "switches": switches_of(gates)}


def snapshot_gates(play: Play, pacman: Position, facing: Direction) -> dict[str, Any]:
    """Return the fields of a `Snapshot` that are about gates."""
    gates, snapshots, left = gates_of(play.board), [], keys_left(play)
    for gate, state in zip(gates, play.states, strict=False):
        timer = (
            (state.changes_at - play.clock, gate.timer_length(gate.is_open(play))) if state.changes_at < NEVER else ()
        )
        snapshots.append(GateSnapshot(state.changed_at, *timer))
    under = (switch for switch in switches_of(gates) if dist(switch, pacman) <= 0.5)
    return {
        "open_gates": play.open_gates,
        "keys_taken": sum(1 << index for index, key in enumerate(keys_of(gates)) if key not in left),
        "gates": tuple(snapshots),
        "on_switch": next((switch for switch in under if not (facing.dy and switch in play.board.underpasses)), None),
    }

"""Checking a level's gates."""

from __future__ import annotations

from collections.abc import Mapping

from pacman_nodes.files.problems import brief, did_you_mean
from pacman_nodes.maze.features.arguments import LEAST_SECONDS, MOST_SECONDS, ArgumentReader
from pacman_nodes.maze.features.records import Gate
from pacman_nodes.maze.features.specs import MOST_GATES, MOST_KEYS_AND_SWITCHED_GATES, Features, GateSpec
from pacman_nodes.maze.geometry import MOST_TILES, Position
from pacman_nodes.maze.level.values import ValueReader, is_collection, is_list, is_node_name, is_number
from pacman_nodes.maze.nodes import PACMAN

_WAYS_TO_WORK = ("keys", "switches", "cycle", "pellets_left", "open_when")


def read_gates(values: ValueReader, records: Mapping[str, Gate]) -> tuple[GateSpec, ...]:
    """The gates that are right, as far as the limits allow."""
    gates: list[GateSpec] = []
    for number, (name, record) in enumerate(records.items(), 1):
        if number > MOST_GATES:
            values.refuse(
                name, f"a level may have {MOST_GATES} gates, not {len(records)}; one gate can have many edges"
            )
            break
        gate = _read_gate(ArgumentReader(values, name, record))
        if gate is None:
            continue
        keys, switched = len(Features((*gates, gate)).keys), sum(bool(other.switches) for other in (*gates, gate))
        if keys + switched > MOST_KEYS_AND_SWITCHED_GATES:
            limit = f"a level's keys and the gates that switches work may number {MOST_KEYS_AND_SWITCHED_GATES}"
            values.refuse(name, f"{limit}, and this makes {keys + switched}", "keys" if gate.keys else "switches")
            break
        gates.append(gate)
    return tuple(gates)


def _read_gate(arguments: ArgumentReader) -> GateSpec | None:
    given = arguments.given
    # Beside a misspelt keyword, this would only repeat the mistake.
    if arguments.all_right and given.keys().isdisjoint(_WAYS_TO_WORK):
        arguments.values.refuse(arguments.name, f"nothing works this gate; give it one of {', '.join(_WAYS_TO_WORK)}")
    if arguments.all_right and "seconds" in given and "switches" not in given:
        arguments.refuse("seconds", "seconds goes only with switches; for a gate on a clock, write cycle=(4, 6)")
    arguments.refuse_all_but_one(_WAYS_TO_WORK, f"only one of {', '.join(_WAYS_TO_WORK)} can work a gate")
    gate = GateSpec(
        name=arguments.name,
        edges=_edges(arguments),
        open=bool(arguments.flag("open")),
        stops=_stops(arguments),
        keys=arguments.spots("keys"),
        switches=arguments.spots("switches"),
        seconds=arguments.seconds("seconds"),
        cycle=_cycle(arguments),
        pellets_left=arguments.whole_number("pellets_left", 0, MOST_TILES**2),
        open_when=arguments.function("open_when", "game"),
    )
    return gate if arguments.all_right else None


def _edges(arguments: ArgumentReader) -> tuple[tuple[Position, Position], ...]:
    """Whether their ends are joined is known only when every entity's hooks have run."""
    value = arguments.given.get("edges")
    if not is_collection(value) or not value or all(map(is_node_name, value)):
        example = brief(tuple(value)) if is_list(value) and len(value) == 2 else "(12, 13)"
        arguments.refuse("edges", f"a gate begins with a list of edges, such as [{example}], not {brief(value)}")
        return ()
    edges = []
    for index, pair in arguments.items("edges", "[(12, 13)]"):
        if not is_list(pair) or len(pair) != 2:
            arguments.refuse("edges", f"an edge is a pair of nodes, such as (12, 13), not {brief(pair)}", index)
        elif nodes := arguments.values.two_nodes(arguments.name, pair, "edges", index):
            edges.append((nodes[0].position, nodes[1].position))
    return tuple(edges)


def _stops(arguments: ArgumentReader) -> frozenset[str] | None:
    entities, stopped = (PACMAN, *arguments.values.ghost_names), set()
    for index, entity in arguments.items("stops", '["pacman", "blinky"]'):
        if entity in entities:
            stopped.add(entity)
        else:
            hint = did_you_mean(entity, entities)
            arguments.refuse("stops", f"{brief(entity)} is nobody{hint}; stops takes {', '.join(entities)}", index)
    return frozenset(stopped) or None


def _cycle(arguments: ArgumentReader) -> tuple[float, float] | None:
    match arguments.given.get("cycle"):
        case None:
            return None
        case (first, second) if all(
            is_number(time) and LEAST_SECONDS <= time <= MOST_SECONDS for time in (first, second)
        ):
            return first, second
    arguments.refuse_value("cycle", f"two times from {LEAST_SECONDS} to {MOST_SECONDS} seconds, such as (4, 6)")
    return None

"""A level's features as `nodes` lists them: in words, and as data for JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict

from pacman_nodes.files.problems import count
from pacman_nodes.maze.board import Board, GhostMap
from pacman_nodes.maze.features.specs import GateSpec, GoalSpec
from pacman_nodes.maze.geometry import Position, reading_order, tidy
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.notes.spots import node_numbers

_LIKE = {spec.targeting: name for name, spec in CLASSIC_GHOSTS.items()}


def feature_comments(board: Board) -> dict[str, list[str]]:
    """The facts under each topic. A topic that the level lacks has none."""
    features, numbers = board.features, node_numbers(board)
    gates = {f"gate {gate.name}": list(_gate_facts(gate, numbers)) for gate in features.gates}
    ghosts = {
        f"ghost {name}": list(_ghost_facts(ghost)) for name, ghost in board.ghosts.items() if name in features.ghosts
    }
    return {
        **gates,
        "bridges": [str(tile) for tile in sorted(board.bridges, key=reading_order)],
        **ghosts,
        "rules": list(_rule_facts(_rules(board))),
        "goal": list(_goal_facts(features.goal)) if features.goal.name else [],
    }


def feature_records(board: Board) -> dict[str, Any]:
    """Every key is there on every level. The arguments of features keep their names."""
    features, numbers = board.features, node_numbers(board)
    return {
        "gates": [_gate_record(gate, numbers) for gate in features.gates],
        "keys": list(features.keys),
        "switches": list(features.switches),
        "bridges": sorted(board.bridges, key=reading_order),
        "ghosts": [_ghost_record(ghost) for ghost in board.ghosts.values()],
        "rules": _rules(board),
        "goal": {name: value for name, value in asdict(features.goal).items() if name != "name"},
    }


def _gate_facts(gate: GateSpec, numbers: Mapping[Position, int]) -> Iterator[str]:
    at_first, changed, changes = ("open", "shut", "shuts") if gate.open else ("shut", "open", "opens")
    yield from (f"between {numbers.get(start, start)} and {numbers.get(end, end)}" for start, end in gate.edges)
    yield f"{at_first} at first"
    yield f"stops {', '.join(sorted(gate.stops)) if gate.stops else 'everybody'}"
    yield from (f"key at {key}" for key in gate.keys)
    yield from (f"switch at {switch}" for switch in gate.switches)
    if gate.seconds:
        yield f"{changes} for {gate.seconds:g} s"
    if gate.cycle:
        yield f"{at_first} for {gate.cycle[0]:g} s, then {changed} for {gate.cycle[1]:g} s"
    if gate.pellets_left is not None:
        yield f"{changes} with {count(gate.pellets_left, 'pellet')} left"
    if gate.open_when:
        yield "open while its open_when is true"


def _gate_record(gate: GateSpec, numbers: Mapping[Position, int]) -> dict[str, object]:
    return {
        "name": gate.name,
        "edges": [[numbers.get(end) for end in edge] for edge in gate.edges],
        "open": gate.open,
        "stops": sorted(gate.stops) if gate.stops else None,
        "keys": gate.keys,
        "switches": gate.switches,
        "seconds": gate.seconds,
        "cycle": gate.cycle,
        "pellets_left": gate.pellets_left,
        "open_when": gate.open_when is not None,
    }


def _ghost_facts(ghost: GhostMap) -> Iterator[str]:
    behaviour, node = ghost.behaviour, ghost.start.edge.source
    yield f"starts in the home at {tidy(ghost.start.position)}" if node < -1 else f"starts on {node}"
    if behaviour.patrol:
        yield f"patrols {', '.join(map(str, behaviour.patrol))}"
    elif behaviour.steer:
        yield "steers by a function"
    elif behaviour.aim:
        yield "keeps to the spot that a function gives" if behaviour.nimble else "aims by a function"
    else:
        yield f"aims like {_LIKE[ghost.spec.targeting]}"
    if behaviour.speed != 100:
        yield f"speed {behaviour.speed:g}%"
    if behaviour.wakes_within:
        yield f"sleeps until Pac-Man is within {behaviour.wakes_within:g} tiles"


def _ghost_record(ghost: GhostMap) -> dict[str, object]:
    behaviour = ghost.behaviour
    return {
        "name": ghost.spec.name,
        "like": _LIKE[ghost.spec.targeting],
        "color": ghost.spec.color,
        "start": ghost.start.edge.source,
        "position": tidy(ghost.start.position),
        "speed": behaviour.speed,
        "patrol": behaviour.patrol,
        "wakes_within": behaviour.wakes_within,
        "aim": behaviour.aim is not None,
        "steer": behaviour.steer is not None,
        "nimble": behaviour.nimble,
    }


def _rules(board: Board) -> dict[str, Any]:
    rules: dict[str, Any] = msgspec.to_builtins(board.features.rules, str_keys=True)
    return rules


def _rule_facts(section: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in section.items():
        if isinstance(value, Mapping):
            yield from _rule_facts(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {json.dumps(value)}"


def _goal_facts(goal: GoalSpec) -> Iterator[str]:
    if goal.pellets:
        yield "eat every pellet"
    if goal.score:
        yield f"score {goal.score}"
    if goal.ghosts:
        yield f"eat {count(goal.ghosts, 'ghost')}"
    if goal.survive:
        yield f"survive {goal.survive:g} s"
    if goal.exit:
        yield f"reach the exit at {goal.exit}"
    if goal.within:
        yield f"within {goal.within:g} s"
    if goal.par:
        yield f"par {goal.par:g} s"

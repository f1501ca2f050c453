"""The checks of a level's features that need its graphs."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from pacman_nodes.files.problems import Problem
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.building.starts import spot_at
from pacman_nodes.maze.features.gate_ways import GateWays
from pacman_nodes.maze.geometry import Position, tidy
from pacman_nodes.maze.level.source import PathStep, Source
from pacman_nodes.maze.search import reachable


def gate_edge_problems(board: Board, source: Source, ways_of_entities: Sequence[GateWays]) -> Iterator[Problem]:
    """An edge will do if any entity knows it."""
    numbers = {position: number for number, position in board.pacman.positions.items()} if board.features.gates else {}
    for gate_index, gate in enumerate(board.features.gates):
        for index, (start, end) in enumerate(gate.edges):
            if not any(ways[gate_index][index] for ways in ways_of_entities if gate_index < len(ways)):
                first, second = numbers.get(start), numbers.get(end)
                exits = board.pacman.exits.get(first, ()) if first is not None else ()
                around = ", ".join(str(edge.target) for edge in exits) or "nothing"
                message = (
                    f"nodes {first} and {second} are not neighbours or a portal pair; {first} is joined to {around}"
                )
                yield source.problem(gate.name, f"{gate.name}: {message}", "edges", index, tile=start)


def spot_problems(board: Board, source: Source, within_reach: Collection[int]) -> Iterator[Problem]:
    """Keys, switches and the exit must lie where Pac-Man could go if every gate were open."""
    goal = board.features.goal
    spots: list[tuple[str, str, tuple[PathStep, ...], Position]] = []
    for gate in board.features.gates:
        spots += [(gate.name, "key", ("keys", index), key) for index, key in enumerate(gate.keys)]
        spots += [(gate.name, "switch", ("switches", index), switch) for index, switch in enumerate(gate.switches)]
    if goal.exit:
        spots.append((goal.name, "exit", ("exit",), goal.exit))
    for name, thing, path, position in spots:
        spot = spot_at(position, board.pacman, within_reach)
        if spot is None or (position in board.underpasses and spot.edge.direction.dy):
            message = f"the {thing} at {tidy(position)} is out of Pac-Man's reach; choose a place on his paths"
            yield source.problem(name, f"{name}: {message}", *path, tile=position)


def patrol_problems(board: Board, source: Source) -> Iterator[Problem]:
    for name, ghost in board.ghosts.items():
        stops = ghost.behaviour.patrol
        if not stops:
            continue
        legs = zip((ghost.door, *stops), (*stops, stops[0]), strict=True)
        for index, (start, end) in enumerate(legs):
            if end not in reachable(ghost.roaming, [start]):
                message = (
                    f"{name}: he has no way from node {start} to node {end}; check the one-way edges and his start"
                )
                tile = ghost.roaming.positions.get(end)
                yield source.problem(name, message, "patrol", index % len(stops), tile=tile)
                break

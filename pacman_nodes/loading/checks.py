"""The checks that need whole graphs: whether pellets and goal are in reach, and whether ghosts can get home."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from pacman_nodes.features.gate import gates_of
from pacman_nodes.features.goal import goal_of
from pacman_nodes.files.problems import Problem, count
from pacman_nodes.loading.solver.foresight import foresight_of, spots_to_collect, thing_in_the_way
from pacman_nodes.loading.solver.limits import all_rules, fruits, most_points, top_speed
from pacman_nodes.loading.solver.reach import Reach, TooLargeError
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import DIRECTIONS, TILE, Position, Tile, reading_order, step, tidy
from pacman_nodes.maze.graph import Graph, reachable
from pacman_nodes.maze.source import Source
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.rules.schema import RuleSet


def tiles_of(graph: Graph, nodes: Collection[int], underpasses: Collection[Tile] = ()) -> set[Tile]:
    """Return the tiles of these nodes and of the paths that leave them, less those that a path only passes beneath."""
    tiles = {(int(col), int(row)) for col, row in map(graph.positions.__getitem__, nodes) if col % 1 == row % 1 == 0}
    for node in nodes:
        for edge in graph.exits[node]:
            if edge.length > TILE or edge.x % TILE or edge.y % TILE:
                tiles.update(tile for tile in edge.tiles() if edge.direction.dx or tile not in underpasses)
    return tiles


def tiles_within_reach(board: Board, within_reach: Collection[int]) -> set[Tile]:
    """Return where Pac-Man could eat a pellet if every gate were open."""
    tiles = tiles_of(board.pacman, within_reach, board.underpasses)
    if within_reach and board.start:
        tiles.update(tile for tile in board.start.edge.tiles() if _is_ahead(board, tile))
    return tiles


def pellet_problems(board: Board, grid: Grid, within_reach: Collection[int]) -> Iterator[Problem]:
    strays = (board.pellets | board.power_pellets) - tiles_within_reach(board, within_reach)
    if not strays:
        return
    on_paths = tiles_of(board.pacman, board.pacman.exits)
    # What lies on a broken path has its cause reported already. Otherwise a hook has taken its path from him.
    if not board.layout.problems:
        on_paths |= board.layout.floor.keys()
    for tile, others in _clusters(strays - on_paths - board.layout.floor.keys()):
        advice = "move it onto a path, or check that the two files line up"
        yield grid.problem(tile, f"the pellet at {tile}{others} is off the paths; {advice}")
    if within_reach:
        for tile, others in _clusters(strays & on_paths):
            advice = "join its path to the rest, or add a portal"
            yield grid.problem(tile, f"the pellet at {tile}{others} is out of Pac-Man's reach; {advice}")


def ghost_problems(board: Board) -> Iterator[Problem]:
    """Yield one problem for each kind of trap, naming the ghosts that it would catch."""
    caught: dict[tuple[str, tuple[int, ...]], list[str]] = {}
    for name in board.ghosts:
        for message, nodes in _traps(board, name):
            if nodes:
                caught.setdefault((message, tuple(sorted(nodes, key=lambda n: (n < 0, abs(n))))), []).append(name)
                break
    for (message, numbers), names in caught.items():
        more = f" (and {count(len(numbers) - 1, 'other node')})" if len(numbers) > 1 else ""
        text = message.format(who=", ".join(names), where=f"node {numbers[0]}{more}")
        yield board.layout.grid.problem(board.ghosts[names[0]].roaming.positions[numbers[0]], text)


def _traps(board: Board, name: str) -> Iterator[tuple[str, Collection[int]]]:
    ghost = board.ghosts[name]
    advice = "check the one-way edges and hidden ways"
    roamed = reachable(ghost.roaming, [ghost.revive_node])
    yield (
        f"{{who}} cannot leave the home from {{where}}; {advice}",
        () if ghost.door in roamed else [ghost.revive_node],
    )
    yield (
        f"{{who}} can reach {{where}} but not get home from there; {advice}",
        roamed - ghost.way_home.distance.keys(),
    )
    dead_ends = [node for node in roamed if not ghost.roaming.exits[node]]
    yield f"{{who}} would be stuck on {{where}}, which has no way out; {advice}", dead_ends


def _is_ahead(board: Board, tile: Tile) -> bool:
    assert board.start
    if tile in board.underpasses and board.start.edge.direction.dy:
        return False
    offset = board.start.edge.offset_of(tile[0] * TILE, tile[1] * TILE)
    return offset is not None and offset >= board.start.offset


def _clusters(tiles: Collection[Tile]) -> Iterator[tuple[Tile, str]]:
    """Yield the first tile of each touching group, and words for the rest of it."""
    left = set(tiles)
    for first in sorted(tiles, key=reading_order):
        if first not in left:
            continue
        left.remove(first)
        group = [first]
        for tile in group:
            touching = left.intersection(step(tile, way) for way in DIRECTIONS)
            left -= touching
            group += touching
        yield first, f" (with {len(group) - 1} more beside it)" if len(group) > 1 else ""


def goal_problems(board: Board, source: Source) -> list[Problem]:
    """Refuse a goal that nobody could reach on any difficulty, on a board that is sound otherwise."""
    goal, foresight = goal_of(board), foresight_of(board)
    if foresight.is_open_ended:
        return []
    problems: list[Problem] = []
    pellets: Collection[Position] = board.pellets | board.power_pellets
    if any(board.pacman_gated.gate_edges) or goal.within or foresight.deadly or foresight.teleports:
        timed = goal.within or foresight.deadly or any(gate.seconds for gate in gates_of(board))
        with suppress(TooLargeError):
            reach = Reach(board, top_speed(board) if timed else 1, lenient=True, clocks=False)
            pellets = [pellet for pellet in pellets if reach.can_reach(pellet)]
            problems += _out_of_reach(reach, source)
            problems = problems or list(_too_far(reach, source))
    if not problems and goal.quota > len(pellets):
        message = f"{goal.name}: he can get to only {count(len(pellets), 'pellet')}, not {goal.quota}"
        return [source.problem(goal.name, message, "pellets")]
    return problems or ([] if foresight.feeds_goal else list(_too_few(board, source, pellets)))


def _out_of_reach(reach: Reach, source: Source) -> Iterator[Problem]:
    goal = goal_of(reach.board)
    if goal.exit and not reach.can_reach(goal.exit):
        yield _blame_gate(reach, source, goal.exit, f"the exit at {tidy(goal.exit)}")
    elif strays := [spot for spot in spots_to_collect(reach.board) if not reach.can_reach(spot)]:
        yield _blame_gate(reach, source, strays[0], f"the {goal.collect} at {strays[0]}")
    elif goal.every_pellet and (strays := [pellet for pellet in reach.pellets if not reach.can_reach(pellet)]):
        first = min(strays, key=lambda pellet: pellet[::-1])
        more = f" (and {len(strays) - 1} more)" if len(strays) > 1 else ""
        yield _blame_gate(reach, source, first, f"the pellet at {first}{more}")


def _blame_gate(reach: Reach, source: Source, spot: Position, what: str) -> Problem:
    """Place the problem at a gate that stands between what he can reach and the spot."""
    places = reach.places
    entries: list[list[tuple[int, int]]] = [[] for _ in places.moves]
    for place, moves in enumerate(places.moves):
        for move in moves:
            entries[move.target].append((place, move.gates))
    beyond = list(places.at[spot])
    seen, barring = set(beyond), 0
    for place in beyond:
        for before, gates in entries[place]:
            if reach.reached[reach.zones[before]]:
                barring = barring or gates
            elif before not in seen:
                seen.add(before)
                beyond.append(before)
    if not barring and (thing := thing_in_the_way(reach.board, spot)):
        return source.problem(
            thing.name, f"{thing.name}: Pac-Man can never get to {what}: he cannot pass this", tile=spot
        )
    index = barring.bit_length() - 1 if barring else next(iter(reach.states.gates))
    name = reach.states.gates[index].name
    return source.problem(name, f"{name}: Pac-Man can never get to {what}: {_why_shut(reach, index)}", tile=spot)


def _why_shut(reach: Reach, index: int) -> str:
    gate = reach.states.gates[index]
    keys = [key for key in gate.keys if not reach.can_reach(key)]
    if gate.worked_by == "effects":
        return "this gate is shut whenever he gets to it, since he can touch nothing that opens it first"
    if keys and not gate.open:
        return f"this gate stays shut, since he cannot get to its key at {tidy(keys[0])} first"
    if gate.switches and not gate.open and not any(map(reach.can_reach, gate.switches)):
        return f"this gate stays shut, since he cannot get to its switch at {tidy(gate.switches[0])} first"
    if index in reach.late_gates:
        return f"this gate shuts again after {gate.seconds:g} s, before he can get to it from a switch"
    if gate.pellets_left is not None and not gate.open:
        left = sum(not reach.can_reach(pellet) for pellet in reach.pellets)
        return (
            f"this gate opens at {count(gate.pellets_left, 'pellet')} left, but {left} are out of his reach till then"
        )
    if gate.keys and gate.open:
        return "he cannot get to this gate without picking up the keys that shut it"
    return "this gate is shut whenever he gets to it, in whatever order he takes keys and switches"


def _too_far(reach: Reach, source: Source) -> Iterator[Problem]:
    """The time starts again with each life, and keys and pellets stay taken. So only the last run must fit."""
    goal, start = goal_of(reach.board), reach.places.start
    if not goal.within:
        return
    # State 0 stands for his first step, which he takes before he picks up what lies on his start.
    states = reach.states.after_death(reach.reached[reach.zones[start]]) | 1
    ends: list[tuple[str, Position]] = [("exit", goal.exit)] if goal.exit else []
    if goal.every_pellet:
        distances = reach.distances_from([start])
        furthest = max(
            reach.pellets, key=lambda at: (min(distances[p] for p in reach.places.at[at] if p in distances), at)
        )
        ends.append(("pellet", furthest))
    for thing, spot in ends:
        targets = dict.fromkeys(reach.places.at[spot], reach.states.all)
        way = reach.shortest_way(start, states, lambda place, targets=targets: targets.get(place, 0))  # type: ignore[misc]
        tiles = sum(step.move.tiles for step in way or ())
        if tiles > goal.within * reach.speed:
            message = (
                f"{goal.within:g} s is too short: the shortest way to the {thing} at {tidy(spot)} is {tiles:g} tiles, "
                f"which take {tiles / reach.speed:.1f} s even at his top speed"
            )
            yield source.problem(goal.name, f"{goal.name}: {message}", "within", tile=spot)
            return


def _too_few(board: Board, source: Source, pellets: Collection[Position]) -> Iterator[Problem]:
    goal = goal_of(board)
    if goal.score and goal.score > (most := max(_most_points(board, rules, pellets) for rules in all_rules(board))):
        message = f"all the pellets, fruit and ghosts that he can eat here give {most} points at most, not {goal.score}"
        yield source.problem(goal.name, f"{goal.name}: {message}", "score")
    power = len(board.power_pellets.intersection(pellets))
    most = power * len(board.ghosts) if goal.ghosts and any(rules.fright.seconds for rules in all_rules(board)) else 0
    if goal.ghosts and goal.ghosts > most:
        means = f"{count(power, 'power pellet')} in reach and {count(len(board.ghosts), 'ghost')}"
        message = f"{goal.name}: with {means}, he can eat {most} at most, not {goal.ghosts}"
        yield source.problem(goal.name, message, "ghosts")


def _most_points(board: Board, rules: RuleSet, pellets: Collection[Position]) -> int:
    power = len(board.power_pellets.intersection(pellets))
    fruit = sum(kind.points * len(kind.at_percent) for kind in fruits(rules)) if pellets else 0
    return most_points(rules, len(pellets) - power, power, len(board.ghosts)) + fruit

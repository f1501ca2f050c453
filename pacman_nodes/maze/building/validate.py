"""The checks that need whole graphs: what each entity can reach, and whether a ghost can get back."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from pacman_nodes.files.problems import Problem, count
from pacman_nodes.maze.board import Board
from pacman_nodes.maze.geometry import DIRECTIONS, TILE, Tile, reading_order, step
from pacman_nodes.maze.graph import Graph
from pacman_nodes.maze.search import reachable
from pacman_nodes.maze.text.grid import Grid


def tiles_of(graph: Graph, nodes: Collection[int], underpasses: Collection[Tile] = ()) -> set[Tile]:
    """The tiles of these nodes and of the paths that leave them, less those that a path only passes beneath."""
    tiles = {(int(col), int(row)) for col, row in map(graph.positions.__getitem__, nodes) if col % 1 == row % 1 == 0}
    for node in nodes:
        for edge in graph.exits[node]:
            if edge.length > TILE or edge.x % TILE or edge.y % TILE:
                tiles.update(tile for tile in edge.tiles() if edge.direction.dx or tile not in underpasses)
    return tiles


def tiles_within_reach(board: Board, within_reach: Collection[int]) -> set[Tile]:
    """Where Pac-Man could eat a pellet if every gate were open."""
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
    """One problem for each kind of trap, naming the ghosts that it would catch."""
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
    """The first tile of each touching group, and words for the rest of it."""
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

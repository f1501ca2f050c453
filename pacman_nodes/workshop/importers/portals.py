"""Pairing the portals that a file marks, and those that its format implies at the edges."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from pacman_nodes.maze.geometry import DIRECTIONS, LEFT, UP, Box, Direction, Tile, reading_order, step
from pacman_nodes.maze.nodes import Node, outward
from pacman_nodes.workshop.draft import Mouth, MouthPair
from pacman_nodes.workshop.importers.formats import EdgeRule, Role
from pacman_nodes.workshop.importers.links import Links
from pacman_nodes.workshop.importers.parsed_maze import ParsedMaze, first_of

# The tutorial's full mazes leave these rows blank for the score, so their edges lie inside the grid.
_ROWS_ABOVE, _ROWS_BELOW = 3, 2


def marked_portals(maze: ParsedMaze, links: Links) -> list[MouthPair]:
    pairs, unpaired = _pairs(maze)
    portals = []
    bounds = Box.around(links)
    doors = set(maze.marks[Role.DOOR])

    def way_out(tile: Tile, partner: Tile) -> Direction | None:
        end = Node(0, tile)
        end.neighbors = dict.fromkeys(links[tile], end)
        return outward(end, Node(0, partner), bounds, {way for way in DIRECTIONS if step(tile, way) in doors})

    for one, other in pairs:
        first_way, second_way = way_out(one, other), way_out(other, one)
        if first_way and second_way:
            portals.append((Mouth(one, first_way), Mouth(other, second_way)))
        else:
            maze.note(other if first_way else one, "left out this portal: it needs a wall on one side to lead into")
    # An open edge needs no partner, since it wraps anyway.
    wrapped = {mouth.tile for portal in edge_portals(maze, links, portals) for mouth in portal} if unpaired else ()
    if lost := [tile for tile in unpaired if tile not in wrapped]:
        maze.note(first_of(lost), "left out this portal: it has no partner; give each pair a symbol of its own")
    return portals


def edge_portals(maze: ParsedMaze, links: Links, marked: list[MouthPair]) -> list[MouthPair]:
    rule = maze.format.edges
    if rule is EdgeRule.CLOSED:
        return []
    edges = Box(0, 0, maze.grid.width - 1, maze.grid.height - 1)
    inner = edges._replace(top=_ROWS_ABOVE, bottom=edges.bottom - _ROWS_BELOW)
    if rule is EdgeRule.TUNNELS:
        # Our spellings differ in how much empty border they show after the last node.
        edges = Box.around([(0, 0), *links])
        inner = edges._replace(top=_ROWS_ABOVE)
    portals = [portal for portal in _facing(links, edges) if rule is not EdgeRule.TUNNELS or _is_tunnel(portal, links)]
    if rule is not EdgeRule.WRAP and all(map(inner.holds, links)):
        portals += [portal for portal in _facing(links, inner) if portal[0].way is UP and _is_tunnel(portal, links)]
    taken = {mouth for portal in marked for mouth in portal}
    return [portal for portal in portals if taken.isdisjoint(portal)]


def _facing(links: Links, edges: Box) -> Iterator[MouthPair]:
    across = [((edges.left, row), (edges.right, row), LEFT) for row in range(edges.top, edges.bottom + 1)]
    down = [((col, edges.top), (col, edges.bottom), UP) for col in range(edges.left, edges.right + 1)]
    for one, other, way in across + down:
        if one != other and one in links and other in links:
            yield Mouth(one, way), Mouth(other, way.opposite)


def _is_tunnel(portal: MouthPair, links: Links) -> bool:
    """Whether both ends are dead ends that point outward, and not just the two ends of one path."""
    one, other = portal
    outward_ends = all(links[tile].keys() == {way.opposite} for tile, way in portal)
    return outward_ends and other.tile not in links[one.tile].values()


def _pairs(maze: ParsedMaze) -> tuple[list[tuple[Tile, Tile]], list[Tile]]:
    """Pair the marks wherever just two are alike, by ever looser likeness."""
    likenesses: tuple[Callable[[Tile], Hashable], ...] = (
        maze.symbol,
        lambda tile: (maze.symbol(tile), tile[1]),
        lambda tile: (maze.symbol(tile), tile[0]),
        maze.symbol,
        lambda tile: tile[1],
        lambda tile: tile[0],
        lambda tile: None,
    )
    pairs = []
    left = sorted(maze.marks[Role.PORTAL], key=reading_order)
    for likeness in likenesses:
        groups = defaultdict(list)
        for tile in left:
            groups[likeness(tile)].append(tile)
        pairs += [(group[0], group[1]) for group in groups.values() if len(group) == 2]
        left = [tile for tile in left if len(groups[likeness(tile)]) != 2]
    return pairs, left

"""From a parsed maze to a draft, with a note for all that is invented or left out on the way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from pacman_nodes.files.problems import LevelError, count
from pacman_nodes.maze.geometry import DIRECTIONS, LEFT, UP, Box, Direction, Tile, manhattan, reading_order, step
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.nodes import Node, outward
from pacman_nodes.workshop.draft import Draft, Mouth, MouthPair
from pacman_nodes.workshop.floor import Floor, SpotTiles
from pacman_nodes.workshop.importers import starts
from pacman_nodes.workshop.importers.formats import GRID, EdgeRule, Role
from pacman_nodes.workshop.importers.links import Links, links_of, parts_of, ways_of
from pacman_nodes.workshop.importers.parsed_maze import ParsedMaze, first_of
from pacman_nodes.workshop.importers.starts import build_home, has_door, open_house, pen_of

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
    """Tell whether both ends are dead ends that point outward, and not just the two ends of one path."""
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


def draft_of(maze: ParsedMaze) -> Draft:
    """It raises `LevelError` if Pac-Man can reach no pellet."""
    return _Importer(maze).finish()


class _Importer:
    def __init__(self, maze: ParsedMaze) -> None:
        self.maze = maze
        marks = maze.marks
        self.players = marks[Role.PLAYER]
        ghosts = marks[Role.GHOST]
        self.has_only_spawns = not ghosts and bool(marks[Role.SPAWN])
        self.ghosts = sorted(ghosts or _middle_spawns(marks[Role.SPAWN]), key=reading_order)
        self.floor, portals = self._reachable_floor()
        self.draft = Draft(maze.grid.width, maze.grid.height, self.floor, portals=portals)
        self.player = next((tile for tile in self.players if tile in self.floor), None)
        self.pellets = maze.pellets & self.floor.keys()
        self.ghosts = self.ghosts or open_house(maze, self.floor, self.player)
        # A file that could have marked ghosts gets none, unless it has a house for them.
        self.needs_ghosts = "ghost" not in maze.format.legend.values() or has_door(maze, self.floor)
        self.pen = pen_of(maze, self.floor, self.ghosts)

    def finish(self) -> Draft:
        maze, draft = self.maze, self.draft
        self._note_losses()
        if self.player:
            self.floor.add_nodes([self.player])
        ghosts = self._file_ghosts()
        if ghosts or self.needs_ghosts:
            draft.home_entrance = build_home(maze, draft, self.player)
        placed = [] if draft.home_entrance else self._place(ghosts)
        draft.pacman_start = self._start(placed)
        if not self.player:
            placed = self._clear_of(draft.pacman_start, placed)
        if not draft.home_entrance and not ghosts:
            placed = self._invent_ghosts(draft.pacman_start[0])
        draft.ghost_starts = dict(zip(draft.ghosts, placed, strict=False))
        if not draft.home_entrance:
            draft.ghosts = tuple(draft.ghost_starts)
        elif ghosts and not self.has_only_spawns:
            draft.ghosts = draft.ghosts[: len(ghosts)]
        draft.numbers = {tile: number for tile, number in maze.numbers.items() if self.floor.is_node(tile)}
        if not maze.pellets:
            self.pellets = self.floor.keys() - self.pen - {*draft.pacman_start, *placed}
            maze.note(first_of(self.floor), "the file has no pellets, so they were put on all the floor")
        if not self.pellets:
            raise LevelError.about(maze.grid.name, "the maze has no pellets, and no room for any")
        draft.power_pellets = self.pellets.intersection(maze.marks[Role.POWER])
        draft.pellets = self.pellets - draft.power_pellets
        draft.fruit_spot = self._fruit_spot()
        return draft

    def _reachable_floor(self) -> tuple[Floor, list[MouthPair]]:
        """Return the part with the most pellets, of those that the file starts a player in."""
        maze, pellets = self.maze, self.maze.pellets
        links = links_of(maze.shapes)
        marked = marked_portals(maze, links)
        implied = edge_portals(maze, links, marked)
        players = set(self.players)
        parts = [part for part in parts_of(links, marked + implied) if not players or not players.isdisjoint(part)]
        choices = (ways_of(links, part) for part in parts if len(part) > 1)
        ways = max(choices, key=lambda ways: (len(pellets.intersection(ways)), len(ways)), default={})
        if not ways or (pellets and pellets.isdisjoint(ways)):
            where = first_of(players or links)
            advice = "check the walls around him" if players else "check that they lie on paths between nodes"
            message = f"there are no pellets that Pac-Man can reach, read as {maze.format.name}; {advice}"
            raise LevelError([maze.grid.problem(where, message)])
        portals = [portal for portal in marked + implied if portal[0].tile in ways]
        floor = Floor.of_ways(ways, [mouth.tile for portal in portals for mouth in portal])
        if not maze.format.tiled:
            floor.add_nodes(links.keys() & ways.keys())
        if crossings := floor.nodes() - links.keys():
            floor.add_bridges(crossings)
            message = f"made {count(len(crossings), 'bridge')} where paths cross without a node"
            maze.note(first_of(crossings), message + _first_here(len(crossings)))
        for one, other in portals:
            if maze.format.edges is EdgeRule.TUNNELS and (one, other) in implied:
                maze.note(one.tile, f"made a portal of the dead ends that face each other, here and at {other.tile}")
        return floor, portals

    def _note_losses(self) -> None:
        maze = self.maze
        if lost := maze.pellets - self.pellets:
            message = f"left out {count(len(lost), 'pellet')} that Pac-Man cannot reach{_first_here(len(lost))}"
            maze.notes.append(maze.pellet_grid.problem(first_of(lost), message))
        lost = maze.shapes.keys() - self.floor.keys() - self.pen
        if lost and maze.format is not GRID:  # there it is the blank inside walls and around them
            message = f"left out {count(len(lost), 'tile')} of floor that Pac-Man cannot reach{_first_here(len(lost))}"
            maze.note(first_of(lost), message)
        if others := [tile for tile in self.players if tile != self.player]:
            message = f"left out {count(len(others), 'more player')}{_first_here(len(others))}; there is one Pac-Man"
            maze.note(first_of(others), message)

    def _file_ghosts(self) -> list[Tile]:
        """Return those of the file's ghosts that will play."""
        free = [tile for tile in self.ghosts if tile in self.floor or tile in self.pen]
        if caged := set(self.ghosts).difference(free):
            message = f"left out {count(len(caged), 'ghost')} that Pac-Man cannot reach{_first_here(len(caged))}"
            self.maze.note(first_of(caged), message)
        if extra := free[len(CLASSIC_GHOSTS) :]:
            message = f"left out {count(len(extra), 'ghost')}{_first_here(len(extra))}; a level has four at most"
            self.maze.note(extra[0], message)
        return free[: len(CLASSIC_GHOSTS)]

    def _place(self, ghosts: list[Tile]) -> list[Tile]:
        """Start ghosts where the file has them. Without a home there is no door, so their pen becomes floor."""
        if pen := pen_of(self.maze, self.floor, ghosts):
            self.floor.carve(pen)
            door = first_of(pen.intersection(self.maze.marks[Role.DOOR]))
            self.maze.note(door, "opened this door, to Pac-Man too, so that the ghosts start where the file has them")
        self.floor.add_nodes(ghosts)
        return ghosts

    def _start(self, ghosts: list[Tile]) -> SpotTiles:
        maze = self.maze
        if not self.player:
            start = starts.pacman_start(self.draft, ghosts, self.pen, self.pellets)
            place = starts.position_of(start)
            maze.note(place, f"the file has no start for Pac-Man; he starts here, at {place}")
            return start
        return (self.player,)

    def _clear_of(self, start: SpotTiles, ghosts: list[Tile]) -> list[Tile]:
        """In a maze so small that even the best start is beside a ghost, the ghost goes."""
        close = [tile for tile in ghosts if starts.are_close(tile, starts.position_of(start))]
        for tile in close:
            self.maze.note(tile, "left out this ghost, to make room for Pac-Man's start")
        return [tile for tile in ghosts if tile not in close]

    def _invent_ghosts(self, pacman: Tile) -> list[Tile]:
        maze = self.maze
        placed = starts.ghost_starts(self.draft, pacman) if self.needs_ghosts else []
        if placed:
            where = ", ".join(map(str, placed))
            message = f"no home fits; invented starts far from Pac-Man for {count(len(placed), 'ghost')}: {where}"
            maze.note(placed[0], message)
        else:
            why = "there is no room for any" if self.needs_ghosts else "the file has none that can play"
            maze.note(pacman, f"the level has no ghosts, since {why}; add ghost_starts to its class for some")
        return placed

    def _fruit_spot(self) -> SpotTiles:
        for tile in self.maze.marks[Role.FRUIT]:
            if tile in self.floor:
                left = self.floor.next_node(tile, LEFT)
                return (left, tile) if left else (tile,)
        return ()


def _middle_spawns(spawns: list[Tile]) -> list[Tile]:
    """A whole house may be marked, and its every tile is not a ghost."""
    if not spawns:
        return []
    middle = Box.around(spawns).middle
    return sorted(spawns, key=lambda tile: (manhattan(tile, middle), tile))[: len(CLASSIC_GHOSTS)]


def _first_here(number: int) -> str:
    return ", the first here" if number > 1 else ""

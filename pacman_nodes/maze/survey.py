"""Running a level class for every entity, to get its board and all that is wrong with it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pacman_nodes.files.problems import LevelError, Problem, brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.attributes import Plan, is_coordinate
from pacman_nodes.maze.board import Board, GhostMap
from pacman_nodes.maze.checks import ghost_problems, pellet_problems
from pacman_nodes.maze.freezer import Freezer
from pacman_nodes.maze.geometry import DOWN, LEFT, UP, Box, manhattan
from pacman_nodes.maze.graph import Edge, Graph, Spot, units
from pacman_nodes.maze.home import CENTRE
from pacman_nodes.maze.layout import Layout, parse_maze
from pacman_nodes.maze.level import FAILED, LevelNodes, tolerating
from pacman_nodes.maze.nodes import GHOSTS, PACMAN
from pacman_nodes.maze.search import reachable, routes_to
from pacman_nodes.maze.source import Source

_boards: WeakKeyDictionary[type[LevelNodes], Board] = WeakKeyDictionary()


class Survey(NamedTuple):
    """A board as far as it could be built (None if there is no maze to show), and the level's problems."""

    board: Board | None
    problems: tuple[Problem, ...]


def board_of(level: type[LevelNodes]) -> Board:
    """The board of a sound level. Its hooks run once, however many games are played on it."""
    if level not in _boards:
        board, problems = survey(level)
        if problems or board is None:
            raise LevelError(problems)
        _boards[level] = board
    return _boards[level]


def survey(level: type[LevelNodes], entity: str = PACMAN) -> Survey:
    """The board has a graph for `entity` even if that is a ghost who does not play."""
    surveyor = _Surveyor(level, entity)
    board = None
    token = tolerating.set(True)
    try:
        with surveyor.noting_failure():
            board = surveyor.board()
    finally:
        tolerating.reset(token)
    if board is None and surveyor.layout:
        board = _bare_board(surveyor.layout, level.__name__, surveyor.pellet_file)
    return Survey(board, tuple(dict.fromkeys(surveyor.problems)))


def survey_maze(text: Text) -> Survey:
    """A maze that has no class and no pellets yet. Every entity knows the same graph."""
    try:
        layout = parse_maze(text)
    except LevelError as error:
        return Survey(None, error.problems)
    return Survey(_bare_board(layout, Path(text.name).stem) if layout.nodes else None, layout.problems)


def _bare_board(layout: Layout, title: str, pellet_file: str | None = None) -> Board:
    plan, nodes = Plan(title), layout.new_nodes()
    graph = Freezer(plan, nodes).freeze(nodes, {})
    benched = dict.fromkeys(GHOSTS, graph)
    return Board(layout, plan, frozenset(), frozenset(), graph, None, None, {}, pellet_file, benched)


class _Surveyor:
    def __init__(self, level: type[LevelNodes], entity: str) -> None:
        self.level = level
        self.entity = entity
        self.layout: Layout | None = None
        self.pellet_file: str | None = None
        self.problems: list[Problem] = []
        self.territories: list[Graph] = []

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except LevelError as error:
            self.problems += error.problems
        except (Exception, SystemExit) as cause:
            self.problems.append(Source(self.level).blame(cause, "__init__"))

    def board(self) -> Board:
        level = self._build(PACMAN)
        self.layout = level._layout
        self.pellet_file = level._pellet_file
        self.freezer = Freezer(level._plan, level.node_dict)
        graph = self._freeze(level)
        start = self._start(level, graph)
        within_reach = reachable(graph, _ends(graph, start)) if start else None
        fruit_spot = self._fruit_spot(level, graph, within_reach) if within_reach else None
        ghosts = {}
        for name in level._plan.ghosts:
            with self.noting_failure():
                ghosts[name] = self._ghost(name)
        board = Board(
            level._layout,
            level._plan,
            frozenset(level.pellets - level.power_pellets),
            frozenset(level.power_pellets),
            graph,
            start,
            fruit_spot,
            ghosts,
            self.pellet_file,
            {} if self.entity in (PACMAN, *ghosts) else {self.entity: self._freeze(self._build(self.entity))},
        )
        if level._pellets:
            self.problems += pellet_problems(board, level._pellets.grid, within_reach)
        if not self.problems and not board.pellets and not board.power_pellets:
            self.problems.append(level._source.problem("pellet_file", "the hooks have left no pellets"))
        self.problems += ghost_problems(board)
        return board

    def _build(self, entity: str) -> LevelNodes:
        level = self.level(entity)
        if not hasattr(level, "_plan") or level.entity != entity:
            raise MisuseError("__init__ must call super().__init__(entity)")
        self.problems += level._problems
        return level

    def _freeze(self, level: LevelNodes) -> Graph:
        return self.freezer.freeze(level.node_dict, level._arrivals)

    def _start(self, level: LevelNodes, graph: Graph) -> Spot | None:
        if level._start is FAILED:
            return None
        try:
            return _start_spot(level, graph)
        except MisuseError as error:
            overridden = type(level).set_pac_node is not LevelNodes.set_pac_node
            name = "set_pac_node" if overridden else "pacman_start"
            self.problems.append(level._source.problem(name, f"{name}: {error}"))
            return None

    def _fruit_spot(self, level: LevelNodes, graph: Graph, within_reach: Collection[int]) -> Spot:
        named, home = level._plan.fruit_spot, level._plan.home
        if named:
            exits = graph.exits.get(named[0], ()) if named[0] in within_reach else ()
            for edge in exits:
                if len(named) == 1 or (edge.target == named[1] and not edge.portal):
                    return Spot(edge, 0 if len(named) == 1 else edge.length // 2)
            message = "fruit_spot: Pac-Man cannot reach it; choose a place on his paths"
            self.problems.append(level._source.problem("fruit_spot", message))
        wanted = Box.around(graph.positions.values()).middle
        if home:
            wanted = home.entrance[0], home.block.bottom + 1
        nearby = sorted(within_reach, key=lambda node: (manhattan(graph.positions[node], wanted), node))[:32]
        spots = [graph.standing(nearby[0], LEFT)]
        spots += [Spot(edge, edge.length // 2) for node in nearby for edge in graph.exits[node] if not edge.portal]
        return min(spots, key=lambda spot: manhattan(spot.position, wanted))

    def _ghost(self, name: str) -> GhostMap:
        level = self._build(name)
        roaming = self._freeze(level)
        level._run("send_back_home")
        homeward = self._freeze(level)
        self.problems += level._problems
        own = level._own_nodes
        if name in level._plan.ghost_starts:
            bed = door = level._plan.ghost_starts[name]
            own = []
        elif level.entrance:
            door = level.entrance.number
            inside = level.entrance.neighbors.get(DOWN, level.entrance).number
            bed = own[0] if own else CENTRE if CENTRE in roaming.exits else inside
        else:
            message = "set_home_nodes must set self.entrance; call super().set_home_nodes()"
            raise LevelError([] if level._problems else [level._source.problem("set_home_nodes", message)])
        start = door if name == "blinky" else bed
        return GhostMap(
            roaming,
            homeward,
            self._territory(roaming, door),
            roaming.standing(start, LEFT if start == door else UP if own else DOWN),
            bed,
            door,
            frozenset(own),
            routes_to(homeward, bed),
            _way_out(roaming, bed, door),
            level._plan.scatter_targets[name],
        )

    def _territory(self, roaming: Graph, door: int) -> Graph:
        territory = roaming.only(reachable(roaming, [door]))
        for known in self.territories:
            if known.exits == territory.exits:
                return known
        self.territories.append(territory)
        return territory


def _way_out(roaming: Graph, bed: int, door: int) -> Mapping[int, Edge]:
    """The next edge toward the door from each node inside the home."""
    inside = Graph(roaming.positions, {**roaming.exits, door: ()})
    nodes = reachable(inside, [bed])
    return routes_to(inside.only(nodes), door).next_edge if door in nodes else {}


def _ends(graph: Graph, start: Spot) -> list[int]:
    """The nodes that Pac-Man can get to first."""
    return [
        start.edge.target,
        *([start.edge.source] if not start.offset or graph.way_back(start.edge) else []),
    ]


def _start_spot(level: LevelNodes, graph: Graph) -> Spot:
    match level._start:
        case ((col, row), behind) if is_coordinate(col) and is_coordinate(row):
            node = level._find(behind)
        case other:
            raise MisuseError(f"return ((col, row), node), not {brief(other)}")
    exits = graph.exits[node.number]
    if not exits:
        raise MisuseError(f"Pac-Man cannot move from node {node.number}; start him on a path")
    if (col, row) == node.position:
        ways = [edge.direction for edge in exits]
        facing = level._plan.pacman_direction or (LEFT if LEFT in ways else ways[0])
        edge = graph.exit(node.number, facing)
        return Spot(edge, 0) if edge else graph.standing(node.number, facing)
    for edge in exits:
        if offset := edge.offset_of(*units((col, row))):
            return Spot(edge, offset)
    raise MisuseError(f"({col}, {row}) is not on a path that leaves node {node.number}")

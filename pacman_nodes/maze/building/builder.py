"""Running a level class for every entity, to get its board and all that is wrong with it."""

from __future__ import annotations

import gc
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pacman_nodes.files.problems import LevelError, Problem, brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.board import Board, GhostMap
from pacman_nodes.maze.building.freeze import Freezer
from pacman_nodes.maze.building.starts import first_nodes, named_spot, start_spot, usual_fruit_spot
from pacman_nodes.maze.building.validate import ghost_problems, pellet_problems
from pacman_nodes.maze.geometry import DOWN, LEFT, UP, Tile, is_position
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.graph import Edge, Graph, Spot
from pacman_nodes.maze.home import CENTRE
from pacman_nodes.maze.level.base import LevelNodes, tolerating
from pacman_nodes.maze.level.hooks import FAILED
from pacman_nodes.maze.level.source import Source
from pacman_nodes.maze.nodes import GHOSTS, PACMAN, Node
from pacman_nodes.maze.search import Routes, reachable, routes_to
from pacman_nodes.maze.text.layout import Layout, parse_maze

_boards: WeakKeyDictionary[type[LevelNodes], Board] = WeakKeyDictionary()


class BuildResult(NamedTuple):
    """A board as far as it could be built (None if there is no maze to show), and the level's problems."""

    board: Board | None
    problems: tuple[Problem, ...]


def board_of(level: type[LevelNodes]) -> Board:
    """The board of a sound level. Its hooks run once, however many games are played on it."""
    if level not in _boards:
        board, problems = build_level(level)
        if problems or board is None:
            raise LevelError(problems)
        _boards[level] = board
    return _boards[level]


def build_level(level: type[LevelNodes], entity: str = PACMAN) -> BuildResult:
    """The board has a graph for `entity` even if that is a ghost who does not play."""
    builder = _Builder(level, entity)
    board = None
    with _building(), builder.noting_failure():
        board = builder.board()
    if board is None and builder.layout:
        board = _bare_board(builder.layout, level.__name__, builder.pellet_file)
    return BuildResult(board, tuple(dict.fromkeys(builder.problems)))


def build_bare_maze(text: Text) -> BuildResult:
    """A maze that has no class and no pellets yet. Every entity knows the same graph."""
    try:
        layout = parse_maze(text)
    except LevelError as error:
        return BuildResult(None, error.problems)
    return BuildResult(_bare_board(layout, Path(text.name).stem) if layout.nodes else None, layout.problems)


@contextmanager
def _building() -> Iterator[None]:
    # Left on, the collector would walk the growing heap of nodes over and over.
    collecting = gc.isenabled()
    gc.disable()
    token = tolerating.set(True)
    try:
        yield
    finally:
        tolerating.reset(token)
        if collecting:
            gc.enable()


def _bare_board(layout: Layout, title: str, pellet_file: str | None = None) -> Board:
    attributes, nodes = Attributes(title), layout.new_nodes()
    graph = Freezer(attributes, nodes).freeze(nodes, {})
    absent_ghosts = dict.fromkeys(GHOSTS, graph)
    return Board(layout, attributes, frozenset(), frozenset(), graph, None, None, {}, pellet_file, absent_ghosts)


class _Builder:
    def __init__(self, level: type[LevelNodes], entity: str) -> None:
        self.level = level
        self.entity = entity
        self.layout: Layout | None = None
        self.pellet_file: str | None = None
        self.problems: list[Problem] = []
        self.source = Source(level)
        self.roaming_areas: list[Graph] = []
        self.routes: dict[tuple[Graph, int], Routes] = {}

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except LevelError as error:
            self.problems += error.problems
        except (Exception, SystemExit) as cause:
            self.problems.append(self.source.blame(cause, "__init__"))

    def board(self) -> Board:
        board = self._pacman()
        ghosts = {}
        for name in board.attributes.ghosts:
            gc.collect(0)  # the last entity's nodes refer to each other, so nothing else frees them
            with self.noting_failure():
                ghosts[name] = self._ghost(name)
        absent_ghosts = (
            {} if self.entity in (PACMAN, *ghosts) else {self.entity: self._freeze(self._build(self.entity))}
        )
        board = replace(board, ghosts=ghosts, absent_ghosts=absent_ghosts)
        self.problems += ghost_problems(board)
        return board

    def _pacman(self) -> Board:
        level = self._build(PACMAN)
        loading = level._level_loading
        self.layout, self.pellet_file = loading.layout, loading.pellet_file
        self.freezer = Freezer(loading.attributes, level.node_dict)
        graph = self._freeze(level)
        start = self._start(level, graph)
        within_reach = reachable(graph, first_nodes(graph, start)) if start else None
        fruit = self._fruit_spot(loading.attributes, graph, within_reach) if within_reach else None
        plain, power = self._pellets(level)
        board = Board(loading.layout, loading.attributes, plain, power, graph, start, fruit, {}, self.pellet_file)
        if loading.pellets:
            self.problems += pellet_problems(board, loading.pellets.grid, within_reach)
        return board

    def _build(self, entity: str) -> LevelNodes:
        level = self.level(entity)
        if not hasattr(level, "_level_loading") or level.entity != entity:
            raise MisuseError("__init__ must call super().__init__(entity)")
        self.problems = list(dict.fromkeys([*self.problems, *level._level_loading.problems]))
        return level

    def _refuse(self, name: str, message: object) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}"))

    def _freeze(self, level: LevelNodes) -> Graph:
        return self.freezer.freeze(level.node_dict, level._node_wiring.arrivals)

    def _pellets(self, level: LevelNodes) -> tuple[frozenset[Tile], frozenset[Tile]]:
        read = level._level_loading.pellets
        if read and level.pellets == read.plain and level.power_pellets == read.power:
            return read.plain, read.power
        for tile in (*level.pellets, *level.power_pellets):
            if not is_position(tile) or tile[0] % 1 or tile[1] % 1:
                raise MisuseError(f"a pellet's place is (col, row) in whole tiles, not {brief(tile)}")
        plain, power = (
            frozenset((int(col), int(row)) for col, row in tiles) for tiles in (level.pellets, level.power_pellets)
        )
        if not self.problems and not plain and not power:
            self._refuse("pellet_file", "the hooks have left no pellets")
        return plain - power, power

    def _start(self, level: LevelNodes, graph: Graph) -> Spot | None:
        if level._level_loading.start is FAILED:
            return None
        try:
            return start_spot(level._level_loading.start, level._level_loading.attributes, level.node_dict, graph)
        except MisuseError as error:
            overridden = type(level).set_pac_node is not LevelNodes.set_pac_node
            self._refuse("set_pac_node" if overridden else "pacman_start", error)
            return None

    def _fruit_spot(self, attributes: Attributes, graph: Graph, within_reach: Collection[int]) -> Spot:
        named = named_spot(attributes.fruit_spot, graph, within_reach) if attributes.fruit_spot else None
        if attributes.fruit_spot and not named:
            self._refuse("fruit_spot", "Pac-Man cannot reach it; choose a place on his paths")
        return named or usual_fruit_spot(attributes.home, graph, within_reach)

    def _ghost(self, name: str) -> GhostMap:
        level = self._build(name)
        loading = level._level_loading
        roaming = self._freeze(level)
        noted = len(loading.problems)
        loading.run("send_back_home")
        self.problems += loading.problems[noted:]
        homeward = self._freeze(level)
        if not _same_links(roaming, homeward):
            message = "send_back_home may only hide and show; add, link and unlink in set_home_nodes"
            raise LevelError([self.source.problem("send_back_home", message)])
        own = loading.own_nodes
        if name in loading.attributes.ghost_starts:
            revive_node = door = loading.attributes.ghost_starts[name]
            own = []
        elif isinstance(level.entrance, Node):
            door = level.entrance.number
            inside = level.entrance.neighbors.get(DOWN, level.entrance).number
            revive_node = own[0] if own else CENTRE if CENTRE in roaming.exits else inside
        else:
            message = "set_home_nodes must set self.entrance to a node; call super().set_home_nodes()"
            raise LevelError([] if loading.problems else [self.source.problem("set_home_nodes", message)])
        if (homeward, revive_node) not in self.routes:
            self.routes[homeward, revive_node] = routes_to(homeward, revive_node)
        start = door if name == "blinky" else revive_node
        return GhostMap(
            CLASSIC_GHOSTS[name],
            roaming,
            homeward,
            self._roaming_area(roaming, door),
            roaming.standing(start, LEFT if start == door else UP if own else DOWN),
            revive_node,
            door,
            frozenset(own),
            self.routes[homeward, revive_node],
            _way_out(roaming, revive_node, door),
            loading.attributes.scatter_targets[name],
        )

    def _roaming_area(self, roaming: Graph, door: int) -> Graph:
        roaming_area = roaming.only(reachable(roaming, [door]))
        for known in self.roaming_areas:
            if known.exits == roaming_area.exits:
                return known
        self.roaming_areas.append(roaming_area)
        return roaming_area


def _way_out(roaming: Graph, revive_node: int, door: int) -> Mapping[int, Edge]:
    """The next edge toward the door from each node inside the home."""
    inside = Graph(roaming.positions, {**roaming.exits, door: ()})
    nodes = reachable(inside, [revive_node])
    return routes_to(inside.only(nodes), door).next_edge if door in nodes else {}


def _same_links(one: Graph, other: Graph) -> bool:
    """Whether two graphs differ only in what is hidden."""
    if one.positions != other.positions:
        return False
    changed = [node for node, edges in one.exits.items() if edges != other.exits[node]]
    links = [{*graph.hidden, *(edge for node in changed for edge in graph.exits[node])} for graph in (one, other)]
    return links[0] == links[1]

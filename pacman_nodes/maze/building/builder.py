"""Running a level class for every entity, to get its board and all that is wrong with it."""

from __future__ import annotations

import gc
from collections.abc import Collection, Iterator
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
from pacman_nodes.maze.building.ghost_maps import GhostMapper
from pacman_nodes.maze.building.starts import first_nodes, named_spot, start_spot, usual_fruit_spot
from pacman_nodes.maze.building.validate import ghost_problems, pellet_problems
from pacman_nodes.maze.geometry import Tile, is_position
from pacman_nodes.maze.graph import Graph, Spot
from pacman_nodes.maze.level.base import LevelNodes, load_despite_problems
from pacman_nodes.maze.level.run_hooks import FAILED
from pacman_nodes.maze.level.source import Source
from pacman_nodes.maze.nodes import GHOSTS, PACMAN
from pacman_nodes.maze.search import reachable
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
    with _collector_off(), builder.noting_failure():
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
def _collector_off() -> Iterator[None]:
    # Left on, the collector would walk the growing heap of nodes over and over.
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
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
        self.late_attributes: dict[str, str] = {}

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
        ghosts, mapper = {}, GhostMapper(self.freezer)
        for name in board.attributes.ghosts:
            gc.collect(0)  # the last entity's nodes refer to each other, so nothing else frees them
            with self.noting_failure():
                ghosts[name] = self._ghost(name, mapper)
        absent = {} if self.entity in (PACMAN, *ghosts) else {self.entity: self._freeze(self._load(self.entity))}
        board = replace(board, ghosts=ghosts, absent_ghosts=absent, late_attributes=self.late_attributes)
        self.problems += ghost_problems(board)
        return board

    def _pacman(self) -> Board:
        level = self._load(PACMAN)
        state = level._load_state
        self.layout, self.pellet_file = state.layout, state.pellet_file
        self.freezer = Freezer(state.attributes, level.node_dict)
        graph = self._freeze(level)
        start = self._start(level, graph)
        within_reach = reachable(graph, first_nodes(graph, start)) if start else None
        fruit = self._fruit_spot(state.attributes, graph, within_reach) if within_reach else None
        plain, power = self._pellets(level)
        board = Board(state.layout, state.attributes, plain, power, graph, start, fruit, {}, self.pellet_file)
        if state.pellets:
            self.problems += pellet_problems(board, state.pellets.grid, within_reach)
        return board

    def _load(self, entity: str) -> LevelNodes:
        level = load_despite_problems(self.level, entity)
        self._collect(level)
        return level

    def _collect(self, level: LevelNodes) -> None:
        self.problems = list(dict.fromkeys([*self.problems, *level._load_state.problems]))
        self.late_attributes = level._load_state.late_attributes | self.late_attributes

    def _refuse(self, name: str, message: object) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}"))

    def _freeze(self, level: LevelNodes) -> Graph:
        return self.freezer.freeze(level.node_dict, level._node_wiring.arrivals)

    def _pellets(self, level: LevelNodes) -> tuple[frozenset[Tile], frozenset[Tile]]:
        read = level._load_state.pellets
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
        if level._load_state.start is FAILED:
            return None
        try:
            return start_spot(level._load_state.start, level._load_state.attributes, level.node_dict, graph)
        except MisuseError as error:
            overridden = type(level).set_pac_node is not LevelNodes.set_pac_node
            self._refuse("set_pac_node" if overridden else "pacman_start", error)
            return None

    def _fruit_spot(self, attributes: Attributes, graph: Graph, within_reach: Collection[int]) -> Spot:
        named = named_spot(attributes.fruit_spot, graph, within_reach) if attributes.fruit_spot else None
        if attributes.fruit_spot and not named:
            self._refuse("fruit_spot", "Pac-Man cannot reach it; choose a place on his paths")
        return named or usual_fruit_spot(attributes.home, graph, within_reach)

    def _ghost(self, name: str, mapper: GhostMapper) -> GhostMap:
        level = self._load(name)
        try:
            return mapper.map_of(level)
        finally:
            self._collect(level)  # send_back_home has run since it was loaded

"""Running a level class for every entity, to get its board and all that is wrong with it."""

from __future__ import annotations

import gc
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from heapq import nsmallest
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pacman_nodes.features import features_of
from pacman_nodes.features.feature import Feature, Remark
from pacman_nodes.features.gate import GatedWays, unknown_edges
from pacman_nodes.features.ghost import ghost_names
from pacman_nodes.features.goal import goal_of
from pacman_nodes.features.thing import things_of
from pacman_nodes.files.problems import LevelError, Problem, brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.files.text import Text
from pacman_nodes.loading.checks import ghost_problems, goal_problems, pellet_problems, tiles_within_reach
from pacman_nodes.loading.freeze import Freezer, find_crossings, upper_decks
from pacman_nodes.loading.ghost_maps import GhostMapper
from pacman_nodes.loading.hooks import FAILED
from pacman_nodes.loading.level_nodes import LevelNodes, load_for_builder
from pacman_nodes.loading.node_editor import find
from pacman_nodes.loading.notes.level_code import LevelCode
from pacman_nodes.loading.notes.spots import margin_notes
from pacman_nodes.loading.reading import LoadState
from pacman_nodes.maze.board import Attributes, Board, GhostMap, Home
from pacman_nodes.maze.distances import spots_at
from pacman_nodes.maze.geometry import LEFT, Box, Position, Tile, is_position, manhattan, tidy
from pacman_nodes.maze.graph import GatedGraph, Graph, Spot, reachable, units
from pacman_nodes.maze.nodes import GHOSTS, PACMAN, Node
from pacman_nodes.maze.source import Source
from pacman_nodes.maze.text.layout import Layout, parse_maze

_boards: WeakKeyDictionary[type[LevelNodes], Board] = WeakKeyDictionary()
_NEARBY = 32


class BuildResult(NamedTuple):
    """A board as far as it could be built (None if there is no maze to show), and the level's problems."""

    board: Board | None
    problems: tuple[Problem, ...]


def board_of(level: type[LevelNodes]) -> Board:
    """Return the board of a sound level. Its hooks run once, however many games are played on it."""
    if level not in _boards:
        board, problems = build_level(level)
        if problems or board is None:
            raise LevelError(problems)
        _boards[level] = board
    return _boards[level]


def build_level(level: type[LevelNodes], entity: str = PACMAN, search_goal: bool = True) -> BuildResult:
    """The board has a graph for `entity` even if that is a ghost who does not play.

    `search_goal` proves that the goal of a level with features can be reached, which may take seconds.
    """
    builder = _Builder(level, entity, search_goal)
    board = None
    with collector_off(), builder.noting_failure():
        board = builder.board()
    if board is None and builder.layout:
        board = _bare_board(builder.layout, level.__name__, builder.pellet_file)
    if builder.layout and any(problem.tile and problem.file.endswith(".py") for problem in builder.problems):
        builder.problems[:0] = margin_notes(LevelCode(level), builder.layout)  # It may be the cause of them all.
    return BuildResult(board, tuple(dict.fromkeys(builder.problems)))


def build_bare_maze(text: Text) -> BuildResult:
    """Return a maze that has no class and no pellets yet. Every entity knows the same graph."""
    try:
        layout = parse_maze(text)
    except LevelError as error:
        return BuildResult(None, error.problems)
    return BuildResult(_bare_board(layout, Path(text.name).stem) if layout.nodes else None, layout.problems)


@contextmanager
def collector_off() -> Iterator[None]:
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
    board = Board(layout, attributes, frozenset(), frozenset(), GatedGraph(graph), None, None, {}, pellet_file)
    return replace(board, absent_ghosts=absent_ghosts, bridges=layout.bridges, underpasses=layout.bridges)


class _Builder:
    def __init__(self, level: type[LevelNodes], entity: str, search_goal: bool) -> None:
        self.level = level
        self.entity = entity
        self.search_goal = search_goal
        self.layout: Layout | None = None
        self.pellet_file: str | None = None
        self.problems: list[Problem] = []
        self.source = Source(level)
        self.late_attributes: dict[str, str] = {}
        self.gate_ways: list[GatedWays] = []  # of each entity that has been loaded

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except LevelError as error:
            self.problems += error.problems
        except (Exception, SystemExit) as cause:
            self.problems.append(self.source.blame(cause, "__init__"))

    def board(self) -> Board:
        pacman = self._load(PACMAN)
        state = pacman._load_state
        self.layout, self.pellet_file = state.layout, state.pellet_file
        freezer = Freezer(state.attributes, pacman.node_dict)
        graph = self.gate_ways[0].gated(_freeze(freezer, pacman))
        start = self._start(pacman, graph)
        plain, power = pellets_after_hooks(pacman)
        del pacman  # on a large maze, one entity's nodes at a time are all that should be kept
        board = Board(state.layout, state.attributes, plain, power, graph, start, None, {}, state.pellet_file)
        within_reach = reachable(board.pacman, _first_nodes(board, start)) if start else set()
        board = _with_bridges(self._with_ghosts(board, freezer), within_reach)
        if state.fills_paths:
            board = _with_paths_filled(board, within_reach)
        if within_reach:
            board = replace(board, fruit_spot=self._fruit_spot(board, within_reach))
        self._validate(board, state, within_reach)
        return board

    def _load(self, entity: str) -> LevelNodes:
        gc.collect(0)  # the last entity's nodes refer to each other, so nothing else frees them
        level = load_for_builder(self.level, entity)
        state = level._load_state
        self._collect(state)
        self.gate_ways.append(GatedWays(state.attributes, level.node_dict, state.layout, entity))
        return level

    def _collect(self, state: LoadState) -> None:
        self.problems = list(dict.fromkeys([*self.problems, *state.problems]))
        self.late_attributes = state.late_attributes | self.late_attributes

    def _refuse(self, name: str, message: object) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}"))

    def _start(self, level: LevelNodes, graph: GatedGraph) -> Spot | None:
        if level._load_state.start is FAILED:
            return None
        try:
            return start_spot(level._load_state.start, level._load_state.attributes, level.node_dict, graph)
        except MisuseError as error:
            overridden = type(level).set_pac_node is not LevelNodes.set_pac_node
            self._refuse("set_pac_node" if overridden else "pacman_start", error)
            return None

    def _with_ghosts(self, board: Board, freezer: Freezer) -> Board:
        ghosts, absent, mapper = {}, {}, GhostMapper(freezer)
        for name in board.attributes.ghosts:
            with self.noting_failure():
                ghosts[name] = self._ghost(name, mapper)
        if self.entity not in (PACMAN, *ghosts) and self.entity in ghost_names(self.level):
            absent[self.entity] = _freeze(freezer, self._load(self.entity))
        return replace(board, ghosts=ghosts, absent_ghosts=absent, late_attributes=self.late_attributes)

    def _ghost(self, name: str, mapper: GhostMapper) -> GhostMap:
        level = self._load(name)
        try:
            return mapper.map_of(level, self.gate_ways[-1])
        finally:
            self._collect(level._load_state)  # send_back_home has run since he was loaded

    def _fruit_spot(self, board: Board, within_reach: Collection[int]) -> Spot:
        wanted = board.attributes.spot_positions.get("fruit_spot")
        named = spot_at(wanted, board.pacman, within_reach) if wanted else None
        if wanted and not named:
            self._refuse("fruit_spot", "Pac-Man cannot reach it; choose a place on his paths")
        return named or usual_fruit_spot(board.home, board.pacman, within_reach)

    def _validate(self, board: Board, state: LoadState, within_reach: Collection[int]) -> None:
        if goal_of(board).every_pellet and not board.pellets and not board.power_pellets:
            self._refuse_no_pellets(state)
        if state.pellets or state.fills_paths:
            self.problems += pellet_problems(board, (state.pellets or state.layout).grid, within_reach)
        self.problems += ghost_problems(board)
        remarks = [(feature, remark) for feature in features_of(board) for remark in feature.problems(board)]
        remarks += unknown_edges(board, self.gate_ways)
        remarks += _spots_out_of_reach(board, within_reach) if within_reach else ()
        self.problems += [remark.placed(feature, self.source) for feature, remark in remarks]
        if self.search_goal and board.attributes.has_features and board.start and not self.problems:
            self.problems += goal_problems(board, self.source)

    def _refuse_no_pellets(self, state: LoadState) -> None:
        read = state.pellets
        if read and not read.plain and not read.power:
            self.problems.append(Problem(read.grid.name, 1, 1, "there are no pellets; put p or P on the maze's paths"))
        elif not self.problems:
            self._refuse("pellet_file", "the hooks have left no pellets")


def _spots_out_of_reach(board: Board, within_reach: Collection[int]) -> Iterator[tuple[Feature, Remark]]:
    """A feature's spots must lie where Pac-Man could go if every gate were open."""
    for feature in features_of(board):
        for keyword, field in feature.place_fields.items():
            for index, position in enumerate(() if field.on_nodes else field.each(getattr(feature, keyword))):
                spot = spot_at(position, board.pacman, within_reach)
                if spot is None or (position in board.underpasses and spot.edge.direction.dy):
                    message = (
                        f"the {field.noun} at {tidy(position)} is out of Pac-Man's reach; choose a place on his paths"
                    )
                    yield feature, Remark(message, (keyword, index) if field.depth else (keyword,), position)


def _first_nodes(board: Board, start: Spot) -> list[int]:
    """List the nodes that Pac-Man can get to first, from his start or from where an effect puts him."""
    arrivals = [spot for place in board.attributes.arrivals for spot in spots_at(board.pacman, place)]
    return [node for spot in (start, *arrivals) for node in first_nodes(board.pacman, spot)]


def _freeze(freezer: Freezer, level: LevelNodes) -> Graph:
    return freezer.freeze(level.node_dict, level._node_wiring.arrivals)


def _with_bridges(board: Board, within_reach: Collection[int]) -> Board:
    drawn = board.layout.bridges
    linked = find_crossings([board.pacman, *(ghost.roaming for ghost in board.ghosts.values())]) - drawn
    # Where only a ghost's passage crosses his corridor, the pellet there is still his to eat.
    return replace(board, bridges=drawn | linked, underpasses=drawn | upper_decks(board.pacman, within_reach, linked))


def _with_paths_filled(board: Board, within_reach: Collection[int]) -> Board:
    things = [spot for thing in things_of(board) if not thing.speed for spot in thing.at]
    taken = {
        *board.power_pellets,
        *board.spots,
        *things,
        *board.layout.letters,
        board.start.position if board.start else None,
    }
    paths = {tile for tile in tiles_within_reach(board, within_reach) if tile not in taken}
    return replace(
        board, pellets=fitted_to_paths(board.pellets, board.layout.floor.keys() - board.layout.letters, paths)
    )


def pellets_after_hooks(level: LevelNodes) -> tuple[frozenset[Tile], frozenset[Tile]]:
    """Return the plain pellets and the power pellets."""
    read = level._load_state.pellets
    if read and level.pellets == read.plain and level.power_pellets == read.power:
        return read.plain, read.power
    for tile in (*level.pellets, *level.power_pellets):
        if not is_position(tile) or tile[0] % 1 or tile[1] % 1:
            raise MisuseError(f"a pellet's place is (col, row) in whole tiles, not {brief(tile)}")
    plain, power = (
        frozenset((int(col), int(row)) for col, row in tiles) for tiles in (level.pellets, level.power_pellets)
    )
    return plain - power, power


def fitted_to_paths(pellets: frozenset[Tile], floor: Collection[Tile], paths: set[Tile]) -> frozenset[Tile]:
    """Without a pellet file, the hooks find a pellet on all the `floor`. Keep their changes, but fill his `paths`."""
    removed, added = {tile for tile in floor if tile not in pellets}, {tile for tile in pellets if tile not in floor}
    return frozenset((paths - removed) | added)


def start_spot(returned: object, attributes: Attributes, nodes: Mapping[int, Node], gated: GatedGraph) -> Spot:
    """Return the spot that `set_pac_node` has described."""
    graph = gated.graph(attributes.open_gates)
    match returned:
        case (position, behind) if is_position(position):
            (col, row), node = position, find(nodes, behind)
        case _:
            raise MisuseError(f"return ((col, row), node), not {brief(returned)}")
    exits = gated.all_open.exits[node.number]
    if not exits:
        raise MisuseError(f"Pac-Man cannot move from node {node.number}; start him on a path")
    if (col, row) == node.position:
        ways = [edge.direction for edge in graph.exits[node.number] or exits]
        facing = attributes.pacman_direction or (LEFT if LEFT in ways else ways[0])
        edge = graph.exit(node.number, facing)
        return Spot(edge, 0) if edge else graph.standing(node.number, facing)
    for edge in exits:
        if offset := edge.offset_of(*units((col, row))):
            return Spot(edge, offset)
    raise MisuseError(f"({col}, {row}) is not on a path that leaves node {node.number}")


def first_nodes(graph: Graph, start: Spot) -> list[int]:
    """Return the nodes that Pac-Man can get to first."""
    may_turn = not start.offset or graph.way_back(start.edge)
    return [start.edge.target, start.edge.source] if may_turn else [start.edge.target]


def spot_at(position: Position, graph: Graph, within_reach: Collection[int]) -> Spot | None:
    """Return the spot at a position, if Pac-Man can get there. On a bridge, the upper deck comes first."""
    x, y = units(position)
    spots = []
    for node in sorted(within_reach):
        col, row = graph.positions[node]
        if (col, row) == position:
            return Spot(graph.exits[node][0], 0) if graph.exits[node] else graph.standing(node, LEFT)
        if col == position[0] or row == position[1]:
            spots += [Spot(edge, offset) for edge in graph.exits[node] if (offset := edge.offset_of(x, y))]
    return min(spots, key=lambda spot: abs(spot.edge.direction.dy), default=None)


def usual_fruit_spot(home: Home | None, graph: Graph, within_reach: Collection[int]) -> Spot:
    """Return the spot nearest to just below the home or, without one, to the middle of the maze."""
    wanted = (home.entrance[0], home.block.bottom + 1) if home else Box.around(graph.positions.values()).middle
    nearby = nsmallest(_NEARBY, ((manhattan(graph.positions[node], wanted), node) for node in within_reach))
    spots = [graph.standing(nearby[0][1], LEFT)]
    spots += [Spot(edge, edge.length // 2) for _, node in nearby for edge in graph.exits[node] if not edge.portal]
    return min(spots, key=lambda spot: manhattan(spot.position, wanted))

"""Reading a level's text files, and checking its attributes against its maze."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping, Sequence
from heapq import nsmallest
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from pacman_nodes.features import load_features
from pacman_nodes.features.maze import maze_name, unused_letters
from pacman_nodes.files.problems import InputError, LevelError, Problem, brief
from pacman_nodes.files.scripts import shown_path
from pacman_nodes.files.text import Text, is_file, read_text
from pacman_nodes.maze.board import Attributes, Home, Portal
from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import MOST_TILES, Box, Direction, Position, direction_between, is_position
from pacman_nodes.maze.ghosts import Corner, GhostSpec
from pacman_nodes.maze.nodes import At, Node, outward
from pacman_nodes.maze.source import Source, leaves_its_pack, text_path
from pacman_nodes.maze.text.layout import Layout, Pellets, parse_level_texts, parse_maze
from pacman_nodes.maze.values import ValueReader, is_int

_DRAWING = re.compile(r"\n|^(?!\d+$)[\s\d+|=.pP-]{3,}$")
_NAME = "portals"


class LoadState(Struct):
    """A level keeps all this under one private name, so that every other name is its author's to use."""

    source: Source
    problems: list[Problem]
    layout: Layout
    pellets: Pellets | None
    pellet_file: str | None
    fills_paths: bool  # with pellets, since the level names no pellet file
    attributes: Attributes = field(default_factory=Attributes)
    late_attributes: dict[str, str] = field(default_factory=dict)  # each with the hook that changed it too late
    start: object = None  # what set_pac_node returned
    own_nodes: list[int] = field(default_factory=list)  # what a ghost bounces between in the home
    hidden_at_entrance: set[Direction] = field(default_factory=set)  # by send_back_home

    def refuse(self, name: str, message: object) -> None:
        self.problems.append(self.source.problem(name, f"{name}: {message}"))


def read_texts(level: object, source: Source, problems: list[Problem]) -> LoadState:
    """Read the level's texts, and add to `problems`, which are raised only if there is no maze to go on with."""
    if name := maze_name(type(level)):
        maze_text, pellet_text = getattr(level, name).texts(name, source, problems)
        fills_paths = pellet_text is None
    else:
        maze_text = _read(level, "maze_file", source, problems)
        fills_paths = getattr(level, "pellet_file", None) is None
        pellet_text = None if fills_paths else _read(level, "pellet_file", source, problems)
    layout = pellets = None
    unreadable: Sequence[Problem] = ()
    try:
        if maze_text:
            layout = parse_maze(maze_text)
        if maze_text and pellet_text:
            layout, pellets = parse_level_texts(maze_text, pellet_text)
    except InputError as error:
        unreadable = error.problems
    problems += [*(layout.problems if layout else ()), *(pellets.problems if pellets else ()), *unreadable]
    problems += unused_letters(type(level), layout) if layout else ()
    if layout is None or not layout.nodes:
        raise LevelError(problems)
    return LoadState(source, problems, layout, pellets, pellet_text.name if pellet_text else None, fills_paths)


def _read(level: object, attribute: str, source: Source, problems: list[Problem]) -> Text | None:
    name = getattr(level, attribute)
    if isinstance(name, Text):
        return name
    if not name or not isinstance(name, str | PathLike):
        example = f"my_{attribute.removesuffix('_file')}.txt"
        message = f'{attribute} must name a text file, such as "{example}", not {brief(name)}'
        problems.append(source.problem(attribute, message))
        return None
    if isinstance(name, str) and _DRAWING.search(name):
        message = f"{attribute} is the name of a file, and not the drawing itself"
        problems.append(source.problem(attribute, f"{message}; write maze = Maze(...), or save it as a text file"))
        return None
    if leaves_its_pack(type(level), attribute, Path(name)):
        problems.append(source.problem(attribute, f"{attribute}: a level in a pack reads no file outside it"))
        return None
    path = Path(shown_path(text_path(type(level), attribute, Path(name))))
    try:
        return read_text(path)
    except InputError as error:
        missing = f"{attribute}: there is no file {path}; it is looked for beside this class"
        problems += error.problems if is_file(path) else [source.problem(attribute, missing)]
        return None


class _Candidate(NamedTuple):
    at: int
    ends: tuple[Node, Node]
    ways: list[Direction | None]  # empty where the level leaves them to us


def read_portals(values: ValueReader, bounds: Box) -> list[Portal]:
    mouths = _Mouths(values, bounds)
    portals = {}
    # Those with the least choice choose first, so that the order in which they are written does not matter.
    for at, (first, second), ways in sorted(_candidates(values), key=_freedom):
        first_way, second_way = ways or (None, None)
        first_way, second_way = mouths.open(first, second, first_way, at), mouths.open(second, first, second_way, at)
        if first_way and second_way:
            portals[at] = Portal(first.number, second.number, first_way, second_way)
    return [portals[at] for at in sorted(portals)]


def _candidates(values: ValueReader) -> list[_Candidate]:
    candidates = []
    joined: set[frozenset[Node]] = set()
    for at, entry in values.entries(_NAME, (2, 3, 4)):
        ends = values.two_nodes(_NAME, entry, at)
        ways = [values.direction(_NAME, entry[index], at, index) for index in range(2, len(entry))]
        if ends is None or None in ways:
            continue
        if not ways and frozenset(ends) in joined:
            message = f"the pair {entry[0]} and {entry[1]} is used twice; one entry leads both ways"
            values.refuse(_NAME, message, at, tile=ends[0].position)
            continue
        if len(ways) == 1 and ways[0]:
            ways.append(ways[0].opposite)
        joined.add(frozenset(ends))
        candidates.append(_Candidate(at, ends, ways))
    return candidates


def _freedom(candidate: _Candidate) -> tuple[bool, bool]:
    return not candidate.ways, direction_between(candidate.ends[0].position, candidate.ends[1].position) is None


class _Mouths:
    def __init__(self, values: ValueReader, bounds: Box) -> None:
        self.values = values
        self.bounds = bounds
        self.taken: dict[Node, set[Direction]] = {}

    def open(self, node: Node, partner: Node, way: Direction | None, at: int) -> Direction | None:
        taken = self.taken.setdefault(node, set(node.portals))
        chosen = way or outward(node, partner, self.bounds, taken)
        if not way and taken and (len(taken) > 1 or not self._is_corner(node)):
            fault = "is used twice; only a corner may have two portals, unless you give their directions"
        elif chosen is None:
            fault = "has paths on all four sides, which leaves no side for a portal"
        elif chosen in node.neighbors or chosen in taken:
            fault = f"already has a way {chosen.word}; give the portal a free direction"
        else:
            taken.add(chosen)
            return chosen
        self.values.refuse(_NAME, f"node {node.number} {fault}", at, tile=node.position)
        return None

    def _is_corner(self, node: Node) -> bool:
        """Tell whether a path bends at the node, or it lies in a corner of the whole maze."""
        bends = len(node.neighbors) == 2 and all(way.opposite not in node.neighbors for way in node.neighbors)
        left, top, right, bottom = self.bounds
        return bends or (node.position[0] in (left, right) and node.position[1] in (top, bottom))


def read_attributes(values: ValueReader, layout: Layout) -> Attributes:
    """Return the attributes that are right. The mistakes in the others are left in `values.problems`."""
    level = values.level
    attributes = Attributes(_title(values), _wall_color(values, layout), read_portals(values, layout.bounds))
    crossings = {pair for first, second, *_ in attributes.portals for pair in ((first, second), (second, first))}
    attributes.introduction = _introduction(type(level))
    attributes.pacman_start = _spot(values, "pacman_start", attributes)
    if level.pacman_direction is not None:
        attributes.pacman_direction = values.direction("pacman_direction", level.pacman_direction)
    entrance = _spot(values, "home_entrance", attributes)
    attributes.home = _home(values, layout, entrance, attributes.spot_positions["home_entrance"]) if entrance else None
    attributes.home_entrance = entrance
    attributes.ghost_one_way = values.pairs("ghost_one_way", crossings)
    attributes.fruit_spot = _spot(values, "fruit_spot", attributes)
    attributes.slow_edges = None if level.slow_edges is None else values.pairs("slow_edges", crossings)
    load_features(values, attributes)
    attributes.scatter_targets = _scatter_targets(values, layout.bounds, attributes.ghost_specs)
    attributes.has_own_scatter_targets = bool(level.scatter_targets)
    return attributes


def _spot(values: ValueReader, name: str, attributes: Attributes) -> tuple[int, ...]:
    value = getattr(values.level, name)
    spot = None if value is None else values.spot(name, value)
    if spot is None:
        return ()
    attributes.spot_positions[name] = spot.position
    return spot.nodes


def _introduction(level: type) -> str:
    """Return the first paragraph of the class's own docstring."""
    text = level.__doc__ if isinstance(level.__doc__, str) else ""
    return " ".join(re.split(r"\n\s*\n", text.strip())[0].split())


def _title(values: ValueReader) -> str:
    title = values.level.title
    if isinstance(title, str):
        return title
    if title is not None:
        values.refuse("title", f'write it as text in quotes, such as "My maze", not {brief(title)}')
    name = type(values.level).__name__.removesuffix("Nodes").replace("_", " ")
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z])", " ", name).strip() or "Level"


def _wall_color(values: ValueReader, layout: Layout) -> Color:
    given = values.level.wall_color
    if given is not None and (color := values.color("wall_color", given)):
        return color
    shape = repr(nsmallest(64, layout.nodes.values())).encode()
    return WALL_COLORS[zlib.crc32(shape) % len(WALL_COLORS)]


def _home(values: ValueReader, layout: Layout, entrance: tuple[int, ...], position: Position) -> Home | None:
    first, last = values.nodes[entrance[0]].position, values.nodes[entrance[-1]].position
    home = Home(position)
    block = home.block
    in_the_way = next((tile for tile in block.tiles() if tile in layout.floor), None)
    needs = f"no room for the home: it needs {block.width} x {block.height} empty tiles under its entrance"
    if first[1] != last[1]:
        fault, in_the_way = "the two nodes must lie side by side, since the home is built below them", None
    elif in_the_way:
        fault = f"{needs}, and {in_the_way} is a path; clear it, move the entrance, or use ghost_starts"
    # Rows may be ragged, so how far they are written to the right must make no difference.
    elif block.left < 0 or block.right >= MOST_TILES or block.bottom >= layout.grid.height:
        fault = f"{needs}, and the maze ends too soon; extend it, move the entrance, or use ghost_starts"
    else:
        return home
    values.refuse("home_entrance", fault, tile=in_the_way or home.entrance)
    return None


def _scatter_targets(values: ValueReader, bounds: Box, ghosts: Mapping[str, GhostSpec]) -> dict[str, Position]:
    # Measured from the nodes, since spellings differ in how much empty border they show.
    left, top, right, bottom = bounds
    inset = min(2, (right - left) // 4)
    corners: dict[Corner, Position] = {
        "top right": (right - inset, top - 5),
        "top left": (left + inset, top - 5),
        "bottom right": (right, bottom + 2),
        "bottom left": (left, bottom + 2),
    }
    targets = {name: corners[spec.corner] for name, spec in ghosts.items()}
    for index, ghost, target in values.by_ghost("scatter_targets"):
        target = next(iter(values.each_place("scatter_targets", target, index)), (0, 0))
        target = (target.col, target.row) if isinstance(target, At) else target
        if is_position(target):
            targets[ghost] = target[0], target[1]
        elif not is_int(target):
            values.refuse("scatter_targets", f"expected (col, row) or a node, not {brief(target)}", index)
        elif node := values.node("scatter_targets", target, index):
            targets[ghost] = node.position
    return targets

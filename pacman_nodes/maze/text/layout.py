"""What a maze text and a pellet text say: numbered nodes, the paths between them, and pellets."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pacman_nodes.files.outputs import Output
from pacman_nodes.files.problems import InputError, Problem, brief
from pacman_nodes.files.scripts import MisuseError
from pacman_nodes.files.text import Text, decode
from pacman_nodes.maze.geometry import (
    DIRECTIONS,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Box,
    Direction,
    Tile,
    direction_between,
    is_position,
    step,
)
from pacman_nodes.maze.nodes import At, Node, NodeDict, is_letter, node_at, path_through
from pacman_nodes.maze.text.alignment import FEWEST_PELLETS, pasted_indents, shifted_rows
from pacman_nodes.maze.text.grid import Grid, read_grid
from pacman_nodes.maze.text.lines import Spelling

MOST_DIGITS = 9
_PATHS = {RIGHT: "-", DOWN: "|"}
BRIDGE = "="
_UNKNOWN = "?"
_DUMP_COMMENTS = re.compile(r"(# (Besides the grid, .+ has|The level's features):\n(#   .*\n)+)+\Z")


@dataclass(frozen=True, eq=False)
class Layout:
    """A parsed maze. `links` holds each path once, from its left or upper node."""

    grid: Grid
    nodes: Mapping[int, Tile]
    links: tuple[tuple[int, int, Direction], ...]
    floor: Mapping[Tile, str]  # "+", "-", "|" or "="
    problems: tuple[Problem, ...]
    causes: tuple[Problem, ...] = ()  # the first of `problems`, which only explain others

    letters: Mapping[Tile, str] = field(default_factory=dict)

    @cached_property
    def lettered(self) -> dict[str, list[Tile]]:
        """This has each letter's tiles, in reading order."""
        tiles: dict[str, list[Tile]] = {}
        for tile, letter in self.letters.items():
            tiles.setdefault(letter, []).append(tile)
        return tiles

    def tiles_of(self, letter: str) -> list[Tile]:
        if letter not in self.lettered:
            other = f"; did you mean {letter.swapcase()!r}?" if letter.swapcase() in self.lettered else ""
            raise MisuseError(f"the maze has no letter {letter!r}{other}")
        return self.lettered[letter]

    def tile_of(self, letter: str) -> Tile:
        if len(tiles := self.tiles_of(letter)) > 1:
            raise MisuseError(f"one place is wanted, but {letter!r} is on {len(tiles)} tiles; use another letter")
        return tiles[0]

    def edges_of(self, letter: str) -> list[tuple[Tile, Tile]]:
        """Return each path that a letter lies on, and all those that meet where it is a node."""
        ends = ((self.nodes[first], self.nodes[second]) for first, second, _ in self.links)
        return [edge for edge in ends if any(map(Box.around(edge).holds, self.lettered.get(letter, ())))]

    def as_node(self, nodes: dict[int, Node], name: object) -> object:
        """Return the number of the node that a letter stands for, and any other name as it is.

        A letter on a straight path becomes a node as soon as one is wanted there.
        """
        tile = self.tile_of(name) if is_letter(name) else (name.col, name.row) if isinstance(name, At) else None
        if not is_position(tile) or tile not in self.letters:
            return name
        if node := node_at(nodes, At(*tile)):
            return node.number
        if (ends := path_through(nodes, tile)) is None:
            return At(*tile)
        node = Node(max(self.nodes) + 1 + sum(other < tile for other in self.letters), tile)
        for end in map(nodes.__getitem__, ends):
            way = direction_between(end.position, tile)
            assert way
            end.neighbors[way], node.neighbors[way.opposite] = node, end
        nodes[node.number] = node
        return node.number

    @cached_property
    def bounds(self) -> Box:
        """Return the box around the nodes, which unlike the grid's size is the same in every spelling."""
        return Box.around(self.nodes.values())

    @cached_property
    def bridges(self) -> frozenset[Tile]:
        return frozenset(tile for tile, symbol in self.floor.items() if symbol == BRIDGE)

    def new_nodes(self) -> dict[int, Node]:
        """Return a node dictionary that shares nothing changeable with any other."""
        nodes = NodeDict({number: Node(number, tile) for number, tile in self.nodes.items()})
        for first, second, direction in self.links:
            start, end = nodes[first], nodes[second]
            start.neighbors[direction] = end
            end.neighbors[direction.opposite] = start
        return nodes


@dataclass(frozen=True, eq=False)
class Pellets:
    grid: Grid
    plain: frozenset[Tile]
    power: frozenset[Tile]
    problems: tuple[Problem, ...]


# Five entities parse the same text in a row.
@lru_cache(maxsize=2)
def parse_maze(text: Text) -> Layout:
    return layout_of(read_grid(text))


@lru_cache(maxsize=2)
def parse_level_texts(maze_text: Text, pellet_text: Text) -> tuple[Layout, Pellets]:
    """Return a maze and its pellets, without an indent that would set them apart."""
    layout = parse_maze(maze_text)
    pellets = parse_pellets(pellet_text, layout)
    indent, _ = pasted_indents(layout.grid, layout.floor, pellets.grid, pellets.plain | pellets.power)
    if indent:
        layout = layout_of(layout.grid.without_columns(indent))
    return layout, pellets


@lru_cache(maxsize=2)
def parse_pellets(text: Text, maze: Layout) -> Pellets:
    pellets = _pellets_of(read_grid(text, follow=maze.grid.spelling), maze)
    _, indent = pasted_indents(maze.grid, maze.floor, pellets.grid, pellets.plain | pellets.power)
    if indent:
        return _pellets_of(pellets.grid.without_columns(indent), maze)
    if pellets.grid.is_dotted or _lie_on(pellets, maze) or maze.grid.spelling.kind != "compact":
        return pellets
    # With nothing but spaces between them, only the maze can tell how far apart the pellets' cells are.
    with suppress(InputError):
        for pitch in range(2, 7):
            spaced = _pellets_of(read_grid(text, follow=Spelling("spaced", pitch)), maze)
            if len(spaced.plain) >= FEWEST_PELLETS and _lie_on(spaced, maze):
                return spaced
    return pellets


def _lie_on(pellets: Pellets, maze: Layout) -> bool:
    return pellets.plain | pellets.power <= maze.floor.keys()


def layout_of(grid: Grid) -> Layout:
    problems = list(grid.problems)
    floor, pinned = _read_symbols(grid, problems)
    if {*floor.values()} <= {"p", "P"}:
        floor = {}  # It is a pellet text.
    letters = {tile: symbol for tile, symbol in floor.items() if is_letter(symbol)}
    floor |= {tile: symbol_for(ways_of_letter(floor, tile)) for tile in letters}
    if "+" not in floor.values():
        problems.append(Problem(grid.name, 1, 1, "the maze has no nodes; put + at its corners and junctions"))
    faults: dict[Tile, str] = {}
    paths = [path for direction in _PATHS for path in _trace(floor, direction, faults)]
    problems += [grid.problem(tile, message) for tile, message in faults.items()]
    causes = tuple(shifted_rows(grid, floor, faults, _faults_of)) if faults else ()
    numbers = _number(floor, pinned, paths, letters)
    too_high = next((tile for tile, number in numbers.items() if number >= 10**MOST_DIGITS), None)
    if too_high:
        problems.append(grid.problem(too_high, "no number is left for this node; make the highest number smaller"))
    return Layout(
        grid,
        nodes=dict(sorted((number, tile) for tile, number in numbers.items())),
        links=tuple((numbers[start], numbers[end], direction) for start, end, direction in paths),
        floor=floor,
        problems=(*causes, *sorted(problems, key=Problem.place)),
        causes=causes,
        letters=letters,
    )


def _pellets_of(grid: Grid, maze: Layout) -> Pellets:
    problems = list(grid.problems)
    found: dict[str, set[Tile]] = {"p": set(), "P": set()}
    for tile, symbol in grid.cells():
        if symbol in found:
            found[symbol].add(tile)
        elif symbol not in ("+", "-", "|", BRIDGE, ".", *maze.lettered) and not _is_number(symbol):
            message = f"unknown symbol {brief(symbol)}; use p for a pellet, P for a power pellet, . for nothing"
            problems.append(grid.problem(tile, message))
    return Pellets(grid, frozenset(found["p"]), frozenset(found["P"]), tuple(problems))


def numbering_text(layout: Layout) -> str:
    """Return the maze with each node's number in place of its +. It loads again with those numbers pinned."""
    symbols = {**layout.floor, **{tile: str(number) for number, tile in layout.nodes.items()}, **layout.letters}
    return grid_text(symbols, layout.grid.width, layout.grid.height)


def _numbering_in(dump: bytes) -> str | None:
    """Return the grid of a file that is just as `nodes` writes one, and None for any other file."""
    with suppress(InputError):
        grid = _DUMP_COMMENTS.sub("", decode(dump, "").content)
        return grid if grid == numbering_text(parse_maze(Text("", grid))) else None
    return None


# A numbering is a maze file too. One with another grid may be a maze that somebody has drawn on, so it is kept.
NUMBERING = Output("a dump of nodes", _numbering_in, lambda old, new: _numbering_in(old) == _numbering_in(new))


def grid_text(symbols: Mapping[Tile, str], width: int, height: int) -> str:
    """Return symbols in the spaced spelling, lined up, with a dot for nothing."""
    size = max(map(len, symbols.values()), default=1)
    return "".join(
        " ".join(symbols.get((col, row), ".").rjust(size) for col in range(width)) + "\n" for row in range(height)
    )


def _is_number(symbol: str) -> bool:
    return symbol.isascii() and symbol.isdigit() and len(symbol) <= MOST_DIGITS


def _read_symbols(grid: Grid, problems: list[Problem]) -> tuple[dict[Tile, str], dict[Tile, int]]:
    floor: dict[Tile, str] = {}
    owners: dict[int, Tile] = {}
    for tile, symbol in grid.cells():
        if symbol in ("+", "-", "|", BRIDGE) or is_letter(symbol):
            floor[tile] = symbol
        elif symbol == "." or not symbol.strip("0"):
            continue
        elif not _is_number(symbol):
            floor[tile] = _UNKNOWN
            problems.append(grid.problem(tile, _unknown_symbol(symbol)))
        else:
            floor[tile] = "+"
            if grid.spelling.kind == "compact":
                problems.append(grid.problem(tile, "a number needs spaces between all the cells; or write +"))
            elif owners.setdefault(int(symbol), tile) != tile:
                first = grid.problem(owners[int(symbol)], "")
                where = f"first at line {first.line}, column {first.column}"
                problems.append(grid.problem(tile, f"node {symbol} is used twice ({where}); write + for one"))
    return floor, {tile: number for number, tile in owners.items()}


def ways_of_letter(floor: Mapping[Tile, str], tile: Tile) -> set[Direction]:
    """Return the sides on which a letter on this tile would join a path, a node or another letter."""
    beside = ((way, floor.get(step(tile, way), "")) for way in DIRECTIONS)
    return {way for way, other in beside if other in ("+", BRIDGE, "-" if way.dx else "|") or is_letter(other)}


def symbol_for(ways: Collection[Direction]) -> str:
    """A tile needs a node unless a path runs straight through it."""
    return "-" if {*ways} == {LEFT, RIGHT} else "|" if {*ways} == {UP, DOWN} else "+"


def _unknown_symbol(symbol: str) -> str:
    if symbol.startswith("#"):
        advice = "a comment needs a line of its own"
    elif not symbol.strip("+-|=.0123456789"):
        advice = "put a space between cells, and give a node a number from 1 to 999999999"
    else:
        advice = "use + for a node, - and | for paths, = for a bridge, and . for nothing"
    return f"unknown symbol {brief(symbol)}; {advice}"


def _trace(
    floor: Mapping[Tile, str], direction: Direction, faults: dict[Tile, str]
) -> list[tuple[Tile, Tile, Direction]]:
    """Return the paths that run right, or down, from a node to a node. Loose ends go into `faults`."""
    paths = []
    symbol, (dx, dy) = _PATHS[direction], direction.value
    # An unknown symbol is reported already, so it does not also break the path it lies on.
    passable = (symbol, BRIDGE, _UNKNOWN)
    for tile, found in floor.items():
        if found == "+":
            end = tile[0] + dx, tile[1] + dy
            while (ahead := floor.get(end)) in passable:
                end = end[0] + dx, end[1] + dy
            if ahead == "+":
                paths.append((tile, end, direction))
        elif found in (symbol, BRIDGE):
            for way in (direction, direction.opposite):
                if floor.get(step(tile, way)) not in (*passable, "+"):
                    place, message = _loose_end(floor, tile, way)
                    faults.setdefault(place, message)
    return paths


def _faults_of(floor: Mapping[Tile, str]) -> dict[Tile, str]:
    faults: dict[Tile, str] = {}
    for direction in _PATHS:
        _trace(floor, direction, faults)
    return faults


def _loose_end(floor: Mapping[Tile, str], tile: Tile, way: Direction) -> tuple[Tile, str]:
    bend = "paths bend or meet here without a node; write + here, or = for a bridge"
    ahead = step(tile, way)
    if floor[tile] == BRIDGE:
        return tile, f"this bridge has no path going {way.word}; a bridge needs one on all four sides"
    if ahead in floor:
        return ahead, bend
    across = DOWN if way.dx else RIGHT
    if any(floor.get(step(tile, side)) == _PATHS[across] for side in (across, across.opposite)):
        return tile, bend
    return tile, f"this path leads nowhere going {way.word}; end it with +, or join it to a node"


def _number(
    floor: Mapping[Tile, str],
    pinned: Mapping[Tile, int],
    paths: list[tuple[Tile, Tile, Direction]],
    letters: Container[Tile],
) -> dict[Tile, int]:
    """A letter cannot be pinned. It takes the lowest free number, so that to pin the others leaves it as it was."""
    right, below = ({start: end for start, end, way in paths if way is direction} for direction in (RIGHT, DOWN))
    numbers = dict(pinned)
    taken, highest, lowest = set(pinned.values()), max(pinned.values(), default=0), 1
    for tile, symbol in floor.items():
        if symbol == "+":
            for node in (tile, right.get(tile), below.get(tile)):
                if node is not None and node not in numbers:
                    while node in letters and lowest in taken:
                        lowest += 1
                    number = numbers[node] = lowest if node in letters else highest + 1
                    taken.add(number)
                    highest = max(highest, number)
    return numbers

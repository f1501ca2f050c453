"""A maze file with every symbol looked up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from pacman_nodes.files.problems import LevelError, Problem, brief
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import Position, Tile, reading_order
from pacman_nodes.maze.text.grid import Grid, read_grid
from pacman_nodes.maze.text.layout import parse_maze
from pacman_nodes.workshop.importers.cells import without_size_line
from pacman_nodes.workshop.importers.formats import ASCII, Format, Meaning, Role, node
from pacman_nodes.workshop.importers.legend import (
    MEANINGS,
    Legend,
    Places,
    ambiguity_error,
    infer_from_places,
    legend_option,
)

_PELLET_KEYS = {"pellet": Role.PELLET, "power": Role.POWER}


@dataclass
class ParsedMaze:
    """`shapes` holds every tile that is not a wall. `notes` gathers all that the import invents or leaves out."""

    format: Format
    grid: Grid
    pellet_grid: Grid
    shapes: dict[Tile, str] = field(default_factory=dict)
    marks: defaultdict[Role, list[Tile]] = field(default_factory=lambda: defaultdict(list))
    numbers: dict[Tile, int] = field(default_factory=dict)
    notes: list[Problem] = field(default_factory=list)

    @property
    def pellets(self) -> set[Tile]:
        """Both kinds."""
        return {*self.marks[Role.PELLET], *self.marks[Role.POWER]}

    def symbol(self, tile: Tile) -> str:
        return self.grid.rows[tile[1]][tile[0]].symbol

    def note(self, place: Position, message: str) -> None:
        self.notes.append(self.grid.problem(place, message))


def first_of(tiles: Iterable[Tile]) -> Tile:
    return min(tiles, key=reading_order)


def parse_file(text: Text, pellets: Text | None, file_format: Format, legend: Legend) -> ParsedMaze:
    grid = file_format.split(text)
    maze = ParsedMaze(file_format, grid, grid)
    places = _places(grid)
    for symbol, meaning in _meanings(maze, places, legend).items():
        if meaning.shape:
            maze.shapes.update(dict.fromkeys(places[symbol], "+" if file_format.tiled else meaning.shape))
        for role in meaning.roles:
            maze.marks[role] += places[symbol]
    if "+" not in maze.shapes.values():
        raise LevelError.about(text.name, f"there is no maze here: read as {file_format.name}, it has nowhere to walk")
    if file_format.numbered:
        _pin_numbers(maze, text, legend)
    else:
        maze.notes += grid.problems
    if pellets:
        _read_pellet_file(maze, pellets, legend)
    if not maze.pellets:
        raise _no_pellets(maze, pellets)
    return maze


def _places(grid: Grid) -> Places:
    places = defaultdict(list)
    for tile, symbol in grid.cells():
        places[symbol].append(tile)
    return dict(sorted(places.items()))


def _meanings(maze: ParsedMaze, places: Places, legend: Legend) -> dict[str, Meaning]:
    file_format = maze.format
    meanings = {symbol: file_format.symbols[symbol] for symbol in places if symbol in file_format.symbols}
    if file_format.numbered:
        numbers = [symbol for symbol in places if symbol.isascii() and symbol.isdigit()]
        meanings |= {symbol: node() if symbol.strip("0") else file_format.symbols["0"] for symbol in numbers}
    unknown = {symbol: tiles for symbol, tiles in places.items() if symbol not in meanings and symbol not in legend}
    inferred = infer_from_places(unknown, maze.grid, legend) if file_format is ASCII else {}
    for symbol, key in {**legend, **inferred}.items():
        if symbol in places:
            meaning = MEANINGS[key]
            stays_node = meaning.shape and symbol in meanings and meanings[symbol].shape == "+"
            meanings[symbol] = node(*meaning.roles) if stays_node else meaning
            unknown.pop(symbol, None)
    if unknown and file_format.other is None:
        has_player = any(Role.PLAYER in meaning.roles for meaning in meanings.values())
        raise ambiguity_error(unknown, maze.grid, {**legend, **inferred}, has_player)
    if unknown and file_format.other is not None:
        meanings |= dict.fromkeys(unknown, file_format.other)
        reading = (
            f"{'floor' if file_format.other.shape else 'wall'}, as {file_format.name} does; --legend can say otherwise"
        )
        symbols = ", ".join(map(brief, list(unknown)[:8]))
        maze.note(first_of(tiles[0] for tiles in unknown.values()), f"read {symbols} as {reading}")
    if inferred:
        maze.note(
            first_of(places[symbol][0] for symbol in inferred), f"read the file as if by {legend_option(inferred)}"
        )
    return meanings


def _pin_numbers(maze: ParsedMaze, text: Text, legend: Legend) -> None:
    """Keep the numbers that the maze had before the import, whether it spells them out or not."""
    layout = parse_maze(without_size_line(text))
    maze.numbers = {tile: number for number, tile in layout.nodes.items()}
    faults = []
    for problem in layout.problems:
        symbol = maze.symbol((int(problem.tile[0]), int(problem.tile[1]))) if problem.tile else ""
        if symbol in ("-", "|"):
            maze.notes.append(problem)  # a loose end, which only costs its own path
        elif symbol not in legend:
            faults.append(problem)
    if faults:
        raise LevelError(faults)


def _read_pellet_file(maze: ParsedMaze, text: Text, legend: Legend) -> None:
    file_format = maze.format
    if not file_format.pellet_file:
        message = f"read as {file_format.name}, this maze holds its own pellets; leave out --pellets, or give --format"
        raise LevelError.about(maze.grid.name, message)
    if file_format.numbered:
        maze.pellet_grid = read_grid(without_size_line(text), follow=maze.grid.spelling)
        if maze.pellet_grid.problems:
            raise LevelError(maze.pellet_grid.problems)
    else:
        maze.pellet_grid = file_format.split(text)
    keys = {"p": "pellet", "P": "power", **legend}
    unknown = {}
    for symbol, tiles in _places(maze.pellet_grid).items():
        if keys.get(symbol) in _PELLET_KEYS:
            maze.marks[_PELLET_KEYS[keys[symbol]]] += tiles
        elif symbol not in keys and symbol not in file_format.symbols and not symbol.isdecimal():
            unknown[symbol] = tiles
    if unknown:
        raise ambiguity_error(unknown, maze.pellet_grid, legend, has_player=True)


def _no_pellets(maze: ParsedMaze, pellets: Text | None) -> Exception:
    if pellets:
        return LevelError.about(pellets.name, "there are no pellets in this file; put p or P on the maze's paths")
    if maze.format.pellet_file:
        advice = "its format keeps them in a second file, so name that with --pellets FILE"
    else:
        advice = "add some, or name their symbol with --legend 'pellet=SYMBOL'"
    return LevelError.about(maze.grid.name, f"the maze has no pellets; {advice}")

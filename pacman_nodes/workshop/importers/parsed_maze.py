"""A maze file with every symbol looked up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pacman_nodes.files.problems import LevelError, Problem, brief
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import Box, Position, Tile, reading_order
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.maze.text.layout import layout_of, parse_level_texts
from pacman_nodes.workshop.importers.cells import without_size_line
from pacman_nodes.workshop.importers.formats import EdgeRule, Format, Meaning, Role
from pacman_nodes.workshop.importers.legend import (
    MEANINGS,
    Legend,
    LegendEntries,
    legend_for,
    legend_option,
    meaning_of,
)
from pacman_nodes.workshop.importers.readings import Reading

SymbolTiles = Mapping[str, list[Tile]]  # a symbol's tiles, in reading order
_MOST_ASKED = 24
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
    legend: dict[str, str] = field(default_factory=dict)  # of the symbols whose meaning a key can state

    @property
    def pellets(self) -> set[Tile]:
        """Return both kinds of pellet."""
        return {*self.marks[Role.PELLET], *self.marks[Role.POWER]}

    def symbol(self, tile: Tile) -> str:
        return self.grid.rows[tile[1]][tile[0]].symbol

    def note(self, place: Position, message: str) -> None:
        self.notes.append(self.grid.problem(place, message))


def first_of(tiles: Iterable[Tile]) -> Tile:
    return min(tiles, key=reading_order)


def parse_reading(reading: Reading, pellets: Text | None, entries: LegendEntries) -> ParsedMaze:
    grid, file_format = reading.grid, reading.format
    pellet_grid = None
    if pellets:
        grid, pellet_grid = _with_pellet_file(reading, pellets)
    maze = ParsedMaze(file_format, grid, pellet_grid or grid)
    places = dict(sorted(grid.places().items()))
    for symbol, meaning in _meanings(maze, places, reading.legend).items():
        if meaning.shape:
            maze.shapes.update(dict.fromkeys(places[symbol], "+" if file_format.tiled else meaning.shape))
        for role in meaning.roles:
            maze.marks[role] += places[symbol]
        if key := next((key for key in MEANINGS if meaning_of(file_format, symbol, {symbol: key}) == meaning), None):
            maze.legend[symbol] = reading.legend.get(symbol, key)
    if "+" not in maze.shapes.values():
        raise LevelError.about(grid.name, f"there is no maze here: read as {file_format.name}, it has nowhere to walk")
    if file_format.numbered:
        _pin_numbers(maze, reading.legend)
    else:
        maze.notes += grid.problems
    if reading.half_width:
        for role in (Role.PLAYER, Role.GHOST):
            maze.marks[role] = [tile for tile in maze.marks[role] if tile[0] < reading.half_width]
    if file_format.edges is EdgeRule.WRAP:
        _close_margin(maze)
    if pellets:
        _mark_pellets(maze, entries)
    if not maze.pellets and not file_format.tiled:
        raise _no_pellets(maze, pellets)
    return maze


def _meanings(maze: ParsedMaze, places: SymbolTiles, legend: Legend) -> dict[str, Meaning]:
    file_format = maze.format
    meanings = {symbol: meaning for symbol in places if (meaning := meaning_of(file_format, symbol, legend))}
    unknown = {symbol: tiles for symbol, tiles in places.items() if symbol not in meanings}
    if unknown and file_format.other is None:
        raise _unknown_symbols(unknown, maze, maze.grid, "floor")
    if unknown and file_format.other is not None:
        meanings |= dict.fromkeys(unknown, file_format.other)
        reading = (
            f"{'floor' if file_format.other.shape else 'wall'}, as {file_format.name} does; --legend can say otherwise"
        )
        symbols = ", ".join(map(brief, list(unknown)[:8]))
        maze.note(first_of(tiles[0] for tiles in unknown.values()), f"read {symbols} as {reading}")
    return meanings


def _unknown_symbols(unknown: SymbolTiles, maze: ParsedMaze, grid: Grid, key: str) -> LevelError:
    problems = []
    for symbol, tiles in list(unknown.items())[:_MOST_ASKED]:
        advice = f"correct it, or say what it means, as with {legend_option({symbol: key})}"
        if len(symbol) > 1 or not symbol.isprintable():
            advice = "write one visible symbol a cell, and set all the cells apart in the same way"
        problems.append(grid.problem(tiles[0], f"{brief(symbol)} is not a symbol of {maze.format.name}; {advice}"))
    return LevelError(sorted(problems, key=Problem.place))


def _close_margin(maze: ParsedMaze) -> None:
    """Blanks around the walls are no way round the maze: a tunnel runs straight through them to the edge."""
    walls = [tile for tile, _ in maze.grid.cells() if tile not in maze.shapes]
    if not walls:
        return
    box = Box.around(walls)
    margin = [tile for tile in maze.shapes if not box.holds(tile)]
    held = {tile for role, tiles in maze.marks.items() if role is not Role.PORTAL for tile in tiles}
    # A file that draws its floor with _ means all of it.
    if held.isdisjoint(margin) and "_" not in map(maze.symbol, margin):
        for col, row in margin:
            if (min(max(col, box.left), box.right), min(max(row, box.top), box.bottom)) not in maze.shapes:
                del maze.shapes[col, row]


def _pin_numbers(maze: ParsedMaze, legend: Legend) -> None:
    """Keep the numbers that the maze had before the import, whether it spells them out or not."""
    layout = layout_of(maze.grid)
    maze.numbers = {tile: number for number, tile in layout.nodes.items()}
    faults = []
    maze.notes += layout.causes
    for problem in layout.problems[len(layout.causes) :]:
        symbol = maze.symbol((int(problem.tile[0]), int(problem.tile[1]))) if problem.tile else ""
        if symbol in ("-", "|"):
            maze.notes.append(problem)  # a loose end, which only costs its own path
        elif symbol not in legend:
            faults.append(problem)
    if faults:
        raise LevelError(faults)


def _with_pellet_file(reading: Reading, text: Text) -> tuple[Grid, Grid]:
    """Return the maze's grid and the pellets', lined up."""
    known = reading.format
    if not known.pellet_file or not reading.text:
        message = f"read as {known.name}, this maze holds its own pellets; leave out --pellets, or give --format"
        raise LevelError.about(reading.grid.name, message)
    if not known.numbered:
        return reading.grid, known.split(text)
    layout, pellets = parse_level_texts(without_size_line(reading.text), without_size_line(text))
    if pellets.grid.problems:
        raise LevelError(pellets.grid.problems)
    indent = layout.grid.indent if layout.grid.is_dotted else 0  # a new level has no positions that depend on it
    return layout.grid.without_columns(indent), pellets.grid.without_columns(indent)


def _mark_pellets(maze: ParsedMaze, entries: LegendEntries) -> None:
    places = maze.pellet_grid.places()
    keys = {"p": "pellet", "P": "power", **legend_for(maze.pellet_grid.name, entries, places)}
    unknown = {}
    for symbol, tiles in places.items():
        if keys.get(symbol) in _PELLET_KEYS:
            maze.marks[_PELLET_KEYS[keys[symbol]]] += tiles
        elif symbol not in keys and symbol not in maze.format.symbols and not symbol.isdecimal():
            unknown[symbol] = tiles
    if unknown:
        raise _unknown_symbols(unknown, maze, maze.pellet_grid, "pellet")


def _no_pellets(maze: ParsedMaze, pellets: Text | None) -> Exception:
    if pellets:
        return LevelError.about(pellets.name, "there are no pellets in this file; put p or P on the maze's paths")
    if maze.format.pellet_file:
        advice = "its format keeps them in a second file, so name that with --pellets FILE"
    else:
        advice = "add some, or name their symbol with --legend pellet=SYMBOL"
    return LevelError.about(maze.grid.name, f"the maze has no pellets; {advice}")

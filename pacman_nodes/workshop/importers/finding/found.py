"""A grid that was found in a file and may be a maze, and flattening the layers of a map into one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pacman_nodes.files.problems import LevelError, Problem, brief
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.maze.text.lines import TOO_LARGE, Cell, Spelling
from pacman_nodes.workshop.importers.cells import padded, uneven_rows
from pacman_nodes.workshop.importers.words import Hints, keys_of

BLANK = " "
FEWEST_ROWS = 3
Symbols = list[list[str]]  # row by row
EMPTY = "0"
_MOST_KINDS = 100  # a layer with more is a picture that was cut into tiles


@dataclass
class Found:
    kind: str  # what it was found in, for messages
    name: str  # what the file calls it, if anything
    grids: list[Grid]  # the ways to cut it into rows, likeliest first
    hints: Hints = field(default_factory=dict)
    legend: dict[str, str] = field(default_factory=dict)  # what the file itself states
    text: Text | None = None  # its lines, if it was written as lines of text


def grid_of_cells(file: str, rows: Sequence[Sequence[Cell]], lines: Sequence[int]) -> Grid:
    """Short rows end in blanks, and get a note."""
    width = max(map(len, rows), default=0)
    check_size(file, width, len(rows), lines[0] if lines else 1)
    by_column = [dict(enumerate(padded(row, width))) for row in rows]
    return Grid(file, by_column, list(lines), width, Spelling("spaced"), uneven_rows(file, rows, lines))


def grid_of_symbols(file: str, rows: Symbols, lines: Sequence[int] = (), notes: Iterable[Problem] = ()) -> Grid:
    """Where cells have no place in a text, messages give the row as the line and the column as the column."""
    cells = [[Cell(symbol, col) for col, symbol in enumerate(row, 1)] for row in rows]
    grid = grid_of_cells(file, cells, lines or range(1, len(rows) + 1))
    grid.problems.extend(notes)
    return grid


def symbols_of(grid: Grid) -> Symbols:
    return [[row[col].symbol if col in row else BLANK for col in range(grid.width)] for row in grid.rows]


def check_size(file: str, width: int, height: int, line: int = 1) -> None:
    if max(width, height) > MOST_TILES:
        raise LevelError.about(file, f"this grid is {width} x {height}; {TOO_LARGE}", line)


class Layer(NamedTuple):
    name: str
    rows: Symbols

    def symbols(self) -> list[str]:
        return [symbol for row in self.rows for symbol in row if symbol != EMPTY]


def flattened(file: str, kind: str, layers: list[Layer]) -> Found:
    """Pellets lie on top, and else a layer with fewer tiles lies on one with more. All are of one size."""
    layers = [layer for layer in layers if layer.symbols()] or layers
    telling = [layer for layer in layers if len(set(layer.symbols())) <= _MOST_KINDS] or layers
    message = "left out the layer {}, which is only a picture"
    notes = [Problem(file, 1, 1, message.format(brief(layer.name))) for layer in layers if layer not in telling]
    telling.sort(key=lambda layer: (bool(keys_of(layer.name) & {"pellet", "power"}), -len(layer.symbols())))
    rows = [[EMPTY] * len(row) for row in telling[0].rows]
    hints: Hints = {}
    for number, layer in enumerate(telling, 1):
        names = {symbol: f"{symbol}:{number}" if symbol in hints else symbol for symbol in layer.symbols()}
        hints |= dict.fromkeys(names.values(), _keys_for_layer(layer.name) if len(telling) > 1 else set())
        for row, symbols in zip(rows, layer.rows, strict=True):
            row[:] = [names.get(symbol, below) for below, symbol in zip(row, symbols, strict=True)]
    return Found(kind, "", [grid_of_symbols(file, rows, notes=notes)], hints)


def with_pellet_layers(found: list[Found]) -> list[Found]:
    """Join each grid that is named for pellets to the grid of its size before it."""
    joined: list[Found] = []
    for one in found:
        grid, below = one.grids[0], joined[-1].grids[0] if joined else None
        if below and "pellet" in keys_of(one.name) and (grid.width, grid.height) == (below.width, below.height):
            layers = [Layer("", symbols_of(below)), Layer(one.name, symbols_of(grid))]
            if EMPTY in layers[1].rows[0]:
                name = joined.pop().name
                one = flattened(grid.name, one.kind, layers)
                one.name, one.grids = name, [_placed_like(below, one.grids[0])]
                one.grids[0].problems.extend(grid.problems)
        joined.append(one)
    return joined


def _placed_like(written: Grid, flat: Grid) -> Grid:
    """Return the symbols of `flat`, at the lines and columns of a grid in the file."""
    rows = [
        {col: Cell(symbols[col].symbol, cell.column, cell.line) for col, cell in cells.items()}
        for cells, symbols in zip(written.rows, flat.rows, strict=True)
    ]
    return replace(written, rows=rows, problems=[*written.problems, *flat.problems])


def _keys_for_layer(name: str) -> set[str]:
    keys = keys_of(name)
    return {"pellet", "power"} if "pellet" in keys else keys

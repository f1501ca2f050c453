"""The mazes in a file, each with the format and the legend that read it best."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NoReturn

from pacman_nodes.files.problems import LevelError, brief
from pacman_nodes.files.text import Text
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.text.grid import TOO_LARGE, Grid
from pacman_nodes.workshop.importers.detect import FORMAT_NAMES, joins_up, named_format, node_format, tile_format
from pacman_nodes.workshop.importers.finding import find_grids
from pacman_nodes.workshop.importers.finding.found import Found
from pacman_nodes.workshop.importers.finding.reshape import (
    from_wall_bits,
    mirrored_half,
    narrowed,
    with_long_rows_cut,
    without_overhang,
)
from pacman_nodes.workshop.importers.formats import ASCII, GRID, Format
from pacman_nodes.workshop.importers.guessing import guess_legend
from pacman_nodes.workshop.importers.guessing.masks import Effort, TooHardError
from pacman_nodes.workshop.importers.legend import Legend, LegendEntries, legend_for, legend_option
from pacman_nodes.workshop.importers.words import Hints

_ASCII_LEGEND = {"#": "wall", ".": "pellet", " ": "floor", "_": "floor"}
_ASCII_MARKS = {"-": "door", "=": "door", "G": "ghost", "g": "ghost", "&": "ghost"}
_BRACKETS_OF_CODE = 10
_MOST_DOUBTS = 6
_MOST_DOOR_TILES = 16


@dataclass(frozen=True)
class Reading:
    format: Format
    grid: Grid
    legend: Legend  # it overrides the format's table
    text: Text | None = None
    rival: Legend | None = None  # a legend that is nearly as good
    points: float = 0
    half_width: int = 0  # of the file's own columns, if they were mirrored
    name: str = ""
    kind: str = "text"


class _ClashError(LevelError):
    """The legend gives one of a grid's symbols two keys."""


class Reader:
    """Reads one file. Raises `LevelError` if it has no maze."""

    def __init__(self, file: str, entries: LegendEntries) -> None:
        self.file, self.entries = file, entries
        self.effort = Effort()
        self.clash: LevelError | None = None

    def in_text(self, text: Text, format_name: str | None, has_pellet_file: bool) -> list[Reading]:
        if not text.content.strip():
            raise LevelError.about(self.file, "the file is empty: it has no maze")
        if format_name:
            return [self._in_format(text, named_format(text, format_name))]
        if has_pellet_file and (known := node_format(text, self._characters())):
            return [self._in_format(text, known)]
        readings: list[Reading] = []
        try:
            for found in find_grids(text):
                readings = self._mazes_among(found)
                if readings and readings[0].kind != "text":
                    return readings
            return self._as_whole(text, readings) or self._refuse()
        except LevelError as error:
            # The lines of a program are no rows, so it does not help to hear that they are too many.
            if TOO_LARGE in str(error) and sum(map(text.content.count, "[(")) > _BRACKETS_OF_CODE:
                self._refuse()
            raise

    def in_grids(self, found: list[Found]) -> list[Reading]:
        return self._mazes_among(found) or self._refuse()

    def _as_whole(self, text: Text, blocks: list[Reading]) -> list[Reading]:
        """A drawing of nodes may have comments and blank rows inside it, and its place in the file counts."""
        if len(blocks) > 1 and all(block.format.tiled or block.format is blocks[0].format for block in blocks):
            return blocks
        try:
            whole = self._as_nodes(text)
        except LevelError:
            if blocks and (self.entries or blocks[0].legend.get("p") != "pellet"):  # else it is a pellet file
                return blocks
            raise
        if not whole or (blocks and whole.format.pellet_file and _has_own_pellets(blocks[0])):
            return blocks
        return [whole]

    def _mazes_among(self, found: list[Found]) -> list[Reading]:
        readings = []
        try:
            for one in found:
                with suppress(_ClashError):
                    if reading := self._best_reading(one, is_alone=len(found) == 1):
                        readings.append(replace(reading, name=one.name, kind=one.kind))
        except TooHardError:
            if not readings:
                message = "there are too many ways to read this file; name its walls with --legend, or cut the maze out"
                raise LevelError.about(self.file, message) from None
            grid = readings[0].grid
            grid.problems.append(grid.problem((0, 0), f"stopped looking for more mazes after {len(readings)}"))
        # Beside a maze, a far smaller grid is a sprite or a table.
        largest = max(map(_area, readings), default=0)
        return [reading for reading in readings if _area(reading) * 4 > largest or reading.format is not GRID]

    def _best_reading(self, found: Found, is_alone: bool) -> Reading | None:
        if found.text and (known := self._in_known_format(found, found.text, is_alone)):
            return known
        readings = []
        for grid in found.grids:
            reshaped = from_wall_bits(grid) or narrowed(with_long_rows_cut(without_overhang(grid)))
            given = found.legend | self._given(_symbols(reshaped))
            is_vouched = is_alone and "wall" in given.values() and len(found.grids) == 1
            if reading := self._guessed(GRID, reshaped, found.hints, given, is_vouched):
                readings.append(reading)
        return max(readings, key=lambda reading: reading.points, default=None)

    def _in_known_format(self, found: Found, text: Text, is_alone: bool) -> Reading | None:
        grid = found.grids[0]
        known = tile_format(grid)
        contradicted = any(key not in found.hints.get(symbol, {key}) for symbol, key in _ASCII_LEGEND.items())
        if known is ASCII:
            return (
                None if contradicted else self._as_ascii(narrowed(grid), found.hints, is_alone and found.kind == "text")
            )
        if known and (grid.height > 2 or is_alone):
            return self._in_format(text, known)
        try:
            nodes = self._as_nodes(text)
        except LevelError:
            return None
        return nodes if nodes and not nodes.format.pellet_file else None

    def _as_nodes(self, text: Text) -> Reading | None:
        known = node_format(text, self._characters())
        reading = self._in_format(text, known) if known else None
        return reading if reading and joins_up(reading.format, reading.grid, reading.legend) else None

    def _in_format(self, text: Text, known: Format) -> Reading:
        grid = known.split(text)
        if known is not ASCII:
            return Reading(known, grid, self._given(_symbols(grid)), text)
        try:
            reading = self._as_ascii(grid, {}, is_vouched=True, is_named=True)
        except TooHardError:
            reading = None
        return reading or Reading(known, grid, self._given(_symbols(grid)), text)

    def _as_ascii(self, grid: Grid, hints: Hints, is_vouched: bool, is_named: bool = False) -> Reading | None:
        """The format's table stands, and only the other symbols are guessed."""
        counts = Counter(symbol for _, symbol in grid.cells())
        doors = counts["-"] + counts["="]
        marks = {
            symbol: key
            for symbol, key in _ASCII_MARKS.items()
            if is_named or (symbol not in hints and (key != "door" or doors <= _MOST_DOOR_TILES))
        }
        if counts["$"] == 1 and 0 < counts["%"] <= len(CLASSIC_GHOSTS):  # caged ghosts, and where they come out
            marks |= {"$": "spawn", "%": "ghost"}
        given = _ASCII_LEGEND | marks | self._given(_symbols(grid))
        unknown = counts.keys() - given.keys() - set("tT")
        if unknown in ({"P"}, {"@"}) and counts[min(unknown)] == 1 and "player" not in given.values():
            given[min(unknown)] = "player"
        return self._guessed(ASCII, grid, hints, given, is_vouched, may_be_half=not is_named)

    def _guessed(
        self, known: Format, grid: Grid, hints: Hints, given: Legend, is_vouched: bool, may_be_half: bool = True
    ) -> Reading | None:
        """A grid that is vouched for is taken for a maze, however little it looks like one."""
        guess = guess_legend(grid, hints, given, self.effort)
        if not guess:
            return None
        floor = {symbol for symbol, key in guess.legend.items() if key not in ("wall", "door")}
        pellets = {symbol for symbol in floor if guess.legend[symbol] == "pellet"}
        if may_be_half and (whole := mirrored_half(grid, floor, pellets or floor)):
            reading = self._guessed(known, whole, hints, given, is_vouched, may_be_half=False)
            return reading and replace(reading, half_width=grid.width)
        if not (guess.is_maze or is_vouched):
            return None
        for symbol, key in list(guess.doubts.items())[:_MOST_DOUBTS]:
            first = next(tile for tile, its in grid.cells() if its == symbol)
            message = f"read {brief(symbol)} as {guess.legend[symbol]}; if not, try {legend_option({symbol: key})}"
            grid = replace(grid, problems=[*grid.problems, grid.problem(first, message)])
        return Reading(known, grid, guess.legend, rival=guess.rival, points=guess.points)

    def _given(self, symbols: set[str]) -> dict[str, str]:
        """The legend may be meant for another of the file's grids, so a clash counts only if no maze is found."""
        try:
            return legend_for(self.file, self.entries, symbols)
        except LevelError as error:
            self.clash = error
            raise _ClashError(error.problems) from None

    def _characters(self) -> dict[str, str]:
        return {char: key for key, name in self.entries for char in name}

    def _refuse(self) -> NoReturn:
        if self.clash:
            raise self.clash
        advice = (
            f"if it is one, name its walls with --legend wall=SYMBOLS, or give --format ({', '.join(FORMAT_NAMES)})"
        )
        raise LevelError.about(self.file, f"this is not a maze, as far as can be told; {advice}")


def _symbols(grid: Grid) -> set[str]:
    return {symbol for _, symbol in grid.cells()}


def _area(reading: Reading) -> int:
    return reading.grid.width * reading.grid.height


def _has_own_pellets(reading: Reading) -> bool:
    """Whether lines such as `+--+` are walls around pellets, and not paths whose pellets are in a second file."""
    return all(reading.legend.get(symbol, "wall") in ("wall", "door") for symbol in "-|") and _area(reading) > 24

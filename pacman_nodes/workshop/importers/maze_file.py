"""A file from another game, the drafts that its mazes make, and small pictures of them for a terminal."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import NamedTuple

from pacman_nodes.files.problems import LevelError, Problem, brief, count
from pacman_nodes.files.text import MOST_BYTES, Text, read_text
from pacman_nodes.maze.board import Home
from pacman_nodes.maze.geometry import Box, Tile
from pacman_nodes.maze.text.lines import unpasted
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.floor import tiles_under
from pacman_nodes.workshop.importers.finding.other_files import PNG_SIGNATURE, PixelReader, picture_grid
from pacman_nodes.workshop.importers.formats import GRID
from pacman_nodes.workshop.importers.legend import Legend, LegendEntries, legend_option
from pacman_nodes.workshop.importers.parsed_maze import parse_reading
from pacman_nodes.workshop.importers.reader import draft_of
from pacman_nodes.workshop.importers.readings import Reader, Reading
from pacman_nodes.workshop.importers.starts import position_of

_MOST_COLUMNS, _MOST_ROWS = 78, 40
_KEY = "# wall  . pellet  o power  P Pac-Man  G ghosts  T portal"


def preview(draft: Draft) -> str:
    """Draw two characters a tile where there is room, which makes tiles about square."""
    floor = Box.around(draft.floor)
    left, top = max(0, floor.left - 1), max(0, floor.top - 1)
    right, bottom = min(draft.width - 1, floor.right + 1), min(draft.height - 1, floor.bottom + 1)
    columns, rows = range(left, right + 1), range(top, bottom + 1)
    marks = _marks(draft)
    is_narrow = len(columns) * 2 <= _MOST_COLUMNS

    def cell(tile: Tile) -> str:
        mark = marks.get(tile, "#")
        return mark + ("#" if mark == "#" else " ") if is_narrow else mark

    lines = ["".join(cell((col, row)) for col in columns[:_MOST_COLUMNS]).rstrip() for row in rows[:_MOST_ROWS]]
    is_cut = len(columns) > _MOST_COLUMNS or len(rows) > _MOST_ROWS
    return "\n".join([*lines, _KEY + ("  (the top left only)" if is_cut else "")])


def _marks(draft: Draft) -> dict[Tile, str]:
    marks = (
        dict.fromkeys(draft.floor, " ") | dict.fromkeys(draft.pellets, ".") | dict.fromkeys(draft.power_pellets, "o")
    )
    marks |= {mouth.tile: "T" for portal in draft.portals for mouth in portal}
    marks |= dict.fromkeys(draft.ghost_starts.values(), "G")
    if draft.home_entrance:
        home = Home(position_of(draft.home_entrance))
        left, top, right, bottom = home.block
        marks |= dict.fromkeys([*Box(left + 1, top + 1, right - 1, bottom - 1).tiles(), *home.door], " ")
        marks |= dict.fromkeys(tiles_under(home.centre), "G")
    marks[tiles_under(position_of(draft.pacman_start))[0]] = "P"
    return marks


class Imported(NamedTuple):
    draft: Draft
    format: str
    description: str  # of the format, or of what the grid was found in
    notes: list[Problem]  # all that was invented or left out
    options: str  # the legend as it was read, to paste after the command


@dataclass(frozen=True)
class MazeFile:
    """Whatever raises here raises `LevelError`."""

    name: str
    mazes: list[Reading]
    pellets: Text | None = None
    legend: LegendEntries = ()

    @classmethod
    def read(
        cls,
        path: Path,
        read_pixels: PixelReader,
        pellets: Path | None = None,
        format_name: str | None = None,
        legend: LegendEntries = (),
    ) -> MazeFile:
        pellet_text = read_text(pellets, LevelError) if pellets else None
        if png := _png_bytes(path):
            mazes = Reader(str(path), legend).in_grids([picture_grid(str(path), png, read_pixels)])
            return cls(str(path), mazes, pellet_text, legend)
        return cls.of_text(read_text(path, LevelError), pellet_text, format_name, legend)

    @classmethod
    def of_text(
        cls, text: Text, pellets: Text | None = None, format_name: str | None = None, legend: LegendEntries = ()
    ) -> MazeFile:
        mazes = Reader(text.name, legend).in_text(unpasted(text), format_name, pellets is not None)
        return cls(text.name, mazes, pellets and unpasted(pellets), legend)

    def number_of(self, which: str) -> int:
        """Find a maze by its number or its name."""
        numbers = [str(number) for number in range(1, len(self.mazes) + 1)]
        for names in (numbers, [maze.name.casefold() for maze in self.mazes]):
            if which and which.casefold() in names:
                return names.index(which.casefold()) + 1
        message = f"there is no maze {brief(which)}; the file has {count(len(self.mazes), 'maze')}:\n{self.listing()}"
        raise LevelError.about(self.name, message)

    def listing(self, taken: int = 0) -> str:
        lines = []
        for number, maze in enumerate(self.mazes, 1):
            place = f"{maze.grid.width}x{maze.grid.height}, at line {maze.grid.line_numbers[0]}"
            lines.append(
                f"{number:4}  {f'{maze.name}: ' if maze.name else ''}{place}{' (taken)' if number == taken else ''}"
            )
        return "\n".join(lines)

    def imported(self, number: int = 1) -> Imported:
        reading = self.mazes[number - 1]
        if reading.weakness:
            raise self._refusal(reading, (0, 0), reading.weakness, self._guesses(reading, reading.legend))
        best = self._import(reading)
        if reading.rival and (rivals := self._guesses(reading, reading.rival)):
            differing = {symbol for symbol, key in reading.legend.items() if reading.rival[symbol] != key}
            first = next(tile for tile, symbol in reading.grid.cells() if symbol in differing)
            cause = f"two readings fit about as well, and they differ in {', '.join(map(brief, sorted(differing)[:8]))}"
            raise self._refusal(reading, first, cause, [best, *rivals])
        return best

    def _guesses(self, reading: Reading, legend: Legend) -> list[Imported]:
        try:
            return [self._import(replace(reading, legend=legend))]
        except LevelError:
            return []

    def _refusal(self, reading: Reading, tile: Tile, cause: str, guesses: list[Imported]) -> LevelError:
        """Draw each guess with its legend, which settles the matter when it is given."""
        advice = (
            "",
            "; if this guess is right, run the command again with its legend",
            "; run the command again with one of these",
        )
        shown = [f"{preview(guess.draft)}\n{guess.options}" for guess in guesses]
        return LevelError([reading.grid.problem(tile, "\n\n".join([cause + advice[len(guesses)], *shown]))])

    def _import(self, reading: Reading) -> Imported:
        maze = parse_reading(reading, self.pellets, self.legend)
        draft = draft_of(maze)
        name = reading.format.name
        is_named = reading.format is not GRID
        draft.description = f"Imported from {PurePath(self.name).name}{f', in the {name} format' if is_named else ''}."
        notes = sorted(maze.notes, key=lambda note: (note.file != self.name, note.line, note.column))
        return Imported(
            draft, name, name if is_named else f"a grid in {reading.kind}", notes, legend_option(maze.legend)
        )


def import_maze(
    text: Text, pellets: Text | None = None, format_name: str | None = None, legend: LegendEntries = ()
) -> Imported:
    """Return the first maze in a text."""
    return MazeFile.of_text(text, pellets, format_name, legend).imported()


def import_file(path: Path, read_pixels: PixelReader) -> Imported:
    """Return the file's first maze, with a note if it has more. `ui.pixels.read_pixels` decodes pictures."""
    file = MazeFile.read(path, read_pixels)
    imported = file.imported()
    if len(file.mazes) > 1:
        message = f"took the first of {len(file.mazes)} mazes; pacman-nodes import --all takes them all"
        imported.notes.insert(0, Problem(file.name, 1, 1, message))
    return imported


def _png_bytes(path: Path) -> bytes | None:
    """Return a picture's bytes, or None for any other file and for one that cannot be read."""
    try:
        if not path.is_file():
            return None  # a pipe can be read only once
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError):
        return None
    return data if data.startswith(PNG_SIGNATURE) and len(data) <= MOST_BYTES else None

"""The mazes in a file. Each grid is read in every way that fits it, and the reading with the most points wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from pacman_nodes.files.problems import LevelError, brief
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.maze.text.lines import TOO_LARGE
from pacman_nodes.workshop.importers.cells import spaced_cells
from pacman_nodes.workshop.importers.finding import find_grids
from pacman_nodes.workshop.importers.finding.found import Found
from pacman_nodes.workshop.importers.finding.other_files import parsed_json
from pacman_nodes.workshop.importers.finding.reshape import mirrored_half, one_cell_a_tile
from pacman_nodes.workshop.importers.formats import (
    ASCII,
    FORMAT_NAMES,
    GRID,
    NODE_FORMATS,
    TILE_FORMATS,
    WALL,
    EdgeRule,
    Format,
    Role,
)
from pacman_nodes.workshop.importers.guessing import Guess, floor_points, guess_legend
from pacman_nodes.workshop.importers.guessing.walls import Effort, TooHardError
from pacman_nodes.workshop.importers.legend import Legend, LegendEntries, legend_for, legend_option, meaning_of
from pacman_nodes.workshop.importers.links import links_of, parts_of, ways_of
from pacman_nodes.workshop.importers.words import Hints

_MOST_MARKS = 24  # a symbol with more tiles is no start, door or power pellet
_LEAST_LINKED = 0.35  # of the floor, and of the food
_FORMAT_POINTS = 40  # that a named format fits is no accident, so it outweighs a slightly better maze
_NO_PELLET_FILE_POINTS = -25  # lines around pellets are likelier to be walls than paths that lack their second file
_WHOLE_FILE_POINTS = 5  # a drawing of nodes may have comments and blank rows inside it, and its place counts
_FEWEST_TILES_IN_CODE = 60  # a shorter list of words may spell nodes by chance
_BRACKETS_OF_CODE = 10
_MOST_DOUBTS = 6
_NO_MAZE = "this is not a maze, as far as can be told"
_ADVICE = f"if it is one, name its walls with --legend wall=SYMBOLS, or give --format ({', '.join(FORMAT_NAMES)})"


class Fit(NamedTuple):
    share: float  # about 1 for a drawing in the format, and below 0 for tiles that only have its symbols
    joins_up: bool


def node_fit(known: Format, grid: Grid, legend: Legend) -> Fit:
    counts = grid.counts()
    meanings = {symbol: meaning_of(known, symbol, legend) or WALL for symbol in counts}
    floor = {tile: meanings[symbol] for tile, symbol in grid.cells() if meanings[symbol].shape}
    links = links_of({tile: meaning.shape for tile, meaning in floor.items()})
    linked = ways_of(links, filter(links.__getitem__, links))
    pellets = {tile for tile, meaning in floor.items() if Role.PELLET in meaning.roles}
    drawn = links.keys() | (floor.keys() - pellets)  # nodes and bare lines
    misfits = _misfits(known, counts, legend) + counts.total() / 80  # a few links in a large grid are chance
    if known.other and "X" not in counts:  # with no wall of its own to show, lines along the edge are a frame
        misfits += 0.7 * sum(row in (0, grid.height - 1) or col in (0, grid.width - 1) for col, row in drawn)
    # Paths bend only at nodes, though they may cross. And where nodes and lines lie thick, they are walls.
    bends = [tile for tile in floor.keys() - links.keys() if _is_bend(tile, floor) and len(linked.get(tile, ())) < 4]
    thick = [(col, row) for col, row in drawn if {(col + 1, row), (col, row + 1), (col + 1, row + 1)} <= drawn]
    points = len(linked) - 0.5 * (len(floor) - len(linked)) - 4 * len(bends) - len(thick) - misfits
    if not known.pellet_file:  # pellets cover most of the paths
        points += 0.1 * (len(pellets & linked.keys()) - len(linked) / 2)
    food = {tile for tile, meaning in floor.items() if {Role.PELLET, Role.POWER} & set(meaning.roles)}
    parts = sorted(parts_of(links, ()), key=len)
    largest = ways_of(links, parts[-1] if parts else ())
    is_fed = not food or (len(food & linked.keys()) >= _LEAST_LINKED * len(food) and not food.isdisjoint(largest))
    joins_up = is_fed and len(linked) - misfits > _LEAST_LINKED * len(floor)
    return Fit(points / max(1, len(floor)), joins_up)


def _misfits(known: Format, counts: Counter[str], legend: Legend) -> float:
    """Return the tiles that the table does not explain."""
    misfits, unknown = 0.0, []
    for symbol, number in counts.most_common():
        meaning, own = meaning_of(known, symbol, legend), meaning_of(known, symbol, {})
        if not meaning:
            unknown.append(number)
        elif symbol.isdecimal() and meaning.shape and number != (1 if known.numbered else 2):
            misfits += number if number <= 2 else 3 * number  # a node's number is written once, and a portal's twice
        elif meaning != own:
            misfits += 0.1 * number
    if known.other and unknown and " " not in counts:
        unknown[0] = 1  # it takes any symbol for a wall
    return misfits + sum(unknown)


def _is_bend(tile: Tile, floor: Collection[Tile]) -> bool:
    """Tell whether a corridor turns here. In a room there is no corner to turn."""
    col, row = tile
    corners = ((x, y) for x in (col - 1, col + 1) for y in (row - 1, row + 1))
    return any((x, row) in floor and (col, y) in floor and (x, y) not in floor for x, y in corners)


def tile_format(grid: Grid, hints: Hints) -> Format:
    """Return the first format whose table gives this grid's walls, pellets and floor."""
    return next((known for known in TILE_FORMATS if _has_tiles_of(known, grid, hints)), GRID)


def settled_symbols(known: Format, grid: Grid, hints: Hints, given: Legend) -> dict[str, str]:
    """Return the keys that a format of tiles leaves in no doubt. Those that are given win."""
    counts = grid.counts()
    legend = {symbol: key for symbol, key in known.legend.items() if symbol in counts}
    if known is ASCII:
        # Its marks are only a custom, which a name in the file or sheer numbers overrule.
        for symbol, key in list(legend.items()):
            if key in ("door", "ghost") and (symbol in hints or (key == "door" and counts[symbol] > _MOST_MARKS)):
                del legend[symbol]
        if counts["$"] == 1 and 0 < counts["%"] <= len(CLASSIC_GHOSTS):  # caged ghosts, and where they come out
            legend |= {"$": "spawn", "%": "ghost"}
    if "player" not in {**legend, **given}.values():
        unknown = counts.keys() - legend.keys() - given.keys() - set("tT")
        if known is ASCII and unknown in ({"P"}, {"@"}) and counts[min(unknown)] == 1:
            legend[min(unknown)] = "player"
        # Of numbered agents, 0 is Pac-Man. Without a 0, the odd ones are his team.
        legend |= {agent: "player" for agent in ("0" if "0" in legend else "13579") if agent in legend}
    return {**legend, **given}


def _has_tiles_of(known: Format, grid: Grid, hints: Hints) -> bool:
    counts = grid.counts()
    tiles = {symbol: key for symbol, key in known.legend.items() if key in ("wall", "floor", "pellet")}
    if any(key not in hints.get(symbol, {key}) for symbol, key in tiles.items()):
        return False
    wall = next(symbol for symbol, key in tiles.items() if key == "wall")
    commonest_mark = max((number for symbol, number in counts.items() if symbol not in tiles), default=0)
    if counts[wall] + counts["_"] <= 3 or commonest_mark > min(counts[wall], max(counts["."], _MOST_MARKS)):
        return False
    if known is ASCII:
        return counts["."] > 0
    # The others leave no symbol to be guessed, and do not wrap. With # for walls, only their teams tell them apart.
    has_teams = sum(counts[symbol] == 1 for symbol in "abxy0123456") > 2
    return counts.keys() <= known.legend.keys() and (has_teams or wall != "#") and not _has_tunnel(grid, wall)


def _has_tunnel(grid: Grid, wall: str) -> bool:
    """Tell whether a row or column is open at both ends.

    A first row that is the shortest says nothing of the far end.
    """
    first, last = grid.rows[0], grid.rows[-1]
    rows = [row for row in grid.rows if any(cell.symbol != " " for cell in row.values())]
    ends = [(row[0], row[grid.width - 1]) for row in rows] + [(first[col], last[col]) for col in first]
    return first[grid.width - 1].symbol == wall and any(wall not in (one.symbol, other.symbol) for one, other in ends)


@dataclass(frozen=True)
class Reading:
    format: Format
    grid: Grid
    legend: Legend  # it overrides the format's table
    points: float = 0
    text: Text | None = None  # of a drawing of nodes
    rival: Legend | None = None  # a legend that is nearly as good
    weakness: str = ""  # why it is not taken unless the user confirms it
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
        self.words: set[str] = set()  # the symbols of all the file's grids
        self.rejects: list[Reading] = []  # the readings of the grids that look like no maze

    def in_text(self, text: Text, format_name: str | None, has_pellet_file: bool) -> list[Reading]:
        if not text.content.strip():
            raise LevelError.about(self.file, "the file is empty: it has no maze")
        if format_name:
            return [self._in_named_format(text, format_name)]
        if has_pellet_file and (whole := self._as_nodes(text, [known for known in NODE_FORMATS if known.pellet_file])):
            return [whole]
        mazes: list[Reading] = []
        try:
            for found in find_grids(text):
                mazes = self._mazes_among(found)
                if mazes and mazes[0].kind != "text":
                    return mazes
        except LevelError as error:
            # The lines of a program are no rows, so it does not help to hear that they are too many.
            if TOO_LARGE in str(error) and sum(map(text.content.count, "[(")) > _BRACKETS_OF_CODE:
                return self._last_resort()
            raise
        if parsed_json(text) is not None:
            forms = "rows that are lists or strings, a flat list, or a record for each tile with its type"
            return self._last_resort(f"a maze in JSON needs {forms}")
        whole = self._as_nodes(text)
        if whole and (not mazes or whole.points + _WHOLE_FILE_POINTS > sum(maze.points for maze in mazes)):
            return [whole]
        if not self.entries and _is_pellet_file(text):
            message = "this is a pellet file, not a maze; import its maze, and give this to --pellets"
            raise LevelError.about(self.file, message)
        return mazes or self._last_resort()

    def in_grids(self, found: list[Found]) -> list[Reading]:
        return self._mazes_among(found) or self._last_resort()

    def _in_named_format(self, text: Text, name: str) -> Reading:
        """Read the text in the dialect that fits best, however little it looks like a maze."""
        dialects = [known for known in (*NODE_FORMATS, *TILE_FORMATS) if known.name == name]
        grid = dialects[0].split(text)
        given, counts = self._given(grid), grid.counts()
        if not dialects[0].tiled:
            return Reading(max(dialects, key=lambda known: node_fit(known, grid, given).share), grid, given, text=text)
        known = max(dialects, key=lambda known: sum(counts[symbol] for symbol in known.legend))
        given = settled_symbols(known, grid, {}, given)
        with suppress(TooHardError):
            if known is ASCII and (guess := guess_legend(grid, {}, given, self.effort)):
                return _reading_of(known, grid, guess)
        return Reading(known, grid, given)

    def _mazes_among(self, found: list[Found]) -> list[Reading]:
        mazes = []
        self.words = {symbol for one in found for symbol in one.grids[0].counts()}
        try:
            for one in found:
                with suppress(_ClashError):
                    if best := _best(self._readings(one, is_alone=len(found) == 1)):
                        mazes.append(replace(best, name=one.name, kind=one.kind))
        except TooHardError:
            if not mazes:
                message = "there are too many ways to read this file; name its walls with --legend, or cut the maze out"
                raise LevelError.about(self.file, message) from None
            grid = mazes[0].grid
            grid.problems.append(grid.problem((0, 0), f"stopped looking for more mazes after {len(mazes)}"))
        # Beside a maze, a far smaller grid is a sprite or a table.
        largest = max(map(_area, mazes), default=0)
        return [maze for maze in mazes if _area(maze) * 4 > largest or maze.format is not GRID]

    def _readings(self, found: Found, is_alone: bool) -> Iterator[Reading | None]:
        nodes = found.text and self._as_nodes(found.text)
        if nodes and not nodes.format.pellet_file and (found.kind == "text" or _area(nodes) >= _FEWEST_TILES_IN_CODE):
            yield nodes
        for grid in found.grids:
            yield self._as_tiles(found, grid, is_alone and len(found.grids) == 1)

    def _as_nodes(self, text: Text, formats: Iterable[Format] = NODE_FORMATS) -> Reading | None:
        """Read the text in the format that fits best."""
        grid_of = cache(lambda split: split(text))
        fits = []
        for known in formats:
            with suppress(LevelError):  # cut into this format's cells, it is too large
                grid = grid_of(known.split)
                given = self._given(grid)
                if (fit := node_fit(known, grid, given)).joins_up:
                    fits.append(Reading(known, grid, given, _FORMAT_POINTS * fit.share, text))
        best = _best(fits)
        if not best:
            return None
        meanings = {symbol: meaning_of(best.format, symbol, best.legend) for symbol in best.grid.counts()}
        points = floor_points(best.grid, {symbol for symbol, its in meanings.items() if its and its.shape})
        return replace(best, points=best.points + points + (_NO_PELLET_FILE_POINTS if best.format.pellet_file else 0))

    def _as_tiles(self, found: Found, grid: Grid, is_alone: bool) -> Reading | None:
        """A familiar format settles its own symbols, as a legend does, and the rest are guessed."""
        known = tile_format(grid, found.hints) if found.text else GRID
        is_boxed = known.edges is EdgeRule.CLOSED
        grid = known.split(found.text) if found.text and is_boxed else one_cell_a_tile(grid)
        told = self._given(grid)
        stated = found.legend | told
        given = settled_symbols(known, grid, found.hints, stated)
        is_vouched = is_alone and ("wall" in stated.values() or (known is not GRID and found.kind == "text"))
        is_vouched |= is_boxed and "player" in given.values()
        guess = guess_legend(grid, found.hints, given, self.effort)
        half_width = 0
        if guess and guess.open_side == "right" and (whole := mirrored_half(grid, guess.legend)):
            grid, half_width = whole, grid.width
            guess = guess_legend(grid, found.hints, given, self.effort)
        if not guess:
            return None
        reading = replace(_reading_of(known, grid, guess), half_width=half_width, name=found.name, kind=found.kind)
        is_maze = is_vouched or not guess.flaw
        if "wall" not in told.values() and not (is_maze and not guess.coarseness):
            weakness = f"this may be no maze: {guess.coarseness}" if is_maze else f"{_NO_MAZE}: {guess.flaw}"
            reading = replace(reading, weakness=weakness)
        if is_maze:
            return reading
        self.rejects.append(reading)
        return None

    def _given(self, grid: Grid) -> dict[str, str]:
        """The legend may be meant for another of the file's grids, so a clash counts only if no maze is found."""
        try:
            return legend_for(self.file, self.entries, grid.counts(), self.words)
        except LevelError as error:
            self.clash = error
            raise _ClashError(error.problems) from None

    def _last_resort(self, advice: str = _ADVICE) -> list[Reading]:
        """Take the grid that is most like a maze. Its weakness gets it refused, unless the legend names its walls."""
        if self.clash:
            raise self.clash
        if not self.rejects:
            raise LevelError.about(self.file, f"{_NO_MAZE}; {advice}")
        return [max(self.rejects, key=lambda reading: (not reading.weakness, reading.points))]


def _reading_of(known: Format, grid: Grid, guess: Guess) -> Reading:
    notes, places = [], grid.places()
    for symbol, key in list(guess.doubts.items())[:_MOST_DOUBTS]:
        message = f"read {brief(symbol)} as {guess.legend[symbol]}; if not, try {legend_option({symbol: key})}"
        notes.append(grid.problem(places[symbol][0], message))
    if guess.open_side:
        message = f"corridors run off the {guess.open_side} with nothing opposite; part of the maze may be missing"
        notes.append(grid.problem((0, 0), message))
    noted = replace(grid, problems=[*grid.problems, *notes])
    points = guess.points + (0 if known is GRID else _FORMAT_POINTS)
    return Reading(known, noted, guess.legend, points, rival=guess.rival)


def _best(readings: Iterable[Reading | None]) -> Reading | None:
    return max(filter(None, readings), key=lambda reading: reading.points, default=None)


def _area(reading: Reading) -> int:
    return reading.grid.width * reading.grid.height


def _is_pellet_file(text: Text) -> bool:
    try:
        counts = spaced_cells(text).counts()
    except LevelError:
        return False
    has_walls = text.content.count("#") >= counts["p"]  # their rows were taken for comments
    return counts["p"] > 1 and counts.keys() <= set("pP.0+-|= ") and not has_walls

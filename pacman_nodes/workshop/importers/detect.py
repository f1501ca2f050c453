"""Telling whether a maze is in one of the formats that have rules of their own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Tile, step
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers.cells import filled_lines, is_prose, is_size, spaced_cells
from pacman_nodes.workshop.importers.formats import (
    ASCII,
    BERKELEY,
    BERKELEY_GENERATED,
    NODES,
    OLD_B,
    OLD_C,
    OLD_D,
    PACMANCODE,
    PELITA,
    Format,
    Role,
)
from pacman_nodes.workshop.importers.legend import MEANINGS, Legend
from pacman_nodes.workshop.importers.links import links_of, ways_of

_NAMED = {known.name: known for known in (NODES, PACMANCODE, OLD_B, BERKELEY, PELITA, ASCII)}
FORMAT_NAMES = tuple(_NAMED)
_NODE_SYMBOLS = frozenset("+nNHFYzy")
_PATH_SYMBOLS = frozenset("-|pP")
_NODE_ALPHABET = _NODE_SYMBOLS | _PATH_SYMBOLS | frozenset('.X=0123456789,;"')
_MOST_MARKS = 24  # a symbol with more tiles is no start, door or power pellet
_PELLET_FILE = "this is a pellet file, not a maze; import its maze, and give this to --pellets"


def named_format(text: Text, name: str) -> Format:
    if name == OLD_B.name:
        return _old_dialect(dict(spaced_cells(text).cells()))
    return BERKELEY_GENERATED if name == BERKELEY.name and "%" not in text.content else _NAMED[name]


def tile_format(grid: Grid) -> Format | None:
    """The format whose walls, pellets and floor this grid has, if no other symbol is common enough to be those."""
    counts = Counter(symbol for _, symbol in grid.cells())
    agents = [number for symbol, number in counts.items() if symbol in "0123456789abxy"]
    if counts["%"] > max(counts["#"], counts["_"], 3):
        fits = counts.keys() <= BERKELEY.symbols.keys() and max(agents, default=0) <= _MOST_MARKS
        has_other_pellets = counts["o"] > max(counts["."], _MOST_MARKS)
        return BERKELEY if fits and not has_other_pellets and not _has_tunnel(grid, "%") else None
    for symbols, known in (("abxy", PELITA), ("0123456o", BERKELEY_GENERATED)):
        if counts["#"] and counts.keys() <= set(f"{symbols}#. ") and len(agents) == sum(agents) > 2:
            return known
    others = [number for symbol, number in counts.items() if symbol not in "#. _"]
    has_walls = counts["#"] + counts["_"] > 3 and counts["#"] >= max(others, default=0)
    return ASCII if has_walls and counts["."] and max(others, default=0) <= max(counts["."], _MOST_MARKS) else None


def _has_tunnel(grid: Grid, wall: str) -> bool:
    """Whether a row or column is open at both ends. A first row that is the shortest says nothing of the far end."""
    first, last = grid.rows[0], grid.rows[-1]
    rows = [row for row in grid.rows if any(cell.symbol != " " for cell in row.values())]
    ends = [(row[0], row[grid.width - 1]) for row in rows] + [(first[col], last[col]) for col in first]
    return first[grid.width - 1].symbol == wall and any(wall not in (one.symbol, other.symbol) for one, other in ends)


def joins_up(file_format: Format, grid: Grid, legend: Legend) -> bool:
    """Whether much of the floor lies on paths between nodes. A maze of tiles that uses the same symbols has little."""
    counts = Counter(symbol for _, symbol in grid.cells())
    words = sum(number for symbol, number in counts.items() if len(symbol) > 1 and not symbol.isdecimal())
    if words * 8 > counts.total():
        return False  # such as the sums of a program
    meanings = {**file_format.symbols, **{symbol: MEANINGS[key] for symbol, key in legend.items()}}
    shapes = {symbol: meanings[symbol].shape for symbol in counts if symbol in meanings}
    shapes |= {symbol: "+" for symbol in legend if shapes.get(symbol) and symbol in _NODE_SYMBOLS | {"P"}}
    for symbol in filter(str.isdecimal, counts):
        if shapes.get(symbol, "+") == "+":  # a node's own number, or a portal's, is never common
            shapes[symbol] = "+" if counts[symbol] <= 2 else "?"
    unknown = "?" if file_format.other is None else ""
    floor = {tile: shape for tile, symbol in grid.cells() if (shape := shapes.get(symbol, unknown))}
    links = links_of(floor)
    linked = ways_of(links, filter(links.__getitem__, links))
    if len(linked) * 40 < grid.width * grid.height and file_format.other:
        return False
    # Walls drawn as +--+ pass for paths too, but then nearly every tile is one.
    crowded = sum(all((col + x, row + y) in floor for x, y in ((1, 0), (0, 1), (1, 1))) for col, row in floor)
    if crowded * 2 > len(floor) and (counts[" "] or {cell.symbol for cell in grid.rows[0].values()} == {"+", "-"}):
        return False
    fed = {symbol for symbol, meaning in meanings.items() if {Role.PELLET, Role.POWER} & set(meaning.roles)}
    pellets = [tile for tile, symbol in grid.cells() if symbol in fed]
    return len(linked) * 5 > len(floor) * 2 and sum(tile in linked for tile in pellets) * 5 >= len(pellets) * 2


def node_format(text: Text, legend: Legend) -> Format | None:
    """The likeliest of the formats that draw nodes and paths, in which # begins a comment."""
    lines = [line.text for line in filled_lines(text) if line.text.strip() and not is_size(line.text)]
    rows = [line for line in lines if not is_prose(line)]
    if len(rows) < len(lines):  # beside a comment in words, a line of nothing but # is a banner rather than a wall
        rows = [row for row in rows if row.strip("#=-* ")]
    drawn = [row for row in rows if "#" not in row and "%" not in row]
    walled = [row for row in rows if row.count("#") + row.count("%") > 1]
    symbols = Counter("".join("".join(drawn).split()))
    # The tutorial takes any symbol for a wall, so the commonest strange one says nothing.
    strange = sorted(
        number for symbol, number in symbols.items() if symbol not in _NODE_ALPHABET and symbol not in legend
    )
    if len(drawn) <= len(walled) or sum(strange[:-1]) * 5 > symbols.total() * 2:
        return None
    tiles = dict(spaced_cells(text).cells())
    counts = Counter(tiles.values())
    numbers = [number for symbol, number in counts.items() if symbol.isdecimal() and symbol.strip("0")]
    has_lines = symbols["|"] or symbols["-"] > 2 or (symbols["-"] and numbers)
    if not (has_lines or sum(symbols[node] for node in "+nNHFY") > 1 or (numbers.count(1) > 3 and max(numbers) == 1)):
        if symbols["p"] > 1 and set(symbols) <= set('pP.0,;"'):
            raise LevelError.about(text.name, _PELLET_FILE)
        return None
    if counts["="] or counts["X"] > 3 or _dots_are_paths(tiles, counts):
        return PACMANCODE
    if not counts.keys() & set("nNHFY") and _bends_without_nodes(tiles) > 3:
        raise LevelError.about(text.name, _PELLET_FILE)
    if _has_wall_digits(counts) and not counts.keys() & set("NHFYz") and counts["p"] <= counts["+"]:
        return PACMANCODE
    return _old_dialect(tiles)


def _old_dialect(tiles: Mapping[Tile, str]) -> Format:
    counts = Counter(tiles.values())
    if counts.keys() & set("nNpY"):
        return OLD_D if _has_wall_digits(counts) or counts.keys() & set("zy") else OLD_C
    numbers = {number for symbol, number in counts.items() if symbol.isdecimal() and symbol.strip("0")}
    # A pinned number is there once, and a portal's twice.
    return OLD_B if counts.keys() & set("HFP") or numbers == {2} else NODES


def _has_wall_digits(counts: Counter[str]) -> bool:
    return any(counts[digit] > 4 for digit in "123456789")


def _dots_are_paths(tiles: Mapping[Tile, str], counts: Counter[str]) -> bool:
    """A dot is a pellet in one edition and nothing in the others. As nothing, it would strand many nodes."""
    if not counts["."] or not (counts["0"] > 4 or counts["X"] or _has_wall_digits(counts)):
        return False
    floor = {tile for tile, symbol in tiles.items() if symbol in _NODE_SYMBOLS or symbol in _PATH_SYMBOLS}
    nodes = [tile for tile in floor if tiles[tile] in _NODE_SYMBOLS]
    return sum(floor.isdisjoint(step(tile, way) for way in DIRECTIONS) for tile in nodes) * 3 > len(nodes)


def _bends_without_nodes(tiles: Mapping[Tile, str]) -> int:
    pellets = {tile for tile, symbol in tiles.items() if symbol in ("p", "P")}
    axes = ((LEFT, RIGHT), (UP, DOWN))
    return sum(all(any(step(tile, way) in pellets for way in axis) for axis in axes) for tile in pellets)

"""Telling a file's format from its content."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from pacman_nodes.files.problems import LevelError
from pacman_nodes.files.text import Text
from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, UP, Tile, step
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
)

_NAMED = {known.name: known for known in (NODES, PACMANCODE, OLD_B, BERKELEY, PELITA, ASCII)}
FORMAT_NAMES = tuple(_NAMED)
_NODE_SYMBOLS = frozenset("+nNHFYzy")
_PATH_SYMBOLS = frozenset("-|pP")
_NODE_ALPHABET = _NODE_SYMBOLS | _PATH_SYMBOLS | frozenset('.X=0123456789,;"')
_MOST_KINDS_OF_TILE = 32
_PELLET_FILE = "this is a pellet file, not a maze; import its maze, and give this to --pellets"


def detect(text: Text, named: str | None, legend: Mapping[str, str]) -> Format:
    """The format called `named`, or else the one that `text` is in."""
    if named == OLD_B.name:
        return _old_dialect(dict(spaced_cells(text).cells()))
    if named == BERKELEY.name and "%" not in text.content:
        return BERKELEY_GENERATED
    if named:
        return _NAMED[named]
    lines = [line.text for line in filled_lines(text) if line.text.strip() and not is_size(line.text)]
    rows = [line for line in lines if not is_prose(line)]
    # Beside a comment in words, a line of nothing but # is a banner rather than a wall.
    bare = [row for row in rows if row.strip("#=-* ")] if len(rows) < len(lines) else rows
    found = _node_format(text, bare, legend)
    if not found and len(rows) * 2 > len(lines):
        found = _tile_format(rows, legend)
    if not found:
        advice = f"if it is one, give --format ({', '.join(FORMAT_NAMES)}) and name its symbols with --legend"
        message = f"this is not a maze in any known format; {advice}"
        raise LevelError.about(text.name, message if text.content.strip() else "the file is empty: it has no maze")
    return found


def _tile_format(rows: list[str], legend: Mapping[str, str]) -> Format | None:
    counts = Counter("".join(rows))
    if len(counts) > _MOST_KINDS_OF_TILE:
        return None
    if counts["%"] > max(counts["#"], counts["_"], 3):
        return BERKELEY
    for agents, extras, known in (("abxy", "", PELITA), ("0123456", "o", BERKELEY_GENERATED)):
        teams = [counts[agent] for agent in agents]
        only_theirs = all(symbol in f'{agents}{extras}#.,;"' or symbol.isspace() for symbol in counts)
        if counts["#"] and only_theirs and max(teams) == 1 and sum(teams) > 2:
            return known
    walls = counts["#"] + counts["_"] + sum(counts[symbol] for symbol, key in legend.items() if key == "wall")
    return ASCII if walls > 3 else None


def _node_format(text: Text, rows: list[str], legend: Mapping[str, str]) -> Format | None:
    """One of the formats that draw nodes and paths, in which # begins a comment."""
    drawn = [row for row in rows if "#" not in row and "%" not in row]
    walled = [row for row in rows if row.count("#") + row.count("%") > 1]
    symbols = Counter("".join("".join(drawn).split()))
    fitting = sum(number for symbol, number in symbols.items() if symbol in _NODE_ALPHABET or symbol in legend)
    if len(drawn) <= len(walled) or fitting * 5 < symbols.total() * 3:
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

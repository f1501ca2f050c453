"""How well a format's table fits a grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from pacman_nodes.maze.geometry import Tile
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers.formats import ASCII, GRID, TILE_FORMATS, WALL, Format, Role
from pacman_nodes.workshop.importers.legend import Legend, meaning_of
from pacman_nodes.workshop.importers.links import links_of, parts_of, ways_of
from pacman_nodes.workshop.importers.words import Hints

_MOST_MARKS = 24  # a symbol with more tiles is no start, door or power pellet
_LEAST_LINKED = 0.35  # of the floor, and of the food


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
    """The tiles that the table does not explain."""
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
    """Whether a corridor turns here. In a room there is no corner to turn."""
    col, row = tile
    corners = ((x, y) for x in (col - 1, col + 1) for y in (row - 1, row + 1))
    return any((x, row) in floor and (col, y) in floor and (x, y) not in floor for x, y in corners)


def tile_format(grid: Grid, hints: Hints) -> Format:
    """The first format whose table gives this grid's walls, pellets and floor."""
    return next((known for known in TILE_FORMATS if _has_tiles_of(known, grid, hints)), GRID)


def settled_symbols(known: Format, grid: Grid, hints: Hints, given: Legend) -> dict[str, str]:
    """The keys that a format of tiles leaves in no doubt. Those that are given win."""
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
    """Whether a row or column is open at both ends. A first row that is the shortest says nothing of the far end."""
    first, last = grid.rows[0], grid.rows[-1]
    rows = [row for row in grid.rows if any(cell.symbol != " " for cell in row.values())]
    ends = [(row[0], row[grid.width - 1]) for row in rows] + [(first[col], last[col]) for col in first]
    return first[grid.width - 1].symbol == wall and any(wall not in (one.symbol, other.symbol) for one, other in ends)

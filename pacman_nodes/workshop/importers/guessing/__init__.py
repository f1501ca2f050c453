"""Working out a legend: every likely reading of a grid gets points, and the one with the most wins.

`walls` scores which symbols are floor, `roles` what lies on that floor, and `priors` what the symbols look like
and are called. `checks` says whether the winner is a whole maze.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from pacman_nodes.maze.geometry import Box
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers.finding.found import grid_of_symbols, symbols_of
from pacman_nodes.workshop.importers.guessing.roles import FOOD, Roles
from pacman_nodes.workshop.importers.guessing.walls import Effort, FloorGuess, Masks, Points, WallSearch, prior_points
from pacman_nodes.workshop.importers.words import Hints, keys_of

_FEWEST_TILES = 12
_LABYRINTH_TILES = 30  # fewer, with no way round any wall, are a squiggle
_RAGGED_TILES = 60  # fewer, in ragged rows of many symbols, are a scrap of text
_CLOSE = 1.5  # readings within so many points of each other are too close to choose between
_DOUBTFUL = 3.0  # and within so many, the other is worth a note
_MOST_SYMBOLS = 100


def flaw_of(masks: Masks, shape: FloorGuess, legend: Mapping[str, str]) -> str:
    """Say why even the best reading is a sprite, a table or noise rather than a maze; return "" for a maze."""
    size, box = shape.reach.bit_count(), shape.box
    spread = Box.around(masks.tiles(shape.reach))
    corridors, open_rim = _shares(masks, shape)
    pellets = masks.union({symbol for symbol, key in legend.items() if key == "pellet"})
    holds_pellets = (pellets & shape.reach).bit_count() * 2 >= pellets.bit_count()
    fills_box = size * 7 >= box.width * box.height and min(spread.width / box.width, spread.height / box.height) > 0.5
    wall_letters = sum(key == "wall" and symbol.isalpha() for symbol, key in legend.items())
    is_text = wall_letters > 3 and _is_ragged(masks) and (legend[" "] != "floor" or size < _RAGGED_TILES)
    has_marks = len(set(legend.values())) > 3
    is_orderly = (corridors > 0.3 and open_rim < 0.25) or corridors > 0.9 or (has_marks and open_rim < 0.1)
    is_labyrinth = size >= _LABYRINTH_TILES and corridors > 0.9 and open_rim < 0.1
    flaws = {
        "its rows read like words": is_text,
        "its floor is named as a wall": any(keys_of(symbol) == {"wall"} for symbol in shape.floor),
        "it has too little floor": size < max(_FEWEST_TILES, 3 * len(shape.floor)),
        "it is a narrow strip": max(box.width, box.height) > 6 * min(box.width, box.height),
        "little of its floor is joined up": not fills_box or not holds_pellets,
        coarseness(masks, shape): not is_orderly,
        "there is no way round any wall": masks.loops(shape.reach) <= 0 and not is_labyrinth,
    }
    return next((flaw for flaw, is_so in flaws.items() if is_so), "")


def coarseness(masks: Masks, shape: FloorGuess, has_sure_walls: bool = False) -> str:
    """Say how the floor is unlike corridors inside a wall, as in a collision map; return "" if it is like them."""
    corridors, open_rim = _shares(masks, shape)
    if corridors <= 0.3:
        return "its corridors are several cells wide, as in a collision map"
    return "much of its edge is open, and would be portals" if open_rim >= 0.25 and not has_sure_walls else ""


def _shares(masks: Masks, shape: FloorGuess) -> tuple[float, float]:
    """Return the share of the floor that is one tile wide, and the share of the edge that is open."""
    reach, rim = shape.reach, masks.rim(shape.box)
    return (reach & ~masks.wide(reach)).bit_count() / reach.bit_count(), (reach & rim).bit_count() / rim.bit_count()


def open_side(masks: Masks, shape: FloorGuess) -> str:
    """Return where corridors run off with nothing opposite, as if the maze were cut there."""
    box, floor = shape.box, masks.union(shape.floor)
    mouths = shape.reach & masks.rim(box)
    if mouths.bit_count() * 2 >= masks.rim(box).bit_count():
        return ""  # it has no outer wall
    lines = {
        "right": box._replace(left=box.right),
        "left": box._replace(right=box.left),
        "bottom": box._replace(top=box.bottom),
        "top": box._replace(bottom=box.top),
    }
    unmet = mouths & ~masks.across(floor, box)
    counts = {side: (unmet & masks.inside(line)).bit_count() for side, line in lines.items()}
    side = max(counts, key=counts.__getitem__)
    return side if counts[side] > 2 else ""


def _is_ragged(masks: Masks) -> bool:
    """Tell whether most rows end in blanks, as lines of text do."""
    return sum(col == masks.whole.right for col, _ in masks.places.get(" ", ())) * 2 > masks.whole.height


class Guess(NamedTuple):
    points: float
    legend: dict[str, str]
    rival: dict[str, str] | None  # a reading that is nearly as good and gives another maze
    doubts: dict[str, str]  # another key that a symbol might well have
    flaw: str  # why the grid is no maze, if it is none
    coarseness: str  # why it may be a collision map, if it may
    open_side: str  # empty if the maze is whole


def guess_legend(grid: Grid, hints: Hints, given: Mapping[str, str], effort: Effort) -> Guess | None:
    """Return a key for every symbol, where those in `given` keep theirs. None if no reading has any floor."""
    counts = grid.counts()
    if not 1 < len(counts) <= _MOST_SYMBOLS or ("wall" not in given.values() and _is_mixed(counts)):
        return None
    masks = Masks(grid, effort)
    given = {symbol: key for symbol, key in given.items() if symbol in masks.of}
    priors = {symbol: prior_points(symbol, hints) for symbol in masks.of}
    shapes = WallSearch(masks, priors, given).shapes()
    best = shapes[0]
    if not best.reach:
        return None
    roles = Roles(masks, best, priors, given)
    legends = sorted(roles.legends(), key=lambda pair: -pair[0])
    points, legend = legends[0]
    others = [(points - its, other) for its, other in legends if _food(other) != _food(legend)]
    rivals = [other for gap, other in others if gap < _CLOSE]
    for shape in shapes[1:]:
        if (gap := best.points - shape.points) < _DOUBTFUL and shape.reach != best.reach:
            other_roles = Roles(masks, shape, priors, given)
            other = max(other_roles.legends(), key=lambda pair: pair[0])[1]
            changed = other_roles.reach ^ roles.reach
            # A few tiles, or how far Pac-Man may go into the ghosts' house, are worth a note but not a question.
            if gap < _CLOSE and (changed & ~masks.middle(best.box)).bit_count() > 3:
                rivals.append(other)
            if changed:
                others.append((gap, {symbol: key for symbol, key in other.items() if masks.of[symbol] & changed}))
    doubts: dict[str, str] = {}
    for gap, other in sorted(others, key=lambda pair: pair[0]):
        if gap < _DOUBTFUL:
            doubts = {symbol: key for symbol, key in other.items() if _changes_maze(legend[symbol], key)} | doubts
    doubts = roles.doubts(legend) | doubts
    if not rivals and (unsure := roles.unsure_marks(legend)):
        legend, rivals = legend | dict.fromkeys(unsure, "floor"), [legend | unsure]
    rivals.sort(key=lambda other: -len(other.items() - legend.items()))
    rival = _with_spawns(rivals[0], priors, given) if rivals else None
    side = open_side(masks, best)
    flaw = f"corridors run off the {side} with nothing opposite" if side else flaw_of(masks, best, legend)
    # Open rooms are believed of a game's level, which marks a start and draws or names its walls as such.
    has_sure_walls = "wall" in given.values() or any(prior.get("wall", 0) >= 4 for prior in priors.values())
    coarse = "" if has_sure_walls and "player" in legend.values() else coarseness(masks, best, has_sure_walls)
    return Guess(best.points, _with_spawns(legend, priors, given), rival, doubts, flaw, coarse, side)


def floor_points(grid: Grid, floor: Collection[str]) -> float:
    """Return the points of a reading that leaves nothing to guess."""
    rows = [["floor" if symbol in floor else "wall" for symbol in row] for row in symbols_of(grid)]
    masks = Masks(grid_of_symbols(grid.name, rows), Effort())
    return WallSearch(masks, {}, {key: key for key in masks.of}).shapes()[0].points


def _with_spawns(legend: Mapping[str, str], priors: Mapping[str, Points], given: Mapping[str, str]) -> dict[str, str]:
    """Floor that is named as the ghosts' house is where they start."""
    houses = [symbol for symbol, key in legend.items() if key == "floor" and "spawn" in priors[symbol]]
    return {**legend, **{symbol: "spawn" for symbol in houses if symbol not in given}}


def _is_mixed(counts: Counter[str]) -> bool:
    """Tell whether it is more like words than tiles, of which one kind is always common. This saves the search."""
    drawn = [number for symbol, number in counts.items() if symbol != " "]
    return max(drawn) * 6 < sum(drawn) or len(drawn) * 3 > sum(drawn)


def _changes_maze(key: str, other: str) -> bool:
    return key != other and not {key, other}.isdisjoint(("wall", *FOOD))


def _food(legend: Mapping[str, str]) -> dict[str, str]:
    return {symbol: key for symbol, key in legend.items() if key in FOOD}

"""Working out a legend: every likely reading of a grid gets points, and the one with the most wins.

`walls` scores which symbols are floor, `roles` what lies on that floor, and `priors` what the symbols look like
and are called. `checks` says whether the winner is a whole maze.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers.finding.found import grid_of_symbols, symbols_of
from pacman_nodes.workshop.importers.guessing.checks import coarseness, flaw_of, open_side
from pacman_nodes.workshop.importers.guessing.masks import Effort, Masks
from pacman_nodes.workshop.importers.guessing.priors import Points, prior_points
from pacman_nodes.workshop.importers.guessing.roles import FOOD, Roles
from pacman_nodes.workshop.importers.guessing.walls import WallSearch
from pacman_nodes.workshop.importers.words import Hints

_CLOSE = 1.5  # readings within so many points of each other are too close to choose between
_DOUBTFUL = 3.0  # and within so many, the other is worth a note
_MOST_SYMBOLS = 100


class Guess(NamedTuple):
    points: float
    legend: dict[str, str]
    rival: dict[str, str] | None  # a reading that is nearly as good and gives another maze
    doubts: dict[str, str]  # another key that a symbol might well have
    flaw: str  # why the grid is no maze, if it is none
    coarseness: str  # why it may be a collision map, if it may
    open_side: str  # empty if the maze is whole


def guess_legend(grid: Grid, hints: Hints, given: Mapping[str, str], effort: Effort) -> Guess | None:
    """A key for every symbol, where those in `given` keep theirs. None if no reading has any floor."""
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
    """The points of a reading that leaves nothing to guess."""
    rows = [["floor" if symbol in floor else "wall" for symbol in row] for row in symbols_of(grid)]
    masks = Masks(grid_of_symbols(grid.name, rows), Effort())
    return WallSearch(masks, {}, {key: key for key in masks.of}).shapes()[0].points


def _with_spawns(legend: Mapping[str, str], priors: Mapping[str, Points], given: Mapping[str, str]) -> dict[str, str]:
    """Floor that is named as the ghosts' house is where they start."""
    houses = [symbol for symbol, key in legend.items() if key == "floor" and "spawn" in priors[symbol]]
    return {**legend, **{symbol: "spawn" for symbol in houses if symbol not in given}}


def _is_mixed(counts: Counter[str]) -> bool:
    """Whether it is more like words than tiles, of which one kind is always common. This saves the search."""
    drawn = [number for symbol, number in counts.items() if symbol != " "]
    return max(drawn) * 6 < sum(drawn) or len(drawn) * 3 > sum(drawn)


def _changes_maze(key: str, other: str) -> bool:
    return key != other and not {key, other}.isdisjoint(("wall", *FOOD))


def _food(legend: Mapping[str, str]) -> dict[str, str]:
    return {symbol: key for symbol, key in legend.items() if key in FOOD}

"""The formats: for each, a table of what its symbols mean and a few rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from string import digits
from typing import NamedTuple, TypeVar

from pacman_nodes.files.text import Text
from pacman_nodes.maze.text.grid import Grid
from pacman_nodes.workshop.importers import cells

_Entry = TypeVar("_Entry")


class Role(Enum):
    """What a tile holds."""

    PELLET = auto()
    POWER = auto()
    PLAYER = auto()
    GHOST = auto()
    SPAWN = auto()  # a ghost where the file has none
    DOOR = auto()  # ghosts pass it and Pac-Man does not
    PORTAL = auto()
    HOME = auto()  # the home is under the middle of the path to the left
    FRUIT = auto()  # likewise on that path


class Meaning(NamedTuple):
    """`shape` is "+" for a node, the ways a path may run ("-", "|" or "-|"), or "" for a wall."""

    shape: str
    roles: tuple[Role, ...] = ()


class EdgeRule(Enum):
    """Which places that face each other across the maze are portals."""

    CLOSED = auto()
    TUNNELS = auto()  # dead ends that point outward
    NODES = auto()
    WRAP = auto()  # any floor


def node(*roles: Role) -> Meaning:
    return Meaning("+", roles)


def path(*roles: Role) -> Meaning:
    return Meaning("-|", roles)


WALL = Meaning("")
DOOR = Meaning("", (Role.DOOR,))


def table(meanings: Mapping[str, _Entry]) -> dict[str, _Entry]:
    """Return one entry a symbol, from keys that each hold several."""
    return {symbol: meaning for symbols, meaning in meanings.items() for symbol in symbols}


@dataclass(frozen=True)
class Format:
    name: str
    split: Callable[[Text], Grid]
    symbols: Mapping[str, Meaning] = field(default_factory=dict)  # of a drawing of nodes
    legend: Mapping[str, str] = field(default_factory=dict)  # of a grid of tiles, with the keys of --legend
    other: Meaning | None = None  # for symbols that are not in the table; None has them guessed or refused
    edges: EdgeRule = EdgeRule.CLOSED
    tiled: bool = False  # floor joins wherever it touches, so the file has no nodes of its own
    pellet_file: bool = False
    numbered: bool = False  # a number is a node that keeps it


_LINES = {".0": WALL, "+": node(), "-": Meaning("-"), "|": Meaning("|")}
_LANDMARKS = {"H": node(Role.HOME), "F": node(Role.FRUIT)}
_INLINE_PELLETS = {"n": node(Role.PELLET), "N": node(Role.POWER), "p": path(Role.PELLET), "P": path(Role.POWER)}

_OWN = table({**_LINES, "=": path()})

NODES = Format("nodes", cells.own_cells, _OWN, edges=EdgeRule.TUNNELS, pellet_file=True, numbered=True)
PACMANCODE = Format(
    "pacmancode",
    cells.spaced_cells,
    table(
        {
            "+": node(Role.PELLET),
            "P": node(Role.POWER),
            "n": node(),
            ".": path(Role.PELLET),
            "p": path(Role.POWER),
            "-|": path(),
            "=": DOOR,
            "X" + digits: WALL,
        }
    ),
    other=WALL,
    edges=EdgeRule.NODES,
)
# The tutorial's first edition, A, is NODES.
OLD_B = Format(
    "pacmancode-old",
    cells.spaced_cells,
    table({**_LINES, **_LANDMARKS, "P": node(Role.PLAYER), digits[1:]: node(Role.PORTAL)}),
    pellet_file=True,
)
OLD_C = replace(
    OLD_B,
    symbols=table({**OLD_B.symbols, **_INLINE_PELLETS, "Y": node(Role.PLAYER, Role.PELLET)}),
    pellet_file=False,
)
OLD_D = replace(OLD_C, symbols=table({**OLD_C.symbols, "Y": node(Role.PLAYER), digits: WALL, "zy": node(Role.PORTAL)}))
NODE_FORMATS = (NODES, OLD_B, OLD_C, OLD_D, PACMANCODE)  # of two that fit alike, the first is taken

# Any grid of tiles. Its legend is worked out, and so might miss the ghosts' marks.
GRID = Format("grid", cells.ragged_cells, edges=EdgeRule.WRAP, tiled=True)
_TILES = {" ": "floor", ".": "pellet"}
_ASCII = table({**_TILES, "#": "wall", "_": "floor", "-=": "door", "Gg&": "ghost"})
_AGENTS = table({**_TILES, "o": "power", "P": "player", "G" + digits: "ghost"})
_PELITA = table({**_TILES, "#": "wall", "ab": "player", "xy": "ghost"})

ASCII = replace(GRID, name="ascii", legend=_ASCII)
PELITA = Format("pelita", cells.boxed_cells, legend=_PELITA, tiled=True)
BERKELEY = Format("berkeley", cells.boxed_cells, legend=_AGENTS | {"%": "wall"}, other=path(), tiled=True)
# The capture contest's maze generator draws its walls with #.
BERKELEY_GENERATED = replace(BERKELEY, legend=_AGENTS | {"#": "wall"})
TILE_FORMATS = (BERKELEY, BERKELEY_GENERATED, PELITA, ASCII)

FORMAT_NAMES = tuple(known.name for known in (NODES, PACMANCODE, OLD_B, BERKELEY, PELITA, ASCII))

"""A level in the making, described by tiles rather than by node numbers."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from pacman_nodes.features.feature import Feature
from pacman_nodes.files.text import Text
from pacman_nodes.loading.discovery import level_from_text
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.maze.board import Home
from pacman_nodes.maze.colors import Color
from pacman_nodes.maze.geometry import (
    DIRECTIONS,
    MOST_TILES,
    Box,
    Direction,
    Position,
    Tile,
    midway,
    nearest_tile,
    step,
)
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.maze.nodes import At, outward
from pacman_nodes.maze.text.layout import Layout, grid_text, parse_maze, ways_of_letter
from pacman_nodes.workshop.floor import SYMBOL_WAYS, Floor, SpotTiles

LARGEST_GRID = Box(0, 0, MOST_TILES - 1, MOST_TILES - 1)
MANY_TILES = 10_000  # going through more takes too long for a frame
EXIT = "the exit"  # This stands for the goal's name among a draft's features, where it has only its exit.

Kind = TypeVar("Kind", bound=Feature)
TileEdge = tuple[Tile, Tile]
FEWEST_BLANK_TILES = 5  # along each side of a grid that is started blank, or cropped


class Mouth(NamedTuple):
    """One end of a portal: its node's tile, and the direction in which it is left."""

    tile: Tile
    way: Direction


MouthPair = tuple[Mouth, Mouth]


@dataclass
class Draft:
    """Every tile in `named_nodes` must be a node of `floor`. A spot that is not on nodes is written as an `At`."""

    width: int
    height: int
    floor: Floor = field(default_factory=Floor)
    numbers: dict[Tile, int] = field(default_factory=dict)  # pinned; other nodes are numbered above them
    pellets: set[Tile] = field(default_factory=set)
    power_pellets: set[Tile] = field(default_factory=set)
    portals: list[MouthPair] = field(default_factory=list)
    pacman_start: SpotTiles = ()
    home_entrance: SpotTiles = ()
    ghost_one_way: list[tuple[Tile, Tile]] = field(default_factory=list)
    ghost_starts: dict[str, Tile] = field(default_factory=dict)
    ghosts: tuple[str, ...] = tuple(CLASSIC_GHOSTS)  # those who play if there is a home
    fruit_spot: SpotTiles = ()
    title: str | None = None
    wall_color: Color | None = None
    description: str = ""  # where it came from: a comment in its class, which players do not see
    # These only the editor sets, for a level that has its class already.
    fills_paths: bool = False  # with pellets, since there is no pellet file
    features: dict[str, Feature] = field(default_factory=dict)  # They hold positions and plain data, but no code.
    letters: dict[Tile, str] = field(default_factory=dict)
    is_one_file: bool = False
    shift: Tile = (0, 0)  # how far resizing has moved everything since the level was opened

    @property
    def grid(self) -> Box:
        return Box(0, 0, self.width - 1, self.height - 1)

    @property
    def home(self) -> Home | None:
        return Home(middle_of(self.home_entrance)) if self.home_entrance else None

    def every(self, kind: type[Kind]) -> dict[str, Kind]:
        return {name: feature for name, feature in self.features.items() if isinstance(feature, kind)}

    def grow_to_hold(self, box: Box) -> None:
        self.width, self.height = max(self.width, box.right + 1), max(self.height, box.bottom + 1)

    def copy(self) -> Draft:
        return replace(self, **{name: copy(value) for name, value in vars(self).items()})

    def named_nodes(self) -> set[Tile]:
        """Return the tiles that the class names, and that must be nodes."""
        return {
            *(mouth.tile for portal in self.portals for mouth in portal),
            *(tile for edge in self.ghost_one_way for tile in edge),
            *self.ghost_starts.values(),
            *(nearest_tile(node) for feature in self.features.values() for node in feature.places(on_nodes=True)),
        }

    def named_tiles(self) -> set[Tile]:
        """Return the named nodes, and the tiles of the attributes that are spots."""
        return {*self.named_nodes(), *self.pacman_start, *self.home_entrance, *self.fruit_spot}

    def feature_spots(self) -> set[Position]:
        return {spot for feature in self.features.values() for spot in feature.places(on_nodes=False)}

    def layout(self) -> Layout:
        symbols = {tile: str(self.numbers.get(tile, symbol)) for tile, symbol in self.floor.items()}
        return parse_maze(Text("maze", grid_text(symbols, self.width, self.height)))

    def maze_text(self, pinned: bool = True) -> str:
        numbers = {tile: str(number) for number, tile in self.layout().nodes.items()} if pinned else {}
        return grid_text(self.floor | numbers | self.letters, self.width, self.height)

    @property
    def takes_letters(self) -> bool:
        """Tell whether its author marks places with letters, so that the editor should too."""
        return self.is_one_file or bool(self.letters)

    def can_hold_letter(self, tile: Tile) -> bool:
        """A letter joins all that leads into it, which must not change the maze."""
        beside = {
            near: self.letters.get(near) or self.floor.get(near, "") for near in (step(tile, way) for way in DIRECTIONS)
        }
        is_plain = tile in self.floor and not self.floor.is_bridge(tile)
        return is_plain and ways_of_letter(beside, tile) == self.floor.ways_from(tile)

    def pellet_text(self, keeping: Mapping[Tile, str] | None = None) -> str:
        """Return pellets over a copy of the maze, so that the file shows where more could go."""
        guide = {tile: symbol for tile, symbol in self.floor.items() if symbol in SYMBOL_WAYS}
        pellets = dict.fromkeys(self.pellets, "p") | dict.fromkeys(self.power_pellets, "P")
        symbols = {**guide, **(keeping or {}), **pellets}
        # Pellets that lie beyond the maze are a mistake, but one that their author must be able to find.
        size = Box.around([(self.width - 1, self.height - 1), *symbols])
        return grid_text(symbols, size.right + 1, size.bottom + 1)

    def attributes(self) -> dict[str, object]:
        """Return the class attributes, with nodes by number. Those that the editor rewrites are there even if empty."""
        layout = self.layout()
        number = {tile: number for number, tile in layout.nodes.items()}
        starters = [name for name in dict.fromkeys([*CLASSIC_GHOSTS, *self.ghost_starts]) if name in self.ghost_starts]

        def spot(tiles: SpotTiles) -> object:
            if not all(tile in number for tile in tiles):
                return At(*middle_of(tiles))
            return number[tiles[0]] if len(tiles) == 1 else tuple(number[tile] for tile in tiles) or None

        attributes: dict[str, object] = {
            "portals": self._portal_entries(layout, number),
            "pacman_start": spot(self.pacman_start),
            "home_entrance": spot(self.home_entrance),
            "ghost_one_way": tuple((number[start], number[end]) for start, end in self.ghost_one_way),
            "ghost_starts": {name: number[self.ghost_starts[name]] for name in starters} or None,
        }
        if self.home_entrance and self.ghosts != tuple(CLASSIC_GHOSTS):
            attributes["ghosts"] = self.ghosts
        if self.fruit_spot:
            attributes["fruit_spot"] = tuple(number[tile] for tile in self.fruit_spot)
        return attributes

    def level(self) -> type[LevelNodes]:
        """Return the draft as a level class, without writing any file."""
        attributes = {"title": self.title, "wall_color": self.wall_color, **self.attributes()}
        return level_from_text(Text("maze", self.maze_text()), Text("pellets", self.pellet_text()), attributes)

    def _portal_entries(self, layout: Layout, number: dict[Tile, int]) -> tuple[tuple[object, ...], ...]:
        """Directions are spelled out only where the default would differ."""
        mouths = [mouth.tile for portal in self.portals for mouth in portal]
        nodes = layout.new_nodes() if mouths else {}

        def is_default(mouth: Mouth, partner: Mouth) -> bool:
            default = outward(nodes[number[mouth.tile]], nodes[number[partner.tile]], bounds, set())
            return mouths.count(mouth.tile) == 1 and default is mouth.way

        bounds = Box.around(layout.nodes.values() or [(0, 0)])
        entries = []
        for one, other in self.portals:
            ways: tuple[Direction, ...] = (one.way,) if one.way is other.way.opposite else (one.way, other.way)
            plain = is_default(one, other) and is_default(other, one)
            entries.append((number[one.tile], number[other.tile], *(() if plain else ways)))
        return tuple(entries)


def middle_of(spot: SpotTiles) -> Position:
    return midway(spot[0], spot[-1])


def edge_lists(feature: Feature) -> dict[str, tuple[TileEdge, ...]]:
    """Return those arguments of a feature that are lists of edges, which follow the paths and not only the tiles."""
    return {key: getattr(feature, key) for key, field in feature.place_fields.items() if field.depth == 2}

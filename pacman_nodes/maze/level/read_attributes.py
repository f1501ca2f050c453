"""Checking a level's attributes against its maze, and working out the ones it leaves to us."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping
from heapq import nsmallest

from pacman_nodes.features import load_features
from pacman_nodes.files.problems import brief
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import MOST_TILES, Box, Position, is_position
from pacman_nodes.maze.ghosts import Corner, GhostSpec
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.level.read_portals import read_portals
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.text.layout import Layout
from pacman_nodes.maze.values import ValueReader, is_int
from pacman_nodes.maze.worlds import look_of


def read_attributes(values: ValueReader, layout: Layout) -> Attributes:
    """The attributes that are right. The mistakes in the others are left in `values.problems`."""
    level = values.level
    theme, world_color = look_of(type(level))
    attributes = Attributes(
        _title(values), _wall_color(values, layout, world_color), read_portals(values, layout.bounds), theme=theme
    )
    crossings = {pair for first, second, *_ in attributes.portals for pair in ((first, second), (second, first))}
    attributes.introduction = _introduction(type(level))
    attributes.pacman_start = _spot(values, "pacman_start", attributes)
    if level.pacman_direction is not None:
        attributes.pacman_direction = values.direction("pacman_direction", level.pacman_direction)
    entrance = _spot(values, "home_entrance", attributes)
    attributes.home = _home(values, layout, entrance, attributes.spot_positions["home_entrance"]) if entrance else None
    attributes.home_entrance = entrance
    attributes.ghost_one_way = values.pairs("ghost_one_way", crossings)
    attributes.fruit_spot = _spot(values, "fruit_spot", attributes)
    attributes.slow_edges = None if level.slow_edges is None else values.pairs("slow_edges", crossings)
    load_features(values, attributes)
    attributes.scatter_targets = _scatter_targets(values, layout.bounds, attributes.ghost_specs)
    attributes.has_own_scatter_targets = bool(level.scatter_targets)
    return attributes


def _spot(values: ValueReader, name: str, attributes: Attributes) -> tuple[int, ...]:
    value = getattr(values.level, name)
    spot = None if value is None else values.spot(name, value)
    if spot is None:
        return ()
    attributes.spot_positions[name] = spot.position
    return spot.nodes


def _introduction(level: type) -> str:
    """The first paragraph of the class's own docstring."""
    text = level.__doc__ if isinstance(level.__doc__, str) else ""
    return " ".join(re.split(r"\n\s*\n", text.strip())[0].split())


def _title(values: ValueReader) -> str:
    title = values.level.title
    if isinstance(title, str):
        return title
    if title is not None:
        values.refuse("title", f'write it as text in quotes, such as "My maze", not {brief(title)}')
    name = type(values.level).__name__.removesuffix("Nodes").replace("_", " ")
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z])", " ", name).strip() or "Level"


def _wall_color(values: ValueReader, layout: Layout, world_color: Color | None) -> Color:
    given = values.level.wall_color
    if given is not None and (color := values.color("wall_color", given)):
        return color
    shape = repr(nsmallest(64, layout.nodes.values())).encode()
    return world_color or WALL_COLORS[zlib.crc32(shape) % len(WALL_COLORS)]


def _home(values: ValueReader, layout: Layout, entrance: tuple[int, ...], position: Position) -> Home | None:
    first, last = values.nodes[entrance[0]].position, values.nodes[entrance[-1]].position
    home = Home(position)
    block = home.block
    in_the_way = next((tile for tile in block.tiles() if tile in layout.floor), None)
    needs = f"no room for the home: it needs {block.width} x {block.height} empty tiles under its entrance"
    if first[1] != last[1]:
        fault, in_the_way = "the two nodes must lie side by side, since the home is built below them", None
    elif in_the_way:
        fault = f"{needs}, and {in_the_way} is a path; clear it, move the entrance, or use ghost_starts"
    # Rows may be ragged, so how far they are written to the right must make no difference.
    elif block.left < 0 or block.right >= MOST_TILES or block.bottom >= layout.grid.height:
        fault = f"{needs}, and the maze ends too soon; extend it, move the entrance, or use ghost_starts"
    else:
        return home
    values.refuse("home_entrance", fault, tile=in_the_way or home.entrance)
    return None


def _scatter_targets(values: ValueReader, bounds: Box, ghosts: Mapping[str, GhostSpec]) -> dict[str, Position]:
    # Measured from the nodes, since spellings differ in how much empty border they show.
    left, top, right, bottom = bounds
    inset = min(2, (right - left) // 4)
    corners: dict[Corner, Position] = {
        "top right": (right - inset, top - 5),
        "top left": (left + inset, top - 5),
        "bottom right": (right, bottom + 2),
        "bottom left": (left, bottom + 2),
    }
    targets = {name: corners[spec.corner] for name, spec in ghosts.items()}
    for index, ghost, target in values.by_ghost("scatter_targets"):
        target = (target.col, target.row) if isinstance(target, At) else target
        if is_position(target):
            targets[ghost] = target[0], target[1]
        elif not is_int(target):
            values.refuse("scatter_targets", f"expected (col, row) or a node, not {brief(target)}", index)
        elif node := values.node("scatter_targets", target, index):
            targets[ghost] = node.position
    return targets

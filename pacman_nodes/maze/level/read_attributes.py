"""Checking a level's attributes against its maze, and working out the ones it leaves to us."""

from __future__ import annotations

import re
import zlib
from heapq import nsmallest

from pacman_nodes.files.problems import brief
from pacman_nodes.maze.attributes import Attributes
from pacman_nodes.maze.colors import WALL_COLORS, Color
from pacman_nodes.maze.geometry import MOST_TILES, Box, Position, is_position, midway
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS, Corner
from pacman_nodes.maze.home import Home
from pacman_nodes.maze.level.read_portals import read_portals
from pacman_nodes.maze.level.values import ValueReader, is_collection, is_int, is_list
from pacman_nodes.maze.nodes import GHOSTS
from pacman_nodes.maze.text.layout import Layout


def read_attributes(values: ValueReader, layout: Layout) -> Attributes:
    """The attributes that are right. The mistakes in the others are left in `values.problems`."""
    level = values.level
    attributes = Attributes(_title(values), _wall_color(values, layout), read_portals(values, layout.bounds))
    crossings = {pair for first, second, *_ in attributes.portals for pair in ((first, second), (second, first))}
    attributes.pacman_start = values.spot("pacman_start")
    if level.pacman_direction is not None:
        attributes.pacman_direction = values.direction("pacman_direction", level.pacman_direction)
    entrance = values.spot("home_entrance")
    attributes.home = _home(values, layout, entrance) if entrance else None
    attributes.home_entrance = entrance if attributes.home else ()
    attributes.ghost_one_way = values.pairs("ghost_one_way", crossings)
    attributes.fruit_spot = values.spot("fruit_spot")
    attributes.slow_edges = None if level.slow_edges is None else values.pairs("slow_edges", crossings)
    _read_ghosts(values, attributes)
    attributes.scatter_targets = _scatter_targets(values, layout.bounds)
    return attributes


def _title(values: ValueReader) -> str:
    title = values.level.title
    if isinstance(title, str):
        return title
    if title is not None:
        values.refuse("title", f'write it as text in quotes, such as "My maze", not {brief(title)}')
    name = type(values.level).__name__.removesuffix("Nodes").replace("_", " ")
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9])(?=[A-Z])", " ", name).strip() or "Level"


def _wall_color(values: ValueReader, layout: Layout) -> Color:
    color = values.level.wall_color
    if isinstance(color, str) and re.fullmatch("#[0-9a-fA-F]{6}", color):
        color = tuple(bytes.fromhex(color[1:]))
    if is_list(color) and len(color) == 3 and all(is_int(part) and 0 <= part < 256 for part in color):
        return color[0], color[1], color[2]
    if color is not None:
        values.refuse("wall_color", f'write (red, green, blue) from 0 to 255 or "#3366ff", not {brief(color)}')
    shape = repr(nsmallest(64, layout.nodes.values())).encode()
    return WALL_COLORS[zlib.crc32(shape) % len(WALL_COLORS)]


def _home(values: ValueReader, layout: Layout, entrance: tuple[int, ...]) -> Home | None:
    first, last = values.nodes[entrance[0]].position, values.nodes[entrance[-1]].position
    home = Home(midway(first, last))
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


def _read_ghosts(values: ValueReader, attributes: Attributes) -> None:
    named = []
    for index, ghost, number in values.by_ghost("ghost_starts"):
        named.append(ghost)
        if node := values.node("ghost_starts", number, index):
            attributes.ghost_starts[ghost] = node.number
    wanted = values.level.ghosts
    if wanted is None:
        wanted = GHOSTS
    elif is_collection(wanted):
        for index, ghost in enumerate(wanted):
            if values.is_ghost("ghosts", ghost, index) and ghost not in named and values.level.home_entrance is None:
                values.refuse("ghosts", f"{ghost} has nowhere to start; set home_entrance or ghost_starts", index)
    else:
        values.refuse("ghosts", f'write names inside brackets, such as ("blinky",), not {brief(wanted)}')
        wanted = ()
    placed = GHOSTS if attributes.home else attributes.ghost_starts
    attributes.ghosts = tuple(ghost for ghost in GHOSTS if ghost in wanted and ghost in placed)


def _scatter_targets(values: ValueReader, bounds: Box) -> dict[str, Position]:
    # Measured from the nodes, since spellings differ in how much empty border they show.
    left, top, right, bottom = bounds
    inset = min(2, (right - left) // 4)
    corners: dict[Corner, Position] = {
        "top right": (right - inset, top - 5),
        "top left": (left + inset, top - 5),
        "bottom right": (right, bottom + 2),
        "bottom left": (left, bottom + 2),
    }
    targets = {name: corners[spec.corner] for name, spec in CLASSIC_GHOSTS.items()}
    for index, ghost, target in values.by_ghost("scatter_targets"):
        if is_position(target):
            targets[ghost] = target[0], target[1]
        elif not is_int(target):
            values.refuse("scatter_targets", f"expected (col, row) or a node, not {brief(target)}", index)
        elif node := values.node("scatter_targets", target, index):
            targets[ghost] = node.position
    return targets

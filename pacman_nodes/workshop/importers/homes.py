"""The ghosts' pen in a file, and a place for our home."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from math import ceil, floor

from pacman_nodes.maze.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, Box, Position, Tile, manhattan, midway, step, tidy
from pacman_nodes.maze.home import Home
from pacman_nodes.workshop.importers.floor import Floor
from pacman_nodes.workshop.importers.formats import Role
from pacman_nodes.workshop.importers.sheet import Sheet, first_of

# Blinky starts on the entrance. Pac-Man needs this many tiles from it, or from one that the file chose.
_HEAD_START, _LEAST_HEAD_START = 5, 2


def pen_of(sheet: Sheet, kept: Floor, ghosts: Collection[Tile]) -> set[Tile]:
    """The doors and floor by which ghosts come out to where Pac-Man walks."""
    doors = set(sheet.marks[Role.DOOR])
    if not doors or not sheet.format.tiled:
        return set()
    unseen = (doors | sheet.shapes.keys()) - kept.ways.keys()
    pen: set[Tile] = set()
    for ghost in ghosts:
        room = [ghost] if ghost in unseen else []
        unseen.discard(ghost)
        for tile in room:
            touching = unseen.intersection(step(tile, way) for way in DIRECTIONS)
            unseen -= touching
            room += touching
        if any(step(door, way) in kept.ways for door in doors.intersection(room) for way in DIRECTIONS):
            pen.update(room)
    return pen


def marked_entrance(sheet: Sheet, kept: Floor) -> Position | None:
    """Where the file has its home's entrance: left of its H, or above the middle of its door."""
    for tile in sheet.marks[Role.HOME]:
        if tile in kept.ways:
            return midway(kept.next_node(tile, LEFT) or tile, tile)
    doors = set(sheet.marks[Role.DOOR])
    open_doors = [door for door in doors if any(step(door, way) in kept.ways for way in DIRECTIONS)]
    if not open_doors:
        return None
    left = right = first_of(open_doors)
    while step(right, RIGHT) in doors:
        right = step(right, RIGHT)
    return midway(left, right)[0], left[1] - 1


def build_home(sheet: Sheet, kept: Floor, player: Tile | None) -> tuple[Tile, ...]:
    """The nodes of the entrance, which are added to the floor if need be; none if no home fits."""
    marked = marked_entrance(sheet, kept)
    wanted = Home(marked).centre if marked else Box.around(kept.ways).middle
    starts = [player] if player else sorted(kept.nodes)
    ordered = sorted(kept.ways)
    leftmost = {row: col for col, row in reversed(ordered)}
    rightmost = {row: col for col, row in ordered}
    lowest = dict(ordered)

    def is_inside(home: Home) -> bool:
        col, row = map(int, home.centre)
        return home.entrance == marked or (leftmost.get(row, col) < col < rightmost[row] and lowest[col] > row)

    # Ghosts that have a place of their own are not moved to a home that would hang outside the maze.
    homes = [home for home in _free_blocks(sheet, kept) if is_inside(home) or not sheet.format.marks_ghosts]
    homes.sort(key=lambda home: (not is_inside(home), manhattan(home.centre, wanted), home.entrance[::-1]))
    for home in homes:
        gap = _LEAST_HEAD_START if home.entrance == marked else _HEAD_START
        if any(manhattan(home.entrance, start) >= gap for start in starts) and (spot := _spot(kept, home.entrance)):
            kept.nodes.update(spot)
            if home.entrance != marked:
                why = "it does not fit where the file has it" if marked else "the file has none"
                sheet.note(home.entrance, f"put the ghosts' home in the free block under {home.entrance}, since {why}")
            return spot
    if marked:
        needs = "it needs 7 x 5 free tiles under a path, away from Pac-Man's start"
        sheet.note((marked[0], marked[1] + 1), f"built no home at this pen: {needs}")
    return ()


def _free_blocks(sheet: Sheet, kept: Floor) -> Iterator[Home]:
    grid = Box(0, 0, sheet.grid.width - 1, sheet.grid.height - 1)
    portals_down = {mouth.tile for portal in kept.portals for mouth in portal if mouth.way is DOWN}
    for (col, row), ways in kept.ways.items():
        if (col, row + 1) in kept.ways or (col, row + 2) in kept.ways or (col, row) in portals_down:
            continue
        for entrance in (col, col + 0.5) if RIGHT in ways else (col,):
            home = Home(tidy((entrance, row)))
            block = home.block
            if grid.holds(block[:2]) and grid.holds(block[2:]) and not any(t in kept.ways for t in block.tiles()):
                yield home


def _spot(kept: Floor, place: Position) -> tuple[Tile, ...]:
    """A node at `place` or two neighbours that it lies midway between, adding as few nodes as can be."""
    col, row = place[0], int(place[1])
    left, right = (floor(col), row), (ceil(col), row)
    if left == right and left in kept.nodes:
        return (left,)
    ends = [tile if tile in kept.nodes else kept.next_node(tile, way) for tile, way in ((left, LEFT), (right, RIGHT))]
    reaches = [abs(end[0] - col) if end else 0 for end in ends]
    if left == right and (reaches[0] != reaches[1] or not reaches[0]):
        return (left,) if kept.can_hold_node(left) else ()
    for reach in (min(reaches), 0.5) if left != right else reaches[:1]:
        pair = (int(col - reach), row), (int(col + reach), row)
        if all(map(kept.can_hold_node, pair)):
            return pair
    return ()

"""The ghosts' pen in a file, a place for our home, and starts where the file gives none."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from pacman_nodes.maze.board import Home
from pacman_nodes.maze.geometry import (
    DIRECTIONS,
    DOWN,
    LEFT,
    RIGHT,
    Box,
    Position,
    Tile,
    manhattan,
    midway,
    reading_order,
    step,
    tidy,
)
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.floor import Floor, SpotTiles, tiles_under
from pacman_nodes.workshop.importers.formats import EdgeRule, Role
from pacman_nodes.workshop.importers.links import partners_of
from pacman_nodes.workshop.importers.parsed_maze import ParsedMaze, first_of

# A ghost starts on the entrance. Pac-Man needs this many tiles from it, or from one that the file chose.
_HEAD_START, _LEAST_HEAD_START = 5, 2
_SAFE_STEPS = 8  # further from the ghosts than this is no better
_ROWS_BELOW_ENTRANCE = 12  # as in the arcade
_LEAST_GHOST_STEPS = 3
_TILES_A_GHOST = 25


def pen_of(maze: ParsedMaze, floor: Floor, ghosts: Collection[Tile]) -> set[Tile]:
    """Return the doors and floor by which ghosts come out to where Pac-Man walks."""
    doors = set(maze.marks[Role.DOOR])
    if not doors or not maze.format.tiled:
        return set()
    unseen = (doors | maze.shapes.keys()) - floor.keys()
    pen: set[Tile] = set()
    for ghost in ghosts:
        room = [ghost] if ghost in unseen else []
        unseen.discard(ghost)
        for tile in room:
            touching = unseen.intersection(step(tile, way) for way in DIRECTIONS)
            unseen -= touching
            room += touching
        if any(step(door, way) in floor for door in doors.intersection(room) for way in DIRECTIONS):
            pen.update(room)
    return pen


def has_door(maze: ParsedMaze, floor: Floor) -> bool:
    return any(step(door, way) in floor for door in maze.marks[Role.DOOR] for way in DIRECTIONS)


def open_house(maze: ParsedMaze, floor: Floor, player: Tile | None) -> list[Tile]:
    """Return starts in a house without a door: a bare room in the middle of a maze of corridors and pellets."""
    pellets = maze.pellets
    if maze.format.edges is not EdgeRule.WRAP or has_door(maze, floor) or len(pellets) * 2 < len(floor):
        return []
    bare, box = floor.keys() - pellets, Box.around(floor)
    squares = ({(col, row), (col + 1, row), (col, row + 1), (col + 1, row + 1)} for col, row in bare)
    room = {tile for square in squares if square <= bare for tile in square}
    central = [tile for tile in room if manhattan(tile, box.middle) <= (box.width + box.height) / 8]
    central.sort(key=lambda tile: (manhattan(tile, box.middle), tile))
    return [tile for tile in central if not player or manhattan(tile, player) > _LEAST_HEAD_START][
        : len(CLASSIC_GHOSTS)
    ]


def marked_entrance(maze: ParsedMaze, floor: Floor) -> Position | None:
    """Return where the file has its home's entrance: left of its H, or above the middle of its door."""
    for tile in maze.marks[Role.HOME]:
        if tile in floor:
            return midway(floor.next_node(tile, LEFT) or tile, tile)
    doors = set(maze.marks[Role.DOOR])
    open_doors = [door for door in doors if any(step(door, way) in floor for way in DIRECTIONS)]
    if not open_doors:
        return None
    left = right = first_of(open_doors)
    while step(right, RIGHT) in doors:
        right = step(right, RIGHT)
    return midway(left, right)[0], left[1] - 1


def build_home(maze: ParsedMaze, draft: Draft, player: Tile | None) -> SpotTiles:
    """Return the nodes of the entrance, which are added to the floor if need be; none if no home fits."""
    floor = draft.floor
    marked = marked_entrance(maze, floor)
    wanted = Home(marked).centre if marked else Box.around(floor).middle
    starts = [player] if player else floor.nodes()
    ordered = sorted(floor)
    leftmost = {row: col for col, row in reversed(ordered)}
    rightmost = {row: col for col, row in ordered}
    lowest = dict(ordered)

    def is_inside(home: Home) -> bool:
        col, row = map(int, home.centre)
        return home.entrance == marked or (leftmost.get(row, col) < col < rightmost[row] and lowest[col] > row)

    # Ghosts that have a place of their own are not moved to a home that would hang outside the maze.
    homes = [home for home in _free_blocks(draft) if is_inside(home) or not maze.format.tiled]
    homes.sort(key=lambda home: (not is_inside(home), manhattan(home.centre, wanted), home.entrance[::-1]))
    for home in homes:
        gap = _LEAST_HEAD_START if home.entrance == marked else _HEAD_START
        if any(manhattan(home.entrance, start) >= gap for start in starts) and (spot := _spot(floor, home.entrance)):
            floor.add_nodes(spot)
            if home.entrance != marked:
                why = "it does not fit where the file has it" if marked else "the file has none"
                maze.note(home.entrance, f"put the ghosts' home in the free block under {home.entrance}, since {why}")
            return spot
    if marked:
        needs = "it needs 7 x 5 free tiles under a path, away from Pac-Man's start"
        maze.note((marked[0], marked[1] + 1), f"built no home at this pen: {needs}")
    return ()


def _free_blocks(draft: Draft) -> Iterator[Home]:
    floor, grid = draft.floor, Box(0, 0, draft.width - 1, draft.height - 1)
    portals_down = {mouth.tile for portal in draft.portals for mouth in portal if mouth.way is DOWN}
    for col, row in floor:
        if (col, row + 1) in floor or (col, row + 2) in floor or (col, row) in portals_down:
            continue
        entrances = (col, col + 0.5) if floor.joined((col, row), RIGHT) else (col,)
        for entrance in entrances:
            home = Home(tidy((entrance, row)))
            block = home.block
            if grid.holds(block[:2]) and grid.holds(block[2:]) and not any(t in floor for t in block.tiles()):
                yield home


def _spot(floor: Floor, place: Position) -> SpotTiles:
    """Return a node at `place` or two neighbours that it lies midway between, adding as few nodes as can be."""
    col, row = place[0], int(place[1])
    left, right = tiles_under(place)
    if left == right and floor.is_node(left):
        return (left,)
    ends = [tile if floor.is_node(tile) else floor.next_node(tile, way) for tile, way in ((left, LEFT), (right, RIGHT))]
    reaches = [abs(end[0] - col) if end else 0 for end in ends]
    if left == right and (reaches[0] != reaches[1] or not reaches[0]):
        return (left,) if floor.can_hold_node(left) else ()
    choices = reaches[:1] if left == right else [min(reaches), 0.5]
    for reach in choices:
        pair = (int(col - reach), row), (int(col + reach), row)
        if all(map(floor.can_hold_node, pair)):
            return pair
    return ()


def position_of(spot: SpotTiles) -> Position:
    return midway(spot[0], spot[-1])


def are_close(one: Position, other: Position) -> bool:
    return manhattan(one, other) < 2


def pacman_start(draft: Draft, ghosts: Collection[Tile], pen: Collection[Tile], pellets: Collection[Tile]) -> SpotTiles:
    """Return a safe place, low in the middle of the maze. It is added to the floor's nodes."""
    floor, entrance = draft.floor, draft.home_entrance
    bounds = Box.around(floor)
    wanted = bounds.middle[0], bounds.top + (bounds.height - 1) * 0.75
    threats: list[Position] = list(ghosts)
    if entrance:
        threats.append(position_of(entrance))
        wanted = threats[-1][0], threats[-1][1] + _ROWS_BELOW_ENTRANCE
    steps = _distances(draft, [tile for threat in threats for tile in tiles_under(threat)])

    def drawbacks(spot: SpotTiles) -> tuple[object, ...]:
        place = position_of(spot)
        return (
            spot[0] in pen,
            any(are_close(place, threat) for threat in threats),
            len(pellets) == 1 and place in pellets,  # the level would be over at once
            -min(_SAFE_STEPS, *(steps.get(tile, _SAFE_STEPS) for tile in tiles_under(place))),
            not floor.is_node(spot[0]),
            manhattan(place, wanted),
            reading_order(spot[0]),
            len(spot),
        )

    start = min(_spots(floor, entrance), key=drawbacks)
    floor.add_nodes(start)
    return start


def ghost_starts(draft: Draft, pacman: Tile) -> list[Tile]:
    """Return nodes far from Pac-Man and from each other, and fewer of them in a small maze."""
    steps, nodes = _distances(draft, [pacman]), draft.floor.nodes()
    least = max(_LEAST_GHOST_STEPS, max(steps[tile] for tile in nodes) // 2)
    far = sorted(tile for tile in nodes if steps[tile] >= least and not are_close(tile, pacman))
    starts: list[Tile] = []
    for _ in range(min(len(CLASSIC_GHOSTS), len(far), max(1, len(draft.floor) // _TILES_A_GHOST))):
        starts.append(max(far, key=lambda tile: min([steps[tile], *(manhattan(tile, other) for other in starts)])))
    return starts


def _distances(draft: Draft, starts: Iterable[Tile]) -> dict[Tile, int]:
    """Return the steps from the nearest of `starts` to each tile."""
    partners = partners_of(draft.portals)
    distance = dict.fromkeys(starts, 0)
    waiting = list(distance)
    for tile in waiting:
        for neighbour in [step(tile, way) for way in draft.floor.ways_from(tile)] + partners.get(tile, []):
            if neighbour not in distance:
                distance[neighbour] = distance[tile] + 1
                waiting.append(neighbour)
    return distance


def _spots(floor: Floor, entrance: SpotTiles) -> Iterator[SpotTiles]:
    # A node between the two above the home would part them.
    above_home = Box.around(entrance) if entrance else None
    for tile in floor:
        if floor.is_node(tile):
            yield (tile,)
            if entrance and (neighbour := floor.next_node(tile, RIGHT)):
                yield tile, neighbour
        elif floor.can_hold_node(tile) and not (above_home and above_home.holds(tile)):
            yield (tile,)

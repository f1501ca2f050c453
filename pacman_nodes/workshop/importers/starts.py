"""Starts for Pac-Man and the ghosts, where a file gives none."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from pacman_nodes.maze.geometry import RIGHT, Box, Position, Tile, manhattan, midway, reading_order, step
from pacman_nodes.maze.ghosts import CLASSIC_GHOSTS
from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.floor import Floor, SpotTiles, tiles_under
from pacman_nodes.workshop.importers.links import partners_of

_SAFE_STEPS = 8  # further from the ghosts than this is no better
_ROWS_BELOW_ENTRANCE = 12  # as in the arcade
_LEAST_GHOST_STEPS = 3
_TILES_A_GHOST = 25


def position_of(spot: SpotTiles) -> Position:
    return midway(spot[0], spot[-1])


def are_close(one: Position, other: Position) -> bool:
    return manhattan(one, other) < 2


def pacman_start(draft: Draft, ghosts: Collection[Tile], pen: Collection[Tile], pellets: Collection[Tile]) -> SpotTiles:
    """A safe place, low in the middle of the maze. It is added to the floor's nodes."""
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
    """Nodes far from Pac-Man and from each other, and fewer of them in a small maze."""
    steps, nodes = _distances(draft, [pacman]), draft.floor.nodes()
    least = max(_LEAST_GHOST_STEPS, max(steps[tile] for tile in nodes) // 2)
    far = sorted(tile for tile in nodes if steps[tile] >= least and not are_close(tile, pacman))
    starts: list[Tile] = []
    for _ in range(min(len(CLASSIC_GHOSTS), len(far), max(1, len(draft.floor) // _TILES_A_GHOST))):
        starts.append(max(far, key=lambda tile: min([steps[tile], *(manhattan(tile, other) for other in starts)])))
    return starts


def _distances(draft: Draft, starts: Iterable[Tile]) -> dict[Tile, int]:
    """The steps from the nearest of `starts` to each tile."""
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

"""Starts for Pac-Man and the ghosts, where a file gives none."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from math import ceil, floor

from pacman_nodes.maze.geometry import RIGHT, Box, Position, Tile, manhattan, midway, reading_order
from pacman_nodes.maze.nodes import GHOSTS
from pacman_nodes.workshop.importers.floor import Floor

Spot = tuple[Tile, ...]  # one node, or midway between two neighbours

_SAFE_STEPS = 8  # further from the ghosts than this is no better
_ROWS_BELOW_ENTRANCE = 12  # as in the arcade
_LEAST_GHOST_STEPS = 3
_TILES_A_GHOST = 25


def position_of(spot: Spot) -> Position:
    return midway(spot[0], spot[-1])


def are_close(one: Position, other: Position) -> bool:
    return manhattan(one, other) < 2


def pacman_start(
    kept: Floor, entrance: Spot, ghosts: Collection[Tile], pen: Collection[Tile], pellets: Collection[Tile]
) -> Spot:
    """A safe place, low in the middle of the maze. It is added to the floor's nodes."""
    bounds = Box.around(kept.ways)
    wanted = bounds.middle[0], bounds.top + (bounds.height - 1) * 0.75
    threats: list[Position] = list(ghosts)
    if entrance:
        threats.append(position_of(entrance))
        wanted = threats[-1][0], threats[-1][1] + _ROWS_BELOW_ENTRANCE
    steps = kept.distances(tile for threat in threats for tile in _tiles_under(threat))

    def drawbacks(spot: Spot) -> tuple[object, ...]:
        place = position_of(spot)
        return (
            spot[0] in pen,
            any(are_close(place, threat) for threat in threats),
            len(pellets) == 1 and place in pellets,  # the level would be over at once
            -min(_SAFE_STEPS, *(steps.get(tile, _SAFE_STEPS) for tile in _tiles_under(place))),
            spot[0] not in kept.nodes,
            manhattan(place, wanted),
            reading_order(spot[0]),
            len(spot),
        )

    start = min(_spots(kept, entrance), key=drawbacks)
    kept.nodes.update(start)
    return start


def ghost_starts(kept: Floor, pacman: Tile) -> list[Tile]:
    """Nodes far from Pac-Man and from each other, and fewer of them in a small maze."""
    steps = kept.distances([pacman])
    least = max(_LEAST_GHOST_STEPS, max(steps[tile] for tile in kept.nodes) // 2)
    far = sorted(tile for tile in kept.nodes if steps[tile] >= least and not are_close(tile, pacman))
    starts: list[Tile] = []
    for _ in range(min(len(GHOSTS), len(far), max(1, len(kept.ways) // _TILES_A_GHOST))):
        starts.append(max(far, key=lambda tile: min([steps[tile], *(manhattan(tile, other) for other in starts)])))
    return starts


def _tiles_under(place: Position) -> set[Tile]:
    return {(floor(place[0]), int(place[1])), (ceil(place[0]), int(place[1]))}


def _spots(kept: Floor, entrance: Spot) -> Iterator[Spot]:
    # A node between the two above the home would part them.
    above_home = Box.around(entrance) if entrance else None
    for tile in kept.ways:
        if tile in kept.nodes:
            yield (tile,)
            if entrance and (neighbour := kept.next_node(tile, RIGHT)):
                yield tile, neighbour
        elif kept.can_hold_node(tile) and not (above_home and above_home.holds(tile)):
            yield (tile,)

"""A rush's maze: a lattice whose halves are walled anew, each time round a trail that never crosses itself."""

from __future__ import annotations

from itertools import pairwise, product
from random import Random

from pacman_nodes import do, events
from pacman_nodes.features.gate import MOST_GATES, Gate
from pacman_nodes.features.ghost import Ghost
from pacman_nodes.features.rules import Rules
from pacman_nodes.features.when import When
from pacman_nodes.files.text import Text
from pacman_nodes.game.level_sequence import LevelSequence, Trail
from pacman_nodes.loading.discovery import level_from_text
from pacman_nodes.maze.geometry import DIRECTIONS, Box, Tile, manhattan
from pacman_nodes.maze.nodes import At
from pacman_nodes.maze.text.layout import grid_text
from pacman_nodes.workshop.floor import Floor

_PITCH, _SPINE, _RIGHT, _BOTTOM = 3, 15, 42, 21  # The left half ends on the spine, which is never walled.
_MIDDLE = _RIGHT // 2
_CROSSING_ROWS = 0, 6, 15, _BOTTOM
_TRAIL_EDGES = range(19, 24)
_SLEEPERS_A_TRAIL, _TRAILS_A_FEAST = 10, 3
_WALLED = 0.65  # It is the share of the ways beside a trail that are shut, where they may be.
_MOST_REFILLS = 96  # That is far more than five minutes allow.
_Edge = tuple[Tile, Tile]
_NODES = list(product(range(0, _SPINE + 1, _PITCH), range(0, _BOTTOM + 1, _PITCH)))
_NEIGHBOURS = {node: [other for other in _NODES if manhattan(node, other) == _PITCH] for node in _NODES}
_EDGES = [(node, other) for node in _NODES for other in _NEIGHBOURS[node] if node < other]


def rush_sequence(seed: int) -> LevelSequence:
    """Trails take turns on the left and, turned half round, on the right, so that each begins where the last ends."""
    random, trails = Random(f"rush {seed}"), []
    members: dict[str, object] = {}
    for number in range(MOST_GATES):
        turned = _half_turned if number % 2 else _as_it_is
        stops = _wander(random)
        walls = _walls_round(stops, random)
        tiles = _tiles_along([(_MIDDLE, _BOTTOM), *stops, (_MIDDLE, 0)])
        pellets = tiles[1:] if (number + 1) % _TRAILS_A_FEAST == 0 else tiles[1:-1]
        beds = _beds(tiles, walls, random)
        trails.append(
            Trail(frozenset(map(turned, pellets)), frozenset(map(turned, beds)), turned((_SPINE + 3, _BOTTOM)))
        )
        edges = [(At(*turned(start)), At(*turned(end))) for start, end in walls]
        members[f"walls_{number}"] = Gate(edges, open=number > 1, wall=True)
    for refill in range(_MOST_REFILLS):
        change = [do.Open(f"walls_{refill % MOST_GATES}"), do.Shut(f"walls_{(refill + 2) % MOST_GATES}")]
        members[f"refill_{refill}"] = When(events.FruitEaten, nth=refill + 1, then=change)
    members |= {
        "__doc__": "Follow the trail to wake a train of ghosts. At a power pellet, turn round and eat it.",
        "pacman_start": At(_MIDDLE - 1, _BOTTOM),
        "home_entrance": At(_MIDDLE, _CROSSING_ROWS[1]),
        "ghosts": (),
        "blinky": Ghost(speed=75),
        "clyde": Ghost(speed=75),
        "wall_color": "#ff6096",
        # Only the clock ends a rush. A death costs the train, and speed.
        "rules": Rules(lives=999, brisk=True, points={"extra_life_at": None, "ghosts": [50, 100, 150, 200]}),
    }
    half = {tile for edge in _EDGES for tile in _tiles_along(edge)}
    floor = {*half, *map(_half_turned, half), *product(range(_SPINE, _RIGHT - _SPINE), _CROSSING_ROWS)}
    maze = Floor.of_tiles(floor, [*_NODES, *map(_half_turned, _NODES), (_MIDDLE, _CROSSING_ROWS[1])])
    pellets_at = {tile: "p" for trail in trails for tile in trail.pellets} | {
        (_MIDDLE, 0): "P",
        (_MIDDLE, _BOTTOM): "P",
    }
    texts = (Text("rush", grid_text(symbols, _RIGHT + 1, _BOTTOM + 1)) for symbols in (maze, pellets_at))
    return LevelSequence([level_from_text(next(texts), next(texts), members)], rush=trails)


def _as_it_is(tile: Tile) -> Tile:
    return tile


def _half_turned(tile: Tile) -> Tile:
    return _RIGHT - tile[0], _BOTTOM - tile[1]


def _tiles_along(stops: list[Tile] | _Edge) -> list[Tile]:
    tiles = [stops[0]]
    for start, end in pairwise(stops):
        tiles += sorted(Box.around([start, end]).tiles(), reverse=end < start)[1:]
    return tiles


def _wander(random: Random) -> list[Tile]:
    """Walk from the foot of the spine to its head, mostly straight on, until a walk has a good length."""
    while True:
        stops = [(_SPINE, _BOTTOM), (_SPINE - _PITCH, _BOTTOM)]
        while stops[-1] != (_SPINE, 0) and (ways := [near for near in _NEIGHBOURS[stops[-1]] if near not in stops]):
            is_straight = [near[0] == stops[-2][0] or near[1] == stops[-2][1] for near in ways]
            stops += random.choices(ways, [1 + 2 * straight for straight in is_straight])
        if stops[-1] == (_SPINE, 0) and len(stops) - 1 in _TRAIL_EDGES:
            return stops


def _walls_round(stops: list[Tile], random: Random) -> list[_Edge]:
    """Wall up what the trail does not need, but leave no dead end, no island, and some ways to dodge."""
    trail = {frozenset(edge) for edge in pairwise(stops)}
    ways = {node: set(near) for node, near in _NEIGHBOURS.items()}
    walls = []
    for start, end in random.sample(_EDGES, len(_EDGES)):
        is_needed = frozenset((start, end)) in trail or start[0] == end[0] == _SPINE
        may_shut = not is_needed and min(len(ways[start]), len(ways[end])) > 2
        if may_shut and random.random() < _WALLED and _joined_without(start, end, ways):
            ways[start].remove(end)
            ways[end].remove(start)
            walls.append((start, end))
    return walls


def _joined_without(start: Tile, end: Tile, ways: dict[Tile, set[Tile]]) -> bool:
    reached = rim = ways[start] - {end}
    while rim and end not in rim:
        rim = {near for node in rim for near in ways[node]} - reached - {start}
        reached = reached | rim
    return bool(rim)


def _beds(trail: list[Tile], walls: list[_Edge], random: Random) -> list[Tile]:
    """Spread the sleepers evenly along the trail, each in the wall beside it."""
    paths = {tile for edge in _EDGES if edge not in walls for tile in _tiles_along(edge)}
    beside = [
        [near for way in DIRECTIONS if (near := (col + way.dx, row + way.dy)) not in paths]
        for col, row in trail[8:-8]
        if col < _SPINE
    ]
    choices = list(filter(None, beside))
    return [random.choice(choices[len(choices) * index // _SLEEPERS_A_TRAIL]) for index in range(_SLEEPERS_A_TRAIL)]

"""Holding what a file says against what a game can produce, so that drawing it can neither fail nor take for ever."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import get_args

from pacman_nodes.features.feature import Sprite
from pacman_nodes.features.gate import MOST_GATES, MOST_KEYS_AND_SWITCHED_GATES, GateDescription
from pacman_nodes.features.ghost import MOST_GHOSTS
from pacman_nodes.features.thing import MOST_COPIES
from pacman_nodes.game.snapshot import Snapshot, Sprites
from pacman_nodes.loading.description import BoardDescription, GraphDescription
from pacman_nodes.maze.geometry import MOST_TILES, Position, direction_between
from pacman_nodes.maze.graph import Edge, units
from pacman_nodes.replays.columns import require
from pacman_nodes.replays.records import Frame
from pacman_nodes.rules.schema import Looks

_FARTHEST = 2 * MOST_TILES + 8  # a level's hooks may put a node beside the grid, and a portal leads on from there
_MOST_EVENTS = 20_000  # in one tick
_MOST_SHOWN = 200  # This bounds the cues of a tick, and the letters of its line.
_MOST_TIMERS = 6
_MOST_GEARS = 50
_FRUIT_KINDS = get_args(Looks)


def check_board(board: BoardDescription) -> None:
    require(board.floor and 0 < len(board.graphs) <= 1 + 2 * MOST_GHOSTS, "a maze has no paths, or too many graphs")
    require(len(board.ghosts) <= MOST_GHOSTS, "a maze has too many ghosts")
    require(len(board.gates) <= MOST_GATES, "a maze has too many gates")
    require(len(board.keys) <= MOST_KEYS_AND_SWITCHED_GATES, "a maze has too many keys")
    require(len({ghost.spec.name for ghost in board.ghosts}) == len(board.ghosts), "two ghosts have one name")
    for places in (board.floor, board.all_pellets, board.bridges, board.keys, board.switches):
        require(len(set(places)) == len(places), "a maze has a thing twice")
        check_places(places)
    colors = [board.wall_color]
    for ghost in board.ghosts:
        colors += [ghost.spec.color, ghost.spec.color_blind_color]
        require(0 <= ghost.graph < len(board.graphs), "a ghost has no graph")
        require(0 <= (ghost.wakes_within or 0) <= MOST_TILES, "a sleeper wakes from too far away")
        check_places([ghost.start.position, *ghost.patrol])
    require(all(0 <= part < 256 for color in colors for part in color), "a colour is out of range")
    if board.home:
        check_places([board.home.entrance])
    if board.pacman_start:
        check_places([board.pacman_start.position])
    if board.goal and board.goal.exit:
        check_places([board.goal.exit])
    check_sprites(board.sprites)
    for graph in board.graphs:
        _check_graph(graph)
    for gate in board.gates:
        _check_gate(gate, board)


def check_frames(frames: Sequence[Frame], board: BoardDescription) -> None:
    pellets, places, sprites = len(board.all_pellets), [], Sprites(())
    for frame in frames:
        snapshot = frame.snapshot
        fits = (len(snapshot.pellets), len(snapshot.ghosts), len(snapshot.gates), snapshot.goal is None)
        require(
            fits == (pellets, len(board.ghosts), len(board.gates), board.goal is None), "a tick does not fit its maze"
        )
        require(len(frame.events) <= _MOST_EVENTS, "a tick has too many events")
        _check_numbers(snapshot)
        for actor in (snapshot.pacman, *snapshot.ghosts):
            require(0 <= actor.graph < len(board.graphs), "somebody has no graph")
            places.append(actor.position)
            if actor.mouth:
                places.append(actor.mouth[0])
        if snapshot.fruit:
            require(snapshot.fruit.kind in _FRUIT_KINDS, "a fruit is of no known kind")
            places.append(snapshot.fruit.position)
        if snapshot.sprites is not sprites:
            check_sprites(sprites := snapshot.sprites)
        check_sprites(snapshot.wanderers)
        if rush := snapshot.rush:
            require(max(len(rush.train), len(rush.sleepers)) <= _MOST_SHOWN, "a train is too long")
            places += [*rush.train, *(sleeper.position for sleeper in rush.sleepers)]
        require(max(len(snapshot.cues), len(snapshot.saying)) <= _MOST_SHOWN, "a tick shows too much")
        places += [cue.position for cue in snapshot.cues]
        for event in frame.events:
            places.append(getattr(event, "position", (0, 0)))
    check_places(places)


def _check_numbers(snapshot: Snapshot) -> None:
    counts = (
        snapshot.tick,
        snapshot.ticks_played,
        snapshot.score,
        snapshot.lives,
        snapshot.level_ticks,
        snapshot.chain,
        snapshot.pellet_chain or 0,
    )
    require(min(counts) >= 0 and 0 <= snapshot.pellets_left <= len(snapshot.pellets), "a count is out of range")
    require(0 <= snapshot.phase_began <= snapshot.tick, "a phase begins after its tick")
    require(snapshot.sight is None or 1 <= snapshot.sight <= MOST_TILES, "the sight is out of range")
    require(len(snapshot.timers) <= _MOST_TIMERS, "a tick has too many timers")
    for timer in snapshot.timers:
        require(timer.length > 0 and abs(timer.ticks_left) <= timer.length, "a timer is out of range")
    if rush := snapshot.rush:
        require(0 <= rush.gear <= rush.top_gear and 0 < rush.top_gear <= _MOST_GEARS, "a rush's speed is out of range")


def check_sprites(sprites: Sequence[Sprite]) -> None:
    require(len(sprites) <= 2 * MOST_COPIES, "there are too many sprites")
    require(all(0 <= part < 256 for sprite in sprites for part in sprite.color or ()), "a colour is out of range")
    check_places(sprite.position for sprite in sprites)


def check_places(places: Iterable[Position]) -> None:
    require(all(abs(col) <= _FARTHEST and abs(row) <= _FARTHEST for col, row in places), "something is off the maze")


def _check_graph(graph: GraphDescription) -> None:
    check_places(graph.positions.values())
    require(graph.exits.keys() <= graph.positions.keys(), "a node has no place")
    for node, exits in graph.exits.items():
        require(len(exits) <= 4 and all(edge.source == node for edge in exits), "a node has ways that are not its own")
        for edge in exits:
            require(edge.target in graph.exits, "a way leads to no node")
            require(units(graph.positions[node]) == (edge.x, edge.y), "a way does not begin at its node")
            require(units(graph.positions[edge.target]) == (edge.end_x, edge.end_y), "a way does not end at its node")
            _check_edge(edge)
    for edge in graph.hidden:
        _check_edge(edge)


def _check_edge(edge: Edge) -> None:
    start, end = (edge.x, edge.y), (edge.end_x, edge.end_y)
    farthest = units((_FARTHEST, _FARTHEST))[0]
    require(max(map(abs, (*start, *end))) <= farthest and 0 <= edge.length <= 2 * farthest, "a way is off the maze")
    require(edge.portal or start == end or direction_between(start, end) is edge.direction, "a way is not straight")


def _check_gate(gate: GateDescription, board: BoardDescription) -> None:
    require(gate.edges, "a gate has no place")
    require(
        {*gate.keys} <= {*board.keys} and {*gate.switches} <= {*board.switches}, "a gate's key or switch is missing"
    )
    for edge in gate.edges:
        check_places(edge.ends)
        require(edge.portal or direction_between(*edge.ends), "a gate is not on a way")

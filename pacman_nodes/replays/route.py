"""Where Pac-Man was at each tick of a level, for racing against."""

from __future__ import annotations

from msgspec import Struct

from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.replays.checks import check_places
from pacman_nodes.replays.damage import DamageError
from pacman_nodes.replays.packing import unpack
from pacman_nodes.replays.replay import MOST_CHUNK_BYTES, Replay, ReplayError

Route = dict[int, tuple[Position, Direction]]


# These have only some of a frame's fields, which spares unpacking the rest.
class _Pacman(Struct, gc=False):
    position: Position
    facing: Direction
    mouth: tuple[Position, Direction] | None


class _Snapshot(Struct, gc=False):
    level_number: int
    level_ticks: int
    pacman: _Pacman


class _Frame(Struct, gc=False):
    snapshot: _Snapshot


def route_of(replay: Replay) -> Route:
    """By the ticks of play on the first level, leaving out those inside a portal. Raises `ReplayError`."""
    route: Route = {}
    try:
        for chunk in replay.chunks:
            for frame in unpack(_Frame, chunk.data, chunk.frames, MOST_CHUNK_BYTES):
                snapshot, pacman = frame.snapshot, frame.snapshot.pacman
                if snapshot.level_number == 1 and pacman.mouth is None:
                    route.setdefault(snapshot.level_ticks, (pacman.position, pacman.facing))
        check_places(position for position, _ in route.values())
    except DamageError as fault:
        raise ReplayError.of(replay.name, f"this replay is damaged ({fault})") from None
    return route

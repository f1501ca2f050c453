"""A recorded game, any frame of which can be looked at, and the route that Pac-Man took in it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from pacman_nodes.files.problems import InputError, ValueProblem
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.geometry import Direction, Position
from pacman_nodes.replays.checks import check_frames, check_places
from pacman_nodes.replays.columns import DamageError, unpack
from pacman_nodes.replays.records import Chunk, Frame, Mark, Summary
from pacman_nodes.rules.schema import TICKS_PER_SECOND

MOST_CHUNK_BYTES = 4 * 2**20
_CHUNKS_KEPT = 3  # unpacked, so that stepping to and fro over the border of two costs nothing
Route = dict[int, tuple[Position, Direction]]


class ReplayError(InputError):
    """A replay cannot be used."""

    @classmethod
    def of(cls, file: object, message: str) -> ReplayError:
        return cls([ValueProblem(str(file), 1, 1, message)])  # it has no lines


class Timeline:
    """Frames by their index, which until the game is over is their tick. They stay packed until they are asked for."""

    def __init__(self, name: str) -> None:
        self.name = name  # for messages
        self.boards: list[BoardDescription] = []
        self.chunks: list[Chunk] = []
        self.marks: list[Mark] = []
        self._starts = [0]  # of each chunk, and of what would follow the last
        self._unpacked: dict[int, Sequence[Frame]] = {}

    def __len__(self) -> int:
        return self._starts[-1]

    def add_chunk(self, chunk: Chunk) -> None:
        self.chunks.append(chunk)
        self._starts.append(self._starts[-1] + chunk.frames)

    def at(self, index: int) -> tuple[BoardDescription, Frame]:
        """It raises `ReplayError` if that part is damaged."""
        number = bisect_right(self._starts, index) - 1
        return self.boards[self.chunks[number].board], self._frames_of(number)[index - self._starts[number]]

    def check(self) -> None:
        """Unpack every frame, so that damage shows now and not in the middle of playing."""
        for number in range(len(self.chunks)):
            self._frames_of(number)

    def _frames_of(self, number: int) -> Sequence[Frame]:
        if number not in self._unpacked:
            chunk = self.chunks[number]
            try:
                frames = unpack(Frame, chunk.data, chunk.frames, MOST_CHUNK_BYTES)
                check_frames(frames, self.boards[chunk.board])
            except DamageError as fault:
                seconds = self._starts[number] // TICKS_PER_SECOND
                raise ReplayError.of(self.name, f"this replay is damaged from {seconds} s on ({fault})") from None
            if len(self._unpacked) == _CHUNKS_KEPT:
                del self._unpacked[next(iter(self._unpacked))]
            self._unpacked[number] = frames
        return self._unpacked[number]


class Replay(Timeline):
    """A game whose recording has ended."""

    def __init__(
        self,
        summary: Summary,
        boards: Sequence[BoardDescription],
        chunks: Sequence[Chunk],
        marks: Sequence[Mark],
        name: str = "replay",
    ) -> None:
        super().__init__(name)
        self.summary = summary
        self.boards += boards
        self.marks += marks
        for chunk in chunks:
            self.add_chunk(chunk)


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
    """Return Pac-Man's places by the ticks of play on the first level, leaving out those inside a portal.

    It raises `ReplayError`.
    """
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

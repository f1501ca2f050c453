"""A recorded game, any frame of which can be looked at."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from pacman_nodes.files.problems import InputError, ValueProblem
from pacman_nodes.maze.description import BoardDescription
from pacman_nodes.replays.checks import check_frames
from pacman_nodes.replays.damage import DamageError
from pacman_nodes.replays.packing import unpack
from pacman_nodes.replays.records import Chunk, Frame, Mark, Summary
from pacman_nodes.rules.schema import TICKS_PER_SECOND

MOST_CHUNK_BYTES = 4 * 2**20
_CHUNKS_KEPT = 3  # unpacked, so that stepping to and fro over the border of two costs nothing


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
        """Raises `ReplayError` if that part is damaged."""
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

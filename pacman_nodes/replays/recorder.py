"""Recording a game as it is played."""

from __future__ import annotations

from datetime import datetime

from pacman_nodes import events
from pacman_nodes.game.snapshot import Snapshot
from pacman_nodes.loading.description import BoardDescription
from pacman_nodes.maze.modes import PLAY, Phase
from pacman_nodes.replays.columns import pack, storable
from pacman_nodes.replays.records import CHUNK_FRAMES, LONGEST_LABEL, MOST_FRAMES, Chunk, Frame, Mark, Outcome, Summary
from pacman_nodes.replays.replay import Replay, Timeline


class Recorder(Timeline):
    """What it has so far can be looked at while it goes on. It keeps the first `MOST_FRAMES` of a game."""

    def __init__(self, board: BoardDescription, snapshot: Snapshot) -> None:
        super().__init__("replay")
        self.boards.append(board)
        self._board_index = 0
        self._open = [Frame(snapshot)]  # the frames that are not packed yet
        self._room = MOST_FRAMES - 1
        self._latest = snapshot
        self._ticks_in_play = self._deaths = 0

    def __len__(self) -> int:
        return super().__len__() + len(self._open)

    @property
    def outcome(self) -> Outcome:
        """Return the outcome of a game that ends here."""
        latest = self._latest
        if latest.rush:
            return "finished" if latest.phase is Phase.OVER else "quit"
        if latest.phase in (Phase.CLEARED, Phase.WON):
            return "cleared"
        return "quit" if latest.lives else "lost"

    def at(self, index: int) -> tuple[BoardDescription, Frame]:
        if index < (packed := super().__len__()):
            return super().at(index)
        return self.boards[self._board_index], self._open[index - packed]

    def add(self, board: BoardDescription, frame: Frame) -> None:
        """Call it after every tick."""
        self._ticks_in_play += self._latest.phase is PLAY
        self._latest = frame.snapshot
        for event in frame.events:
            self._note(event)
        if not self._room:
            return
        if board is not self.boards[self._board_index] or len(self._open) == CHUNK_FRAMES:
            self.add_chunk(self._open_chunk())
            self._open = []
            if board not in self.boards:
                self.boards.append(board)
            self._board_index = self.boards.index(board)
        self._open.append(frame)
        self._room -= 1

    def replay(self, outcome: Outcome, *, levels: str, conditions: str, seed: int | None, bot: str = "") -> Replay:
        """Return all that has been recorded so far."""
        summary = Summary(
            levels=storable(levels, LONGEST_LABEL),
            conditions=storable(conditions, LONGEST_LABEL),
            bot=storable(bot, LONGEST_LABEL),
            date=datetime.now().isoformat(timespec="seconds"),
            seed=seed,
            outcome=outcome,
            score=self._latest.score,
            level_number=self._latest.level_number,
            ticks=self._ticks_in_play,
            deaths=self._deaths,
            frames=len(self),
        )
        return Replay(summary, self.boards, [*self.chunks, self._open_chunk()], self.marks)

    def _note(self, event: events.Event) -> None:
        if isinstance(event, events.PacmanDied):
            self._deaths += 1
            if self._room:
                self.marks.append(Mark(len(self), "death", self._latest.level_number))
        elif isinstance(event, events.LevelStarted) and self._room and len(self) > 1:
            self.marks.append(Mark(len(self), "level", event.level_number))

    def _open_chunk(self) -> Chunk:
        return Chunk(self._board_index, len(self._open), pack(Frame, self._open))

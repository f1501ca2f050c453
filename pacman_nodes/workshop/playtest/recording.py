"""Recording the games of bots: one that a playtest has played, and one that is watched as it is played."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from time import perf_counter

from pacman_nodes.events import Event
from pacman_nodes.files.problems import InputError, LevelError
from pacman_nodes.files.scripts import TimeLimitError
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.bots.builtin import BOTS, Bot
from pacman_nodes.game.game import Game
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.modes import Phase
from pacman_nodes.replays.recorder import Recorder
from pacman_nodes.replays.records import MOST_FRAMES, Frame
from pacman_nodes.workshop.playtest.user_bots import UserBot, user_bot

_WATCHED_BOT_SECONDS = 3  # for one call; the window stands still meanwhile


class Recording:
    """Make it before the game's first tick, and call `follow` after each."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.observer = Observer(game)
        self.recorder = Recorder(self.observer.board, self.observer.snapshot)

    def follow(self, happened: Iterable[Event]) -> None:
        happened = tuple(happened)
        self.observer.update(happened)
        self.recorder.add(self.observer.board, Frame(self.observer.snapshot, happened))

    def play_out(self) -> None:
        """A trial ends on the tick of the last death or the last pellet. This adds what a player would see next."""
        with suppress(LevelError):  # the trial's outcome stands
            while self._is_ending():
                self.follow(self.game.step())

    def _is_ending(self) -> bool:
        snapshot = self.observer.snapshot
        if snapshot.phase is Phase.CLEARED:
            return snapshot.tick + 1 < snapshot.phase_ends
        return snapshot.phase is Phase.DYING and not snapshot.lives


class WatchedGame(Recording):
    """A bot plays it for as far as somebody wants to see. Raises `InputError` if the bot cannot be loaded."""

    def __init__(self, game: Game, bot_name: str, seed: int) -> None:
        super().__init__(game)
        self.error: InputError | None = None  # the bot's or the level's, which has ended the game
        self._bot: Bot
        if bot_name in BOTS:
            self._bot = BOTS[bot_name](seed)
        else:
            with user_bot(bot_name, seed, _WATCHED_BOT_SECONDS) as bot:
                self._bot = bot

    @property
    def has_ended(self) -> bool:
        return bool(self.error) or len(self.recorder) == MOST_FRAMES or self.game.over

    def play_to(self, tick: int, most_seconds: float) -> None:
        """A slow bot gets less far, though always one tick."""
        deadline = perf_counter() + most_seconds
        try:
            while self.game.tick < tick and not self.has_ended:
                self._play_tick()
                if perf_counter() > deadline:
                    break
        except InputError as error:
            self.error = error

    def _play_tick(self) -> None:
        bot, code_file = self._bot, self.observer.code_file
        limit: AbstractContextManager[object] = bot.limit if isinstance(bot, UserBot) else nullcontext()
        try:
            with limit:
                direction = bot(self.game)
        except TimeLimitError as cause:
            assert isinstance(bot, UserBot)
            raise bot.error_from(cause) from None
        with level_time_limit(Path(code_file)) if code_file else nullcontext():
            happened = self.game.step(direction)
        self.follow(happened)

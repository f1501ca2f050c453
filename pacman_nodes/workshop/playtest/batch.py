"""Playing a playtest's games, in this process or spread over several."""

from __future__ import annotations

import random
import re
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from queue import Empty, Queue
from typing import Literal

from pacman_nodes.events import Event
from pacman_nodes.features import code_file
from pacman_nodes.files.problems import InputError
from pacman_nodes.files.scripts import end_program, is_users_file, shown_path
from pacman_nodes.files.time_limit import level_time_limit
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.replays.file import BOT_REPLAY, SUFFIX, encode_replay
from pacman_nodes.rules.rulebook import DEFAULT_DIFFICULTY, Rulebook, open_rulebook
from pacman_nodes.workshop.playtest.recording import Recording
from pacman_nodes.workshop.playtest.runner import Ending, GameResult, Trial, VariedSequence
from pacman_nodes.workshop.playtest.user_bots import BotError, UserBot, check_bot, user_bot
from pacman_nodes.workshop.worker import Reply, Worker, WorkerDiedError

_MOST_JOBS = 64
_LEVEL_SECONDS = 10  # more than in a list of levels, since the user has asked for this one


@dataclass(frozen=True)
class PlaytestSetup:
    """What to play. It holds names rather than objects, so that other processes can set it up too."""

    level: str
    difficulty: str = DEFAULT_DIFFICULTY
    rules: str | None = None
    bots: tuple[str, ...] = ("good",)
    bot_seconds: float = 10  # for one call of a user's bot
    replays: Path | None = None  # the folder for a replay of each game

    @property
    def is_contest(self) -> bool:
        return len(self.bots) > 1

    @property
    def has_users_bot(self) -> bool:
        return any(bot not in BOTS for bot in self.bots)

    def replay_path(self, seed: int, bot: str) -> Path:
        assert self.replays
        name = f"seed-{seed}{SUFFIX}"
        if self.is_contest:  # the number keeps apart two bots of one name
            words = re.findall(r"\w+", Path(bot).name.replace(".py:", " "))
            name = f"{self.bots.index(bot) + 1}-{'-'.join(words)[:40]}-{name}"
        return self.replays / name


class PlaytestInterrupted(KeyboardInterrupt):
    """Ctrl-C. Its message says where the playtest was."""


@dataclass
class _CurrentGame:
    """What this process is playing, for the message at Ctrl-C."""

    seed: int | None = None
    bot: UserBot | None = None


_current = _CurrentGame()


def run_playtest(setup: PlaytestSetup, seeds: Sequence[int], jobs: int = 1) -> Generator[GameResult, None, None]:
    """Return, for each seed in order, each bot's outcome.

    A game depends on its seed alone, so `jobs` changes nothing.
    """
    _set_up.cache_clear()
    _current.seed = _current.bot = None
    jobs = min(jobs, len(seeds) * len(setup.bots), _MOST_JOBS)
    try:
        _set_up(setup)  # so that a bad level or rule file is refused before any process starts
        for bot in setup.bots:
            check_bot(bot)
        if setup.replays:
            setup.replays.mkdir(parents=True, exist_ok=True)
            for seed, bot in _games(setup, seeds):
                BOT_REPLAY.check(setup.replay_path(seed, bot))
        # In a contest the others must go on even if a bot takes its process down.
        if jobs == 1 and not (setup.is_contest and setup.has_users_bot):
            for seed, bot in _games(setup, seeds):
                yield _play(setup, seed, bot)
        else:
            yield from _play_in_workers(setup, seeds, jobs)
    except PlaytestInterrupted:
        raise
    except KeyboardInterrupt as interrupt:
        raise PlaytestInterrupted(_describe(traceback.extract_tb(interrupt.__traceback__))) from None


def _games(setup: PlaytestSetup, seeds: Sequence[int]) -> Iterator[tuple[int, str]]:
    return ((seed, bot) for seed in seeds for bot in setup.bots)


def _play_in_workers(setup: PlaytestSetup, seeds: Sequence[int], jobs: int) -> Iterator[GameResult]:
    replies: Queue[Reply] = Queue()
    waiting = enumerate(_games(setup, seeds))
    workers: list[Worker] = []
    playing: dict[Worker, int] = {}  # by each, the index of its game
    finished: dict[int, Reply] = {}

    def start_next_game(worker: Worker) -> None:
        if game := next(waiting, None):
            playing[worker], (seed, bot) = game
            worker.start_job(_play, setup, seed, bot)

    def add_worker() -> None:
        workers.append(Worker(replies))
        start_next_game(workers[-1])

    try:
        for _ in range(jobs):
            add_worker()
        for index, (seed, bot) in enumerate(_games(setup, seeds)):
            while index not in finished:
                reply = _next_reply(replies)
                if reply.worker in playing:
                    finished[playing.pop(reply.worker)] = reply
                    if not reply.error:
                        start_next_game(reply.worker)
                    elif setup.is_contest and isinstance(reply.error, WorkerDiedError):
                        workers.remove(reply.worker)
                        reply.worker.stop()
                        add_worker()
            # Errors wait for their turn too, so that the one reported does not depend on `jobs`.
            _, outcome, error = finished.pop(index)
            if setup.is_contest and isinstance(error, WorkerDiedError) and bot not in BOTS:
                outcome = GameResult(seed, "lost", 0, 0, (), error=f"its process ended without a result (seed {seed})")
            elif error:
                raise error
            yield outcome
    except KeyboardInterrupt:
        if playing:
            longest_running = min(playing, key=playing.__getitem__)
            with suppress(Empty):
                raise PlaytestInterrupted(longest_running.ask(_describe_main_thread, timeout=1)) from None
        raise
    finally:
        for worker in workers:
            worker.stop()


def _next_reply(replies: Queue[Reply]) -> Reply:
    while True:
        with suppress(Empty):
            return replies.get(timeout=0.2)  # Windows does not let Ctrl-C into a wait that has no end


@lru_cache(maxsize=1)
def _set_up(setup: PlaytestSetup) -> tuple[LevelSequence, Rulebook]:
    with redirect_stdout(sys.stderr), level_time_limit(Path(setup.level), _LEVEL_SECONDS):
        return LevelSequence([setup.level]), open_rulebook(setup.difficulty, setup.rules)


def _play(setup: PlaytestSetup, seed: int, bot_name: str) -> GameResult:
    """Play one whole game, in whichever process it falls to."""
    sequence, rulebook = _set_up(setup)
    if code_file(sequence.board(1)):  # Its functions may remember an earlier game, or leave things to chance.
        random.seed(seed)
        sequence, rulebook = _set_up.__wrapped__(setup)
    if setup.has_users_bot:  # the built-in ones vary their own play by the seed
        sequence = VariedSequence(sequence, seed)
    _current.seed, _current.bot = seed, None
    with redirect_stdout(sys.stderr):  # a bot's prints are no part of the result
        trial = Trial(sequence, rulebook, seed)
        if setup.replays is None:
            return _play_trial(setup, trial, bot_name, None)
        recording = Recording(trial.game)
        try:
            outcome = _play_trial(setup, trial, bot_name, recording.follow)
        except InputError:
            if trial.game.tick:  # it shows what led to the mistake
                _write_replay(setup, recording, "error", seed, bot_name)
            raise
        recording.play_out()
        _write_replay(setup, recording, outcome.ending, seed, bot_name)
        return outcome


def _play_trial(
    setup: PlaytestSetup, trial: Trial, bot_name: str, on_tick: Callable[[list[Event]], None] | None
) -> GameResult:
    if bot_name in BOTS:
        return trial.play(BOTS[bot_name](trial.seed), on_tick)
    try:
        with user_bot(bot_name, trial.seed, setup.bot_seconds) as bot:
            _current.bot = bot
            return trial.play(bot, on_tick)
    except BotError as error:
        if not setup.is_contest:
            raise
        return trial.outcome("lost", error=str(error))
    finally:
        end_program()


def _write_replay(
    setup: PlaytestSetup, recording: Recording, ending: Ending | Literal["error"], seed: int, bot: str
) -> None:
    conditions = f"{setup.difficulty}, {Path(setup.rules).name}" if setup.rules else setup.difficulty
    recorder = recording.recorder
    replay = recorder.replay(ending, levels=recorder.boards[0].title, conditions=conditions, seed=seed, bot=bot)
    BOT_REPLAY.write(setup.replay_path(seed, bot), encode_replay(replay), print)


def _describe_main_thread() -> str:
    return _describe(traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0]))


def _describe(stack: traceback.StackSummary) -> str:
    """Return where the playtest is: the game, and the user's line if one is running."""
    if _current.seed is None:
        moment = "before the first game"
    elif _current.bot:
        moment = f"seed {_current.seed}, tick {_current.bot.tick}"
    else:
        moment = f"seed {_current.seed}"
    for frame in reversed(stack):
        if is_users_file(frame.filename):
            return f"{shown_path(frame.filename)}:{frame.lineno}: the playtest was here ({moment})"
    return "The playtest was starting." if _current.seed is None else f"The playtest was at {moment}."

"""Having a bot play one level many times, without a window."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from multiprocessing import active_children, get_context, parent_process
from statistics import fmean
from typing import Any, Literal

from pacman_nodes.game.bots.builtin import Bot
from pacman_nodes.game.events import LevelCleared, PacmanDied
from pacman_nodes.game.game import Game
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.rules.rulebook import DEFAULT_DIFFICULTY, Rulebook, open_rulebook
from pacman_nodes.game.rules.schema import TICKS_PER_SECOND
from pacman_nodes.maze.geometry import Position
from pacman_nodes.workshop.playtest.user_bots import make_bot
from pacman_nodes.workshop.playtest.watchdog import Watchdog

Ending = Literal["cleared", "lost", "timed_out", "stuck"]
_MOST_JOBS = 61  # as many as Windows can wait for
_BATCH = 1000


@dataclass(frozen=True)
class PlaytestSetup:
    """What to play. It holds names rather than objects, so that other processes can set it up too."""

    level: str
    difficulty: str = DEFAULT_DIFFICULTY
    rules: str | None = None
    bot: str = "good"


@dataclass(frozen=True)
class Outcome:
    seed: int
    ending: Ending
    score: int
    ticks: int  # in play
    deaths: tuple[Position, ...]
    fault: str = ""  # what got stuck


def play_one(sequence: LevelSequence, rulebook: Rulebook, bot: Bot, seed: int) -> Outcome:
    """Play until the level is cleared, the lives are gone, a ghost is stuck or the time is up."""
    game = Game(levels=sequence, rules=rulebook, seed=seed)
    watchdog = Watchdog(game)
    cap = time_cap(len(sequence.board(1).layout.floor))
    deaths: list[Position] = []
    played, fault = 0, ""
    ending: Ending | None = None
    while ending is None:
        played += game.playing
        events = game.step(bot(game))
        deaths += [event.position for event in events if isinstance(event, PacmanDied)]
        if events and any(isinstance(event, LevelCleared) for event in events):
            ending = "cleared"
        elif not game.lives:
            ending = "lost"
        elif fault := watchdog.look():
            ending = "stuck"
        elif played >= cap:
            ending = "timed_out"
    return Outcome(seed, ending, game.score, played, tuple(deaths), fault)


def time_cap(tiles: int) -> int:
    """Five minutes of play, or a second for each tile of path if that is more."""
    return max(300, tiles) * TICKS_PER_SECOND


def run_playtest(setup: PlaytestSetup, seeds: Sequence[int], jobs: int = 1) -> Generator[Outcome, None, None]:
    """The outcome for each seed, in order. Each game depends on its seed alone, so `jobs` changes nothing."""
    _set_up.cache_clear()
    _set_up(setup)
    make_bot(setup.bot, 0)
    if min(jobs, len(seeds)) == 1:
        yield from (_play(setup, seed) for seed in seeds)
        return
    others = set(active_children())
    with ProcessPoolExecutor(min(jobs, len(seeds), _MOST_JOBS), get_context("spawn"), _become_worker) as pool:
        try:
            # A few at a time, so that a million games need no million futures.
            for first in range(0, len(seeds), _BATCH):
                with _interrupts_put_off():
                    futures = [pool.submit(_play, setup, seed) for seed in seeds[first : first + _BATCH]]
                for future in futures:
                    # Windows does not let Ctrl-C into a wait that has no end.
                    while not wait([future], timeout=0.2).done:
                        pass
                    yield future.result()
        except BaseException:
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def summarise(outcomes: Iterable[Outcome]) -> dict[str, Any]:
    played = list(outcomes)
    endings = [outcome.ending for outcome in played]
    cleared = [outcome.ticks / TICKS_PER_SECOND for outcome in played if outcome.ending == "cleared"]
    return {
        "games": len(played),
        **{ending: endings.count(ending) for ending in ("cleared", "lost", "timed_out", "stuck")},
        "deaths": sum(len(outcome.deaths) for outcome in played),
        "mean_score": round(fmean(outcome.score for outcome in played), 1),
        "mean_seconds": round(fmean(outcome.ticks for outcome in played) / TICKS_PER_SECOND, 1),
        "mean_seconds_to_clear": round(fmean(cleared), 1) if cleared else None,
        "faults": [{"seed": outcome.seed, "what": outcome.fault} for outcome in played if outcome.fault],
    }


@lru_cache(maxsize=1)
def _set_up(setup: PlaytestSetup) -> tuple[LevelSequence, Rulebook]:
    with redirect_stdout(sys.stderr):
        return LevelSequence([setup.level]), open_rulebook(setup.difficulty, setup.rules)


def _play(setup: PlaytestSetup, seed: int) -> Outcome:
    with redirect_stdout(sys.stderr):  # a bot's prints are no part of the result
        return play_one(*_set_up(setup), make_bot(setup.bot, seed), seed)


@contextmanager
def _interrupts_put_off() -> Iterator[None]:
    """Workers that start in here inherit the blocked signal, so Ctrl-C cannot catch one while it imports."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: caught.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if caught:
        signal.raise_signal(signal.SIGINT)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, and they would wait for work for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)

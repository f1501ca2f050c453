"""A bot that is a function in a user's file: loading it, and reporting its mistakes at their line."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter, thread_time

from pacman_nodes.files.problems import InputError, brief
from pacman_nodes.files.scripts import TimeLimitError, blame, run_program
from pacman_nodes.files.text import read_text
from pacman_nodes.files.time_limit import TimeLimit
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.game import Game
from pacman_nodes.maze.geometry import Direction

LOAD_SECONDS = 10.0  # for running the file, however short the limit for a call is
_SLACK_SECONDS = 0.05  # a `TimeLimit` takes samples, and may count this much that never passed


class BotError(InputError):
    """The bot is at fault, and not the level."""


def check_bot(name: str) -> None:
    """It raises `InputError` unless the name is a built-in bot's, or has a file that can be read."""
    if name not in BOTS:
        read_text(_split(name)[0], InputError)


def _split(name: str) -> tuple[Path, str]:
    file, _, function_name = name.rpartition(":")
    if not file.lower().endswith(".py"):
        raise InputError.about("--bot", f"{brief(name)} is not {', '.join(BOTS)} or FILE.py:function")
    return Path(file), function_name


@contextmanager
def user_bot(name: str, seed: int, seconds: float) -> Iterator[UserBot]:
    """Yield the bot `FILE.py:function`, for one game.

    Inside this block, a call that takes over `seconds` is stopped.
    """
    path, function_name = _split(name)
    bot = None
    try:
        with TimeLimit(max(seconds, LOAD_SECONDS)) as limit:
            bot = UserBot(path, function_name, seed, seconds, limit)
            limit.seconds = seconds + _SLACK_SECONDS
            yield bot
    except TimeLimitError as cause:
        if bot:
            raise bot.error_from(cause) from None
        raise BotError([blame(cause, str(path.absolute()))]) from None


class UserBot:
    def __init__(self, path: Path, function_name: str, seed: int, seconds: float, limit: TimeLimit) -> None:
        self.path, self.name, self.seed = path, function_name, seed
        self.seconds, self.limit = seconds, limit
        self.tick = 0  # of the latest call
        # The file is run anew for each game, with `random` seeded, so that no game depends on an earlier one.
        random.seed(seed)
        function = getattr(run_program(path, BotError), function_name, None)
        if not callable(function):
            message = f"there is no function {brief(function_name)} here; add `def {function_name}(game):`"
            raise BotError.about(path, message)
        self.function = function
        self.line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)

    def __call__(self, game: Game) -> Direction | None:
        self.limit.restart()
        self.tick = game.tick
        began, began_computing = perf_counter(), thread_time()
        try:
            direction = self.function(game)
        except (Exception, SystemExit) as cause:
            raise self.error_from(cause) from None
        if game.tick != self.tick:
            message = f"{self.name} stepped the game itself; step a game.copy() instead"
        elif perf_counter() - began > self.seconds and thread_time() - began_computing > self.seconds:
            # The limit looks too seldom to notice a short overrun. Time lost to other programs is not the bot's.
            message = f"{self.name} took over {self.seconds:g} s (seed {self.seed}, tick {self.tick})"
        elif direction is None or isinstance(direction, Direction):
            return direction
        else:
            message = f"{self.name} returned {brief(direction)}; return a Direction or None"
        raise BotError.about(self.path, message, self.line)

    def error_from(self, cause: BaseException) -> BotError:
        problem = blame(cause, str(self.path.absolute()))
        if (problem.line, problem.column) == (1, 1):  # the call itself failed, by the wrong arguments
            problem = replace(problem, line=self.line)
        if isinstance(cause, TimeLimitError):
            problem = replace(problem, message=f"stopped here after {self.seconds:g} s, the most for one call")
        return BotError([replace(problem, message=f"{problem.message} (seed {self.seed}, tick {self.tick})")])

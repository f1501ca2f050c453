"""A bot that is a function in a user's file: loading it, and reporting its mistakes at their line."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pacman_nodes.files.problems import InputError, brief
from pacman_nodes.files.scripts import TimeLimitError, blame, run_script
from pacman_nodes.files.time_limit import TimeLimit
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.game import Game
from pacman_nodes.maze.geometry import Direction


@contextmanager
def user_bot(name: str, seed: int, seconds: float) -> Iterator[UserBot]:
    """The bot `FILE.py:function`, for one game. Inside this block, a call that takes over `seconds` is stopped."""
    file, _, function_name = name.rpartition(":")
    if not file.lower().endswith(".py"):
        raise InputError.about("--bot", f"{brief(name)} is not {', '.join(BOTS)} or FILE.py:function")
    bot = None
    try:
        with TimeLimit(seconds) as limit:
            bot = UserBot(Path(file), function_name, seed, limit)
            yield bot
    except TimeLimitError as cause:
        if bot:
            raise bot.error_from(cause) from None
        raise InputError([blame(cause, str(Path(file).absolute()))]) from None


class UserBot:
    def __init__(self, path: Path, function_name: str, seed: int, limit: TimeLimit) -> None:
        self.path, self.name, self.seed, self.limit = path, function_name, seed, limit
        self.tick = 0  # of the latest call
        # The file is run anew for each game, with `random` seeded, so that no game depends on an earlier one.
        random.seed(seed)
        function = getattr(run_script(path), function_name, None)
        if not callable(function):
            message = f"there is no function {brief(function_name)} here; add `def {function_name}(game):`"
            raise InputError.about(path, message)
        self.function = function
        self.line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)

    def __call__(self, game: Game) -> Direction | None:
        self.limit.restart()
        self.tick = game.tick
        try:
            direction = self.function(game)
        except (Exception, SystemExit) as cause:
            raise self.error_from(cause) from None
        if game.tick != self.tick:
            message = f"{self.name} stepped the game itself; step a game.copy() instead"
        elif direction is None or isinstance(direction, Direction):
            return direction
        else:
            message = f"{self.name} returned {brief(direction)}; return a Direction or None"
        raise InputError.about(self.path, message, self.line)

    def error_from(self, cause: BaseException) -> InputError:
        problem = blame(cause, str(self.path.absolute()))
        if (problem.line, problem.column) == (1, 1):  # the call itself failed, by the wrong arguments
            problem = replace(problem, line=self.line)
        return InputError([replace(problem, message=f"{problem.message} (seed {self.seed}, tick {self.tick})")])

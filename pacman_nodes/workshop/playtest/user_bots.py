"""Finding a bot by name: a built-in one, or a function in a user's file."""

from __future__ import annotations

import random
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from pacman_nodes.files.problems import InputError, brief
from pacman_nodes.files.scripts import blame, run_script
from pacman_nodes.game.bots.builtin import BOTS, Bot
from pacman_nodes.game.game import Game
from pacman_nodes.maze.geometry import Direction


def make_bot(name: str, seed: int) -> Bot:
    if name in BOTS:
        return BOTS[name](seed)
    file, _, function_name = name.rpartition(":")
    if not file.lower().endswith(".py"):
        raise InputError.about("--bot", f"{brief(name)} is not {', '.join(BOTS)} or FILE.py:function")
    # The file is run anew for each game, with `random` seeded, so that no game depends on an earlier one.
    random.seed(seed)
    with redirect_stdout(sys.stderr):
        module = run_script(Path(file))
    function = getattr(module, function_name, None)
    if not callable(function):
        raise InputError.about(
            file, f"there is no function {brief(function_name)} here; add `def {function_name}(game):`"
        )
    line = getattr(getattr(function, "__code__", None), "co_firstlineno", 1)

    def bot(game: Game) -> Direction | None:
        tick = game.tick
        try:
            direction = function(game)
        except (Exception, SystemExit) as cause:
            problem = blame(cause, str(module.__file__))
            if (problem.line, problem.column) == (1, 1):  # the call itself failed, by the wrong arguments
                problem = replace(problem, line=line)
            raise InputError([replace(problem, message=f"{problem.message} (seed {seed}, tick {tick})")]) from None
        if game.tick != tick:
            raise InputError.about(file, f"{function_name} stepped the game itself; step a game.copy() instead", line)
        if direction is None or isinstance(direction, Direction):
            return direction
        raise InputError.about(file, f"{function_name} returned {brief(direction)}; return a Direction or None", line)

    return bot

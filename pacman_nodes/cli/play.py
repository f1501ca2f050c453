from __future__ import annotations

import argparse

from pacman_nodes.cli.shared import add_rule_options
from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.maze.discovery import load_level


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="numbers or .py files (default: all built-in)")
    add_rule_options(parser, default=None)
    parser.add_argument("--seed", type=int, metavar="N", help="makes the ghosts' random choices repeat")
    parser.add_argument("--mute", action="store_true", help="start without sound")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def run(args: argparse.Namespace) -> int:
    levels = []
    problems: list[Problem] = []
    for name in args.levels:
        try:
            levels.append(load_level(name))
        except LevelError as error:
            problems += error.problems
    if problems:
        raise LevelError(problems)
    from pacman_nodes.ui.launch import open_game

    open_game(levels, args.difficulty, args.rules, args.seed, args.mute, args.fullscreen)
    return 0

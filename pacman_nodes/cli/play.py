from __future__ import annotations

import argparse
from collections.abc import Sequence

from pacman_nodes.cli.shared import add_rule_options
from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.maze.building.builder import board_of
from pacman_nodes.maze.discovery import load_level
from pacman_nodes.maze.level.base import LevelNodes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="numbers or .py files (default: all built-in)")
    add_rule_options(parser, default=None)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--rush", action="store_true", help="five minutes for the highest score, on today's maze")
    mode.add_argument("--versus", action="store_true", help="two players take turns as Pac-Man and a ghost")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="makes the ghosts' random choices, or a rush's maze, repeat"
    )
    parser.add_argument("--mute", action="store_true", help="start without sound")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def run(args: argparse.Namespace) -> int:
    if args.rush and args.levels:
        args.parser.error("a rush has a maze of its own; leave LEVEL out, and choose the maze with --seed")
    levels = _load(["1"] if args.versus and not args.levels else args.levels, need_ghosts=args.versus)
    from pacman_nodes.ui import launch

    options = launch.PlayOptions(args.difficulty, args.rules, args.seed, args.mute, args.fullscreen)
    if args.rush:
        launch.open_rush(options)
    elif args.versus:
        launch.open_versus(levels, options)
    else:
        launch.open_game(levels, options)
    return 0


def _load(names: Sequence[str], need_ghosts: bool) -> list[type[LevelNodes]]:
    levels = []
    problems: list[Problem] = []
    for name in names:
        try:
            levels.append(load_level(name))
        except LevelError as error:
            problems += error.problems
            continue
        if need_ghosts and not board_of(levels[-1]).ghosts:
            problems.append(Problem(name, 1, 1, "this level has no ghost for a second player to steer"))
    if problems:
        raise LevelError(problems)
    return levels

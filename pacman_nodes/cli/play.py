from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pacman_nodes.cli.shared import add_rule_options
from pacman_nodes.files.problems import LevelError, Problem
from pacman_nodes.loading.builder import board_of
from pacman_nodes.loading.discovery import load_level
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.replays.file import REPLAY
from pacman_nodes.workshop.packs import is_pack

if TYPE_CHECKING:
    from pacman_nodes.workshop.packs.pack import Pack


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels", nargs="*", metavar="LEVEL|PACK", help="numbers, .py files or .zip packs (default: all built-in)"
    )
    add_rule_options(parser, default=None)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--rush", action="store_true", help="five minutes for the highest score, on today's maze")
    mode.add_argument("--endless", action="store_true", help="a new generated maze for every level")
    mode.add_argument("--versus", action="store_true", help="two players take turns as Pac-Man and a ghost")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="makes the ghosts' random choices, and generated mazes, repeat"
    )
    parser.add_argument("--bot", metavar="B", help="watch a bot play: good, random, or FILE.py:function")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game to this file too, as a replay")
    parser.add_argument("--trust", action="store_true", help="run the code in packs without asking")
    parser.add_argument("--mute", action="store_true", help="start without sound")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")


def run(args: argparse.Namespace) -> int:
    if args.rush and args.levels:
        args.parser.error("a rush has a maze of its own; leave LEVEL out, and choose the maze with --seed")
    if args.endless and args.levels:
        args.parser.error("an endless run has mazes of its own; leave LEVEL out, and choose the mazes with --seed")
    if args.bot is not None and args.versus:
        args.parser.error("--versus is for two people; leave it out to watch a bot")
    if args.record:
        REPLAY.check(args.record)
    names = ["1"] if args.versus and not args.levels else args.levels
    # Only packs alone are played with a map and medals; otherwise a pack stands for its levels.
    for_medals = all(map(is_pack, names)) and not args.versus and args.bot is None
    packs = [_open_pack(name) for name in names] if for_medals else []
    levels = [] if packs else _load(names, args.trust, need_ghosts=args.versus)
    from pacman_nodes.ui import launch

    options = launch.PlayOptions(
        args.difficulty, args.rules, args.seed, args.mute, args.fullscreen, args.record, args.bot
    )
    if args.rush:
        launch.open_rush(options)
    elif args.endless:
        launch.open_endless(options)
    elif packs:
        launch.open_packs(packs, args.trust, options)
    elif args.versus:
        launch.open_versus(levels, options)
    else:
        launch.open_game(levels, options)
    return 0


def _load(names: Sequence[str], trust: bool, need_ghosts: bool) -> list[type[LevelNodes]]:
    levels = []
    problems: list[Problem] = []
    for name in names:
        try:
            found = _levels_of(_open_pack(name), trust) if is_pack(name) else [load_level(name)]
        except LevelError as error:
            problems += error.problems
            continue
        if need_ghosts:
            found = [level for level in found if board_of(level).ghosts]
        if not found:
            lack = "no level in this pack has a" if is_pack(name) else "this level has no"
            problems.append(Problem(name, 1, 1, f"{lack} ghost for a second player to steer"))
        levels += found
    if problems:
        raise LevelError(problems)
    return levels


def _open_pack(name: str) -> Pack:
    from pacman_nodes.workshop.packs.pack import Pack  # here, so that a game without packs starts sooner

    return Pack(Path(name))


def _levels_of(pack: Pack, trust: bool) -> list[type[LevelNodes]]:
    from pacman_nodes.saves.folders import is_trusted

    return [pack.load(name, trust or is_trusted(pack.digest)) for name in pack.levels]

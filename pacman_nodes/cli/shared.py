"""Options and messages that several commands have in common."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pacman_nodes.features import feature_tally
from pacman_nodes.files.problems import count
from pacman_nodes.files.shell import command_line
from pacman_nodes.maze.board import Board
from pacman_nodes.rules.rulebook import difficulty_names


def say(message: object) -> None:
    """Messages go to stderr, which leaves stdout to results."""
    print(message, file=sys.stderr)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def describe(board: Board) -> str:
    grid = board.layout.grid
    amounts = {
        "node": len(board.layout.nodes),
        "pellet": len(board.pellets),
        "power pellet": len(board.power_pellets),
        "ghost": len(board.ghosts),
    }
    size = ", ".join([f"{grid.width}x{grid.height}", *(count(number, noun) for noun, number in amounts.items())])
    features = ", ".join(feature_tally(board).values())
    return f"{size}; {features}" if features else size


def add_rule_options(parser: argparse.ArgumentParser, default: str | None) -> None:
    names = difficulty_names()
    chosen = default or "the one in your settings"
    parser.add_argument(
        "--difficulty", choices=names, default=default, metavar="D", help=f"{', '.join(names)} (default: {chosen})"
    )
    parser.add_argument("--rules", metavar="FILE", help="a YAML file to lay over the difficulty")


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="DIR", help="the folder to write into")
    parser.add_argument("--force", action="store_true", help="overwrite files of the same names")


def announce(paths: Sequence[Path]) -> None:
    """List the files of a new level, its class first, and say what to run next."""
    for path in paths:
        print(path)
    sys.stdout.flush()
    say("\nNext:")
    for command in ("play", "design"):
        say(f"  {command_line('pacman-nodes', command, paths[0])}")

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout

from pacman_nodes.cli.shared import describe, say
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.workshop.catalog import builtin_catalog, folder_catalog


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> int:
    with redirect_stdout(sys.stderr):  # what a level prints is no part of the result
        catalog = builtin_catalog() + folder_catalog(levels_folder())
    for entry in catalog:
        about = f"{entry.title} ({describe(entry.board)})" if entry.board else f"broken: {entry.problems[0]}"
        print(f"{entry.number or entry.path}  {about}")
    sys.stdout.flush()
    say(f"\nLevels in {levels_folder()} join the game's menu.")
    return 0

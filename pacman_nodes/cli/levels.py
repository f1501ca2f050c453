from __future__ import annotations

import argparse
import sys

from pacman_nodes.cli.shared import describe, say
from pacman_nodes.saves.folders import levels_folder
from pacman_nodes.workshop.catalog import Catalog


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(args: argparse.Namespace) -> int:
    for entry in Catalog(levels_folder(), describe).load_all():
        assert entry.summary
        level = entry.summary
        about = f"broken: {level.problems[0]}" if level.problems else f"{level.title} ({level.preview})"
        print(f"{entry.number or entry.path}  {about}")
    sys.stdout.flush()
    say(f"\nLevels in {levels_folder()} join the game's menu.")
    return 0

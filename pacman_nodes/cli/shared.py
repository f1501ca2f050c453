"""Options and messages that several commands have in common."""

from __future__ import annotations

import argparse
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def say(message: object) -> None:
    """Messages go to stderr, which leaves stdout to results."""
    print(message, file=sys.stderr)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="DIR", help="the folder to write into")
    parser.add_argument("--force", action="store_true", help="overwrite files of the same names")


def announce(paths: Sequence[Path]) -> None:
    """List the files of a new level, its class first, and say what to run next."""
    for path in paths:
        print(path)
    level = subprocess.list2cmdline([paths[0]]) if os.name == "nt" else shlex.quote(str(paths[0]))
    sys.stdout.flush()
    say(f"\nNext:\n  pacman-nodes play {level}\n  pacman-nodes design {level}")

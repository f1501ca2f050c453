"""`pacman-nodes pack`: put levels into one file, to share."""

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from pacman_nodes.cli.shared import say
from pacman_nodes.files.problems import count
from pacman_nodes.files.shell import command_line
from pacman_nodes.workshop.packs import is_pack
from pacman_nodes.workshop.packs.packing import PACK, make_pack


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help="in playing order")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PACK.zip", help="the file to write")
    parser.add_argument("--author", default="", metavar="NAME", help="shown with the pack")


def run(args: argparse.Namespace) -> int:
    output: Path = args.output
    if not is_pack(output):
        args.parser.error("argument -o/--output: the name of a pack ends in .zip")
    if output.exists():
        PACK.check(output)
    with redirect_stdout(sys.stderr):  # what a level prints is no part of the result
        data, code = make_pack(args.levels, output, args.author)
    output.parent.mkdir(parents=True, exist_ok=True)
    PACK.write(output, data, say)
    for place in code:
        cause = place.message.partition(",")[0]
        say(replace(place, message=f"note: {cause}, so players will be asked whether to run it"))
    print(output, flush=True)
    play = command_line("pacman-nodes", "play", str(output))
    say(f"Packed {count(len(args.levels), 'level')}. Play them with: {play}")
    return 0

"""`pacman-nodes new`: write a starter level or a generated one."""

from __future__ import annotations

import argparse
import re
import secrets

from pacman_nodes.cli.shared import add_output_options, announce, say
from pacman_nodes.files.problems import brief
from pacman_nodes.maze.geometry import MOST_TILES
from pacman_nodes.workshop.generator import FEWEST_TILES, check_size, generate
from pacman_nodes.workshop.new_levels import starter, write_one_file
from pacman_nodes.workshop.writer import checked_name, write_level

_CHOSEN_SEEDS = 1_000_000  # short enough to pass on by word of mouth


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="writes NAME.py, NAME_maze.txt and NAME_pellets.txt")
    parser.add_argument("--one-file", action="store_true", help="write only NAME.py, with its maze in the class")
    parser.add_argument("--generate", action="store_true", help="make an arcade-style maze instead of the starter")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed and size give the same maze")
    sizes = f"in tiles, each from {FEWEST_TILES} to {MOST_TILES} (default: 28x31)"
    parser.add_argument("--size", type=_size, metavar="WxH", help=sizes)
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    for option in ("seed", "size"):
        if getattr(args, option) is not None and not args.generate:
            args.parser.error(f"--{option} is for generated mazes; add --generate")
    name = checked_name(args.name)
    seed = secrets.randbelow(_CHOSEN_SEEDS) if args.seed is None else args.seed
    draft = generate(seed, *args.size or ()) if args.generate else starter()
    draft.title = None  # the menu should show the name that its maker chose
    if args.one_file:
        paths = write_one_file(name, args.output, args.force, draft if args.generate else None)
    else:
        paths = write_level(draft, name, args.output, args.force)
    if args.generate:
        say(f"Generated from seed {seed}, {draft.width}x{draft.height}.")
    announce(paths)
    return 0


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected a width and a height such as 28x31, not {brief(text)}")
    width, height = int(match[1]), int(match[2])
    try:
        check_size(width, height)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return width, height

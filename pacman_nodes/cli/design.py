from __future__ import annotations

import argparse

from pacman_nodes.loading.discovery import level_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a .py file, or the number of a built-in level to copy")


def run(args: argparse.Namespace) -> int:
    path = level_path(args.level)
    from pacman_nodes.ui.launch import open_design

    open_design(path)
    return 0

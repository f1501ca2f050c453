"""What runs when no command is given."""

from __future__ import annotations

import argparse

from pacman_nodes.ui.launch import open_title


def run(args: argparse.Namespace) -> int:
    open_title()
    return 0

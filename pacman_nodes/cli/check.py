from __future__ import annotations

import argparse
import json
import sys
from contextlib import redirect_stdout
from dataclasses import asdict

from pacman_nodes.cli.shared import describe, say
from pacman_nodes.files.problems import LevelError
from pacman_nodes.maze.discovery import build_named_level


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("levels", nargs="+", metavar="LEVEL", help="a built-in level's number, or a .py file")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    results = []
    for level in args.levels:
        with redirect_stdout(sys.stderr):  # what a level prints is no part of the result
            board, problems = build_named_level(level)
        results.append({"level": level, "ok": not problems, "problems": [asdict(problem) for problem in problems]})
        if args.json:
            continue
        if problems:
            say(LevelError(problems))
        elif board:
            print(f"{level}: ok ({describe(board)})")
    if args.json:
        print(json.dumps(results, indent=2))
    return 0 if all(result["ok"] for result in results) else 1

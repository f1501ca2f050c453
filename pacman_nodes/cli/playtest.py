from __future__ import annotations

import argparse
import json
import math
import os
import sys
import threading
from contextlib import closing, redirect_stdout, suppress
from itertools import cycle
from pathlib import Path

from tqdm import tqdm

from pacman_nodes.cli.shared import add_rule_options, positive, say
from pacman_nodes.files.outputs import PICTURE
from pacman_nodes.files.saving import real_path
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.workshop.playtest.batch import PlaytestInterrupted, PlaytestSetup, run_playtest
from pacman_nodes.workshop.playtest.reports import ROWS, Entrant, contest_report, game_row, rank, report, standing
from pacman_nodes.workshop.playtest.runner import summarise
from pacman_nodes.workshop.worker import WorkerDiedError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a built-in level's number, or a .py file")
    parser.add_argument("--games", type=positive, default=100, metavar="N", help="how many (default: 100)")
    add_rule_options(parser, default="medium")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the first game; the others count on")
    parser.add_argument(
        "--bot",
        action="append",
        metavar="B",
        help="good (default), random, or FILE.py:function; several make a contest",
    )
    parser.add_argument(
        "--bot-seconds", type=_seconds, default=10, metavar="S", help="the most for one call of a bot (default: 10)"
    )
    parser.add_argument("--jobs", type=positive, metavar="N", help="processes (default: one for each core)")
    parser.add_argument("--heatmap", type=Path, metavar="PNG", help="draw where Pac-Man dies")
    parser.add_argument("--rows", type=Path, metavar="FILE", help="write a line of JSON for each game")
    parser.add_argument("--replays", type=Path, metavar="DIR", help="write a replay of each game into this folder")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    bots, replays = tuple(args.bot or ["good"]), args.replays and args.replays.absolute()  # a bot may change folder
    setup = PlaytestSetup(args.level, args.difficulty, args.rules, bots, args.bot_seconds, replays)
    seeds = range(args.seed, args.seed + args.games)
    if args.heatmap:
        PICTURE.check(args.heatmap)
    if args.rows:
        ROWS.check(args.rows)
        if args.heatmap and real_path(args.heatmap) == real_path(args.rows):
            args.parser.error("--heatmap and --rows name one file; give each its own")
    if replays and replays.exists() and not replays.is_dir():
        say(f"{args.replays}: this is a file; --replays takes a folder")
        return 1
    # tqdm's own lock is one between processes. For that Python may start a helper process, which outlives ours.
    tqdm.set_lock(threading.RLock())
    try:
        with closing(run_playtest(setup, seeds, args.jobs or _cores())) as games:
            # The bar shows only after a moment, so that a message about bad input stands alone.
            total = args.games * len(setup.bots)
            bar = tqdm(games, total=total, unit="game", leave=False, delay=0.3, disable=not sys.stderr.isatty())
            outcomes = list(bar)
    except PlaytestInterrupted as where:
        say(where)
        raise
    except WorkerDiedError:
        say("A process of the playtest ended without a result. Try --jobs 1 to see why.")
        return 1
    entrants = [Entrant(bot, outcomes[index :: len(setup.bots)]) for index, bot in enumerate(setup.bots)]
    _print_result(setup, entrants, args.json)
    if args.rows:
        rows = [game_row(bot, outcome) for bot, outcome in zip(cycle(setup.bots), outcomes)]
        ROWS.write(args.rows, "".join(f"{json.dumps(row)}\n" for row in rows).encode(), say)
    if args.heatmap:
        PICTURE.write(args.heatmap, _heatmap(setup, entrants), say)
    return 0


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _print_result(setup: PlaytestSetup, entrants: list[Entrant], as_json: bool) -> None:
    if setup.is_contest:
        standings = [standing(place, entrant) for place, entrant in rank(entrants)]
        print(json.dumps({"bots": standings}, indent=2) if as_json else contest_report(setup, standings))
    else:
        summary = summarise(entrants[0].outcomes)
        print(json.dumps(summary, indent=2) if as_json else report(setup, summary))


def _heatmap(setup: PlaytestSetup, entrants: list[Entrant]) -> bytes:
    """Return the death map or, in a contest, one for each bot in the order of the table."""
    from pacman_nodes.ui.pictures import heatmap_png, picture_grid_png

    with redirect_stdout(sys.stderr):
        board = LevelSequence([setup.level]).board(1)
    maps = [(f"{place}. {entrant.bot}", heatmap_png(board, entrant.deaths)) for place, entrant in rank(entrants)]
    return picture_grid_png(maps) if setup.is_contest else maps[0][1]

from __future__ import annotations

import argparse
import json
import os
import sys
import threading
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pacman_nodes.cli.shared import add_rule_options, positive, say
from pacman_nodes.files.writing import write_atomically
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.workshop.playtest.batch import PlaytestInterrupted, PlaytestSetup, run_playtest
from pacman_nodes.workshop.playtest.runner import summarise
from pacman_nodes.workshop.worker import WorkerDiedError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a built-in level's number, or a .py file")
    parser.add_argument("--games", type=positive, default=100, metavar="N", help="how many (default: 100)")
    add_rule_options(parser, default="medium")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the first game; the others count on")
    parser.add_argument("--bot", default="good", metavar="B", help="good (default), random, or FILE.py:function")
    parser.add_argument("--jobs", type=positive, metavar="N", help="processes (default: one for each core)")
    parser.add_argument("--heatmap", type=Path, metavar="PNG", help="draw where Pac-Man dies")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    setup = PlaytestSetup(args.level, args.difficulty, args.rules, args.bot)
    seeds = range(args.seed, args.seed + args.games)
    if args.heatmap and not args.heatmap.parent.is_dir():
        say(f"{args.heatmap}: there is no folder {args.heatmap.parent}")
        return 1
    # tqdm's own lock is one between processes. For that Python may start a helper process, which outlives ours.
    tqdm.set_lock(threading.RLock())
    try:
        with closing(run_playtest(setup, seeds, args.jobs or _cores())) as games:
            # The bar shows only after a moment, so that a message about bad input stands alone.
            bar = tqdm(games, total=args.games, unit="game", leave=False, delay=0.3, disable=not sys.stderr.isatty())
            outcomes = list(bar)
    except PlaytestInterrupted as where:
        say(where)
        raise
    except WorkerDiedError:
        say("A process of the playtest ended without a result. Try --jobs 1 to see why.")
        return 1
    summary = summarise(outcomes)
    print(json.dumps(summary, indent=2) if args.json else _report(setup, summary))
    if args.heatmap:
        from pacman_nodes.ui.pictures import heatmap_png

        with redirect_stdout(sys.stderr):
            board = LevelSequence([args.level]).board(1)
        write_atomically(args.heatmap, heatmap_png(board, [place for game in outcomes for place in game.deaths]))
    return 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _report(setup: PlaytestSetup, summary: dict[str, Any]) -> str:
    games = summary["games"]
    to_clear = summary["mean_seconds_to_clear"]
    rows = {
        "games": f"{games} of level {setup.level} on {setup.difficulty}, by the bot {setup.bot}",
        "cleared": f"{summary['cleared']} ({summary['cleared'] / games:.0%})",
        "lost": summary["lost"],
        "timed out": summary["timed_out"],
        "stuck": summary["stuck"],
        "deaths": f"{summary['deaths']} ({summary['deaths'] / games:.2f} a game)",
        "mean score": f"{summary['mean_score']:.0f}",
        "mean time": f"{summary['mean_seconds']} s" + (f" ({to_clear} s when cleared)" if to_clear else ""),
    }
    lines = [f"{name:<11} {value}" for name, value in rows.items()]
    return "\n".join(lines + [f"seed {fault['seed']}: {fault['what']}" for fault in summary["faults"]])

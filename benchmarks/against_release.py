"""How many times as fast this checkout is as a release: its ticks, `copy()` and a playtest.

Run `python benchmarks/against_release.py COMMIT [--rounds N] [--games N]` in a clone that has the commit. Times are
of the CPU, and the two sides take turns, each in a process of its own, so a busy machine slows both alike.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import random
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from runpy import run_module
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any
from zipfile import ZipFile

CHECKOUT = Path(__file__).resolve().parent.parent
DIFFICULTIES = "medium", "arcade", "hard"
TICKS = 60_000
COPIES = 5_000
REPEATS = 5  # of the copies, within a turn; the quickest counts

Results = dict[str, Any]

# The `time_` functions run in a side's own process, and use only what every release documents.


def time_ticks(difficulty: str) -> float:
    """Seconds for a tick in play on level 1, with random keys that are held for a while.

    No game is played twice, since ghosts remember their searches and would find a repeat too easy.
    """
    from pacman_nodes import Direction, Game

    rng, seeds = random.Random(1), count()
    keys = iter([way for way in rng.choices(list(Direction), k=TICKS) for _ in range(20)])
    seconds, ticks = 0.0, 0
    while ticks < TICKS:
        game = Game(levels=[1], difficulty=difficulty, seed=next(seeds))
        while game.lives:
            game.step()
            if game.playing:
                first_tick, before = game.tick, process_time()
                for key in keys:
                    if game.step(key) and not game.playing:
                        break
                seconds += process_time() - before
                ticks += game.tick - first_tick
    return seconds / ticks


def time_copy() -> float:
    from pacman_nodes import Game

    game = Game(levels=[1])
    for _ in range(300):
        game.step()

    def copy_often() -> float:
        before = process_time()
        for _ in range(COPIES):
            game.copy()
        return process_time() - before

    return min(copy_often() for _ in range(REPEATS)) / COPIES


def time_engine() -> Results:
    return {**{f"ticks on {name}": time_ticks(name) for name in DIFFICULTIES}, "copy()": time_copy()}


def time_playtest(games: int) -> Results:
    """The command's summary, and its seconds with those of starting Python."""
    sys.argv[1:] = ["playtest", "1", "--games", str(games), "--jobs", "1", "--json"]
    with redirect_stdout(io.StringIO()) as output:
        try:
            run_module("pacman_nodes", run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                raise
    return {**json.loads(output.getvalue()), "seconds": process_time()}


def unpack(commit: str, folder: Path) -> None:
    try:
        git = subprocess.run(["git", "-C", CHECKOUT, "archive", "--format=zip", "--", commit], capture_output=True)
    except FileNotFoundError:
        raise SystemExit("This needs git.") from None
    if git.returncode:
        raise SystemExit(f"Cannot unpack {commit}: {git.stderr.decode(errors='replace').strip()}")
    ZipFile(io.BytesIO(git.stdout)).extractall(folder)


def take_turn(side: Path, home: Path, *options: str) -> Results:
    """Run this file again, on the game in the folder `side`."""
    environment = {**os.environ, "PYTHONPATH": str(side), "PACMAN_NODES_HOME": str(home)}
    child = subprocess.run(
        [sys.executable, __file__, side.name, *options], env=environment, capture_output=True, text=True
    )
    if child.returncode:
        raise SystemExit(f"The game in {side} failed:\n{child.stderr}")
    return dict(json.loads(child.stdout))


def print_row(name: str, turns: Sequence[Sequence[Results]], key: str, unit: str) -> None:
    scale = {"s": 1, "us": 1e6}[unit]
    times = [(release[key] * scale, checkout[key] * scale) for release, checkout in turns]
    old, new = map(median, zip(*times, strict=True))
    ratio = median(release / checkout for release, checkout in times)
    print(f"{name:<22}{old:9.2f} {unit:<2}{new:9.2f} {unit:<2}{ratio:15.2f}", flush=True)


def compare(commit: str, rounds: int, games: int) -> None:
    if hasattr(os, "sched_setaffinity"):  # one core of a shared machine may be far slower than another
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with TemporaryDirectory() as temporary:
        sides, home = (Path(temporary, "release"), CHECKOUT), Path(temporary, "home")
        unpack(commit, sides[0])
        print(f"{'':<22}{commit:>12}{'checkout':>12}{'times as fast':>15}")
        turns = [[take_turn(side, home, "--time", "engine") for side in sides] for _ in range(5 * rounds)]
        for name in turns[0][0]:
            print_row(name, turns, name, "us")
        options = "--time", "playtest", "--games", str(games)
        turns = [[take_turn(side, home, *options) for side in sides] for _ in range(rounds)]
        print_row(f"playtest of {games} games", turns, "seconds", "s")
        for key in ("cleared", "deaths"):
            print(f"  {key:<20}{turns[0][0][key]:9}{turns[0][1][key]:12}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", metavar="COMMIT", help="the release to compare with, such as 67b1348")
    parser.add_argument(
        "--rounds",
        type=int,
        default=3,
        metavar="N",
        help="of playtests, and 5N of the engine (default: 3)",
    )
    parser.add_argument("--games", type=int, default=30, metavar="N", help="of the playtest (default: 30)")
    parser.add_argument("--time", choices=["engine", "playtest"], help=argparse.SUPPRESS)
    args = parser.parse_args()
    if min(args.rounds, args.games) < 1:
        parser.error("--rounds and --games must be 1 or more")
    if args.time:
        print(json.dumps(time_engine() if args.time == "engine" else time_playtest(args.games)))
    else:
        compare(args.commit, args.rounds, args.games)


if __name__ == "__main__":
    main()

"""How the good bot fares on each built-in level and difficulty, and whether that meets the game's aims.

Run `python benchmarks/balance.py [--games N] [--jobs N]`. It exits with 1 if an aim is missed.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pacman_nodes.cli.shared import positive
from pacman_nodes.loading.discovery import builtin_levels
from pacman_nodes.rules.rulebook import difficulties, open_rulebook
from pacman_nodes.workshop.playtest.batch import PlaytestSetup, run_playtest
from pacman_nodes.workshop.playtest.runner import summarise

LEAST_CLEARED = {"easy": 0.9, "medium": 0.6}
RISING = "easy", "medium", "hard"
CLEARLY = 1.5  # times the deaths
# With hard's speeds and timers, so that nothing but the mind differs.
EASY_MIND = "hard, easy's mind"

Summaries = dict[str, dict[str, Any]]


def measure(level: int, easy_mind: Path, games: int, jobs: int) -> Summaries:
    setups = {difficulty: PlaytestSetup(str(level), difficulty) for difficulty in difficulties()}
    setups[EASY_MIND] = PlaytestSetup(str(level), "hard", str(easy_mind))
    summaries = {}
    for name, setup in setups.items():
        summary = summaries[name] = summarise(run_playtest(setup, range(games), jobs))
        values = [f"{key} {summary[key]:4}" for key in ("cleared", "deaths", "timed_out", "stuck", "mean_score")]
        print(f"level {level}  {name:<18}", *values, sep="  ", flush=True)
    return summaries


def misses(summaries: Summaries) -> Iterator[str]:
    for name, summary in summaries.items():
        if summary["stuck"]:
            yield f"a ghost is stuck on {name}: {summary['faults'][0]}"
        if summary["cleared"] < LEAST_CLEARED.get(name, 0) * summary["games"]:
            yield f"{name} is cleared in under {LEAST_CLEARED[name]:.0%} of games"
    for milder, harsher in (*pairwise(RISING), (EASY_MIND, "hard")):
        if summaries[harsher]["deaths"] <= CLEARLY * summaries[milder]["deaths"]:
            yield f"deaths do not rise clearly from {milder} to {harsher}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=positive, default=100, metavar="N", help="for each row (default: 100)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, metavar="N", help="processes")
    args = parser.parse_args()
    ghosts = open_rulebook("easy").for_level(1).ghosts
    missed = []
    with TemporaryDirectory() as folder:
        easy_mind = Path(folder, "easy_mind.yaml")
        easy_mind.write_text(f"ghosts: {{mind: {ghosts.mind}, error_percent: {ghosts.error_percent}}}", "utf-8")
        for level in builtin_levels():
            missed += [f"level {level}: {miss}" for miss in misses(measure(level, easy_mind, args.games, args.jobs))]
    print("\n".join(missed) or "Every aim is met.")
    return bool(missed)


if __name__ == "__main__":
    raise SystemExit(main())

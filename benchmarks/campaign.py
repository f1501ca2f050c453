"""How the good bot fares on the campaign, by level and by world, and whether that meets the campaign's aims.

Run `python benchmarks/campaign.py [LEVEL...] [--games N] [--jobs N]`. It exits with 1 if an aim is missed.
"""

from __future__ import annotations

import argparse
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from pacman_nodes.cli.shared import positive
from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.loading.discovery import CAMPAIGN, campaign_levels
from pacman_nodes.rules.schema import ticks
from pacman_nodes.workshop.playtest.batch import PlaytestSetup, run_playtest
from pacman_nodes.workshop.playtest.runner import GameResult, summarise

LEAST_CLEARED = {"easy": 0.8, "medium": 0.3}
RISING = "medium"  # on which deaths rise from world to world
LEVELS_IN_A_WORLD = 5
_NAME_WIDTH = 24


@dataclass
class Tally:
    """The games of a level, or of a world, on one difficulty."""

    outcomes: list[GameResult] = field(default_factory=list)
    within_par: int = 0

    def add(self, outcomes: list[GameResult], par: float | None) -> None:
        self.outcomes += outcomes
        if par:
            self.within_par += sum(game.ending == "cleared" and game.ticks <= ticks(par) for game in outcomes)

    def per_game(self, key: str) -> float:
        return float(summarise(self.outcomes)[key]) / len(self.outcomes)

    def cells(self) -> str:
        seconds = summarise(self.outcomes)["mean_seconds_to_clear"]
        made_par = self.within_par / len(self.outcomes)
        return f"{self.per_game('cleared'):9.0%}{self.per_game('deaths'):8.2f}{seconds or '-':>9}{made_par:8.0%}"


def new_tallies() -> dict[str, Tally]:
    return {difficulty: Tally() for difficulty in LEAST_CLEARED}


def print_row(name: str, tallies: Mapping[str, Tally]) -> None:
    print(f"{name:<{_NAME_WIDTH}}", *(tally.cells() for tally in tallies.values()), sep=" |", flush=True)


def level_misses(tallies: Mapping[str, Tally]) -> Iterator[str]:
    for difficulty, tally in tallies.items():
        if faults := summarise(tally.outcomes)["faults"]:
            yield f"a ghost is stuck on {difficulty}: {faults[0]}"
        if tally.per_game("cleared") < LEAST_CLEARED[difficulty]:
            yield f"{difficulty} is cleared in under {LEAST_CLEARED[difficulty]:.0%} of games"


def world_misses(worlds: Mapping[int, Mapping[str, Tally]]) -> Iterator[str]:
    for earlier, later in pairwise(sorted(worlds)):
        if worlds[later][RISING].per_game("deaths") <= worlds[earlier][RISING].per_game("deaths"):
            yield f"deaths on {RISING} do not rise from world {earlier} to world {later}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=positive, nargs="*", metavar="LEVEL", help="numbers (default: all)")
    parser.add_argument("--games", type=positive, default=100, metavar="N", help="on each difficulty (default: 100)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, metavar="N", help="processes")
    args = parser.parse_args()
    if unknown := set(args.levels) - campaign_levels().keys():
        parser.error(f"the campaign has no level {min(unknown)}")
    headings = f"{'cleared':>9}{'deaths':>8}{'seconds':>9}{'in par':>8}"
    print(" " * _NAME_WIDTH, *(name.center(len(headings)) for name in LEAST_CLEARED), sep=" |")
    print(" " * _NAME_WIDTH, *(headings for _ in LEAST_CLEARED), sep=" |")
    worlds: defaultdict[int, dict[str, Tally]] = defaultdict(new_tallies)
    missed = []
    for number in args.levels or campaign_levels():
        level, tallies = f"{CAMPAIGN}:{number}", new_tallies()
        board, world = LevelSequence([level]).board(1), worlds[(number - 1) // LEVELS_IN_A_WORLD + 1]
        for difficulty in tallies:
            outcomes = list(run_playtest(PlaytestSetup(level, difficulty), range(args.games), args.jobs))
            tallies[difficulty].add(outcomes, goal_of(board).par)
            world[difficulty].add(outcomes, goal_of(board).par)
        print_row(f"{number:2} {board.title}", tallies)
        missed += [f"level {number}: {miss}" for miss in level_misses(tallies)]
    for number, tallies in sorted(worlds.items()):
        print_row(f"world {number}", tallies)
    if not args.levels:  # a part of a world says little about the whole
        missed += world_misses(worlds)
    print("\n".join(missed) or "Every aim is met.")
    return bool(missed)


if __name__ == "__main__":
    raise SystemExit(main())

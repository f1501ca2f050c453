"""How the bots fare on the campaign and in a rush, and whether that meets their aims.

Run `python benchmarks/campaign.py [LEVEL...] [--games N] [--seed N]`. It exits with 1 if an aim is missed.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from functools import partial
from itertools import pairwise
from multiprocessing import Pool
from statistics import fmean
from typing import Any

from pacman_nodes.cli.shared import positive
from pacman_nodes.features.goal import goal_of
from pacman_nodes.game.bots.builtin import GoodBot, HumanBot
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.game.rush import RUSH_TICKS
from pacman_nodes.loading.discovery import CAMPAIGN, campaign_levels
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.saves.progress import BONUS_LEVELS
from pacman_nodes.workshop.generator.rush import rush_sequence
from pacman_nodes.workshop.playtest.runner import Trial, summarise

LEAST_CLEARED = {"easy": 0.9, "medium": 0.5, "hard": 0.2}  # These are the human bot's.
MOST_IDLE, MOST_IDLE_ON_AVERAGE, MOST_IDLE_IN_A_RUSH = 0.3, 0.15, 0.1
LEAST_SECONDS, MOST_SECONDS, MOST_SECONDS_FOR_A_BOSS = 25, 60, 75
LEVELS_IN_A_WORLD, RUSHES = 5, 6


def played(number: int, seeds: range) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """Return the good bot's summary on medium, and the human bot's on each difficulty."""
    sequence = LevelSequence([f"{CAMPAIGN}:{number}"])

    def summary(bot: type[GoodBot], difficulty: str) -> dict[str, Any]:
        return summarise(Trial(sequence, open_rulebook(difficulty), seed).play(bot(seed)) for seed in seeds)

    return summary(GoodBot, "medium"), {difficulty: summary(HumanBot, difficulty) for difficulty in LEAST_CLEARED}


def rush_misses(seeds: range) -> list[str]:
    idle, refills = [], []
    for seed in seeds[:RUSHES]:
        trial, names = Trial(rush_sequence(seed), open_rulebook("medium"), seed), []
        result = trial.play(
            GoodBot(seed), lambda events, names=names: names.extend(type(one).__name__ for one in events)
        )
        idle.append(result.idle_ticks / RUSH_TICKS)
        refills.append(names.count("FruitEaten"))
    print(f"rush: idle {fmean(idle):.0%}, a refill every {300 / fmean(refills):.1f} s")
    return ["a rush is idle for too long"] * (fmean(idle) > MOST_IDLE_IN_A_RUSH)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=positive, nargs="*", metavar="LEVEL", help="numbers (default: all)")
    parser.add_argument("--games", type=positive, default=20, metavar="N", help="for each figure (default: 20)")
    parser.add_argument("--seed", type=int, default=5000, metavar="N", help="the first (default: 5000)")
    args = parser.parse_args()
    seeds, idle, missed = range(args.seed, args.seed + args.games), [], []
    deaths: defaultdict[int, list[float]] = defaultdict(list)
    print("level | good bot: seconds | idle | human bot: deaths | cleared on easy | medium | hard")
    numbers = args.levels or list(campaign_levels())
    with Pool() as pool:
        results = pool.map(partial(played, seeds=seeds), numbers, chunksize=1)
    for number, (good, human) in zip(numbers, results, strict=True):
        board = LevelSequence([f"{CAMPAIGN}:{number}"]).board(1)
        cleared = {difficulty: summary["cleared"] / args.games for difficulty, summary in human.items()}
        seconds, died = good["mean_seconds_to_clear"] or 0, human["medium"]["deaths"] / args.games
        shares = " | ".join(f"{share:.0%}" for share in cleared.values())
        print(f"{number} {board.title} | {seconds:.0f} | {good['idle_share']:.0%} | {died:.1f} | {shares}", flush=True)
        idle.append(good["idle_share"])
        if number not in BONUS_LEVELS:
            deaths[(number - 1) // LEVELS_IN_A_WORLD].append(died)
        most = MOST_SECONDS_FOR_A_BOSS if goal_of(board).boss else MOST_SECONDS
        faults = [f"it is too hard on {name}" for name, least in LEAST_CLEARED.items() if cleared[name] < least]
        faults += ["it is idle for too long"] * (good["idle_share"] > MOST_IDLE)
        faults += ["it takes the wrong time"] * (seconds > most or (number > 1 and seconds < LEAST_SECONDS))
        faults += [fault["what"] for summary in (good, *human.values()) for fault in summary["faults"]]
        missed += [f"level {number}: {fault}" for fault in faults]
    if not args.levels:  # A few levels say little about the whole.
        worlds = list(map(fmean, deaths.values()))
        print(f"idle {fmean(idle):.1%} on average; deaths by world: {', '.join(f'{mean:.2f}' for mean in worlds)}")
        missed += ["the campaign is idle for too long"] * (fmean(idle) > MOST_IDLE_ON_AVERAGE)
        missed += ["deaths do not rise" for earlier, later in pairwise(worlds) if later <= earlier]
        missed += rush_misses(seeds)
    print("\n".join(missed) or "Every aim is met.")
    return bool(missed)


if __name__ == "__main__":
    raise SystemExit(main())

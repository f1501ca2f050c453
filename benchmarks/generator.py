"""How fast mazes are generated, whether they load, and how often the good bot clears them.

Run `python benchmarks/generator.py [--mazes N] [--games N] [--difficulty D]`.
"""

from __future__ import annotations

import argparse
from collections import Counter
from statistics import median
from time import process_time

from pacman_nodes.cli.shared import positive
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.loading.builder import build_level
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.generator import generate
from pacman_nodes.workshop.playtest.runner import Trial

PLAYED_SIZES = ((20, 20), (25, 24), (28, 31), (35, 29), (44, 45))
LARGE_SIZES = ((128, 128), (256, 256))
LARGE_MAZES = 3


def report_speed(width: int, height: int, mazes: int) -> None:
    milliseconds, floors, sound = [], set(), 0
    for seed in range(mazes):
        before = process_time()
        draft = generate(seed, width, height)
        milliseconds.append(1000 * (process_time() - before))
        floors.add(frozenset(draft.floor))
        sound += not build_level(draft.level()).problems
    middle = median(milliseconds)
    print(
        f"{width}x{height}: median {middle:.1f} ms ({1000 * middle / (width * height):.0f} us a tile), "
        f"slowest {max(milliseconds):.1f} ms; of {mazes}, {sound} sound and {len(floors)} distinct"
    )


def report_play(width: int, height: int, games: int, difficulty: str) -> None:
    """Each game is on a maze of its own."""
    rulebook = open_rulebook(difficulty, None)
    endings = Counter(
        Trial(LevelSequence([generate(seed, width, height).level()]), rulebook, seed).play(BOTS["good"](seed)).ending
        for seed in range(games)
    )
    print(f"{width}x{height} on {difficulty}: {endings['cleared']} of {games} cleared, {endings['stuck']} stuck")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mazes", type=positive, default=100, help="to time and check at each size")
    parser.add_argument("--games", type=int, default=20, help="to play at each size")
    parser.add_argument("--difficulty", default="easy")
    args = parser.parse_args()
    for size in PLAYED_SIZES:
        report_speed(*size, args.mazes)
    for size in LARGE_SIZES:
        report_speed(*size, LARGE_MAZES)
    for size in PLAYED_SIZES if args.games else ():
        report_play(*size, args.games, args.difficulty)


if __name__ == "__main__":
    main()

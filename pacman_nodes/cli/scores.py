from __future__ import annotations

import argparse
import json

from pacman_nodes.cli.shared import say
from pacman_nodes.saves.folders import scores_path
from pacman_nodes.saves.scores import ScoreStore


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    store = ScoreStore(scores_path(), say)
    tables = store.tables()
    if args.json:
        rows = [
            {
                "rank": rank,
                **score._asdict(),
                "difficulty": leaderboard.difficulty,
                "levels": leaderboard.levels,
                "rules": leaderboard.rules or None,
                "speed": leaderboard.speed,
            }
            for leaderboard, scores in tables.items()
            for rank, score in enumerate(scores, 1)
        ]
        print(json.dumps(rows, indent=2))
        return 0
    if not tables and not store.unreadable:
        say("No scores yet.")
    for index, (leaderboard, scores) in enumerate(tables.items()):
        if index:
            print()
        print(f"{leaderboard.levels} ({leaderboard.conditions})")
        for rank, score in enumerate(scores, 1):
            print(f"{rank:>3}. {score.name:<12} {score.score:>8}  level {score.level:<3} {score.date}")
    return 0

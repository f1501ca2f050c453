"""Random mazes with random features. Set RANDOM_LEVELS to try more of them."""

import os
from collections import Counter

from arena import DIFFICULTIES, assert_on_own_graph
from brute_force import has_a_way
from random_levels import random_level

from pacman_nodes import Game
from pacman_nodes.events import GhostEaten, LevelCleared
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.loading import builder
from pacman_nodes.workshop.playtest.runner import Watchdog
from pacman_nodes.workshop.proof import prove

SEEDS = range(int(os.environ.get("RANDOM_LEVELS", "40")))


def without_ghosts(level):
    return type("Calm", (level,), {name: None for name in dir(level) if name[:-1] == "ghost" and name[-1].isdigit()})


def test_check_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr("pacman_nodes.workshop.proof.SEARCH_SECONDS", 2)
    verdicts = Counter()
    for seed in SEEDS:
        level, words = random_level(seed, tiny=True)
        board, problems = builder.build_level(level, search_goal=False)
        if problems:
            continue
        if builder.build_level(level).problems or (verdict := prove(level, board)).problem:
            verdicts[False] += 1
            assert not has_a_way(board), words
        elif verdict.solution:
            verdicts[True] += 1
            assert has_a_way(board) or has_a_way(board, grain=1), words
        else:
            verdicts[None] += 1
    assert verdicts[False] > 0
    assert verdicts[None] <= verdicts.total() // 10 < verdicts[True]


def test_nobody_clears_a_level_that_is_called_impossible(monkeypatch):
    levels = [(without_ghosts(level), words) for level, words in map(random_level, SEEDS)]
    refused = [(level, words) for level, words in levels if builder.build_level(level).problems]
    monkeypatch.setattr(builder, "goal_problems", lambda board, source: [])
    impossible = [(level, words) for level, words in refused if not builder.build_level(level).problems]
    assert impossible
    for level, words in impossible:
        for name in BOTS:
            game, bot = Game(levels=[level]), BOTS[name](0)
            assert not any(isinstance(event, LevelCleared) for _ in range(1500) for event in game.step(bot(game))), (
                words
            )


def test_nobody_leaves_his_graph_and_eaten_ghosts_get_home():
    eaten = 0
    for seed in SEEDS:
        level, words = random_level(seed)
        if builder.build_level(level).problems:
            continue
        game = Game(levels=[level], difficulty=DIFFICULTIES[seed % 4], rules={"lives": 9}, seed=seed)
        bot, watchdog = BOTS["random" if seed % 3 == 0 else "good"](seed), Watchdog(game)
        for tick in range(1200):
            eaten += sum(isinstance(event, GhostEaten) for event in game.step(bot(game)))
            assert not watchdog.look(), words
            if tick % 5 == 0:
                for actor in (game.pacman, *game.ghosts.values()):
                    assert_on_own_graph(actor)
    assert eaten

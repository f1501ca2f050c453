"""Whole games of random play: everyone stays on his graph, nobody sticks, and a seed repeats its game."""

import copy
import os
import subprocess
import sys

import pytest
from arena import (
    DIFFICULTIES,
    DOWN,
    FLEE,
    GHOSTS,
    LEFT,
    NO_PAUSES,
    UP,
    assert_on_own_graph,
    builtin,
    level,
    only,
    room,
    row,
    snapshot,
)

from pacman_nodes import Game, LevelNodes
from pacman_nodes.events import GhostEaten, ModeChanged, PacmanDied, PlayStarted
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.playtest.runner import Trial, Watchdog

LADDER = """
    1 - - 2 - - 3 - - 4
    | . . | . . | . . |
    | . . | . . | . . |
    5 - - 6 - - 7 - - 8
    """
RUNGS = [(col, row) for col in (0, 3, 6, 9) for row in (1, 2)]


class SecretPassage(LevelNodes):
    def adjust_ghost_nodes(self):
        super().adjust_ghost_nodes()
        self.link(self.add_node((0, 5.5), 20), 5)
        self.link(self.add_node((9, 5.5), 21), 8)
        self.link(20, 21)


def on_ladder(**attributes):
    starts = dict(zip(GHOSTS, (1, 4, 5, 8), strict=True))
    return level(LADDER, RUNGS, [(1, 3), (8, 0), (4, 0)], pacman_start=(6, 7), **{"ghost_starts": starts} | attributes)


ODD_MAZES = {
    "no home": on_ladder(),
    "no ghosts": on_ladder(ghost_starts={}),
    "no blinky": on_ladder(ghost_starts={"inky": 1, "clyde": 4}),
    "one-way ring": on_ladder(ghost_one_way=((1, 2), (2, 3), (3, 4), (4, 8), (8, 7), (7, 6), (6, 5), (5, 1))),
    "hairpin portals": on_ladder(portals=((1, 5, LEFT, LEFT), (2, 3, UP, UP))),
    "bent one-way portal": on_ladder(portals=((5, 3, LEFT, UP),), ghost_one_way=((5, 3),)),
    "ghost-only links": on_ladder(base=SecretPassage),
    "dead ends": level(
        row(0, 4, 9, 14), [(0, 0), (14, 0)], [(3, 0), (6, 0)], pacman_start=2, ghost_starts={"blinky": 4, "pinky": 3}
    ),
    "open room": level(
        room(9, 7),
        [(col, row) for col in range(9) for row in (0, 2, 4, 6)],
        [(3, 3), (5, 3), (4, 1)],
        pacman_start=32,
        ghost_starts=dict(zip(GHOSTS, (1, 9, 55, 63), strict=True)),
    ),
    "home under a dead end": level(
        "1 - - - - 2 - - 3\n" + "| . . . . . . . .\n" * 5 + "4 - - - - - - - 5",
        [(8, 6), (8, 0)],
        [(0, 3), (0, 1), (2, 0)],
        pacman_start=4,
        home_entrance=2,
    ),
}
# Short spells and long fright bring many reversals and eaten ghosts.
HECTIC = {"lives": 999, "pauses": NO_PAUSES, "modes": {"cycle": [0.7, 1.9]}, "fright": {"seconds": 9}}
FASTEST = {
    "pacman": {"speed": 300},
    "ghosts": dict.fromkeys(("speed", "fright_speed", "flee_speed", "home_speed"), 300),
}


def play_at_random(game, ticks):
    bot, watchdog = BOTS["random"](ticks), Watchdog(game)
    for _ in range(ticks):
        game.step(bot(game))
        assert not watchdog.look()
        assert_on_own_graph(game.pacman)
        for ghost in game.ghosts.values():
            assert_on_own_graph(ghost)
            way_in = ghost.next_node.number == -2 and ghost.direction is DOWN and ghost.position[1] % 1
            assert ghost.mode is FLEE or not way_in, ghost


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("number", range(1, len(builtin().boards) + 1))
def test_random_play_on_the_built_in_levels(number, difficulty):
    play_at_random(Game(levels=builtin(), start_level=number, difficulty=difficulty, rules=HECTIC), 6000)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("name", ODD_MAZES)
def test_random_play_on_odd_mazes(name, difficulty):
    play_at_random(Game(levels=[ODD_MAZES[name]], difficulty=difficulty, rules=HECTIC), 1500)
    play_at_random(Game(levels=[ODD_MAZES[name]], difficulty=difficulty, rules=HECTIC | FASTEST), 500)


@pytest.mark.parametrize("name", ODD_MAZES)
def test_the_good_bot_clears_odd_mazes(name):
    outcome = Trial(LevelSequence([ODD_MAZES[name]]), open_rulebook("easy"), 0).play(BOTS["good"](0))
    assert outcome.ending == "cleared"


def history(game, bot, ticks):
    return [(game.step(bot(game)), snapshot(game)) for _ in range(ticks)]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_copy_goes_on_identically_from_any_moment_and_leaves_its_original_alone(difficulty):
    game = Game(levels=builtin(1), difficulty=difficulty, seed=5)
    start, bot, inputs, expected = game.copy(), BOTS["good"](5), [], []
    # Well played until a ghost is eaten, then with no keys until a life is lost and the next has begun.
    for goal, player in ((GhostEaten, bot), (PacmanDied, lambda _: None), (PlayStarted, bot), (ModeChanged, bot)):
        events = []
        while not only(goal, events):
            assert game.tick < 20_000 and not game.over
            inputs.append(player(game))
            events = game.step(inputs[-1])
            expected.append((events, snapshot(game)))
    game = start
    for direction, wanted in zip(inputs, expected, strict=True):
        original, game = game, game.copy()
        for _ in range(3):
            original.step(UP)
        assert (game.step(direction), snapshot(game)) == wanted


def test_the_copy_module_makes_independent_games_too():
    game = Game(levels=builtin(1))
    for twin in (copy.copy(game), copy.deepcopy(game)):
        history(twin, BOTS["random"](0), 300)
    assert snapshot(game) == snapshot(Game(levels=builtin(1)))


def test_seeds_give_different_games():
    first, second = (
        history(Game(levels=builtin(1), difficulty="easy", seed=seed), lambda _: None, 900) for seed in (1, 2)
    )
    assert first != second


def test_a_second_game_equals_a_fresh_one_whatever_the_hash_seed():
    script = """
from pacman_nodes import Game
from pacman_nodes.game.bots.builtin import BOTS
for _ in range(2):
    game, bot = Game(levels=[1], difficulty="hard", seed=3), BOTS["good"](3)
    print([game.step(bot(game)) for _ in range(1200)], list(game.ghosts.values()))
"""
    lines = []
    for hash_seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        lines += subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).splitlines()
    assert lines == [lines[0]] * 4
    assert "PelletEaten" in lines[0]

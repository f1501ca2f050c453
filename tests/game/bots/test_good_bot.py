from itertools import pairwise

import pytest
from arena import builtin, level, only, play, room, row
from helpers import draw_level

from pacman_nodes import At, Game, Gate, Ghost, Goal
from pacman_nodes.events import FruitEaten, GhostEaten, LevelCleared
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.bots.danger import HORIZON, GhostTimes
from pacman_nodes.game.bots.planner import Planner
from pacman_nodes.game.game import world_of
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.rules.rulebook import open_rulebook
from pacman_nodes.workshop.playtest.runner import Trial


@pytest.mark.parametrize("number", [1, 2, 3])
def test_it_plays_like_a_good_player(number):
    game, bot = Game(levels=builtin(number)), BOTS["good"](0)
    events, reversals = [], []
    while game.lives and game.pellets_left and game.tick < 10_000:
        facing, playing = game.pacman.direction, game.playing
        events += game.step(bot(game))
        if playing and game.pacman.direction is facing.opposite:
            reversals.append(game.tick)
    assert only(LevelCleared, events)
    assert len(only(GhostEaten, events)) >= 2
    assert only(FruitEaten, events)
    assert sum(later - earlier < 20 for earlier, later in pairwise(reversals)) < 10


def test_games_differ_by_seed_even_where_the_ghosts_leave_nothing_to_chance():
    ends = set()
    for seed in range(8):
        game, bot = play(builtin(1)), BOTS["good"](seed)
        for _ in range(1200):
            game.step(bot(game))
        ends.add(game.pellets)
    assert len(ends) >= 6


@pytest.mark.parametrize(
    ("stage", "tiles"),
    [
        (level(row(0, 50, 200), [(0, 0), (200, 0)], pacman_start=2), 250),
        (level(room(30, 30), [(29, 29)], pacman_start=1), 58),
        (level(row(0, 3, 99), [(98, 0)], pacman_start=2, portals=((1, 3),)), 9),
    ],
)
def test_it_goes_straight_for_pellets_that_are_out_of_sight(stage, tiles):
    outcome = Trial(
        LevelSequence([stage]), open_rulebook(rules={"fruit": {"cherry": None, "blue_cherry": None}}), 0
    ).play(BOTS["good"](0))
    assert outcome.ending == "cleared"
    assert outcome.ticks <= 8 * (tiles + 1)


def test_it_does_not_wait_for_ever_for_a_ghost_to_leave():
    stage = level(row(0, 9), [(9, 0)], pacman_start=1, ghost_starts={"blinky": 2})
    rules = open_rulebook(rules={"lives": 1, "ghosts": {"stay_put": 3600}})
    outcome = Trial(LevelSequence([stage]), rules, 0).play(BOTS["good"](0))
    assert outcome.ending == "lost"
    assert outcome.ticks > 20 * 60


def test_it_knows_that_a_ghost_can_reach_the_places_beside_a_switch():
    door = Gate([(3, 4)], switches=[At(5, 0)])
    world = world_of(play(level(row(0, 9, 12, 15), [(15, 0)], pacman_start=2, ghost_starts={"blinky": 1}, door=door)))
    planner = Planner(world, 0)
    times = GhostTimes(world, planner.level.ghost_distances, planner.step)
    before, on, after = (times[planner.level.places.at[col, 0][0]] for col in (4.75, 5, 5.25))
    assert before < on < after < HORIZON


def test_it_goes_the_long_way_round_a_ghost_who_blocks_its_route():
    ring = "\n".join([row(0, 10, 20, 30), *["| " + ". " * 29 + "|"] * 9, "5 " + "- " * 29 + "6"])
    stage = level(ring, [(30, 0)], pacman_start=2, ghost_starts={"blinky": 3})
    rules = open_rulebook(rules={"ghosts": {"stay_put": 3600}, "fruit": {"cherry": None, "blue_cherry": None}})
    outcome = Trial(LevelSequence([stage]), rules, 0).play(BOTS["good"](0))
    assert (outcome.ending, outcome.deaths) == ("cleared", ())


def test_it_slips_in_behind_a_guard_to_take_the_key_on_his_round():
    maze = """
        1 - - - 2 - - - 3 - - - 4
        | . . . | . . . | . . . |
        | . . . | . . . | . . . |
        | . . . | . . . | . . . |
        5 - - - 6 - - - 7 - - - 8
        | . . . | . . . | . . . |
        | . . . | . . . | . . . |
        | . . . | . . . | . . . |
        9 - - - + - - - + - - - +
    """
    door, guard = Gate([(3, 4), (4, 8)], keys=[At(6, 0)]), Ghost(patrol=[2, 3, 7, 6])
    stage = draw_level(maze, None, pacman_start=9, door=door, guard=guard, goal=Goal(exit=4))
    for seed in range(3):
        game, bot, events = Game(levels=[stage], seed=seed), BOTS["good"](seed), []
        while game.tick < 15 * 60 and not only(LevelCleared, events):
            events += game.step(bot(game))
        assert only(LevelCleared, events)
        assert game.lives == 3

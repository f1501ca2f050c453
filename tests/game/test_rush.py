"""The rules of a rush."""

import pickle
from itertools import pairwise

import pytest
from arena import LEFT, RIGHT, level, only, play, row, run, ticks_until, wait_for

from pacman_nodes import Game
from pacman_nodes.events import FruitAppeared, FruitEaten, GameOver, GateChanged, GhostEaten, PacmanDied, PlayStarted
from pacman_nodes.game.bots.builtin import GoodBot
from pacman_nodes.game.level_sequence import LevelSequence, Trail
from pacman_nodes.game.observer import Observer
from pacman_nodes.maze.geometry import manhattan
from pacman_nodes.workshop.generator.rush import rush_sequence


def rush(first, second, third=(), sleepers=(), power=(), **rules):
    """He starts on column 100 of a long row. Each trail's fruit lies on its first pellet."""
    pellets = [[(col, 0) for col in cols] for cols in (first, second, third or first)]
    beds = frozenset((col, 1) for col in sleepers)
    trails = [Trail(frozenset(tiles), beds, tiles[0]) for tiles in pellets]
    plain = {tile for tiles in pellets for tile in tiles if tile[0] not in power}
    stage = level(row(0, 90, 100, 200), plain, [(col, 0) for col in power], pacman_start=3)
    return play(LevelSequence([stage], rush=trails), **rules)


def train_of(game):
    return Observer(game).snapshot.rush.train


def test_the_end_of_a_trail_puts_a_fruit_on_the_next_which_lays_a_third():
    game = rush([99, 98], [95, 94], third=[110, 111])
    assert game.pellets == {(99, 0), (98, 0), (95, 0), (94, 0)}
    assert wait_for(game, FruitAppeared, LEFT) == FruitAppeared("cherry", (95, 0))
    twin = game.copy()
    assert wait_for(game, FruitEaten, LEFT).points == 200
    assert (game.pellets - twin.pellets, game.pacman.speed) == ({(110, 0), (111, 0)}, pytest.approx(7.5 * 1.04))


def test_a_few_pellets_may_be_missed_and_then_go():
    game = rush([99, 98, 97, 150], [95], third=[110])
    wait_for(game, FruitEaten, LEFT)
    assert (150, 0) not in game.pellets


def test_sleepers_join_a_train_of_thirty_at_most_which_follows_him():
    game = rush([199], [198], sleepers=range(60, 98))
    assert train_of(game) == ()
    run(game, 500, LEFT)
    cols = [col for col, _ in train_of(game)]
    assert (len(cols), {row for _, row in train_of(game)}) == (30, {0})
    assert all(0.5 < later - earlier < 3 for earlier, later in pairwise([game.pacman.position[0], *cols]))


@pytest.mark.parametrize("way", [LEFT, RIGHT])
def test_the_train_catches_him_if_he_stops_or_turns_round_and_is_then_gone(way):
    game = rush([95, 199], [198], sleepers=[97])
    run(game, 100, LEFT)
    assert wait_for(game, PacmanDied, way).cause == "train"
    wait_for(game, PlayStarted)
    assert train_of(game) == ()
    assert manhattan(game.pacman.position, (95, 0)) <= 5


def test_a_power_pellet_lets_him_eat_the_whole_train_in_one_run():
    game = rush([50, 199], [198], sleepers=range(66, 96), power=[50], brisk=True, pauses={"ghost_eaten": 0.5})
    ticks_until(game, lambda: game.fright_ticks_left, LEFT)
    eaten = only(GhostEaten, run(game, 300, RIGHT))
    assert [event.points for event in eaten[:6]] == [200, 400, 800, 1600, 2400, 3200]
    assert (len(eaten), train_of(game)) == (30, ())


def test_only_five_minutes_of_play_end_it():
    game = Game(levels=rush_sequence(20261225))
    played = deaths = 0
    while not game.over:
        played += game.playing
        events = game.step()
        deaths += len(only(PacmanDied, events))
    assert (played, events[-1]) == (5 * 60 * 60, GameOver(game.score))
    assert deaths > 3


@pytest.mark.parametrize("seed", range(3))
def test_each_fruit_rebuilds_a_half_and_leaves_every_pellet_in_reach(seed):
    game, bot, refills = Game(levels=rush_sequence(seed), rules={"pacman": {"shield": 600}}), GoodBot(seed), 0
    while refills < 13:
        if only(FruitEaten, happened := game.step(bot(game))):
            refills += 1
            assert sorted(event.open for event in only(GateChanged, happened)) == [False, True]
            assert None not in [game.distance((21, 21), pellet) for pellet in game.pellets]
        assert not game.over


def test_a_seed_gives_its_maze_and_the_game_pickles():
    one, again, other = (Game(levels=rush_sequence(seed)) for seed in (1, 1, 2))
    assert one.pellets == again.pellets != other.pellets
    ticks_until(one, lambda: one.score)
    assert run(pickle.loads(pickle.dumps(one)), 600) == run(one, 600)

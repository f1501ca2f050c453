"""The rules of a rush."""

import pickle

from arena import LEFT, RIGHT, level, only, play, row, run, ticks_until, wait_for

from pacman_nodes import Game, Ghost
from pacman_nodes.events import FruitAppeared, FruitEaten, GameOver, GhostEaten, LevelCleared, PacmanDied, PlayStarted
from pacman_nodes.game.level_sequence import LevelSequence
from pacman_nodes.workshop.generator.rush import rush_sequence

CORRIDOR = row(0, 2, 10, 18, 20)
LEFT_HALF, RIGHT_HALF = {(1, 0), (3, 0)}, {(16, 0), (20, 0)}


def rush(power=(), rules=(), **attributes):
    return play(
        LevelSequence([level(CORRIDOR, LEFT_HALF | RIGHT_HALF, power, pacman_start=3, **attributes)], rush=True),
        **dict(rules),
    )


def test_clearing_a_half_puts_a_fruit_in_the_other_which_refills_it():
    game = rush()
    assert wait_for(game, FruitAppeared) == FruitAppeared("cherry", (18, 0))
    twin = game.copy()
    run(game, 3000)
    assert wait_for(game, FruitEaten, RIGHT).points == 500
    assert (game.pellets, game.fruit, twin.pellets) == (LEFT_HALF | {(20, 0)}, None, RIGHT_HALF)
    assert wait_for(game, FruitAppeared) == FruitAppeared("strawberry", (2, 0))
    assert wait_for(game, FruitEaten, LEFT).points == 1000
    assert game.pellets == RIGHT_HALF | {(1, 0)}


def test_with_both_halves_cleared_the_second_fruit_follows_the_first():
    stage = level(row(0, 2, 10, 20), [(1, 0), (16, 0)], pacman_start=3)
    game = play(LevelSequence([stage], rush=True))
    wait_for(game, FruitAppeared)
    events = run(game, 160, RIGHT)
    assert only(LevelCleared, events) == []
    assert only(FruitEaten | FruitAppeared, events) == [
        FruitEaten("cherry", (20, 0), 500),
        FruitAppeared("strawberry", (0, 0)),
    ]


def test_speed_climbs_with_the_score_and_drops_at_a_death_which_leaves_the_fruit():
    game = rush(rules={"points": {"pellet": 5000}}, sue=Ghost(start=5, speed=50))
    wait_for(game, FruitAppeared)
    run(game, 4)
    assert (game.score, game.pacman.speed) == (10_000, 7.5 * 1.2)
    wait_for(game, PacmanDied)
    wait_for(game, PlayStarted)
    assert (game.pacman.speed, game.fruit.position) == (7.5 * 1.1, (18, 0))


def test_the_chain_grows_while_the_fright_is_kept_alive():
    ghosts = {f"ghost{number}": Ghost(start=start, wakes_within=0.5) for number, start in enumerate([2, 2, 2, 1, 1, 1])}
    game = rush([(9, 0), (1, 0)], **ghosts)
    assert [event.points for event in only(GhostEaten, run(game, 90))] == [200, 400, 800, 1600, 2400, 3200]


def test_only_five_minutes_of_play_end_it():
    game = Game(levels=rush_sequence(20261225))
    played = deaths = 0
    while not game.over:
        played += game.playing
        events = game.step()
        deaths += len(only(PacmanDied, events))
    assert (played, events[-1]) == (5 * 60 * 60, GameOver(game.score))
    assert deaths > 3


def test_a_seed_gives_its_maze_and_the_game_pickles():
    one, again, other = (Game(levels=rush_sequence(seed)) for seed in (1, 1, 2))
    assert one.pellets == again.pellets != other.pellets
    ticks_until(one, lambda: one.score)
    assert run(pickle.loads(pickle.dumps(one)), 600) == run(one, 600)

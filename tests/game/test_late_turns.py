"""A turn that is pressed just after its junction."""

import pytest
from arena import DIFFICULTIES, DOWN, LEFT, UP, assert_on_own_graph, level, play, room, run, ticks_until

TWO_TURNS = level(
    """
    1 - - 2 - - 3 - - 4
    . . . | . . | . . .
    . . . | . . | . . .
    5 - - 6 . . 7 . . .
    """,
    [(0, 3), (6, 1)],
    pacman_start=4,
)


def past_the_junction(ticks, difficulty="medium", **rules):
    game = play(TWO_TURNS, difficulty, **rules)
    ticks_until(game, lambda: game.pacman.position[0] <= 6)
    run(game, ticks - 1, LEFT)
    return game


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("late", [1, 2, 3, 4])
def test_it_is_taken_and_skips_no_pellet(late, difficulty):
    game = past_the_junction(late, difficulty)
    for _ in range(40):
        game.step(DOWN, late_ticks=4)
        assert_on_own_graph(game.pacman)
    assert (game.pacman.position, game.pellets) == ((6, 3), {(0, 3)})


def test_it_costs_no_time():
    game = past_the_junction(3)
    game.step(DOWN, late_ticks=4)
    assert game.pacman.position == (6, 3 / 8)


@pytest.mark.parametrize(("late", "allowed"), [(5, {"late_ticks": 4}), (2, {}), (2, {"late_ticks": 1})])
def test_later_than_is_allowed_it_waits_for_the_next_junction(late, allowed):
    game = past_the_junction(late)
    for _ in range(60):
        game.step(DOWN, **allowed)
    assert game.pacman.position == (3, 3)


def test_a_key_with_no_turn_behind_him_changes_nothing():
    game = past_the_junction(2)
    game.step(UP, late_ticks=4)
    assert (game.pacman.position, game.pacman.direction) == ((5.75, 0), LEFT)


def test_the_nearer_of_two_junctions_is_meant():
    game = play(level(room(9, 3), [(0, 2)], pacman_start=9), pacman={"speed": 200})
    ticks_until(game, lambda: game.pacman.position[0] < 6.4)
    game.step(DOWN, late_ticks=4)
    assert game.pacman.position[0] == 6

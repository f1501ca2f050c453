"""Pac-Man's turns, and portals."""

import pytest
from arena import DOWN, LEFT, RIGHT, UP, assert_on_own_graph, level, play, row, run, ticks_until

from pacman_nodes import LevelNodes

COMB = level(
    """
    1 - - - - - 2 - - - - - 3
    . . . . . . | . . . . . .
    . . . . . . 4 - 5 . . . .
    """,
    [(8, 2)],
    pacman_start=3,
)
TUNNEL = level(
    """
    1 - 2 - - - - - 3
    . . | . . . . . .
    . . 4 . . . . . .
    """,
    [(2, 2)],
    pacman_start=2,
    portals=((1, 3),),
)
HAIRPIN = level(
    """
    1 - - 2 - - 3
    . . . . . . |
    4 - - - - - 5
    """,
    [(6, 1)],
    pacman_start=2,
    portals=((1, 4, LEFT, LEFT),),
)


def go_left_to(game, col):
    ticks_until(game, lambda: game.pacman.position[0] <= col)


def test_he_keeps_going_when_steered_into_a_wall_and_stops_at_the_end():
    game = play(COMB)
    run(game, 16, UP)
    assert game.pacman.position == (10, 0)
    run(game, 200, UP)
    assert (game.pacman.position, game.pacman.direction, game.pacman.speed) == ((0, 0), LEFT, 0)
    run(game, 8, RIGHT)
    assert game.pacman.position == (1, 0)


@pytest.mark.parametrize(("tapped_at", "ends_at"), [(6.1, (6, 2)), (8, (6, 2)), (9, (0, 0))])
def test_a_tap_of_one_tick_is_remembered_for_a_short_while(tapped_at, ends_at):
    game = play(COMB)
    go_left_to(game, tapped_at + 0.1)
    game.step(DOWN)
    run(game, 120)
    assert game.pacman.position == ends_at


def test_a_held_key_turns_him_however_long_it_waits():
    game = play(COMB)
    run(game, 120, DOWN)
    assert game.pacman.position == (6, 2)


def test_a_later_key_replaces_a_remembered_turn():
    game = play(COMB)
    go_left_to(game, 7)
    game.step(DOWN)
    game.step(LEFT)
    run(game, 120)
    assert game.pacman.position == (0, 0)


@pytest.mark.parametrize("after", [1, 7, 8, 47, 48, 49])
def test_he_reverses_at_any_moment(after):
    game = play(COMB)
    run(game, after)
    col = game.pacman.position[0]
    game.step(RIGHT)
    assert (game.pacman.position, game.pacman.direction) == ((col + 0.125, 0), RIGHT)


def test_a_start_on_the_far_node_of_a_path_runs_on_like_any_other():
    class Arriving(LevelNodes):
        def set_pac_node(self):
            return (4, 0), 3

    game = play(level(row(0, 4, 8), [(8, 0)], base=Arriving))
    run(game, 8)
    assert game.pacman.position == (3, 0)


@pytest.mark.parametrize("speed", [1, 37, 80, 133.3, 299, 300])
def test_no_speed_skips_a_pellet_or_a_turn(speed):
    stairs = level("1 2 . .\n. 3 4 .\n. . 5 6", [(1, 0), (1, 1), (2, 1), (2, 2), (3, 2)], pacman_start=1)
    game = play(stairs, pacman={"speed": speed, "cornering": True})
    for _ in range(4000):
        game.step(DOWN if game.pacman.next_node.number in (2, 4) and game.pacman.direction is RIGHT else RIGHT)
        if not game.playing:
            break
    assert game.score == 50


def test_a_portal_is_five_tiles_long_and_sideways_keys_do_nothing_in_it():
    game = play(TUNNEL)
    ticks_until(game, lambda: game.pacman.in_portal)
    for tick in range(39):
        game.step((UP, DOWN)[tick % 2])
        assert_on_own_graph(game.pacman)
    assert (game.pacman.position, game.pacman.direction) == ((8, 0), LEFT)


@pytest.mark.parametrize("depth", [0, 1, 19, 20, 21, 39, 40])
def test_he_can_turn_round_anywhere_in_a_portal(depth):
    game = play(TUNNEL)
    run(game, 16 + depth)
    run(game, depth + 8, RIGHT)
    assert game.pacman.position == (1, 0)


def test_walking_past_a_portal_does_not_take_it():
    game = play(level(row(0, 3, 6, 9), [(9, 0)], pacman_start=4, power=[(0, 0)], portals=((2, 3, UP, DOWN),)))
    run(game, 71)
    assert game.pacman.position == (0.125, 0)


def test_a_held_key_carries_him_through_a_portal_whose_mouths_face_the_same_way():
    game = play(HAIRPIN)
    run(game, 24 + 40 + 16, LEFT)
    assert (game.pacman.position, game.pacman.direction) == ((2, 2), RIGHT)


def test_a_key_first_pressed_inside_such_a_portal_does_not_trap_him_in_the_middle():
    game = play(HAIRPIN)
    run(game, 24 + 5)
    run(game, 35 + 8, LEFT)
    assert game.pacman.position == (1, 2)


def test_he_can_turn_round_in_the_far_half_of_such_a_portal():
    game = play(HAIRPIN)
    run(game, 24 + 29, LEFT)
    game.step()
    run(game, 30 + 8, LEFT)
    assert game.pacman.position == (1, 0)

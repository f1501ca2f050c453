import pytest
from arena import ALWAYS_ATTACK, DIFFICULTIES, FLEE, LEFT, RIGHT, UP, level, only, play, row, run, wait_for
from hypothesis import example, given
from hypothesis import strategies as st

from pacman_nodes.events import GhostEaten, PacmanDied, PowerPelletEaten

SPEEDS = st.floats(1, 300) | st.just(300)
CORRIDOR = level(row(0, 13), [(0, 0)], pacman_start=2, ghost_starts={"blinky": 1})


def across(way):
    """Two nodes that only a portal joins. Pac-Man's tail leads to a pellet that he does not go for."""
    maze = "3 . . . . . . .\n| . . . . . . .\n1 . . . . . . 2"
    return level(maze, [(0, 0)], pacman_start=1, ghost_starts={"blinky": 2}, portals=((1, 2, LEFT, way),))


PORTALS = {way: across(way) for way in (RIGHT, LEFT, UP)}


def assert_they_meet_on_time(stage, tiles, pacman, ghost, delay):
    """They start `tiles` apart and head on. The delay shifts the point in a tick at which they touch."""
    ghosts = {"speed": ghost, "tunnel_speed": ghost, "stay_put": delay / 60}
    game = play(stage, pacman={"speed": pacman}, ghosts=ghosts, modes={"cycle": [3600]})
    gap, ticks = tiles * 640, 0  # in the distance of one tick at one per cent
    while gap >= 0.6 * 640 - 1e-6:
        ticks += 1
        gap -= (round(pacman * 10) + (round(ghost * 10) if ticks > delay else 0)) / 10
    assert not only(PacmanDied, run(game, ticks - 1))
    assert only(PacmanDied, game.step())


@given(SPEEDS, SPEEDS, st.integers(0, 6))
@example(300, 300, 0)
def test_head_on_actors_meet_at_every_offset_and_speed(pacman, ghost, delay):
    assert_they_meet_on_time(CORRIDOR, 13, pacman, ghost, delay)


@pytest.mark.parametrize("far_mouth", PORTALS)
@given(SPEEDS, SPEEDS, st.integers(0, 6))
@example(300, 300, 0)
def test_they_meet_across_a_portal(far_mouth, pacman, ghost, delay):
    assert_they_meet_on_time(PORTALS[far_mouth], 5, pacman, ghost, delay)


def test_nobody_is_caught_through_a_wall():
    lanes = level(
        "1 - - - - - - - 2\n. 3 - - - - - 4 .", [(0, 0), (8, 0)], pacman_start=(1, 2), ghost_starts={"blinky": 3}
    )
    game = play(lanes, lives=1)
    for _ in range(10):
        run(game, 20, LEFT)
        run(game, 20, RIGHT)
    assert game.lives == 1


def test_a_crossing_does_not_touch_the_path_that_it_seems_to_pass_over():
    maze = "1 - - 2 . 3 . 4 - 5\n. . . . . | . . . .\n. . . . . 6 . . . ."
    stage = level(
        maze,
        [(0, 0)],
        pacman_start=2,
        pacman_direction=RIGHT,
        ghost_starts={"blinky": 3},
        portals=((2, 4, RIGHT, LEFT),),
    )
    game = play(stage, ghosts={"stay_put": 60})
    run(game, 100)
    assert (game.pacman.position, game.lives) == ((9, 0), 3)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_ghost_touched_on_the_tick_of_the_power_pellet_is_eaten(difficulty):
    # After 16 ticks he is on the pellet, and the ghost has come within reach for the first time.
    stage = level(row(0, 4, 9), [(9, 0)], [(2, 0)], pacman_start=2, ghost_starts={"blinky": 1})
    game = play(stage, difficulty, ghosts={"speed": 64}, elroy=None)
    assert not run(game, 15)
    events = game.step()
    assert only(PowerPelletEaten, events)
    assert only(GhostEaten, events)
    assert (game.ghosts["blinky"].mode, game.lives) == (FLEE, 3)


def test_two_ghosts_at_once_cost_one_life():
    stage = level(row(0, 4, 8), [(0, 0)], pacman_start=2, pacman_direction=UP, ghost_starts={"blinky": 1, "pinky": 3})
    game = play(stage, modes=ALWAYS_ATTACK)
    assert wait_for(game, PacmanDied).position == (4, 0)
    assert game.lives == 2

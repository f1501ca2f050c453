"""The 1980 game's targets and quirks."""

import pytest
from arena import (
    ALWAYS_ATTACK,
    DOWN,
    FLEE,
    LEFT,
    RIGHT,
    SCATTER,
    UP,
    builtin,
    level,
    pace,
    play,
    room,
    row,
    run,
    sandbox,
    ticks_until,
    wait_for,
)

from pacman_nodes.events import GhostEaten, PelletEaten, PlayStarted, PowerPelletEaten
from pacman_nodes.game.game import world_of
from pacman_nodes.game.ghosts.movement import WAITING, GhostMovement
from pacman_nodes.maze.graph import units
from pacman_nodes.maze.modes import Phase

# The ghost, Pac-Man's tile and facing, Blinky's tile, the ghost's tile, and the target with and without the quirk.
TARGETS = [
    ("blinky", (6, 23), UP, (21, 5), (21, 5), (6, 23), (6, 23)),
    ("blinky", (26, 29), RIGHT, (12, 11), (12, 11), (26, 29), (26, 29)),
    ("pinky", (15, 23), LEFT, (21, 5), (6, 5), (11, 23), (11, 23)),
    ("pinky", (15, 23), RIGHT, (21, 5), (6, 5), (19, 23), (19, 23)),
    ("pinky", (6, 14), DOWN, (21, 5), (6, 5), (6, 18), (6, 18)),
    ("pinky", (6, 14), UP, (21, 5), (6, 5), (2, 10), (6, 10)),
    ("pinky", (21, 20), UP, (9, 11), (18, 17), (17, 16), (21, 16)),
    ("pinky", (1, 1), UP, (21, 5), (6, 5), (-3, -3), (1, -3)),
    ("pinky", (26, 29), DOWN, (21, 5), (6, 5), (26, 33), (26, 33)),
    ("pinky", (26, 14), RIGHT, (21, 5), (6, 5), (30, 14), (30, 14)),
    ("inky", (15, 23), LEFT, (18, 17), (9, 17), (8, 29), (8, 29)),
    ("inky", (15, 23), RIGHT, (18, 17), (9, 17), (16, 29), (16, 29)),
    ("inky", (6, 14), DOWN, (6, 5), (21, 20), (6, 27), (6, 27)),
    ("inky", (6, 14), UP, (6, 20), (21, 20), (2, 4), (6, 4)),
    ("inky", (21, 8), UP, (12, 11), (1, 29), (26, 1), (30, 1)),
    ("inky", (10, 5), RIGHT, (12, 5), (21, 20), (12, 5), (12, 5)),
    ("inky", (1, 1), UP, (26, 29), (9, 17), (-28, -31), (-24, -31)),
    ("inky", (26, 29), RIGHT, (1, 1), (9, 17), (55, 57), (55, 57)),
    ("clyde", (21, 5), LEFT, (12, 11), (6, 26), (21, 5), (21, 5)),
    ("clyde", (14, 5), RIGHT, (12, 11), (6, 5), (14, 5), (14, 5)),
    ("clyde", (13, 5), RIGHT, (12, 11), (6, 5), (0, 31), (0, 31)),
    ("clyde", (12, 11), UP, (21, 5), (6, 5), (12, 11), (12, 11)),
    ("clyde", (12, 10), UP, (21, 5), (6, 5), (0, 31), (0, 31)),
    ("clyde", (26, 14), RIGHT, (12, 11), (1, 14), (26, 14), (26, 14)),
]


def stand(game, name, tile, facing):
    body = world_of(game).manager.entities[name].body
    x, y = units(tile)
    body.take(type(body.edge)(1, 1, facing, facing, 0, x, y, x, y))


def die(game):
    """Lose a life in a sandbox, where no ghost can get at him."""
    world = world_of(game)
    world.deaths += 1
    world.freeze(Phase.DYING, 0)
    wait_for(game, PlayStarted)


def waits(game, name):
    return world_of(game).manager.entities[name][GhostMovement].task is WAITING


@pytest.mark.parametrize(("name", "pacman", "facing", "blinky", "own", "with_quirk", "without"), TARGETS)
def test_targets(name, pacman, facing, blinky, own, with_quirk, without):
    for aims, target in (({}, with_quirk), ({"overflow_quirk": False}, without)):
        game = play(builtin(1), "arcade", modes=ALWAYS_ATTACK, aims=aims)
        stand(game, "pacman", pacman, facing)
        stand(game, "blinky", blinky, LEFT)
        stand(game, name, own, LEFT)
        assert game.ghosts[name].target == target


def test_scatter_targets():
    targets = [ghost.target for ghost in play(builtin(1), "arcade").ghosts.values()]
    assert targets == [(25, -4), (2, -4), (27, 31), (0, 31)]


@pytest.mark.parametrize(
    ("corner", "way"), [((0, 0), UP), ((4, 0), UP), ((0, 4), LEFT), ((4, 4), DOWN), ((4, 2), RIGHT)]
)
def test_ties_go_up_left_down_right(corner, way):
    stage = level(room(5, 5), [(4, 4)], pacman_start=1, ghost_starts={"pinky": 13}, scatter_targets={"pinky": corner})
    game = play(stage, "arcade")
    game.step()
    assert game.ghosts["pinky"].direction is way


@pytest.mark.parametrize(("stay", "way"), [(0.1, UP), (0, DOWN)])
def test_a_ghost_chooses_a_tile_before_the_junction(stay, way):
    # Pac-Man crosses Blinky's row on tick 20. Unless he waits, Blinky chooses on tick 16 and turns on tick 24.
    maze = ". . . 1 . 6\n. . . | . |\n. . . | . |\n2 - - 3 . |\n. . . | . |\n. . . | . |\n. . . 4 . 5"
    stage = level(maze, [(5, 0)], pacman_start=5, ghost_starts={"blinky": 2})
    ghosts = {"speed": 80, "stay_put": stay}
    game = play(stage, "arcade", modes=ALWAYS_ATTACK, ghosts=ghosts, pacman={"speed": 84}, elroy=None)
    run(game, 32)
    assert game.ghosts["blinky"].direction is way


def test_a_reversal_waits_for_the_next_tile_centre():
    game = play(sandbox(), "arcade", modes={"cycle": [0.1, 9]}, ghosts={"speed": 80})
    cols = []
    for _ in range(16):
        game.step()
        cols.append(game.ghosts["blinky"].position[0])
    assert (min(cols), cols[-1]) == (3, 3.5)


@pytest.mark.parametrize(("key", "way"), [(None, LEFT), (LEFT, RIGHT)])
def test_a_ghost_comes_out_to_the_left_unless_a_reversal_was_signalled(key, way):
    game = play(sandbox(), "arcade")
    ticks_until(game, lambda: game.ghosts["pinky"].position[0] != 4.5, key)
    assert game.ghosts["pinky"].direction is way


def test_eating_stalls_him():
    game = play(sandbox(), "arcade")
    wait_for(game, PowerPelletEaten, LEFT)
    assert [pace(game, game.pacman) for _ in range(4)] == [0, 0, 0, 90]
    game = play(sandbox(), "arcade")
    wait_for(game, PelletEaten, RIGHT)
    run(game, 90)
    assert game.pacman.position == (23, 0)


@pytest.mark.parametrize(("pressed_on", "gain"), [(0, 0.5), (30, 0.25), (31, 0.125)])
def test_an_early_turn_gains_up_to_half_a_tile(pressed_on, gain):
    game = play(level("1 - - - 2\n" + "| . . . .\n" * 4 + "3 . . . .", [(0, 5)], pacman_start=2), "arcade")
    run(game, pressed_on)
    run(game, 48 - pressed_on, DOWN)
    assert game.pacman.position == (0, 2 + gain)


def test_after_a_death_one_counter_frees_them_all():
    game = play(sandbox(), "arcade")
    die(game)
    # The shared counter stops at 32, and then Clyde's own has to reach 60.
    for name, eaten in (("pinky", 7), ("inky", 17), ("clyde", 92)):
        ticks_until(game, lambda name=name: not waits(game, name), RIGHT)
        assert 244 - game.pellets_left == eaten


def test_a_shared_limit_of_nothing_frees_a_ghost_at_once():
    game = play(sandbox(), "arcade", release={"dot_counters": {"after_death": {"pinky": 0}}})
    die(game)
    assert (waits(game, "pinky"), waits(game, "inky")) == (False, True)


def test_elroy_hunts_through_scatter_but_after_a_death_waits_for_clyde():
    game = play(sandbox(), "arcade", elroy={"pellets_left_1": 244}, modes={"cycle": [3600]})
    blinky = game.ghosts["blinky"]
    assert (blinky.mode, blinky.target) == (SCATTER, (10, 0))
    die(game)
    assert ticks_until(game, lambda: blinky.target == (10, 0)) == 3 * 240
    assert not waits(game, "clyde")


def test_eyes_run_on_while_the_points_for_the_next_ghost_show():
    stage = level(row(0, 9, 10, 40), [(40, 0)], [(1, 0)], pacman_start=1, ghost_starts={"blinky": 2, "pinky": 3})
    game = play(stage, "arcade", pauses={"ghost_eaten": 1}, ghosts={"fright_speed": 30, "flee_speed": 1})
    first = game.ghosts[wait_for(game, GhostEaten).ghost]
    assert (first.mode, pace(game, first)) == (FLEE, 0)
    second = game.ghosts[wait_for(game, GhostEaten).ghost]
    assert (game.playing, pace(game, first), pace(game, second)) == (False, 1, 0)


def test_patterns_work_because_luck_restarts_with_each_level():
    def blue_trail(game):
        wait_for(game, PowerPelletEaten, LEFT)
        return [(game.step(), game.ghosts["pinky"].position)[1] for _ in range(150)]

    maze = "101 - - 102 . . . . .\n.\n" + room(9, 9)
    stage = level(maze, [(3, 0)], [(0, 0)], pacman_start=(101, 102), ghost_starts={"pinky": 41})
    game = play(stage, "arcade", start_level=3)
    first = blue_trail(game)
    wait_for(game, PlayStarted, RIGHT)
    assert game.level_number == 4
    assert blue_trail(game) == first
    assert blue_trail(play(stage, "arcade", seed=1, start_level=3)) != first

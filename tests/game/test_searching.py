"""What a search needs: moves from tile to tile, copies with other chances, and distances."""

import random

import pytest
from arena import DIFFICULTIES, DOWN, LEFT, RIGHT, UP, level, only, play, room, row, run, snapshot, ticks_until

from pacman_nodes import At, Direction, Game, Gate, Ghost, Goal
from pacman_nodes.events import PacmanDied, PlayStarted

RING = """
    1 - - - 2 - - - 3 . 7
    | . . . | . . . | . |
    4 - - - 5 - - - 6 . 8
"""


def ring(**attributes):
    return level(RING, [(8, 2)], **{"pacman_start": 3, **attributes})


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_an_advance_is_that_many_steps_and_ends_by_a_centre(difficulty):
    game, rng = Game(difficulty=difficulty), random.Random(1)
    twin, seen = game.copy(), []
    while not game.over:
        pacman = game.pacman
        is_just_past_node = pacman.tile == pacman.node.position != pacman.position
        direction = pacman.direction if is_just_past_node else rng.choice(pacman.ways)
        orders = {"blinky": rng.choice(list(Direction))}
        events = game.advance(direction, orders)
        assert game.tick > twin.tick
        assert [event for _ in range(game.tick - twin.tick) for event in twin.step(direction, ghosts=orders)] == events
        assert snapshot(twin) == snapshot(game)
        (col, row), tile = game.pacman.position, game.pacman.tile
        assert game.over or abs(col - tile[0]) + abs(row - tile[1]) < 0.3
        seen += events
    assert len(only(PacmanDied, seen)) == len(only(PlayStarted, seen)) == 3
    assert game.advance(LEFT) == []


def test_each_advance_is_one_tile_also_when_he_turns_round():
    game, tiles = play(ring(), pacman={"speed": 70}), []
    for direction in (LEFT, LEFT, RIGHT, LEFT, LEFT, DOWN, DOWN, DOWN):
        game.advance(direction)
        tiles.append(game.pacman.tile)
    assert tiles == [(7, 0), (6, 0), (7, 0), (6, 0), (5, 0), (4, 0), (4, 1), (4, 2)]


@pytest.mark.parametrize("cornering", [False, True])
@pytest.mark.parametrize("speed", [33, 79, 80, 97, 170, 300])
def test_the_key_decides_the_way_from_his_tile_at_every_speed(speed, cornering):
    tiles = [(col, row) for col in range(4) for row in range(4)]
    maze = level(room(4, 4), tiles, pacman_start=1, goal=Goal(survive=999))
    game = play(maze, pacman={"speed": speed, "cornering": cornering, "pellet_stall_ticks": 1})
    rng, tile = random.Random(speed), (0, 0)
    for _ in range(150):
        way = rng.choice([way for way in Direction if (tile[0] + way.dx, tile[1] + way.dy) in tiles])
        tile = tile[0] + way.dx, tile[1] + way.dy
        game.advance(way)
        assert game.pacman.tile == tile


@pytest.mark.parametrize("speed", [79, 80])
def test_he_can_turn_round_where_a_one_way_path_begins(speed):
    game = play(ring(one_way=((2, 1),)), pacman={"speed": speed})
    for direction in (LEFT, LEFT, LEFT, LEFT, RIGHT):
        game.advance(direction)
    assert game.pacman.tile == (5, 0)


@pytest.mark.parametrize("speed", [79, 80])
@pytest.mark.parametrize("col", [4, 6])
def test_turning_round_on_a_switch_works_it_once(speed, col):
    game = play(ring(door=Gate([(4, 5)], switches=[At(col, 0)])), pacman={"speed": speed})
    for direction in [LEFT] * (8 - col) + [RIGHT]:
        game.advance(direction)
    assert (game.pacman.tile, game.gates) == ((col + 1, 0), {"door": True})


def test_against_a_wall_it_takes_a_tiles_time():
    game = play(ring(pacman_direction=UP))
    before = game.tick
    assert (game.advance(UP), game.tick - before, game.pacman.position) == ([], 8, (8, 0))


def test_a_seed_gives_a_copy_other_chances_and_leaves_the_game_alone():
    def future(game):
        run(game, 900)
        return snapshot(game)

    game = Game(difficulty="easy", seed=7)
    futures = [future(game.copy(seed=seed)) for seed in (1, 1, 2, 7)]
    assert futures[0] == futures[1] != futures[2]
    assert futures[3] != future(game.copy()) == future(game)


@pytest.mark.parametrize(
    ("start", "end", "tiles"),
    [
        ((0, 0), (0, 0), 0),
        ((1, 0), (2.5, 0), 1.5),
        ((2.5, 0), (1, 0), 1.5),
        ((2, 0), (2, 2), 6),
        ((0, 0), (8, 0), 5),
        ((-1, 0), (7, 0), 5),
        ((0, 1), (9.5, 0), 4.5),
        ((0, 0), (10, 1), None),
        ((0, 0), (1, 1), None),
    ],
)
def test_distances(start, end, tiles):
    assert play(ring(portals=((1, 3),))).distance(start, end) == tiles


def test_distances_go_by_the_entity_and_the_gates():
    game = play(
        ring(sue=Ghost(start=1), ghost_one_way=((2, 5),), door=Gate([(2, 3)], cycle=(1, 9)), pacman_start=4),
        pacman={"shield": 9},
    )
    assert [game.distance((4, 1.5), (4, 1), entity) for entity in ("pacman", "sue")] == [0.5, 11.5]
    assert [game.distance((4, 0), end) for end in ((8, 0), (6, 0))] == [8, None]
    assert game.distance((6, 0), (4, 0)) == 2
    run(game, 60)
    assert game.distance((4, 0), (8, 0)) == 4
    with pytest.raises(ValueError, match="pacman, sue"):
        game.distance((0, 0), (4, 0), "inky")


def test_every_place_that_an_actor_is_in_has_a_distance():
    game = play(level(row(0, 3, 6), [(3, 0)], pacman_start=1, pacman_direction=LEFT, portals=((1, 3),)))
    ticks_until(game, lambda: game.pacman.position[0] < 0)
    while game.pacman.position != (4, 0):
        gone = game.distance((0, 0), game.pacman.position)
        assert 0 < gone <= 5.5
        game.step()

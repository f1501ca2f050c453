"""The cycle of modes, fright, and leaving and returning to the home."""

from itertools import groupby

import pytest
from arena import (
    ALWAYS_ATTACK,
    ATTACK,
    DIFFICULTIES,
    FLEE,
    FREIGHT,
    GHOSTS,
    LEFT,
    RIGHT,
    SCATTER,
    UP,
    assert_on_own_graph,
    builtin,
    level,
    only,
    pace,
    play,
    row,
    run,
    sandbox,
    ticks_until,
    wait_for,
)

from pacman_nodes import Game
from pacman_nodes.events import GhostEaten, ModeChanged, PacmanDied, PlayStarted, PowerPelletEaten
from pacman_nodes.game.game import world_of
from pacman_nodes.game.ghosts.mode_cycle import frighten
from pacman_nodes.game.ghosts.movement import ROAMING, GhostMovement


def spells(game, ticks):
    """Blinky's modes over the next ticks, each with its length."""
    modes = []
    for _ in range(ticks):
        modes.append(game.ghosts["blinky"].mode)
        game.step()
    return [(mode, len(list(same))) for mode, same in groupby(modes)]


@pytest.mark.parametrize(
    ("cycle", "expected"),
    [
        ([1, 2], [(SCATTER, 60), (ATTACK, 120), (SCATTER, 60), (ATTACK, 120)]),
        ([2, 1, 0.5, 1], [(SCATTER, 120), (ATTACK, 60), (SCATTER, 30), (ATTACK, 60), (SCATTER, 30), (ATTACK, 60)]),
        ([1, 1, 1], [(SCATTER, 60), (ATTACK, 60), (SCATTER, 60), (ATTACK, 180)]),
        ([0], [(ATTACK, 360)]),
        ([0, 1], [(ATTACK, 360)]),
        ([0, 0], [(ATTACK, 360)]),
        ([1, 0], [(SCATTER, 360)]),
        ([1, 0, 2], [(SCATTER, 180), (ATTACK, 180)]),
    ],
)
def test_the_cycle(cycle, expected):
    assert spells(play(sandbox(), modes={"cycle": cycle}), 360) == expected


@pytest.mark.parametrize(("after_fright", "rest"), [("restart", (SCATTER, 60)), ("resume", (ATTACK, 104))])
def test_after_fright_the_cycle_restarts_or_resumes(after_fright, rest):
    game = play(sandbox(), modes={"cycle": [1, 2], "after_fright": after_fright}, fright={"seconds": 3})
    run(game, 60)
    wait_for(game, PowerPelletEaten, LEFT)  # 16 ticks into ATTACK
    assert spells(game, 400)[:2] == [(FREIGHT, 180), rest]


def test_a_change_of_mode_is_reported_and_turns_a_ghost_round():
    game = play(sandbox(ghosts=("blinky",)), modes={"cycle": [0.25, 9]})
    run(game, 14)
    assert game.ghosts["blinky"].direction is LEFT
    assert game.step() == [ModeChanged("blinky", ATTACK)]
    assert game.ghosts["blinky"].direction is RIGHT


def test_a_reversal_on_a_one_way_edge_waits_until_it_is_legal():
    maze = "1 - - - - - - - 2\n.\n3 - - - - - - - 4\n| . . . . . . . |\n5 - - - - - - - 6"
    stage = level(
        maze,
        [(8, 0)],
        pacman_start=1,
        pacman_direction=UP,
        ghost_starts={"blinky": 3},
        ghost_one_way=((3, 4),),
        scatter_targets={"blinky": 4},
    )
    game = play(stage, modes={"cycle": [0.2, 9]})
    blinky = game.ghosts["blinky"]
    ticks_until(game, lambda: blinky.direction is UP)
    assert blinky.position == pytest.approx((8, 3), abs=0.2)


def test_a_ghost_who_waits_on_his_node_through_a_change_of_mode_does_not_turn_round_later():
    stage = level(row(0, 30), [(30, 0)], pacman_start=(1, 2), ghost_starts={"pinky": 2})
    game = play(stage, modes={"cycle": [0.2, 9]}, release={"waits": {"pinky": 0.5}})
    run(game, 29 + 40)
    assert game.ghosts["pinky"].position == (25.5, 0)


def test_a_power_pellet_turns_everyone_blue_slow_and_round_even_in_the_home():
    game = play(sandbox(), release={"waits": {"pinky": 9, "inky": 9, "clyde": 9}})
    wait_for(game, PowerPelletEaten, LEFT)
    assert [(ghost.mode, ghost.at_home) for ghost in game.ghosts.values()] == [(FREIGHT, False), *[(FREIGHT, True)] * 3]
    assert game.ghosts["blinky"].direction is RIGHT
    assert pace(game, game.ghosts["blinky"]) == 48
    assert pace(game, game.pacman) == 88


def test_a_second_power_pellet_restarts_the_timer():
    game = play(sandbox(power=((8, 0), (1, 0))))
    wait_for(game, PowerPelletEaten, LEFT)
    wait_for(game, PowerPelletEaten, LEFT)
    assert game.fright_ticks_left == 420
    assert spells(game, 500)[0] == (FREIGHT, 420)


def queue(power):
    """Four ghosts asleep in a row, in Pac-Man's way."""
    starts = dict(zip(GHOSTS, (2, 3, 4, 5), strict=True))
    return level(row(0, 4, 8, 12, 16, 30), [(30, 0)], power, pacman_start=1, ghost_starts=starts)


@pytest.mark.parametrize(
    ("power", "points"), [([(1, 0)], [200, 400, 800, 1600]), ([(1, 0), (10, 0)], [200, 400, 200, 400])]
)
def test_the_score_chain_doubles_and_starts_again_with_each_power_pellet(power, points):
    game = play(queue(power), ghosts={"stay_put": 60, "rest": 60})
    assert [event.points for event in only(GhostEaten, run(game, 150))] == points
    assert game.score == sum(points) + 50 * len(power)


def test_a_power_pellet_does_nothing_to_a_ghost_in_flee():
    game = play(queue([(1, 0), (6, 0)]), ghosts={"stay_put": 60, "rest": 60})
    wait_for(game, GhostEaten)
    wait_for(game, PowerPelletEaten)
    assert game.ghosts["blinky"].mode is FLEE


def test_a_revived_ghost_alone_is_dangerous_again_and_scatters_afresh():
    stage = level(row(0, 4, 9, 30), [(30, 0)], [(1, 0)], pacman_start=1, ghost_starts={"blinky": 2, "pinky": 4})
    game = play(stage, ghosts={"stay_put": 60, "rest": 1}, modes={"cycle": [0.1, 9]})
    wait_for(game, GhostEaten)
    run(game, 1)
    assert ticks_until(game, lambda: game.ghosts["blinky"].mode is not FLEE, LEFT) == 60
    assert [ghost.mode for ghost in game.ghosts.values()] == [SCATTER, FREIGHT]
    assert wait_for(game, PacmanDied, RIGHT).ghost == "blinky"
    assert game.ghosts["pinky"].mode is FREIGHT


def test_the_pause_for_an_eaten_ghost_stops_every_timer():
    game = play(queue([(1, 0)]), ghosts={"stay_put": 60}, pauses={"ghost_eaten": 0.5}, pacman={"shield": 5})
    wait_for(game, GhostEaten)
    before = game.fright_ticks_left, game.shield_ticks_left, game.pacman.position
    assert ticks_until(game, lambda: game.playing) == 30
    assert (game.fright_ticks_left, game.shield_ticks_left, game.pacman.position) == before


def test_ghosts_leave_one_after_another_after_their_waits():
    game = play(sandbox(), release={"waits": {"pinky": 1, "inky": 4, "clyde": 7}})
    left = {}
    for tick in range(1, 600):
        game.step()
        left |= {name: tick for name, ghost in game.ghosts.items() if not ghost.at_home and name not in left}
    # At 16 ticks a tile: 3 tiles from the middle, and 5 from the side, after the rest of a bounce.
    assert (left["blinky"], left["pinky"]) == (1, 59 + 48)
    assert 239 + 80 <= left["inky"] <= 239 + 80 + 16
    assert 419 + 80 <= left["clyde"] <= 419 + 80 + 16


def test_inky_and_clyde_bounce_on_their_own_nodes():
    game = play(builtin(1), release={"waits": {"inky": 9, "clyde": 9}})
    places = {"inky": set(), "clyde": set()}
    for _ in range(64):
        game.step()
        for name, seen in places.items():
            seen.add(game.ghosts[name].position)
    assert (min(places["inky"]), max(places["inky"])) == ((11.5, 13.5), (11.5, 14.5))
    assert (min(places["clyde"]), max(places["clyde"])) == ((15.5, 13.5), (15.5, 14.5))


def test_on_easy_the_ghosts_stay_put_for_five_seconds_of_every_life():
    game = Game(levels=builtin(1), difficulty="easy")
    for _ in range(2):
        wait_for(game, PlayStarted, limit=20_000)
        starts = [ghost.position for ghost in game.ghosts.values()]
        assert ticks_until(game, lambda s=starts: [ghost.position for ghost in game.ghosts.values()] != s) == 301


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("name", ["blinky", "inky"])
def test_an_eaten_ghost_gets_home_by_the_shortest_way_from_every_edge_and_comes_out_again(number, name):
    start = play(builtin(number), ghosts={"flee_speed": 300, "home_speed": 300}, pacman={"shield": 3600})
    ticks_until(start, lambda: not start.ghosts[name].at_home)
    known = world_of(start).board.ghosts[name]
    for edge in known.roaming_area.edges():
        game = start.copy()
        world, view = world_of(game), game.ghosts[name]
        ghost = world.manager.entities[name]
        ghost.body.edge, ghost.body.offset = edge, edge.length // 3
        ways = [edge.length - ghost.body.offset + known.way_home.distance[edge.target]]
        if known.homeward.way_back(edge):
            ways.append(ghost.body.offset + known.way_home.distance[edge.source])
        ghost[GhostMovement].be_eaten(ghost, world)
        assert ticks_until(game, lambda view=view: view.mode is not FLEE) == -(-min(ways) // 3000)
        assert view.at_home
        ticks_until(game, lambda view=view: not view.at_home, limit=20)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_reversals_at_the_door_and_on_portals_neither_stop_a_ghost_nor_let_him_in(difficulty):
    game = play(
        builtin(3),
        difficulty,
        pacman={"shield": 3600},
        modes=ALWAYS_ATTACK,
        fright={"seconds": 0},
        release={"dot_counters": None},
    )
    world = world_of(game)
    out = set()
    for tick in range(1500):
        if tick % 37 in (0, 5):
            frighten(world)
        game.step()
        for entity, ghost in zip(world.ghosts, game.ghosts.values(), strict=True):
            assert_on_own_graph(ghost)
            assert ghost.speed
            assert not (ghost.at_home and ghost.name in out)
            if entity[GhostMovement].task is ROAMING:
                out.add(ghost.name)
    assert out == set(GHOSTS)

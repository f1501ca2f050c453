"""Each mind on a tiny maze that shows its point."""

import pytest
from arena import (
    ALWAYS_ATTACK,
    DOWN,
    FREIGHT,
    LEFT,
    RIGHT,
    UP,
    builtin,
    level,
    only,
    play,
    room,
    row,
    run,
    ticks_until,
    wait_for,
)

from pacman_nodes.events import PacmanDied
from pacman_nodes.game.bots.builtin import BOTS
from pacman_nodes.game.ghosts.minds import flood
from pacman_nodes.maze.geometry import manhattan

# Blinky starts on 4, and Pac-Man stands on 3. Going right looks nearer, but only the way over the top leads there.
DETOUR = level(
    """
    1 - - - - - 2
    | . . . . . |
    4 - - - 5 . 3
    """,
    [(3, 0)],
    pacman_start=3,
    pacman_direction=DOWN,
    ghost_starts={"blinky": 4},
)
RING = """
    1 - - 2 - - - - - - - - 3
    | . . . . . . . . . . . |
    | . . . . . . . . . . . |
    4 - 5 - - - - - - - - - 6
    """


def hunt(stage, mind, seed=0, **ghosts):
    return play(stage, seed=seed, modes=ALWAYS_ATTACK, ghosts={"mind": mind, **ghosts})


def first_way(game, name="blinky"):
    game.step()
    return game.ghosts[name].direction


@pytest.mark.parametrize(("mind", "way"), [("direct", RIGHT), ("arcade", RIGHT), ("astar", UP), ("flood", UP)])
def test_only_the_searching_minds_see_a_dead_end(mind, way):
    assert first_way(hunt(DETOUR, mind)) is way


@pytest.mark.parametrize(("percent", "least", "most"), [(0, 0, 0), (25, 15, 35), (100, 100, 100)])
def test_the_direct_mind_errs_as_often_as_the_rules_say(percent, least, most):
    ways = [first_way(hunt(DETOUR, "direct", seed, error_percent=percent)) for seed in range(100)]
    assert least <= ways.count(UP) <= most


@pytest.mark.parametrize(("look_ahead", "way"), [(4, RIGHT), (5, UP)])
def test_astar_sees_no_further_than_its_limit(look_ahead, way):
    assert first_way(hunt(DETOUR, "astar", look_ahead=look_ahead)) is way


@pytest.mark.parametrize(
    ("mind", "look_ahead", "way"), [("astar", 10, LEFT), ("astar", 1, LEFT), ("flood", 1, LEFT), ("direct", 10, RIGHT)]
)
def test_the_searching_minds_take_a_portal_even_beyond_their_sight(mind, look_ahead, way):
    stage = level(
        row(0, 3, 27, 30), [(15, 0)], pacman_start=3, pacman_direction=UP, ghost_starts={"blinky": 2}, portals=((1, 4),)
    )
    assert first_way(hunt(stage, mind, look_ahead=look_ahead)) is way


@pytest.mark.parametrize("mind", ["astar", "flood"])
@pytest.mark.parametrize("depth", [10, 30])
def test_searches_find_pacman_while_he_is_in_a_portal(mind, depth):
    stage = level(
        row(0, 24, 30), [(15, 0)], pacman_start=1, pacman_direction=LEFT, ghost_starts={"blinky": 2}, portals=((1, 3),)
    )
    game = hunt(stage, mind, stay_put=depth / 60)
    run(game, depth)
    assert game.pacman.in_portal
    assert first_way(game) is RIGHT


@pytest.mark.parametrize("mind", ["astar", "flood"])
def test_the_searching_minds_go_round_a_one_way_edge(mind):
    stage = level(
        RING, [(9, 3)], pacman_start=2, pacman_direction=UP, ghost_starts={"blinky": 5}, ghost_one_way=((2, 1),)
    )
    assert first_way(hunt(stage, mind, look_ahead=30)) is RIGHT


@pytest.mark.parametrize("mind", ["astar", "flood"])
def test_in_freight_the_search_leads_away(mind):
    stage = level(RING, [(9, 3)], [(3, 0)], pacman_start=2, pacman_direction=UP, ghost_starts={"blinky": 5})
    game = hunt(stage, mind)
    assert (game.ghosts["blinky"].mode, game.ghosts["blinky"].target) == (FREIGHT, None)
    assert first_way(game) is RIGHT


def test_pinky_aims_four_tiles_ahead_at_most_and_never_into_a_wall():
    game = play(builtin(1), modes=ALWAYS_ATTACK, pacman={"shield": 3600}, fright={"seconds": 0})
    floor, bot, leads = builtin(1).board(1).layout.floor, BOTS["random"](1), set()
    assert game.ghosts["pinky"].target == (10, 23)
    for _ in range(4000):
        game.step(bot(game))
        target = game.ghosts["pinky"].target
        assert target in floor
        col, line = game.pacman.position
        if 0 < col < 27 and not col % 1 and not line % 1:
            leads.add(manhattan(target, game.pacman.position))
    assert leads == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("mind", ["direct", "astar", "flood", "arcade"])
def test_scatter_leads_to_the_ghosts_own_corner(mind):
    stage = level(
        room(9, 9),
        [(0, 0)],
        pacman_start=73,
        pacman_direction=DOWN,
        ghost_starts={"blinky": 41},
        scatter_targets={"blinky": 9},
    )
    game = play(stage, ghosts={"mind": mind})
    assert game.ghosts["blinky"].target == (8, 0)
    ticks_until(game, lambda: manhattan(game.ghosts["blinky"].position, (8, 0)) < 0.2, limit=75)


def pair_on_ring():
    return level(RING, [(9, 3)], pacman_start=2, pacman_direction=UP, ghost_starts={"blinky": 5, "pinky": 5})


def test_the_pack_splits_up_for_a_pincer_where_lone_minds_travel_stacked():
    lone, pack = hunt(pair_on_ring(), "astar"), hunt(pair_on_ring(), "flood")
    for game in (lone, pack):
        run(game, 30)
    assert lone.ghosts["blinky"].position == lone.ghosts["pinky"].position
    assert (pack.ghosts["blinky"].direction, pack.ghosts["pinky"].direction) == (UP, RIGHT)


@pytest.mark.parametrize(("mind", "caught"), [("astar", False), ("flood", True)])
def test_the_pincer_catches_a_runner_who_outruns_a_chase(mind, caught):
    game = hunt(pair_on_ring(), mind)
    clockwise = {1: RIGHT, 2: RIGHT, 3: DOWN, 6: LEFT, 5: LEFT, 4: UP}
    events = [event for _ in range(150) for event in game.step(clockwise[game.pacman.next_node.number])]
    assert bool(only(PacmanDied, events)) is caught


def test_the_pack_seldom_travels_stacked():
    def stacked_ticks(mind):
        game = play(
            builtin(1),
            modes=ALWAYS_ATTACK,
            ghosts={"mind": mind},
            pacman={"shield": 3600},
            fright={"seconds": 0},
            aims={"pinky_lead": 0, "clyde_shyness": 0},
        )
        bot, total = BOTS["random"](2), 0
        for _ in range(2000):
            game.step(bot(game))
            ghosts = list(game.ghosts.values())
            total += any(
                one.direction is two.direction and manhattan(one.position, two.position) < 1 and not one.at_home
                for index, one in enumerate(ghosts)
                for two in ghosts[:index]
            )
        return total

    assert stacked_ticks("flood") * 3 < stacked_ticks("astar")


def test_a_ghost_who_is_cut_off_still_closes_in():
    stage = level(
        row(0, 10, 14, 18, 40), [(40, 0)], pacman_start=1, pacman_direction=UP, ghost_starts={"blinky": 2, "pinky": 4}
    )
    game = hunt(stage, "flood")
    assert wait_for(game, PacmanDied).ghost == "blinky"
    assert game.ghosts["pinky"].position[0] < 9


def test_one_fill_serves_the_pack_and_only_on_ticks_when_somebody_chooses(monkeypatch):
    fills = []
    fill = flood.FloodFill
    monkeypatch.setattr(
        flood, "FloodFill", lambda graph, world, walls: fills.append(world.clock) or fill(graph, world, walls)
    )
    run(hunt(pair_on_ring(), "flood"), 60)
    assert fills == [1]


def test_beyond_the_range_of_the_fill_a_ghost_still_closes_in():
    stage = level(room(40, 30), [(0, 1)], pacman_start=1, pacman_direction=UP, ghost_starts={"blinky": 1200})
    game = hunt(stage, "flood", speed=80)
    assert ticks_until(game, lambda: game.lives < 3) == (39 + 29) * 8 - 4

"""Gates in play."""

import pytest
from arena import ALWAYS_ATTACK, DIFFICULTIES, DOWN, LEFT, RIGHT, UP, level, only, play, row, run, ticks_until, wait_for

from pacman_nodes import At, Gate, Ghost, Mode
from pacman_nodes.events import GateChanged, GhostEaten, KeyTaken, LevelStarted, PacmanDied, PlayStarted

CORRIDOR = row(0, 4, 8, 12)
RING = """
    1 - - - 2 - - - 3
    | . . . . . . . |
    | . . . . . . . |
    4 - - - 5 - - - 6
"""


def corridor(**attributes):
    """He starts on column 4, facing left. The one pellet lies beyond the edge from 8 to 12."""
    return level(CORRIDOR, [(12, 0)], **{"pacman_start": 2, **attributes})


def changes(game, ticks, direction=None):
    """When each gate changed, counted from now."""
    return [
        (tick, event.gate, event.open)
        for tick in range(1, ticks + 1)
        for event in only(GateChanged, game.step(direction))
    ]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_gate_opens_for_good_when_he_has_all_its_keys(difficulty):
    game = play(corridor(door=Gate([(3, 4)], keys=[1, At(6, 0)])), difficulty)
    assert (game.gates, game.keys) == ({"door": False}, {(0, 0), (6, 0)})
    assert run(game, 100, RIGHT) == [KeyTaken((6, 0))]
    assert (game.pacman.position, game.pacman.node.hidden, game.pacman.ways) == ((8, 0), {RIGHT}, (LEFT,))
    assert run(game, 100, LEFT) == [KeyTaken((0, 0)), GateChanged("door", True)]
    assert (game.gates, game.keys, game.pacman.node_dict[3].hidden) == ({"door": True}, set(), set())
    wait_for(game, LevelStarted, RIGHT)
    assert (game.gates, len(game.keys)) == ({"door": False}, 2)


def test_a_key_may_lie_between_two_tiles_and_serve_two_gates():
    gates = {"one": Gate([(3, 4)], keys=[(1, 2)]), "two": Gate([(2, 3)], keys=[(1, 2)])}
    game = play(level(row(0, 3, 6, 9), [(9, 0)], pacman_start=1, **gates))
    assert run(game, 12) == [KeyTaken((1.5, 0)), GateChanged("one", True), GateChanged("two", True)]


def test_a_switch_flips_its_gates_at_each_pass():
    game = play(corridor(east=Gate([(3, 4)], switches=[At(3, 0)]), west=Gate([(1, 2)], switches=[At(3, 0)], open=True)))
    assert changes(game, 12) == [(8, "east", True), (8, "west", False)]
    assert changes(game, 12, RIGHT) == [(4, "east", False), (4, "west", True)]


def test_to_start_on_a_switch_is_not_to_pass_it():
    game = play(corridor(door=Gate([(3, 4)], switches=[2, 1]), lock=Gate([(3, 4)], keys=[2])))
    assert (game.gates, game.keys) == ({"door": False, "lock": True}, set())


def test_a_timed_switch_counts_from_the_last_pass():
    game = play(corridor(door=Gate([(3, 4)], switches=[At(3, 0), 1], seconds=2)))
    assert changes(game, 300) == [(8, "door", True), (32 + 120, "door", False)]


def test_a_cycle():
    game = play(corridor(door=Gate([(3, 4)], cycle=(1, 0.5), open=True)))
    assert changes(game, 180) == [(60, "door", False), (90, "door", True), (150, "door", False), (180, "door", True)]


def test_a_gate_that_counts_pellets():
    stage = level(CORRIDOR, [(1, 0), (2, 0), (12, 0)], pacman_start=2, door=Gate([(3, 4)], pellets_left=1))
    assert changes(play(stage), 60) == [(24, "door", True)]


def test_a_gate_that_asks_a_function():
    asked = []
    game = play(
        corridor(door=Gate([(3, 4)], open_when=lambda game: asked.append(game) or game.pacman.position[0] <= 2))
    )
    assert changes(game, 20) == [(16, "door", True)]
    assert changes(game, 20, RIGHT) == [(5, "door", False)]
    assert set(asked) == {game}


def test_a_held_key_takes_him_through_as_it_opens():
    game = play(corridor(door=Gate([(2, 3)], cycle=(1, 9)), pacman_direction=RIGHT))
    run(game, 60, RIGHT)
    assert game.pacman.position == (4, 0)
    run(game, 8, RIGHT)
    assert game.pacman.position == (5, 0)


@pytest.mark.parametrize(("direction", "end"), [(LEFT, 0), (RIGHT, 8)])
def test_whoever_is_on_the_edge_goes_on_to_either_end(direction, end):
    stage = corridor(door=Gate([(1, 2)], cycle=(0.2, 5), open=True), far=Gate([(3, 4)], cycle=(9, 9)))
    game = play(stage)
    wait_for(game, GateChanged)
    run(game, 80, direction)
    assert game.pacman.position == (end, 0)
    run(game, 80, direction.opposite)
    assert game.pacman.position == ((0, 0) if direction is LEFT else (4, 0))


def test_a_death_resets_switches_and_cycles_but_not_keys():
    stage = level(
        row(0, 8, 12, 14, 16, 18),
        [(18, 0)],
        pacman_start=2,
        ghost_starts={"blinky": 1},
        lock=Gate([(3, 4)], keys=[At(7, 0)]),
        flip=Gate([(4, 5)], switches=[At(6, 0), 3]),
        clock=Gate([(5, 6)], cycle=(0.2, 9)),
    )
    game = play(stage)
    wait_for(game, PacmanDied)
    assert game.gates == {"lock": True, "flip": True, "clock": True}
    assert game.step() == [GateChanged("flip", False), GateChanged("clock", False)]
    wait_for(game, PlayStarted)
    assert (game.keys, changes(game, 12)) == (set(), [(12, "clock", True)])


def test_he_does_not_start_a_new_life_through_a_gate_that_has_shut():
    behind = Gate([(1, 2)], keys=[At(6, 0)], open=True, stops=["pacman"])
    game = play(level(row(0, 4, 8, 30), [(30, 0)], pacman_start=2, ghost_starts={"blinky": 4}, door=behind))
    wait_for(game, PacmanDied, RIGHT)
    run(game, 30, LEFT)
    assert game.pacman.position == (4, 0)


def test_a_gate_on_a_portal_leaves_the_paths_between_its_mouths():
    game = play(level(CORRIDOR, [(11, 0)], pacman_start=2, portals=((1, 4),), door=Gate([(4, 1)], cycle=(9, 9))))
    run(game, 60)
    assert game.pacman.position == (0, 0)
    assert {number: node.hidden for number, node in game.pacman.node_dict.items() if node.hidden} == {
        1: {LEFT},
        4: {RIGHT},
    }


def test_it_stops_only_those_whom_it_names():
    door = Gate([(2, 3)], cycle=(60, 1), stops=["sue"])
    stage = level(RING, [(0, 3)], pacman_start=5, ghost_starts={"blinky": 1}, sue=Ghost(start=3), door=door)
    game = play(stage)
    hidden = {actor.name: actor.node_dict[2].hidden for actor in (game.pacman, *game.ghosts.values())}
    assert hidden == {"pacman": set(), "blinky": set(), "sue": {RIGHT}}
    assert (stage("sue").node_dict[3].hidden, stage().node_dict[3].hidden) == ({LEFT}, set())


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_ghost_who_is_shut_in_waits_and_comes_out_at_once(difficulty):
    stage = level(
        row(0, 4, 40),
        [(0, 0)],
        pacman_start=3,
        pacman_direction=UP,
        sue=Ghost(start=1),
        door=Gate([(1, 2)], cycle=(2, 60)),
    )
    game = play(stage, difficulty)
    run(game, 119)
    assert (game.ghosts["sue"].position, game.ghosts["sue"].ways) == ((0, 0), ())
    run(game, 2)
    assert game.ghosts["sue"].position[0] > 0


@pytest.mark.parametrize("difficulty", ["medium", "hard", "arcade"])
@pytest.mark.parametrize(("opens_after", "way"), [(0.45, RIGHT), (9, DOWN)])
def test_minds_take_a_newly_opened_way_and_go_round_a_shut_one(difficulty, opens_after, way):
    maze = """
        1 - - - 2 - - - 3 - - 7
        . . . . | . . . | . . .
        . . . . 5 - - - 6 - - 8
    """
    door = Gate([(2, 3)], cycle=(opens_after, 60))
    stage = level(maze, [(11, 2)], pacman_start=7, pacman_direction=UP, ghost_starts={"blinky": 1}, door=door)
    game = play(stage, difficulty, modes=ALWAYS_ATTACK, elroy=None)
    ticks_until(game, lambda: game.ghosts["blinky"].node.number == 2)
    assert game.ghosts["blinky"].direction is way
    wait_for(game, PacmanDied, limit=200)


def test_an_eaten_ghost_passes_and_then_knows_the_gate_again():
    door = Gate([(1, 2)], cycle=(0.5, 60), open=True)
    game = play(level(row(0, 2, 20, 30), [(30, 0)], [(12, 0)], pacman_start=3, ghost_starts={"blinky": 1}, door=door))
    wait_for(game, GhostEaten)
    blinky = game.ghosts["blinky"]
    ticks_until(game, lambda: blinky.mode is not Mode.FLEE, RIGHT, limit=300)
    assert (game.gates, blinky.position, blinky.node.hidden) == ({"door": False}, (0, 0), {RIGHT})


def test_a_gate_above_the_home_stops_the_ghosts_too():
    maze = "\n".join(["1 - - 2 - - 3 - - 4", *["| . . . . . . . . |"] * 5, "5 - - - - - - - - 6"])
    stage = level(maze, [(0, 6)], pacman_start=6, home_entrance=(2, 3), door=Gate([(2, 3)], cycle=(5, 60)))
    game = play(stage, pacman={"speed": 1})
    run(game, 290)
    assert {ghost.position for ghost in game.ghosts.values()} == {(4.5, 0)}
    run(game, 60)
    assert (4.5, 0) not in {ghost.position for ghost in game.ghosts.values()}


def test_gates_that_meet_at_a_node_or_share_an_edge_each_keep_their_ways_shut():
    gates = {
        "west": Gate([(1, 2)], cycle=(0.5, 0.5)),
        "south": Gate([(2, 5)], cycle=(1, 1)),
        "both": Gate([(2, 5), (2, 3)], cycle=(2, 2)),
    }
    ways = {"west": {LEFT}, "south": {DOWN}, "both": {DOWN, RIGHT}}
    maze = RING.replace("| . . . . . . . |", "| . . . | . . . |")
    game, states = play(level(maze, [(8, 0)], pacman_start=4, **gates)), set()
    for _ in range(240):
        game.step()
        shut = [name for name, is_open in game.gates.items() if not is_open]
        hidden, node = set().union(*map(ways.get, shut)), game.pacman.node_dict[2]
        assert (node.hidden, set(node.exits)) == (hidden, {LEFT, DOWN, RIGHT} - hidden)
        states.add(tuple(shut))
    assert len(states) == 8
